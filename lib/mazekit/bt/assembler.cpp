#include "mazekit/bt/assembler.hpp"

#include <algorithm>
#include <utility>

namespace mazekit::bt::code {

Assembler::Label Assembler::promise() {
    labels_.push_back({});
    return static_cast<Label>(labels_.size() - 1);
}

Assembler::Label Assembler::add(const Step& step, std::initializer_list<Label> next) {
    const Label label = promise();
    labels_[label] = {true, static_cast<std::uint32_t>(code_.steps.size())};
    code_.steps.push_back(step);
    std::ranges::copy(next, successors_.emplace_back(std::array{label, label, label, label}).begin());
    return label;
}

Assembler::Label Assembler::remember(std::uint32_t at, Label target, Label next) {
    remembering_.push_back(static_cast<std::uint32_t>(code_.steps.size()));
    return add({Do::set_word, at, target}, {next});
}

std::uint32_t Assembler::reserve(std::size_t bytes) {
    return static_cast<std::uint32_t>(std::exchange(code_.state_size, code_.state_size + bytes));
}

Assembler::Mark Assembler::mark() {
    marks_.push_back(0);
    return static_cast<Mark>(marks_.size() - 1);
}

std::uint32_t Assembler::step_of(Label label) {
    Label last = label;
    while (!labels_[last].is_step) last = labels_[last].index;
    while (label != last) label = std::exchange(labels_[label], labels_[last]).index;
    return labels_[last].index;
}

void Assembler::link(Label enter, Label resume) {
    std::vector<Step>& steps = code_.steps;
    for (Label label = 0; label < labels_.size(); ++label) {
        const auto [is_step, index] = labels_[label];
        if (!is_step || steps[index].what != Do::halt) continue;
        Step& halt = steps[index];
        halt.at = marks_[halt.at];
        halt.value = marks_[halt.value];
        if (halt.at == halt.value) keep(label, successors_[index][0]);  // nothing there to halt
    }
    for (const std::uint32_t index : remembering_) steps[index].value = step_of(static_cast<Label>(steps[index].value));
    for (std::size_t i = 0; i < steps.size(); ++i) {
        std::ranges::transform(successors_[i], steps[i].next.begin(),
                               [&](Label label) { return &steps[step_of(label)]; });
    }
    code_.enter = &steps[step_of(enter)];
    code_.resume = &steps[step_of(resume)];
    for (Step& step : steps) find_run(step);
}

void Assembler::find_run(Step& first) {
    std::vector<expr::Interval> intervals;
    const Step* step = &first;
    for (; step->what == Do::test && step->next[1] == first.next[1] && intervals.size() < expr::Intervals::most;
         step = step->next[0]) {
        if (!step->as<expr::Expression>().interval()) break;
        intervals.push_back(*step->as<expr::Expression>().interval());
    }
    if (intervals.empty()) return;
    first.run = &code_.runs.emplace_back(intervals);
    first.next[2] = step;
}

}  // namespace mazekit::bt::code
