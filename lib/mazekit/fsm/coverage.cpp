#include "mazekit/fsm/coverage.hpp"

#include "mazekit/core/ranges.hpp"

namespace mazekit::fsm {

std::vector<Part> parts_of(const Machine& machine) {
    std::vector<Part> parts = collect(machine.forest.items(), [](const bt::Item* item) {
        return Part{noun(item->kind), item->title(), item->spot()};
    });
    if (machine.is_lone_tree) return parts;
    for (const State& state : machine.states) parts.push_back({"state", state.name, state.spot});
    for (const Transition& each : machine.transitions)
        parts.push_back({"transition", machine.name_of(each), each.guard.spot});
    return parts;
}

Coverage::Coverage(const Machine& machine)
    : states_at_(machine.forest.items().size()),
      transitions_at_(states_at_ + (machine.is_lone_tree ? 0 : machine.states.size())) {
    counts.resize(transitions_at_ + machine.transitions.size());
}

void CoverageSum::add(const Machine& machine, std::span<const std::uint64_t> counts) {
    const std::vector<Part> parts = parts_of(machine);
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const Spot& spot = parts[i].spot;
        parts_.try_emplace({spot.source->path, spot.offset}, parts[i], 0).first->second.second += counts[i];
    }
}

std::vector<Covered> CoverageSum::rows() const {
    LineCounter lines;
    return collect(parts_, [&](const auto& entry) {
        const auto& [part, count] = entry.second;
        return Covered{std::string(part.kind), part.name, part.spot.source->path, lines.line_of(part.spot), count};
    });
}

}  // namespace mazekit::fsm
