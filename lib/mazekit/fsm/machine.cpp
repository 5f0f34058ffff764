#include "mazekit/fsm/machine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <ranges>

#include "mazekit/core/ranges.hpp"
#include "mazekit/runtime/priority.hpp"

namespace mazekit::fsm {

std::vector<std::size_t> Machine::path_to(std::size_t state) const {
    std::vector<std::size_t> way;
    for (std::optional<std::size_t> each = state; each; each = states[*each].parent) way.push_back(*each);
    std::ranges::reverse(way);
    return way;
}

std::vector<std::size_t> Machine::listed_by(std::optional<std::size_t> state) const {
    if (!state) return any;
    std::vector<std::size_t> ids = states[*state].transitions;
    ids.insert(ids.end(), states[*state].any.begin(), states[*state].any.end());
    return ids;
}

std::vector<const Transition*> Machine::tried_in(std::size_t state) const {
    assert(!states[state].initial);
    const std::vector<std::size_t> path = path_to(state);
    std::vector<const Transition*> tried;
    const auto listed_at = [&](std::size_t depth) {
        const std::optional<std::size_t> owner = depth == 0 ? std::nullopt : std::optional(path[depth - 1]);
        return listed_by(owner) | std::views::transform([&](std::size_t id) -> auto& { return transitions[id]; });
    };
    const auto is_active = [&](std::size_t target) { return is_within(state, target); };
    runtime::try_by_priority(path.size(), listed_at, is_active, [&](const Transition& each, std::size_t /*depth*/) {
        tried.push_back(&each);
        return false;
    });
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

Resolved Machine::resolve(const bt::Properties& settings, Findings& findings, bool traces) const {
    bt::Properties values = params;
    for (bt::Property& param : values) {
        if (const bt::Property* setting = find_property(settings, param.name)) param.value = setting->value;
    }
    Resolved resolved{{std::move(values), settings, traces}};
    resolved.trees = collect(states, [&](const State& state) {
        return state.tree != nullptr ? resolved.uses.use(*state.tree, state.with, findings) : nullptr;
    });
    return resolved;
}

}  // namespace mazekit::fsm
