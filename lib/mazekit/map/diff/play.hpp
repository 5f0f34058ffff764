#pragma once

#include <mutex>

#include "mazekit/map/diff/level_pairs.hpp"
#include "mazekit/map/moves/reach.hpp"
#include "mazekit/map/solve/verdict.hpp"

namespace mazekit::map {

/// What the player can do in one version of some levels. Any thread may add to it.
class PlayRecord {
public:
    /// Every level of a world that no start leads to is out of reach, until add_reach() says otherwise.
    void add_world(const World& world, const Verdict& verdict);
    void add_reach(const Reach& reach);

    /// The ground that can newly be reached or no longer, and how the ways to win differ.
    [[nodiscard]] std::vector<Change> changes_since(const PlayRecord& before, const OldFiles& old,
                                                    const std::vector<LevelPair>& pairs) const;

private:
    struct Played {
        LevelPtr level;
        std::vector<bool> is_reached;  ///< by tile
        std::optional<double> way;     ///< in tiles: the length of a way to win from its start
    };

    Played& of(const LevelPtr& level);
    static void compare(const Played& before, const Played& now, Point shift, std::vector<Change>& changes);

    std::mutex mutex_;
    std::map<std::string, Played> by_name_;
};

}  // namespace mazekit::map
