#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>

namespace httplib {
class Server;
}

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
    [[nodiscard]] std::string parameter(const std::string& name) const;
};

struct Response {
    std::string type;
    std::string body;
    int status = status::ok;
};

/// Answers a request with that status and message. Any other exception is answered with status::refused.
struct Refusal : std::runtime_error {
    Refusal(int with_status, const std::string& message) : std::runtime_error(message), status(with_status) {}

    int status;
};

/// Listens on 127.0.0.1 alone. It refuses another Host or Origin, and anything under /api/ without its token.
class Server {
public:
    using Handler = std::function<Response(const Request&)>;

    /// `handler` is called from many threads.
    explicit Server(Handler handler);
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    ~Server();

    /// Port 0 is any that is free. False if the port cannot be had.
    [[nodiscard]] bool bind(int port);

    /// Of the page, with the token as its query.
    [[nodiscard]] std::string address() const;

    /// Returns once `stop` is set and the requests in hand are answered.
    void serve_until(const std::atomic<bool>& stop);

private:
    std::unique_ptr<httplib::Server> server_;
    std::string token_;
    int port_ = 0;
};

}  // namespace mazekit::edit
