#include "mazekit/core/text.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

const std::string good = "####\n#@.#\n####\n";

TEST_CASE_FIXTURE(Sandbox, "check carries on after a bad level, and reports in path order whatever the jobs" *
                               doctest::test_suite("threads")) {
    write("a/level1.txt", good);
    write("a/level2.txt", "####\n#@?#\n####\n");
    write("b/x.lay", "%%%%\n%P. \n%%%%\n%%%");
    const Output output = run("mazekit-map check b a --format json --jobs 7");
    CHECK(output.exit == 1);
    CHECK(output.findings() ==
          Texts{"unknown-symbol a/level2.txt:2:3", "ragged-row b/x.lay:2:4", "ragged-row b/x.lay:4:4"});
    CHECK(output.json()["summary"] == json(R"({"files": 3, "errors": 3, "warnings": 0, "passed_over": 0})"));
    CHECK(output.out == run("mazekit-map check b a --format json --jobs 1").out);
    CHECK(run("mazekit-map check . --list valid").out == "a/level1.txt\n");
    CHECK(run("mazekit-map check . --list invalid").out == "a/level2.txt\nb/x.lay\n");
}

TEST_CASE_FIXTURE(Sandbox, "a folder's gaps and duplicates are warnings, which --strict makes fail") {
    for (const char* name : {"level1.txt", "level4.txt", "notes.txt"}) write(name, good);
    const Output output = run("mazekit-map check . --format json");
    CHECK(output.exit == 0);
    CHECK(output.findings() == Texts{"duplicate-level level4.txt:1:1", "level-gap level4.txt:1:1"});
    CHECK(output.json()["summary"]["passed_over"] == Json(1));
    CHECK(run("mazekit-map check . --strict").exit == 1);
    CHECK(run("mazekit-map check . --strict --files 'notes.*'").exit == 0);
    CHECK(run("mazekit-map check notes.txt --legend pacman-pygame").says("[level-name]"));
    write("level2.txt", good);
    CHECK(run("rm level1.txt; mazekit-map check . --exclude level2.txt").says("has no level 1, 3, so"));
}

TEST_CASE_FIXTURE(Sandbox, "the nearest legend is found, and Pac-Man plays by it unless it has doors") {
    write(
        "legend.json",
        R"({"files": ["*.map"], "symbols": {"W": "wall", "s": "player", "o": "pellet", "D": {"role": "floor", "needs": "o"}}})");
    write("deep/a.map", "WWWW\nWsoW\nWWWW\n");
    CHECK(run("cd deep; mazekit-map check .").out == "1 file: no problems\n");
    CHECK(run("mazekit-sim run deep --expect 'win_rate == 1'").exit == 0);
    write("deep/b.map", "WWWWW\nWsoDW\nWWWWW\n");
    const Output output = run("mazekit-sim run deep --format json");
    CHECK(output.exit == 1);
    CHECK(output.says("b.map:2:4: error: Pac-Man cannot play"));
    CHECK(output.json()["levels"].items().size() == 1);
}

TEST_CASE_FIXTURE(Sandbox, "generated levels pass, and replace nothing without --force") {
    CHECK(run("mazekit-map generate --size 21x17 --ghosts 2 --count 12 -o made/ && mazekit-map check made --strict")
              .out == "12 files: no problems\n");
    CHECK(split(run("mazekit-map stats made --format csv").out, '\n')[1].starts_with("made/level1.txt,21,17,"));
    run("rm made/level1.txt");
    CHECK(run("mazekit-map generate --count 2 -o made/").exit == 2);
    CHECK(run("test -e made/level1.txt").exit == 1);
    CHECK(run("mazekit-map generate --count 2 -o made/ --force").exit == 0);
}

TEST_CASE("the samples have no findings, and their tests reach everything") {
    for (const char* command : {"mazekit-map check $SAMPLES/pacman/levels", "mazekit-tree check $SAMPLES",
                                "mazekit-fsm check $SAMPLES", "mazekit-fsm test $SAMPLES"}) {
        const Output output = run(std::string(command) + " --strict");
        INFO(output.out);
        CHECK(output.exit == 0);
        CHECK_FALSE(output.says("no case reached"));
    }
}

}  // namespace
}  // namespace mazekit::test
