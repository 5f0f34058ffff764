#pragma once

#include <string>

#include "mazekit/bt/compile.hpp"
#include "mazekit/fsm/machine.hpp"

namespace mazekit::fsm {

/// Puts the whole machine into `out`, with no code for its states. `settings` replace the defaults of the parameters
/// that they name. Expression number N is the guard of transition N. If this adds errors, the program must not be run.
void compile(const Machine& machine, const bt::Properties& settings, bt::Compilation& out);

/// The bytes of a `.brain` file, which depend on nothing but what the machine means. Throws InputError.
std::string compile_to_file(const Machine& machine, const bt::Properties& settings);

/// The program's first state is the machine itself, which is all that a lone tree has.
inline runtime::Index in_program(std::size_t state) { return static_cast<runtime::Index>(state + 1); }

}  // namespace mazekit::fsm
