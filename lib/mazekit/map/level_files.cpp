#include "mazekit/map/level_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "mazekit/core/error.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/formats/text.hpp"

namespace mazekit::map {
namespace {

constexpr std::string_view legend_file = "legend.json";

bool is_within(const std::string& path, const std::string& folder) {
    return (real_path(path) + '/').starts_with(std::string(trim_end(real_path(folder), "/")) + '/');
}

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
        const std::string extension = lowercase(extension_of(path));
        if (extension == ".sok" || extension == ".xsb") return built_in_legend("sokoban");
        return extension == ".lay" ? built_in_legend("berkeley") : pacman_;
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
    std::optional<LegendPtr> chosen_;
    std::map<std::string, std::optional<LegendPtr>> by_folder_;
    std::map<std::string, LegendPtr> by_file_;
};

using Parts = std::map<std::string, std::vector<std::string>>;

/// Turns each FILE#LEVEL into FILE, and gives the levels by file, except where another path takes in the whole file.
Parts take_parts(std::vector<std::string>& paths) {
    Parts parts;
    std::vector<std::string> wholes;
    for (std::string& path : paths) {
        const std::size_t mark = path.rfind('#');
        if (mark == std::string::npos || path_exists(path) || file_identity(path.substr(0, mark)).empty()) {
            wholes.push_back(path);
            continue;
        }
        parts[path_in("", path.substr(0, mark))].push_back(path.substr(mark + 1));
        path.resize(mark);
    }
    std::erase_if(parts, [&](const auto& file) {
        return std::ranges::any_of(wholes, [&](const std::string& whole) { return is_within(file.first, whole); });
    });
    return parts;
}

}  // namespace

bool LevelFile::may_hold_several() const { return legend && legend->is_collection; }

bool LevelFile::wants(const LevelInfo& level) const {
    return parts.empty() || contains(parts, level.identifier) || contains(parts, std::to_string(level.number));
}

bool LevelFile::read(const LevelSink& sink, Findings& findings) const {
    const SourcePtr source = legend ? read_source(path, findings) : nullptr;
    if (!source) return false;
    std::vector<std::string> unmet = parts;
    std::size_t levels = 0;
    const auto wants_level = [&](const LevelInfo& level) {
        ++levels;
        std::erase(unmet, level.identifier);
        std::erase(unmet, std::to_string(level.number));
        return sink.wants(level);
    };
    const bool is_whole = read_text(source, legend, {wants_level, sink.take}, findings);
    if (is_whole && !unmet.empty())
        throw NotFound(fmt::format("{}#{}: no such level among the file's {}", path, unmet.front(), grouped(levels)));
    return is_whole;
}

LevelFiles find_levels(const LevelSearch& search, Findings& findings) {
    LevelFiles found;
    LegendFinder finder(search.legend, findings);
    Selection selection = search.selection;
    const Parts parts = take_parts(selection.paths);
    for (FoundFile& file : walk(selection, findings)) {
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
        if (const auto named = parts.find(found.files.back().path); named != parts.end())
            found.files.back().parts = named->second;
    }
    require_matches(selection, collect(found.files, &LevelFile::path),
                    fmt::format("level files{}; a folder's are those that match --files, or the \"files\" of its "
                                "legend.json (*.txt unless it says), or else level*.txt, *.lay, *.sok and *.xsb",
                                found.passed_over > 0 ? ", and passed over " + counted(found.passed_over, "file") : ""),
                    findings);
    if (found.passed_over > 0) {
        findings.note("passed over " + counted(found.passed_over, "file") +
                      " with a level's extension; --files GLOB takes others in");
    }
    return found;
}

}  // namespace mazekit::map
