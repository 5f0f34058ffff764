#pragma once

#include <string>
#include <string_view>

#include "program.hpp"

/// A `.brain` file. It is a build product, so a runtime reads only its own version.
namespace mazekit::runtime {

/// The program must not be one that was compiled to be observed.
std::string write_program(Program program);

/// Gives null, or else why the bytes cannot be run. A program that is read is valid, whatever the bytes were.
const char* read_program(std::string_view bytes, Program& program);

/// Whether every index and offset is in bounds, and every expression and chain of states is short enough to follow.
bool is_valid(const Program& program);

}  // namespace mazekit::runtime
