#include "mazekit/map/diff/old_findings.hpp"

#include <fmt/format.h>

#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/model/rules.hpp"

namespace mazekit::map {
namespace {

constexpr std::string_view old_prefix = "old ";

bool is_any_of(const Rule& rule, std::initializer_list<Rule> rules) { return contains(rules, rule.id, &Rule::id); }

/// One finding of these stands for many things, so they are told apart before it is worded. The rest wait for their
/// words.
bool can_tell(const Rule& rule, std::string_view message) {
    return !message.empty() || is_any_of(rule, {rules::unreachable_goal, rules::unreachable_pellet,
                                                rules::unreachable_level, rules::not_checked});
}

/// What a message says of its subject: all but the figures that are not in quotes, which an edit elsewhere may change.
std::string gist_of(const Rule& rule, std::string_view message) {
    if (rule.id == rules::unknown_tile.id) return std::string(message);
    if (is_any_of(rule,
                  {rules::unreachable_level, rules::no_walls, rules::level_gap, rules::no_pellets, rules::unwinnable}))
        return "";
    // These quote their subject, and then give values or advice.
    if (is_any_of(rule, {rules::requirement, rules::unused_symbol})) message = message.substr(0, message.find("\": "));
    if (rule.id == rules::unknown_symbol.id) message = message.substr(0, message.find('"', 2));
    message = message.substr(0, message.find("; "));
    std::string gist;
    bool is_quoted = false;
    for (const char byte : message) {
        is_quoted ^= byte == '"';
        if (is_quoted || (!is_digit(byte) && byte != ',')) gist += byte;
    }
    return gist;
}

std::string level_or_file(const Spot& spot) { return spot.in_level ? spot.in_level->level : spot.source->path; }

/// The spot as it would be in today's level.
LevelSpot carried_over(const Spot& spot, const LevelPair* pair) {
    LevelSpot at = spot.in_level ? *spot.in_level : LevelSpot();
    if (pair == nullptr) return at;
    if (at.tile) at.tile = {at.tile->first + pair->edits.shift.x, at.tile->second + pair->edits.shift.y};
    const auto id = pair->edits.ids.find(at.id);
    if (!at.id.empty() && pair->now) at.id = id != pair->edits.ids.end() ? id->second : "removed " + at.id;
    return at;
}

/// `at` is where `spot` is today.
std::string identity_of(const Rule& rule, const std::string& level, const Spot& spot, const LevelSpot& at,
                        std::string_view message) {
    // These point at a tile only by way of example.
    const bool is_at_tile = at.tile && !is_any_of(rule, {rules::unknown_tile, rules::unknown_symbol,
                                                         rules::symbol_count, rules::unwinnable, rules::ragged_row});
    std::string subject;
    if (is_at_tile)
        subject = at.id.empty() ? fmt::format("{} at {} {}", at.thing, at.tile->first, at.tile->second) : "id " + at.id;
    if (!is_at_tile || is_any_of(rule, {rules::requirement, rules::broken_reference, rules::bad_link}))
        subject += gist_of(rule, message);
    if (rule.id == rules::ragged_row.id) subject += spot.locate().excerpt;
    return fmt::format("{}{}\n{}\n{}", old_prefix, rule.id, level, subject);
}

Change describe_gone(const Rule& rule, const LevelSpot& at, std::string_view message) {
    Change change{Change::Kind::gone};
    const std::string where = at.tile ? fmt::format("at {}, {}: ", at.tile->first, at.tile->second) : "";
    const std::string what = message.empty()
                                 ? fmt::format("this {} could not be reached", at.thing.empty() ? "room" : at.thing)
                                 : std::string(message.substr(0, message.find("; ")));
    change.text = fmt::format("gone: {}{} [{}]", where, what, rule.id);
    if (at.tile) change.boxes.push_back({1.0 * at.tile->first, 1.0 * at.tile->second});
    return change;
}

}  // namespace

OldFindings::OldFindings(const OldFiles& files, const std::vector<LevelPair>& pairs) : files_(files) {
    for (const LevelPair& pair : pairs) {
        if (pair.before) by_old_name_[pair.before->name] = &pair;
    }
}

const OldFindings::Successor& OldFindings::successor_of(const std::string& name, bool is_old) {
    const auto [known, is_new] = successors_.try_emplace({name, is_old});
    if (!is_new) return known->second;
    if (!is_old) return known->second = {real_name(name)};
    const auto found = by_old_name_.find(name);
    const LevelPair* pair = found != by_old_name_.end() ? found->second : nullptr;
    return known->second = {pair != nullptr && pair->now ? real_name(pair->now->name) : files_.as_now(name), pair};
}

Excuse OldFindings::remembering() {
    return [this](const Rule& rule, const Spot& spot, std::string_view message) -> std::string {
        if (!can_tell(rule, message)) return "";
        const std::scoped_lock lock(mutex_);
        const Successor& today = successor_of(level_or_file(spot), true);
        const LevelSpot at = carried_over(spot, today.pair);
        const auto [known, is_new] = known_.try_emplace(identity_of(rule, today.real_name, spot, at, message));
        if (!is_new) return known->first;
        known->second = describe_gone(rule, at, message);
        known->second.level = today.real_name;
        return known->first;
    };
}

Excuse OldFindings::recognising() {
    return [this](const Rule& rule, const Spot& spot, std::string_view message) -> std::string {
        if (!can_tell(rule, message)) return "";
        const std::scoped_lock lock(mutex_);
        const std::string& level = successor_of(level_or_file(spot), false).real_name;
        const std::string identity = identity_of(rule, level, spot, carried_over(spot, nullptr), message);
        return known_.contains(identity) ? identity : "";
    };
}

std::vector<Change> OldFindings::gone(const Findings& before, const Findings& now) const {
    std::set<std::string> identities;
    for (const Excused& each : before.excused()) {
        if (each.rule != rules::not_checked.id) identities.insert(each.reason);
    }
    for (const Excused& each : now.excused()) identities.erase(each.reason);
    std::vector<Change> all;
    for (const std::string& identity : identities) {
        if (known_.contains(identity)) all.push_back(known_.at(identity));
    }
    return all;
}

std::size_t OldFindings::count(const Findings& findings, const std::vector<Rule>& rules) {
    std::set<std::string_view> identities;
    for (const Excused& each : findings.excused()) {
        if (each.reason.starts_with(old_prefix) && (rules.empty() || contains(rules, each.rule, &Rule::id)))
            identities.insert(each.reason);
    }
    return identities.size();
}

}  // namespace mazekit::map
