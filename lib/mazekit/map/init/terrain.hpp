#pragma once

#include "mazekit/map/init/evidence.hpp"

namespace mazekit::map::init {

/// The tiles that some groups cover, to tell whether they lie as walls do. Only the rooms that have any count.
class Terrain {
public:
    Terrain(const Evidence& evidence, const Groups& groups);

    // Each of these gives the part of the things, from 0 to 1, for which it is so.
    /// Their middles are in it.
    [[nodiscard]] double buries(const std::vector<Sighting>& things) const;
    /// They are on it, or would be after a short fall.
    [[nodiscard]] double catches(const std::vector<Sighting>& things) const;
    /// They are right on it, with room above.
    [[nodiscard]] double bears(const std::vector<Sighting>& things) const;

    // These say whether it is so in most rooms.
    /// It leaves hardly any room to move in.
    [[nodiscard]] bool fills() const;
    /// It runs round the edge, and leaves most of the inside open.
    [[nodiscard]] bool surrounds() const;
    /// It runs along the bottom, under an open sky.
    [[nodiscard]] bool lies_low() const;

private:
    struct Cover {
        int width = 0;
        int height = 0;
        std::vector<bool> tiles;

        void add(Point at);
        [[nodiscard]] bool has(double x, double y) const;
        /// The part of a rectangle that is covered.
        [[nodiscard]] double part(int x, int y, int across, int down) const;
    };

    [[nodiscard]] double part_of(const std::vector<Sighting>& things,
                                 const std::function<bool(const Cover&, Corner feet, const Box&)>& holds) const;
    [[nodiscard]] bool in_most_rooms(const std::function<bool(const Cover&)>& holds) const;

    std::map<std::size_t, Cover> covers_;  ///< by room
};

}  // namespace mazekit::map::init
