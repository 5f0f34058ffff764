#include "mazekit/map/load/overlaps.hpp"

#include <fmt/format.h>

#include "mazekit/map/model/rules.hpp"

namespace mazekit::map {

void check_overlaps(const Legend& legend, const std::vector<Room>& rooms, Findings& findings) {
    std::vector<const Placement*> placements;
    std::vector<std::size_t> placed;
    for (std::size_t room = 0; room < rooms.size(); ++room) {
        for (const Placement& own : rooms[room].level.placements) {
            placements.push_back(&own);
            placed.push_back(room);
        }
    }
    std::vector<bool> is_reported(rooms.size());
    each_meeting(placements, [&](std::size_t a, std::size_t b) {
        const Room& later = rooms[placed[b]];
        const Corner pixels = overlap(*placements[a], *placements[b]);
        const Corner tiles{pixels.x / placements[b]->tile_width, pixels.y / placements[b]->tile_height};
        // Staggered and hexagonal maps lock together by a part of a tile.
        if (tiles.x < 1 || tiles.y < 1 || !later.is_wanted || placed[a] == placed[b] || is_reported[placed[b]]) return;
        is_reported[placed[b]] = true;
        findings.add(legend.rule(rules::overlapping_levels), spot_in(later.level, later.level.top),
                     fmt::format("this room and {} cover the same {:.0f} by {:.0f} tiles; move one of them",
                                 rooms[placed[a]].level.title(), tiles.x, tiles.y));
    });
}

}  // namespace mazekit::map
