#include "mazekit/core/text.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

struct Recorded : Sandbox {
    Recorded() {
        REQUIRE(run("cp -r $SAMPLES/pacman/* . && mazekit-replay record levels/level3.txt --game 2 --ghosts "
                    "brains/enemy.fsm.json,random -o a.replay.json")
                    .exit == 0);
    }

    /// The rule that `verify` gives once the replay has been through this sed script.
    static std::string rule_after(const std::string& edit) {
        const Output output =
            run("sed -E '" + edit +
                "' a.replay.json > b.json; cmp -s a.replay.json b.json || mazekit-replay verify b.json --format json");
        INFO(edit);
        REQUIRE(output.exit == 1);
        return output.json()["diagnostics"].items()[0]["rule"].text();
    }
};

TEST_CASE("version 1 replays verify for ever") {
    CHECK(run("mazekit-replay verify " + source_path("tests/version-1/pacman")).out == "5 files: no problems\n");
    CHECK(run("arena verify " + source_path("tests/version-1/arena")).out == "1 file: no problems\n");
}

TEST_CASE_FIXTURE(Recorded, "a replay is the batch's game, is small, and needs no other file") {
    run("mazekit-sim run levels/level3.txt --game 2 --ghosts brains/enemy.fsm.json,random --games-out g.jsonl; rm -r "
        "levels brains");
    CHECK(json(read("a.replay.json"))["result"] == json(read("g.jsonl")).erase("level").erase("game").erase("seed"));
    CHECK(read("a.replay.json").size() < 40'000);
    CHECK(run("mazekit-replay verify .").exit == 0);
    CHECK(run("mazekit-replay verify . --current").says("[replay-source-missing]"));
}

TEST_CASE_FIXTURE(Recorded, "a seed above 2^53 survives JavaScript") {
    const std::string rewrite =
        "node -e 'fs.writeFileSync(`a.replay.json`, JSON.stringify(require(`./a.replay.json`)))' && ";
    run("mazekit-replay record levels/level1.txt --seed 18446744073709551615 -o a.replay.json");
    CHECK(run(rewrite + "mazekit-replay verify a.replay.json").exit == 0);

    // The first release wrote it as a number.
    run("mazekit-replay record levels/level1.txt --seed 9007199254740993 -o a.replay.json");
    CHECK(run(R"(sed -i 's/"9007199254740993"/9007199254740993/' a.replay.json && mazekit-replay verify a.replay.json)")
              .exit == 0);
    CHECK(run(rewrite + "mazekit-replay verify a.replay.json").says("rounded its seed"));
}

TEST_CASE_FIXTURE(Recorded, "changing any one thing that affects the game makes verify fail") {
    for (const char* edit :
         {R"(s/"seed": 1/"seed": 2/)", R"(s/"game": 2/"game": 3/)", R"(s/"lives": 3/"lives": 4/)",
          R"(s/"ghost_speed": 100/"ghost_speed": 99/)", R"(s/"release_ticks": 100/"release_ticks": 101/)",
          R"(s/"DetectionRange": 10/"DetectionRange": 4/)", "s/distance > 3/distance > 5/",
          R"(s/"name": "random"/"name": "greedy"/)", R"(0,/#\.\./s//#_./)", R"(s/"score": [0-9]+/"score": 1/)",
          R"(s/"hash": ".*"/"hash": "0"/)"}) {
        CHECK(rule_after(edit) == "replay-diverged");
    }
}

TEST_CASE_FIXTURE(Recorded,
                  "verify tells a damaged file and a newer version from a divergence, whose first tick it gives") {
    CHECK(rule_after("40,$d") == "replay-damaged");
    CHECK(rule_after(R"(s/"Flee"/"Fly"/)") == "replay-damaged");
    CHECK(rule_after(R"(s/"version": 1/"version": 2/)") == "replay-newer");
    CHECK(run(R"(sed -i 's/"max_ticks": 20000/"max_ticks": 50/' a.replay.json; mazekit-replay verify .)")
              .says("at tick 50"));
}

TEST_CASE_FIXTURE(Recorded, "--current passes an edit that changes no move, and --update accepts one that does") {
    CHECK(run("sed -i s/Idle/Doze/ brains/enemy.fsm.json; mazekit-replay verify . --current").exit == 0);
    run(R"(sed -i 's/"DetectionRange": 10/"DetectionRange": 40/' brains/enemy.fsm.json)");
    CHECK(run("mazekit-replay verify .").exit == 0);
    CHECK(run("mazekit-replay verify . --current").says("first differs at tick 1 (ghost 1"));
    CHECK(run("mazekit-replay verify . --update").says("updated a.replay.json"));
    CHECK(run("mazekit-replay verify . --current").exit == 0);
}

TEST_CASE_FIXTURE(Recorded, "why gives the state, each guard with its values, the path and the move") {
    const Output ghost = run("mazekit-replay why a.replay.json --tick 1 --actor 1");
    CHECK(ghost.says("State: Idle"));
    CHECK(ghost.says("Idle -> Chase [distance < DetectionRange is false with distance = "));
    const Output player = run("mazekit-replay why a.replay.json --tick 2 --actor player");
    CHECK(player.says("decided at tick 1"));
    CHECK(player.says("Eat (SeekPellet): success"));
    CHECK(player.says("Move: x "));
    CHECK(run("mazekit-replay why a.replay.json --tick 1 --actor 99").exit == 2);
}

TEST_CASE_FIXTURE(Recorded, "why gives the way that a ghost chose, and the aim of the leaf that chose it") {
    write("hall.txt", "#########\n#.@___&##\n#########\n");
    const auto why = [&](const std::string& tree) {
        write("brains/ghost.json", tree);
        run("mazekit-replay record hall.txt --ghosts brains/ghost.json --set max_ticks=2 -o a.replay.json");
        return run("mazekit-replay why a.replay.json --tick 1 --actor 1");
    };
    CHECK(why(R"({"type": "Chase"})").says("At (6, 1) it chose left, aiming at (2, 1).\n"));
    CHECK(why(R"({"type": "AimAtPlayer", "properties": [{"name": "Ahead", "value": 4}]})").says("at (-2, 1).\n"));
    CHECK(why(R"({"type": "AimAtCorner", "properties": [{"name": "Corner", "value": "BottomRight"}]})")
              .says("it chose left, aiming at (8, 2).\n"));
    CHECK(why(R"({"type": "Sequence", "childNodes": [{"type": "Chase"}, {"type": "Wander"}]})")
              .says("At (6, 1) it chose left.\n"));
}

TEST_CASE_FIXTURE(Sandbox, "why ends a move at a touch, and not where the actor is placed afterwards") {
    write("kill.txt", "#########\n#.@___&_#\n#########\n");
    write("meal.txt", "#########\n#.@*__&_#\n#########\n");
    write("right.keys", "1 R\n");
    run("for g in kill meal; do mazekit-replay record $g.txt --keys right.keys --ghosts greedy -o $g.json; done");
    const Output killer = run("mazekit-replay why kill.json --tick 7 --actor 1");
    CHECK(killer.says("Move: x 18 -> 17,"));
    CHECK(killer.says("Then ghost 1 kills the player."));
    CHECK(run("mazekit-replay why kill.json --tick 7").says("Move: x 14 -> 15,"));
    const Output next = run("mazekit-replay why kill.json --tick 8 --actor 1");
    CHECK(next.says("Move: x 24 -> 23,"));
    CHECK_FALSE(next.says("Then"));
    const Json eaten = run("mazekit-replay why meal.json --tick 8 --actor 1 --format json").json();
    CHECK(eaten["move"]["x"].texts() == Texts{"19", "18"});
    CHECK(eaten["touch"] == Json("the player defeats ghost 1"));
}

TEST_CASE_FIXTURE(Sandbox, "keys steer the player, trace shows each tick, and diff finds where two games part") {
    write("level.txt", "#####\n#.@.#\n#####\n");
    write("a.keys", "\xEF\xBB\xBF# go back\r\n5 r\r\n");
    write("b.keys", "1 R\n5 L\n");
    run("for g in a b; do mazekit-replay record level.txt --keys $g.keys -o $g.json; mazekit-replay trace $g.json -o "
        "$g.jsonl; done");
    const Texts trace = split(read("a.jsonl"), '\n');
    CHECK(trace.size() == 12);
    CHECK(json(trace[3]) == json(R"({"tick": 4, "score": 10, "deaths": 0, "player": [4, 4], "ghosts": []})"));
    const Output parting = run("mazekit-replay diff a.json b.json");
    CHECK(parting.exit == 1);
    CHECK(parting.says("They part at tick 1: the player, x: 7 -> 9"));
    CHECK(run("mazekit-replay diff a.json a.jsonl").exit == 0);
    write("bad.keys", "1 R\nsoon L\n");
    CHECK(run("mazekit-replay record level.txt --keys bad.keys -o c.json").says("bad.keys:2:1: error:"));
}

TEST_CASE_FIXTURE(Sandbox, "diff takes the traces of somebody's own game") {
    write("a.jsonl", "{\"tick\": 7, \"guards\": [{\"hp\": 3}]}\n{\"tick\": 8, \"guards\": [{\"hp\": 3}]}\n");
    write("b.jsonl", "{\"guards\": [{\"hp\": 3.0}], \"tick\": 7}\r\n{\"tick\": 8, \"guards\": [{\"hp\": 2}]}");
    CHECK(run("mazekit-replay diff a.jsonl b.jsonl").says("They part at tick 8: guards[0], hp: 3 -> 2"));
    CHECK(run("touch none.jsonl; mazekit-replay diff none.jsonl none.jsonl").exit == 2);
}

TEST_CASE_FIXTURE(Sandbox, "a batch saves a few replays of each outcome, and replaces none without --force") {
    const std::string batch =
        "mazekit-sim run $SAMPLES/pacman/levels/level1.txt --games 300 --player greedy --save-replays kept";
    CHECK(run(batch).says("to play it again: mazekit-replay record"));
    CHECK(run("mazekit-replay verify kept --current").out == "10 files: no problems\n");
    CHECK(run(batch).exit == 2);
    CHECK(run(batch + " --force").exit == 0);
}

}  // namespace
}  // namespace mazekit::test
