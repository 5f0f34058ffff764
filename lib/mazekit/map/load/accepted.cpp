#include "mazekit/map/load/accepted.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mazekit/core/text.hpp"
#include "mazekit/map/model/rules.hpp"

namespace mazekit::map {
namespace {

constexpr std::string_view accepted_by = "accepted by ";

/// It is different for each entry.
std::string reason_of(const Acceptance& entry) {
    return fmt::format("{}{}:{}", accepted_by, entry.spot.source->path, entry.spot.offset);
}

bool covers(const Acceptance& entry, const Rule& rule, const Spot& spot) {
    if (entry.rule != rule.id) return false;
    const auto tile = spot.in_level ? spot.in_level->tile : std::nullopt;
    if (entry.x && (!tile || tile->first != entry.x)) return false;
    if (entry.y && (!tile || tile->second != entry.y)) return false;
    return entry.level.empty() || names_level(entry.level, spot.in_level ? spot.in_level->level : spot.source->path);
}

bool may_be_about(const Acceptance& entry, const LevelFile& file) {
    return entry.level.empty() || file.may_hold_several() || names_level(entry.level, file.path);
}

void check_entries(const Legend& legend, const std::vector<LevelFile>& unchecked, Findings& findings) {
    std::set<std::string> reasons;
    for (const Excused& each : findings.excused()) reasons.insert(each.reason);
    // The search for softlocks stops at the first that is not accepted, and does not start after an error.
    const auto is_softlock = [](const Diagnostic& each) { return each.rule.id == rules::softlock.id; };
    const bool may_hide_softlocks = findings.errors() > 0 || std::ranges::any_of(findings.sorted(), is_softlock);
    for (const Acceptance& entry : legend.accepted) {
        if (reasons.contains(reason_of(entry)) || (entry.rule == rules::softlock.id && may_hide_softlocks)) continue;
        if (std::ranges::any_of(unchecked, [&](const LevelFile& file) { return may_be_about(entry, file); })) continue;
        findings.add(
            legend.rule(rules::unused_accept), entry.spot,
            fmt::format("this accepts nothing, since there is no such {} finding; take it out, or correct where it is",
                        entry.rule));
    }
}

}  // namespace

void excuse_accepted(const LegendPtr& legend, Findings& findings) {
    if (!legend || legend->accepted.empty()) return;
    findings.add_excuse([legend](const Rule& rule, const Spot& spot, std::string_view) {
        const auto entry =
            std::ranges::find_if(legend->accepted, [&](const Acceptance& each) { return covers(each, rule, spot); });
        return entry == legend->accepted.end() ? "" : reason_of(*entry);
    });
}

void check_unused_accepts(const std::vector<LevelFile>& files, const std::vector<bool>& were_read, Findings& findings) {
    struct Files {
        std::vector<LevelFile> chosen;
        std::vector<LevelFile> unchecked;
    };
    std::map<std::string, Files> by_legend;
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (!files[i].legend || files[i].legend->accepted.empty()) continue;
        Files& own = by_legend[files[i].legend->name];
        own.chosen.push_back(files[i]);
        if (!were_read[i] || !files[i].parts.empty()) own.unchecked.push_back(files[i]);
    }
    for (auto& [name, own] : by_legend) {
        std::ranges::move(find_other_maps(own.chosen).files, std::back_inserter(own.unchecked));
        check_entries(*own.chosen.front().legend, own.unchecked, findings);
    }
}

std::size_t count_accepted(const Findings& findings) {
    return std::ranges::count_if(findings.excused(),
                                 [](const Excused& each) { return each.reason.starts_with(accepted_by); });
}

}  // namespace mazekit::map
