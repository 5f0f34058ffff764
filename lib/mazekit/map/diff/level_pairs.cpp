#include "mazekit/map/diff/level_pairs.hpp"

#include <fmt/format.h>

#include "mazekit/core/parallel.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/diff/alignment.hpp"
#include "mazekit/map/formats/assets.hpp"
#include "mazekit/map/legend/reader.hpp"

namespace mazekit::map {
namespace {

struct FilePair {
    const LevelFile* before = nullptr;
    const LevelFile* now = nullptr;
};

/// A level that the other version of its file lacks.
struct Unpaired {
    const LevelFile* file = nullptr;
    Contents contents;

    [[nodiscard]] LevelInFile place() const { return {*file, contents.name}; }
};

struct PairedFile {
    std::vector<LevelPair> pairs;
    std::vector<Unpaired> removed;
    std::vector<Unpaired> added;
};

LevelPair pair_of(const LevelFile& old_file, const Contents& before, const LevelFile& file, const Contents& now) {
    return {now.name, {{old_file, before.name}}, {{file, now.name}}, find_edits(before, now)};
}

void say_first(LevelPair& pair, std::string text) {
    pair.edits.changes.insert(pair.edits.changes.begin(), {Change::Kind::level, std::move(text)});
}

/// What maps name, for each legend and version.
class AssetsByLegend {
public:
    Assets& of(const LevelFile& file, const LegendPtr& legend) {
        const std::scoped_lock lock(mutex_);
        const auto [known, is_new] = all_.try_emplace(legend, legend);
        if (!is_new) return known->second;  // Other threads may be using it.
        known->second.wants_things = true;
        if (file.worlds) known->second.worlds = *file.worlds;
        return known->second;
    }

private:
    std::mutex mutex_;
    std::map<LegendPtr, Assets> all_;
};

PairedFile pair_file(const FilePair& files, AssetsByLegend& old_assets, AssetsByLegend& assets) {
    // A legend decides how some maps are read, and that must not look like an edit.
    const LegendPtr& own = (files.now != nullptr ? files.now : files.before)->legend;
    const auto read = [&](const LevelFile* file, AssetsByLegend& from) -> std::optional<std::vector<Contents>> {
        if (file == nullptr) return std::vector<Contents>();
        return read_contents(*file, from.of(*file, own ? own : no_legend()));
    };
    auto before = read(files.before, old_assets), now = read(files.now, assets);
    PairedFile paired;
    if (!before || !now) {
        paired.pairs.push_back({(files.now != nullptr ? files.now : files.before)->path});
        return paired;
    }
    const auto name = [](const Contents& level, bool) { return level.name.substr(level.file().size()) + '#'; };
    const auto same = [](const Contents& level, bool) { return fingerprint(level); };
    const auto both = [&](const Contents& level, bool is_old) { return name(level, is_old) + same(level, is_old); };
    const auto id = [](const Contents& level, bool) { return level.iid; };
    for (const auto& [old, level] : pair_up<Contents>(*before, *now, {id, both, same, name})) {
        if (old == nullptr) {
            paired.added.push_back({files.now, *level});
        } else if (level == nullptr) {
            paired.removed.push_back({files.before, *old});
        } else {
            paired.pairs.push_back(pair_of(*files.before, *old, *files.now, *level));
            if (old->identifier != level->identifier && !level->is_text)
                say_first(paired.pairs.back(), "renamed from " + quote(old->identifier));
        }
    }
    return paired;
}

/// The one that is most like it, if any is much alike.
std::vector<Unpaired>::iterator find_origin(const Contents& level, std::vector<Unpaired>& removed) {
    constexpr std::size_t most_tried = 10;  // whatever their sizes
    double least = 0.25;
    auto best = removed.end();
    for (auto old = removed.begin(); old != removed.end() && least > 0; ++old) {
        const bool is_as_large = old->contents.width == level.width && old->contents.height == level.height;
        if (!is_as_large && removed.size() > most_tried && name_of(old->contents.name) != name_of(level.name)) continue;
        const double share = difference(old->contents, level, is_as_large ? Point() : find_shift(old->contents, level));
        if (share >= least) continue;
        least = share;
        best = old;
    }
    return best;
}

}  // namespace

std::vector<LevelPair> pair_levels(const OldFiles& old, const std::vector<LevelFile>& files, unsigned jobs) {
    std::map<std::string, FilePair> by_path;
    for (std::size_t i = 0; i < old.files.size(); ++i) {
        if (!old.is_in_place) by_path[old.as_now(old.files[i].path)].before = &old.files[i];
        if (old.files[i].contents) by_path[files[i].path] = {&old.files[i], &files[i]};
    }
    for (const LevelFile& file : files) {
        if (!old.is_in_place) by_path[real_path(file.path)].now = &file;
    }
    const std::vector<FilePair> file_pairs = collect(by_path, [](const auto& each) { return each.second; });
    std::vector<PairedFile> results(file_pairs.size());
    AssetsByLegend old_assets, assets;
    parallel_for(results.size(), jobs,
                 [&](std::size_t i) { results[i] = pair_file(file_pairs[i], old_assets, assets); });

    std::vector<LevelPair> pairs;
    std::vector<Unpaired> removed;
    for (PairedFile& result : results) {
        std::ranges::move(result.pairs, std::back_inserter(pairs));
        std::ranges::move(result.removed, std::back_inserter(removed));
    }
    for (const PairedFile& result : results) {
        for (const Unpaired& added : result.added) {
            const auto origin = find_origin(added.contents, removed);
            if (origin == removed.end()) {
                say_first(pairs.emplace_back(LevelPair{added.contents.name, {}, added.place()}),
                          fmt::format("added, {} by {} tiles", added.contents.width, added.contents.height));
                continue;
            }
            pairs.push_back(pair_of(*origin->file, origin->contents, *added.file, added.contents));
            say_first(pairs.back(), "renamed from " + quote(relative_path(old.as_now(origin->contents.name),
                                                                          folder_of(added.file->path))));
            removed.erase(origin);
        }
    }
    for (const Unpaired& gone : removed)
        say_first(pairs.emplace_back(LevelPair{relative_path(old.as_now(gone.contents.name)), gone.place()}),
                  "removed");
    return pairs;
}

}  // namespace mazekit::map
