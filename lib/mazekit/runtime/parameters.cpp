#include "parameters.hpp"

#include <cmath>

namespace mazekit::runtime {
namespace {

bool is_allowed(const Parameter& parameter, const Setting& setting) {
    const Value value = setting.value;
    if (value.is_text() != parameter.kind.is_text() || value.is_number() != parameter.kind.is_number()) return false;
    if (!parameter.choices.empty() && std::ranges::find(parameter.choices, setting) == parameter.choices.end())
        return false;
    if (!value.is_number()) return true;
    const double number = value.raw();
    const bool is_in_range = number >= parameter.least.raw() && number <= parameter.most.raw();
    return is_in_range && (!parameter.is_whole || number == std::trunc(number));
}

void write_setting(const Setting& setting, Slot slot, Blackboard& blackboard) {
    if (setting.value.is_text()) return blackboard.set_text(slot, setting.text);
    blackboard[slot] = setting.value;
}

void fill_slots(const Program& program, const Parameter& parameter, Blackboard& blackboard) {
    const Value own = blackboard[parameter.of_agent];
    const Value value = own.is_set() ? own : blackboard[parameter.of_brain];
    for (const Slot slot : parameter.slots) blackboard[slot] = value.is_set() ? value : program.names[slot].initial;
}

}  // namespace

Index find_parameter(const Program& program, std::string_view name) {
    const auto found = std::ranges::find(program.parameters, name, &Parameter::name);
    return found != program.parameters.end() ? static_cast<Index>(found - program.parameters.begin()) : none;
}

std::string refusal_of(const Parameter& parameter, const Setting& setting, bool is_late) {
    const auto refusal = [&](std::string_view before, std::string_view words, std::string_view after) {
        std::string sentence = "the parameter \"";
        for (const std::string_view part : {std::string_view(parameter.name), before, words, after}) sentence += part;
        return sentence;
    };
    if (!parameter.why_fixed.empty()) return refusal("\" cannot be set: ", parameter.why_fixed, "");
    if (is_late && !parameter.read_once.empty()) {
        return refusal("\" can be set only for the brain, before its first agent: it gives ", parameter.read_once,
                       ", which the game reads once");
    }
    if (setting.value.is_set() && !is_allowed(parameter, setting)) return refusal("\" must be ", parameter.demand, "");
    return {};
}

Setting read_setting(const Blackboard& blackboard, Slot slot) {
    const Value value = blackboard[slot];
    return value.is_text() ? Setting{Value::of_text(0), blackboard.text(value)} : Setting{value, {}};
}

void set_for_agent(const Program& program, const Parameter& parameter, const Setting& setting, Blackboard& blackboard) {
    write_setting(setting, parameter.of_agent, blackboard);
    fill_slots(program, parameter, blackboard);
}

void follow_brain(const Program& program, std::span<const Setting> settings, Blackboard& blackboard) {
    for (std::size_t index = 0; index < settings.size(); ++index) {
        write_setting(settings[index], program.parameters[index].of_brain, blackboard);
        fill_slots(program, program.parameters[index], blackboard);
    }
}

std::vector<std::string> settle_parameters(const Program& program, Blackboard& blackboard) {
    std::vector<std::string> dropped;
    for (const Parameter& parameter : program.parameters) {
        for (const Slot slot : {parameter.of_brain, parameter.of_agent}) {
            if (!blackboard[slot].is_set()) continue;
            const bool is_own = slot == parameter.of_agent;
            const std::string refusal = refusal_of(parameter, read_setting(blackboard, slot), is_own);
            if (refusal.empty()) continue;
            blackboard[slot] = {};
            if (is_own) dropped.push_back("the agent's own value is dropped, since " + refusal);
        }
        fill_slots(program, parameter, blackboard);
    }
    return dropped;
}

}  // namespace mazekit::runtime
