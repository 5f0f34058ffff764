#include "mazekit/batch/plan/game_files.hpp"

#include <algorithm>
#include <fstream>
#include <set>

#include "mazekit/core/hash.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/process/file.hpp"
#include "mazekit/process/path.hpp"

namespace mazekit::batch {

std::filesystem::file_time_type time_written(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::last_write_time(process::as_path(path), ignored);
}

std::string hash_of_file(const std::string& path) {
    const std::optional<process::FileInfo> info = process::file_info(path);
    if (!info || info->size == 0) return hex(hash(""));
    std::ifstream file(process::as_path(path), std::ios::binary);
    std::string block(std::min<std::uint64_t>(info->size, 1 << 22), '\0');
    std::uint64_t sum = 0;
    while (file.read(block.data(), std::ssize(block)).gcount() > 0)
        sum = hash(std::string_view(block).substr(0, file.gcount()), sum);
    return hex(sum);
}

GameFiles::GameFiles(const Plan& plan) : build_(plan.settings.build) {
    std::set<std::string> words;
    for (const PlannedLevel& level : plan.levels) {
        if (!level.rerun.external) continue;
        if (level.rerun.names_level) add(level.source.name, level.source.name);
        for (const std::string& word : level.rerun.external->words) {
            words.insert(word);
            words.insert(word.substr(word.find('=') + 1));  // as in --pack=game.pck
        }
    }
    for (const std::string& word : words) add(word, path_in(plan.settings.folder, word));
    if (!build_.empty()) {
        for (const std::string& word : plan.builder->sources()) {
            if (!words.contains(word)) add(word, path_in(plan.settings.build_folder, word));
        }
    }

    // Our own game plays alike in every build.
    if (!plan.settings.is_external() && plan.game->info().name != "pacman")
        add("the program " + plan.game->info().name, process::own_program());
}

void GameFiles::add(const std::string& name, const std::string& path) {
    if (!is_stream(path) && process::file_info(path)) files_.push_back({name, path, time_written(path)});
}

std::vector<std::string> GameFiles::changed() const {
    std::vector<std::string> names;
    for (const File& file : files_) {
        if (time_written(file.path) != file.written) names.push_back(file.name);
    }
    return names;
}

Json GameFiles::hashes() const {
    ObjectBuilder all;
    if (!build_.empty()) all["the build's command"] = hex(hash(build_));
    for (const File& file : files_) {
        if (time_written(file.path) == file.written) all[file.name] = hash_of_file(file.path);
    }
    return all.take();
}

std::vector<std::string> GameFiles::differing_from(const Json& hashes) const {
    std::vector<std::string> names;
    for (const File& file : files_) {
        if (time_written(file.path) != file.written && hashes[file.name].text() != hash_of_file(file.path))
            names.push_back(file.name);
    }
    return names;
}

}  // namespace mazekit::batch
