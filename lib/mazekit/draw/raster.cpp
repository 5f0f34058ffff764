#include "mazekit/draw/raster.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "mazekit/core/error.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/draw/palette.hpp"

namespace mazekit::draw {
namespace {

/// Each ink has a few, blended with the night, for the edges of shapes.
constexpr int shades = 4;

double depth_in(const sim::Shape& shape, double x, double y) {
    double nearest = 1;
    bool is_inside = false;
    for (std::size_t i = 0; i < shape.corners.size(); ++i) {
        const sim::Shape::Corner from = shape.corners[i], to = shape.corners[(i + 1) % shape.corners.size()];
        const double dx = to.x - from.x, dy = to.y - from.y;
        const double along =
            std::clamp(((x - from.x) * dx + (y - from.y) * dy) / std::max(dx * dx + dy * dy, 1e-9), 0.0, 1.0);
        nearest = std::min(nearest, std::hypot(x - from.x - along * dx, y - from.y - along * dy));
        if ((from.y > y) != (to.y > y) && x < from.x + (y - from.y) * dx / dy) is_inside = !is_inside;
    }
    return shape.radius + (is_inside ? nearest : -nearest);
}

}  // namespace

Raster::Raster(Board board)
    : board_(std::move(board)),
      tile_(std::clamp(1024 / std::max(board_.grid.width(), board_.grid.height()) / 4 * 4, 4, 16)),
      inks_{palette::night, palette::wall, palette::wall_edge, palette::white},
      scenery_(width() * height()) {
    for (const sim::Look& look : board_.looks) stamps_.push_back(stamp_of(look));
    if (inks_.size() * shades > 256) throw UsageError("the game's looks have more than a GIF's limit of 60 colours");
    for (map::Tile tile = 0; tile < board_.grid.size(); ++tile) {
        const map::Point at = board_.grid.point(tile);
        if (board_.grid.has(tile, map::Role::wall)) press(wall_stamp(at), at.x, at.y, scenery_);
        if (const sim::Look* look = board_.look(tile)) press(stamps_[look - board_.looks.data()], at.x, at.y, scenery_);
    }
}

std::vector<std::uint8_t> Raster::palette() const {
    std::vector<std::uint8_t> bytes;
    for (const std::uint32_t ink : inks_) {
        for (std::uint32_t shade = 1; shade <= shades; ++shade) {
            for (const int shift : {16, 8, 0})
                bytes.push_back(((ink >> shift & 255U) * shade + (palette::night >> shift & 255U) * (shades - shade)) /
                                shades);
        }
    }
    return bytes;
}

template <class Depth>
void Raster::fill(Stamp& stamp, std::uint32_t colour, Depth depth) {
    if (!contains(inks_, colour)) inks_.push_back(colour);
    const std::size_t ink = index_of(inks_, colour).value();
    stamp.resize(tile_ * tile_);
    for (int row = 0; row < tile_; ++row) {
        for (int column = 0; column < tile_; ++column) {
            const double pixels_in = depth((column + 0.5) / tile_ - 0.5, (row + 0.5) / tile_ - 0.5) * tile_;
            const int shade = static_cast<int>(std::clamp((pixels_in + 0.5) * shades + 0.5, 0.0, double{shades}));
            std::uint8_t& pixel = stamp[row * tile_ + column];
            // Shades blend with the night, so over another shape an edge is all or nothing.
            if (pixel == 0 ? shade > 0 : 2 * shade > shades) pixel = ink * shades + (pixel == 0 ? shade : shades) - 1;
        }
    }
}

Raster::Stamp Raster::stamp_of(const sim::Look& look) {
    Stamp stamp(tile_ * tile_);
    for (const sim::Shape& shape : look.shapes)
        fill(stamp, shape.colour, [&](double x, double y) { return depth_in(shape, x, y); });
    return stamp;
}

/// As in the SVG, a wall is all that is near the lines and blocks between the centres of wall tiles.
Raster::Stamp Raster::wall_stamp(map::Point at) {
    const auto is_wall = [&](int dx, int dy) {
        const map::Point next{at.x + dx, at.y + dy};
        return board_.grid.contains(next) && board_.grid.has(board_.grid.tile(next), map::Role::wall);
    };
    const auto from_skeleton = [&](double x, double y) {
        const int dx = x < 0 ? -1 : 1, dy = y < 0 ? -1 : 1;
        if (is_wall(dx, 0) && is_wall(0, dy)) return is_wall(dx, dy) ? 0 : std::min(std::abs(x), std::abs(y));
        if (is_wall(dx, 0)) return std::abs(y);
        return is_wall(0, dy) ? std::abs(x) : std::hypot(x, y);
    };
    Stamp stamp;
    fill(stamp, palette::wall_edge, [&](double x, double y) { return 0.3125 - from_skeleton(x, y); });
    fill(stamp, palette::wall, [&](double x, double y) { return 0.1875 - from_skeleton(x, y); });
    return stamp;
}

Raster::Stamp Raster::digit_stamp(char digit) {
    // Three by five dots each, a row to an octal digit.
    constexpr std::array digits{075557, 026227, 071747, 071717, 055711, 074717, 074757, 071111, 075757, 075717};
    const int dots = digit == '-' ? 0700 : digits[digit - '0'];
    Stamp stamp;
    fill(stamp, palette::white, [&](double x, double y) {
        const int column = static_cast<int>(std::floor(x * 8)) + 2, row = static_cast<int>(std::floor(y * 8)) + 2;
        const bool is_lit =
            column >= 0 && column < 3 && row >= 0 && row < 5 && (dots >> (14 - 3 * row - column) & 1) != 0;
        return is_lit ? 1.0 : -1.0;
    });
    return stamp;
}

void Raster::press(const Stamp& stamp, double x, double y, std::vector<std::uint8_t>& pixels) const {
    const auto left = static_cast<int>(std::lround((x + 0.5) * tile_)),
               top = static_cast<int>(std::lround((y + 0.5) * tile_));
    for (int row = std::max(top, 0); row < std::min(top + tile_, height()); ++row) {
        for (int column = std::max(left, 0); column < std::min(left + tile_, width()); ++column) {
            if (const std::uint8_t pixel = stamp[(row - top) * tile_ + column - left])
                pixels[row * width() + column] = pixel;
        }
    }
}

std::vector<std::uint8_t>& Raster::paint(const sim::Picture& picture) {
    constexpr std::uint8_t night = 1;  // 0 is night too, but is not pressed
    const map::Grid& grid = board_.grid;
    for (const Stamp blank(tile_ * tile_, night); cleared_ < picture.cleared.size(); ++cleared_) {
        const map::Point at = grid.point(picture.cleared[cleared_]);
        press(blank, at.x, at.y, scenery_);
    }
    frame_ = scenery_;
    // Past the middle of a tunnel's seam, a sprite is drawn coming in at the other side.
    const auto place = [](int quarters, int tiles) { return ((quarters + 2) % (4 * tiles) - 2) / 4.0; };
    for (const auto& [x, y, look] : picture.sprites)
        press(stamps_[look], place(x, grid.width()), place(y, grid.height()), frame_);

    const std::string score = std::to_string(picture.score);
    for (int i = 0; i < std::ssize(score); ++i)
        press(digit_stamp(score[i]), 0.2 + 0.5 * i, grid.height() + 0.15, frame_);
    if (picture.sprites.empty()) return frame_;
    const Stamp token = stamp_of({{{{{0, 0}}, 0.27, board_.looks[picture.sprites[0].look].shapes.at(0).colour}}});
    for (int life = 0; life < std::min<std::int64_t>(picture.lives, 5); ++life)
        press(token, grid.width() - 1 - life * 0.75, grid.height() + 0.2, frame_);
    return frame_;
}

}  // namespace mazekit::draw
