#pragma once

#include <string>

#include "map/body_referee.hpp"
#include "mazekit/map/world/world.hpp"

namespace mazekit::test::bodies {

/// With `several`, there is always a door. It may take two keys, and there is one of another colour.
enum class Keys : std::uint8_t { plain, several };

/// A small random level, as the referee has it and as a legend and maps do.
struct Sample {
    /// Seeds in a row take the keys of a movement in turn.
    explicit Sample(int seed, Keys keys = Keys::plain);

    /// Writes it to the working folder, and reads it back. An object's x and y are in its room, and each room's file is
    /// named for its number.
    [[nodiscard]] map::World world() const;
    /// A letter for each tile.
    [[nodiscard]] std::string picture() const;

    Stage stage;
    std::vector<Piece> rooms;
    bool rooms_adjoin = true;
    std::string movement, gift;  ///< as a legend's JSON
};

}  // namespace mazekit::test::bodies
