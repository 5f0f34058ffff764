#include "mazekit/map/checks/steps.hpp"

#include <fmt/format.h>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/checks/cures.hpp"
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

    /// Once for each gate, and then for each pocket of ground. What is `explained` already, by place, is left out.
    void report(const Reporter& reporter, const Reach& as_given, std::vector<bool>& explained) const {
        report_gates(reporter, as_given, explained);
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

    /// What is missed behind each gate, in the order that they are met.
    [[nodiscard]] std::vector<std::pair<const Gate*, Missed>> group_by_gate(Gates& gates,
                                                                            const std::vector<bool>& explained) const {
        std::vector<std::pair<const Gate*, Missed>> groups;
        std::map<const Gate*, std::size_t> indices;
        for (const std::size_t level : levels_) {
            each_missed(level, [&](const Thing& thing) {
                const Gate* gate = explained[world_.place(level, thing.tile)] ? nullptr : gates.before(level, thing);
                if (gate == nullptr) return;
                const auto [index, is_new] = indices.emplace(gate, groups.size());
                if (is_new) groups.emplace_back(gate, Missed());
                groups[index->second].second.emplace_back(level, thing);
            });
        }
        return groups;
    }

    void report_gates(const Reporter& reporter, const Reach& as_given, std::vector<bool>& explained) const {
        Gates gates(reach_);
        for (auto& [gate, missed] : group_by_gate(gates, explained)) {
            std::ranges::stable_partition(missed, [](const auto& each) { return !each.second.symbol->is_optional; });
            const auto [level, first] = missed.front();
            std::vector<Tile> tiles;
            for (const auto& [own, thing] : missed) {
                explained[world_.place(own, thing.tile)] = true;
                if (own == level) tiles.push_back(thing.tile);
            }
            Cure cure;
            const auto describe = [&] {
                cure = Cures(reach_, as_given, level).for_gate(*gate);
                const std::string others = missed.size() > 1 ? describe_others(missed) : describe_exits(first);
                return "this " + first.symbol->describe() + describe_miss(level, first) + others + "; " + cure.text;
            };
            const Rule& rule = unreachable_rule(*first.symbol);
            reporter.report(rule, level, first, describe, tiles);
            if (cure.gap) reporter.show_jump(rule, cure.gap->jump);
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
            Cure cure;
            const auto describe = [&] {
                cure = Cures(reach_, as_given, level).for_thing(level, first);
                const auto count = std::ranges::count_if(pocket, [&](Tile tile) { return is_missed[tile]; });
                std::string text = "this " + first.symbol->describe();
                if (count > 1) text += fmt::format(" is the first of {} things in a pocket that", grouped(count));
                return text + describe_miss(level, first) + describe_exits(first) + "; " + cure.text;
            };
            const Rule& rule = unreachable_rule(*first.symbol);
            reporter.report(rule, level, first, describe, is_grid() ? pocket : std::vector{first.tile}, is_grid());
            if (cure.gap) reporter.show_jump(rule, cure.gap->jump);
        });
    }

    [[nodiscard]] std::string describe_miss(std::size_t level, const Thing& first) const {
        std::string text = " cannot be reached";
        if (start_ != nowhere && !first.tiles().empty()) text += " from the start at " + world_.position(start_, level);
        if (world_.entry == World::Entry::links) text += " from where any link arrives";
        return text;
    }

    [[nodiscard]] std::string describe_exits(const Thing& first) const {
        return is_missed_exit(first) && exits_ > 1 ? ", nor can any other" : "";
    }

    [[nodiscard]] static std::string describe_others(const Missed& missed) {
        std::set<std::size_t> levels;
        for (const auto& [level, thing] : missed) levels.insert(level);
        const std::string text = ", nor can " + counted(missed.size() - 1, "other thing");
        return levels.size() > 1 ? text + " in " + counted(levels.size(), "level") : text;
    }

    [[nodiscard]] bool is_grid() const { return at(0).legend->movement.kind == Movement::Kind::grid; }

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
