#include "mazekit/bt/assembler.hpp"

#include <algorithm>
#include <utility>

namespace mazekit::bt {

using runtime::Index;
using runtime::Op;
using runtime::Step;

Assembler::Label Assembler::promise() {
    labels_.push_back({});
    return static_cast<Label>(labels_.size() - 1);
}

Assembler::Label Assembler::add(Step step, std::initializer_list<Label> next) {
    const Label label = promise();
    labels_[label] = {true, static_cast<Index>(tree_.steps.size())};
    step.next.fill(label);
    std::ranges::copy(next, step.next.begin());
    tree_.steps.push_back(step);
    return label;
}

Assembler::Label Assembler::remember(Index at, Label target, Label next) {
    remembering_.push_back(static_cast<Index>(tree_.steps.size()));
    return add({Op::set_word, at, target}, {next});
}

Index Assembler::reserve(std::size_t bytes) { return std::exchange(tree_.memory_size, tree_.memory_size + bytes); }

Assembler::Mark Assembler::mark() {
    marks_.push_back(0);
    return static_cast<Mark>(marks_.size() - 1);
}

Index Assembler::outline(runtime::Identity item) {
    tree_.items.push_back(std::move(item));
    tree_.layouts.emplace_back();
    return static_cast<Index>(tree_.items.size() - 1);
}

Index Assembler::add_weights(const std::vector<double>& weights) {
    tree_.weights.emplace_back(weights.begin(), weights.end());
    return static_cast<Index>(tree_.weights.size() - 1);
}

Index Assembler::step_of(Label label) {
    Label last = label;
    while (!labels_[last].is_step) last = labels_[last].index;
    // Each label on the way now names the step itself, so that no chain is followed twice.
    while (label != last) label = std::exchange(labels_[label], labels_[last]).index;
    return labels_[last].index;
}

runtime::Tree Assembler::link(Label enter, Label resume, runtime::Program& program) {
    std::vector<Step>& steps = tree_.steps;
    for (Label label = 0; label < labels_.size(); ++label) {
        const auto [is_step, index] = labels_[label];
        if (!is_step || steps[index].op != Op::halt) continue;
        Step& halt = steps[index];
        halt.at = marks_[halt.at];
        halt.value = marks_[halt.value];
        if (halt.at == halt.value) keep(label, halt.next[0]);  // nothing there to halt
    }
    for (const Index index : remembering_) steps[index].value = step_of(static_cast<Label>(steps[index].value));
    for (Step& step : steps) {
        for (Index& next : step.next) next = step_of(next);
    }
    for (runtime::Layout& layout : tree_.layouts) {
        for (Index* label : {&layout.enter, &layout.resume, &layout.skip, &layout.draw}) {
            if (*label != runtime::none) *label = step_of(*label);
        }
    }
    tree_.enter = step_of(enter);
    tree_.resume = step_of(resume);
    join_tests(program);
    return std::move(tree_);
}

/// A test of a range, with the next few that fail the same way, becomes one step. The last of them fills any places
/// that are left. The plain test moves to the end, for the values that such a step cannot judge.
void Assembler::join_tests(runtime::Program& program) {
    const std::vector<Step> plain = tree_.steps;
    const auto is_range = [&](const Step& step) {
        return step.op == Op::test && program.expressions[step.value].range.slot != runtime::none;
    };
    for (Index first = 0; first < plain.size(); ++first) {
        if (!is_range(plain[first])) continue;
        const Index failure = plain[first].next[1];
        Step joined{Op::test_ranges, static_cast<Index>(program.ranges.size())};
        Index next = first;
        for (Index count = 0; count < runtime::ranges_at_once; ++count) {
            const bool joins = is_range(plain[next]) && plain[next].next[1] == failure;
            program.ranges.push_back(joins ? program.expressions[plain[next].value].range : program.ranges.back());
            if (joins) next = plain[next].next[0];
        }
        joined.next = {next, failure, static_cast<Index>(tree_.steps.size())};
        tree_.steps.push_back(plain[first]);
        tree_.steps[first] = joined;
    }
}

}  // namespace mazekit::bt
