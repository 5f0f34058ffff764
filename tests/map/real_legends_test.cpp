#include "maps.hpp"

namespace mazekit::test {
namespace {

/// A map of 8-pixel tiles. `#` is a Wall, `@` a Hero, `g` a Gem, `e` an Exit and `>` a one-way Slide.
std::string map_with(const Texts& rows, const std::string& more = "") {
    const std::map<char, std::string> classes{
        {'#', "Wall"}, {'@', "Hero"}, {'g', "Gem"}, {'e', "Exit"}, {'>', "Slide"}};
    std::string objects;
    for (std::size_t y = 0; y < rows.size(); ++y) {
        for (std::size_t x = 0; x < rows[y].size(); ++x) {
            if (!classes.contains(rows[y][x])) continue;
            objects += fmt::format("<object class='{}' x='{}' y='{}' width='8' height='8'/>\n", classes.at(rows[y][x]),
                                   8 * x, 8 * y);
        }
    }
    return fmt::format(
        "<map orientation='orthogonal' width='{}' height='{}' tilewidth='8' tileheight='8'>\n"
        "<objectgroup>\n{}{}</objectgroup></map>",
        rows[0].size(), rows.size(), objects, more);
}

std::string warp_at(int x, int y, const std::string& action) {
    return fmt::format(R"(<object class="Warp" x="{}" y="{}" width="8" height="8"><properties>
        <property name="act" value="{}"/></properties></object>)",
                       8 * x, 8 * y, action);
}

struct RealGame : Sandbox {
    RealGame() { write_legend(); }

    static void write_legend(const std::string& more = "") {
        write("legend.json",
              R"json({"files": ["*.tmx"], "rules": {"unused-symbol": "off", "no-walls": "off"}, "symbols": {
            "wall": {"role": "wall", "when": "class == 'Wall'"}, "hero": {"role": "player", "when": "class == 'Hero'"},
            "gem": {"role": "goal", "when": "class == 'Gem'"}, "exit": {"role": "exit", "when": "class == 'Exit'"},
            "bat": {"role": "enemy", "when": "class == 'Bat'"},
            "slide": {"role": "floor", "when": "class == 'Slide'", "one_way": "right"},
            "warp": {"role": "link", "when": "class == 'Warp'", "to": {"level": "part(prop.act, ' ,', 2)",
                     "x": "number(part(prop.act, ' ,', 3))", "y": "number(part(prop.act, ' ,', 4))"}}})json" +
                  more + '}');
    }

    /// Whether the expression holds of a level in town.tmx.
    static bool holds(const std::string& expression) {
        write("town.tmx", map_with({"@"}));
        write_legend(R"(, "require": {"it": ")" + expression + "\"}");
        const Texts found = found_in();
        REQUIRE((found.empty() || found == Texts{"requirement town.tmx"}));
        return found.empty();
    }
};

TEST_CASE_FIXTURE(RealGame, "expressions cut, search and change texts") {
    CHECK(holds("part('go cave.tmx,3,9', ' ,', 2) == 'cave.tmx' && number(part('go cave.tmx,3,9', ' ,', 4)) == 9"));
    CHECK(holds("part(' a , b', ' ,', 2) == 'b' && part('a,,b', ',', 3) == 'b' && part('a,,b', ',', 2) == ''"));
    CHECK(holds("part('é→b', '→', 1 + 1) == 'b' && part('a b,c', ',', 1) == 'a b'"));
    CHECK_FALSE(holds("part('a,b', ',', 3) == ''"));
    CHECK(holds("contains(level, 'ow') && !contains(level, 'x') && !contains(prop.none, 'x')"));
    CHECK(holds("replace('a-b-c', '-', '') == 'abc' && replace('Don''t', '''', '_') == 'Don_t'"));
    write_legend(R"json(, "require": {"it": "part(level, ',')"})json");
    CHECK(run("mazekit-map check .").says("write part(TEXT, SEPARATORS, N)"));
    write_legend(R"json(, "require": {"it": "contains(levle, 'a')"})json");
    CHECK(run("mazekit-map check .").says("did you mean \"level\""));
}

TEST_CASE_FIXTURE(RealGame, "a link finds its level from its own folder, from the legend's, or by a unique name") {
    write("caves/deep.tmx", map_with({".g"}));
    for (const std::string name : {"../caves/deep.tmx", "caves/deep", "deep"}) {
        write("towns/home.tmx", map_with({"@."}, warp_at(1, 0, "go " + name + ",0,0")));
        CHECK(found_in() == Texts{});
    }
    write("caves/home.tmx", map_with({"@"}));
    CHECK(found_in("towns") == Texts{"bad-link towns/home.tmx 1,0"});
}

TEST_CASE_FIXTURE(RealGame, "a link's tile can depend on the size of the level that it leads to") {
    edit("legend.json", "number(part(prop.act, ' ,', 3))", "there.width - 1");
    write("a.tmx", map_with({"@."}, warp_at(1, 0, "go b,0,0")));
    write("b.tmx", map_with({".#g."}));
    CHECK(found_in() == Texts{});
    write("b.tmx", map_with({".#g#"}));
    CHECK(run("mazekit-map check .").says("leads to 3, 0 in b.tmx, which is in a wall"));
}

TEST_CASE_FIXTURE(RealGame, "a link to no level is offered the likeliest other one") {
    for (const std::string name : {"rm1", "rm70"}) write(name + ".tmx", map_with({"@"}));
    write("rm6.tmx", map_with({"@."}, warp_at(1, 0, "go rm7,0,0")));
    CHECK(run("mazekit-map check .").says("did you mean \"rm70\""));
}

TEST_CASE_FIXTURE(RealGame, "a link just past an edge is entered by a step off it, and not by walking along it") {
    write("b.tmx", map_with({".e"}));
    for (const std::string movement : {R"({"kind": "grid"})", R"({"kind": "top-down", "size": [6, 6]})"}) {
        CAPTURE(movement);
        write_legend(R"(, "movement": )" + movement);
        write("a.tmx", map_with({"@.", "#.", "g."}, warp_at(2, 1, "go b,0,0")));
        CHECK(run("mazekit-map solve .").exit == 0);
        write("a.tmx", map_with({"@.", "##", ".."}, warp_at(2, 2, "go b,0,0")));
        CHECK(found_in() == Texts{"unreachable-goal b.tmx 1,0"});
        write("a.tmx", map_with({"@.", "#.", ".."}, warp_at(3, 1, "go b,0,0")));
        CHECK(found_in() == Texts{"unreachable-goal b.tmx 1,0"});
    }
}

TEST_CASE_FIXTURE(RealGame, "a start that the code sets begins a world") {
    write("town.tmx", map_with({".#.."}, warp_at(3, 0, "go cave,0,0")));
    write("cave.tmx", map_with({".e"}));
    write_legend(R"(, "start": {"level": "town", "x": 2, "y": 0})");
    CHECK(found_in() == Texts{});
    edit("legend.json", "\"x\": 2", "\"x\": 0");
    CHECK(found_in() == Texts{"unreachable-goal cave.tmx 1,0"});
    edit("legend.json", "\"x\": 0", "\"x\": 1");
    CHECK(found_in() == Texts{"buried town.tmx 1,0"});
    edit("legend.json", "town", "towm");
    CHECK(run("mazekit-map check .").says(R"(level "towm" is none of the legend's levels; did you mean "town")"));
    write_legend(R"(, "start": {"x": 0, "y": 0})");
    CHECK(run("mazekit-map solve cave.tmx").out == "cave.tmx: r\n");
}

TEST_CASE_FIXTURE(RealGame, "an accepted finding is counted, and hides no other") {
    write_legend(R"(, "accept": [{"rule": "unreachable-goal", "level": "a", "x": 4, "y": 0, "why": "a grapple"}])");
    write("a.tmx", map_with({"@ge#g."}));
    CHECK(run("mazekit-map check . --strict").out == "1 file: no problems, 1 accepted\n");
    CHECK(run("mazekit-map solve .").out == "a.tmx: rr\n");
    write("a.tmx", map_with({"@ge#gg"}));
    CHECK(found_in() == Texts{"unreachable-goal a.tmx 5,0"});
    write("a.tmx", map_with({"###.g#", "######", "e@>g##"}));
    CHECK(run("mazekit-map check .").says("[unwinnable]"));
}

TEST_CASE_FIXTURE(RealGame, "what is accepted is never taken for a win, or for a check") {
    write_legend(
        R"(, "accept": [{"rule": "unreachable-goal", "why": "later"}, {"rule": "buried", "why": "a cave-in"}])");
    write("a.tmx", map_with({"@g#e"}));
    write("b.tmx", map_with({"#g"}, "<object class='Hero' x='4' y='4'/>"));
    CHECK(found_in() == Texts{"not-checked b.tmx"});
    CHECK(run("mazekit-map solve a.tmx").out == "a.tmx: not-proven\n");
}

TEST_CASE_FIXTURE(RealGame, "an entry that accepts nothing is reported, once its level has been checked") {
    write_legend(R"(, "accept": [{"rule": "unreachable-goal", "level": "b.tmx", "why": "later"}])");
    write("a.tmx", map_with({"@g"}));
    write("b.tmx", map_with({"@g"}));
    CHECK(found_in() == Texts{"unused-accept legend.json"});
    CHECK(found_in("a.tmx") == Texts{});
    edit("legend.json", "unreachable-goal", "unreachable-gaol");
    CHECK(run("mazekit-map check .").says("did you mean \"unreachable-goal\""));
}

TEST_CASE_FIXTURE(RealGame, "a softlock that is accepted hides no other") {
    const std::string upper = R"({"rule": "softlock", "y": 0, "why": "a pit"})";
    const std::string lower = replaced(upper, "0", "2");
    write_legend(R"(, "accept": [)" + lower + ']');
    write("a.tmx", map_with({"..>.", "@e##", "..>."}));
    CHECK(found_in() == Texts{"softlock a.tmx 2,0"});
    write_legend(R"(, "accept": [)" + upper + ']');
    CHECK(found_in() == Texts{"softlock a.tmx 2,2"});
    write_legend(R"(, "accept": [)" + upper + ',' + lower + ']');
    CHECK(run("mazekit-map check . --strict").says("no problems, 2 accepted"));
}

TEST_CASE_FIXTURE(RealGame, "solve says so where an accepted finding is why there is no win") {
    write_legend(R"(, "accept": [{"rule": "unreachable-goal", "why": "a cutscene"}])");
    write("a.tmx", map_with({"@g#e"}));
    CHECK(run("mazekit-map solve a.tmx").says("for a reason that its legend accepts"));
}

TEST_CASE_FIXTURE(RealGame, "a link past an edge comes before the room that lies there") {
    write("w.world", R"({"maps": [{"fileName": "a.tmx", "x": 0, "y": 0}, {"fileName": "b.tmx", "x": 16, "y": 0}]})");
    write("a.tmx", map_with({"@."}, warp_at(2, 0, "go b,2,0")));
    write("b.tmx", map_with({".#.e"}));
    CHECK(found_in().empty());
    write("b.tmx", map_with({"e#.."}));
    CHECK(found_in() == Texts{"unreachable-goal b.tmx 0,0"});
}

TEST_CASE_FIXTURE(RealGame, "findings are accepted before they are capped") {
    write_legend(R"(, "accept": [{"rule": "buried", "y": 1, "why": "they hatch"}])");
    std::string bats;
    for (int x = 0; x < 30; ++x) bats += fmt::format("<object class='Bat' x='{}' y='12'/>", 8 * x + 4);
    write("a.tmx",
          map_with({"@" + std::string(29, '#'), std::string(30, '#')}, bats + "<object class='Bat' x='76' y='4'/>"));
    CHECK(found_in() == Texts{"buried a.tmx 9,0"});
    CHECK(run("mazekit-map check .").says("30 accepted"));
}

TEST_CASE_FIXTURE(RealGame, "an enemy in a wall or off the map is buried, but not one on a wall's edge") {
    write("a.tmx", map_with({"@....", "#####"}, R"(<object class="Bat" x="28" y="8"/><object class="Bat" x="36" y="12"/>
                                                 <object class="Bat" x="76" y="4"/>)"));
    CHECK(found_in() == Texts{"buried a.tmx 4,1", "buried a.tmx 9,0"});
    CHECK(run("mazekit-map check .").exit == 0);
}

TEST_CASE_FIXTURE(RealGame, "rooms that overlap, or that no start leads to, are warned of") {
    const auto place_b_at = [](int x) {
        write("w.world", fmt::format(R"({{"maps": [{{"fileName": "a.tmx", "x": 0, "y": 0}},
                                                   {{"fileName": "b.tmx", "x": {}, "y": 0}}]}})",
                                     x));
    };
    write("a.tmx", map_with({"@g."}));
    write("b.tmx", map_with({"..."}));
    place_b_at(24);
    CHECK(found_in() == Texts{});
    place_b_at(16);
    CHECK(found_in() == Texts{"overlapping-levels b.tmx"});
    place_b_at(32);
    CHECK(found_in() == Texts{"unreachable-level b.tmx"});
    CHECK(run("mazekit-map draw . -o all.svg").says("no link or shared edge leads from a.tmx to b.tmx"));
    place_b_at(24);
    write("a.tmx", map_with({"@g#"}));
    CHECK(found_in() == Texts{"unreachable-level b.tmx"});
}

}  // namespace
}  // namespace mazekit::test
