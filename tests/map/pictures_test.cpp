#include <random>

#include "levels.hpp"
#include "maps.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/draw/font.hpp"
#include "mazekit/draw/level.hpp"
#include "mazekit/draw/rooms.hpp"
#include "mazekit/map/load/level_files.hpp"
#include "support/bitmaps.hpp"

namespace mazekit::test {
namespace {

draw::Bitmap noise_bitmap(int side) {
    std::mt19937 random(1);
    draw::Bitmap bitmap{side, side, std::vector<std::uint8_t>(4 * side * side)};
    std::ranges::generate(bitmap.bytes, [&] { return static_cast<std::uint8_t>(random()); });
    return bitmap;
}

map::LevelPtr level_with_art(const std::string& path) {
    Findings findings;
    map::LevelSearch search{.wants_art = true};
    search.selection.paths = {path};
    map::LevelPtr found;
    map::find_levels(search, findings).files.at(0).read_wanted([&](map::LevelPtr level) { found = level; }, findings);
    REQUIRE(found != nullptr);
    return found;
}

TEST_CASE("a scene's shapes, dots and letters are painted where they are") {
    draw::Scene scene{.area = {-10, -10, 60, 20}, .background = 0x000000FF};
    scene.add(draw::Figure{{map::Shape::rectangle({-20, -20, 15, 15})}, 0xFF0000FF});
    scene.add(draw::dot_at({10, 0}, 4, 0x00FF00FF));
    scene.add(draw::Label{"█", {35, 0}, 14, 0x0000FFFF, true});
    const draw::Bitmap bitmap = draw::rasterise(scene, 2);
    CHECK(std::pair(bitmap.width, bitmap.height) == std::pair(120, 40));
    CHECK(pixel_of(bitmap, 9, 9) == 0xFF0000FF);
    CHECK(pixel_of(bitmap, 10, 10) == 0x000000FF);
    CHECK(pixel_of(bitmap, 46, 20) == 0x00FF00FF);
    CHECK(pixel_of(bitmap, 50, 20) == 0x000000FF);
    CHECK(pixel_of(bitmap, 90, 20) == 0x0000FFFF);
}

TEST_CASE("a picture gets coarser to keep within its bytes, and an SVG keeps its size") {
    draw::Scene bitmap{.area = {0, 0, 200, 200}}, dots = bitmap;
    bitmap.add(draw::Inset{noise_bitmap(200)});
    for (int i = 0; i < 2000; ++i) dots.add(draw::dot_at({i * 37 % 200 * 1.0, i / 10.0}, 1, 0xFFFFFFFF));
    for (const draw::Scene& scene : {bitmap, dots}) {
        CHECK(draw::scene_svg(scene, "", 1'000'000).str().size() > 100'000);
        const std::string svg = draw::scene_svg(scene, "", 4000).str();
        CHECK(svg.size() <= 4000);
        CHECK(has(svg, R"(viewBox="0 0 200 200")"));
        CHECK(has(svg, "<image"));
        CHECK(draw::png_within(2000, 1, [&](double scale) { return draw::rasterise(scene, scale); }).size() <= 2000);
    }
    CHECK_THROWS_AS(draw::scene_svg(bitmap, "", 100), UsageError);
}

TEST_CASE("text is wrapped at spaces, or else between letters") {
    const double width = draw::text_width("éééé", 10) + 0.1;
    CHECK(draw::wrap_text("é é éééé éééééé", 10, width) == Texts{"é é", "éééé", "éééé", "éé"});
    CHECK(draw::wrap_text("ab", 10, 0) == Texts{"a", "b"});
}

TEST_CASE("a room lies by the door that leads to it") {
    const std::vector<map::Box> rooms(5, {0, 0, 10, 10});
    const std::vector<draw::Passage> passages{
        {0, {0, 5}, 1, {10, 5}}, {0, {5, 10}, 2, {5, 0}}, {3, {0, 5}, 0, {10, 5}}, {2, {10, 5}, 4, {0, 5}}};
    CHECK(draw::arrange_rooms(rooms, passages, 2) ==
          std::vector<map::Corner>{{0, 0}, {-12, 0}, {0, 12}, {12, 0}, {12, 12}});
}

TEST_CASE("no two rooms overlap") {
    std::mt19937 random(2);
    std::vector<map::Box> rooms;
    std::vector<draw::Passage> passages;
    for (std::size_t i = 0; i < 80; ++i) {
        rooms.push_back({0, 0, 5.0 + random() % 40, 5.0 + random() % 40});
        if (i % 7 != 0) passages.push_back({random() % i, {1, 2}, i, {4, 3}});
    }
    const std::vector<map::Corner> at = draw::arrange_rooms(rooms, passages, 1);
    for (std::size_t a = 0; a < rooms.size(); ++a) {
        const auto is_before = [&](std::size_t first, std::size_t second) {
            return at[first].x + rooms[first].width < at[second].x || at[first].y + rooms[first].height < at[second].y;
        };
        for (std::size_t b = 0; b < a; ++b) REQUIRE((is_before(a, b) || is_before(b, a)));
    }
}

TEST_CASE_FIXTURE(Sandbox, "a map is drawn in its art, with its findings numbered and every symbol in the key") {
    run("cp $SAMPLES/dungeon/* . && sed -i '/gid=\"4\"/d' cellar.tmx");
    const std::string svg = run("mazekit-map draw . --format svg").out;
    for (const char* part :
         {"href=\"data:image/png;base64,iVBOR", ">1<", ">hall.tmx: no key is left", ">wall<", ">key<"})
        CHECK_MESSAGE(has(svg, part), part);
    const std::string plain = run("mazekit-map draw . --plain --format svg").out;
    CHECK_FALSE(has(plain, "<image"));
    CHECK(has(plain, ">hall.tmx: no key is left"));
}

TEST_CASE_FIXTURE(Sandbox, "a PNG replaces only one of ours, and --no-marks gives the art alone") {
    run("cp $SAMPLES/dungeon/* .");
    CHECK(run("mazekit-map draw . -o out.png").exit == 0);
    CHECK(run("mazekit-map draw hall.tmx --no-marks -o out.png").exit == 0);
    std::string ours = read("out.png");
    ours.erase(ours.find("tEXtComment") - 4, 38);
    CHECK(ours == draw::encode_png(draw::paint(*level_with_art("hall.tmx")->art, 1)));
    write("theirs.png", ours);
    CHECK(run("mazekit-map draw . -o theirs.png").says("may not be a PNG from mazekit"));

    CHECK(run("mazekit-map draw . --no-marks -o out.png").says("give -o DIR/"));
    CHECK(run("mazekit-map draw . --no-marks --format png -o all/ 2>/dev/null; ls all").out ==
          "cellar.png\nhall.png\nyard.png\n");
    CHECK(run("mazekit-map draw . --format svg -o out.png").exit == 2);
    CHECK(run("mazekit-map draw . --no-marks --solution").exit == 2);
}

TEST_CASE_FIXTURE(Sandbox, "a solution has a frame for each run of pushes, and one for the end") {
    write("a.sok", "######\n### ##\n#@$ .#\n######\n");
    const std::string straight = run("mazekit-map draw a.sok --solution --format svg").out;
    CHECK(has(straight, ">1<"));
    CHECK_FALSE(has(straight, ">2<"));

    write("a.sok", "#####\n##  #\n#@$ #\n###.#\n#####\n");
    const std::string bent = run("mazekit-map draw a.sok --solution --format svg").out;
    for (const char* caption : {">1<", ">2<", ">end<"}) CHECK_MESSAGE(has(bent, caption), caption);
    CHECK_FALSE(has(bent, ">3<"));
}

TEST_CASE_FIXTURE(Sandbox, "a level alone shows the area that is asked for, and has no ids") {
    run("cp $SAMPLES/dungeon/* .");
    const std::vector<draw::Highlight> boxes{{{1, 2, 3, 1}, 0x123456, "<gone>"}};
    for (const char* path : {"hall.tmx", "cellar.tmx"}) {
        const std::string svg = draw::level_svg(*level_with_art(path), {-2, -1, 20, 10}, boxes, {}, 100'000).str();
        CHECK(has(svg, R"(viewBox="0 0 640 320")"));
        CHECK(has(svg, "matrix(2 0 0 2 64 32)"));
        CHECK(has(svg, R"(M96 96H192V128H96z" fill="none" stroke="#123456")"));
        CHECK(has(svg, "&lt;gone&gt;"));
        CHECK_FALSE(has(svg, " id="));
    }
}

TEST_CASE("a level with too many things for its bytes is a mosaic") {
    const std::string row = '#' + repeated(".#", 100) + '\n';
    const Checked large("#@" + row.substr(2) + repeated(row, 200));
    const std::string svg = draw::level_svg(*large.world().levels().front(), {0, 0, 201, 201}, {}, {}, 50'000).str();
    CHECK(svg.size() < 50'000);
    CHECK(has(svg, R"(<image width="201" height="201")"));
    CHECK(has(svg, ">@<"));
}

}  // namespace
}  // namespace mazekit::test
