#include "mazekit/fsm/machine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "mazekit/core/ranges.hpp"

namespace mazekit::fsm {

std::vector<std::size_t> Machine::path_to(std::size_t state) const {
    std::vector<std::size_t> way;
    for (std::optional<std::size_t> each = state; each; each = states[*each].parent) way.push_back(*each);
    std::ranges::reverse(way);
    return way;
}

std::vector<const Transition*> Machine::tried_in(std::size_t state) const {
    assert(!states[state].initial);
    std::vector<const Transition*> tried;
    const auto add = [&](const std::vector<std::size_t>& list) {
        for (const std::size_t id : list) {
            const Transition& each = transitions[id];
            if (!each.is_any || !is_within(state, each.to)) tried.push_back(&each);
        }
    };
    add(any);
    for (const std::size_t active : path_to(state)) {
        add(states[active].transitions);
        add(states[active].any);
    }
    return tried;
}

std::string Machine::name_of(const Transition& transition) const {
    const std::string& to = states[transition.to].name;
    if (!transition.from) return "any -> " + to;
    return fmt::format("{}{} -> {}", transition.is_any ? "any in " : "", states[*transition.from].name, to);
}

bt::Properties Machine::settable() const {
    bt::Properties all = params;
    for (const auto& tree : forest.trees()) all.insert(all.end(), tree->params.begin(), tree->params.end());
    return all;
}

Resolved Machine::resolve(const bt::Properties& settings, Findings& findings) const {
    bt::Properties values = params;
    for (bt::Property& param : values) {
        if (const bt::Property* setting = find_property(settings, param.name)) param.value = setting->value;
    }
    Resolved resolved{{std::move(values), settings}};
    resolved.trees = collect(states, [&](const State& state) {
        return state.tree != nullptr ? resolved.uses.use(*state.tree, state.with, findings) : nullptr;
    });
    return resolved;
}

}  // namespace mazekit::fsm
