#pragma once

#include <cstdint>
#include <limits>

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

private:
    /// Each of these gives the step that follows.
    [[nodiscard]] Index test_ranges(const Step& step) const;
    [[nodiscard]] Index tick_leaf(const Step& step) const;
    [[nodiscard]] Index perform(const Step& step) const;
};

}  // namespace mazekit::runtime
