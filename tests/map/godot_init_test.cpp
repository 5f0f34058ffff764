#include "maps.hpp"

namespace mazekit::test {
namespace {

const std::string runner_script = R"(extends CharacterBody2D

const SPEED = 300.0
const JUMP_VELOCITY = -400.0

func _physics_process(delta: float) -> void:
	if not is_on_floor():
		velocity += get_gravity() * delta
	if Input.is_action_just_pressed("hop") and is_on_floor():
		velocity.y = JUMP_VELOCITY  # no double jump
	var way := Input.get_axis("west", "east")
	velocity.x = way * SPEED
	move_and_slide()
)";

/// A node with a rectangle, at a place in pixels.
std::string shaped_node(const std::string& name, const std::string& type, int x, int y, const std::string& more = "") {
    return fmt::format(R"(
[node name="{0}" type="{1}" parent="."]
position = Vector2({2}, {3})
{4}
[node name="Shape" type="CollisionShape2D" parent="{0}"]
shape = SubResource("{5}")
)",
                       name, type, x, y, more, type == "Area2D" ? "small" : "slab");
}

const std::string runner_node = R"(
[node name="CharacterBody2D" parent="." instance=ExtResource("1")]
position = Vector2(48, 290)
)";

/// The tiles 0 to 3 and 18 to 21 of row 10 are ground. No jump goes from one bank to the other.
std::string two_banks(const std::string& nodes) {
    std::string cells;
    for (const int x : {0, 1, 2, 3, 18, 19, 20, 21}) cells += fmt::format(", {}, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0", x);
    return R"([gd_scene format=3]

[ext_resource type="PackedScene" path="res://character_body_2d.tscn" id="1"]
[ext_resource type="Script" path="res://way_on.gd" id="2"]

[sub_resource type="PlaceholderTexture2D" id="picture"]
size = Vector2(32, 32)

[sub_resource type="TileSetAtlasSource" id="atlas"]
texture = SubResource("picture")
texture_region_size = Vector2i(32, 32)
0:0/0 = 0
0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-16, -16, 16, -16, 16, 16, -16, 16)

[sub_resource type="TileSet" id="tiles"]
tile_size = Vector2i(32, 32)
physics_layer_0/collision_layer = 1
sources/0 = SubResource("atlas")

[sub_resource type="RectangleShape2D" id="slab"]
size = Vector2(96, 16)

[sub_resource type="RectangleShape2D" id="small"]
size = Vector2(24, 24)

[node name="Main" type="Node2D"]

[node name="TileMapLayer" type="TileMapLayer" parent="."]
tile_set = SubResource("tiles")
tile_map_data = PackedByteArray(0, 0)" +
           cells + ")\n" + nodes;
}

const std::string stepping_stone = shaped_node("Platform", "StaticBody2D", 352, 272);
const std::string far_goal = shaped_node("Goal", "Area2D", 656, 300);

/// Its nodes have the names that Godot first gives them, so only the script shows which is the player.
struct NewGodotProject : Sandbox {
    NewGodotProject() {
        write("project.godot", "config_version=5\n");
        write("runner.gd", runner_script);
        write("way_on.gd", "extends Area2D\n\n@export var next: String\n");
        write("character_body_2d.tscn", R"([gd_scene format=3]

[ext_resource type="Script" path="res://runner.gd" id="1"]

[sub_resource type="RectangleShape2D" id="body"]
size = Vector2(24, 40)

[node name="CharacterBody2D" type="CharacterBody2D"]
script = ExtResource("1")

[node name="CollisionShape2D" type="CollisionShape2D" parent="."]
shape = SubResource("body")
)");
        write("main.tscn", two_banks(runner_node + stepping_stone + far_goal));
    }

    static Output guess() { return run("rm -f legend.json; mazekit-map init ."); }
    static Json guessed(const std::string& key) { return json(read("legend.json"))[key]; }
};

TEST_CASE_FIXTURE(NewGodotProject, "init and check alone catch a platform that is moved out of reach in a scene") {
    CHECK_FALSE(guess().says("could not tell"));
    CHECK(guessed("movement") == json(R"({"kind": "platformer", "size": [24, 40], "run_speed": 300, "gravity": 980,
        "jump_speed": -400, "gravity_on_takeoff": false})"));
    CHECK(run("mazekit-map check . --strict").exit == 0);

    edit("main.tscn", "Vector2(352, 272)", "Vector2(352, 200)");
    const Output broken = run("mazekit-map check .");
    CHECK(broken.exit == 1);
    CHECK(broken.says("unreachable-goal"));
}

TEST_CASE_FIXTURE(NewGodotProject, "init takes the project's gravity, and a scene's values for what a script exports") {
    write("project.godot", "config_version=5\n\n[physics]\n\n2d/default_gravity=700\n");
    edit("runner.gd", "const SPEED = 300.0", "@export var move_speed: float = 100");
    edit("runner.gd", "way * SPEED", "move_speed * way");
    edit("main.tscn", "Vector2(48, 290)", "Vector2(48, 290)\nmove_speed = 250.0");
    CHECK_FALSE(guess().says("could not tell"));
    CHECK(guessed("movement")["run_speed"] == Json(250));
    CHECK(guessed("movement")["gravity"] == Json(700));
}

TEST_CASE_FIXTURE(NewGodotProject, "init asks about a script that does not move as the template does") {
    for (const auto& [old, with, question] : std::vector<std::array<std::string, 3>>{
             {"way * SPEED", "way * SPEED * delta", R"("run_speed": 300)"},
             {"= JUMP_VELOCITY", "= JUMP_VELOCITY * 2", R"("jump_speed": -400)"},
             {"get_gravity() * delta", "get_gravity() * delta * 2", R"("gravity": 980)"},
             {"\tmove_and", "\tcan_double_jump = true\n\tmove_and", R"("air_jumps": 1)"},
             {"if not is_on_floor():", "if visible:", R"("gravity_on_takeoff": true)"},
             {"-400.0", "-sqrt(160000)", "made up"}}) {
        write("runner.gd", replaced(runner_script, old, with));
        CHECK_MESSAGE(guess().says(question), with);
    }
}

TEST_CASE_FIXTURE(NewGodotProject, "a script with no gravity is a top-down player's") {
    write("runner.gd", R"(extends CharacterBody2D

func _physics_process(_delta: float) -> void:
	velocity = Input.get_vector("west", "east", "north", "south") * 90
	move_and_slide()
)");
    guess();
    CHECK(guessed("movement") == json(R"({"kind": "top-down", "size": [24, 40]})"));
}

TEST_CASE_FIXTURE(NewGodotProject, "init takes the scenes that have a start for levels, and asks about the rest") {
    write("levels/cave_1.tscn", read("main.tscn"));
    write("levels/title.tscn", two_banks(""));
    write("addons/tool/demo.tscn", read("main.tscn"));
    CHECK(guess().says("Is levels/title.tscn a level"));
    CHECK(guessed("files").texts() == Texts{"levels/cave*.tscn", "main.tscn"});
}

TEST_CASE_FIXTURE(NewGodotProject, "init leaves out an addon's scenes, even those that have no tiles") {
    write("addons/tool/panel.tscn", "[gd_scene format=3]\n\n[node name=\"Panel\" type=\"Control\"]\n");
    guess();
    CHECK(guessed("files").texts() == Texts{"main.tscn"});
}

TEST_CASE_FIXTURE(NewGodotProject, "a one-way body is a platform, and the copies of a node share its symbol") {
    write("main.tscn",
          two_banks(runner_node + far_goal + stepping_stone + "one_way_collision = true\n" +
                    shaped_node("Coin", "Area2D", 100, 290) + shaped_node("Killzone", "Area2D", 200, 400)));
    guess();
    CHECK(guessed("symbols")["platform"]["when"].text() == "collides && one_way");
    CHECK(guessed("symbols")["killzone"]["role"].text() == "hazard");
    CHECK(found_in().empty());

    write("main.tscn", read("main.tscn") + shaped_node("Coin2", "Area2D", 48, 48));
    CHECK(found_in() == Texts{"unreachable-goal main.tscn 1,1"});
}

TEST_CASE_FIXTURE(NewGodotProject, "a level that a scene instances is not taken for the first body in it") {
    write("level.tscn", two_banks(stepping_stone + far_goal));
    write("main.tscn", R"([gd_scene format=3]

[ext_resource type="PackedScene" path="res://character_body_2d.tscn" id="1"]
[ext_resource type="PackedScene" path="res://level.tscn" id="2"]

[node name="Game" type="Node2D"]

[node name="Level" parent="." instance=ExtResource("2")]
)" + runner_node);
    CHECK_FALSE(guess().says("could not tell"));
    CHECK(found_in().empty());
    edit("level.tscn", "Vector2(352, 272)", "Vector2(352, 200)");
    CHECK(run("mazekit-map check .").says("unreachable-goal"));
}

TEST_CASE_FIXTURE(NewGodotProject, "a node that names a scene is an exit that leads there") {
    const std::string leads = "script = ExtResource(\"2\")\nnext = \"res://last.tscn\"\n";
    write("last.tscn", read("main.tscn"));
    write("main.tscn", two_banks(runner_node + stepping_stone + shaped_node("Goal", "Area2D", 656, 300, leads)));
    guess();
    CHECK(found_in().empty());

    edit("last.tscn", "Vector2(352, 272)", "Vector2(352, 200)");
    CHECK(run("mazekit-map check last.tscn").says("unreachable-goal"));
    CHECK(run("mv last.tscn end.tscn; mazekit-map check main.tscn").exit == 1);
}

}  // namespace
}  // namespace mazekit::test
