#include "mazekit/map/check_counts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/rules.hpp"

namespace mazekit::map {
namespace {

std::string demand(const Bounds& bounds, std::size_t count) {
    if (bounds.max == 0) return "allows none";
    if (bounds.min == bounds.max) return fmt::format("needs exactly {}", bounds.min);
    return count < bounds.min ? fmt::format("needs at least {}", bounds.min)
                              : fmt::format("allows at most {}", bounds.max);
}

/// Too many are reported at the first one too many, and too few at the top of the level.
template <class Counts>
void report_count(const Level& level, const std::string& what, std::size_t count, const Bounds& bounds, Counts counts,
                  Findings& findings) {
    Tile at = 0;
    for (std::size_t seen = 0; count > bounds.max && (seen += counts(at) ? 1 : 0) <= bounds.max;) ++at;
    findings.add(level.legend->rule(rules::symbol_count), level.spot(at),
                 fmt::format("the level has {} of {}, but the legend {}; {} {}", grouped(count), what,
                             demand(bounds, count), count < bounds.min ? "add" : "remove",
                             grouped(count < bounds.min ? bounds.min - count : count - bounds.max)));
}

void check_symbol_counts(const Level& level, Findings& findings) {
    const Legend& legend = *level.legend;
    if (legend.counts.empty() && std::ranges::none_of(legend.symbols, &Bounds::given, &Symbol::bounds)) return;
    std::vector<std::size_t> uses(legend.symbols.size());
    for (const SymbolId id : level.symbols) ++uses[legend.symbols[id].counts_as];

    for (std::size_t id = 0; id < uses.size(); ++id) {
        const Symbol& symbol = legend.symbols[id];
        if (symbol.counts_as != id || symbol.bounds.allow(uses[id])) continue;
        const auto counts = [&](Tile tile) { return level.symbol(tile).counts_as == id; };
        report_count(level, symbol.describe(), uses[id], symbol.bounds, counts, findings);
    }
    for (const RoleCount& limit : legend.counts) {
        std::size_t count = 0;
        for (std::size_t id = 0; id < uses.size(); ++id)
            count += contains(limit.roles, legend.symbols[id].role) ? uses[id] : 0;
        const auto counts = [&](Tile tile) { return contains(limit.roles, level.grid.role(tile)); };
        if (!limit.bounds.allow(count)) report_count(level, quote(limit.text), count, limit.bounds, counts, findings);
    }
}

void check_size(const Level& level, Findings& findings) {
    std::vector<std::string> misses;
    const auto check = [&](std::size_t size, const Bounds& bounds, std::string_view how) {
        if (!bounds.allow(size)) misses.push_back(fmt::format("{} {}", demand(bounds, size), how));
    };
    check(level.grid.width(), level.legend->width, "across");
    check(level.grid.height(), level.legend->height, "down");
    if (misses.empty()) return;
    findings.add(level.legend->rule(rules::level_size), level.spot(0),
                 fmt::format("the level is {} by {} tiles, but the legend {}; resize it", level.grid.width(),
                             level.grid.height(), join(misses, " and ")));
}

/// A legend that demands some symbol of the role itself has said all there is to say about its count.
template <class Test>
bool is_bounded(const Legend& legend, Role role, Test test) {
    return std::ranges::any_of(legend.symbols, [&](const Symbol& s) { return s.role == role && test(s.bounds); }) ||
           std::ranges::any_of(legend.counts,
                               [&](const RoleCount& c) { return c.roles == std::vector{role} && test(c.bounds); });
}

bool demands_some(const Bounds& bounds) { return bounds.min > 0; }

void check_food(const Level& level, Findings& findings) {
    const Legend& legend = *level.legend;
    const Symbol* pellet = legend.with_role(Role::pellet);
    if (pellet == nullptr) pellet = legend.with_role(Role::power);
    if (pellet == nullptr || std::ranges::any_of(level.grid.roles(), is_food)) return;
    if (legend.rule(rules::symbol_count).severity == Severity::error && is_bounded(legend, Role::pellet, demands_some))
        return;
    findings.add(legend.rule(rules::no_pellets), level.spot(0),
                 fmt::format("the level has no {}, so there is nothing to win; add one", pellet->describe()));
}

void report_player_count(const Level& level, Findings& findings) {
    const Legend& legend = *level.legend;
    const Rule rule = legend.rule(rules::player_count);
    if (!level.players.empty()) {
        return findings.add(rule, level.spot(level.players[1]),
                            fmt::format("this is the second {} of {}; keep exactly one",
                                        level.symbol(level.players[1]).describe(), grouped(level.players.size())));
    }
    const Symbol* player = legend.with_role(Role::player);
    findings.add(rule, level.spot(0),
                 player != nullptr ? fmt::format("the level has no {}; add one", player->describe())
                                   : R"(the level has no player; give a symbol the role "player" in the legend)");
}

}  // namespace

bool check_counts(const Level& level, Findings& findings) {
    const Legend& legend = *level.legend;
    check_food(level, findings);
    check_symbol_counts(level, findings);
    check_size(level, findings);

    if (!is_bounded(legend, Role::player, [](const Bounds& bounds) { return bounds.given; })) {
        if (level.players.size() == 1) return true;
        report_player_count(level, findings);
        if (legend.rule(rules::player_count).severity == Severity::error) return false;
    }
    if (!level.players.empty()) return true;
    if (legend.rule(rules::symbol_count).severity != Severity::error ||
        !is_bounded(legend, Role::player, demands_some)) {
        findings.add(legend.rule(rules::not_checked), level.spot(0),
                     "the level has no player to start from, so its paths were not checked");
    }
    return false;
}

}  // namespace mazekit::map
