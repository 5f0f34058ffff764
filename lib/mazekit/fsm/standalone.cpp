#include "mazekit/owl/standalone.hpp"

#include <map>

#include "mazekit/core/ranges.hpp"
#include "mazekit/fsm/read.hpp"

namespace mazekit::fsm {
namespace {

/// Writes a machine as its file would be, without what is empty, and with each tree named by its position.
class MachineWriter {
public:
    explicit MachineWriter(const Machine& machine) : machine_(machine) {
        for (const auto& tree : machine.forest.trees()) positions_.emplace(tree.get(), positions_.size());
    }

    [[nodiscard]] Json write() const {
        return without_empty({{"inputs", Json::array_of(machine_.inputs)},
                              {"events", Json::array_of(machine_.events)},
                              {"params", owl::to_json(machine_.params)},
                              {"set", set(machine_.set)},
                              {"initial", machine_.states[machine_.initial].name},
                              {"any", transitions(machine_.any)},
                              {"states", states(0, machine_.states.size())}});
    }

private:
    static Json without_empty(Json::Object members) {
        std::erase_if(members, [](const Json::Member& each) {
            return each.value.is_null() || each.value == Json::array() || each.value == Json::object();
        });
        return members;
    }

    static Json set(const std::vector<Assignment>& entries) {
        return collect(entries, [](const Assignment& each) { return Json::Member{each.name, each.value.text}; });
    }

    [[nodiscard]] Json transitions(const std::vector<std::size_t>& ids) const {
        return Json::array_of(ids, [&](std::size_t id) {
            const Transition& each = machine_.transitions[id];
            return without_empty({{"to", machine_.states[each.to].name},
                                  {"when", each.guard.text.empty() ? Json() : Json(each.guard.text)},
                                  {"set", set(each.set)}});
        });
    }

    [[nodiscard]] Json states(std::size_t first, std::size_t end) const {
        Json::Object all;
        for (std::size_t index = first; index < end; index = machine_.states[index].end) {
            const State& state = machine_.states[index];
            const Json tree = state.tree != nullptr ? Json(std::to_string(positions_.at(state.tree))) : Json();
            all.push_back(
                {state.name,
                 without_empty({{"tree", tree},
                                {"with", owl::to_json(state.with)},
                                {"set", set(state.set)},
                                {"initial", state.initial ? Json(machine_.states[*state.initial].name) : Json()},
                                {"history", state.has_history ? Json(true) : Json()},
                                {"transitions", transitions(state.transitions)},
                                {"any", transitions(state.any)},
                                {"states", states(index + 1, state.end)}})});
        }
        return all;
    }

    const Machine& machine_;
    std::map<const bt::Tree*, std::size_t> positions_;
};

}  // namespace

Json to_standalone(const Machine& machine) {
    Json saved = Json::object({{"trees", owl::to_standalone(machine.forest)}});
    return machine.is_lone_tree ? saved : saved.set("machine", MachineWriter(machine).write());
}

std::unique_ptr<Machine> from_standalone(const Document& document, const Json& saved,
                                         const bt::Implemented& implemented, Findings& findings, expr::Origin origin) {
    bt::Forest forest = owl::standalone_forest(document, saved["trees"], implemented);
    if (saved.has("machine"))
        return read_machine({document.source, saved["machine"]}, std::move(forest), "", findings, origin);
    std::unique_ptr<Machine> machine = read_lone_tree("0", std::move(forest), document.at(saved), findings);
    if (machine) machine->origin = origin;
    return machine;
}

}  // namespace mazekit::fsm
