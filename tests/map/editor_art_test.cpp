#include "godot_scenes.hpp"
#include "mazekit/map/load/level_files.hpp"
#include "support/bitmaps.hpp"

namespace mazekit::test {
namespace {

/// Draws levels from letters.png, whose pixels are the letters from a to p, four to a row.
struct LetterArt : Sandbox {
    LetterArt() {
        write("letters.png",
              draw::encode_png(bitmap_of(4, 4, [](int x, int y) { return colour_of('a' + 4 * y + x); })));
    }

    static map::Colour colour_of(int letter) { return map::Colour(letter) << 24 | 0xC864FF; }

    /// Its rows, with spaces between. The background is `.`, and any other colour is `#`.
    static std::string spelled(const map::Art& art) {
        const draw::Bitmap bitmap = draw::paint(art, 1);
        Texts rows(bitmap.height);
        for (int at = 0; at < bitmap.width * bitmap.height; ++at) {
            const map::Colour colour = pixel_of(bitmap, at % bitmap.width, at / bitmap.width);
            const auto letter = static_cast<char>(colour >> 24);
            const char other = colour == art.background ? '.' : '#';
            rows[at / bitmap.width] += colour == colour_of(letter) ? letter : other;
        }
        return join(rows, " ");
    }
};

struct LdtkArtFolder : LetterArt {
    /// A level of 6 by 2 pixels, in cells of 2.
    static std::shared_ptr<const map::Art> art(const std::string& layers, const std::string& entity = "",
                                               const std::string& level = "") {
        write("g.ldtk", R"({"jsonVersion": "1.5.3", "defaultGridSize": 2, "defs": {
            "layers": [{"uid": 1, "intGridValues": [{"value": 1, "color": "#FF0000"}]}],
            "entities": [{)" +
                            entity + R"("uid": 4, "lineOpacity": 0, "color": "#00FF00"}],
            "tilesets": [{"uid": 2, "relPath": "letters.png", "tileGridSize": 2},
                         {"uid": 3, "embedAtlas": "LdtkIcons", "cachedPixelData": {"averageColors": "0000f12a"}}]},
            "levels": [{)" + level +
                            R"("pxWid": 6, "pxHei": 2, "__bgColor": "#000000", "layerInstances": [)" + layers + "]}]}");
        return art_of("g.ldtk");
    }

    static std::string tiles(const std::string& list, const std::string& more = "") {
        return fmt::format(R"({{{} "__type": "Tiles", "__gridSize": 2, "__tilesetDefUid": 2, "gridTiles": [{}]}})",
                           more, list);
    }

    const std::string first_tile = R"({"px": [0, 0], "src": [0, 0], "t": 0})";
    const std::string values = R"({"__type": "IntGrid", "__gridSize": 2, "__cWid": 3, "__cHei": 1, "layerDefUid": 1,
                                   "intGridCsv": [1, 1, 0]})";
};

TEST_CASE_FIXTURE(LdtkArtFolder, "LDtk's layers are drawn from the last, with their flips, offsets and opacity") {
    CHECK(spelled(*art(tiles(first_tile + R"(, {"px": [2, 0], "src": [2, 0], "t": 1, "f": 1},
                                               {"px": [4, 0], "src": [0, 2], "t": 2, "f": 2})"))) == "abdcmn efhgij");
    CHECK(spelled(*art(tiles(first_tile, R"("__pxTotalOffsetX": 1,)") + ',' + values)) == "#ab#.. #ef#..");
    CHECK(spelled(*art(tiles(first_tile, R"("visible": false,)"))) == "...... ......");
    CHECK(pixel_of(draw::paint(*art(values), 1), 3, 1) == 0xFF0000FF);
    const auto faint = art(tiles(replaced(first_tile, "{", R"({"a": 0.5,)"), R"("__opacity": 0.5,)"));
    CHECK(pixel_of(draw::paint(*faint, 1), 0, 0) == 0x183219FF);
    CHECK(art_of("g.ldtk", false) == nullptr);
}

TEST_CASE_FIXTURE(LdtkArtFolder, "an IntGrid's tiles take the place of its colours") {
    const std::string ruled = R"({"__tilesetDefUid": 2, "autoLayerTiles": [)" + first_tile + "],";
    CHECK(spelled(*art(replaced(values, "{", ruled))) == "ab.... ef....");
}

TEST_CASE_FIXTURE(LdtkArtFolder, "a tile of LDtk's own icons is its average colour") {
    const std::string icons = replaced(tiles(R"({"px": [0, 0], "t": 1})"), "Uid\": 2", "Uid\": 3");
    CHECK(pixel_of(draw::paint(*art(icons), 1), 1, 1) == 0x1122AAFF);
}

TEST_CASE_FIXTURE(LdtkArtFolder, "an LDtk level's background is cropped, scaled or repeated") {
    const std::string image = R"("bgRelPath": "letters.png",
        "__bgPos": {"topLeftPx": [1, 0], "scale": [2, 1], "cropRect": [1, 1, 2, 2]},)";
    CHECK(spelled(*art("", "", image)) == ".ffgg. .jjkk.");
    CHECK(spelled(*art("", "", image + R"("bgPos": "Repeat",)")) == "fgfgfg jkjkjk");
}

TEST_CASE_FIXTURE(LdtkArtFolder, "an LDtk entity's tile follows its render mode") {
    const auto entity = [](const std::string& more) {
        return R"({"__type": "Entities", "__gridSize": 2, "entityInstances": [{"defUid": 4, "px": [6, 2],
                   "__pivot": [1, 1], )" +
               more + "}]}";
    };
    const auto drawn_as = [&](const std::string& mode, int width, int side) {
        const std::string size = fmt::format(
            R"("width": {0}, "height": 2, "__tile": {{"tilesetUid": 2, "x": 0, "y": 0, "w": {1}, "h": {1}}})", width,
            side);
        const std::string own =
            R"("hollow": true, "nineSliceBorders": [1, 1, 1, 1], "tileRenderMode": ")" + mode + "\",";
        return spelled(*art(entity(size), own));
    };
    CHECK(drawn_as("Stretch", 4, 2) == "..aabb ..eeff");
    CHECK(drawn_as("FitInside", 4, 2) == "....ab ....ef");
    CHECK(drawn_as("Cover", 4, 2) == "..eeff ..eeff");
    CHECK(drawn_as("Repeat", 5, 2) == ".ababa .efefe");
    CHECK(drawn_as("FullSizeCropped", 2, 4) == "....kl ....op");
    CHECK(drawn_as("FullSizeUncropped", 2, 4) == "..ijkl ..mnop");
    CHECK(drawn_as("NineSlice", 6, 4) == "abcbcd mnonop");
    CHECK(pixel_of(draw::paint(*art(entity(R"("width": 2)")), 1), 5, 1) == 0x00FF00FF);
}

struct GodotArtFolder : LetterArt {
    GodotArtFolder() { write("project.godot", "config_version=5\n"); }

    /// A scene with no legend, whose layer has cells of 2 pixels. Each is three numbers, as a TileMap keeps them.
    static std::shared_ptr<const map::Art> art(const std::string& cells, const std::string& nodes = "",
                                               const std::string& atlas = "", const std::string& set = "") {
        write("a.tscn", fmt::format(R"([gd_scene format=3]
[ext_resource type="Texture2D" path="res://letters.png" id="letters"]
[sub_resource type="AtlasTexture" id="cut"]
atlas = ExtResource("letters")
region = Rect2(1, 2, 2, 2)
margin = Rect2(1, 0, 2, 0)
[sub_resource type="SpriteFrames" id="frames"]
animations = [{{"name": &"walk", "frames": [{{"texture": null}}, {{"texture": SubResource("cut")}}]}}]
[sub_resource type="RectangleShape2D" id="box"]
size = Vector2(2, 2)
[sub_resource type="TileSetAtlasSource" id="atlas"]
texture = ExtResource("letters")
texture_region_size = Vector2i(2, 2)
0:0/0 = 0
{}
[sub_resource type="TileSet" id="set"]
tile_size = Vector2i(2, 2)
sources/0 = SubResource("atlas")
{}
[node name="Level" type="TileMap"]
tile_set = SubResource("set")
layer_0/tile_data = PackedInt32Array({})
{}
)",
                                    atlas, set, cells, nodes));
        return art_of("a.tscn");
    }

    static std::string node(const std::string& type, const std::string& lines, const std::string& parent = ".") {
        return fmt::format("[node name=\"{0}\" type=\"{0}\" parent=\"{1}\"]\n{2}\n", type, parent, lines);
    }

    /// It shows the letters "kl op" over the first cell.
    static std::string sprite(const std::string& lines, const std::string& parent = ".") {
        return node(
            "Sprite2D",
            "texture = ExtResource(\"letters\")\ncentered = false\nhframes = 2\nvframes = 2\nframe = 3\n" + lines,
            parent);
    }

    const std::string ends = "0, 0, 0, 2, 0, 0";  ///< the first tile, at 0, 0 and at 2, 0
};

TEST_CASE_FIXTURE(GodotArtFolder, "Godot's tiles are cut from their atlas, and flipped as alternatives and as cells") {
    CHECK(spelled(*art(ends)) == "ab..ab ef..ef");
    CHECK(spelled(*art("0, 0, 0", "", "margins = Vector2i(1, 2)")) == "jk no");
    const std::string spaced = "texture_region_size = Vector2i(1, 1)\nseparation = Vector2i(1, 0)\n1:0/0 = 0";
    CHECK(spelled(*art("0, 65536, 0", "", spaced, "tile_size = Vector2i(1, 1)")) == "c");
    CHECK(spelled(*art("0, 0, 0", "", "0:0/size_in_atlas = Vector2i(2, 1)")) == "abcd efgh");
    CHECK(spelled(*art("0, 0, 0", "", "0:0/0/texture_origin = Vector2i(1, 0)")) == "ab. ef.");
    const auto with_flags = [](int flags) { return fmt::format("0, 0, {}", flags << 16); };
    const std::string mirrored = "0:0/1/flip_h = true";
    CHECK(spelled(*art(with_flags(1), "", mirrored)) == "ba fe");
    CHECK(spelled(*art(with_flags(0x4000))) == "ae bf");
    CHECK(spelled(*art(with_flags(0x4001), "", mirrored)) == "bf ae");
    CHECK(art_of("a.tscn", false) == nullptr);
}

TEST_CASE_FIXTURE(GodotArtFolder, "a Godot sprite shows its frame, region or part of an atlas") {
    const std::string middle = "position = Vector2(3, 1)\n";
    CHECK(spelled(*art(ends, sprite("offset = Vector2(2, 0)\nflip_v = true"))) == "abopab efklef");
    const std::string region = "texture = ExtResource(\"letters\")\nregion_enabled = true\n" + middle;
    CHECK(spelled(*art(ends, node("Sprite2D", region + "region_rect = Rect2(1, 1, 2, 2)"))) == "abfgab efjkef");
    CHECK(spelled(*art(ends, node("Sprite2D", region + "region_rect = Rect2(1, 0, 6, 2)\ntexture_repeat = 2"))) ==
          "bcdabc fghefg");
    const std::string walking = "sprite_frames = SubResource(\"frames\")\nanimation = &\"walk\"\nframe = 1";
    CHECK(spelled(*art(ends, node("AnimatedSprite2D", middle + walking))) == "abjkab efnoef");
}

TEST_CASE_FIXTURE(GodotArtFolder,
                  "Godot's nodes are drawn by z, then by y where that is asked, then in the tree's order") {
    const auto first_row = [](const std::string& nodes) { return spelled(*art("0, 0, 0", nodes)).substr(0, 2); };
    CHECK(first_row(sprite("")) == "kl");
    for (const char* behind : {"z_index = -1", "show_behind_parent = true", "visible = false"})
        CHECK(first_row(sprite(behind)) == "ab");
    CHECK(first_row(node("Node2D", "z_index = -1") + sprite("", "Node2D")) == "ab");
    CHECK(first_row(node("Node2D", "z_index = -1") + sprite("z_as_relative = false", "Node2D")) == "kl");
    CHECK(first_row(node("CanvasLayer", "") + sprite("", "CanvasLayer")) == "ab");
    const std::string sorted = "y_sort_enabled = true\nlayer_0/y_sort_enabled = true\n";
    const std::string lower = "position = Vector2(0, 2)\noffset = Vector2(0, -2)";
    CHECK(first_row(sorted + sprite("")) == "ab");
    CHECK(first_row(sorted + sprite(lower)) == "kl");
    CHECK(first_row(sorted + node("Node2D", "") + sprite(lower, "Node2D")) == "ab");
    CHECK(first_row(sorted + node("Node2D", "y_sort_enabled = true") + sprite(lower, "Node2D")) == "kl");
}

TEST_CASE_FIXTURE(GodotArtFolder, "modulate goes down a Godot scene, and self_modulate does not") {
    write("project.godot", "[rendering]\nenvironment/defaults/default_clear_color=Color(0, 0, 1, 1)\n");
    const std::string tints = "modulate = Color(0, 1, 1, 1)\nself_modulate = Color(1, 0, 1, 1)\n";
    const draw::Bitmap bitmap = draw::paint(*art(ends, tints + sprite("")), 1);
    CHECK(pixel_of(bitmap, 0, 0) == 0x00C864FF);
    CHECK(pixel_of(bitmap, 2, 0) == 0x0000FFFF);
    CHECK(pixel_of(bitmap, 4, 0) == 0x000064FF);
}

TEST_CASE_FIXTURE(GodotArtFolder, "a Godot body is drawn as its shapes only if it has no picture") {
    const std::string body = node("StaticBody2D", "position = Vector2(3, 1)") +
                             node("CollisionShape2D", "shape = SubResource(\"box\")", "StaticBody2D");
    CHECK(spelled(*art(ends, body)).substr(2, 2) == "##");
    CHECK(spelled(*art(ends, body + sprite("position = Vector2(-3, -1)", "StaticBody2D"))) == "kl..ab op..ef");
}

TEST_CASE_FIXTURE(GodotArtFolder, "the middle of a tile of any shape is where its art is") {
    for (const char* grid : {"", "tile_shape = 1\ntile_layout = 5", "tile_shape = 1", "tile_shape = 3",
                             "tile_shape = 3\ntile_offset_axis = 1"}) {
        CAPTURE(grid);
        const auto one = art("131074, 0, 0", "position = Vector2(7, 9)\nscale = Vector2(4, 8)", "", grid);
        std::vector<map::Corner> middles;
        one->each_sprite([&](const map::Sprite& each) { middles.push_back(each.place(map::Corner{1, 1})); });
        REQUIRE(middles.size() == 1);
        CHECK(one->from_tiles(map::Corner{2.5, 2.5}).x == doctest::Approx(middles[0].x));
        CHECK(one->from_tiles(map::Corner{2.5, 2.5}).y == doctest::Approx(middles[0].y));
    }
}

}  // namespace
}  // namespace mazekit::test
