#include "maps.hpp"

namespace mazekit::test {
namespace {

struct SamplePlatformer : Sandbox {
    SamplePlatformer() { run("cp $SAMPLES/platformer/* ."); }
};

/// A text level, with a jump that is 2 tiles high and that many long.
void write_jumps(const std::string& rows, double length) {
    write("legend.json", fmt::format(R"({{"symbols": {{"#": "wall", ".": "floor", "@": "player", "E": "exit",
        "=": {{"role": "platform", "travels": {{"x": 48}}}}, "s": {{"role": "spring", "launch": 300}}}},
        "movement": {{"kind": "platformer", "size": [8, 8], "jump_height": 2, "jump_length": {}}}}})",
                                     length));
    write("a.txt", rows);
}

const std::string pit_of_five = "..........\n..........\n..........\n@........E\n##.....###\n";

TEST_CASE_FIXTURE(SamplePlatformer, "the sample platformer has no findings, and its exit needs the feather") {
    const Output output = run("mazekit-map check . --strict");
    CHECK(output.exit == 0);
    CHECK(output.says("2 files: no problems"));
    edit("legend.json", R"(, "gives": {"air_jumps": 1})", "");
    edit("legend.json", "class == 'Coin'", "false");
    CHECK(run("mazekit-map check .").says("this exit cannot be reached"));
}

TEST_CASE_FIXTURE(SamplePlatformer, "solve's steps name their levels in a world of several") {
    const Json steps = run("mazekit-map solve . --format json").json()["levels"].items().at(0)["steps"];
    REQUIRE_FALSE(steps.items().empty());
    CHECK(steps.items().front()["from"] == json("[1, 9]"));
    CHECK(steps.items().front()["level"] == Json("meadow.tmx"));
    CHECK(steps.items().back()["to_level"] == Json("cave.tmx"));
    CHECK(run("mazekit-map solve .").says("\n  walk      from 1, 9 to "));
}

TEST_CASE_FIXTURE(Sandbox, "solve gives steps for a win, and proves none for a jump that is just too short") {
    write_jumps(pit_of_five, 6);
    const Json level = run("mazekit-map solve . --format json").json()["levels"].items().at(0);
    CHECK(has(level["moves"].text(), "jump"));
    CHECK_FALSE(level["steps"].items().at(0).has("level"));

    write_jumps(pit_of_five, 4.2);
    const Output close = run("mazekit-map solve .");
    CHECK(close.out == "a.txt: not-proven\n");
    CHECK(close.says("[close-call]"));
}

TEST_CASE_FIXTURE(SamplePlatformer, "what is in reach is shaded, and is no finding") {
    const std::string svg = run("mazekit-map draw . --plain --format svg").out;
    CHECK(has(svg, ">in reach<"));
    CHECK_FALSE(has(svg, "in-reach"));
    CHECK(svg.size() < 12000);
    CHECK(has(run("mazekit-map draw . --format svg").out, ">dimmed: out of reach<"));
    const std::string text = run("mazekit-map draw .").out;
    CHECK(has(text, "· · ·"));
    CHECK_FALSE(has(text, "!"));
}

TEST_CASE_FIXTURE(SamplePlatformer, "a platformer is drawn in its true shapes") {
    const std::string svg = run("mazekit-map draw . --plain --format svg").out;
    CHECK(has(svg, "M110 190L130 170V190z"));  // a slope
    CHECK(has(svg, "M190 200H210V210H190z"));  // spikes, half a tile high
    const std::string text = run("mazekit-map draw .").out;
    for (const char* part : {"██▲▲▲▲▲▲▲▲██", "▔▔▔▔▔▔", "╫╫", "f feather"}) CHECK_MESSAGE(has(text, part), part);
}

TEST_CASE_FIXTURE(Sandbox, "a spring and a platform's track are drawn") {
    write_jumps("........\n.=......\n@.s....E\n########\n", 4);
    CHECK(has(run("mazekit-map draw .").out, "-------"));
    CHECK(has(run("mazekit-map draw .").out, "⇑⇑"));
    CHECK(has(run("mazekit-map draw . --format svg").out, "M20 10H80"));
}

TEST_CASE_FIXTURE(Sandbox, "a jump that fails is drawn, and so are those of a solution") {
    write_jumps(pit_of_five, 3);
    CHECK(has(run("mazekit-map draw .").out, "**"));
    CHECK(has(run("mazekit-map draw .").out, "×"));
    CHECK(has(run("mazekit-map draw . --format svg").out, "stroke-dasharray"));

    write_jumps(pit_of_five, 6);
    CHECK_FALSE(has(run("mazekit-map draw .").out, "•"));
    CHECK(has(run("mazekit-map draw . --solution").out, "••"));
    CHECK(has(run("mazekit-map draw . --solution --format svg").out, "<title>jump</title>"));
}

TEST_CASE_FIXTURE(Sandbox, "stats measures a jump, and no junctions") {
    write_jumps(pit_of_five, 6);
    CHECK(run("mazekit-map stats . --format csv").out.starts_with("level,width,height,jump_height,jump_length,exit"));
    const Json level = run("mazekit-map stats . --format json").json()["levels"].items().at(0);
    CHECK(level["jump_height"] == Json(2));
    CHECK(level["jump_length"] == Json(6));
}

TEST_CASE_FIXTURE(Sandbox, "thin walls and hexagons are drawn where they are") {
    write("legend.json", R"({"symbols": {"wall": {"role": "wall", "when": "layer == 'Walls'"}}})");
    const auto write_map = [](const std::string& attributes, const std::string& object) {
        write("a.tmx", fmt::format(R"(<map {} width="3" height="2" tilewidth="16" tileheight="16">
            <objectgroup name="Walls"><object id="1" {}/></objectgroup></map>)",
                                   attributes, object));
    };
    write_map(R"(orientation="orthogonal")", R"(x="15" y="0" width="2" height="16")");
    CHECK(run("mazekit-map draw a.tmx").out.starts_with(" ┆\n"));
    CHECK(has(run("mazekit-map draw a.tmx --plain --format svg").out, "M10 -10V10"));

    write_map(R"(orientation="hexagonal" hexsidelength="8" staggeraxis="y" staggerindex="odd")", R"(x="16" y="20")");
    CHECK(run("mazekit-map draw a.tmx").out == "\n ▪\n");
    CHECK(has(run("mazekit-map draw a.tmx --plain --format svg").out, "M10 7L20 13V27"));
}

}  // namespace
}  // namespace mazekit::test
