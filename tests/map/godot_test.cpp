#include "godot_scenes.hpp"

namespace mazekit::test {
namespace {

const Texts flag_cut_off{"unreachable-goal levels/one.tscn 2,-1"};

/// Whether a thing for which `when` holds keeps the hero from the flag, if it is a wall.
bool blocks(const std::string& when) {
    GodotProject::write_legend(fmt::format(R"("block": {{"role": "wall", "when": "{}"}},)", when));
    return found_in() == flag_cut_off;
}

TEST_CASE_FIXTURE(GodotProject, "a scene's findings give cells as Godot numbers them") {
    CHECK(found_in() == Texts{});
    write("levels/one.tscn", godot_level(godot_tile_map({"..#..", "..#^."}) + things));
    CHECK(found_in() == flag_cut_off);
    CHECK(run("mazekit-map check .").says("at 2, -1: this flag cannot be reached"));
    edit("levels/one.tscn", "format = 2", "format = 2\nlayer_0/enabled = false");
    CHECK(found_in() == Texts{});
}

TEST_CASE_FIXTURE(GodotProject, "a cell has its layer, terrain, source, place and custom data") {
    write("levels/one.tscn", godot_level(godot_tile_map({"..^..", "..#.."}) + things));
    for (const char* when : {"prop.hurts", "tile == 2 && tileset == 'Cave'", "layer == 'Ground' && class != 'Grass'"})
        CHECK_MESSAGE(blocks(when), when);
    CHECK_FALSE(blocks("tile == 1 || one_way"));
}

TEST_CASE_FIXTURE(GodotProject, "a node has its class, groups and properties, down to its scripts' defaults") {
    write("base.gd",
          "class_name Trap extends Node2D\nenum Kind {\n\tSPIKE, # sharp\n\tFIRE = 4,\n}\n@export var kind: Kind = "
          "Kind.FIRE\n"
          "@export_range(0, 9)\nvar damage := -1_000.5 # ouch\n@export var locked: bool\n@export var bits := "
          "0x1F\n@export var label = 'a # \\'b'\nvar hidden = 3\n@export var "
          "sum = 1 + 2\n");
    write("saw.gd",
          "extends Trap\nclass_name Saw\n@export var size = Vector2(3, 4)\n@export var word: String = 'cut'\n");
    write("levels/one.tscn", godot_level(godot_tile_map({".....", "..#.."}) + things +
                                             "[node name=\"Traps\" type=\"Node\" parent=\".\"]\n[node name=\"One\" "
                                             "type=\"Marker2D\" parent=\"Traps\" groups=[\"big foes\"]]\n"
                                             "position = Vector2(8, -8)\nscript = ExtResource(\"saw\")\nword = \"a "
                                             "\\\"b\\\"\"\nmetadata/list = Array[int]([1, 2])\n",
                                         "[ext_resource type=\"Script\" path=\"../saw.gd\" id=\"saw\"]\n"));
    for (const char* when : {"class == 'Saw' && layer == 'Traps' && name == 'One'", "tag.big_foes",
                             "prop.bits == 31 && contains(prop.label, 'a #') && contains(prop.label, 'b')",
                             "prop.kind == 4 && prop.damage == -1000.5", "prop.locked == false && prop.size.y == 4",
                             R"(prop.word == 'a \"b\"')", "prop.metadata_list.count == 2"})
        CHECK_MESSAGE(blocks(when), when);
    CHECK_FALSE(blocks("prop.hidden == 3 || prop.sum == 1 || class == 'Marker2D'"));
}

TEST_CASE_FIXTURE(GodotProject, "an instance is one thing, and hides what it brings only if it is matched") {
    write("parts/gate.tscn", replaced(godot_part("Node2D"), R"([node name="Shape" type="CollisionShape2D" parent="."])",
                                      "[node name=\"Bars\" type=\"StaticBody2D\" parent=\".\"]\n[node name=\"Shape\" "
                                      "type=\"CollisionShape2D\" parent=\"Bars\"]"));
    const std::string gate = "[ext_resource type=\"PackedScene\" path=\"res://parts/gate.tscn\" id=\"gate\"]\n";
    write("levels/one.tscn",
          godot_level(godot_tile_map({".....", "..#.."}) + things + godot_instance("gate", "Gate", 0, -1), gate));
    CHECK(found_in() == flag_cut_off);
    write_legend(R"("gate": {"role": "floor", "when": "class == 'gate'"},)");
    CHECK(found_in() == Texts{});
    // What the level itself puts under the instance is no part of it.
    write("levels/one.tscn",
          read("levels/one.tscn") + "[node name=\"Twin\" parent=\"Gate\" instance=ExtResource(\"hero\")]\n");
    CHECK(has(found_in().at(0), "player-count"));
}

TEST_CASE_FIXTURE(GodotProject, "an instance has all its bodies' shapes, but a hazard has its area's") {
    const auto with_shape = [](const std::string& name, const std::string& type, int y) {
        return fmt::format(R"([node name="{0}" type="{1}" parent="."]
position = Vector2(0, {2})
[node name="Shape" type="CollisionShape2D" parent="{0}"]
shape = SubResource("box")
)",
                           name, type, y);
    };
    const std::string part = godot_part("Node2D"), root = part.substr(0, part.find("[node name=\"Shape"));
    write("levels/one.tscn",
          godot_level(godot_tile_map({".....", "....."}) + things + godot_instance("gate", "Gate", 0, -1),
                      "[ext_resource type=\"PackedScene\" path=\"res://gate.tscn\" id=\"gate\"]\n"));
    write("gate.tscn", root + with_shape("Upper", "StaticBody2D", 0) + with_shape("Lower", "StaticBody2D", 16));
    CHECK(blocks("class == 'gate'"));

    write("gate.tscn", root + with_shape("Base", "StaticBody2D", 0) + with_shape("Points", "Area2D", 16));
    write_legend(R"("spikes": {"role": "hazard", "when": "class == 'gate'"},)");
    CHECK(run("mazekit-map solve levels/one.tscn").says("rrrr"));
}

TEST_CASE_FIXTURE(GodotProject, "a door leads to a scene by its path or its uid, and to a node by its name") {
    write_legend(
        R"("door": {"role": "link", "when": "name == 'Door'", "to": {"level": "prop.next", "object": "'In'"}},)");
    const std::string tiles = godot_tile_map({"....."});
    write("levels/two.tscn",
          replaced(godot_level(tiles + godot_instance("flag", "Flag", 2, -1) +
                               "[node name=\"In\" type=\"Marker2D\" parent=\".\"]\nposition = Vector2(8, -8)\n"),
                   "format=3", "format=3 uid=\"uid://two\""));
    const auto lead_to = [&](const std::string& next, const std::string& resources = "") {
        write("levels/one.tscn",
              godot_level(
                  tiles + godot_instance("hero", "Hero", -2, -1) +
                      "[node name=\"Door\" type=\"Area2D\" parent=\".\"]\nposition = Vector2(8, -8)\nnext = " + next,
                  resources));
        return found_in();
    };
    CHECK(lead_to("\"res://levels/two.tscn\"") == Texts{});
    CHECK(lead_to("\"uid://two\"") == Texts{});
    CHECK(lead_to("ExtResource(\"two\")",
                  "[ext_resource type=\"PackedScene\" path=\"res://levels/two.tscn\" id=\"two\"]\n") == Texts{});
    CHECK(lead_to("\"res://two.tscn\"").at(0) == "bad-link levels/one.tscn 0,-1");
    CHECK(run("mazekit-map check .").says("that level is at \"res://levels/two.tscn\""));
}

TEST_CASE_FIXTURE(GodotProject, "a platform follows the animation that plays by itself, or else the first but RESET") {
    edit("legend.json", R"("symbols": {)",
         R"("movement": {"kind": "platformer", "size": [12, 12], "jump_height": 2, "jump_length": 3},
        "symbols": {"lift": {"role": "platform", "when": "name == 'Lift'"},)");
    const auto crosses_with = [&](const std::string& name, const std::string& autoplay) {
        const std::string resources = fmt::format(R"([sub_resource type="RectangleShape2D" id="box"]
[sub_resource type="Animation" id="ride"]
tracks/0/path = NodePath(".:position:x")
tracks/0/keys = {{"times": PackedFloat32Array(0, 2), "values": [8.0, 200.0]}}
[sub_resource type="AnimationLibrary" id="all"]
_data = {{&"{}": SubResource("ride")}}
)",
                                                  name);
        const std::string lift = fmt::format(R"([node name="Lift" type="AnimatableBody2D" parent="."]
position = Vector2(8, 10)
[node name="Shape" type="CollisionShape2D" parent="Lift"]
shape = SubResource("box")
[node name="Player" type="AnimationPlayer" parent="Lift"]
libraries = {{&"": SubResource("all")}}
autoplay = "{}"
)",
                                             autoplay);
        write("levels/one.tscn",
              godot_level(godot_tile_map({"", "##             ##"}) + godot_instance("hero", "Hero", -2, -1) +
                              godot_instance("flag", "Flag", 14, -1) + lift,
                          resources));
        return found_in().empty();
    };
    CHECK(crosses_with("ride", "ride"));
    CHECK(crosses_with("ride", ""));
    CHECK(crosses_with("RESET", "RESET"));
    CHECK_FALSE(crosses_with("RESET", ""));
    CHECK_FALSE(crosses_with("ride", "idle"));
}

TEST_CASE_FIXTURE(GodotProject, "a uid wins over the path beside it") {
    run("mkdir new && mv art/tiles.tres new/");
    CHECK(found_in() == Texts{});
    write("art/tiles.tres", replaced(replaced(godot_tile_set, "uid://tiles", "uid://other"), "sources/0", "sources/1"));
    CHECK(found_in() == Texts{});
    write("new/.gdignore", "");
    CHECK(found_in().at(0) == "unknown-tile levels/one.tscn -2,-1");
}

TEST_CASE_FIXTURE(GodotProject, "with no legend, every scene and resource is read, but not what Godot ignores") {
    run("rm legend.json");
    write(".godot/editor/broken.tscn", "[");
    write("old/.gdignore", "");
    write("old/deep/broken.tscn", "[");
    write("art/far.tscn", godot_level(godot_tile_map({"." + std::string(5000, ' ') + "."})));
    CHECK(found_in() == Texts{});
    write("art/look.tres",
          "[gd_resource type=\"Theme\" format=3]\n[ext_resource type=\"Texture2D\" path=\"res://Art/tiles.tres\" "
          "id=\"1\"]\n[resource]\n");
    CHECK(found_in() == Texts{"missing-file art/look.tres"});
    CHECK(run("mazekit-map check .").says("letter case matters"));
}

TEST_CASE_FIXTURE(GodotProject, "a tile that is gone, or outside its image, is unknown") {
    edit("art/tiles.tres", "Vector2(32, 32)", "Vector2(32, 31)");
    CHECK(found_in() == Texts{"unknown-tile levels/one.tscn 1,0"});
    CHECK(run("mazekit-map check .").says("tile 0:1 of \"Cave\" lies outside its image"));
    write("art/tiles.tres", replaced(godot_tile_set, "0:1/0 = 0\n0:1/0/custom_data_0 = true\n", ""));
    CHECK(run("mazekit-map check .").says("at 1, 0: tile 0:1 is no longer in \"Cave\""));
}

TEST_CASE_FIXTURE(GodotProject, "a damaged scene is an error at the damage") {
    const std::vector<std::array<std::string, 4>> damages{
        {"Vector2(-24, -8)", "Vector2(-24 -8)", "15:24", "a comma or )"},
        {"Vector2(-24, -8)", "\"left\"", "15:12", "should be a Vector2"},
        {"Vector2(-24, -8)", "left", "15:12", "a value should be here"},
        {"format = 2", "format", "11:1", "a key with ="},
        {"format=3", "format=5", "1:18", "newer than 4"},
        {"id=\"hero\"", "id=\"other\"", "14:39", "no [ext_resource] above has the id \"hero\""},
        {"PackedInt32Array(", "PackedInt32Array(1, ", "13:21", "the middle of a cell"},
        {"PackedInt32Array(", "PackedInt32Array(0.5, 1, 1, ", "13:21", "holds 0.5"},
        {"[gd_scene format=3]", "", "1:1", "does not begin with"},
        {"type=\"TileMap\" parent=\".\"", "type=\"TileMap\"", "9:1", "has no parent"},
        {"ExtResource(\"tiles\")", "ExtResource(\"hero\")", "10:12", "should be a TileSet"}};
    for (const auto& [sound, damaged, place, words] : damages) {
        write("levels/one.tscn", replaced(level, sound, damaged));
        const Output output = run("mazekit-map check . --format json");
        CHECK(output.findings() == Texts{"bad-map levels/one.tscn:" + place});
        CHECK_MESSAGE(has(output.json()["diagnostics"].items().at(0)["message"].text(), words), output.out);
    }
    write("levels/one.tscn", level.substr(0, level.find("65536")));
    CHECK(run("mazekit-map check .").says("the file ends where"));
}

TEST_CASE_FIXTURE(GodotProject, "a node whose parent is gone is a warning, unless another scene lost it") {
    write("levels/one.tscn", level +
                                 "[node name=\"A\" type=\"Node2D\" parent=\"Hero/Gone\"]\n[node name=\"B\" "
                                 "parent=\"Hero\"]\nvisible = false\n");
    CHECK(found_in() == Texts{});
    edit("levels/one.tscn", "Hero/Gone", "Gone");
    CHECK(found_in() == Texts{"broken-reference levels/one.tscn"});
    CHECK(run("mazekit-map check .").exit == 0);
}

TEST_CASE_FIXTURE(GodotProject, "scenes that hold themselves, or too much, are refused") {
    const auto holding = [](const std::string& other, int copies) {
        std::string scene = "[gd_scene format=3]\n[ext_resource type=\"PackedScene\" path=\"res://" + other +
                            ".tscn\" id=\"1\"]\n[node name=\"A\" type=\"Node2D\"]\n";
        for (int i = 0; i < copies; ++i)
            scene += fmt::format("[node name=\"N{}\" parent=\".\" instance=ExtResource(\"1\")]\n", i);
        return scene;
    };
    write("parts/flag.tscn", holding("levels/one", 1));
    CHECK(run("mazekit-map check . --format json").findings() == Texts{"bad-map parts/flag.tscn:4:37"});
    CHECK(run("mazekit-map check .").says(R"("one.tscn" holds "flag.tscn" holds "one.tscn")"));

    for (const auto& [copies, depth, limit] : {std::tuple(1, 70, "64 deep"), std::tuple(8, 20, "1,000,000 nodes")}) {
        write("parts/flag.tscn", holding("0", 1));
        for (int i = 0; i < depth; ++i)
            write(fmt::format("{}.tscn", i), holding(i + 1 < depth ? std::to_string(i + 1) : "parts/hero", copies));
        CHECK(run("mazekit-map check .").says(limit));
    }
    write("parts/flag.tscn", godot_part("Area2D") + "deep = " + repeated("[", 100) + repeated("]", 100));
    CHECK(found_in() == Texts{"too-large parts/flag.tscn"});
}

TEST_CASE_FIXTURE(GodotProject, "a binary scene need only exist, unless a level instances it") {
    write("parts/flag.scn", "RSCC");
    edit("levels/one.tscn", "flag.tscn", "flag.scn");
    CHECK(found_in() == Texts{"bad-map levels/one.tscn"});
    run("rm legend.json");
    CHECK(found_in() == Texts{});
    run("rm parts/flag.scn");
    CHECK(found_in() == Texts{"missing-file levels/one.tscn"});
}

TEST_CASE_FIXTURE(GodotProject, "a Godot 3 project is refused, but its files are read in a Godot 4 one") {
    write("art/tiles.tres", R"([gd_resource type="TileSet" format=2]
[sub_resource type="ConvexPolygonShape2D" id=1]
points = PoolVector2Array( 0, 0, 16, 0, 16, 16, 0, 16 )
[resource]
4/name = "Floor"
4/region = Rect2( 0, 0, 16, 16 )
7/region = Rect2( 16, 0, 16, 16 )
7/shapes = [ { "autotile_coord": Vector2( 0, 0 ), "shape": SubResource( 1 ) } ]
)");
    const std::string tiles =
        "[node name=\"Tiles\" type=\"TileMap\" parent=\".\"]\ntile_set = ExtResource(\"tiles\")\nformat = 1\ntile_data "
        "= PoolIntArray( -65536, 4, 0 )\n";
    write("levels/one.tscn", godot_level(tiles + things));
    CHECK(found_in() == Texts{});
    edit("levels/one.tscn", "-65536, 4,", "-65536, -2147483641,");  // the seventh, transposed
    CHECK(found_in() == flag_cut_off);

    edit("project.godot", "config_version=5", "config_version=4");
    CHECK(run("mazekit-map check . --format json").findings() == Texts{"bad-map project.godot:2:16"});
    CHECK(run("mazekit-map check .").says("a Godot 3 project"));
    run("rm project.godot");
    CHECK(run("mazekit-map check .").says("no folder above this file has a project.godot"));
}

TEST_CASE_FIXTURE(GodotProject, "a check that finds no level among its scenes does not pass in silence") {
    write("levels/menu.tscn", godot_level(""));
    CHECK(found_in() == Texts{});
    CHECK(run("mazekit-map check .").says("1 scene is not a level"));
    CHECK(found_in("levels/menu.tscn") == Texts{"not-checked levels/menu.tscn"});
    run("rm levels/one.tscn");
    CHECK(found_in() == Texts{"not-checked levels/menu.tscn"});
}

}  // namespace
}  // namespace mazekit::test
