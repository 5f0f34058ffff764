#pragma once

#include <map>

#include "mazekit/core/image.hpp"
#include "mazekit/map/model/traits.hpp"

namespace mazekit::map {

/// One of an LDtk project's tilesets.
class LdtkTileset {
public:
    /// One that the project does not define, which may have any tile.
    LdtkTileset() = default;
    /// `image` is the size that its image has today, if that is known.
    LdtkTileset(Json definition, std::optional<ImageSize> image);

    [[nodiscard]] Traits traits_of(int id) const;
    /// A finding's message, if it has no such tile.
    [[nodiscard]] std::optional<std::string> problem_with(int id) const;

private:
    Json definition_;
    std::optional<ImageSize> image_;
    std::map<double, Json> properties_;  ///< by tile
};

}  // namespace mazekit::map
