#include <algorithm>
#include "mazekit/core/text.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

struct Batches : Sandbox {
    Batches() { run("cp -r $SAMPLES/pacman/* ."); }

    static Json first_level(const std::string& arguments) {
        return run("mazekit-sim " + arguments + " --format json").json()["levels"].items().at(0);
    }
};

TEST_CASE_FIXTURE(Batches, "1, 2 and 7 threads give the same bytes in every output" * doctest::test_suite("threads")) {
    const auto outputs = [](const char* jobs) {
        return run(std::string("mazekit-sim run scenarios/arcade.sim.json --games 21 --coverage --format json "
                               "--games-out g.csv --report r.html --jobs ") +
                   jobs + "; cat g.csv r.html")
            .out;
    };
    const std::string one = outputs("1");
    CHECK(has(one, "</html>"));
    CHECK(outputs("2") == one);
    CHECK(outputs("7") == one);
}

TEST_CASE_FIXTURE(Batches, "--game plays one game of the batch alone, and the rows add up to the result") {
    const Json batch = first_level("run levels/level2.txt --games 30 --seed 5 --games-out g.jsonl");
    const Texts rows = split(read("g.jsonl"), '\n');
    double score = 0;
    for (const std::string& row : rows) score += json(row)["score"].number();
    CHECK(batch["metrics"]["score"]["sum"] == Json(score));
    const Json alone = first_level("run levels/level2.txt --game 17 --seed 5")["metrics"]["ticks"];
    CHECK(alone["sum"] == json(rows.at(17))["ticks"]);
    CHECK(alone["low"].is_null());
}

TEST_CASE_FIXTURE(Batches, "the demo's scenario passes, and faster ghosts turn it red with a game to replay") {
    CHECK(run("mazekit-sim run scenarios/arcade.sim.json --games 150").exit == 0);
    run("sed -i 's/\"ghost_speed\": [0-9]*/\"ghost_speed\": 100/' scenarios/arcade.sim.json");
    const Output red = run("mazekit-sim run scenarios/arcade.sim.json --games 150");
    CHECK(red.exit == 1);
    CHECK(red.says("95% interval"));
    const std::string lead = "an example game: ";
    CHECK(run(split(red.out.substr(red.out.find(lead) + lead.size()), '\n')[0]).says(R"("outcome":"loss")"));
}

TEST_CASE_FIXTURE(Batches, "a mistake in a scenario is located or names the file") {
    write("a.sim.json", R"({"levels": "levels", "gmaes": 5})");
    CHECK(run("mazekit-sim run a.sim.json")
              .says("a.sim.json:1:31: error: \"gmaes\" is not a key of a scenario; did you mean \"games\"?"));
    for (const char* mistake : {R"("expect": "winrate > 1")", R"("set": {"live": 1})", R"("player": "gone.json")"}) {
        write("a.sim.json", std::string(R"({"levels": "levels", )") + mistake + "}");
        const Output output = run("mazekit-sim run a.sim.json");
        CHECK(output.exit == 2);
        CHECK(output.err.starts_with("mazekit-sim: a.sim.json: "));
    }
}

TEST_CASE_FIXTURE(Batches, "a run carries on after a bad scenario, but refuses to drop one's output") {
    write("a.sim.json", R"({"levels": "levels", "gmaes": 5})");
    write("b.sim.json", R"({"levels": "levels", "games": 2, "output": "b.txt"})");
    CHECK(run("mazekit-sim run a.sim.json b.sim.json").exit == 1);
    CHECK(has(read("b.txt"), "level5.txt"));
    CHECK(run("mazekit-sim run scenarios/enemy.sim.json b.sim.json").says("differ in \"output\""));
    CHECK(run("mazekit-sim run scenarios").says("scenarios/*.sim.json"));
}

TEST_CASE_FIXTURE(Batches, "a run warns of timeouts, and of games that are all the same") {
    const Output output = run("mazekit-sim run levels/level1.txt --player greedy --set max_ticks=5");
    CHECK(output.exit == 0);
    CHECK(has(output.err, "timed out"));
    CHECK(has(output.err, "came out the same"));
}

TEST_CASE_FIXTURE(Batches, "levels can be ranked") {
    const Json::Array levels =
        run("mazekit-sim run levels --games 20 --sort ticks:desc --format json").json()["levels"].items();
    CHECK(levels.size() == 5);
    CHECK(std::ranges::is_sorted(levels, std::greater{},
                                 [](const Json& level) { return level["metrics"]["ticks"]["mean"].number(); }));
}

TEST_CASE_FIXTURE(Batches, "coverage lists what never ran at its file and line, and a gate can name it") {
    const std::string batch = "mazekit-sim run scenarios/enemy.sim.json --games 20 --set AttackRange=0 ";
    CHECK(run(batch + "--coverage").says("brains/enemy.fsm.json:15: never ran the state \"Attack\""));
    CHECK(run(batch + "--expect 'coverage.Idle.to.Chase > 0'").says("3 passed, 0 failed"));
    CHECK(run(batch + "--expect 'coverage.Attack > 0'").says("2 passed, 1 failed"));
}

TEST_CASE_FIXTURE(Batches, "a sweep gives each value the batch that --set would") {
    const Json sweep =
        run("mazekit-sim sweep scenarios/enemy.sim.json --games 20 --vary DetectionRange=2..4 --format json")
            .json()["levels"];
    REQUIRE(sweep.items().size() == 3);
    CHECK(sweep.items()[1]["metrics"] ==
          first_level("run scenarios/enemy.sim.json --games 20 --set DetectionRange=3")["metrics"]);
    CHECK(sweep.items()[1]["metrics"] != sweep.items()[2]["metrics"]);
}

TEST_CASE_FIXTURE(Batches, "compare gives the same for scenarios and for their rows, and gates on it") {
    write("a.sim.json", R"({"levels": "levels/level1.txt", "games": 200, "player": "greedy", "games-out": "a.jsonl"})");
    write(
        "b.sim.json",
        R"({"levels": "levels/level1.txt", "games": 200, "player": "greedy", "games-out": "b.csv", "set": {"lives": 1}})");
    run("mazekit-sim run a.sim.json b.sim.json");
    const Json played = first_level("compare a.sim.json b.sim.json");
    CHECK(played["differences"]["score"]["verdict"] == Json("lower"));
    CHECK(first_level("compare a.jsonl b.csv") == played);
    CHECK(run("mazekit-sim compare a.jsonl b.csv --expect '!score.lower'").exit == 1);
    CHECK(run("mazekit-sim compare a.jsonl a.jsonl --expect '!score.lower && score.diff == 0'").exit == 0);
}

TEST_CASE_FIXTURE(Batches, "shards merge to the unsharded bytes, and only each shard of one batch once") {
    const std::string batch =
        "mazekit-sim run scenarios/arcade.sim.json --games 10 --coverage --expect 'score.p50 > 99999' ";
    CHECK(run("for i in 1 2 3; do " + batch + "--shard $i/3 -o $i.json || exit; done").exit == 0);
    const Output merged = run("mazekit-sim merge 3.json 1.json 2.json --format json");
    CHECK(merged.exit == 1);
    CHECK(merged.out == run(batch + "--format json").out);
    run(batch + "--shard 3/3 --seed 2 -o other.json; sed 's/\"games\":3/\"games\":4/' 3.json > edited.json");
    for (const auto& [last, why] : std::vector<std::array<std::string, 2>>{{"", "missing 1 shard"},
                                                                           {"3.json 1.json", "twice"},
                                                                           {"other.json", "differ in seed"},
                                                                           {"edited.json", "damaged"}}) {
        const Output output = run("mazekit-sim merge 1.json 2.json " + last);
        CHECK(output.exit == 2);
        CHECK(output.says(why));
    }
}

TEST_CASE_FIXTURE(Batches, "a merged report is the unsharded one, trees and all, though their files are gone") {
    const std::string batch = "mazekit-sim run scenarios/arcade.sim.json --games 10 --report whole.html ";
    run("for i in 1 2; do " + batch + "--shard $i/2 -o $i.json; done; " + batch + "; rm -r brains levels");
    run("mazekit-sim merge 2.json 1.json --report merged.html");
    CHECK(run("cmp whole.html merged.html").exit == 0);
    CHECK(run("grep -q '>Turn tail</text>' merged.html").exit == 0);
}

TEST_CASE_FIXTURE(Batches, "whatever could not be played fails every report, and a merged one too") {
    write("good.sim.json", R"({"levels": "levels/level1.txt", "games": 2})");
    write("lost.fsm.json", R"({"initial": "Nowhere", "states": {"Idle": {}}})");
    for (const auto& [scenario, culprit] : std::vector<std::array<std::string, 2>>{
             {R"({"levels": "levels/level1.txt", "ghosts": "lost.fsm.json"})", "lost.fsm.json"},
             {R"({"levels": "levels/level1.txt", "gmes": 2})", "bad.sim.json"},
             {R"({"levels": "levels/level1.txt", "expect": "games < 0", "expect": "games > 0"})", "bad.sim.json"}}) {
        write("bad.sim.json", scenario);
        run("mazekit-sim run good.sim.json bad.sim.json --shard 1/1 -o 1.json");
        for (const std::string command :
             {"run good.sim.json bad.sim.json", "run bad.sim.json", "merge 1.json",
              "compare good.sim.json bad.sim.json", "sweep bad.sim.json --vary lives=1,2"}) {
            const Output output = run("mazekit-sim " + command + " --format junit");
            INFO(command, scenario);
            CHECK(output.exit == 1);
            CHECK(has(output.out, "<failure message=\"" + culprit));
        }
    }
    const std::string level = read("levels/level1.txt");
    run("mazekit-sim run levels --ghosts lost.fsm.json --format junit -o levels/level1.txt");
    CHECK(read("levels/level1.txt") == level);
}

TEST_CASE_FIXTURE(Batches, "compare pairs a level with itself, wherever a renamed one sorts") {
    run("mkdir a b; cp levels/level[12].txt a; cp a/level2.txt b; cp a/level1.txt b/level3.txt");
    run("for side in a b; do mazekit-sim run $side --games 5 --games-out $side.csv; done");
    CHECK(run("mazekit-sim compare a.csv b.csv --expect 'ticks.diff == 0'").exit == 0);
}

TEST_CASE_FIXTURE(Batches, "a leaf does not count for the state that it shares a name with") {
    write("brains/roam.fsm.json",
          R"({"initial": "Roam", "states": {"Chase": {}, "Roam": {"tree": "trees/hunt.json"}}})");
    CHECK(
        run("mazekit-sim run levels/level1.txt --games 2 --ghosts brains/roam.fsm.json --expect 'coverage.Chase == 0' "
            "--expect 'coverage.Hunt > 0'")
            .exit == 0);
}

TEST_CASE_FIXTURE(Batches, "an example game's command works from a folder with a comma in its name") {
    run("mkdir a,b; mv brains levels scenarios a,b");
    CHECK(run("mazekit-sim run a,b/scenarios/arcade.sim.json --games 2 --expect 'ticks.max < 0' | "
              "sed -n 's/.*an example game: //p' | head -1 | sh; ls game-*.replay.json")
              .exit == 0);
}

TEST_CASE("version 1 shards merge for ever") {
    const Json level = run("mazekit-sim merge --format json " + source_path("tests/version-1/shards/*"))
                           .json()["levels"]
                           .items()
                           .at(0);
    CHECK(level["outcomes"] == json(R"({"win": 40, "loss": 0, "timeout": 0})"));
    CHECK(level["metrics"]["score"]["sum"] == Json(29200));
    CHECK(level["gates"].items().at(0)["passed"] == Json(true));
}

TEST_CASE_FIXTURE(Batches, "--shard auto takes its place from a Slurm array or a GitLab job") {
    const std::string batch = "mazekit-sim run levels --games 10 --format json ",
                      shard = batch + "--shard auto -o 'shard-{shard}.json'";
    const std::string whole = run(batch).out;
    for (const std::string& launch :
         {"for i in 4 5; do SLURM_ARRAY_TASK_ID=$i SLURM_ARRAY_TASK_MIN=4 SLURM_ARRAY_TASK_COUNT=2 " + shard + "; done",
          "for i in 1 2; do CI_NODE_INDEX=$i CI_NODE_TOTAL=2 " + shard + "; done"}) {
        const Output output = run("rm -f shard-*; " + launch + " && mazekit-sim merge shard-* --format json");
        INFO(output.err);
        CHECK(output.out == whole);
    }
}

TEST_CASE("the arena's few lines of main give it batches, gates and replays") {
    const Sandbox sandbox;
    CHECK(run("arena run $SAMPLES/arena/balance.sim.json --games 300").exit == 0);
    CHECK(run("arena run $SAMPLES/arena/balance.sim.json --games 300 --set DetectionRange=30").exit == 1);
    write("hard.sim.json", R"({"set": {"enemies": 30}})");
    CHECK(run("arena compare $SAMPLES/arena/balance.sim.json hard.sim.json --games 100 --expect escaped_rate.lower")
              .exit == 0);
    CHECK(run("arena record --game 3 -o a.replay.json && arena verify . && arena why a.replay.json --tick 1 --actor 1")
              .says("Idle -> Fighting [distance <"));
    CHECK(run("mazekit-replay verify .").says("[replay-other-game]"));
}

}  // namespace
}  // namespace mazekit::test
