#include "mazekit/process/file.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cassert>

#include "mazekit/process/libuv.hpp"

namespace mazekit::process {
namespace {

/// With no loop and no callback, libuv does the work at once. It also sets the fields, so each must be passed to it.
struct Request : uv_fs_t {
    Request() = default;
    Request(const Request&) = delete;
    Request& operator=(const Request&) = delete;
    ~Request() { ::uv_fs_req_cleanup(this); }

    [[nodiscard]] std::optional<FileInfo> info() const {
        if (result < 0 || (statbuf.st_mode & S_IFMT) != S_IFREG) return std::nullopt;
        return FileInfo{{statbuf.st_dev, statbuf.st_ino}, statbuf.st_size};
    }
};

uv_buf_t buffer_of(const char* bytes, std::size_t size) {
    return ::uv_buf_init(const_cast<char*>(bytes), std::min<std::size_t>(size, 1 << 30));
}

int open_file(const std::string& path, File::Mode mode) {
    int flags = UV_FS_O_RDONLY;
    if (mode == File::Mode::append) flags = UV_FS_O_WRONLY | UV_FS_O_APPEND;
    if (mode == File::Mode::create) flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL;
    if (mode == File::Mode::keep) flags = UV_FS_O_RDWR | UV_FS_O_CREAT;
    Request request;
    return static_cast<int>(check(::uv_fs_open(nullptr, &request, path.c_str(), flags, 0666, nullptr), path));
}

void write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        Request request;
        const uv_buf_t buffer = buffer_of(bytes.data(), bytes.size());
        bytes.remove_prefix(check(::uv_fs_write(nullptr, &request, descriptor, &buffer, 1, -1, nullptr)));
    }
}

}  // namespace

std::optional<FileInfo> file_info(const std::string& path) {
    if (path.find('\0') != std::string::npos) return std::nullopt;
    Request request;
    ::uv_fs_stat(nullptr, &request, path.c_str(), nullptr);
    return request.info();
}

std::optional<std::string> resolve_links(const std::string& path) {
    if (path.find('\0') != std::string::npos) return std::nullopt;
    Request request;
    if (::uv_fs_realpath(nullptr, &request, path.c_str(), nullptr) < 0) return std::nullopt;
    return static_cast<const char*>(request.ptr);
}

bool is_link(const std::string& path) {
    Request request;
    return ::uv_fs_readlink(nullptr, &request, path.c_str(), nullptr) >= 0;
}

File::File(const std::string& path, Mode mode) : descriptor_(open_file(path, mode)) {}

File::~File() {
    if (descriptor_ < 0) return;
    Request request;
    ::uv_fs_close(nullptr, &request, descriptor_, nullptr);
}

std::optional<FileInfo> File::info() const {
    Request request;
    ::uv_fs_fstat(nullptr, &request, descriptor_, nullptr);
    return request.info();
}

std::size_t File::read(std::span<char> bytes) const {
    Request request;
    const uv_buf_t buffer = buffer_of(bytes.data(), bytes.size());
    return check(::uv_fs_read(nullptr, &request, descriptor_, &buffer, 1, -1, nullptr));
}

void File::write(std::string_view bytes) const { write_all(descriptor_, bytes); }

void File::close() {
    assert(descriptor_ >= 0);
    Request request;
    check(::uv_fs_close(nullptr, &request, std::exchange(descriptor_, -1), nullptr));
}

void write(Stream stream, std::string_view bytes) { write_all(static_cast<int>(stream), bytes); }

bool is_terminal(Stream stream) { return ::uv_guess_handle(static_cast<int>(stream)) == UV_TTY; }

std::string own_program() {
    std::string path(32'768, '\0');
    std::size_t size = path.size();
    path.resize(::uv_exepath(path.data(), &size) == 0 ? size : 0);
    return path;
}

std::string home_folder() {
    std::array<char, 4096> path{};
    std::size_t size = path.size();
    return ::uv_os_homedir(path.data(), &size) == 0 ? path.data() : "";
}

std::string cache_folder() {
    for (const char* variable : {"XDG_CACHE_HOME", "LOCALAPPDATA"}) {
        std::array<char, 4096> path{};
        std::size_t size = path.size();
        if (::uv_os_getenv(variable, path.data(), &size) == 0 && size > 0) return path.data();
    }
    const std::string home = home_folder();
    return home.empty() ? "" : home + "/.cache";
}

}  // namespace mazekit::process
