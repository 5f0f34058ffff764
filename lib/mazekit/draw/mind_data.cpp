#include "mazekit/draw/mind_data.hpp"

namespace mazekit::draw {

std::size_t ThoughtTable::position_of(const replay::Thought& thought) {
    ObjectBuilder results, tried;
    Json last;
    for (const fsm::Trace::Line& line : thought.lines) {
        if (line.transition != nullptr) tried[std::to_string(line.transition->id)] = line.result;
        if (line.item == nullptr) continue;
        results[std::to_string(line.item->id)] = line.result;
        last = line.item->id;
    }
    const Json json = Json::object({{"state", thought.state},
                                    {"text", thought.text()},
                                    {"results", results.take()},
                                    {"last", last},
                                    {"tried", tried.take()}});
    const auto [known, is_new] = positions_.emplace(to_text(json), thoughts_.size());
    if (is_new) {
        thoughts_.push_back(json);
        bytes_ += known->first.size();
    }
    return known->second;
}

Json states_data(const fsm::MachinePtr& machine) {
    if (machine->is_lone_tree) return Json::array();
    return Json::array_of(machine->states, [](const fsm::State& state) {
        return Json::array({state.name, state.parent ? Json(*state.parent) : Json()});
    });
}

}  // namespace mazekit::draw
