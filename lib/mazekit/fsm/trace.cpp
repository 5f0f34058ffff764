#include "mazekit/fsm/trace.hpp"

#include <fmt/format.h>

#include <utility>

#include "mazekit/core/unicode.hpp"

namespace mazekit::fsm {

std::vector<Trace::Line> Trace::take() { return std::exchange(lines_, {}); }

void Trace::note(const bt::Item& item, Event event, bool /*is_leaf*/) {
    if (event <= Event::running) {
        lines_[open_.back()].result = bt::status_names[static_cast<int>(event)];
        return open_.pop_back();
    }
    const std::string name = item.title() == item.type ? item.type : fmt::format("{} ({})", item.title(), item.type);
    const bool is_service = item.kind == bt::Kind::service;
    lines_.push_back({open_.size(), is_service ? "service " + name : name, &item,
                      event == Event::halted ? "halted"
                      : is_service           ? "ran"
                                             : ""});
    if (lines_.back().result.empty()) open_.push_back(lines_.size() - 1);
}

std::string Trace::describe(const expr::Expression& guard, const expr::Value* blackboard) const {
    const std::string values = guard.describe(scope_, blackboard);
    return fmt::format("{} is {}{}{}", guard.text(), guard.holds(blackboard), values.empty() ? "" : " with ", values);
}

void Trace::testing(const expr::Expression& guard, const expr::Value* blackboard) {
    lines_[open_.back()].text += fmt::format(" [{}]", describe(guard, blackboard));
}

void Trace::entered(std::size_t state) {
    last_entered = &machine_.states[state];
    lines_.push_back({0, "enter " + last_entered->name});
}

void Trace::tried(const Transition& transition, const expr::Expression& guard, const expr::Value* blackboard,
                  bool held) {
    const std::string why = transition.guard.text.empty() ? "always" : describe(guard, blackboard);
    lines_.push_back(
        {0, fmt::format("{} [{}]", machine_.name_of(transition), why), nullptr, held ? "taken" : "not taken"});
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
