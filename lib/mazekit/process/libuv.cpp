#include "mazekit/process/libuv.hpp"

#include <cctype>
#include <system_error>

namespace mazekit::process {
namespace {

struct LibuvErrors : std::error_category {
    [[nodiscard]] const char* name() const noexcept override { return "libuv"; }

    [[nodiscard]] std::string message(int code) const override {
        std::string text = ::uv_strerror(code);
        text[0] = static_cast<char>(std::toupper(text[0]));
        return text;
    }

    /// Those that callers tell apart.
    [[nodiscard]] std::error_condition default_error_condition(int code) const noexcept override {
        if (code == UV_EPIPE || code == UV_EOF) return std::errc::broken_pipe;
        if (code == UV_ENOENT) return std::errc::no_such_file_or_directory;
        if (code == UV_EEXIST) return std::errc::file_exists;
        return {code, *this};
    }
};

}  // namespace

std::ptrdiff_t check(std::ptrdiff_t result, const std::string& what) {
    static const LibuvErrors errors;
    if (result < 0) throw std::system_error(static_cast<int>(result), errors, what);
    return result;
}

Loop::Loop() : uv_loop_t{} { check(::uv_loop_init(this)); }

Loop::~Loop() {
    const auto close = [](uv_handle_t* handle, void* /*context*/) {
        if (::uv_is_closing(handle) == 0) ::uv_close(handle, nullptr);
    };
    ::uv_walk(this, close, nullptr);
    ::uv_run(this, UV_RUN_DEFAULT);
    ::uv_loop_close(this);
}

std::vector<char*> c_strings(const std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = const_cast<char*>(words[i].c_str());
    return pointers;
}

}  // namespace mazekit::process
