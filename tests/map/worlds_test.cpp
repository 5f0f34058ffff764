#include <fmt/format.h>

#include "maps.hpp"

namespace mazekit::test {
namespace {

struct Dungeon : Sandbox {
    Dungeon() { run("cp $SAMPLES/dungeon/* ."); }
};

const std::string cellar_key = R"(gid="4" x="16" y="80")";

TEST_CASE_FIXTURE(Dungeon, "a world is its levels, joined by edges and links") {
    CHECK(run("mazekit-map check . --strict").out == "3 files: no problems\n");
    CHECK(run("mazekit-map check dungeon.world").out == "2 files: no problems\n");
    CHECK(split(run("mazekit-map stats . --format csv").out, '\n')[0].ends_with(",key,door,chest,stairs,exit"));
    CHECK(run("mazekit-map stats cellar.tmx --format json").json()["levels"].items().at(0)["counts"]["chest"] ==
          Json(2));
    CHECK(run("mazekit-map draw hall.tmx").says("stairs at 2, 2 → 2, 1 in cellar.tmx"));
    CHECK(run("mazekit-map draw . -o all.svg").exit == 0);
    CHECK(has(read("all.svg"), "cellar.tmx"));
}

TEST_CASE_FIXTURE(Dungeon, "a world's pattern places maps by their names") {
    write("dungeon.world",
          R"({"patterns": [{"regexp": "room(\\d+)-(\\d+)\\.tmx", "multiplierX": 192, "multiplierY": 128}]})");
    run("mv yard.tmx room0-0.tmx; mv hall.tmx room1-0.tmx");
    edit("cellar.tmx", "hall.tmx", "room1-0.tmx");
    CHECK(found_in() == Texts{});
    CHECK(run("mazekit-map draw . -o all.svg").exit == 0);
}

TEST_CASE_FIXTURE(Dungeon, "a key in one level opens a door in another, and a file's findings are its own" *
                               doctest::test_suite("threads")) {
    edit("yard.tmx", "gid=\"4\"", "gid=\"1\"");
    CHECK_FALSE(run("mazekit-map check .").says("unreachable-goal"));
    edit("cellar.tmx", cellar_key, R"(gid="4" x="0" y="80")");
    const Texts all = found_in();
    CHECK(all == Texts{"unreachable-goal hall.tmx 9,3"});
    CHECK(run("mazekit-map check .").says("the door at 5, 4 needs a key"));
    CHECK(found_in("hall.tmx") == all);
    CHECK(found_in("yard.tmx cellar.tmx") == Texts{});
    CHECK(found_in(". --jobs 3") == all);
}

TEST_CASE_FIXTURE(Dungeon, "a bad link is reported where it is, and what lies past it is not judged") {
    const std::string hall = read("hall.tmx"), legend = read("legend.json");
    edit("hall.tmx", "value=\"stairs\"", "value=\"stair\"");
    CHECK(found_in() == Texts{"not-checked cellar.tmx 8,1", "bad-link hall.tmx 2,2"});
    CHECK(run("mazekit-map check hall.tmx").says("did you mean \"stairs\""));
    write("hall.tmx", replaced(hall, R"(type="file" value="cellar.tmx")", R"(value="cellar")"));
    CHECK(found_in() == Texts{});
    edit("hall.tmx", "\"cellar\"", "\"attic\"");
    CHECK(found_in() == Texts{"not-checked cellar.tmx", "bad-link hall.tmx 2,2"});
    write("hall.tmx", hall);
    for (const auto& [place, why] :
         {std::pair(R"("x": "0", "y": "0")", "in a wall"), std::pair(R"("x": "99", "y": "1")", "off the map"),
          std::pair(R"("object": "prop.none")", "prop.none unset")}) {
        write("legend.json", replaced(legend, R"("object": "prop.arrive")", place));
        CHECK(found_in("hall.tmx") == Texts{"bad-link hall.tmx 2,2"});
        CHECK(run("mazekit-map check hall.tmx").says(why));
    }
}

TEST_CASE_FIXTURE(Dungeon, "a level in no world is entered where links arrive, with any key") {
    run("rm dungeon.world yard.tmx");
    edit("legend.json", R"("role": "player")", R"("role": "floor")");
    CHECK(found_in() == Texts{"unused-symbol legend.json"});
    edit("cellar.tmx", "2,0,2,2,0,0,0,2,0,2", "2,0,2,2,0,0,0,2,2,2");
    edit("legend.json", "\"beside\": true", "\"beside\": false");
    CHECK(found_in("cellar.tmx") == Texts{"unreachable-goal cellar.tmx 8,4", "unused-symbol legend.json"});
}

TEST_CASE_FIXTURE(Dungeon, "what no start leads to cannot be reached, though its rooms link to each other") {
    const std::string world = read("dungeon.world");
    const Texts stranded{"unreachable-goal cellar.tmx 8,1", "unreachable-goal hall.tmx 9,3"};
    edit("dungeon.world", R"("x": 192)", R"("x": 208)");
    CHECK(found_in() == Texts{stranded[0], "unreachable-level hall.tmx", stranded[1]});
    CHECK(run("mazekit-map check hall.tmx").says("no hero has a way to this level"));

    write("dungeon.world", world);
    edit("dungeon.tsx", "\"Start\"", "\"Statue\"");
    CHECK(found_in("cellar.tmx") == Texts{stranded[0], "unused-symbol legend.json"});
    CHECK(run("mazekit-map check hall.tmx").says("there is no hero to start from"));
}

TEST_CASE_FIXTURE(Dungeon, "a link with a level alone counts as leading there") {
    edit("legend.json", R"("exit":)",
         R"("gate": {"role": "link", "when": "class == 'Gate'", "to": {"level": "'hall'"}}, "exit":)");
    edit("yard.tmx", "</objectgroup>", R"(<object id="90" type="Gate" x="24" y="24"/></objectgroup>)");
    run("rm dungeon.world");
    CHECK(found_in() == Texts{});
}

TEST_CASE_FIXTURE(Dungeon, "a .world that cannot be read is an error") {
    const std::string world = read("dungeon.world");
    for (const std::string& text : {std::string(), "<<<<<<< HEAD\n" + world, std::string("\xFF\xFE{"),
                                    std::string("version https://git-lfs.github.com/spec/v1\n")}) {
        write("dungeon.world", text);
        const Output output = run("mazekit-map check .");
        CHECK(has(output.out, "dungeon.world:1:1: error"));
        CHECK_FALSE(output.says("unreachable-goal"));
    }
}

TEST_CASE_FIXTURE(Dungeon, "a .world and a legend are found in any letter case, and a .world in any folder") {
    edit("cellar.tmx", cellar_key, R"(gid="1" x="16" y="80")");
    const Texts with_the_world{"unwinnable hall.tmx 9,4"};
    REQUIRE(found_in() == with_the_world);
    run("mv legend.json Legend.json; mv dungeon.world dungeon.WORLD");
    CHECK(found_in() == with_the_world);

    run(R"(mkdir worlds; sed 's,Name": ",&../,' dungeon.WORLD > worlds/a.world; rm dungeon.WORLD)");
    for (const char* paths : {".", "hall.tmx", "worlds/a.world"}) CHECK(found_in(paths) == with_the_world);

    run("mkdir maps; mv *.* maps; sed -i 's,\\.\\./,../maps/,' worlds/a.world");
    for (const char* paths : {".", "worlds/a.world"}) CHECK(found_in(paths) == Texts{"unwinnable maps/hall.tmx 9,4"});
}

TEST_CASE_FIXTURE(Sandbox, "a *.json that cannot be read may have been a map, and other data is not one") {
    write("legend.json", R"({"files": ["*.json"], "symbols": {"wall": {"role": "wall", "when": "collides"}}})");
    write("items.json", "[1, 2]");
    for (const char* text : {"", "\xFF\xFE{", "{\"width\": 3,"}) {
        write("cave.json", text);
        const Output output = run("mazekit-map check .");
        CHECK(has(output.out, "cave.json:1:"));
        CHECK(has(output.out, "1 file: 1 error"));
    }
}

TEST_CASE_FIXTURE(Dungeon, "a map with no walls is warned of where most have some") {
    edit("cellar.tmx", "\"Solid\"", "\"Solid copy\"");
    CHECK(found_in() == Texts{"no-walls cellar.tmx"});
    CHECK(found_in("hall.tmx") == Texts{});
    edit("hall.tmx", "\"Solid\"", "\"Solid copy\"");
    CHECK(found_in() == Texts{});
}

TEST_CASE_FIXTURE(Sandbox, "a level's findings are not crowded out by those of a level that was not named") {
    const auto level = [](const std::string& name, std::size_t chests) {
        std::string entities;
        for (std::size_t i = 0; i < chests; ++i)
            entities += fmt::format(R"({}{{"__identifier": "Chest", "px": [{}, 0]}})", i == 0 ? "" : ",", i);
        return fmt::format(R"({{"identifier": "{}", "pxWid": 2000, "pxHei": 1, "layerInstances": [
            {{"__type": "Entities", "__gridSize": 1, "entityInstances": [{}]}}]}})",
                           name, entities);
    };
    write("g.ldtk", R"({"levels": [)" + level("West", 1100) + ',' + level("East", 1) + "]}");
    write("legend.json", R"({"symbols": {"chest": {"role": "floor", "when": "class == 'Chest'",
        "require": {"it has gold": "prop.gold > 0"}},
        "gate": {"role": "link", "when": "class == 'Gate'", "to": {"level": "'East'"}}},
        "rules": {"unused-symbol": "off"}})");
    CHECK(found_in("g.ldtk#East") == Texts{"requirement g.ldtk#East 0,0"});
    CHECK(run("mazekit-map check g.ldtk#West").says("and 1,080 more"));
}

TEST_CASE_FIXTURE(Sandbox, "too many objects, and legends that extend too deeply, are refused") {
    write("a.tmx", R"(<map width="1" height="1" tilewidth="8" tileheight="8"><objectgroup>)" +
                       repeated("<object/>", 1'000'001) + "</objectgroup></map>");
    CHECK(found_in("a.tmx") == Texts{"too-large a.tmx"});

    write("level1.txt", "###\n#@#\n#.#\n###\n");
    write("1.json", R"({"extends": "pacman"})");
    for (int i = 2; i <= 16; ++i) write(fmt::format("{}.json", i), fmt::format(R"({{"extends": "{}.json"}})", i - 1));
    CHECK(found_in("level1.txt --legend 15.json") == Texts{});
    CHECK(found_in("level1.txt --legend 16.json") == Texts{"too-large 1.json"});
}

TEST_CASE_FIXTURE(Sandbox, "a door is one door though its ends are drawn over walls") {
    write("legend.json", R"({"files": ["*.tmx"], "symbols": {"wall": {"role": "wall", "when": "class == 'Wall'"},
        "key": {"role": "floor", "when": "class == 'Key'"},
        "door": {"role": "floor", "when": "class == 'Door'", "needs": "key", "spends": true}}})");
    write("a.tmx", R"(<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8"><objectgroup>
        <object class="Wall" x="4" y="4"/><object class="Wall" x="20" y="4"/><object class="Door" x="4" y="4"/>
        <object class="Door" x="12" y="4"/><object class="Door" x="20" y="4"/></objectgroup></map>)");
    CHECK(run("mazekit-map stats a.tmx --format json").json()["levels"].items().at(0)["counts"]["door"] == Json(1));
}

TEST_CASE_FIXTURE(Dungeon, "a level that cannot be read makes no false error in the rest of its world") {
    write("hall.tmx", "<map");
    CHECK(run("mazekit-map check . --format json").json()["summary"]["errors"] == Json(1));
    CHECK(found_in("cellar.tmx") == Texts{"not-checked cellar.tmx", "not-checked cellar.tmx 2,1"});
}

TEST_CASE_FIXTURE(Dungeon, "a world with a room that cannot be read is neither won nor lost") {
    const auto expect_doubt = [](const std::string& cause) {
        const Output output = run("mazekit-map solve yard.tmx");
        CHECK(output.out == "yard.tmx: not-proven\n");
        CHECK(output.says("errors in " + cause + " may hide a part of this world"));
    };
    write("hall.tmx", "<map");
    CHECK(found_in("yard.tmx") == Texts{"not-checked yard.tmx"});
    expect_doubt("hall.tmx");
    run("rm hall.tmx");
    expect_doubt("dungeon.world");
    write("dungeon.world", "{");
    expect_doubt("dungeon.world");
}

TEST_CASE_FIXTURE(Dungeon, "solve gives its reason though that is in a room that was not named") {
    edit("yard.tmx", "gid=\"4\"", "gid=\"1\"");
    edit("cellar.tmx", cellar_key, R"(gid="4" x="0" y="80")");
    const Output output = run("mazekit-map solve yard.tmx");
    CHECK(output.out == "yard.tmx: unwinnable\n");
    CHECK(has(output.err, "the door at 5, 4 needs a key"));
}

TEST_CASE_FIXTURE(Sandbox, "a start is not moved onto the map, or out of a wall") {
    write("legend.json", R"({"files": ["*.tmx"], "symbols": {"wall": {"role": "wall", "when": "class == 'Wall'"},
        "hero": {"role": "player", "when": "class == 'Hero'"}, "gem": {"role": "goal", "when": "class == 'Gem'"}}})");
    const std::string map = R"(<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
        <objectgroup><object class="Gem" x="4" y="4"/><object class="Wall" x="12" y="4"/>
        <object class="Gem" x="20" y="4"/><object class="Hero" x="60" y="4"/></objectgroup></map>)";
    write("a.tmx", map);
    CHECK(found_in() == Texts{"player-count a.tmx 7,0"});
    write("a.tmx", replaced(map, "60", "12"));
    CHECK(found_in() == Texts{"buried a.tmx 1,0"});
}

TEST_CASE_FIXTURE(Dungeon, "a finding shows its line, though the map's text was not kept") {
    edit("hall.tmx", "value=\"stairs\"", "value=\"stair\"");
    const Output output = run("mazekit-map check hall.tmx");
    CHECK(output.says("hall.tmx:29:3: error"));
    CHECK(output.says(split(read("hall.tmx"), '\n').at(28)));
}

}  // namespace
}  // namespace mazekit::test
