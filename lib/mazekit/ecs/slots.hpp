#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <vector>

#include "mazekit/ecs/entity.hpp"

namespace mazekit::ecs::detail {

/// Says in which table and row each handle's entity is.
class Slots {
public:
    struct Slot {
        /// The table is in the low byte, so that a slot is 8 bytes. The rest counts the slot's reuses.
        std::uint32_t generation;
        std::uint32_t row;
    };

    static constexpr std::uint32_t most_tables = 255;

    static std::uint32_t table_of(Entity entity) { return entity.generation & most_tables; }

    /// The handle that the next take() will give.
    [[nodiscard]] Entity next(std::uint32_t table) const {
        if (!free_.empty()) return {free_.back(), slots_[free_.back()].generation + 1 + table};
        if (slots_.size() == UINT32_MAX) throw std::length_error("the world has no handles left");
        return {static_cast<std::uint32_t>(slots_.size()), table};
    }

    void take(Entity entity, std::size_t row) {
        const Slot slot{entity.generation, static_cast<std::uint32_t>(row)};
        if (free_.empty()) return slots_.push_back(slot);
        slots_[entity.index] = slot;
        free_.pop_back();
    }

    /// A slot whose generations have run out is never used again.
    void release(Entity entity) {
        std::uint32_t& generation = slots_[entity.index].generation;
        generation |= most_tables;
        if (generation != UINT32_MAX) free_.push_back(entity.index);
    }

    [[nodiscard]] bool alive(Entity entity) const {
        return entity.index < slots_.size() && slots_[entity.index].generation == entity.generation;
    }

    [[nodiscard]] std::size_t row(Entity entity) const { return slots_[entity.index].row; }
    void move(Entity entity, std::size_t row) { slots_[entity.index].row = static_cast<std::uint32_t>(row); }

private:
    std::vector<Slot> slots_;
    std::vector<std::uint32_t> free_;
};

}  // namespace mazekit::ecs::detail
