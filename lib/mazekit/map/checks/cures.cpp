#include "mazekit/map/checks/cures.hpp"

#include <fmt/format.h>

#include "mazekit/core/text.hpp"
#include "mazekit/map/checks/doors.hpp"

namespace mazekit::map {
namespace {

Cure prefixed(const std::string& words, Cure cure) {
    cure.text.insert(0, words);
    return cure;
}

}  // namespace

Cure Cures::for_thing(std::size_t level, const Thing& thing) const {
    const std::optional<Cure> jump = for_gap(level, thing);
    return jump ? *jump : Cure{for_walls(level, thing)};
}

Cure Cures::for_gate(const Gate& gate) const { return gate.lock != nullptr ? for_door(gate) : for_ability(gate); }

Cure Cures::for_door(const Gate& gate) const {
    const Lock& lock = *gate.lock;
    const KeyKind& kind = reach_.graph.locks.kinds[lock.kind];
    const std::string door = fmt::format("the {} at {}", lock.symbol->describe(), position(gate.place));
    if (lock.symbol->match && kind.match.empty() && !contains(reach_.graph.locks.keys, lock.kind)) {
        return {fmt::format("{} has no value for {}, and no {} that has one opens it, so give it a value", door,
                            lock.symbol->match->text(), kind.symbol->name)};
    }
    const std::string lack = door + ' ' + describe_lack(lock, kind, reach_.keys_found(lock.kind));
    if (!gate.wanted) return {fmt::format("{}, so put {} within reach", lack, lock.count == 1 ? "one" : "more")};

    const auto& [level, key] = *gate.wanted;
    const std::string opening = fmt::format("{}, {} {} ", lack, lock.count == 1 ? "but" : "since", mention(level, key));
    switch (gate.lies) {
        case Gate::Lies::behind_it: return {opening + "lies behind it, so move that"};
        case Gate::Lies::behind_another: return {opening + "lies behind another door that stays locked, so move that"};
        case Gate::Lies::apart: break;
    }
    return prefixed(opening + "is out of reach: ", for_thing(level, key));
}

Cure Cures::for_ability(const Gate& gate) const {
    const auto& [level, ability] = *gate.wanted;
    const std::string opening = fmt::format("the way needs {}, which ", mention(level, ability));
    if (gate.lies == Gate::Lies::apart) return prefixed(opening + "is out of reach: ", for_thing(level, ability));

    const std::string circle = opening + "can be reached only with the ability that it gives";
    const std::optional<Cure> jump = for_gap(level, ability);
    return jump ? prefixed(circle + ": ", *jump) : Cure{circle + ", so move it"};
}

/// The finding stands whether or not there is the budget to measure the jump.
std::optional<Cure> Cures::for_gap(std::size_t level, const Thing& thing) const try {
    if (!reach_.graph.touching(level, thing).empty()) return std::nullopt;
    const std::optional<Gap> gap = as_given_.graph.gap_to(level, thing, as_given_.nodes());
    if (!gap) return std::nullopt;

    std::vector<std::string> lacks;
    const auto add = [&](double tiles, std::string_view how) {
        if (tiles >= 0.05) lacks.push_back(fmt::format("{:.1f} tiles too {}", tiles, how));
    };
    add(gap->lack.x, "far");
    add(gap->lack.y, "high");
    const std::string miss = lacks.empty() ? "a jump only just misses" : "it is " + join(lacks, " and ") + " to";
    return Cure{fmt::format("from the ledge at {} {} {}", position(gap->jump.from), miss, position(gap->jump.to)), gap};
} catch (const OutOfBudget&) {
    return std::nullopt;
}

std::string Cures::for_walls(std::size_t index, const Thing& thing) const {
    const Level& level = *world_.levels()[index];
    if (thing.tiles().empty()) return "it is off the map";
    const bool is_in_wall = std::ranges::all_of(thing.tiles(), [&](Tile tile) { return level.grid.has(tile, solid); });
    if (is_in_wall && thing.symbol->is_door())
        return R"(it is in a wall, and what needs a key must be entered, so move it or give its symbol "opens": true)";
    if (is_in_wall && !thing.symbol->beside) return R"(it is in a wall, so move it or give its symbol "beside": true)";
    if (level.legend->movement.kind == Movement::Kind::grid) return "open a way in";

    const MoveGraph& graph = reach_.graph;
    const Corner size = level.legend->movement.size;
    for (std::size_t start = 0; start < graph.starts.size(); ++start) {
        if (graph.has_room(graph.starts[start])) continue;
        return fmt::format("a player of {} by {} pixels does not fit at the start at {}, so make room there", size.x,
                           size.y, position(world_.starts[start]));
    }
    return fmt::format("open a way in for a player of {} by {} pixels", size.x, size.y);
}

std::string Cures::mention(std::size_t level, const Thing& thing) const {
    return fmt::format("the {} at {}", thing.symbol->describe(), position(world_.place(level, thing.tile)));
}

}  // namespace mazekit::map
