#include <random>

#include "mazekit/core/error.hpp"
#include "support/bitmaps.hpp"
#include "support/images.hpp"

namespace mazekit::test {
namespace {

constexpr map::Colour paint_red = 0xFF0000FF, paint_blue = 0x0000FFFF;
constexpr map::Colour hatch_line = 0x606060FF, hatch_ground = 0xC8C8C8FF;

map::Art art_with(map::Box area, std::vector<map::Cutout> cutouts, const std::vector<map::Sprite>& sprites) {
    const auto each_sprite = [sprites](const auto& take) { std::ranges::for_each(sprites, take); };
    return {.area = area, .cutouts = std::move(cutouts), .each_sprite = each_sprite};
}

draw::Bitmap painted_alone(const map::Cutout& cutout, double side, double scale = 1) {
    return draw::paint(art_with({0, 0, side, side}, {cutout}, {{}}), scale);
}

/// Of red and blue pixels.
void write_chequers(const std::string& path, int side) {
    const auto colour_at = [](int x, int y) { return (x + y) % 2 == 0 ? paint_red : paint_blue; };
    write(path, draw::encode_png(bitmap_of(side, side, colour_at)));
}

TEST_CASE_FIXTURE(Sandbox, "a PNG gives back its pixels, with or without opacity") {
    std::mt19937 random(1);
    for (const map::Colour forced : {0U, 0xFFU}) {
        const draw::Bitmap bitmap = bitmap_of(201, 150, [&](int, int) { return map::Colour(random()) | forced; });
        write("a.png", draw::encode_png(bitmap));
        CHECK(count_differences(read_bitmap("a.png"), bitmap) == 0);
    }
}

TEST_CASE_FIXTURE(Sandbox, "a WebP is decoded") {
    using namespace std::string_literals;
    write("a.webp", "RIFF\34\0\0\0WEBPVP8L\17\0\0\0\57\1@\0\0\7\20\375\217\376\7\42\242\377\1\0"s);
    CHECK(pixel_of(painted_alone({"a.webp"}, 2), 1, 1) == paint_red);
}

TEST_CASE_FIXTURE(Sandbox, "an image that is missing, damaged or too large is hatched") {
    write_chequers("whole.png", 16);
    write("cut.png", read("whole.png").substr(0, 50));
    write("huge.gif", gif_header(8193, 8192));
    write("a.svg", "<svg width='8' height='8'/>");
    for (const std::string path : {"none.png", "cut.png", "huge.gif", "a.svg", "."}) {
        CAPTURE(path);
        for (const map::Box part : {map::Box{0, 0, 0, 0}, map::Box{8, 8, 8, 8}}) {
            const draw::Bitmap bitmap = painted_alone({path, part}, 8);
            CHECK(pixel_of(bitmap, 0, 0) == hatch_line);
            CHECK(pixel_of(bitmap, 7, 7) == hatch_ground);
        }
    }
    CHECK(decode_image("whole.png", 256).has_value());
    CHECK_FALSE(decode_image("whole.png", 255).has_value());
}

TEST_CASE_FIXTURE(Sandbox, "a cutout that overhangs its image is clear there") {
    write_chequers("a.png", 4);
    const draw::Bitmap bitmap = painted_alone({"a.png", {-1, 2, 4, 4}}, 4);
    CHECK(pixel_of(bitmap, 0, 0) == 0);
    CHECK(pixel_of(bitmap, 1, 0) == paint_red);
    CHECK(pixel_of(bitmap, 1, 1) == paint_blue);
    CHECK(pixel_of(bitmap, 1, 2) == 0);
}

TEST_CASE("a cutout with no image is a tinted rectangle, over the background") {
    map::Art art = art_with({-2, 0, 4, 1}, {{"", {0, 0, 1, 1}}}, {{.tint = 0xFF000080}});
    art.background = paint_blue;
    const auto expected = [](int x, int) { return x == 2 ? 0x80007FFF : paint_blue; };
    CHECK(count_differences(draw::paint(art, 1), bitmap_of(4, 1, expected)) == 0);
}

TEST_CASE_FIXTURE(Sandbox, "scaled down, pixels are averaged, and tiles leave no seams") {
    write_chequers("a.png", 16);
    std::vector<map::Sprite> tiles;
    for (int y = 0; y < 160; y += 16) {
        for (int x = 0; x < 160; x += 16) tiles.push_back({0, map::Transform::shift({1.0 * x, 1.0 * y})});
    }
    for (const double scale : {0.5, 0.37, 0.1, 0.013, 0.0001}) {
        CAPTURE(scale);
        map::Art art = art_with({0, 0, 160, 160}, {{"a.png"}}, tiles);
        art.from_tiles = map::Transform::scale({16, 16});
        const draw::Bitmap bitmap = draw::paint(art, scale);
        const int side = static_cast<int>(std::ceil(160 * scale));
        CHECK(count_differences(bitmap, bitmap_of(side, side, [](int, int) { return 0x800080FF; }), 8) == 0);
    }
}

TEST_CASE("a tile that is smaller than a pixel has its share of it") {
    std::vector<map::Sprite> stripes;
    for (int x = 0; x < 64; x += 8) stripes.push_back({0, map::Transform::shift({32.0 * x, 0}), 0x000000FF});
    map::Art art = art_with({0, 0, 2048, 256}, {{"", {0, 0, 32, 256}}}, stripes);
    art.background = 0xFFFFFFFF;
    art.from_tiles = map::Transform::scale({32, 32});
    CHECK(count_differences(draw::paint(art, 1.0 / 256), bitmap_of(8, 1, [](int, int) { return 0xDFDFDFFF; })) == 0);
}

TEST_CASE("a sprite of any size or place is painted only where the picture is") {
    std::vector<map::Sprite> sprites;
    for (const double size : {0.0, 1e-200, 1e-20, 1e9, 1e300, std::nan("")}) {
        sprites.push_back({0, map::Transform::scale({size, size}), paint_red});
        sprites.push_back({0, {{size, 1}, {-1, size}, {-size, 1e30}}, paint_blue});
    }
    const draw::Bitmap bitmap = draw::paint(art_with({0, 0, 4, 4}, {{"", {0, 0, 1, 1}}}, sprites), 1);
    CHECK(count_differences(bitmap, bitmap_of(4, 4, [](int, int) { return paint_red; })) == 0);
}

TEST_CASE("a picture past the limit is refused") {
    CHECK_THROWS_AS(draw::paint(art_with({0, 0, 16'385, 16'384}, {}, {}), 1), UsageError);
}

}  // namespace
}  // namespace mazekit::test
