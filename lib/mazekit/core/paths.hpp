#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mazekit/process/system.hpp"

/// Paths are plain strings, kept as the user spelled them, since that is how reports show them. The empty path is the
/// working folder. Those that are made here have forward slashes on every system.
namespace mazekit {

std::string folder_of(std::string_view path);
std::string_view name_of(std::string_view path);

/// With its dot; empty if there is none.
std::string_view extension_of(std::string_view path);

/// Whatever its case. `any` are in lower case, with their dots.
bool has_extension(std::string_view path, std::initializer_list<std::string_view> any);

/// The name without its extension.
std::string_view stem_of(std::string_view path);

/// `path` as seen from `folder`, without needless dots. An absolute path stays as it is.
std::string path_in(std::string_view folder, std::string_view path);

/// Absolute, with links resolved as far as the path exists.
std::string real_path(const std::string& path);

/// How to get to `path` from `folder`.
std::string relative_path(const std::string& path, const std::string& folder = {});

bool path_exists(const std::string& path);
bool is_folder(const std::string& path);

using process::is_stream;

/// Relative to the working folder, if it is absolute.
std::string from_working_folder(const std::string& path);

/// The names in a folder, in any order; none if it cannot be read.
std::vector<std::string> names_in(const std::string& folder);

/// The same for every path to one file; empty if no file is there.
std::string file_identity(const std::string& path);

/// Throws NotFound if there is nothing at a path that the user gave.
void require_path(const std::string& path);
/// The same, and UsageError for a folder.
void require_file(const std::string& path);

/// The nearest file of that name in `folder` or above it.
std::optional<std::string> find_above(const std::string& folder, std::string_view name);

/// A glob without a slash matches the last name in a path; one with a slash, any run of names that ends it.
bool matches_glob(const std::string& glob, const std::string& path);

}  // namespace mazekit
