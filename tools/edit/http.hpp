#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>

#include "mazekit/runtime/api.hpp"

namespace mazekit::edit {

/// The statuses of HTTP that the editor answers with.
namespace status {
inline constexpr int ok = 200, bad_request = 400, forbidden = 403, not_found = 404, conflict = 409, refused = 422;
}

struct Request {
    std::string method;
    std::string path;
    std::map<std::string, std::string> query;
    std::string body;

    /// Empty if it was not given.
    [[nodiscard]] std::string parameter(const std::string& name) const {
        return query.contains(name) ? query.at(name) : "";
    }
};

struct Response {
    std::string type;
    std::string body;
    int status = status::ok;
};

/// Answers a request with that status and message. Any other exception is answered with status::refused.
struct MAZEKIT_API Refusal : std::runtime_error {
    Refusal(int with_status, const std::string& message) : std::runtime_error(message), status(with_status) {}

    int status;
};

/// Listens on 127.0.0.1 alone. It refuses another Host or Origin, and anything under /api/ without its token.
class MAZEKIT_API Server {
public:
    struct Settings {
        std::function<Response(const Request&)> handler;  ///< called from many threads
        void (*prepare_socket)(std::uintptr_t socket);
    };

    virtual ~Server() = default;

    /// Port 0 is any that is free. False if the port cannot be had.
    [[nodiscard]] virtual bool bind(int port) = 0;

    /// Of the page, with the token as its query.
    [[nodiscard]] virtual std::string address() const = 0;

    /// Returns once `stop` is set and the requests in hand are answered.
    virtual void serve_until(const std::atomic<bool>& stop) = 0;
};

using MakeServer = std::unique_ptr<Server> (*)(Server::Settings settings);

/// The tool's `main`. Its program brings the server, so that no other tool loads cpp-httplib and OpenSSL.
MAZEKIT_API int edit_main(int argc, char** argv, MakeServer make_server);

}  // namespace mazekit::edit
