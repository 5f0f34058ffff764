#pragma once

#include <map>
#include <string>

namespace mazekit::fuzz {

/// Takes any bytes as one kind of file, as far as a tool would. Refusing them is fine; anything else that goes wrong
/// is a fault. The working folder must be a copy of samples/pacman/brains.
using Target = void (*)(const std::string& bytes);

const std::map<std::string, Target>& targets();

void try_target(Target target, const std::string& bytes);

}  // namespace mazekit::fuzz
