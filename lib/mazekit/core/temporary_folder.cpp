#include "mazekit/core/temporary_folder.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <random>

#include "mazekit/process/path.hpp"

namespace mazekit {

TemporaryFolder::TemporaryFolder() {
    std::random_device random;
    do {
        path_ = (std::filesystem::temp_directory_path() / fmt::format("mazekit-{:08x}", random())).generic_string();
    } while (!std::filesystem::create_directory(process::as_path(path_)));
    std::filesystem::permissions(process::as_path(path_), std::filesystem::perms::owner_all);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(process::as_path(path_), ignored);
}

}  // namespace mazekit
