#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace mazekit {

/// XXH3, which is the same on every machine. Pass one hash as the seed of the next to chain them.
std::uint64_t hash(std::string_view bytes, std::uint64_t seed = 0);

/// Sixteen hexadecimal digits.
std::string hex(std::uint64_t number);

}  // namespace mazekit
