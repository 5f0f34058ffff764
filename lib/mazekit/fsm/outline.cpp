#include "mazekit/fsm/outline.hpp"

#include <algorithm>

#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::fsm {
namespace {

std::string note_on(const Machine& machine, std::size_t index) {
    const State& state = machine.states[index];
    std::vector<std::string> notes;
    if (index == (state.parent ? machine.states[*state.parent].initial : machine.initial))
        notes.emplace_back("initial");
    if (state.has_history) notes.emplace_back("history");
    if (state.tree != nullptr) notes.push_back(tree_text(state));
    if (!state.set.empty()) notes.push_back("sets " + set_text(state.set));
    return join(notes, " · ");
}

std::string note_on(const Transition& transition) {
    return (transition.is_any && transition.from ? "from any inside, " : "") +
           (transition.guard.text.empty() ? "always" : "when " + transition.guard.text) +
           (transition.set.empty() ? "" : " · sets " + set_text(transition.set));
}

}  // namespace

std::string set_text(const std::vector<Assignment>& set) {
    return join(collect(set, [](const Assignment& each) { return each.name + " = " + each.value.text; }), ", ");
}

std::string tree_text(const State& state) {
    const auto passed = [](const bt::Property& each) { return each.name + " = " + each.value.shown(); };
    const std::string values = join(collect(state.with, passed), ", ");
    return std::string(name_of(state.tree->path())) + (values.empty() ? "" : " with " + values);
}

Outline outline_of(const Machine& machine) {
    std::vector<std::size_t> offsets = collect(machine.states, [](const State& state) { return state.spot.offset; });
    for (const Transition& transition : machine.transitions) offsets.push_back(transition.guard.spot.offset);
    std::ranges::sort(offsets);
    const auto part_at = [&](const Spot& spot) {
        return static_cast<std::size_t>(std::ranges::lower_bound(offsets, spot.offset) - offsets.begin());
    };

    Outline outline{machine.path(), {}};
    const auto add_transitions = [&](const std::vector<std::size_t>& ids, std::size_t depth) {
        for (const std::size_t id : ids) {
            const Transition& each = machine.transitions[id];
            outline.rows.push_back(
                {"→ " + machine.states[each.to].name, note_on(each), depth, part_at(each.guard.spot), each.to, id});
        }
    };
    if (!machine.any.empty()) outline.rows.push_back({"Any state", "tried first", 0, {}, {}});
    add_transitions(machine.any, 1);
    std::vector<std::size_t> rows_of_states;
    for (const State& state : machine.states) {
        const std::size_t index = rows_of_states.size();
        const std::size_t depth = state.parent ? outline.rows[rows_of_states[*state.parent]].depth + 1 : 0;
        rows_of_states.push_back(outline.rows.size());
        outline.rows.push_back({state.name, note_on(machine, index), depth, part_at(state.spot), {}, index});
        add_transitions(state.transitions, depth + 1);
        add_transitions(state.any, depth + 1);
    }
    for (Outline::Row& row : outline.rows) {
        if (row.target) row.target = rows_of_states[*row.target];
    }
    return outline;
}

Json Outline::save() const {
    const auto number = [](const std::optional<std::size_t>& value) { return value ? Json(*value) : Json(); };
    const auto saved = [&](const Row& row) {
        return Json::object({{"title", row.title},
                             {"note", row.note},
                             {"depth", row.depth},
                             {"part", number(row.part)},
                             {"target", number(row.target)}});
    };
    return Json::object({{"path", path}, {"rows", Json::array_of(rows, saved)}});
}

std::optional<Outline> Outline::restore(const Json& saved) {
    const Json::Array& rows = saved["rows"].items();
    const auto number = [](const Json& value) { return parse_integer<std::size_t>(value.spelling()); };
    Outline outline{saved["path"].text(), {}};
    for (const Json& each : rows) {
        const Row& row =
            outline.rows.emplace_back(Row{each["title"].text(), each["note"].text(), number(each["depth"]).value_or(0),
                                          number(each["part"]), number(each["target"])});
        if (std::max({row.depth, row.part.value_or(0), row.target.value_or(0)}) >= rows.size()) return std::nullopt;
    }
    return outline;
}

}  // namespace mazekit::fsm
