#include <algorithm>

#include "levels.hpp"
#include "mazekit/draw/grid_svg.hpp"
#include "mazekit/draw/level.hpp"
#include "mazekit/draw/raster.hpp"
#include "mazekit/draw/terminal.hpp"
#include "mazekit/pacman/looks.hpp"

namespace mazekit::test {
namespace {

TEST_CASE("a level's drawings mark its findings") {
    const Checked clean("#####\n#@..#\n#####"), broken("#####\n_@#.#\n#####");
    const draw::RoleLooks looks = pacman::role_looks();
    CHECK(draw::world_text(clean.world(), clean.marks, looks, false) == "╭───────╮\n│ @ · · │\n╰───────╯\n");
    CHECK(std::ranges::count(draw::world_text(broken.world(), broken.marks, looks, false), '!') == 2);
    CHECK(has(draw::world_text(clean.world(), clean.marks, looks, true), "\x1b["));
    const std::string svg = draw::world_picture(broken.world(), broken.marks, looks);
    CHECK(has(svg, "cannot be reached"));
    CHECK(has(svg, "wraps round"));
}

TEST_CASE("a game's board and sprites are drawn in the looks that it brings") {
    const std::vector<sim::Look> looks{{{{{{0, 0}}, 0.3, 0x00ff00}}, "o", 0x00ff00, 'a'},
                                       {{{{{0, 0}}, 0.5, 0xff0000}}, "S", 0xff0000}};
    const draw::Board board(json(R"({"rows": ["#aa "]})"), looks);
    const std::vector<std::uint32_t> cleared{1};
    const sim::Picture picture{{{12, 0, 1}}, cleared};
    CHECK(draw::picture_text(board, picture, false) == Texts{"▪   o S "});
    CHECK(has(draw::stage_svg(board).str(), "#ff0000"));

    draw::Raster raster(board);
    const std::vector<std::uint8_t> pixels = raster.paint(picture), palette = raster.palette();
    const auto green_at = [&](int x) { return palette[3 * pixels[16 * raster.width() + 16 * (x + 1)] + 1]; };
    CHECK(std::vector<int>{green_at(1), green_at(2), green_at(3)} == std::vector{0x0e, 0xff, 0});
    CHECK(draw::Board(json(R"({"rows": ["##", "#"]})")).empty());
}

TEST_CASE("a huge level's heat map is scaled down") {
    const map::Grid grid(1024, 512, false, std::vector<map::Roles>(1024 * 512));
    const std::string svg = draw::heat_html(grid, {{0, 1}, {1025, 2}, {16, 1}}, "deaths").str();
    CHECK(has(svg, "16 by 16 tiles"));
    CHECK(svg.size() < 1200);
}

}  // namespace
}  // namespace mazekit::test
