#include "mazekit/map/checks/gates.hpp"

#include <set>

namespace mazekit::map {
namespace {

bool gets_to(const Reach& reach, std::size_t level, const Thing& thing) {
    return reach.has_any(reach.graph.touching(level, thing));
}

}  // namespace

const Gate* Gates::before(std::size_t level, const Thing& thing) {
    const Node door = door_before({level, thing});
    return door != no_node ? gate_of_door(door) : ability_before({level, thing});
}

const Gate* Gates::before(std::size_t level) {
    if (doors_before_.empty() && !graph_.locks.doors.empty()) flood_past_doors();
    for (Node node = 0; node < doors_before_.size(); ++node) {
        if (doors_before_[node] == no_node || node == graph_.outside()) continue;
        if (graph_.world.find(graph_.place(node)).first == level) return gate_of_door(doors_before_[node]);
    }
    return best_ability([&](const Gifted& gifted) { return gifted.reach.enters(level); });
}

Node Gates::door_before(const Placed& thing) {
    if (graph_.locks.doors.empty()) return no_node;
    if (doors_before_.empty()) flood_past_doors();
    for (const Node node : graph_.touching(thing.first, thing.second)) {
        if (doors_before_[node] != no_node) return doors_before_[node];
    }
    return no_node;
}

void Gates::flood_past_doors() {
    doors_before_.assign(graph_.size(), no_node);
    std::vector<Node> queue;
    for (Node node = 0; node < graph_.size(); ++node) {
        if (reach_.stopped_by(node) == nullptr) continue;
        doors_before_[node] = node;
        queue.push_back(node);
    }
    MoveBuffer buffer;
    for (std::size_t done = 0; done < queue.size(); ++done) {
        const Node from = queue[done];
        for (const Move& move : graph_.moves(from, buffer)) {
            if (reach_.has(move.to) || doors_before_[move.to] != no_node) continue;
            doors_before_[move.to] = doors_before_[from];
            queue.push_back(move.to);
        }
    }
}

/// Goes from a door to the one that its key lies behind, and so on, until a key lies behind none or it comes round.
const Gate* Gates::gate_of_door(Node door) {
    std::map<Id, Gate*> chain;  // by kind
    const Gate* cause = nullptr;
    while (cause == nullptr) {
        const Lock& lock = *reach_.stopped_by(door);
        if (const auto known = by_kind_.find(lock.kind); known != by_kind_.end()) {
            cause = known->second;
        } else if (const auto met = chain.find(lock.kind); met != chain.end()) {
            Gate& gate = *met->second;
            const bool holds_its_key = reach_.stopped_by(door_before(*gate.wanted)) == gate.lock;
            gate.lies = holds_its_key ? Gate::Lies::behind_it : Gate::Lies::behind_another;
            cause = &gate;
        } else {
            // A player with a size meets a door from a ledge, which may be far from it.
            const bool is_on_door = !graph_.at(lock.place).empty();
            Gate& gate =
                doors_.emplace_back(Gate{&lock, is_on_door ? graph_.place(door) : lock.place, find_missed_key(lock)});
            chain[lock.kind] = &gate;
            door = gate.wanted ? door_before(*gate.wanted) : no_node;
            if (door != no_node) continue;
            const Gate* ability = gate.wanted ? ability_before(*gate.wanted) : nullptr;
            cause = ability != nullptr ? ability : &gate;
        }
    }
    for (const auto& [kind, gate] : chain) by_kind_[kind] = cause;
    return cause;
}

/// The first that is out of reach, if the world has enough for the lock.
std::optional<Gates::Placed> Gates::find_missed_key(const Lock& lock) const {
    const Locks& locks = graph_.locks;
    if (std::ranges::count(locks.keys, lock.kind) < lock.count) return std::nullopt;
    for (Id key = 0; key < locks.keys.size(); ++key) {
        if (locks.keys[key] == lock.kind && !reach_.has_key(key)) return locks.key_things[key];
    }
    return std::nullopt;
}

const Gate* Gates::ability_before(const Placed& thing) {
    return best_ability([&](const Gifted& gifted) {
        return gifted.gate.wanted == thing || gets_to(gifted.reach, thing.first, thing.second);
    });
}

/// Of the abilities that would do, the one that opens up the most, since that may lead to the others.
const Gate* Gates::best_ability(const std::function<bool(const Gifted&)>& helps) {
    if (!std::exchange(has_tried_abilities_, true)) try_abilities();
    const Gifted* best = nullptr;
    for (const Gifted& gifted : gifted_) {
        if (helps(gifted) && (best == nullptr || gifted.worth > best->worth)) best = &gifted;
    }
    return best == nullptr ? nullptr : &best->gate;
}

/// Each takes a search of the whole world, so only the first few are tried.
void Gates::try_abilities() {
    constexpr std::size_t most_abilities = 8;
    const auto is_ability = [](const Symbol& symbol) { return symbol.gives.has_value(); };
    std::set<SymbolId> seen;
    graph_.world.each_thing(is_ability, [&](std::size_t level, const Thing& thing) {
        if (gets_to(reach_, level, thing)) seen.insert(thing.symbol->id);
    });
    std::size_t tried = 0;
    graph_.world.each_thing(is_ability, [&](std::size_t level, const Thing& thing) {
        if (seen.insert(thing.symbol->id).second && tried++ < most_abilities) try_ability({level, thing});
    });
}

/// What is missed is reported whether or not there is the budget to say why.
void Gates::try_ability(const Placed& ability) try {
    std::unique_ptr<MoveGraph> graph = graph_.with_gift(*ability.second.symbol->gives);
    if (!graph) return;
    Gifted& gifted = gifted_.emplace_back(Gifted{{.wanted = ability}, std::move(graph)});
    if (const std::optional<std::size_t> start = reach_.only_start()) gifted.reach.start_from(*start);
    graph_.world.each_thing(is_sought, [&](std::size_t level, const Thing& thing) {
        if (!gets_to(gifted.reach, level, thing)) return;
        ++gifted.worth;
        if (thing.symbol != ability.second.symbol || gifted.gate.lies == Gate::Lies::behind_it) return;
        gifted.gate = {.wanted = {{level, thing}}, .lies = Gate::Lies::behind_it};
    });
} catch (const OutOfBudget&) {
    return;
}

}  // namespace mazekit::map
