#include "mazekit/core/paths.hpp"

#include <algorithm>
#include <filesystem>

#include "mazekit/core/error.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/process/file.hpp"
#include "mazekit/process/path.hpp"

namespace mazekit {

namespace fs = std::filesystem;
using process::as_path;

namespace {

/// The next few functions cut a path here. They run several times for each level that is checked, and making an
/// fs::path each time would slow the whole check.
constexpr std::string_view separators = fs::path::preferred_separator == '/' ? "/" : "/\\";

std::string without_last_slash(const fs::path& path) {
    return (path.has_filename() ? path : path.parent_path()).generic_string();
}

}  // namespace

std::string_view name_of(std::string_view path) {
    std::size_t start = 0;
    for (const char separator : separators) start = std::max(start, path.rfind(separator) + 1);
    return path.substr(start);
}

std::string folder_of(std::string_view path) {
    const std::string_view with_slash = path.substr(0, path.size() - name_of(path).size());
    const std::string_view without = with_slash.substr(0, with_slash.find_last_not_of(separators) + 1);
    const bool is_root = without.empty() || (separators.size() > 1 && without.ends_with(':'));
    return std::string(is_root ? with_slash : without);
}

std::string_view extension_of(std::string_view path) {
    const std::string_view ending = path.substr(std::min(path.rfind('.'), path.size()));
    return name_of(ending).size() == ending.size() ? ending : path.substr(path.size());
}

bool has_extension(std::string_view path, std::initializer_list<std::string_view> any) {
    return contains(any, lowercase(extension_of(path)));
}

std::string_view stem_of(std::string_view path) {
    return name_of(path.substr(0, path.size() - extension_of(path).size()));
}

std::string path_in(std::string_view folder, std::string_view path) {
    const fs::path joined = as_path(folder) / as_path(path);
    std::string whole = joined.generic_string();
    // Going up from a linked folder does not undo going into it.
    if (const std::size_t last_up = whole.rfind("../"); last_up != std::string::npos || whole.ends_with("..")) {
        const fs::path climbed = as_path(whole.ends_with("..") ? whole : whole.substr(0, last_up + 2));
        std::error_code missing;
        if (!fs::equivalent(climbed, climbed.lexically_normal(), missing) && fs::exists(climbed, missing)) return whole;
    }
    const std::string plain = without_last_slash(joined.lexically_normal());
    return plain == "." ? "" : plain;
}

std::string real_path(const std::string& path) {
    std::error_code error;
    fs::path there = fs::absolute(as_path(path.empty() ? "." : path), error), missing;
    std::optional<std::string> real = process::resolve_links(there.string());
    while (!real && there.has_relative_path()) {
        missing = there.filename() / missing;
        there = there.parent_path();
        real = process::resolve_links(there.string());
    }
    return without_last_slash(((real ? as_path(*real) : there) / missing).lexically_normal());
}

std::string relative_path(const std::string& path, const std::string& folder) {
    const fs::path real = as_path(real_path(path)), way = real.lexically_relative(as_path(real_path(folder)));
    return (way.empty() ? real : way).generic_string();  // there is no way from one drive to another
}

std::string from_working_folder(const std::string& path) {
    return as_path(path).has_root_path() ? relative_path(path) : path;
}

std::vector<std::string> names_in(const std::string& folder) {
    std::vector<std::string> names;
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(as_path(folder.empty() ? "." : folder), error))
        names.push_back(entry.path().filename().string());
    return names;
}

bool path_exists(const std::string& path) {
    std::error_code error;
    return path.empty() || fs::exists(fs::symlink_status(as_path(path), error));
}

bool is_folder(const std::string& path) {
    std::error_code error;
    return path.empty() || fs::is_directory(as_path(path), error);
}

std::string file_identity(const std::string& path) {
    const std::optional<process::FileInfo> info = process::file_info(path);
    return info ? std::to_string(info->id.first) + ':' + std::to_string(info->id.second) : "";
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
    for (fs::path real = as_path(real_path(folder));; real = real.parent_path(), climb += "../") {
        if (path_exists((real / as_path(name)).string())) return path_in(folder, climb.append(name));
        if (real == real.parent_path()) return std::nullopt;
    }
}

}  // namespace mazekit
