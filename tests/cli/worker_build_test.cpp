#include <fmt/format.h>

#include "mazekit/core/text.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

/// A repository, game/, whose build turns `score` into the ignored play.sh. Each build logs whether it found one.
struct Built : Sandbox {
    Built() {
        run("mkdir game");
        write("game/score", "1");
        write("game/.gitignore", "play.sh\n");
        write("game/build.sh", R"sh(echo building
test -e play.sh && echo warm >> "$LOG" || echo cold >> "$LOG"
echo "echo '{\"outcome\": \"win\", \"score\": $(cat score)}'" > play.sh
eval "$THEN"
)sh");
        write_scenario("a", R"("build": "sh build.sh")");
        commit("git init -q");
    }

    static void write_scenario(const std::string& name, const std::string& keys) {
        write("game/" + name + ".sim.json",
              R"({"exec": "sh play.sh {seed}", "outcomes": "win", "games": 2, )" + keys + "}");
    }

    static void commit(const std::string& change) {
        run("cd game; " + change + "; git add .; git -c user.name=T -c user.email=t@example.com commit -qm Change");
    }

    /// `then` ends each build. What the builds logged is then in `log`.
    static Output sim(const std::string& arguments, const std::string& then = "") {
        return run(fmt::format(": > log; LOG=$PWD/log THEN='{}' mazekit-sim {}", then, arguments));
    }

    static constexpr const char* since =
        "compare game/a.sim.json --since HEAD --expect 'score.a == 1 && score.b == 2' ";
};

TEST_CASE_FIXTURE(Built, "every command that plays builds once, in the scenario's folder and in silence") {
    write("game/w.sim.json", R"({"exec": "sh play.sh {n}", "outcomes": "win", "games": 2, "set": {"n": 1},
                                 "build": "sh build.sh", "timeout": 30})");
    for (const char* command : {"run game/a.sim.json game/w.sim.json", "run game/a.sim.json --game 1",
                                "compare game/a.sim.json game/w.sim.json", "sweep game/w.sim.json --vary n=1..3",
                                "tune game/w.sim.json --vary n=1 --target win_rate=0.5..1",
                                "run game/a.sim.json --games-out a.csv", "compare a.csv game/a.sim.json"}) {
        run("rm -f game/play.sh");
        const Output output = sim(command);
        INFO(command, output.err);
        CHECK(output.exit == 0);
        CHECK_FALSE(output.says("building"));
        CHECK(read("log") == "cold\n");
    }
    CHECK(sim("run game/a.sim.json --no-build").exit == 0);
    CHECK(sim("run game/a.sim.json --build 'touch here'").exit == 0);
    CHECK(read("log").empty());
    CHECK(run("test -e here").exit == 0);
    CHECK(sim("run $SAMPLES/pacman/levels/level1.txt --build true").says("only for --worker and --exec"));
}

TEST_CASE_FIXTURE(Built, "a build that fails, hangs or cannot start says so, and no game is played") {
    const Output failed = sim("run game/a.sim.json", "echo boss.c:4: error: no gun; seq 50; exit 3");
    CHECK(failed.exit == 1);
    CHECK(failed.out.empty());
    for (const char* part : {"the build exited with status 3", "(cd game && sh build.sh)", "error: no gun", "| 50"})
        CHECK(failed.says(part));
    const Output hung = sim("run game/a.sim.json --build-timeout 1", "sleep 99");
    CHECK(hung.says("the build ran past its time limit (--build-timeout 1 s)"));
    CHECK(hung.says("| building"));
    CHECK(sim("run game/a.sim.json --timeout 1", "sleep 1.2").exit == 0);
    const Output missing = sim("run game/a.sim.json --build no-such-builder");
    CHECK(missing.exit == 2);
    CHECK(missing.says("cannot run the build \"no-such-builder\""));
}

TEST_CASE_FIXTURE(Built, "no batch or side plays what another's build has made") {
    write("game/two.sh", "echo 2 > score; sh build.sh");
    write_scenario("b", R"("build": "sh two.sh", "expect": "score.mean == 2")");
    write_scenario("a", R"("build": "sh build.sh", "expect": "score.mean == 1")");
    CHECK(sim("run game/a.sim.json game/b.sim.json").exit == 0);
    CHECK(sim("compare game/a.sim.json game/b.sim.json").says("different builds in one folder"));
    write("far.sim.json",
          R"({"exec": "sh game/play.sh", "outcomes": "win", "games": 2, "build": "cp game/score game/play.sh"})");
    CHECK(sim("compare game/a.sim.json far.sim.json").says("B's build has replaced play.sh"));
}

TEST_CASE_FIXTURE(Built, "shards merge if their builds made the same game from the same script") {
    const auto merge_after = [](const std::string& change) {
        sim("run game/a.sim.json --shard 1/2 -o 1.json");
        run(change);
        sim("run game/a.sim.json --shard 2/2 -o 2.json");
        return run("mazekit-sim merge 1.json 2.json");
    };
    CHECK(merge_after("rm game/play.sh").exit == 0);
    CHECK(merge_after("echo 2 > game/score").says("the contents of play.sh"));
    CHECK(merge_after("echo true >> game/build.sh").says("the contents of build.sh"));
}

TEST_CASE_FIXTURE(Built, "--since builds each side, and keeps the old one only as its build left it") {
    write("game/score", "2");
    const auto builds_after = [](const std::string& change) {
        run(change);
        CHECK_MESSAGE(sim(since).exit == 0, change);
        return read("log");
    };
    const std::string kept = "cd \"$XDG_CACHE_HOME\"/mazekit/since/*/at-HEAD-* && ";
    CHECK(builds_after("true") == "cold\ncold\n");
    CHECK(builds_after(kept + "mkdir saves; touch saves/1") == "warm\nwarm\n");
    CHECK(run(kept + "test ! -e saves").exit == 0);
    CHECK(builds_after(kept + "echo 7 > score") == "cold\nwarm\n");
    CHECK(builds_after(kept + "rm score") == "cold\nwarm\n");
    CHECK(sim(since, "echo 7 > score; kill -9 $PPID").exit != 0);
    CHECK(builds_after("true") == "cold\nwarm\n");
    CHECK(run("git -C game status --short").out == " M score\n");
}

TEST_CASE_FIXTURE(Built, "--since keeps few old sides, and two runs do not share one") {
    for (int score = 2; score < 8; ++score) {
        commit(fmt::format("echo {} > score", score));
        CHECK(sim(fmt::format("compare game/a.sim.json --since HEAD --expect 'score.a == {}'", score)).exit == 0);
    }
    CHECK(run("ls -d \"$XDG_CACHE_HOME\"/mazekit/since/*/at-* | wc -l").out == "4\n");

    write("again.sh", "cd \"$(dirname \"$LOG\")\"; THEN= mazekit-sim compare game/a.sim.json --since HEAD");
    CHECK(sim("compare game/a.sim.json --since HEAD", "test -e .git || sh \"${LOG%log}again.sh\"").exit == 0);
    CHECK(read("log") == "warm\ncold\nwarm\nwarm\n");
    CHECK(run("LOG=$PWD/log XDG_CACHE_HOME=$PWD/log mazekit-sim compare game/a.sim.json --since HEAD").exit == 0);
}

TEST_CASE_FIXTURE(Built, "a revision from before the build gets today's") {
    write_scenario("a", R"("seed": 1)");
    commit("true");
    write("game/score", "2");
    write("game/play.sh", R"(echo '{"outcome": "win"}')");
    CHECK(sim(since).says("give the scenario a \"build\""));
    write_scenario("a", R"("build": "sh build.sh")");
    CHECK(sim(since).exit == 0);
}

TEST_CASE_FIXTURE(Built, "the command in the old side's failure works afterwards") {
    const std::string message = sim(since, "test -e .git || echo exit 9 > play.sh").err, lead = "to run it again: ";
    CHECK(has(message, "this is the old side"));
    CHECK(run(split(message.substr(message.find(lead) + lead.size()), '\n')[0]).exit == 9);
}

}  // namespace
}  // namespace mazekit::test
