#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

/// How a game on a grid shows itself. The same looks make its terminal view, its pages and its GIFs.
namespace mazekit::sim {

/// A filled polygon, grown by `radius`: one corner makes a disc, and two a line with round ends. A tile runs from -0.5
/// to 0.5 each way.
struct Shape {
    struct Corner {
        double x;
        double y;
    };

    std::vector<Corner> corners;
    double radius = 0;
    std::uint32_t colour = 0;  ///< 0xRRGGBB
};

/// One way that something can look. A game's looks may have 60 colours between them.
struct Look {
    std::vector<Shape> shapes;  ///< each over those before it
    std::string glyph;          ///< one column of a terminal
    std::uint32_t colour = 0;   ///< the glyph's
    char symbol = '\0';         ///< what stands for it in a board's rows, if anything does
};

/// A moment of a game.
struct Picture {
    struct Sprite {
        int x;  ///< in quarter tiles
        int y;
        std::size_t look;  ///< among the level's
    };

    std::vector<Sprite> sprites;  ///< by actor
    /// The tiles of the board that have been emptied, in that order. Valid until the match goes on.
    std::span<const std::uint32_t> cleared;
    std::int64_t score = 0;
    std::int64_t lives = 0;
};

}  // namespace mazekit::sim
