#include "mazekit/map/checks/steps.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mazekit/core/text.hpp"
#include "mazekit/map/model/rules.hpp"
#include "mazekit/map/world/doors.hpp"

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
void check_count(const Level& level, const std::vector<std::size_t>& uses, const std::string& what,
                 const Bounds& bounds, Counts counts, Findings& findings) {
    std::size_t count = 0;
    for (const Symbol& symbol : level.legend->symbols) count += counts(symbol) ? uses[symbol.id] : 0;
    if (bounds.allow(count)) return;
    Spot at = level.spot();
    std::size_t seen = 0;
    level.each_thing(counts, [&](const Thing& thing) {
        if (seen++ == bounds.max) at = level.spot(thing);
    });
    findings.add(level.legend->rule(rules::symbol_count), at,
                 fmt::format("the level has {} of {}, but the legend {}; {} {}", grouped(count), what,
                             demand(bounds, count), count < bounds.min ? "add" : "remove",
                             grouped(count < bounds.min ? bounds.min - count : count - bounds.max)));
}

void check_symbol_counts(const Level& level, Findings& findings) {
    const Legend& legend = *level.legend;
    if (legend.counts.empty() && std::ranges::none_of(legend.symbols, &Bounds::given, &Symbol::bounds)) return;
    const std::vector<std::size_t> uses = count_symbols(level);
    for (const Symbol& symbol : legend.symbols) {
        if (symbol.counts_as != symbol.id || symbol.bounds.allow(uses[symbol.id])) continue;
        const auto counts = [&](const Symbol& each) { return each.counts_as == symbol.id; };
        check_count(level, uses, symbol.describe(), symbol.bounds, counts, findings);
    }
    for (const RoleCount& limit : legend.counts) {
        const auto counts = [&](const Symbol& each) { return each.roles.has(limit.roles); };
        check_count(level, uses, quote(limit.text), limit.bounds, counts, findings);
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
    findings.add(level.legend->rule(rules::level_size), level.spot(),
                 fmt::format("the level is {} by {} tiles, but the legend {}; resize it", level.grid.width(),
                             level.grid.height(), join(misses, " and ")));
}

/// A legend that demands some symbol of the role itself has said all there is to say about its count.
template <class Test>
bool is_bounded(const Legend& legend, Role role, Test test) {
    return std::ranges::any_of(legend.symbols, [&](const Symbol& s) { return s.roles.has(role) && test(s.bounds); }) ||
           std::ranges::any_of(legend.counts, [&](const RoleCount& c) { return c.roles == role && test(c.bounds); });
}

bool demands_some(const Bounds& bounds) { return bounds.min > 0; }

/// For Berkeley's layouts of other kinds than the classic.
std::string offer_legend(const Legend& legend, std::string_view occasion, std::string_view change) {
    if (!legend.is_built_in || legend.name != "berkeley") return {};
    return fmt::format(R"(; or, {}, put this in a legend.json beside it: {{"extends": "berkeley", {}}})", occasion,
                       change);
}

void check_food(const Level& level, Findings& findings) {
    const Legend& legend = *level.legend;
    const Symbol* pellet = legend.with_role(Role::pellet);
    if (pellet == nullptr) pellet = legend.with_role(Role::power);
    if (pellet == nullptr) return;
    if (legend.rule(rules::symbol_count).severity == Severity::error && is_bounded(legend, Role::pellet, demands_some))
        return;
    findings.add(legend.rule(rules::no_pellets), level.spot(),
                 fmt::format("the level has no {}, so there is nothing to win; add one{}", pellet->describe(),
                             offer_legend(legend, "if it needs none", R"("rules": {"no-pellets": "off"})")));
}

void report_player_count(const Level& level, Findings& findings) {
    const Legend& legend = *level.legend;
    const Rule rule = legend.rule(rules::player_count);
    if (!level.players.empty()) {
        const Thing second = level.things(Role::player)[1];
        return findings.add(rule, level.spot(second),
                            fmt::format("this is the second {} of {}; keep exactly one", second.symbol->describe(),
                                        grouped(level.players.size())));
    }
    const Symbol* player = legend.with_role(Role::player);
    if (player == nullptr)
        return findings.add(rule, level.spot(),
                            R"(the level has no player; give a symbol the role "player" in the legend)");
    const bool has_digits = !level.things([](const Symbol& symbol) { return symbol.text == "1..4"; }).empty();
    findings.add(
        rule, level.spot(),
        fmt::format("the level has no {}{}{}", player->describe(),
                    level.is_text ? "; add one" : ", and nothing leads to it; add one, or a link to this level",
                    has_digits ? offer_legend(legend, "if its starts are the digits, as in a contest",
                                              R"("symbols": {"1..4": {"role": "player", "max": 4}})")
                               : ""));
}

/// Says whether every player is on the level.
bool check_players_placed(const Level& level, Findings& findings) {
    bool are_placed = true;
    for (const Object& object : level.objects) {
        const Thing thing = level.thing_of(object);
        if (!thing.symbol->roles.has(Role::player) || !object.tiles.empty()) continue;
        const Rule rule = level.legend->rule(rules::player_count);
        findings.add(rule, level.spot(thing), "this " + thing.symbol->describe() + " is off the map; move it onto it");
        are_placed &= rule.severity != Severity::error;
    }
    return are_placed;
}

/// Reports the first goal, target or exit of each level of a world that no start leads to.
void report_stranded(const Reporter& reporter) {
    const World& world = reporter.world;
    for (std::size_t index = 0; index < world.levels().size(); ++index) {
        const LevelPtr& level = world.levels()[index];
        std::vector<Thing> missed = level->things(objectives);
        std::erase_if(missed, [&](const Thing& thing) {
            return reporter.excuses(unreachable_rule(*thing.symbol), index, thing);
        });
        if (missed.empty()) continue;
        const Symbol& symbol = *missed.front().symbol;
        const std::string player = level->legend->with_role(Role::player)->describe();
        const std::string cause =
            world.has_start_elsewhere
                ? fmt::format("no {} has a way to this level; join it to the rest, by a link or an edge", player)
                : fmt::format("there is no {} to start from; add one", player);
        const std::string others =
            missed.size() > 1 ? fmt::format(", nor can {} here,", counted(missed.size() - 1, "other thing")) : ",";
        reporter.report(unreachable_rule(symbol), index, missed.front(), [&] {
            return fmt::format("this {} cannot be reached{} since {}", symbol.describe(), others, cause);
        });
    }
}

/// Says whether there is somewhere to search from.
bool check_start(const Reporter& reporter) {
    const World& world = reporter.world;
    Findings& findings = reporter.findings;
    if (world.entry == World::Entry::links) return true;
    const Legend& legend = *world.levels().front()->legend;
    const Level& first = *world.levels().front();
    if (world.entry == World::Entry::stranded && world.has_start_elsewhere) check_rooms(reporter, nullptr);
    if (world.entry == World::Entry::stranded && world.has(objectives)) {
        report_stranded(reporter);
        return false;
    }
    const bool needs_player =
        world.entry == World::Entry::none && (first.is_text || legend.with_role(Role::player) != nullptr);
    if (!is_bounded(legend, Role::player, [](const Bounds& bounds) { return bounds.given; }) &&
        (needs_player || first.players.size() > 1)) {
        report_player_count(first, findings);
        if (legend.rule(rules::player_count).severity == Severity::error) return false;
    }
    if (world.entry == World::Entry::player) return check_players_placed(first, findings);
    if (legend.rule(rules::symbol_count).severity == Severity::error && is_bounded(legend, Role::player, demands_some))
        return false;
    if (needs_player && !first.is_text && world.has(objectives)) {
        report_stranded(reporter);
        return false;
    }
    for (const LevelPtr& level : world.levels()) {
        if (!needs_player && !level->grid.has(objectives)) continue;
        findings.add(legend.rule(rules::not_checked), level->spot(),
                     world.entry == World::Entry::unknown
                         ? "no link is known to arrive in this level, and it has no player to start from, so its paths "
                           "were not checked"
                         : "the level has no player to start from, so its paths were not checked");
    }
    return false;
}

}  // namespace

bool check_counts(const Reporter& reporter) {
    const World& world = reporter.world;
    Findings& findings = reporter.findings;
    for (const LevelPtr& level : world.levels()) {
        check_symbol_counts(*level, findings);
        check_size(*level, findings);
    }
    const bool stands_alone = world.entry == World::Entry::player || world.entry == World::Entry::none;
    if (stands_alone && !world.has(food)) check_food(*world.levels().front(), findings);
    return check_start(reporter);
}

}  // namespace mazekit::map
