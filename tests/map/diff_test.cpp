#include "godot_scenes.hpp"
#include "mazekit/runtime/random.hpp"

namespace mazekit::test {
namespace {

/// A Tiled map. `#` is a tile of the layer Solid, and `@`, `$` and `>` are a Start, a Chest and an Exit. A chest has
/// the id 10 or more, in reading order.
std::string tiled_room(const Texts& rows, const std::string& more = "", int first_number = 1) {
    Texts numbers;
    std::string objects;
    int chests = 0;
    for (int y = 0; y < std::ssize(rows); ++y) {
        for (int x = 0; x < std::ssize(rows[y]); ++x) {
            const char symbol = rows[y][x];
            numbers.push_back(std::to_string(symbol == '#' ? first_number : 0));
            const std::map<char, std::pair<std::string, int>> kinds{
                {'@', {"Start", 1}}, {'>', {"Exit", 2}}, {'$', {"Chest", 10 + chests}}};
            if (!kinds.contains(symbol)) continue;
            chests += symbol == '$' ? 1 : 0;
            objects +=
                fmt::format("<object id=\"{}\" type=\"{}\" x=\"{}\" y=\"{}\" width=\"16\" height=\"16\"></object>\n",
                            kinds.at(symbol).second, kinds.at(symbol).first, 16 * x, 16 * y);
        }
    }
    return fmt::format(R"(<map orientation="orthogonal" width="{0}" height="{1}" tilewidth="16" tileheight="16">
<tileset firstgid="{2}" source="stone.tsx"/>
<layer name="Solid" width="{0}" height="{1}"><data encoding="csv">{3}</data></layer>
<objectgroup name="Things">
{4}{5}</objectgroup></map>)",
                       rows[0].size(), rows.size(), first_number, join(numbers, ","), objects, more);
}

std::string stairs_to(int id, int x, const std::string& level) {
    return fmt::format(
        R"(<object id="{}" type="Stairs" x="{}" y="0" width="16" height="16"><properties><property name="to" value="{}"/></properties></object>)",
        id, 16 * x, level);
}

/// Two folders that begin alike. The new one is a git repository too, so that both ways of comparing can be tried.
struct TwoVersions : Sandbox {
    TwoVersions() {
        write("old/stone.tsx", R"(<tileset name="stone" tilewidth="16" tileheight="16" tilecount="2" columns="2">
            <tile id="0"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile></tileset>)");
        write("old/legend.json", R"({"rules": {"unused-symbol": "off", "no-walls": "off"}, "symbols": {
            "wall": {"role": "wall", "when": "collides"}, "hero": {"role": "player", "when": "class == 'Start'"},
            "chest": {"role": "goal", "when": "class == 'Chest'"}, "exit": {"role": "exit", "when": "class == 'Exit'"},
            "stairs": {"role": "link", "when": "class == 'Stairs'", "to": {"level": "prop.to", "x": "0", "y": "0"}}}})");
    }

    /// The new folder becomes as the old one is.
    static void commit() {
        REQUIRE(run("rm -rf new && cp -r old new && cd new && git init -q && git add . && git -c user.name=a -c "
                    "user.email=a@example.org commit -qm first")
                    .exit == 0);
    }
    static void begin_with(const std::string& map) {
        write("old/a.tmx", map);
        commit();
    }

    /// The changes, and then the rules and tiles of the new findings. They must be the same by either way of comparing.
    static Texts said() {
        const Json by_folders = run("mazekit-map diff old new --format json").json();
        CHECK(run("mazekit-map diff new --since HEAD --format json").json() == by_folders);
        CHECK(run("mazekit-map check new --since HEAD --format json").json()["diagnostics"] ==
              by_folders["diagnostics"]);
        Texts lines =
            collect(by_folders["changes"].items(), [](const Json& change) { return change["change"].text(); });
        for (const Json& found : by_folders["diagnostics"].items())
            lines.push_back(found["rule"].text() +
                            (found.has("x") ? ' ' + found["x"].spelling() + ',' + found["y"].spelling() : ""));
        return lines;
    }
    static Texts said_of(const std::string& map) {
        write("new/a.tmx", map);
        return said();
    }
};

TEST_CASE_FIXTURE(TwoVersions, "diff says what was edited, and what follows for the player") {
    const std::string before = tiled_room({"@....$", "......", "..>..."});
    begin_with(before);
    CHECK(said_of(tiled_room({"@....$", "......", "..>..."}, "", 7)) == Texts{});
    CHECK(said_of(replaced(replaced(before, "id=\"10\"", "id=\"77\""), "<map ", "<map version=\"1.10\" ")) == Texts{});
    CHECK(run("mazekit-map diff old new --exit-code").out == "no new problems; no changes\n");

    CHECK(said_of(tiled_room({"@$....", "......", "..>..."})) ==
          Texts{"Chest moved from 5, 0 to 1, 0", "the way to win is 6 tiles shorter: 10 → 4"});
    CHECK(run("mazekit-map diff old new").exit == 0);
    CHECK(run("mazekit-map diff old new --exit-code").exit == 1);
    CHECK(said_of(tiled_room({"@..#.$", "...#..", "..>#.."})) ==
          Texts{"Solid: 3 tiles added at 3, 0..2", "6 tiles of ground can no longer be reached, at 4..5, 0..2",
                "unreachable-goal 5,0"});
    CHECK(run("mazekit-map diff old new").exit == 1);
    CHECK(said_of(replaced(
              before, "</object>\n<object id=\"2\"",
              R"(<properties><property name="gold" type="int" value="500"/></properties></object><object id="2")")) ==
          Texts{"Chest at 5, 0: gold unset → 500"});
    CHECK(said_of(replaced(before, "\"Solid\"", "\"Rock\"")) == Texts{R"(the layer "Solid" was renamed to "Rock")"});
}

TEST_CASE_FIXTURE(TwoVersions, "growing a map is one change, and its old faults move with it") {
    begin_with(tiled_room({"@.>#$", "...#."}));
    CHECK(said_of(tiled_room({"#######", "#.@.>#$", "#....#."})) ==
          Texts{"grown by 2 columns on the left, grown by 1 row at the top, to 7 by 3 tiles"});
    CHECK(run("mazekit-map check new --since HEAD").says("no problems, 1 old finding"));
}

TEST_CASE_FIXTURE(TwoVersions, "a shift is found, whatever was edited with it") {
    Random random(5);
    for (int round = 0; round < rounds(12); ++round) {
        Texts rows(8, std::string(10, '.'));
        for (int wall = 0; wall < 30; ++wall) rows[random.pick(8)][random.pick(10)] = '#';
        rows[0].replace(0, 3, "@>.");
        write("old/a.tmx", tiled_room(rows));
        const std::size_t columns = 1 + random.pick(4);
        rows[7][9] = rows[7][9] == '#' ? '.' : '#';
        for (std::string& row : rows) row.insert(0, columns, '#');
        run("rm -rf new && cp -r old new");
        write("new/a.tmx", tiled_room(rows));
        const Output output = run("mazekit-map diff old new");
        CHECK_MESSAGE(output.says(fmt::format("grown by {} on the left, to", counted(columns, "column"))), output.out);
        CHECK_MESSAGE(output.says("Solid: 1 tile "), output.out);
    }
}

TEST_CASE_FIXTURE(TwoVersions, "a tileset's change names the levels that use it") {
    write("old/b.tmx", tiled_room({"@.>"}));
    begin_with(tiled_room({"@>#$"}));
    write("new/stone.tsx", R"(<tileset name="stone" tilewidth="16" tileheight="16" tilecount="2" columns="2"/>)");
    CHECK(said() == Texts{R"(tile 0 of "stone": lost its collision)", "1 tile of ground can now be reached, at 3, 0",
                          "gone: at 3, 0: this chest could not be reached [unreachable-goal]"});
    CHECK(run("mazekit-map diff old new").says("lost its collision; used in new/a.tmx\n"));
}

TEST_CASE_FIXTURE(TwoVersions, "levels are added, removed and renamed, and a renamed one keeps its faults") {
    write("old/b.tmx", tiled_room({"@.>"}));
    begin_with(tiled_room({"@>#$"}));
    run("cd new && mv a.tmx c.tmx && rm b.tmx");
    write("new/d.tmx", tiled_room({"@", ">"}));
    CHECK(said() == Texts{"removed", R"(renamed from "a.tmx")", "added, 1 by 2 tiles"});
}

TEST_CASE_FIXTURE(TwoVersions, "an edit's effect on another room is told") {
    write("old/b.tmx", tiled_room({"..>"}));
    begin_with(tiled_room({"@...."}, stairs_to(5, 4, "b")));
    CHECK(said_of(tiled_room({"@..#."}, stairs_to(5, 4, "b"))) ==
          Texts{"Solid: 1 tile added at 3, 0", "1 tile of ground can no longer be reached, at 4, 0",
                "3 tiles of ground can no longer be reached, at 0..2, 0", "unreachable-goal 2,0"});
}

TEST_CASE_FIXTURE(TwoVersions, "an old fault hides no new one") {
    SUBCASE("in its own pocket") {
        begin_with(tiled_room({"@>#$.."}));
        CHECK(said_of(tiled_room({"@>#$.$"})).back() == "unreachable-goal 5,0");
        CHECK(said_of(tiled_room({"@>#..$"})) == Texts{"Chest moved from 3, 0 to 5, 0"});
    }
    SUBCASE("past the number that are shown") {
        begin_with(tiled_room({"@>" + repeated("#$", 30) + "#."}));
        CHECK(said_of(tiled_room({"@>" + repeated("#$", 31)})).back() == "unreachable-goal 63,0");
    }
    SUBCASE("behind a bad link") {
        begin_with(tiled_room({".@..>"}, stairs_to(5, 0, "nowhere")));
        CHECK(said_of(tiled_room({".@.#>"}, stairs_to(5, 0, "nowhere"))).back() == "unreachable-goal 4,0");
    }
    SUBCASE("but what such a link may lead to is only unchecked, until it is mended") {
        begin_with(tiled_room({".@>#$."}, stairs_to(5, 0, "nowhere")));
        CHECK(said_of(tiled_room({".@>#$$"}, stairs_to(5, 0, "nowhere"))).back() == "not-checked 5,0");
        CHECK(said_of(tiled_room({".@>#$."})).back() == "unreachable-goal 4,0");
        CHECK(said_of(tiled_room({".@>#$."}, stairs_to(5, 0, "elsewhere"))).front() ==
              R"(Stairs at 0, 0: to "nowhere" → "elsewhere")");
        CHECK(run("mazekit-map diff old new").exit == 1);
    }
    SUBCASE("behind a requirement") {
        edit("old/legend.json", "{\"rules\"",
             R"({"require": {"it is wide": "width > 20", "it has a chest": "count.chest > 0"}, "rules")");
        begin_with(tiled_room({"$@..>"}));
        CHECK(said_of(tiled_room({"$@.#>"})).back() == "unreachable-goal 4,0");
        CHECK(said_of(tiled_room({".@..>"})).back() == "requirement");
    }
    SUBCASE("and where it does, that is said") {
        begin_with(tiled_room({"@@..>"}));
        write("new/a.tmx", tiled_room({"@@.#>"}));
        CHECK(run("mazekit-map check new --since HEAD").says("a new fault there would be missed"));
    }
}

TEST_CASE_FIXTURE(TwoVersions, "a new legend finds old faults, and a changed one new faults") {
    run("mv old/legend.json .");
    begin_with(tiled_room({"@>#$"}));
    run("mv legend.json new");
    CHECK(run("mazekit-map check new --since HEAD").says("no problems, 1 old finding"));
    CHECK(run("mazekit-map diff old new").says("no new problems, 1 old finding"));

    run("cp new/legend.json old");
    edit("old/legend.json", "\"collides\"", "\"false\"");
    commit();
    edit("new/legend.json", "\"false\"", "\"collides\"");
    CHECK(said().front() == R"(symbols.wall.when "false" → "collides")");
    CHECK(said().back() == "unreachable-goal 3,0");
}

TEST_CASE_FIXTURE(TwoVersions, "what is outside the folders, or outside git, is compared too") {
    begin_with(tiled_room({"@#>"}));
    write("new/.git/info/exclude", "made.tmx");
    write("new/made.tmx", tiled_room({"@#>"}));
    CHECK(said() == Texts{"added, 3 by 1 tiles", "unreachable-goal 2,0"});

    for (const std::string side : {"old", "new"})
        write(side + "/maps/b.tmx", replaced(tiled_room({"@#>"}), "stone", "../stone"));
    edit("old/stone.tsx", "<tile id=\"0\"", "<tile id=\"1\"");
    CHECK(run("mazekit-map diff old/maps new/maps").says("gained collision"));
    CHECK(run("mazekit-map diff old/maps new/maps").exit == 1);

    for (const std::string side : {"old", "new"})
        write(
            side + "/stone.tsx",
            R"(<tileset name="stone" tilewidth="16" tileheight="16" tilecount="2" columns="2"><image source="stone.png"/></tileset>)");
    CHECK(run("mazekit-map diff old/maps new/maps").says("no new problems, 1 old finding"));
    write("old/stone.png", "");
    CHECK(run("mazekit-map diff old/maps new/maps").says("[missing-file]"));
}

TEST_CASE_FIXTURE(TwoVersions, "a map that can no longer be read fails, and its findings are not gone") {
    begin_with(tiled_room({"@>#$"}));
    CHECK(said_of("<map") == Texts{"changed, but errors keep its two versions from being compared", "bad-map"});
}

TEST_CASE_FIXTURE(TwoVersions, "a legend that cannot be read removes no level") {
    begin_with(tiled_room({"@>"}));
    write("new/legend.json", "{");
    CHECK(said() == Texts{"its errors keep the levels from being compared", "json-syntax"});
}

TEST_CASE_FIXTURE(Sandbox, "a level that is mended in part has no new fault") {
    const std::string legend =
        R"({"symbols": {"#": "wall", ".": "floor", "@": "player", ">": "exit", "k": {"role": "floor", "name": "key"},
        "D": {"role": "floor", "name": "door", "needs": "k", "spends": true}}})";
    for (const auto& [before, now] : {std::pair("#@k.DDD>#", "#@kkDDD>#"), std::pair("#@ZZ...>#", "#@.Z...>#")}) {
        for (const auto& [side, row] : {std::pair("old", before), std::pair("new", now)}) {
            write(std::string(side) + "/legend.json", legend);
            write(std::string(side) + "/a.txt", fmt::format("#########\n{}\n#########\n", row));
        }
        const Output output = run("mazekit-map diff old new");
        CHECK_MESSAGE(output.says("no new problems"), output.out);
    }
}

TEST_CASE_FIXTURE(TwoVersions, "the verdict comes first in Markdown, and users' text stays text") {
    begin_with(tiled_room({"@.>"}));
    write("new/a.tmx", replaced(tiled_room({"@#>"}), "Solid", "&lt;b&gt;*x*&#10;::error::"));
    const std::string markdown = run("mazekit-map diff old new --format markdown").out;
    CHECK_MESSAGE(markdown.find("### ❌ Levels: 1 new error") == markdown.find('#'), markdown);
    CHECK(has(markdown, R"(\<b\>\*x\*)"));
    const std::string github = run("mazekit-map diff old new --format github").out;
    CHECK(github.starts_with("::notice file=new/a.tmx,"));
    CHECK_FALSE(has(github, "\n::error::"));
    CHECK(has(github, "\n::error file=new/a.tmx,"));
}

TEST_CASE_FIXTURE(Sandbox, "text levels are compared symbol by symbol") {
    write("old/level1.txt", "#######\n#@..#.#\n#######\n");
    write("new/level1.txt", "#######\n#.@.#.#\n#######\n");
    const Output output = run("mazekit-map diff old new");
    CHECK(output.says("player \"@\" moved from 1, 1 to 2, 1"));
    CHECK(output.says("no new problems, 1 old finding; 1 level changed"));
    CHECK(run("mazekit-map diff old/level1.txt new/level1.txt").out == output.out);
    CHECK(run("mazekit-map diff old new/level1.txt").exit == 2);
    CHECK(run("mazekit-map diff new").exit == 2);
}

TEST_CASE_FIXTURE(GodotProject, "a change to one scene is told of the levels that instance it") {
    run("mkdir .old && cp -r art levels parts legend.json project.godot .old");
    edit("parts/flag.tscn", "Vector2(12, 12)", "Vector2(12, 32)");
    edit("levels/one.tscn", "Vector2(-24, -8)", "Vector2(-8, -8)");
    const Output output = run("mazekit-map diff .old .");
    CHECK_MESSAGE(output.says("levels/one.tscn\n  flag at 2, -1: resized from 0.75 by 0.75 to 0.75 by 2 tiles\n  hero "
                              "moved from -2, -1 to -1, -1\n"),
                  output.out);
}

}  // namespace
}  // namespace mazekit::test
