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
        parts.push_back({"transition", machine.name_of(each), each.spot});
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
        parts_.try_emplace(key_of(parts[i].spot), parts[i], 0).first->second.second += counts[i];
    }
}

std::vector<Covered> CoverageSum::rows() const {
    std::vector<Covered> rows;
    std::size_t counted_to = 0;
    for (const auto& [key, entry] : parts_) {
        const auto& [part, count] = entry;
        // Lines are counted on from the part before, so that a long file is gone through once.
        const bool is_same_file = !rows.empty() && rows.back().file == key.first;
        const std::size_t from = is_same_file ? counted_to : 0;
        const std::string_view between = std::string_view(part.spot.source->text).substr(from, key.second - from);
        const std::size_t line = (is_same_file ? rows.back().line : 1) + std::ranges::count(between, '\n');
        rows.push_back({std::string(part.kind), part.name, key.first, line, count});
        counted_to = key.second;
    }
    return rows;
}

}  // namespace mazekit::fsm
