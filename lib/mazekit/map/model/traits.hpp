#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mazekit/core/json.hpp"

namespace mazekit::map {

/// What an editor says of a tile or an object, for a legend's expressions to read.
struct Traits {
    std::string layer;
    std::string tileset;
    std::string class_name;
    std::string name;
    std::optional<std::uint32_t> tile;
    bool collides = false;
    Json properties;
    bool is_visible = true;  ///< false if it, its layer or a group round it is hidden
    std::vector<std::string> tags;
    bool is_one_way = false;  ///< it collides from above alone
};

using TraitsPtr = std::shared_ptr<const Traits>;

/// A rectangle, in tiles unless something else is said.
struct Box {
    double x = 0;
    double y = 0;
    double width = 1;
    double height = 1;

    bool operator==(const Box&) const = default;
};

/// The names that expressions can read, besides those with a prefix.
inline constexpr std::array<std::string_view, 13> thing_names{"layer",   "tileset", "tile",  "class",  "name",
                                                              "x",       "y",       "width", "height", "collides",
                                                              "one_way", "visible", "level"};
inline constexpr std::array<std::string_view, 3> level_names{"width", "height", "level"};
/// A link's `x` and `y` can read these too.
inline constexpr std::array<std::string_view, 2> arrival_names{"there.width", "there.height"};
inline constexpr std::string_view property_prefix = "prop.";
inline constexpr std::string_view tag_prefix = "tag.";
inline constexpr std::string_view count_prefix = "count.";

/// The value of a name, for a thing that fills `box`. Null if it is not set, or is `level`: LevelInfo::value_of() has
/// that.
Json value_of(std::string_view name, const Traits& traits, const Box& box);

/// A property's name as an expression spells it, with `_` for each character that a name cannot have.
std::string as_name(std::string_view property);

}  // namespace mazekit::map
