#pragma once

#include <initializer_list>
#include <vector>

#include "mazekit/runtime/program.hpp"

namespace mazekit::bt {

/// Lays down a tree's steps, whose successors may not exist yet.
class Assembler {
public:
    /// A step, or a promise of one.
    using Label = runtime::Index;
    /// A position among the haltables, which may not be known yet.
    using Mark = runtime::Index;

    Label promise();
    void keep(Label promised, Label step) { labels_[promised] = {false, step}; }

    Label add(runtime::Step step, std::initializer_list<Label> next);

    /// Sets the word at `at` so that a jump through it goes to `target`.
    Label remember(runtime::Index at, Label target, Label next);

    /// Room in the tree's memory.
    runtime::Index reserve(std::size_t bytes);

    void add(const runtime::Haltable& haltable) { tree_.haltables.push_back(haltable); }
    Mark mark();
    void place(Mark mark) { marks_[mark] = static_cast<runtime::Index>(tree_.haltables.size()); }
    Label halt(Mark from, Mark to, Label next) { return add({runtime::Op::halt, from, to}, {next}); }

    /// Adds an item to the tree's outline, and gives its index. Until the tree is linked, a layout's steps are labels.
    runtime::Index outline(runtime::Identity item);
    runtime::Layout& layout(runtime::Index item) { return tree_.layouts[item]; }

    /// Gives their number.
    runtime::Index add_weights(const std::vector<double>& weights);

    /// Turns every label into a step's number. The program holds the tree's expressions, and gains their ranges.
    runtime::Tree link(Label enter, Label resume, runtime::Program& program);

private:
    struct Target {
        bool is_step;
        runtime::Index index;  ///< of a step, or of another label
    };

    runtime::Index step_of(Label label);
    void join_tests(runtime::Program& program);

    runtime::Tree tree_;
    std::vector<Target> labels_;
    std::vector<runtime::Index> remembering_;  ///< steps whose value is a label
    std::vector<runtime::Index> marks_;
};

}  // namespace mazekit::bt
