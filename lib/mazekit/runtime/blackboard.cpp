#include "blackboard.hpp"

#include <algorithm>

namespace mazekit::runtime {

void Blackboard::set_text(Slot slot, std::string_view text) {
    const auto fixed = static_cast<Index>(fixed_texts_->size());
    const auto all = static_cast<Index>(fixed + own_texts_.size());
    Value& value = (*this)[slot];
    for (Index index = 0; index < all; ++index) {
        if (this->text(Value::of_text(index)) != text) continue;
        value = Value::of_text(index);
        return;
    }
    // A text that no slot holds makes way, so there are never more texts than slots.
    value = {};
    ++text_changes_;
    Index spare = fixed;
    while (spare < all && std::ranges::find(values_, Value::of_text(spare)) != values_.end()) ++spare;
    if (spare == all) {
        own_texts_.emplace_back(text);
    } else {
        own_texts_[spare - fixed] = text;
    }
    value = Value::of_text(spare);
}

const std::string& Blackboard::text(Value value) const {
    const std::size_t index = value.text_index();
    const std::size_t fixed = fixed_texts_->size();
    assert(value.is_text() && index < fixed + own_texts_.size());
    return index < fixed ? (*fixed_texts_)[index] : own_texts_[index - fixed];
}

bool Blackboard::operator==(const Blackboard& other) const {
    return std::ranges::equal(values_, other.values_, [&](Value ours, Value theirs) {
        return ours.is_text() && theirs.is_text() ? text(ours) == other.text(theirs) : ours == theirs;
    });
}

}  // namespace mazekit::runtime
