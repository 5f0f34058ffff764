#include "mazekit/draw/raster.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "mazekit/core/error.hpp"
#include "mazekit/draw/palette.hpp"

namespace mazekit::draw {
namespace {

using map::Role;

// Each ink has a few shades, blended with the night, for the edges of shapes.
enum Ink : std::uint8_t { night, wall, wall_edge, pellet, gate, player, frightened, white, first_ghost };
constexpr std::array inks{palette::night,     palette::wall,      palette::wall_edge,  palette::pellet,
                          palette::gate,      palette::player,    palette::frightened, palette::white,
                          palette::ghosts[0], palette::ghosts[1], palette::ghosts[2],  palette::ghosts[3]};
constexpr int shades = 4;

auto disc(double radius) {
    return [=](double x, double y) { return radius - std::sqrt(x * x + y * y); };
}

}  // namespace

Raster::Raster(map::Grid grid)
    : grid_(std::move(grid)), tile_(std::clamp(1024 / std::max(grid_.width(), grid_.height()) / 4 * 4, 4, 16)) {
    if (std::max(grid_.width(), grid_.height()) > 512)
        throw UsageError("the level is over a GIF's limit of 512 tiles a side");
    scenery_.resize(width() * height());
    for (map::Tile tile = 0; tile < grid_.size(); ++tile) paint_tile(tile, true);
}

std::vector<std::uint8_t> Raster::palette() {
    std::vector<std::uint8_t> bytes;
    for (const std::uint32_t ink : inks) {
        for (std::uint32_t shade = 1; shade <= shades; ++shade) {
            for (const int shift : {16, 8, 0})
                bytes.push_back(((ink >> shift & 255U) * shade + (palette::night >> shift & 255U) * (shades - shade)) /
                                shades);
        }
    }
    return bytes;
}

template <class Shape>
void Raster::fill(std::vector<std::uint8_t>& pixels, double x, double y, int ink, Shape inside) const {
    const int left = static_cast<int>(std::lround((x + 0.5) * tile_)),
              top = static_cast<int>(std::lround((y + 0.5) * tile_));
    for (int row = std::max(top, 0); row < std::min(top + tile_, height()); ++row) {
        for (int column = std::max(left, 0); column < std::min(left + tile_, width()); ++column) {
            const double depth = inside((column - left + 0.5) / tile_ - 0.5, (row - top + 0.5) / tile_ - 0.5) * tile_;
            const int shade = static_cast<int>(std::clamp((depth + 0.5) * shades + 0.5, 0.0, double{shades}));
            if (shade > 0) pixels[row * width() + column] = ink == night ? 0 : ink * shades + shade - 1;
        }
    }
}

void Raster::paint_tile(map::Tile tile, bool with_food) {
    const map::Point at = grid_.point(tile);
    const Role role = grid_.role(tile);
    fill(scenery_, at.x, at.y, night, [](double, double) { return 1.0; });
    if (with_food && map::is_food(role)) fill(scenery_, at.x, at.y, pellet, disc(role == Role::power ? 0.3 : 0.12));
    if (role == Role::spawn) fill(scenery_, at.x, at.y, gate, [](double, double y) { return 0.07 - std::abs(y); });
    if (role != Role::wall) return;

    const auto is_wall = [&](int dx, int dy) {
        const map::Point next{at.x + dx, at.y + dy};
        return next.x >= 0 && next.y >= 0 && next.x < grid_.width() && next.y < grid_.height() &&
               grid_.role(grid_.tile(next)) == Role::wall;
    };
    // As in the SVG, a wall is all that is near the lines and blocks between the centres of wall tiles.
    const auto from_skeleton = [&](double x, double y) {
        const int dx = x < 0 ? -1 : 1, dy = y < 0 ? -1 : 1;
        if (is_wall(dx, 0) && is_wall(0, dy)) return is_wall(dx, dy) ? 0 : std::min(std::abs(x), std::abs(y));
        return is_wall(dx, 0) ? std::abs(y) : is_wall(0, dy) ? std::abs(x) : std::sqrt(x * x + y * y);
    };
    fill(scenery_, at.x, at.y, wall, [&](double x, double y) { return 0.28 - from_skeleton(x, y); });
    fill(scenery_, at.x, at.y, wall_edge,
         [&](double x, double y) { return 0.0625 - std::abs(from_skeleton(x, y) - 0.25); });
}

void Raster::paint_sprite(const sim::Picture::Sprite& sprite, std::size_t actor, std::int64_t phase) {
    const double x = ((sprite.x + 2) % (4 * grid_.width()) - 2) / 4.0,
                 y = ((sprite.y + 2) % (4 * grid_.height()) - 2) / 4.0;
    const map::Point facing = map::unit_steps[sprite.heading];
    if (sprite.look == sim::Picture::Look::player) {
        const double gape = std::array{0.05, 0.45, 0.9, 0.45}[phase % 4];
        return fill(frame_, x, y, player, [&](double dx, double dy) {
            const double ahead = dx * facing.x + dy * facing.y, aside = std::abs(dx * facing.y + dy * facing.x);
            return std::min(disc(0.47)(dx, dy), aside - gape * (ahead + 0.08));
        });
    }
    const int ink = sprite.look == sim::Picture::Look::frightened ? int{frightened}
                                                                  : first_ghost + static_cast<int>((actor - 1) % 4);
    fill(frame_, x, y, ink, [](double dx, double dy) {
        const double hem = 0.32 + std::abs(std::remainder(dx, 0.3));
        return std::min(disc(0.45)(dx, std::min(dy, 0.0)), hem - dy);
    });
    const auto eyes = [&](double radius, double glance) {
        return [=](double dx, double dy) {
            return disc(radius)(std::abs(dx - glance * facing.x) - 0.19, dy + 0.08 - glance * facing.y) > 0 ? 1.0
                                                                                                            : -1.0;
        };
    };
    fill(frame_, x, y, white, eyes(0.15, 0.02));
    fill(frame_, x, y, wall, eyes(0.08, 0.08));
}

void Raster::paint_status(const sim::Picture& picture) {
    // Three by five dots each, a row to an octal digit.
    constexpr std::array digits{075557, 026227, 071747, 071717, 055711, 074717, 074757, 071111, 075757, 075717};
    double x = 0.2;
    for (const char digit : std::to_string(picture.score)) {
        fill(frame_, x, grid_.height() + 0.15, white, [&](double dx, double dy) {
            const int column = static_cast<int>(std::floor(dx * 8)) + 2, row = static_cast<int>(std::floor(dy * 8)) + 2;
            const bool is_lit = column >= 0 && column < 3 && row >= 0 && row < 5 &&
                                (digits[digit - '0'] >> (14 - 3 * row - column) & 1) != 0;
            return is_lit ? 1.0 : -1.0;
        });
        x += 0.5;
    }
    for (int life = 0; life < std::min<std::int64_t>(picture.lives, 5); ++life)
        fill(frame_, grid_.width() - 1 - life * 0.75, grid_.height() + 0.2, player, disc(0.27));
}

std::vector<std::uint8_t>& Raster::paint(const sim::Picture& picture, std::int64_t phase) {
    for (; taken_ < picture.taken.size(); ++taken_) paint_tile(picture.taken[taken_], false);
    frame_ = scenery_;
    for (std::size_t actor = 0; actor < picture.sprites.size(); ++actor)
        paint_sprite(picture.sprites[actor], actor, phase);
    paint_status(picture);
    return frame_;
}

}  // namespace mazekit::draw
