#include "mazekit/map/checks/steps.hpp"

#include <fmt/format.h>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/checks/doors.hpp"
#include "mazekit/map/model/rules.hpp"
#include "mazekit/map/world/sides.hpp"

namespace mazekit::map {
namespace {

bool is_objective(const Symbol& symbol) { return symbol.roles.has(objectives); }

/// Any exit will do, and a target that holds a crate need not be reached.
bool must_be_reached(const Level& level, const Thing& thing) {
    const Roles roles = thing.symbol->roles;
    return roles.has(Role::goal) || (roles.has(Role::target) && !level.grid.has(thing.tile, Role::crate));
}

/// What a player misses who has one reach.
class Misses {
public:
    /// `start` is named in the messages, unless it is `nowhere`.
    Misses(const Reach& reach, Place start) : world_(reach.graph.world), reach_(reach), start_(start) {
        bool has_exit = false;
        world_.each_thing(is_objective, [&](std::size_t level, const Thing& thing) {
            const bool is_reached = reaches(level, thing);
            if (!is_reached && must_be_reached(at(level), thing)) levels_.insert(level);
            if (!thing.symbol->roles.has(Role::exit)) return;
            has_exit |= is_reached;
            if (exits_++ == 0) first_exit_ = {level, thing};
        });
        if (has_exit) first_exit_.reset();
        if (first_exit_) levels_.insert(first_exit_->first);
    }

    void list(Missed& missed) const {
        for (const std::size_t level : levels_)
            each_missed(level, [&](const Thing& thing) { missed.emplace_back(level, thing); });
    }

    /// Once for each pocket of ground. Those that are `explained` already, by place, are left out.
    void report(const Reporter& reporter, const Reach& as_given, std::vector<bool>& explained) const {
        for (const std::size_t level : levels_) report_pockets(reporter, as_given, level, explained);
    }

    /// For where a link that cannot be followed may have led to them.
    void report_not_checked(const Reporter& reporter, const Link& link) const {
        for (const std::size_t level : levels_) {
            std::optional<Thing> first;
            each_missed(level, [&](const Thing& thing) { first = first.value_or(thing); });
            reporter.report(rules::not_checked, level, *first, [&] {
                return fmt::format(
                    "whether this {} can be reached was not checked, since the {} at {} cannot be followed",
                    first->symbol->describe(), at(link.level).thing_of(*link.object).symbol->describe(),
                    world_.position(world_.place(link.level, link.object->middle), level));
            });
        }
    }

private:
    [[nodiscard]] const Level& at(std::size_t level) const { return *world_.levels()[level]; }
    [[nodiscard]] bool reaches(std::size_t level, const Thing& thing) const {
        return reach_.has_any(reach_.graph.touching(level, thing));
    }
    /// Where no exit is reached, the first stands for them all.
    [[nodiscard]] bool is_missed_exit(const Thing& thing) const { return first_exit_ && first_exit_->second == thing; }

    template <class Visit>
    void each_missed(std::size_t level, Visit visit) const {
        // One finding may stand for several, so what is optional comes last.
        for (const bool is_optional : {false, true}) {
            const auto is_next = [&](const Symbol& symbol) {
                return is_objective(symbol) && symbol.is_optional == is_optional;
            };
            world_.each_thing_in(level, is_next, [&](std::size_t, const Thing& thing) {
                if (is_missed_exit(thing) || (must_be_reached(at(level), thing) && !reaches(level, thing)))
                    visit(thing);
            });
        }
    }

    void report_pockets(const Reporter& reporter, const Reach& as_given, std::size_t level,
                        std::vector<bool>& explained) const {
        std::vector<bool> is_missed(at(level).grid.size());
        each_missed(level, [&](const Thing& thing) { is_missed[thing.tile] = true; });
        const auto explain = [&](Tile tile) {
            if (explained[world_.place(level, tile)]) return false;
            explained[world_.place(level, tile)] = true;
            return true;
        };
        each_missed(level, [&](const Thing& first) {
            if (!explain(first.tile)) return;
            std::vector<Tile> pocket{first.tile};
            spread(at(level), pocket,
                   [&](Tile tile, Tile) { return !reach_.has_place(world_.place(level, tile)) && explain(tile); });
            std::optional<Gap> gap;
            const auto describe = [&] {
                if (reach_.graph.touching(level, first).empty()) gap = find_gap(as_given, level, first);
                const auto count = std::ranges::count_if(pocket, [&](Tile tile) { return is_missed[tile]; });
                return "this " + first.symbol->describe() + describe_miss(level, first, count) + "; " +
                       (gap ? describe_gap(level, *gap) : cure(level, first, pocket));
            };
            const Rule& rule = unreachable_rule(*first.symbol);
            reporter.report(rule, level, first, describe, is_grid() ? pocket : std::vector{first.tile}, is_grid());
            if (gap) reporter.show_jump(rule, gap->jump);
        });
    }

    [[nodiscard]] std::string describe_miss(std::size_t level, const Thing& first, std::size_t count) const {
        std::string text;
        if (count > 1) text += fmt::format(" is the first of {} things in a pocket that", grouped(count));
        text += " cannot be reached";
        if (start_ != nowhere && !first.tiles().empty()) text += " from the start at " + world_.position(start_, level);
        if (world_.entry == World::Entry::links) text += " from where any link arrives";
        if (is_missed_exit(first) && exits_ > 1) text += ", nor can any other";
        return text;
    }

    [[nodiscard]] bool is_grid() const { return at(0).legend->movement.kind == Movement::Kind::grid; }

    /// The finding stands whether or not there is the budget to measure it.
    [[nodiscard]] static std::optional<Gap> find_gap(const Reach& reach, std::size_t level, const Thing& thing) try {
        return reach.graph.gap_to(level, thing, reach.nodes());
    } catch (const OutOfBudget&) {
        return std::nullopt;
    }

    [[nodiscard]] std::string describe_gap(std::size_t level, const Gap& gap) const {
        std::vector<std::string> lacks;
        const auto add = [&](double tiles, std::string_view how) {
            if (tiles >= 0.05) lacks.push_back(fmt::format("{:.1f} tiles too {}", tiles, how));
        };
        add(gap.lack.x, "far");
        add(gap.lack.y, "high");
        return fmt::format("from the ledge at {} {} {}", world_.position(gap.jump.from, level),
                           lacks.empty() ? "a jump only just misses" : "it is " + join(lacks, " and ") + " to",
                           world_.position(gap.jump.to, level));
    }

    /// For a player with a size, whose graph also has what lies past locked doors.
    [[nodiscard]] std::string cure_by_shapes(std::size_t index, const Thing& first) const {
        const MoveGraph& graph = reach_.graph;
        const Corner size = at(index).legend->movement.size;
        for (std::size_t start = 0; start < graph.starts.size(); ++start) {
            if (graph.has_room(graph.starts[start])) continue;
            return fmt::format("a player of {} by {} pixels does not fit at the start at {}, so make room there",
                               size.x, size.y, world_.position(world_.starts[start], index));
        }
        const Nodes wanted = graph.touching(index, first);
        std::vector<std::pair<Node, const Lock*>> queue;  // each with the first door on the way to it
        std::vector<bool> is_met(graph.size());
        for (Node node = 0; node < graph.size() && !wanted.empty(); ++node) {
            is_met[node] = reach_.has(node) || reach_.stopped_by(node) != nullptr;
            if (const Lock* door = reach_.stopped_by(node)) queue.emplace_back(node, door);
        }
        MoveBuffer buffer;
        for (std::size_t done = 0; done < queue.size();) {  // It grows meanwhile.
            const auto [node, door] = queue[done++];
            if (contains(wanted, node)) return describe_door(index, *door, door->place);
            for (const Move& move : graph.moves(node, buffer)) {
                if (!is_met[move.to]) queue.emplace_back(move.to, door);
                is_met[move.to] = true;
            }
        }
        return fmt::format("open a way in for a player of {} by {} pixels", size.x, size.y);
    }

    [[nodiscard]] std::string describe_door(std::size_t level, const Lock& door, Place place) const {
        return fmt::format("the {} at {} {}, so put {} within reach", door.symbol->describe(),
                           world_.position(place, level),
                           describe_lack(door, reach_.graph.locks.kinds[door.kind], reach_.keys_found(door.kind)),
                           door.count == 1 ? "one" : "more");
    }

    [[nodiscard]] std::string cure(std::size_t index, const Thing& first, const std::vector<Tile>& pocket) const {
        const Level& level = at(index);
        if (first.tiles().empty()) return "it is off the map";
        const bool is_in_wall =
            std::ranges::all_of(first.tiles(), [&](Tile tile) { return level.grid.has(tile, solid); });
        if (is_in_wall && first.symbol->is_door())
            return R"(it is in a wall, and what needs a key must be entered, so move it or give its symbol "opens": true)";
        if (is_in_wall && !first.symbol->beside)
            return R"(it is in a wall, so move it or give its symbol "beside": true)";
        if (!is_grid()) return cure_by_shapes(index, first);
        for (const Tile tile : pocket) {
            for (const Node node : reach_.graph.at(world_.place(index, tile))) {
                const Lock* door = reach_.stopped_by(node);
                if (door != nullptr) return describe_door(index, *door, world_.place(index, tile));
            }
        }
        return "open a way in";
    }

    const World& world_;
    const Reach& reach_;
    Place start_;
    std::set<std::size_t> levels_;                             ///< in which something is missed
    std::optional<std::pair<std::size_t, Thing>> first_exit_;  ///< with its level, if none is reached
    std::size_t exits_ = 0;
};

/// Calls `visit` with what is missed from each start, or from all where they are as good as one.
template <class Visit>
void each_start(const Reach& play_area, Visit visit) {
    const World& world = play_area.graph.world;
    if (world.entry != World::Entry::player || world.starts.size() == 1) return visit(Misses(play_area, nowhere));
    Reach own = play_area;
    for (std::size_t start = 0; start < world.starts.size(); ++start) {
        if (own.restart(start)) visit(Misses(own, world.starts[start]));
    }
}

}  // namespace

const Rule& unreachable_rule(const Symbol& symbol) {
    return symbol.roles.has(food) ? rules::unreachable_pellet : rules::unreachable_goal;
}

const Link* find_broken_link(const Reach& play_area) {
    const World& world = play_area.graph.world;
    if (world.entry != World::Entry::player) return nullptr;
    for (const Link& link : world.links()) {
        const Thing thing = world.levels()[link.level]->thing_of(*link.object);
        if (link.is_sound() || !thing.symbol->to.names_place()) continue;
        if (play_area.has_any(play_area.graph.touching(link.level, thing))) return &link;
    }
    return nullptr;
}

Missed find_missed(const Reach& play_area) {
    Missed missed;
    each_start(play_area, [&](const Misses& misses) {
        if (missed.empty()) misses.list(missed);
    });
    return missed;
}

void check_goals(const Reporter& reporter, const Reach& play_area, const Reach& as_given) {
    const Link* broken = find_broken_link(play_area);
    std::vector<bool> explained(reporter.world.size());
    each_start(play_area, [&](const Misses& misses) {
        broken != nullptr ? misses.report_not_checked(reporter, *broken) : misses.report(reporter, as_given, explained);
    });
}

}  // namespace mazekit::map
