#pragma once

#include <array>
#include <string_view>

#include "mazekit/runtime/sleep.hpp"

/// The runtime's types, by the names that a game uses.
namespace mazekit::bt {

using runtime::Action;
using runtime::Agent;
using runtime::Context;
using runtime::duration_of;
using runtime::from_seconds;
using runtime::Leaf;
using runtime::Sleep;
using runtime::Status;
using runtime::status_of;
using runtime::Test;
using runtime::Time;

/// By Status.
inline constexpr std::array<std::string_view, 3> status_names{"success", "failure", "running"};

}  // namespace mazekit::bt
