#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

#include "mazekit/bt/code.hpp"

namespace mazekit::bt::code {

/// Lays down steps whose successors may not exist yet.
class Assembler {
public:
    /// A step, or a promise of one.
    using Label = std::uint32_t;
    /// A position among the Haltables, which may not be known yet.
    using Mark = std::uint32_t;

    explicit Assembler(Code& code) : code_(code) {}

    Label promise();
    void keep(Label promised, Label step) { labels_[promised] = {false, step}; }

    Label add(const Step& step, std::initializer_list<Label> next);

    /// Sets the word at `at` so that a jump through it goes to `target`.
    Label remember(std::uint32_t at, Label target, Label next);

    /// Room in the agent's state.
    std::uint32_t reserve(std::size_t bytes);

    Mark mark();
    void place(Mark mark) { marks_[mark] = static_cast<std::uint32_t>(code_.haltables.size()); }
    Label halt(Mark from, Mark to, Label next) { return add({Do::halt, from, to}, {next}); }

    /// Turns every label into a pointer.
    void link(Label enter, Label resume);

private:
    struct Target {
        bool is_step;
        std::uint32_t index;  ///< of a step, or of another label
    };

    std::uint32_t step_of(Label label);
    void find_run(Step& first);

    Code& code_;
    std::vector<Target> labels_;
    std::vector<std::array<Label, 4>> successors_;  ///< by step
    std::vector<std::uint32_t> remembering_;        ///< steps whose value is a label
    std::vector<std::uint32_t> marks_;
};

}  // namespace mazekit::bt::code
