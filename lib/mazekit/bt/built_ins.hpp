#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "mazekit/runtime/api.hpp"

namespace mazekit::bt {

enum class Kind : std::uint8_t { node, decorator, service };

inline constexpr std::array kinds{Kind::node, Kind::decorator, Kind::service};

/// "node", "decorator" or "service".
constexpr std::string_view noun(Kind kind) {
    return std::array{"node", "decorator", "service"}[static_cast<int>(kind)];
}

// clang-format off
enum class BuiltIn : std::uint8_t {
    none,
    sequence, selector, reactive_sequence, reactive_selector, parallel, random_selector, subtree,
    wait, succeed, fail, check, set_value,
    is_set, condition, random_chance, cooldown, invert, success, failure, loop, retry, time_limit, random_weight,
};
// clang-format on

/// Whether it runs other nodes: its children, or a subtree.
MAZEKIT_API bool is_composite(BuiltIn id);

/// A node or decorator that needs no code from the game.
struct BuiltInSpec {
    BuiltIn id;
    Kind kind;
    std::string_view name;
    std::array<std::string_view, 2> needs;  ///< the properties that a type must declare to run as this
};

/// In any letter case; null if there is none.
MAZEKIT_API const BuiltInSpec* find_built_in(Kind kind, std::string_view name);

/// Of every kind.
MAZEKIT_API std::vector<std::string> built_in_names();

/// Runs one of a project's types as a built-in of another name.
struct Alias {
    std::string built_in;
    std::map<std::string, std::string, std::less<>> renames;  ///< the built-in's property, to the type's
};

/// What has code, beside the built-ins.
struct Implemented {
    std::function<bool(Kind, const std::string&)> is_registered = [](Kind, const std::string&) { return false; };
    std::map<std::string, Alias> aliases;
};

/// The code that a type runs as.
struct Implementation {
    std::string name;  ///< as registered, or the built-in's; empty if there is none
    BuiltIn built_in = BuiltIn::none;
    std::size_t generations_up = 0;  ///< 0 unless it runs as one of its bases
    std::map<std::string, std::string, std::less<>> renames;
    /// Where it has none, the positions of the type's bases, to which a game that loads a file may give some.
    std::vector<std::size_t> bases;

    [[nodiscard]] bool exists() const { return !name.empty(); }
};

}  // namespace mazekit::bt
