#include "mazekit/fsm/trace.hpp"

#include <fmt/format.h>

#include <utility>

#include "mazekit/core/unicode.hpp"

namespace mazekit::fsm {

std::vector<Trace::Line> Trace::take() { return std::exchange(lines_, {}); }

void Trace::note(runtime::Index id, Event event, bool /*is_leaf*/) {
    const auto close = [&](std::string_view result) {
        lines_[open_.back()].result = result;
        open_.pop_back();
    };
    if (event == Event::succeeded) return close("success");
    if (event == Event::failed) return close("failure");
    if (event == Event::running) return close("running");

    const bt::Item& item = *machine_.forest.items()[id];
    const std::string name = item.title() == item.type ? item.type : fmt::format("{} ({})", item.title(), item.type);
    const bool is_service = item.kind == bt::Kind::service;
    lines_.push_back({open_.size(), is_service ? "service " + name : name, &item,
                      event == Event::halted ? "halted"
                      : is_service           ? "ran"
                                             : ""});
    if (lines_.back().result.empty()) open_.push_back(lines_.size() - 1);
}

std::string Trace::describe(runtime::Index expression, const expr::Blackboard& blackboard) const {
    const expr::Expression& guard = behaviour_.expression(expression);
    const std::string values = guard.describe(blackboard);
    return fmt::format("{} is {}{}{}", guard.text(), guard.holds(blackboard), values.empty() ? "" : " with ", values);
}

void Trace::testing(runtime::Index expression, const expr::Blackboard& blackboard) {
    lines_[open_.back()].text += fmt::format(" [{}]", describe(expression, blackboard));
}

void Trace::entered(runtime::Index state) {
    last_entered = &machine_.states[state];
    lines_.push_back({0, "enter " + last_entered->name});
}

void Trace::tried(runtime::Index id, const expr::Blackboard& blackboard, bool held) {
    const Transition& transition = machine_.transitions[id];
    const std::string why = transition.guard.text.empty() ? "always" : describe(id, blackboard);
    lines_.push_back({0, fmt::format("{} [{}]", machine_.name_of(transition), why), nullptr,
                      held ? "taken" : "not taken", &transition});
}

std::string trace_text(const std::vector<Trace::Line>& lines, std::size_t indent) {
    constexpr std::size_t deepest = 100;
    std::string text;
    for (const Trace::Line& line : lines) {
        text.append(indent + 2 * std::min(line.depth, deepest), ' ');
        text += printable(line.text) + (line.result.empty() ? "" : ": ") + line.result + '\n';
    }
    return text;
}

}  // namespace mazekit::fsm
