#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "program.hpp"

/// A file's parameters, which a game can set. All that an agent knows of one is on its blackboard, and so is saved and
/// recorded with it: the value that was set for it, the value that was set for its brain, and the slots that the brain
/// reads. Those hold the first of the two that is set, or else their defaults.
namespace mazekit::runtime {

/// `none` if there is no such parameter.
Index find_parameter(const Program& program, std::string_view name);

/// Why the parameter cannot have that value, or nothing if it can. An unset value takes a setting back. `is_late` says
/// that the game's code may have read its properties already, or that the value is for one agent.
std::string refusal_of(const Parameter& parameter, const Setting& setting, bool is_late);

Setting read_setting(const Blackboard& blackboard, Slot slot);

/// Gives one agent a value that refusal_of() has passed.
void set_for_agent(const Program& program, const Parameter& parameter, const Setting& setting, Blackboard& blackboard);

/// Gives an agent its brain's settings, of which there is one for each parameter.
void follow_brain(const Program& program, std::span<const Setting> settings, Blackboard& blackboard);

/// After the blackboard was restored, drops each setting that the program refuses, and fills the slots from the rest.
/// Gives a sentence for each value of the agent's own that was dropped.
std::vector<std::string> settle_parameters(const Program& program, Blackboard& blackboard);

/// A Loop's count. Only a forged file can give another value, which is then 0.
inline std::uint32_t count_of(Value value) {
    return value.raw() >= 0 && value.raw() <= UINT32_MAX ? static_cast<std::uint32_t>(value.raw()) : 0;
}

}  // namespace mazekit::runtime
