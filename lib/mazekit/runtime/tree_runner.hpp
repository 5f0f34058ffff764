#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#include "program.hpp"

namespace mazekit::runtime {

/// Runs one tree for one agent.
struct TreeRunner {
    const Program& program;
    const Code& code;
    const Tree& tree;
    std::uint8_t* memory;
    Context& context;

    /// From the root, or from where the last tick was left running.
    [[nodiscard]] Status tick(bool is_running) const;

    /// Cuts short each of those haltables that is running.
    void halt(std::size_t from, std::size_t to) const;

    /// Does any step but those that tick() does itself, and gives the one that follows.
    [[nodiscard]] Index perform(const Step& step) const;

    template <class Field>
    [[nodiscard]] Field read(Index at) const {
        Field field;
        std::memcpy(&field, memory + at, sizeof field);
        return field;
    }

private:
    template <class Field>
    Field write(Index at, std::type_identity_t<Field> field) const {
        std::memcpy(memory + at, &field, sizeof field);
        return field;
    }

    void shuffle(Index at, Index count) const;
    [[nodiscard]] Index test_ranges(const Step& step) const;
    [[nodiscard]] Index tick_leaf(const Step& step) const;
};

}  // namespace mazekit::runtime
