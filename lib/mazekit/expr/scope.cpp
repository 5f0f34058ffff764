#include "mazekit/expr/scope.hpp"

#include <algorithm>
#include <atomic>
#include <stdexcept>

#include "mazekit/core/ranges.hpp"

namespace mazekit::expr {

Slot Scope::slot(std::string_view name) {
    if (is_sealed_ && !find(name))
        throw std::logic_error("ask for the slot of " + std::string(name) + " before making any agent");
    const auto [entry, is_new] = slots_.emplace(name, names_.size());
    if (is_new) names_.push_back({std::string(name)});
    return entry->second;
}

Slot Scope::provide(std::string_view name) {
    const Slot place = slot(name);
    names_[place].is_written = true;
    return place;
}

Slot Scope::read(std::string_view name, const Spot& spot, double matters_up_to) {
    const Slot place = slot(name);
    names_[place].matters_up_to = std::max(names_[place].matters_up_to, matters_up_to);
    if (!names_[place].first_read.source) names_[place].first_read = spot;
    return place;
}

std::optional<Slot> Scope::find(std::string_view name) const {
    const auto found = slots_.find(name);
    return found == slots_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Value> Scope::constant(std::string_view name) const {
    const auto found = constants_.find(name);
    return found == constants_.end() ? std::nullopt : std::optional(found->second);
}

Blackboard Scope::blackboard() const {
    std::atomic_ref(is_sealed_).store(true, std::memory_order_relaxed);  // Threads may make agents at once.
    return collect(names_, [&](const Name& name) { return constant(name.text).value_or(Value()); });
}

}  // namespace mazekit::expr
