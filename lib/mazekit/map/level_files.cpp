#include "mazekit/map/level_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "mazekit/core/error.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::map {
namespace {

constexpr std::string_view legend_file = "legend.json";

/// Finds each level's legend, and reads each legend once.
class LegendFinder {
public:
    LegendFinder(const std::string& chosen, Findings& findings) : findings_(findings) {
        if (contains(built_in_legends, chosen)) {
            chosen_ = built_in_legend(chosen);
        } else if (!chosen.empty() && path_exists(chosen)) {
            chosen_ = read(chosen);
        } else if (!chosen.empty()) {
            throw NotFound(fmt::format("--legend {} is neither a file nor a built-in legend{}", quote(chosen),
                                       suggest(chosen, {built_in_legends.begin(), built_in_legends.end()})));
        }
    }

    LegendPtr legend_for(const std::string& path) {
        if (chosen_) return *chosen_;
        const auto [nearest, is_new] = by_folder_.try_emplace(folder_of(path));
        if (is_new) {
            if (const auto file = find_above(nearest->first, legend_file)) nearest->second = read(*file);
        }
        if (nearest->second) return *nearest->second;
        return lowercase(extension_of(path)) == ".lay" ? berkeley_ : pacman_;
    }

private:
    LegendPtr read(const std::string& path) {
        const auto [known, is_new] = by_file_.try_emplace(real_path(path));
        if (!is_new) return known->second;
        if (const auto document = read_document(path, findings_)) known->second = read_legend(*document, findings_);
        return known->second;
    }

    Findings& findings_;
    LegendPtr pacman_ = built_in_legend("pacman");
    LegendPtr berkeley_ = built_in_legend("berkeley");
    std::optional<LegendPtr> chosen_;
    std::map<std::string, std::optional<LegendPtr>> by_folder_;
    std::map<std::string, LegendPtr> by_file_;
};

}  // namespace

std::optional<Level> LevelFile::read(Findings& findings) const {
    return legend ? read_level(read_source(path, findings), legend, findings) : std::nullopt;
}

LevelFiles find_levels(const LevelSearch& search, Findings& findings) {
    LevelFiles found;
    LegendFinder finder(search.legend, findings);
    for (FoundFile& file : walk(search.selection, findings)) {
        LegendPtr legend = finder.legend_for(file.path);
        if (!file.named) {
            if (!legend || name_of(file.path) == legend_file) continue;
            const std::vector<std::string>& globs = search.files.empty() ? legend->files : search.files;
            if (std::ranges::none_of(globs, [&](const std::string& glob) { return matches_glob(glob, file.path); })) {
                const auto extension = [](const std::string& name) { return lowercase(extension_of(name)); };
                found.passed_over += contains(globs, extension(file.path), extension) ? 1 : 0;
                continue;
            }
        }
        found.files.push_back({std::move(file.path), std::move(legend), file.named});
    }
    require_matches(search.selection, collect(found.files, &LevelFile::path),
                    fmt::format("level files{}; a folder's are those that match --files, or the \"files\" of its "
                                "legend.json (*.txt unless it says), or else level*.txt and *.lay",
                                found.passed_over > 0 ? ", and passed over " + counted(found.passed_over, "file") : ""),
                    findings);
    if (found.passed_over > 0) {
        findings.note("passed over " + counted(found.passed_over, "file") +
                      " with a level's extension; --files GLOB takes others in");
    }
    return found;
}

}  // namespace mazekit::map
