#include <fmt/format.h>

#include "maps.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/map/init/words.hpp"

namespace mazekit::test {
namespace {

struct DungeonWithNoLegend : Sandbox {
    DungeonWithNoLegend() { run("cp $SAMPLES/dungeon/* . && rm legend.json"); }
};

/// A Tiled map that is put together a layer at a time.
class MapToGuess : Sandbox {
public:
    /// It has a tile at each "#".
    void add_tiles(const std::string& layer, const Texts& rows) {
        Json data = Json::array();
        for (const char cell : join(rows, "")) data.push(cell == '#' ? 1 : 0);
        map_.set("width", rows.front().size()).set("height", rows.size());
        layers_.push(Json::object({{"type", "tilelayer"},
                                   {"name", layer},
                                   {"width", map_["width"]},
                                   {"height", map_["height"]},
                                   {"data", data}}));
    }

    /// It covers one tile. Its `property` is a name and a value.
    void add_object(const std::string& layer, const std::string& class_name, int x, int y, const Texts& property = {}) {
        Json properties = Json::array();
        if (!property.empty()) properties.push(Json::object({{"name", property[0]}, {"value", property[1]}}));
        const Json object = Json::object({{"id", layers_.items().size() + 1},
                                          {"type", class_name},
                                          {"properties", properties},
                                          {"x", 16 * x},
                                          {"y", 16 * y},
                                          {"width", 16},
                                          {"height", 16}});
        layers_.push(Json::object({{"type", "objectgroup"}, {"name", layer}, {"objects", Json::array({object})}}));
    }

    Output guess() {
        write("a.tmj", to_text(map_.set("layers", layers_)));
        return run("rm -f legend.json; mazekit-map init .");
    }

private:
    Json layers_ = Json::array();
    Json map_ = json(R"({"type": "map", "orientation": "orthogonal", "tilewidth": 16, "tileheight": 16, "tilesets":
        [{"firstgid": 1, "name": "t", "tilewidth": 16, "tileheight": 16, "tilecount": 1, "tiles": [{"id": 0}]}]})");
};

const Texts walled_room{"#######", "#.....#", "#.....#", "#.....#", "#######"};
const Texts open_sky{".......", ".......", ".......", ".......", "#######"};

std::string guessed_when(const std::string& key, const std::string& legend = "legend.json") {
    return json(read(legend))["symbols"][key]["when"].text();
}

/// Two levels, each with one IntGrid layer whose values are those.
std::string project_to_guess(const std::string& layer, const std::string& values, const std::string& cells) {
    const auto level = [&](int uid) {
        return fmt::format(R"({{"identifier": "L{0}", "iid": "{1}{0}", "uid": {0}, "worldX": -1, "worldY": -1,
            "pxWid": 64, "pxHei": 48, "layerInstances": [{{"__identifier": "{1}", "__type": "IntGrid", "__cWid": 4,
            "__cHei": 3, "__gridSize": 16, "layerDefUid": 9, "intGridCsv": [{2}]}}]}})",
                           uid, layer, cells);
    };
    return fmt::format(R"({{"jsonVersion": "1.5.3", "defaultGridSize": 16, "worldLayout": "LinearHorizontal",
        "defs": {{"layers": [{{"uid": 9, "identifier": "{}", "type": "IntGrid", "gridSize": 16, "intGridValues": [{}]}}]}},
        "levels": [{}, {}]}})",
                       layer, values, level(1), level(2));
}

TEST_CASE("init matches whole words in any spelling") {
    using enum map::init::Meaning;
    for (const auto& [name, meaning] :
         {std::pair("PLAYER_START", player), std::pair("playerSpawn", player), std::pair("playerstart2", player),
          std::pair("blocker", solid), std::pair("Portal", link), std::pair("mapchange", link),
          std::pair("EnemySpawn", enemy), std::pair("BossDoor", door), std::pair("Wall_shadows", scenery),
          std::pair("Light_wall", wall), std::pair("Light-Collisions", scenery), std::pair("Enemy-Stopper", scenery),
          std::pair("SlopeLeft", ground), std::pair("Monkey", none), std::pair("Wallet", none),
          std::pair("WallTorch", none)})
        CHECK_MESSAGE(map::init::meaning_of(name) == meaning, std::string(name));
}

TEST_CASE_FIXTURE(DungeonWithNoLegend, "init guesses a legend that reads the maps, and overwrites nothing") {
    const Output output = run("mazekit-map init .");
    CHECK(output.says("class == 'Start': player"));
    CHECK(output.says("class == 'Stairs': link"));
    CHECK(output.says("class == 'Door': a door that uses up a key"));
    CHECK(run("mazekit-map check . --strict").out == "3 files: no problems\n");
    CHECK(run("mazekit-map init .").exit == 2);
}

TEST_CASE_FIXTURE(DungeonWithNoLegend, "init gives `beside` to a link only if one is drawn on a wall") {
    CHECK(run("mazekit-map init .").says("'Stairs': link\n"));
    edit("hall.tmx", R"(gid="7" x="32")", R"(gid="7" x="0")");
    CHECK(run("rm legend.json; mazekit-map init .").says("'Stairs': link, reached from a tile beside it too"));
}

TEST_CASE_FIXTURE(DungeonWithNoLegend, "init makes no puzzle of a lone target, and locks only the doors called so") {
    edit("dungeon.tsx", "\"Chest\"", "\"WarpTarget\"");
    edit("dungeon.tsx", "\"Exit\"", "\"DoorLocked\"");
    const Output output = run("mazekit-map init .");
    CHECK(output.says("'DoorLocked': a door"));
    CHECK(output.says(R"(What must the player get to?)"));
    CHECK(output.says(R"(What part is played by "Door", "WarpTarget"?)"));
}

TEST_CASE_FIXTURE(MapToGuess, "init goes by where things lie, and not only by their names") {
    add_tiles("Walls", {".......", ".#.....", ".......", ".......", "......."});
    add_tiles("Wall_shadows", walled_room);
    add_tiles("Hedge", walled_room);
    add_object("Things", "Player", 1, 1);
    CHECK(guess().says("layer == 'Hedge': wall"));
    CHECK(guessed_when("wall") == "layer == 'Hedge'");
}

TEST_CASE_FIXTURE(MapToGuess, "init asks what it cannot tell, with the line to add") {
    add_tiles("Hedge", walled_room);
    add_tiles("Moss", walled_room);
    const Output output = guess();
    CHECK(json(read("legend.json"))["symbols"] == Json::object());
    CHECK(
        output.says("Is \"Hedge\" wall? If so, add:\n"
                    R"(    "hedge": {"role":"wall","when":"layer == 'Hedge'"})"));
    CHECK(output.says(R"("start": {"level":"a","x":0,"y":0})"));
    CHECK(output.says("Does the player jump?"));
}

TEST_CASE_FIXTURE(MapToGuess, "init drops a guess that is buried, but none that is out of reach") {
    add_tiles("Collision", {"#######", "#..#..#", "#..#..#", "#..#..#", "#######"});
    add_object("Things", "Player", 1, 1);
    add_object("Things", "Chest", 5, 1);
    add_object("Things", "Ghost", 3, 1);
    CHECK(guess().says("It was left out, since check then says"));
    CHECK(guessed_when("ghost").empty());
    CHECK(guessed_when("wall") == "layer == 'Collision'");
    CHECK(found_in() == Texts{"unreachable-goal a.tmj 5,1"});
}

TEST_CASE_FIXTURE(MapToGuess, "init takes ground under an open sky for a platformer's") {
    add_tiles("Ground", open_sky);
    add_object("Things", "Player", 1, 3);
    CHECK(guess().says("How high and how far does the player jump"));
    CHECK(guessed_when("wall") == "layer == 'Ground'");
    CHECK(json(read("legend.json"))["movement"]["kind"] == Json("platformer"));
}

TEST_CASE_FIXTURE(MapToGuess, "init only asks about a map's one layer, which has its scenery too") {
    add_tiles("Platforms", open_sky);
    CHECK(guess().says(R"(Is "Platforms" wall?)"));
    CHECK(guessed_when("wall").empty());
}

TEST_CASE_FIXTURE(MapToGuess, "init takes no ground for wall that only one map of many has") {
    add_tiles("Grass", open_sky);
    guess();
    run("for name in b c d e; do cp a.tmj $name.tmj; done");
    add_tiles("Ground", open_sky);
    CHECK(guess().says(R"(Is "Ground" wall?)"));
    CHECK(guessed_when("wall").empty());
}

TEST_CASE_FIXTURE(MapToGuess, "init reads properties that stand in for classes") {
    add_tiles("Sky", open_sky);
    add_object("Things", "", 1, 1, {"kind", "player"});
    add_object("Things", "", 1, 2, {"bodyType", "static"});
    add_object("Things", "", 2, 2, {"bodyType", "dynamic"});
    guess();
    CHECK(guessed_when("player") == "prop.kind == 'player'");
    CHECK(guessed_when("wall") == "prop.bodyType == 'static'");
}

TEST_CASE_FIXTURE(MapToGuess, "init makes no wall of an object that strayed into a layer of them") {
    add_tiles("Solid", walled_room);
    add_object("Collision", "Event", 1, 1);
    for (const int x : {2, 3}) add_object("Events", "Event", x, 1);
    guess();
    CHECK(guessed_when("wall") == "layer == 'Solid'");
}

TEST_CASE_FIXTURE(MapToGuess, "init asks about the few objects that are not called walls, where the rest are") {
    add_tiles("Sky", open_sky);
    for (const int x : {1, 2, 3, 4, 5}) add_object("Obstacles", "Obstacle", x, 1);
    add_object("Obstacles", "", 1, 2);
    add_object("Obstacles", "DigDirt", 2, 2);
    CHECK(guess().says(R"(Is "Obstacles" wall?)"));
    CHECK(guessed_when("wall") == "class == 'Obstacle'");
}

TEST_CASE_FIXTURE(MapToGuess, "init leads no link by a property that hardly any has") {
    add_tiles("Solid", walled_room);
    add_object("Things", "Portal", 1, 1, {"caption", "a"});
    for (const int x : {1, 2, 3, 4, 5}) add_object("Things", "Portal", x, 2);
    CHECK(guess().says(R"(Where does "Portal" lead?)"));
}

TEST_CASE_FIXTURE(MapToGuess, "init's ladder leads through a floor, and not sideways through a wall") {
    add_tiles("Collision", {"#######", "#...#.#", "#...#.#", "#######", "#.....#", "#######"});
    add_object("Things", "Player", 1, 2);
    for (const int y : {2, 3, 4}) add_object("Things", "Ladder", 3, y);
    add_object("Things", "Chest", 1, 4);
    add_object("Things", "Chest", 5, 2);
    CHECK(guess().says("class == 'Ladder': ladder"));
    CHECK(found_in() == Texts{"unreachable-goal a.tmj 5,2"});
}

TEST_CASE_FIXTURE(Sandbox, "init keeps LDtk projects apart") {
    const std::string cells = "1,1,1,1, 1,0,2,1, 1,1,1,1";
    write("a.ldtk", project_to_guess("Cave", R"({"value": 1, "identifier": "wall"}, {"value": 2})", cells));
    write("b.ldtk", project_to_guess("Town", R"({"value": 1}, {"value": 2, "identifier": "solid"})", cells));
    CHECK(run("mazekit-map init .").says("b.legend.json, for another project"));
    CHECK(json(read("legend.json"))["files"] == json(R"(["a.ldtk"])"));
    CHECK(json(read("b.legend.json"))["files"] == json(R"(["b.ldtk"])"));
    CHECK(guessed_when("wall") == "class == 'wall'");
    CHECK(guessed_when("wall", "b.legend.json") == "class == 'solid'");
}

TEST_CASE_FIXTURE(Sandbox, "init takes an unnamed value round the level for wall, before any platform") {
    const std::string platform = R"("layerInstances": [{"__identifier": "Things", "__type": "Entities", "__cWid": 4,
        "__cHei": 3, "__gridSize": 16, "entityInstances": [{"__identifier": "Platform", "iid": "p", "px": [16, 16],
        "__pivot": [0, 0], "width": 16, "height": 16}]}, )";
    const std::string project = project_to_guess("Tiles", R"({"value": 1})", "1,1,1,1, 1,0,0,1, 1,1,1,1");
    write("a.ldtk", replaced(project, R"("layerInstances": [)", platform));
    run("mazekit-map init .");
    CHECK(guessed_when("wall") == "layer == 'Tiles'");
}

TEST_CASE_FIXTURE(Sandbox, "init reads a text level's rows as they are meant") {
    for (const auto& [text, wall] :
         {std::pair("WWWW\nW@oW\nWWWW\n", "W"), std::pair("########\n#P  # E#\n#      #\n########\n", "#"),
          std::pair("4 3\n1,1,1,1\n1,P,0,1\n1,1,1,1\n", "1")}) {
        write("a.map", text);
        CHECK(run("rm -f legend.json; mazekit-map init .").says(": player"));
        CHECK(json(read("legend.json"))["symbols"][wall] == Json("wall"));
        CHECK(run("mazekit-map check .").out == "1 file: no problems\n");
    }
}

}  // namespace
}  // namespace mazekit::test
