#include <fmt/format.h>

#include <random>

#include "mazekit/map/load/level_files.hpp"
#include "support/bitmaps.hpp"

namespace mazekit::test {
namespace {

draw::Bitmap painted_map(const std::string& path) { return draw::paint(*art_of(path), 1); }

/// Writes maps with all that both we and Tiled 1.8 draw.
class RandomTiledMap {
public:
    RandomTiledMap(unsigned seed, std::string orientation, bool is_translucent)
        : random_(seed), orientation_(std::move(orientation)), is_translucent_(is_translucent) {}

    void write_to(const std::string& path) {
        write_image("sheet.png", 40, 30);
        write_image("tall.png", 24, 40);
        write_image("odd.png", 7, 13);
        write_image("sky.png", 11, 6);
        // Tiled 1.8 cuts off part of an infinite isometric map.
        is_infinite_ = orientation_ != "isometric" && between(0, 2) == 0;
        // And it spaces staggered columns unevenly if a hexagon's side is odd.
        const std::string axis = one_of({"x", "y"});
        std::string text = fmt::format(
            R"(<map orientation="{}" renderorder="{}" width="6" height="5" tilewidth="12" tileheight="8" infinite="{:d}"
                    hexsidelength="{}" staggeraxis="{}" staggerindex="{}" backgroundcolor="#123456">)",
            orientation_, one_of({"right-down", "right-up", "left-down", "left-up"}), is_infinite_,
            one_of({"2", "4", axis == "y" ? "5" : "6"}), axis, one_of({"odd", "even"}));
        text += R"(<tileset firstgid="1" name="sheet" tilewidth="12" tileheight="8" margin="1" spacing="1">
                   <image source="sheet.png" trans="ff00ff" width="40" height="30"/>
                   <tile id="2"><animation><frame tileid="4" duration="9"/></animation></tile></tileset>)";
        text += fmt::format(R"(<tileset firstgid="10" name="tall" tilewidth="12" tileheight="20" objectalignment="{}">
                               <tileoffset x="{}" y="{}"/><image source="tall.png" width="24" height="40"/></tileset>)",
                            one_of({"unspecified", "topleft", "center", "right"}), between(-5, 5), between(-5, 5));
        text += R"(<tileset firstgid="14" name="collection" tilewidth="11" tileheight="13">
                   <tile id="0"><image source="odd.png" width="7" height="13"/></tile>
                   <tile id="1"><image source="sky.png" width="11" height="6"/></tile></tileset>)";
        text += image_layer() + tile_layer();
        text += "<group " + looks() + '>' + tile_layer() + object_layer() + "</group>";
        write(path, text + tile_layer() + object_layer() + "</map>");
    }

private:
    int between(int least, int most) { return least + static_cast<int>(random_() % (most - least + 1)); }
    std::string one_of(const Texts& texts) { return texts[random_() % texts.size()]; }

    void write_image(const std::string& path, int width, int height) {
        const auto colour_at = [&](int, int) -> map::Colour {
            const int kind = between(0, 9);
            if (kind < 3) return 0;
            if (kind == 3) return 0xFF00FFFF;
            return random_() | (kind == 4 && is_translucent_ ? 0x80 : 0xFF);
        };
        write(path, draw::encode_png(bitmap_of(width, height, colour_at)));
    }

    std::string looks() {
        std::string text = between(0, 7) == 0 ? R"(visible="0")" : "";
        if (between(0, 1) == 0) text += fmt::format(R"( offsetx="{}" offsety="{}")", between(-9, 9), between(-9, 9));
        if (is_translucent_ && between(0, 1) == 0) text += fmt::format(R"( opacity="0.{}")", between(5, 9));
        if (!is_translucent_ && between(0, 2) == 0) text += R"( tintcolor="#f08040")";
        return text;
    }

    std::uint32_t tile_with(std::uint32_t flips) { return between(1, 15) | (random_() & flips); }

    std::string tiles(int count) {
        const std::uint32_t flips = orientation_ == "hexagonal" ? 0xC0000000 : 0xE0000000;
        std::string text;
        for (int i = 0; i < count; ++i) text += fmt::format("{},", between(0, 2) == 0 ? 0 : tile_with(flips));
        return text.substr(0, text.size() - 1);
    }

    std::string tile_layer() {
        std::string text = fmt::format(R"(<layer width="6" height="5" {}><data encoding="csv">)", looks());
        if (!is_infinite_) text += tiles(30);
        for (int chunk = 0; chunk < (is_infinite_ ? 2 : 0); ++chunk) {
            text += fmt::format(R"(<chunk x="{}" y="{}" width="4" height="4">{}</chunk>)", -4 * chunk,
                                4 * between(-1, 1), tiles(16));
        }
        return text + "</data></layer>";
    }

    std::string object_layer() {
        std::string text = fmt::format(R"(<objectgroup draworder="{}" {}>)", one_of({"index", "topdown"}), looks());
        for (int i = 0; i < 5; ++i) {
            text += fmt::format(R"(<object gid="{}" x="{}" y="{}" rotation="{}" visible="{:d}" {}/>)",
                                10 + between(0, 3) + (random_() & 0xC0000000), 4 * between(0, 12), 4 * between(0, 12),
                                90 * between(-1, 2), between(0, 5) > 0,
                                one_of({"", R"(width="24" height="40")", R"(width="36" height="20")"}));
        }
        return text + "</objectgroup>";
    }

    std::string image_layer() {
        return fmt::format(R"(<imagelayer repeatx="{}" repeaty="{}" {}><image source="sky.png" {}/></imagelayer>)",
                           between(0, 1), between(0, 1), looks(), one_of({"", R"(trans="ff00ff")"}));
    }

    std::mt19937 random_;
    std::string orientation_;
    bool is_translucent_;
    bool is_infinite_ = false;
};

TEST_CASE_FIXTURE(Sandbox, "a Tiled map is painted as tmxrasterizer paints it") {
    for (const std::string orientation : {"orthogonal", "isometric", "staggered", "hexagonal"}) {
        for (int seed = 0; seed < rounds(8); ++seed) {
            CAPTURE(orientation);
            CAPTURE(seed);
            const bool is_translucent = seed % 4 == 3;
            RandomTiledMap(seed, orientation, is_translucent).write_to("a.tmx");
            const Output theirs = run("QT_QPA_PLATFORM=offscreen tmxrasterizer --no-smoothing a.tmx theirs.png");
            REQUIRE_MESSAGE(theirs.exit == 0, theirs.err);
            // Qt rounds the last few pixels of a row in another way.
            CHECK(count_differences(painted_map("a.tmx"), read_bitmap("theirs.png"), is_translucent ? 2 : 0) == 0);
        }
    }
}

/// Each pixel of a.png says where it is, in its red and green.
void write_small_map(const std::string& map, const std::string& tileset, const std::string& tiles) {
    write("a.png", draw::encode_png(bitmap_of(8, 8, [](int x, int y) { return x << 24U | y << 16U | 0xFFU; })));
    write("a.tmj", fmt::format(R"({{"width": 2, "height": 2, "tilewidth": 4, "tileheight": 4, {}
                                    "tilesets": [{{"firstgid": 1, "tilewidth": 4, "tileheight": 4, {}}}],
                                    "layers": [{{"type": "tilelayer", "data": [{}]}}]}})",
                               map, tileset, tiles));
}

TEST_CASE_FIXTURE(Sandbox, "an oblique map's tiles are moved, but not skewed") {
    write_small_map(R"("orientation": "oblique", "skewx": 2,)", R"("image": "a.png")", "1, 0, 0, 4");
    const draw::Bitmap bitmap = painted_map("a.tmj");
    CHECK(bitmap.width == 12);
    CHECK(pixel_of(bitmap, 2, 0) == 0x000000FF);
    CHECK(pixel_of(bitmap, 11, 7) == 0x070700FF);
}

TEST_CASE_FIXTURE(Sandbox, "a tile may be part of an image, and be fitted to the grid") {
    write_small_map("", R"("tilerendersize": "grid",
                           "tiles": [{"id": 0, "image": "a.png", "x": 5, "y": 3, "width": 2, "height": 2}])",
                    "1, 0, 0, 0");
    const draw::Bitmap bitmap = painted_map("a.tmj");
    CHECK(pixel_of(bitmap, 1, 1) == 0x050300FF);
    CHECK(pixel_of(bitmap, 3, 3) == 0x060400FF);
    CHECK(pixel_of(bitmap, 4, 3) == 0);
}

TEST_CASE_FIXTURE(Sandbox, "a hexagon is turned by 60 and 120 degrees") {
    const std::string hexagonal = R"("orientation": "hexagonal", "hexsidelength": 2,)";
    write_small_map(hexagonal, R"("image": "a.png")", fmt::format("{}, 0, 0, 0", 0x3000'0001));
    CHECK(pixel_of(painted_map("a.tmj"), 0, 0) == 0x030300FF);
    write_small_map(hexagonal, R"("image": "a.png")", fmt::format("{}, 0, 0, 0", 0x2000'0001));
    CHECK(pixel_of(painted_map("a.tmj"), 2, 3) == 0x030200FF);
}

TEST_CASE_FIXTURE(Sandbox, "a tile with no image, or in no tileset, is hatched") {
    write_small_map("", R"("image": "gone.png", "tilecount": 1)", "1, 9, 0, 0");
    const draw::Bitmap bitmap = painted_map("a.tmj");
    CHECK(pixel_of(bitmap, 0, 0) == 0x606060FF);
    CHECK(pixel_of(bitmap, 4, 0) == 0x606060FF);
    CHECK(pixel_of(bitmap, 0, 4) == 0);
}

TEST_CASE_FIXTURE(Sandbox, "a map has no art unless it is wanted") {
    write_small_map("", R"("image": "a.png")", "1, 0, 0, 0");
    CHECK(art_of("a.tmj", false) == nullptr);
}

}  // namespace
}  // namespace mazekit::test
