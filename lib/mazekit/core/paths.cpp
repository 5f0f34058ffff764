#include "mazekit/core/paths.hpp"

#include <fnmatch.h>
#include <sys/stat.h>

#include <filesystem>

#include "mazekit/core/error.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit {

namespace fs = std::filesystem;

std::string folder_of(std::string_view path) {
    const std::size_t slash = path.rfind('/');
    return slash == std::string_view::npos ? "" : std::string(path.substr(0, std::max<std::size_t>(slash, 1)));
}

std::string_view name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view extension_of(std::string_view path) {
    const std::string_view name = name_of(path);
    return name.substr(std::min(name.rfind('.'), name.size()));
}

std::string_view stem_of(std::string_view path) { return name_of(path).substr(0, name_of(path).rfind('.')); }

std::string path_in(std::string_view folder, std::string_view path) {
    const fs::path whole = fs::path(folder) / path;
    std::string plain = whole.lexically_normal().string();
    // Going up from a linked folder does not undo going into it.
    if (whole.native().find("..") != std::string::npos && real_path(plain) != real_path(whole)) return whole;
    if (plain.size() > 1 && plain.ends_with('/')) plain.pop_back();
    return plain == "." ? "" : plain;
}

std::string real_path(const std::string& path) {
    std::error_code error;
    const fs::path absolute = fs::absolute(path.empty() ? "." : path, error);
    const fs::path real = fs::weakly_canonical(absolute, error);
    const std::string text = error ? absolute : real;
    return text == "/" ? text : std::string(trim_end(text, "/"));
}

std::string relative_path(const std::string& path, const std::string& folder) {
    return fs::path(real_path(path)).lexically_relative(real_path(folder));
}

bool path_exists(const std::string& path) {
    std::error_code error;
    return path.empty() || fs::exists(fs::symlink_status(path, error));
}

bool is_folder(const std::string& path) {
    std::error_code error;
    return path.empty() || fs::is_directory(path, error);
}

bool is_stream(std::string_view path) {
    return (path.starts_with("/dev/") && !path.starts_with("/dev/shm/")) || path.starts_with("/proc/self/fd/");
}

std::string file_identity(const std::string& path) {
    struct stat file{};
    if (path.find('\0') != std::string::npos || ::stat(path.c_str(), &file) != 0 || !S_ISREG(file.st_mode)) return {};
    return std::to_string(file.st_dev) + ':' + std::to_string(file.st_ino);
}

void require_path(const std::string& path) {
    if (!path_exists(path)) throw NotFound(path + ": no such file or folder");
}

void require_file(const std::string& path) {
    require_path(path);
    if (is_folder(path)) throw UsageError(path + " is a folder; name one file");
}

std::optional<std::string> find_above(const std::string& folder, std::string_view name) {
    std::string climb;
    for (fs::path real = real_path(folder);; real = real.parent_path(), climb += "../") {
        if (path_exists(real / name)) return path_in(folder, climb.append(name));
        if (real == real.parent_path()) return std::nullopt;
    }
}

bool matches_glob(const std::string& glob, const std::string& path) {
    const auto matches = [](const std::string& pattern, const char* text) {
        return ::fnmatch(pattern.c_str(), text, 0) == 0;
    };
    if (glob.find('/') == std::string::npos) return matches(glob, path.c_str() + (path.rfind('/') + 1));
    std::string_view tail = trim_end(glob, "/");
    while (tail.starts_with("./") || tail.starts_with("**/")) take_until(tail, '/');
    return matches(std::string(tail), path.c_str()) || matches("*/" + std::string(tail), path.c_str());
}

}  // namespace mazekit
