#include <fmt/format.h>

#include "mazekit/core/text.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

/// A game in Python that is won nine times in ten.
struct Heist : Sandbox {
    Heist() { write_game("pass"); }

    /// `before_answer` can change `result`, or go wrong.
    static void write_game(const std::string& before_answer) {
        write("game.py", fmt::format(R"(import json, os, random, sys, time
print("loading", flush=True)
open("starts", "a").write("x")
for played, line in enumerate(sys.stdin):
    ask = json.loads(line)
    game, luck = ask["game"], random.Random(ask["seed"])
    open("asked", "a").write(line)
    won = luck.random() < 1 - ask["set"].get("guards", 1) / 10
    result = {{"id": ask["id"], "outcome": "escaped" if won else "caught", "clean": won}}
    if not won: result.update(killed_by=luck.choice(["turret", "turret", "dog, big"]), alarms=2)
    {}
    print(json.dumps(result), flush=True)
)",
                                     before_answer));
    }

    /// Unless the arguments say otherwise, it saves time by starting just one worker to play a game again.
    static Output sim(const std::string& arguments) {
        return sim_as_usual(arguments + (has(arguments, "--recheck") ? "" : " --recheck 1"));
    }

    static Output sim_as_usual(const std::string& arguments) {
        return run("mazekit-sim " + arguments + " --worker 'python3 -S game.py' --outcomes escaped,caught");
    }
};

TEST_CASE_FIXTURE(Heist, "a worker starts once a job, and is asked for each game with its level and values") {
    const Output output =
        sim("sweep vault cellar --games 30 -j 2 --vary guards=1..3 --set mode=night --set fog=true --recheck 0");
    CHECK(output.exit == 0);
    CHECK(output.err.empty());
    CHECK(read("starts").size() <= 2);
    CHECK(split(read("asked"), '\n').size() == 3 * 2 * 30);
    CHECK(has(read("asked"),
              R"("level":"vault","game":0,"seed":1919475474,"set":{"mode":"night","fog":true,"guards":3}})"));
}

TEST_CASE_FIXTURE(Heist, "a --vary that is misspelt, or whose fractions have no step, is told of") {
    CHECK(sim("sweep --games 2 --set guards=1 --vary gaurds=1,2").says("did you mean \"guards\""));
    CHECK(sim("sweep --games 2 --vary guards=0.1..0.9").says("needs a step"));
}

TEST_CASE_FIXTURE(Heist,
                  "texts are tags and booleans are metrics, with any jobs or shards" * doctest::test_suite("threads")) {
    const Output output =
        sim("run --games 300 -j 1 --format json --games-out a.csv --expect 'clean.mean == escaped_rate'");
    CHECK(output.exit == 0);
    CHECK(output.err.empty());
    const Json level = output.json()["levels"].items().at(0), killers = level["tags"]["killed_by"];
    CHECK(killers.members().at(0).key == "turret");
    CHECK(killers["turret"].number() + killers["dog, big"].number() == level["outcomes"]["caught"].number());
    CHECK(level["metrics"]["alarms"]["games"] == level["outcomes"]["caught"]);
    CHECK(read("a.csv").starts_with(
        "level,game,seed,outcome,clean,alarms,killed_by\npython3,0,1919475474,escaped,1,,\n"));
    CHECK(has(read("a.csv"), ",caught,0,2,\"dog, big\"\n"));

    for (const char* shard : {"1/2", "2/2"})
        sim(fmt::format("run --games 300 -j 3 --expect 'clean.mean == escaped_rate' -o '{{shard}}.json' --shard {}",
                        shard));
    CHECK(run("mazekit-sim merge 1.json 2.json --format json").out == output.out);
    CHECK(sim("run --games 300 --report r.html").says("turret"));
    CHECK(has(read("r.html"), "turret"));
}

TEST_CASE_FIXTURE(Heist, "a worker that goes wrong fails the batch with the cause and the game") {
    for (const auto& [fault, why] :
         std::vector<std::array<std::string, 2>>{{"sys.exit(3)", "game 7, with seed"},
                                                 {"sys.exit(0)", "until its stdin closes"},
                                                 {"time.sleep(99)", "time limit"},
                                                 {"[print('x' * 999) for _ in iter(int, 1)]", "time limit"},
                                                 {"print(json.dumps(result))", "answered game 7 twice"},
                                                 {"result.update(id='seven')", "wrong id \"seven\""},
                                                 {"result.pop('id')", "without the request's \"id\""},
                                                 {"result.update(loot=float('nan'))", "NaN"},
                                                 {"result.update(outcome='escape')", "did you mean \"escaped\""}}) {
        write_game("if game == 7: " + fault);
        const Output output = sim("run --games 20 -j 1 --timeout 1");
        INFO(fault, output.err);
        CHECK(output.exit == 1);
        CHECK(output.says(why));
    }
}

TEST_CASE_FIXTURE(Heist, "the command in a failure plays that game alone") {
    write_game("if game == 7: sys.exit(3)");
    const std::string message = sim("run \"a'b\" --games 20 --set guards=2").err, lead = "to run it again: ";
    write("asked", "");
    CHECK(run(split(message.substr(message.find(lead) + lead.size()), '\n')[0]).exit == 3);
    CHECK(json(read("asked"))["level"] == Json("a'b"));
    CHECK(json(read("asked"))["set"] == json(R"({"guards": 2})"));
}

TEST_CASE_FIXTURE(Sandbox, "a worker that never reads is stopped with all that it started") {
    write("game.sh", "exec 9>lock; flock -s 9; setsid sleep 100 & sleep 100");
    CHECK(run("mazekit-sim run --worker 'sh game.sh' --outcomes done --timeout 0.3").says("must read each line"));
    CHECK(run("flock -w 20 lock true").exit == 0);
}

TEST_CASE_FIXTURE(Heist, "a worker that carries state into the next game fails every command that plays") {
    write_game("result.update(loot=played)");
    write("a.sim.json", R"({"games": 10, "jobs": 1})");
    for (const char* command : {"run a.sim.json", "compare a.sim.json a.sim.json", "sweep a.sim.json --vary guards=1,2",
                                "tune a.sim.json --vary guards=1,9 --target escaped_rate=0..1 --budget 50",
                                "run a.sim.json --games-out g.csv", "run a.sim.json --shard 1/2"}) {
        const Output output = sim_as_usual(command);
        INFO(command, output.err);
        CHECK(output.exit == 1);
        CHECK(output.says("its result differs, with loot"));
    }
}

TEST_CASE_FIXTURE(Heist, "state that only shifts the odds is caught, whatever the seed") {
    for (const char* leak : {"if luck.random() < played % 100 / 400: result.update(outcome='caught')",
                             "if played and luck.random() < 0.3: result.update(outcome='caught')",
                             "played or random.seed(1); result.update(clean=random.random() < 0.9)"}) {
        write_game(leak);
        for (int seed = 1; seed <= 8; ++seed) {
            INFO(leak, seed);
            CHECK(sim_as_usual(fmt::format("run --games 200 -j 2 --seed {}", seed)).says("its result differs"));
        }
    }
}

TEST_CASE_FIXTURE(Heist, "--resume does not turn games that differ into a pass") {
    write_game("result.update(loot=min(played, 1))");
    CHECK(sim("run --games 10 -j 1 --games-out g.csv --recheck 5").says("its result differs"));
    CHECK(sim("run --games 10 -j 1 --games-out g.csv --recheck 5 --resume").exit != 0);
}

TEST_CASE_FIXTURE(Heist, "a scenario can say what varies, or that its game is random") {
    write_game("result.update(seconds=time.time(), host=str(os.getpid()))");
    CHECK(sim("run --games 5 --varies seconds").says("with host"));
    write("a.sim.json", R"({"games": 5, "varies": ["seconds", "host"]})");
    CHECK(sim_as_usual("run a.sim.json").exit == 0);
    CHECK(sim_as_usual("compare a.sim.json a.sim.json").exit == 0);
    CHECK(sim("run --varies outcome").exit == 2);

    write_game("result.update(outcome=random.choice(['escaped', 'caught']))");
    CHECK(sim_as_usual("run --games 100").says("\"recheck\": 0"));
    write("a.sim.json", R"({"games": 100, "recheck": 0})");
    CHECK(sim_as_usual("run a.sim.json").exit == 0);
}

TEST_CASE_FIXTURE(Heist, "playing games again starts few workers, and no more at a time than there are jobs") {
    write_game(
        "import fcntl; lock = lock if played else open('lock', 'w'); fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)");
    CHECK(sim_as_usual("run --games 1000 -j 1").exit == 0);
    CHECK(read("starts").size() >= 1 + 40);
    CHECK(read("starts").size() <= 1 + 64);
    write("starts", "");
    CHECK(sim("run --recheck 3 -j 1").exit == 0);
    CHECK(read("starts").size() == 1 + 3);
}

TEST_CASE_FIXTURE(Heist, "a worker is told that it is one, also by the command in a failure") {
    write_game("sys.exit(6 + int(os.environ['MAZEKIT_WORKER']))");
    const std::string message = sim("run --build 'sh -c \"test -z $MAZEKIT_WORKER\"'").err, lead = "to run it again: ";
    CHECK(has(message, "status 7"));
    CHECK(run(split(message.substr(message.find(lead) + lead.size()), '\n')[0]).exit == 7);
    CHECK(run("mazekit-sim run --exec 'printenv MAZEKIT_WORKER' --outcomes a").says("it printed nothing"));
}

TEST_CASE_FIXTURE(Heist, "a crash leads with its error") {
    write_game("import atexit; atexit.register(print, 'leak\\n' * 30, file=sys.stderr); json.loads('{')");
    const std::string message = sim("run -j 1").err;
    CHECK(has(split(message, '\n')[0], "JSONDecodeError: Expecting property name"));
}

TEST_CASE_FIXTURE(Heist, "--game shows the request and all that the game printed") {
    write_game("print('thinking'); print('aside', file=sys.stderr)");
    const Output output = sim("run --game 3");
    for (const char* part : {R"(request: {"id":1,"level":null,"game":3,)", "loading\n", "thinking", "aside"})
        CHECK(has(output.err, part));
}

TEST_CASE_FIXTURE(Heist,
                  "a failed batch keeps its games, and --resume plays only the rest" * doctest::test_suite("threads")) {
    const std::string batch = "run a b --games 40 -j 1 --format json --games-out ";
    const std::string whole = sim(batch + "whole.csv").out;
    write_game("if game == 7 and ask['level'] == 'b': sys.exit(3)");
    CHECK(sim(batch + "g.csv").says("g.csv.partial keeps 47 finished games"));
    CHECK(run("test -e g.csv").exit == 1);
    CHECK(run("mazekit-sim compare whole.csv g.csv.partial").exit == 2);

    write_game("pass");
    for (const char* change : {"--seed 2", "--set guards=2", "c"})
        CHECK(sim(batch + "g.csv --resume " + change).says("other settings"));
    const std::string kept = read("g.csv.partial");
    const Output forgotten = sim(batch + "g.csv");
    CHECK(forgotten.exit == 2);
    CHECK(forgotten.says("add --resume"));
    write_game("if ask['level'] == 'b': result.update(clean=7)");
    const Output rebuilt = sim(batch + "g.csv --resume");
    CHECK(rebuilt.exit == 2);
    CHECK(rebuilt.says("game 2 of b gave clean"));
    CHECK(read("g.csv.partial") == kept);

    write_game("pass");
    run(R"(printf '{"level":"b","game":7,"se' >> g.csv.partial; rm asked)");
    CHECK(sim(batch + "g.csv --resume --recheck 0").out == whole);
    CHECK(split(read("asked"), '\n').size() == 20 + 80 - 47);
    CHECK(read("g.csv") == read("whole.csv"));
    CHECK(run("test -e g.csv.partial").exit == 1);
}

TEST_CASE_FIXTURE(Heist, "a second run cannot write the same file of games") {
    write_game(R"(if game == 7: os.system("mazekit-sim run --exec true --outcomes a --games-out g.csv 2> second"))");
    CHECK(sim("run --games 10 -j 1 --games-out g.csv").exit == 0);
    CHECK(has(read("second"), "another run is writing g.csv"));
    CHECK(split(read("g.csv"), '\n').size() == 11);
    CHECK(run("test -e g.csv.partial").exit == 1);
}

TEST_CASE_FIXTURE(Heist, "shards of different builds or level files do not merge") {
    const auto merge_after = [](const std::string& change) {
        sim("run vault --games 10 --shard 1/2 -o 1.json");
        run(change);
        sim("run vault --games 10 --shard 2/2 -o 2.json");
        return run("mazekit-sim merge 1.json 2.json");
    };
    write("vault", "one door");
    CHECK(merge_after("touch game.py").exit == 0);
    CHECK(merge_after("echo pass >> game.py").says("differ in the contents of game.py"));
    CHECK(merge_after("echo more >> vault").says("differ in the contents of vault"));
}

TEST_CASE_FIXTURE(Heist, "a script error fails the batch and names its game, though the worker carries on") {
    write_game("if game == 150: print('SCRIPT ERROR: no gun', file=sys.stderr)");
    const Output output = sim("run --games 20000 -j 1");
    CHECK(output.exit == 1);
    CHECK(output.says("game 150, with seed"));
    CHECK(output.says("printed a script error: SCRIPT ERROR: no gun"));
    CHECK(sim("run --game 150").exit == 1);

    write("own.sim.json", R"({"games": 200, "fail_on": ["OOPS"]})");
    CHECK(sim("run own.sim.json").exit == 0);
    write("own.sim.json", R"({"games": 200, "fail_on": "no gun"})");
    CHECK(sim("run own.sim.json").exit == 1);

    write_game("pass");
    write("game.py", read("game.py") + "print('TypeError: too late')");
    CHECK(sim("run --games 2").says("after its last game, a worker printed a script error: TypeError"));
}

TEST_CASE_FIXTURE(Heist, "a value that the game never reads stops tune, and gets a warning from sweep") {
    const std::string both = " --games 50 --vary guards=1..3 --vary Deadly=0.1,0.7";
    const Output tuned = sim("tune --target escaped_rate=0..1" + both);
    CHECK(tuned.exit == 2);
    CHECK(tuned.says("each value of \"Deadly\""));
    const Output swept = sim("sweep" + both);
    CHECK(swept.exit == 0);
    CHECK(swept.says("every other value of \"Deadly\""));
    CHECK_FALSE(swept.says("\"guards\""));

    write_game("if ask['set']['guards'] == 3 and game % 50 == 49: result.update(loot=ask['set']['Deadly'])");
    CHECK(sim("tune --target escaped_rate=0..1" + both).exit == 0);
    CHECK(sim("sweep" + both).err.empty());
}

TEST_CASE_FIXTURE(Heist, "an interrupted batch keeps its games") {
    // It waits first, since its last answers may not have been read yet.
    write_game("if game == 7: time.sleep(1); os.kill(os.getppid(), 15); time.sleep(99)");
    CHECK(sim("run -j 1 --games-out g.jsonl").says("keeps 7 finished games"));
}

TEST_CASE_FIXTURE(Heist, "--stop-early stops each level where its gates are decided, whatever the jobs" *
                             doctest::test_suite("threads")) {
    const std::string batch =
        "run --games 2000 --stop-early --format json --expect 'escaped_rate > 0.6 && clean.mean > 0.5' ";
    const Output output = sim(batch + "-j 1");
    CHECK(output.exit == 0);
    CHECK(output.json()["levels"].items().at(0)["games"].number() <= 100);
    CHECK(sim(batch + "-j 3").out == output.out);
    const Output whole = sim(batch + "--expect 'alarms.max < 3'");
    CHECK(whole.json()["levels"].items().at(0)["games"] == Json(2000));
    CHECK(whole.says("plays every game"));
    CHECK(sim("run --stop-early").exit == 2);
    CHECK(sim(batch + "--shard 1/2").exit == 2);
}

TEST_CASE_FIXTURE(Heist, "tune shows its answer as run would, on games that the search did not play") {
    const std::string search =
        "tune --games 400 --vary guards=0..10 --target escaped_rate=0.54..0.66 --format json --recheck 0 ";
    const Output output = sim(search + "-j 1");
    CHECK(output.exit == 0);
    CHECK(output.json()["reached"] == Json(true));
    CHECK(output.json()["values"] == json(R"({"guards": 4})"));
    CHECK(read("starts") == "x");
    CHECK(split(read("asked"), '\n').size() == 2 * 20 + output.json()["games"].number() + 400);
    CHECK(run("tail -n +41 asked | grep -o '\"seed\":[0-9]*' | sort | uniq -d").out.empty());
    CHECK(sim(search + "-j 3").out == output.out);
    CHECK(sim("run --games 400 --set guards=4 --format json").json()["levels"].items().at(0)["rates"] ==
          output.json()["levels"].items().at(0)["rates"]);

    const Output missed = sim("tune --games 100 --vary guards=6..9 --target escaped_rate=0.8..0.9 --budget 300");
    CHECK(missed.exit == 1);
    CHECK(missed.says("The nearest is guards=6"));
    for (const char* mistake : {"", "--target escape_rate=0..1", "--target escaped_rate=50..60",
                                "--target alarms.max=1..2", "--target alrams.mean=1..2"})
        CHECK(sim(std::string("tune --vary guards=1..3 ") + mistake).exit == 2);
}

}  // namespace
}  // namespace mazekit::test
