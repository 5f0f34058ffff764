#include "mazekit/core/findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "mazekit/core/text.hpp"

namespace mazekit {
namespace {

auto position_of(const Diagnostic& diagnostic) {
    return std::tie(diagnostic.location.file, diagnostic.location.line, diagnostic.location.column);
}

std::string_view level_of(const std::shared_ptr<const LevelSpot>& in_level) {
    return in_level ? std::string_view(in_level->level) : std::string_view();
}

}  // namespace

std::string_view to_string(Severity severity) {
    return std::array{"off", "warning", "error"}[static_cast<std::size_t>(severity)];
}

Findings Findings::blank() const {
    Findings findings;
    findings.excuses_ = excuses_;
    return findings;
}

Findings Findings::by_level() const {
    Findings findings = blank();
    findings.is_by_level_ = true;
    return findings;
}

bool Findings::excuses(const Rule& rule, const Spot& spot, std::string_view message) {
    if (rule.severity == Severity::off) return false;
    for (const Excuse& excuse : excuses_) {
        std::string reason = excuse(rule, spot, message);
        if (reason.empty()) continue;
        excused_.insert({std::move(reason), rule.id, spot.source->path, spot.offset,
                         std::string(level_of(spot.in_level)), spot.in_level ? spot.in_level->tile : std::nullopt});
        return true;
    }
    return false;
}

Findings::Key Findings::key_of(const Rule& rule, const std::string& file, std::string_view level) const {
    return {file, rule.id, rule.severity, std::string(is_by_level_ ? level : "")};
}

void Findings::add(const Rule& rule, const Spot& spot, std::string message, std::string subject) {
    if (excuses(rule, spot, message) || count_if_hidden(rule, spot.source->path, level_of(spot.in_level))) return;
    Location location = spot.locate();
    if (!location.part.empty()) message = fmt::format("at {}: {}", location.part, message);
    if (spot.in_level && !spot.in_level->words.empty()) message = spot.in_level->words + ": " + message;
    add({rule, std::move(location), std::move(message), std::move(subject)});
}

void Findings::add(Diagnostic diagnostic) {
    errors_ += diagnostic.rule.severity == Severity::error ? 1 : 0;
    keep(std::move(diagnostic));
}

bool Findings::count_if_hidden(const Rule& rule, const std::string& file, std::string_view level) {
    if (rule.severity == Severity::off) return true;
    const auto group = groups_.find(key_of(rule, file, level));
    if (group == groups_.end() || group->second.shown.size() <= limit_) return false;
    errors_ += rule.severity == Severity::error ? 1 : 0;
    ++group->second.hidden;
    return true;
}

void Findings::keep(Diagnostic diagnostic) {
    Group& group = groups_[key_of(diagnostic.rule, diagnostic.location.file, level_of(diagnostic.location.in_level))];
    const auto is_repeat = [&](const Diagnostic& other) {
        return position_of(other) == position_of(diagnostic) && other.message == diagnostic.message;
    };
    if (std::ranges::any_of(group.shown, is_repeat)) return;
    if (group.shown.size() > limit_) {
        ++group.hidden;
    } else {
        group.shown.push_back(std::move(diagnostic));
    }
}

void Findings::merge(const Findings& other) { merge_except(other, {}); }

void Findings::merge_except(const Findings& other, const std::set<std::string>& levels) {
    for (const auto& [key, group] : other.groups_) {
        const auto& [file, id, severity, level] = key;
        if (levels.contains(level)) continue;
        for (const Diagnostic& diagnostic : group.shown) keep(diagnostic);
        groups_[key_of({id, severity}, file, level)].hidden += group.hidden;
        if (severity == Severity::error) errors_ += group.shown.size() + group.hidden;
    }
    for (const Excused& each : other.excused_) {
        if (!levels.contains(each.level)) excused_.insert(each);
    }
    notes_.insert(other.notes_.begin(), other.notes_.end());
}

std::vector<Diagnostic> Findings::sorted() const {
    std::vector<Diagnostic> all;
    for (const auto& [key, group] : groups_) {
        all.insert(all.end(), group.shown.begin(), group.shown.end());
        if (group.shown.size() <= limit_) continue;
        all.back().message =
            fmt::format("and {} more of this rule in this file, from here on", grouped(group.hidden + 1));
    }
    std::ranges::stable_sort(all, {}, position_of);
    return all;
}

}  // namespace mazekit
