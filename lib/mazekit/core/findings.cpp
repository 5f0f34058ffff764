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

}  // namespace

std::string_view to_string(Severity severity) {
    return std::array{"off", "warning", "error"}[static_cast<std::size_t>(severity)];
}

void Findings::add(const Rule& rule, const Spot& spot, std::string message, std::string subject) {
    if (count_if_hidden(rule, spot.source->path)) return;
    Location location = spot.locate();
    if (!location.part.empty()) message = fmt::format("at {}: {}", location.part, message);
    if (spot.in_level && !spot.in_level->words.empty()) message = spot.in_level->words + ": " + message;
    add({rule, std::move(location), std::move(message), std::move(subject)});
}

void Findings::add(Diagnostic diagnostic) {
    errors_ += diagnostic.rule.severity == Severity::error ? 1 : 0;
    keep(std::move(diagnostic));
}

bool Findings::count_if_hidden(const Rule& rule, const std::string& file) {
    if (rule.severity == Severity::off) return true;
    const auto group = groups_.find({file, rule.id, rule.severity});
    if (group == groups_.end() || group->second.shown.size() <= limit_) return false;
    errors_ += rule.severity == Severity::error ? 1 : 0;
    ++group->second.hidden;
    return true;
}

void Findings::keep(Diagnostic diagnostic) {
    Group& group = groups_[{diagnostic.location.file, diagnostic.rule.id, diagnostic.rule.severity}];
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

void Findings::merge(const Findings& other) {
    for (const auto& [key, group] : other.groups_) {
        for (const Diagnostic& diagnostic : group.shown) keep(diagnostic);
        groups_[key].hidden += group.hidden;
    }
    notes_.insert(other.notes_.begin(), other.notes_.end());
    errors_ += other.errors_;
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
