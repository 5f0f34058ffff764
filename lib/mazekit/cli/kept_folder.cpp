#include "mazekit/cli/kept_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>

#include "mazekit/batch/plan/game_files.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/hash.hpp"
#include "mazekit/core/output.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/process/path.hpp"

namespace mazekit::cli {
namespace {

constexpr int most_kept_folders = 4;

/// All that is in a folder, with each folder after what it holds. It follows no link, which on Windows
/// std::filesystem would.
void visit_all_in(const std::string& folder, const std::function<void(const std::string& path)>& visit) {
    for (const std::string& name : names_in(folder)) {
        const std::string path = folder + '/' + name;
        if (!process::is_link(path) && is_folder(path)) visit_all_in(path, visit);
        visit(path);
    }
}

void remove_entry(const std::string& path) {
    std::error_code refused;
    if (std::filesystem::remove(process::as_path(path), refused) || process::is_link(path)) return;
    // A build may leave files and folders that are read-only.
    for (const std::string& each : {folder_of(path), path}) {
        std::filesystem::permissions(process::as_path(each), std::filesystem::perms::owner_write,
                                     std::filesystem::perm_options::add, refused);
    }
    std::filesystem::remove(process::as_path(path));
}

/// A line that changes when the file is written.
std::string stamp_of(const std::string& path) {
    const std::optional<process::FileInfo> info = process::is_link(path) ? std::nullopt : process::file_info(path);
    if (!info) return hex(hash(path));
    return hex(hash(fmt::format("{} {} {}", path, info->size, batch::time_written(path).time_since_epoch().count())));
}

}  // namespace

KeptFolder::KeptFolder(const std::string& place, const std::string& name)
    : path_(path_in(place, name)), list_(path_in(place, "built")), lock_(place + ".lock", process::File::Mode::keep) {}

std::unique_ptr<KeptFolder> KeptFolder::open(const std::string& name) try {
    if (process::cache_folder().empty()) return nullptr;
    const std::string cache = path_in(real_path(process::cache_folder()), "mazekit/since");
    if (std::filesystem::create_directories(process::as_path(cache)))
        std::filesystem::permissions(process::as_path(cache), std::filesystem::perms::owner_all);

    std::vector<std::tuple<bool, std::filesystem::file_time_type, std::string>> places;
    for (int number = 1; number <= most_kept_folders; ++number) {
        const std::string place = path_in(cache, std::to_string(number));
        places.emplace_back(!is_folder(path_in(place, name)), batch::time_written(place), place);
    }
    std::ranges::sort(places);
    for (const auto& [is_another, used, place] : places) {
        auto folder = std::make_unique<KeptFolder>(place, name);
        if (!folder->lock_.try_lock()) continue;
        if (!folder->restore()) {
            remove_entry(folder->list_);
            visit_all_in(place, remove_entry);
        }
        std::filesystem::create_directories(process::as_path(folder->path_));
        if (names_in(folder->path_).empty() || path_exists(folder->list_)) return folder;
    }
    return nullptr;
} catch (const std::system_error&) {
    return nullptr;
}

bool KeptFolder::restore() const {
    std::set<std::string> built;
    std::ifstream list(process::as_path(list_));
    for (std::string stamp; list >> stamp;) built.insert(stamp);
    if (built.empty()) return false;
    visit_all_in(path_, [&](const std::string& path) {
        if (built.erase(stamp_of(path)) == 0) remove_entry(path);
    });
    return built.empty();
}

void KeptFolder::build(const std::function<void()>& work) const {
    remove_entry(list_);
    work();
    std::string stamps;
    visit_all_in(path_, [&](const std::string& path) { stamps += stamp_of(path) + '\n'; });
    write_file(list_, stamps, Replace::anything);
}

}  // namespace mazekit::cli
