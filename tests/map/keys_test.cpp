#include "map/levels.hpp"
#include "map/maps.hpp"

namespace mazekit::test::keys {
namespace {

constexpr std::string_view coloured_symbols = R"(
    "key": {"role": "floor", "when": "class == 'k'", "match": "prop.colour"},
    "door": {"role": "floor", "when": "class == 'D'", "needs": "key", "match": "prop.colour", "spends": "prop.cost"},
    "gate": {"role": "floor", "when": "class == 'G'", "needs": "key", "match": "prop.colour"},
    "ledge": {"role": "floor", "when": "class == '>'", "one_way": "right"})";

void write_legend(std::string_view symbols = coloured_symbols, std::string_view movement = "{}") {
    write("legend.json", fmt::format(R"({{"movement": {}, "rules": {{"unused-symbol": "off"}},
        "symbols": {{"hero": {{"role": "player", "when": "class == '@'"}},
        "exit": {{"role": "exit", "when": "class == 'E'"}}, "gem": {{"role": "goal", "when": "class == 'g'"}},
        {}}}}})",
                                     movement, symbols));
}

/// A map of one row. Each word is a class, and then maybe a colour and a cost: "D:red:2".
void write_row(const std::string& row, const std::string& file = "a.tmx") {
    std::string objects;
    int x = 0;
    for (const std::string& word : split(row, ' ')) {
        Texts parts = split(word, ':');
        parts.resize(3);
        std::string properties;
        if (!parts[1].empty()) properties += fmt::format(R"(<property name="colour" value="{}"/>)", parts[1]);
        if (!parts[2].empty())
            properties += fmt::format(R"(<property name="cost" type="float" value="{}"/>)", parts[2]);
        objects += fmt::format(
            R"(<object class="{}" x="{}" y="0" width="16" height="16"><properties>{}</properties></object>)", parts[0],
            16 * x++, properties);
    }
    write(file, fmt::format(
                    R"(<map width="{}" height="1" tilewidth="16" tileheight="16"><objectgroup>{}</objectgroup></map>)",
                    x, objects));
}

Output check_row(const std::string& row) {
    write_row(row);
    return run("mazekit-map check . --strict");
}

TEST_CASE_FIXTURE(Sandbox, "keys have colours and doors have prices, however the player moves") {
    for (const std::string movement : {"{}", R"({"kind": "top-down", "size": [12, 12]})"}) {
        INFO(movement);
        write_legend(coloured_symbols, movement);
        CHECK(check_row("@ k:red G:red k:blue k:blue D:blue:2 D:green:0 E").exit == 0);
        CHECK(check_row("@ k:red G:red G:blue E").says(R"(the gate at 3, 0 needs a key with prop.colour = "blue")"));
        CHECK(check_row("@ k:red G E").says("has no value for prop.colour, and no key that has one opens it"));
        CHECK(check_row("@ k G E").exit == 0);
        CHECK(check_row("@ k:red k:red D:red:3 E")
                  .says(R"(takes 3 keys with prop.colour = "red", and only 2 can be had)"));
        CHECK(check_row("@ k:red k:red D:red:2 D:red:2 E").exit == 0);
        CHECK(check_row("@ k:red k:red D:red:1 D:red:2 E").says("[unwinnable]"));
        CHECK(check_row("D:red:1 . @ k:red k:red D:red:2 E").says("can leave too few keys"));
    }
}

TEST_CASE_FIXTURE(Sandbox, "a price that is no whole number from 0 is found at its door") {
    write_legend();
    for (const std::string cost : {"", "-1", "1.5"}) {
        write_row("@ D:red:" + cost + " E");
        CHECK(found_in() == Texts{"bad-door a.tmx 1,0"});
    }
}

TEST_CASE_FIXTURE(Sandbox, "a match is on both a key and its door, and only in maps") {
    write_legend(replaced(std::string(coloured_symbols), R"(, "match": "prop.colour")", ""));
    CHECK(check_row("@ E").says(R"("door" has a "match" and "key" has none)"));
    write_legend(R"("key": {"role": "floor", "when": "class == 'k'", "match": "name"})");
    CHECK(check_row("@ E").says("is for a key and its door"));

    for (const auto& [keys, message] : {std::pair{R"("needs": "k", "match": "x")", "give each kind of key a symbol"},
                                        {R"("needs": "k", "spends": "x")", "write a number"},
                                        {R"("needs": ["k", "k"])", "is needed twice"},
                                        {R"("spends": 2)", "say which"}}) {
        CHECK(Checked("k\n", fmt::format(R"({{"symbols": {{"k": "floor", "D": {{"role": "floor", {}}}}}}})", keys))
                  .says(message));
    }
}

TEST_CASE_FIXTURE(Sandbox, "all that one key keeps from the player is one finding, in however many levels") {
    write_legend();
    write("all.world", R"({"maps": [{"fileName": "a.tmx", "x": 0, "y": 0}, {"fileName": "b.tmx", "x": 80, "y": 0},
                                    {"fileName": "c.tmx", "x": 112, "y": 0}]})");
    write_row("g g", "b.tmx");
    write_row("k:red E", "c.tmx");
    CHECK(
        check_row("g G:blue @ G:red g")
            .says(
                R"(nor can 3 other things in 3 levels; the gate at 3, 0 needs a key with prop.colour = "red", but the key at)"));
    CHECK(found_in() == Texts{"unreachable-goal a.tmx 0,0", "unreachable-goal a.tmx 4,0"});

    // The blue door is shut only because the red one is.
    CHECK(check_row("g G:blue @ G:red k:blue").says("lies behind it"));
    CHECK(found_in() == Texts{"unreachable-goal a.tmx 0,0"});
    CHECK(check_row("k:red G:blue @ G:red k:blue").says("lies behind another door"));
}

TEST_CASE_FIXTURE(Sandbox, "a room behind a locked door names the door") {
    write_legend();
    write("all.world", R"({"maps": [{"fileName": "a.tmx", "x": 0, "y": 0}, {"fileName": "b.tmx", "x": 48, "y": 0}]})");
    write_row(". .", "b.tmx");
    CHECK(check_row("E @ G:red").says("no start leads to this room; the gate at 2, 0 in a.tmx needs a key"));
}

TEST_CASE("an ability behind its own gate is named once") {
    const std::string legend =
        R"({"movement": {"kind": "platformer", "size": [12, 14], "jump_height": 2.5, "jump_length": 3},
        "symbols": {"#": "wall", ".": "floor", "@": "player", "E": "exit", "g": "goal",
                    "f": {"role": "floor", "name": "feather", "gives": {"air_jumps": 1}}}})";
    const Checked level(
        "###############\n"
        "#.............#\n"
        "#...f..g..g..E#\n"
        "#..############\n"
        "#..####g#######\n"
        "#..############\n"
        "#@.############\n"
        "###############\n",
        legend);
    CHECK(level.places() == Texts{"unreachable-goal 3:8", "unreachable-goal 5:8"});
    CHECK(level.says(R"(nor can 2 other things; the way needs the feather "f" at line 3, column 5, which can be )"
                     "reached only with the ability that it gives: from the ledge at"));

    CHECK(
        Checked("@^b\n^.E\n", R"({"rules": {"open-edge": "off"}, "symbols": {".": "floor", "^": "hazard", "@": "player",
        "E": "exit", "b": {"role": "floor", "gives": {"directions": 8}}}})")
            .says("only with the ability that it gives"));
}

TEST_CASE("a one-way thing is flipped first, and then turned to the nearest direction") {
    using enum map::Direction;
    const auto way_of = [](map::Flips flips, double rotation) {
        const map::Symbol symbol{.one_way = right};
        const map::Object object{.outline = {.flips = flips, .rotation = rotation}};
        return map::Thing{&symbol, 0, nullptr, &object}.one_way();
    };
    CHECK(way_of({.horizontal = true}, 0) == left);
    CHECK(way_of({.vertical = true}, 0) == right);
    CHECK(way_of({.vertical = true, .diagonal = true}, 0) == up);
    CHECK(way_of({.horizontal = true}, 90) == up);
    CHECK(way_of({}, 50) == down);
    CHECK(way_of({}, -100) == up);
    CHECK(way_of({}, 700) == right);
}

TEST_CASE_FIXTURE(Sandbox, "a flipped arrow is played and drawn the way that it points") {
    for (const char* movement : {"{}", R"({"kind": "top-down", "size": [12, 12]})"}) {
        write_legend(R"("ledge": {"role": "floor", "when": "layer == 'Ledges'", "one_way": "right"})", movement);
        write_row("@ . E");
        edit("a.tmx", "<objectgroup>",
             R"(<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1"><tile id="0"/></tileset>
            <layer name="Ledges" width="3" height="1"><data encoding="csv">0,1,0</data></layer><objectgroup>)");
        CHECK(run("mazekit-map check .").exit == 0);
        edit("a.tmx", "0,1,0", "0,2147483649,0");
        CHECK(run("mazekit-map check .").says("cannot be reached"));
        CHECK(run("mazekit-map draw a.tmx").says("← ledge"));
    }
}

}  // namespace
}  // namespace mazekit::test::keys
