#pragma once

#include <cassert>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "api.hpp"
#include "value.hpp"

namespace mazekit::runtime {

/// The texts that expressions spell out, each once. The first is the empty one.
using Texts = std::vector<std::string>;

/// One agent's values, by slot.
class MAZEKIT_API Blackboard {
public:
    Blackboard() = default;
    Blackboard(std::vector<Value> values, std::shared_ptr<const Texts> fixed_texts)
        : values_(std::move(values)), fixed_texts_(std::move(fixed_texts)) {}

    [[nodiscard]] std::size_t size() const { return values_.size(); }
    void resize(std::size_t slots) { values_.resize(slots); }

    Value& operator[](Slot slot) {
        assert(slot < size());
        return values_[slot];
    }

    const Value& operator[](Slot slot) const {
        assert(slot < size());
        return values_[slot];
    }

    /// The blackboard keeps a copy for as long as a slot holds it. This may allocate, unlike a tick.
    void set_text(Slot slot, std::string_view text);

    /// Of a value that is a text, and came from this blackboard or its expressions.
    [[nodiscard]] const std::string& text(Value value) const;

    /// The texts that are not its expressions', and a number that changes whenever they do.
    [[nodiscard]] const Texts& own_texts() const { return own_texts_; }
    [[nodiscard]] Index text_changes() const { return text_changes_; }

    bool operator==(const Blackboard& other) const;

private:
    std::vector<Value> values_;
    std::shared_ptr<const Texts> fixed_texts_;
    Texts own_texts_;  ///< numbered after the fixed ones; no text is in both
    Index text_changes_ = 0;
};

}  // namespace mazekit::runtime
