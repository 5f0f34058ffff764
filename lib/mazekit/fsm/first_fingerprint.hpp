#pragma once

#include <cstdint>

#include "mazekit/runtime/program.hpp"

namespace mazekit::fsm {

/// The checksum of the program as a `.brain` of version 1, which is how saved agents of that version know their brain.
std::uint64_t first_fingerprint(runtime::Program program);

}  // namespace mazekit::fsm
