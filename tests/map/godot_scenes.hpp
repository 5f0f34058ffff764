#pragma once

#include "maps.hpp"

namespace mazekit::test {

inline const std::string godot_tile_set = R"([gd_resource type="TileSet" format=3 uid="uid://tiles"]

[sub_resource type="PlaceholderTexture2D" id="art"]
size = Vector2(32, 32)

[sub_resource type="TileSetAtlasSource" id="atlas"]
resource_name = "Cave"
texture = SubResource("art")
0:0/0 = 0
0:0/0/terrain_set = 0
0:0/0/terrain = 0
1:0/0 = 0
1:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
0:1/0 = 0
0:1/0/custom_data_0 = true

[resource]
terrain_set_0/terrain_0/name = "Grass"
custom_data_layer_0/name = "hurts"
custom_data_layer_0/type = 1
sources/0 = SubResource("atlas")
)";

/// A TileMap of rows that begin at -2, -1, in which `.` is grass, `#` a wall and `^` hurts.
inline std::string godot_tile_map(const Texts& rows) {
    Texts numbers;
    for (int y = 0; y < std::ssize(rows); ++y) {
        for (int x = 0; x < std::ssize(rows[y]); ++x) {
            if (rows[y][x] == ' ') continue;
            numbers.push_back(fmt::format("{}, {}, {}", (y - 1) * 65536 + ((x - 2) & 0xFFFF),
                                          rows[y][x] == '#' ? 65536 : 0, rows[y][x] == '^' ? 1 : 0));
        }
    }
    return fmt::format(R"([node name="Tiles" type="TileMap" parent="."]
tile_set = ExtResource("tiles")
format = 2
layer_0/name = "Ground"
layer_0/tile_data = PackedInt32Array({})
)",
                       join(numbers, ", "));
}

/// An instance of one of the parts, in the middle of a cell.
inline std::string godot_instance(const std::string& part, const std::string& name, int x, int y,
                                  const std::string& more = "") {
    return fmt::format("[node name=\"{}\" parent=\".\" instance=ExtResource(\"{}\")]\nposition = Vector2({}, {})\n{}\n",
                       name, part, 16 * x + 8, 16 * y + 8, more);
}

inline std::string godot_level(const std::string& nodes, const std::string& resources = "") {
    return R"([gd_scene format=3]

[ext_resource type="TileSet" uid="uid://tiles" path="res://art/tiles.tres" id="tiles"]
[ext_resource type="PackedScene" path="res://parts/hero.tscn" id="hero"]
[ext_resource type="PackedScene" path="res://parts/flag.tscn" id="flag"]
)" + resources +
           "\n[node name=\"Level\" type=\"Node2D\"]\n\n" + nodes;
}

/// A body or an area that is a square of 12 pixels.
inline std::string godot_part(const std::string& type) {
    return fmt::format(R"([gd_scene format=3]

[sub_resource type="RectangleShape2D" id="box"]
size = Vector2(12, 12)

[node name="Part" type="{}"]

[node name="Shape" type="CollisionShape2D" parent="."]
shape = SubResource("box")
)",
                       type);
}

/// A project with one level, which can be won.
struct GodotProject : Sandbox {
    GodotProject() {
        write("project.godot", "; settings\nconfig_version=5\n\n[application]\n\nconfig/name=\"Game\"\n");
        write("art/tiles.tres", godot_tile_set);
        write("parts/hero.tscn", godot_part("CharacterBody2D"));
        write("parts/flag.tscn", godot_part("Area2D"));
        write("levels/one.tscn", level);
        write_legend();
    }

    /// `symbols` come first, and each ends in a comma.
    static void write_legend(const std::string& symbols = "") {
        write(
            "legend.json",
            R"({"files": ["levels/*.tscn"], "rules": {"unused-symbol": "off", "no-walls": "off"}, "symbols": {)" +
                symbols +
                R"("wall": {"role": "wall", "when": "collides"}, "hero": {"role": "player", "when": "class == 'hero'"},
            "flag": {"role": "exit", "when": "class == 'flag'"}}})");
    }

    const std::string things = godot_instance("hero", "Hero", -2, -1) + godot_instance("flag", "Flag", 2, -1);
    const std::string level = godot_level(godot_tile_map({".....", "..#^."}) + things);
};

}  // namespace mazekit::test
