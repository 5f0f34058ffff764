// Works out Brain::Bands when a brain is made.
#include <algorithm>

#include "brain.hpp"

namespace mazekit::runtime {

/// They have no slot unless all that the state tries are ranges of one, with few enough ends.
Brain::Bands Brain::find_bands(Index state, Agent& scratch) const {
    constexpr std::size_t most_guards = 2 * Bands::most;
    Bands bands;
    std::vector<std::int64_t> starts{lowest_rank};
    std::size_t guards = 0;
    scratch.state = state;
    std::ranges::fill(scratch.active, Agent::ActiveState{});
    for (Index around = state; around != none; around = program_.states[around].parent) {
        scratch.active[place(around).depth].state = around;
        for (const Transition& transition : program_.states[around].transitions.of(program_.transitions)) {
            const Range& range = transition.guard.range;
            if (range.slot == none || (bands.slot != none && range.slot != bands.slot) || ++guards > most_guards)
                return {};
            bands.slot = range.slot;
            for (const std::int64_t start : {range.low, std::min(range.highest(), highest_rank) + 1}) {
                const auto at = std::ranges::lower_bound(starts, start);
                if (start > lowest_rank && start <= highest_rank && (at == starts.end() || *at != start))
                    starts.insert(at, start);
            }
        }
    }
    if (bands.slot == none || starts.size() > Bands::most) return {};

    std::copy(starts.begin() + 1, starts.end(), bands.starts.begin());
    Context context = scratch.at(0);
    for (std::size_t band = 0; band < starts.size(); ++band) {
        scratch.blackboard[bands.slot] = Value::of_rank(starts[band]);
        const Transition* open = find_transition(scratch, context, [](const Transition&, Index, bool) {});
        if (open == nullptr) {
            bands.ways[band] = {state, false};
        } else if (is_plain(state, *open)) {
            bands.ways[band] = {open->to, true};
        }
    }
    return bands;
}

/// Whether it only goes across to a state beside this one, with nothing to halt, run, set or remember on the way.
bool Brain::is_plain(Index from, const Transition& transition) const {
    const State& source = program_.states[from];
    const State& target = program_.states[transition.to];
    return target.parent == source.parent && !program_.states[source.parent].has_history && source.tree == none &&
           !code_.states[from].exit && transition.assignments.count == 0 && target.initial == none &&
           target.assignments.count == 0 && !code_.states[transition.to].enter;
}

}  // namespace mazekit::runtime
