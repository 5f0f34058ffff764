#pragma once

#include <cstdint>
#include <string>
#include <unordered_set>

namespace mazekit::map {

struct MazeRecipe {
    static constexpr int smallest = 7;

    int width = 28;
    int height = 32;
    int ghosts = 4;
    std::uint64_t seed = 1;
};

/// Makes levels in the `pacman` legend whose walls are symmetric, with loops and no dead ends, a tunnel, power pellets
/// and, from 15 by 15 up, a cage. They pass every rule, and no two from one generator are the same.
class MazeGenerator {
public:
    explicit MazeGenerator(MazeRecipe recipe) : recipe_(recipe) {}

    /// Throws UsageError if the size is too small for the ghosts, or for another different level.
    std::string next();

private:
    MazeRecipe recipe_;
    std::uint64_t attempts_ = 0;
    std::unordered_set<std::uint64_t> made_;
};

}  // namespace mazekit::map
