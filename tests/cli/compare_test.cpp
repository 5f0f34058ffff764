#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

struct SavedRows : Sandbox {
    SavedRows() { write("a.csv", "level,game,outcome,ticks\nx,0,win,1736\nx,1,loss,20\nx,2,win,7\n"); }

    static Output compare_with(const std::string& rows, const std::string& arguments = "") {
        write("b.csv", rows);
        return run("mazekit-sim compare a.csv b.csv --format json " + arguments);
    }
};

TEST_CASE_FIXTURE(SavedRows, "rows that a spreadsheet saved give the clean file's result") {
    const Json clean = compare_with(read("a.csv")).json()["levels"];
    for (const char* rows :
         {"\xEF\xBB\xBFlevel;game;outcome;ticks\r\n\"x\";0;win;1736\r\nx;1;loss;20\r\nx;2;win;7\r\n;;;\r\n",
          "Level,GAME,Outcome,Ticks\nx,0,win,1736\nx,1,loss,20\nx,2,win,7\n",
          "level,game,outcome,ticks\nx,0,Win,1736\nx,1, LOSS,20\nx,2,win,7\n",
          "notes,game,level,outcome,ticks,\n,0,x,win,1736,a 5\" "
          "gap\n\"odd,\n\"\"very\"\"\",1,x,loss,20,\n42,2,x,win,7,\n"}) {
        INFO(rows);
        CHECK(compare_with(rows).json()["levels"] == clean);
        CHECK(run("mazekit-sim compare b.csv a.csv --expect 'win_rate.diff == 0 && ticks.diff == 0'").exit == 0);
    }
}

TEST_CASE_FIXTURE(SavedRows, "rows that could be misread are refused") {
    CHECK(compare_with("level;game;outcome;ticks\nx;0;win;1.736\n").says("a fraction or thousands"));
    CHECK(compare_with("level,game,outcome,ticks\rx,0,win,1736\r").says("carriage return"));
    CHECK(
        compare_with("level,game,outcome,ticks\nx,0,win,\"1,736\"\nx,1,loss,20\n").says("b.csv:2:1: error: \"ticks\""));
    CHECK(compare_with("level,game,outcome,ticks\nx,0,win,\"1\nx,1,loss,20\n").says("b.csv:2:1: error: a quote"));
    CHECK(compare_with("level,game,outcome,ticks\nx,0,wni,1\n").says("only B has the outcome \"wni\""));
}

TEST_CASE_FIXTURE(SavedRows, "an outcome's accent may be one character or two, and an outcome must be there") {
    write("a.csv", "level,game,outcome\nx,0,gagn\u00e9\n");
    CHECK(compare_with("level,game,outcome\nx,0,gagne\u0301\n", "--expect 'gagn\u00e9_rate.b == 1'").exit == 0);
    write("b.jsonl", R"({"level": "x", "game": 0, "outcome": null})");
    CHECK(run("mazekit-sim compare a.csv b.jsonl").says("b.jsonl:1:1: error"));
}

TEST_CASE_FIXTURE(Sandbox, "a gate that takes a share for a percentage is refused") {
    const std::string batch = "mazekit-sim run $SAMPLES/pacman/levels/level1.txt --games 5 --player random ";
    CHECK(run(batch + "--games-out a.csv --expect 'win_rate <= 1 && score.low < 1e9'").exit == 0);
    const std::string comparison = "mazekit-sim compare a.csv a.csv ";
    const std::string scenario = "mazekit-sim run $SAMPLES/pacman/scenarios/arcade.sim.json --games 2 ";
    CHECK(run(comparison + "--expect 'win_rate.diff >= -1 && score.diff > -5'").exit == 0);
    for (const std::string& command :
         {batch + "--expect 'win_rate < 60'", batch + "--expect 'games > 0 && 1.5 >= win_rate.high'",
          scenario + "--expect 'coverage < 80'", comparison + "--expect 'win_rate.diff > -5'"}) {
        const Output output = run(command);
        CHECK(output.exit == 2);
        CHECK(output.says("a share is at most 1"));
    }
}

TEST_CASE_FIXTURE(SavedRows, "a level with no pairs is no pass") {
    write("a.csv", "level,game,outcome\nx,0,win\ny,0,win\n");
    const Output output = compare_with("level,game,outcome\nx,0,win\ny,1,win\n", "--expect '!win_rate.lower'");
    CHECK(output.exit == 2);
    CHECK(output.says("in common on \"y\""));
}

TEST_CASE_FIXTURE(SavedRows, "where some levels pair by name, the rest are listed as added or removed") {
    write("a.csv", "level,game,outcome\na/1,0,win\na/2,0,loss\n");
    const Json result = compare_with("level,game,outcome\nb/0,0,win\nb/2,0,loss\nb/3,0,win\n").json();
    REQUIRE(result["levels"].items().size() == 1);
    CHECK(result["levels"].items()[0]["level_b"] == Json("b/2"));
    CHECK(result["added"].texts() == Texts{"b/0", "b/3"});
    CHECK(result["removed"].texts() == Texts{"a/1"});
    CHECK(compare_with("level,game,outcome\nx,0,win\ny,0,loss\n", "--expect 'win_rate.diff == 0'").exit == 0);
    CHECK(compare_with("level,game,outcome\nx,0,win\n").exit == 2);
}

TEST_CASE_FIXTURE(Sandbox, "rows of different seeds get a note") {
    const std::string batch = "mazekit-sim run $SAMPLES/pacman/levels/level1.txt --games 3 --games-out ";
    run(batch + "a.csv --seed 9007199254740993; " + batch + "b.jsonl --seed 9007199254740993; " + batch +
        "c.csv --seed 9007199254740992");
    CHECK(run("mazekit-sim compare a.csv b.jsonl").err.empty());
    CHECK(run("mazekit-sim compare a.csv c.csv").says("different seeds"));
    CHECK(run("mazekit-sim compare b.jsonl c.csv").says("different seeds"));
}

TEST_CASE_FIXTURE(SavedRows, "version 1 rows keep a metric that is called seed") {
    write("a.csv", "level,game,outcome,seed\nx,0,win,5\n");
    CHECK(compare_with("level,game,outcome,seed\nx,0,win,7\n", "--expect 'seed.diff == 2'").exit == 0);
}

}  // namespace
}  // namespace mazekit::test
