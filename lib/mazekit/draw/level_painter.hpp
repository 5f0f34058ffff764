#pragma once

#include "mazekit/draw/legend_key.hpp"
#include "mazekit/draw/scene.hpp"
#include "mazekit/draw/sheet.hpp"

namespace mazekit::draw {

/// Draws one level into its view: as its art with outlines over it or, if it has none, in the plain look.
class LevelPainter {
public:
    /// What would take more than `most_corners` goes into a mosaic, which has one pixel for each tile.
    LevelPainter(const map::Level& level, const LevelView& view, double most_corners);

    /// Its art as far as that lies in `shown`, in no more pixels than that, or else what lies behind a plain level.
    void add_background(const map::Box& shown, double pixels);
    /// The tiles, which are in order, are shaded. Art keeps its colours there, and is dimmed elsewhere.
    void add_reach(const std::vector<map::Tile>& in_reach);
    /// Its walls, and all that the key shows of it.
    void add_things(const std::vector<Pieces>& all);
    void shade(std::vector<map::Tile> tiles, map::Colour colour, const std::string& title = {});

    Scene finish();

private:
    /// If so, they are taken from those that are left.
    bool affords(double corners);
    void add_to_mosaic(const std::vector<map::Tile>& tiles, map::Colour colour);
    void add_plain_walls();
    void add_fences();
    void add_plain(const Pieces& pieces);
    void add_outlined(const Pieces& pieces);

    const map::Level& level_;
    LevelView view_;
    double corners_left_;
    Scene background_;
    Bitmap mosaic_;
    Scene figures_;
    Scene badges_;  ///< those of outlines, which no other outline may cross
};

/// For a key: how the pieces look, in 16 pixels round the origin.
Scene key_sample(const Pieces& pieces, bool is_over_art);
Scene reach_sample(bool is_over_art);

}  // namespace mazekit::draw
