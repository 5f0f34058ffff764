#include "mazekit/why/expectation.hpp"

#include "mazekit/core/error.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/runtime/brain.hpp"

namespace mazekit::why {
namespace {

/// If the text starts with such as `state != "Idle"`, takes that and gives `!in.Idle`.
std::optional<std::string> take_state_test(std::string_view& text) {
    constexpr std::string_view word = "state";
    if (!text.starts_with(word)) return std::nullopt;
    const std::string_view comparison = trim(text.substr(word.size()));
    if (!comparison.starts_with("==") && !comparison.starts_with("!=")) return std::nullopt;
    const std::string_view quoted = trim(comparison.substr(2));
    if (!quoted.starts_with('"') && !quoted.starts_with('\'')) return std::nullopt;
    const std::size_t end = quoted.find(quoted[0], 1);
    if (end == std::string_view::npos) return std::nullopt;
    text = quoted.substr(end + 1);
    return aitest::name_for(comparison[0] == '!' ? "!in." : "in.", quoted.substr(1, end - 1));
}

expr::Formula read_expectation(std::string_view text, const Rerun& rerun) {
    const bool has_own_state = contains(rerun.names(), "state");
    std::string written;
    while (!text.empty()) {
        const bool starts_word = written.empty() || !is_alphanumeric_or(written.back(), "_.'\"");
        if (const auto test = starts_word && !has_own_state ? take_state_test(text) : std::nullopt) {
            written += *test;
        } else {
            written += text[0];
            text.remove_prefix(1);
        }
    }
    Findings findings;
    const SourcePtr source = make_source("--expect", written, findings);
    throw_if_errors(findings);
    expr::Formula formula = expr::read_formula(written, {source}, expr::Origin::source, findings);
    throw_if_errors(findings);
    return formula;
}

aitest::Always compile_expectation(const expr::Formula& formula, const Recorded& recorded, const Rerun& rerun) {
    expr::Constants constants;
    const fsm::Machine& machine = *recorded.machine;
    for (const bt::Property& param : machine.is_lone_tree ? machine.settable() : machine.params) {
        const bt::Property* set = find_property(recorded.settings, param.name);
        if (!contains(rerun.names(), param.name)) constants[param.name] = (set != nullptr ? *set : param).value;
    }
    const std::vector<bool> is_stubbed =
        collect(machine.forest.items(), [](const bt::Item* item) { return item->built_in() == bt::BuiltIn::none; });
    Findings findings;
    aitest::Always always({formula}, rerun.behaviour(), std::move(constants), is_stubbed, findings);
    throw_if_errors(findings);
    return always;
}

}  // namespace

Expectation::Expectation(const std::string& text, const Recorded& recorded, const Rerun& rerun)
    : rerun_(rerun), formula_(read_expectation(text, rerun)), always_(compile_expectation(formula_, recorded, rerun)) {}

bool Expectation::holds_after(const Moment& moment) {
    bt::Agent agent = rerun_.agent();
    for (expr::Slot slot = 0; slot < moment.after.size(); ++slot)
        expr::write(agent.blackboard, slot, moment.after[slot]);
    always_.before_tick(agent);
    const fsm::Machine& machine = rerun_.behaviour().machine();
    for (std::size_t state = 0; moment.state != nullptr && state < machine.states.size(); ++state)
        always_.note_active(state, machine.is_within(moment.state - machine.states.data(), state));
    for (const auto& [item, status] : moment.answers) {
        always_.note_answer(item->id, status == bt::Status::success);
        always_.note_stub(item->id, status == bt::Status::success);
    }
    for (const fsm::Trace::Line& line : moment.lines) {
        if (line.item != nullptr && line.result != "halted") always_.note_ran(line.item->id);
    }
    always_.after_tick(agent, moment.time, moment.time - agent.active[agent.brain->place(agent.state).depth].entered,
                       moment.status);
    return always_.holds(0);
}

}  // namespace mazekit::why
