#include "mazekit/core/ranges.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

struct Campaign : Sandbox {
    Campaign() {
        run("mkdir levels");
        write("levels/level2.txt", "#####\n#@..#\n#####\n");
        write("levels/level10.txt", "#######\n#@....#\n#######\n");
    }

    static Output play(const std::string& keys, const std::string& arguments = "--format json") {
        write("a.sim.json", R"({"games": 2, "player": "greedy", )" + keys + '}');
        return run("mazekit-sim run a.sim.json " + arguments);
    }

    static Texts names(const Output& output) {
        return collect(output.json()["levels"].items(), [](const Json& level) { return level["level"].text(); });
    }
};

TEST_CASE_FIXTURE(Campaign, "previous is the level before, in the order written and in a folder's natural order") {
    const std::string gate = R"(, "expect": "pellets.mean > previous.pellets.mean")";
    const Output output = play(R"("levels": "levels")" + gate);
    CHECK(output.exit == 0);
    CHECK(names(output) == Texts{"levels/level2.txt", "levels/level10.txt"});
    CHECK(output.json()["levels"].items().at(0)["gates"].items().at(0)["skipped"] == Json(true));
    CHECK(play(R"("levels": "levels")" + gate, "--sort pellets:desc").says("2 gates: 1 passed, 0 failed, 1 skipped"));
    CHECK(play(R"("levels": "levels")" + gate, "--format junit").says("<skipped/>"));
    CHECK(play(R"("levels": ["levels/level10.txt", "levels/level2.txt"])" + gate).exit == 1);
    CHECK(play(R"("levels": "levels/level2.txt")" + gate).exit == 2);
    CHECK(
        play(R"("levels": "levels", "expect": "previous.winrate > 0")", "").says("did you mean \"previous.win_rate\""));
}

TEST_CASE_FIXTURE(Campaign, "a level's own values and gates add to the scenario's, also through shards") {
    const std::string keys = R"("set": {"max_ticks": 5}, "expect": "ticks.max < 9", "levels": ["levels/level10.txt",
        {"level": "levels/level10.txt", "set": {"max_ticks": 7}, "expect": ["ticks.max == 7", "win_rate == 1"]}])";
    const Output output = play(keys);
    CHECK(names(output) == Texts{"levels/level10.txt", "levels/level10.txt (max_ticks=7)"});
    CHECK(output.says("4 gates: 3 passed, 1 failed"));
    CHECK(output.says("record levels/level10.txt --seed 1 --game 0 --player greedy --set max_ticks=7"));
    play(keys, "--shard 1/2 -o 1.json");
    play(keys, "--shard 2/2 -o 2.json");
    CHECK(run("mazekit-sim merge 1.json 2.json --format json").out == output.out);
    CHECK(play(keys, "--set max_ticks=3").says("ticks.max = 3\nFAIL"));
    CHECK(play(R"("levels": [{"level": "levels", "sett": {}}])", "").says("did you mean \"set\""));
}

TEST_CASE_FIXTURE(Campaign, "a first level's own gate cannot name previous, unless it is a folder's") {
    const std::string gate = R"(", "expect": "pellets.mean > previous.pellets.mean"}, "levels/level10.txt"])";
    const Output output = play(R"("levels": [{"level": "levels/level2.txt)" + gate);
    CHECK(output.exit == 2);
    CHECK(output.says("levels/level2.txt is the first"));
    CHECK(play(R"("levels": [{"level": "levels)" + gate).exit == 0);
}

TEST_CASE_FIXTURE(Campaign,
                  "a report has each level's own values, and keeps an order that happens to be alphabetical") {
    const std::string keys = R"("set": {"lives": 2, "ghost_speed": 80},
        "levels": [{"level": "levels/level10.txt", "set": {"ghost_speed": 60, "max_ticks": 99}}, "levels/level2.txt"])";
    play(keys, "--report run.html");
    play(keys, "--report unused.html --shard 1/1 -o 1.json");
    run("mazekit-sim merge 1.json --report merged.html");
    for (const std::string& page : {read("run.html"), read("merged.html")}) {
        CHECK(has(page, "<dt>set</dt><dd>lives=2</dd><dt>ghost_speed by level</dt><dd>60, 80</dd>"));
        CHECK(has(page, "<dt>max_ticks by level</dt><dd>99, not set</dd>"));
        CHECK(page.find(">level10.txt</span>") < page.find(">level2.txt</span>"));
        CHECK(has(page, ">level2.txt</span>"));
    }
}

TEST_CASE_FIXTURE(Campaign, "games of another legend are neither resumed nor merged") {
    const auto use_legend = [](const std::string& dot) {
        write("levels/legend.json", R"({"extends": "pacman", "symbols": {"x": ")" + dot + R"("}})");
    };
    write("levels/level2.txt", "######\n#@..x#\n######\n");
    const std::string keys = R"("levels": "levels")";
    use_legend("floor");
    play(keys, "--shard 1/2 -o 1.json");
    CHECK(play(keys, "--games-out g.csv --expect '1 / loss_rate > 0'").says("keeps 4 finished games"));
    use_legend("wall");
    play(keys, "--shard 2/2 -o 2.json");
    CHECK(run("mazekit-sim merge 1.json 2.json").says("differ in levels"));
    CHECK(play(keys, "--games-out g.csv --resume").says("other settings, levels or legends"));
    use_legend("floor");
    CHECK(play(keys, "--games-out g.csv --resume").exit == 0);
}

TEST_CASE_FIXTURE(Campaign, "a sweep plays every combination, and marks those that pass") {
    const Output output =
        run("mazekit-sim sweep levels --games 2 --vary player=greedy,careful --vary max_ticks=10,40 "
            "--expect 'win_rate == 1' --format json --report r.html");
    CHECK(names(output).size() == 8);
    CHECK(output.json()["passing"] ==
          json(R"([{"player": "greedy", "max_ticks": 40}, {"player": "careful", "max_ticks": 40}])"));
    CHECK(has(read("r.html"), "player=careful, max_ticks=40: 100.0%, pass"));
    CHECK(run("mazekit-sim sweep levels --vary lives=1,2 --vary lives=3").exit == 2);
}

TEST_CASE_FIXTURE(Campaign, "--since compares with a commit, and leaves the work tree and the index alone") {
    play(R"("levels": "levels")", "--games-out old.csv");
    run("cp -r $SAMPLES/pacman/brains .; git init -q; git add .; git -c user.name=T -c user.email=t@example.com commit "
        "-qm Start");
    write("levels/level2.txt", "######\n#@...#\n######\n");
    run("git mv levels/level10.txt levels/level11.txt; sed -i 's/Turn tail/Run off/' brains/trees/*.json");
    const std::string state = "cksum .git/index; find . -type f | sort", before = run(state).out;

    const Output output =
        run("cd levels; mazekit-sim compare ../a.sim.json --since HEAD --format json --expect 'pellets.diff == 1'");
    CHECK(output.exit == 0);
    CHECK(output.json()["added"].items().size() == 1);
    CHECK(output.json()["removed"].texts() == Texts{"../levels/level10.txt"});
    CHECK(run("mazekit-sim compare a.sim.json --since HEAD").out == run("mazekit-sim compare old.csv a.sim.json").out);
    CHECK(run("mazekit-sim compare a.sim.json old.csv --expect 'pellets.diff == -1'").exit == 0);
    CHECK(run("mazekit-tree diff brains --since HEAD").says("Run off"));
    CHECK(run("mazekit-sim compare a.sim.json --since nowhere").says("does not know the revision"));
    CHECK(run(state).out == before);
}

}  // namespace
}  // namespace mazekit::test
