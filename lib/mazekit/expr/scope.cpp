#include "mazekit/expr/scope.hpp"

#include <algorithm>

namespace mazekit::expr {
namespace {

Value unless_text(const Literal& literal) {
    if (literal.is_boolean()) return literal.boolean();
    return literal.is_number() ? Value(literal.number()) : Value();
}

}  // namespace

Slot Scope::slot(std::string_view name) {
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

Value Scope::value_of(const Literal& literal) {
    if (!literal.is_text()) return unless_text(literal);
    const auto [entry, is_new] = text_indices_.emplace(literal.text(), texts_.size());
    if (is_new) texts_.push_back(literal.text());
    return Value::of_text(entry->second);
}

Blackboard Scope::blackboard() const {
    return {std::vector<Value>(names_.size()), std::make_shared<const runtime::Texts>(texts_)};
}

Literal literal_of(Value value, const Blackboard& blackboard) {
    if (value.is_text()) return blackboard.text(value);
    if (value.is_boolean()) return value.truth();
    return value.is_number() ? Literal(value.raw()) : Literal();
}

void write(Blackboard& blackboard, Slot slot, const Literal& literal) {
    if (literal.is_text()) {
        blackboard.set_text(slot, literal.text());
    } else {
        blackboard[slot] = unless_text(literal);
    }
}

}  // namespace mazekit::expr
