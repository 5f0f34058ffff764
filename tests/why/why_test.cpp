#include <limits>

#include "mazekit/aitest/subject.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/fsm/read.hpp"
#include "mazekit/owl/starter.hpp"
#include "mazekit/why/route.hpp"
#include "mazekit/why/story.hpp"
#include "runtime/engine.hpp"
#include "support/random_brains.hpp"

namespace mazekit::test {
namespace {

/// One agent that records itself, through the C API. `answer` stands for the ticks of all its code.
class RecordedGame : public Engine {
public:
    RecordedGame(const std::string& file, double seconds) : Engine(file) {
        for (const mazekit_kind kind : {MAZEKIT_LEAF, MAZEKIT_CONDITION, MAZEKIT_SERVICE}) {
            for (int index = 0; const char* name = mazekit_name(brain(), kind, index); ++index)
                bind(kind, name, [this, type = std::string(name)] { return answer(type); });
        }
        one = agent();
        mazekit_record(one.get(), seconds, 1 << 20);
    }

    void set(const char* name, double number) { mazekit_set_number(one.get(), slot(name), number); }

    [[nodiscard]] std::string bytes() const {
        std::string all(mazekit_recording(one.get(), nullptr, 0), '\0');
        mazekit_recording(one.get(), all.data(), all.size());
        return all;
    }

    std::function<int(const std::string&)> answer = [](const std::string&) { return MAZEKIT_RUNNING; };
    Agent one{nullptr, mazekit_free_agent};
};

why::Recorded random_game(int seed, double seconds) {
    Random random(seed);
    why::Recorded recorded{"a.recording"};
    recorded.machine = machine_of({any_tree(random, 3), any_tree(random, 3)}, any_machine(random), {});
    RecordedGame game(fsm::compile_to_file(*recorded.machine, {}), seconds);
    game.answer = [&](const std::string& type) {
        if (type == "S") game.set("n", random.pick(4));
        if (random.pick(8) == 0) mazekit_random(game.one.get());
        return static_cast<int>(random.pick(type == "Flag" ? 2 : 3));
    };
    for (int tick = 0; tick < 60; ++tick) {
        if (random.pick(3) == 0) game.set("n", random.pick(4));
        if (random.pick(5) == 0) game.set("hit", random.pick(3));
        if (random.pick(40) == 0) mazekit_halt(game.one.get(), bt::from_seconds(tick));
        game.tick(game.one, tick);
    }
    REQUIRE(runtime::read_recording(game.bytes(), recorded.recording) == nullptr);
    return recorded;
}

TEST_CASE("a random brain's recording plays exactly on its sources, from the start or from mid-game") {
    for (int seed = 0; seed < rounds(200); ++seed) {
        const why::Recorded recorded = random_game(seed, seed % 2 == 0 ? 100 : 20);
        const why::Story story = why::tell(recorded, {});
        INFO(seed, ": ", story.text);
        CHECK((recorded.recording.first_tick > 0) == (seed % 2 == 1));
        CHECK(story.is_exact);
    }
}

TEST_CASE("a route to a random brain's last transition passes as a test, and takes that transition") {
    int tried = 0, found = 0;
    for (int seed = 0; seed < rounds(40); ++seed) {
        INFO(seed);
        const why::Recorded recorded = random_game(seed, seed % 2 == 0 ? 100 : 20);
        why::Rerun rerun(recorded);
        why::Goal goal;
        while (const auto moment = rerun.next()) {
            if (!moment->is_halt) goal.moments.push_back(*moment);
        }
        while (!goal.moments.empty() && goal.moments.back().transition == nullptr) goal.moments.pop_back();
        if (goal.moments.empty()) continue;
        ++tried;
        const std::optional<why::Route> route = why::find_route(recorded, rerun, goal);
        if (!route) continue;
        ++found;
        Findings findings;
        aitest::Subject subject(route->file, recorded.machine, findings);
        std::string trace;
        CHECK_FALSE(aitest::play_case(subject, subject.file.cases[0], &trace));
        const std::string last_tick = trace.substr(trace.rfind("  step "));
        CHECK(has(last_tick, recorded.machine->name_of(*goal.moments.back().transition)));
        CHECK(has(last_tick, "]: taken"));
    }
    CHECK(tried > rounds(40) / 2);
    CHECK(found == tried);
}

/// Once it is woken it swings, until a hit stuns it. Its fault is that a shield does not stop that.
struct Ogre : Sandbox {
    Ogre() {
        owl::create_project("");
        Json project = json(read("owl-bt.json"));
        project.set("nodes", Json(project["nodes"]).push(json(R"({"name": "Swing"})")));
        write("owl-bt.json", to_text(project));
        write("swing.json", to_text(Sketch("Sequence", {wait(0.5), "Swing"}).json));
        write_machine("hit > 1");
    }

    static void write_machine(const std::string& stun, const std::string& count = "stuns + 1") {
        write("ogre.fsm.json", R"({"inputs": ["distance", "shield"], "events": ["hit", "wake"], "params": {"Daze": 1},
          "set": {"stuns": "0"}, "initial": "Asleep", "states": {
            "Asleep": {"transitions": [{"to": "Fighting", "when": "wake > 41"}]},
            "Fighting": {"tree": "swing.json", "transitions": [
              {"to": "Stunned", "when": ")" +
                                   stun + R"(", "set": {"stuns": ")" + count + R"("}},
              {"to": "Asleep", "when": "distance > 50"}]},
            "Stunned": {"transitions": [{"to": "Fighting", "when": "state_time >= Daze"}]}}})");
    }

    static std::string brain_of(const std::string& path) {
        owl::Workspace workspace;
        Findings findings;
        return fsm::compile_to_file(*fsm::read_machine_or_tree(path, workspace, findings), {});
    }

    /// Twenty seconds at 60 uneven ticks each. It is hit at ticks 300 and 1150, and has its shield up at the second.
    static void play(double seconds, double daze = 1) {
        RecordedGame game(brain_of("ogre.fsm.json"), seconds);
        game.answer = [](const std::string&) { return MAZEKIT_SUCCESS; };
        const mazekit_value value{MAZEKIT_NUMBER, daze, nullptr};
        if (daze != 1) REQUIRE(mazekit_set_agent_parameter(game.one.get(), "Daze", &value, nullptr) == 0);
        Random random(1);
        for (int tick = 0; tick < 1200; ++tick) {
            game.set("distance", 10 * random.fraction());
            game.set("shield", tick > 1100 ? 1 : 0);
            if (tick == 30) game.set("wake", 99);
            if (tick == 300 || tick == 1150) game.set("hit", 2);
            game.tick(game.one, tick / 60.0 + (tick % 10 == 0 ? 0 : 0.004 * random.fraction()));
        }
        write("a.recording", game.bytes());
    }

    static Json steps() { return json(read("a.test.json"))["cases"].items()[0]["steps"]; }
};

TEST_CASE_FIXTURE(Ogre, "why finds the source, gives each reason, and folds what repeats") {
    play(100);
    const Output told = run("mazekit-fsm why a.recording");
    CHECK(told.exit == 0);
    CHECK(told.says("tick 300, at 5 s, to Stunned\n  Fighting -> Stunned [hit > 1 is true with hit = 2]: taken"));
    CHECK(told.says("Wait [its time was up]: success"));
    CHECK(told.says("Swing [the game said so]: success"));
    CHECK(told.says("more times"));
    CHECK_FALSE(told.says("not taken"));
    CHECK(told.out.ends_with("ogre.fsm.json plays the recording's 1,200 ticks exactly\n"));
    CHECK(std::ranges::count(told.out, '\n') < 70);

    const Output moment = run("mazekit-fsm why a.recording --at 5");
    CHECK(moment.out == run("mazekit-fsm why a.recording ogre.fsm.json --tick 300").out);
    CHECK(moment.says("Fighting -> Asleep: not tried"));
    CHECK(moment.says("stuns: 1 (was 0)"));
    CHECK(run("mazekit-fsm why a.recording --tick 299").says("[hit > 1 is false with hit unset]: not taken"));
    for (const std::string wrong :
         {"--tick 1200", "--at 21", "--at soon", "--at 1 --tick 1", "nowhere", "swing.json", "--expect true"})
        CHECK(run("mazekit-fsm why a.recording " + wrong).exit == 2);
}

TEST_CASE_FIXTURE(Ogre, "changed sources are told by the first tick at which they act otherwise") {
    play(100);
    const auto after = [](const std::string& stun, const std::string& count) {
        write_machine(stun, count);
        return run("mazekit-fsm why a.recording");
    };
    const Output mended = after("hit > 1 && !shield", "stuns + 1");
    CHECK(mended.exit == 1);
    CHECK(mended.says("the recording at tick 1150"));
    CHECK(mended.says(R"(the sources stay in "Fighting", but the game's brain went to "Stunned")"));
    CHECK(run("mazekit-fsm why a.recording --test a.test.json").exit == 2);
    CHECK(after("hit > 1", "stuns + 2").says(R"(tick 300, at 5 s: the sources leave "stuns" at 2, but)"));
    const Output alike = after("hit >= 2", "stuns + 1");
    CHECK(alike.exit == 0);
    CHECK(alike.says("not the very brain"));
    write("swing.json", to_text(Sketch("Sequence", {wait(0.25), "Swing"}).json));
    CHECK(after("hit > 1", "stuns + 1").says(R"(the sources tick the leaf "Swing", but the game's brain did not)"));
}

TEST_CASE_FIXTURE(Ogre, "a damaged recording is refused") {
    play(2);
    std::string bytes = read("a.recording");
    write("cut.recording", bytes.substr(0, bytes.size() - 9));
    bytes[bytes.size() / 2] ^= 1;
    write("flipped.recording", bytes);
    for (const std::string name : {"cut.recording", "flipped.recording", "swing.json"}) {
        const Output told = run("mazekit-fsm why " + name);
        CHECK(told.exit == 1);
        CHECK(told.says("recording-damaged"));
        CHECK(told.out == "");
    }
}

TEST_CASE_FIXTURE(Ogre, "a fault goes from a recording to a test that fails until it is mended") {
    SUBCASE("from the start") { play(100); }
    SUBCASE("from mid-game, when the event that woke it is long gone") { play(3); }
    SUBCASE("with a parameter of the agent's own") { play(100, 2.5); }
    const Output made = run(R"(mazekit-fsm why a.recording --test a.test.json --expect 'state != "Stunned"')");
    INFO(made.out, made.err);
    REQUIRE(made.exit == 0);
    CHECK(made.says("the last transition"));
    CHECK(made.says("tick 1150"));
    CHECK(steps().items().size() <= 3);
    const Output failing = run("mazekit-tree test a.test.json");
    CHECK(failing.exit == 1);
    CHECK(failing.says(R"("!in.Stunned" does not hold)"));
    write_machine("hit > 1 && !shield");
    CHECK(run("mazekit-tree test a.test.json").exit == 0);
}

TEST_CASE_FIXTURE(Ogre, "a count from before the recording is played up to, so that mending it mends the test") {
    play(3);
    REQUIRE(run("mazekit-fsm why a.recording --test a.test.json --expect 'stuns < 2'").says("finds a way in"));
    CHECK_FALSE(has(to_text(steps()), "\"stuns\":"));
    CHECK(run("mazekit-tree test a.test.json").exit == 1);
    write_machine("hit > 1", "1");
    CHECK(run("mazekit-tree test a.test.json").exit == 0);
}

TEST_CASE_FIXTURE(Ogre, "with nothing expected the test passes, and holds the brain to what it did") {
    play(100, 2.5);
    REQUIRE(run("mazekit-fsm why a.recording --test a.test.json --tick 450").says("Stunned -> Fighting"));
    CHECK(steps().items()[0]["set"]["Daze"] == 2.5);
    CHECK(steps().items().back()["expect"]["state"] == "Fighting");
    CHECK(run("mazekit-tree test a.test.json").exit == 0);
    CHECK(run("mazekit-fsm why a.recording --test a.test.json").exit == 2);
    write_machine("hit > 2");
    CHECK(run("mazekit-tree test a.test.json").exit == 1);
}

TEST_CASE_FIXTURE(Ogre, "an expectation that is not broken, or makes no sense, writes no test") {
    play(100);
    const auto expecting = [](const std::string& rest) {
        return run("mazekit-fsm why a.recording --test a.test.json --expect " + rest);
    };
    CHECK(expecting("'stuns < 9'").says("holds all through"));
    CHECK(expecting("'!in.Stunned' --tick 5").says("it last stops holding at tick 1150"));
    CHECK(expecting(R"('state != "Stuned"')").says(R"(did you mean "in.Stunned")"));
    CHECK(expecting("'stuns <'").exit == 1);
    CHECK_FALSE(path_exists("a.test.json"));
    CHECK(expecting("'stuns == 0'").says("tick 300"));
}

TEST_CASE_FIXTURE(Ogre, "a lone tree's test gets the draws that the game had") {
    const Sketch rare = Sketch("Swing").key("label", "Rare").under(Sketch("RandomChance").with("Probability", 0.02));
    write("luck.json", to_text(Sketch("RandomSelector", {"Succeed", "Succeed", rare}).json));
    RecordedGame game(brain_of("luck.json"), 100);
    game.answer = [](const std::string&) { return MAZEKIT_SUCCESS; };
    for (int tick = 0; tick < 2000; ++tick) game.tick(game.one, tick / 10.0);
    write("a.recording", game.bytes());
    const Output told = run("mazekit-fsm why a.recording");
    CHECK(told.says("each like some tick above"));
    CHECK(std::ranges::count(told.out, '\n') < 150);
    REQUIRE(run("mazekit-fsm why a.recording --test sub.test.json --expect '!ran.Rare'").exit == 0);
    CHECK(run("mazekit-tree test sub.test.json").says(R"(step 1: "!ran.Rare" does not hold)"));
}

TEST_CASE_FIXTURE(Ogre, "a fault that needs a slow frame gets one, and a recording may end inside a tick") {
    write_machine("state_time > 0.7 && !succeeded && distance > 3");
    RecordedGame game(brain_of("ogre.fsm.json"), 100);
    game.answer = [&](const std::string&) {
        write("inside.recording", game.bytes());
        return MAZEKIT_SUCCESS;
    };
    game.set("wake", 99);
    for (int tick = 0; tick <= 5; ++tick) game.tick(game.one, tick / 10.0);
    const Output told = run("mazekit-fsm why inside.recording");
    CHECK(told.exit == 0);
    CHECK(told.says("tick 5, at 0.5 s, in Fighting, as far as it was recorded"));

    write("ogre.fsm.json", R"({"initial": "Leaping", "states": {"Landed": {}, "Lost": {}, "Leaping": {"transitions": [
        {"to": "Landed", "when": "state_time > 0.5 && state_time < 0.7"}, {"to": "Lost", "when": "state_time > 1"}]}}})");
    RecordedGame slow(brain_of("ogre.fsm.json"), 100);
    for (const double time : {0.0, 0.1, 0.2, 0.3, 0.4, 0.8, 0.9, 1.0, 1.1}) slow.tick(slow.one, time);
    write("a.recording", slow.bytes());
    REQUIRE(run("mazekit-fsm why a.recording --test a.test.json --expect '!in.Lost'").exit == 0);
    CHECK(json(read("a.test.json"))["dt"] == 0.4);
}

TEST_CASE_FIXTURE(Ogre, "a moment of a wrapped ring, late in a session, is reached by setting the clock") {
    write("late.fsm.json", R"({"events": ["hit"], "initial": "A", "states": {"C": {},
        "A": {"transitions": [{"to": "B", "when": "hit", "set": {"last": "time"}}]},
        "B": {"transitions": [{"to": "C", "when": "time - last > 8"}]}}})");
    RecordedGame game(brain_of("late.fsm.json"), 4);
    for (int tick = 0; tick <= 600; ++tick) {
        if (tick == 10) game.set("hit", 1);
        game.tick(game.one, 3600 + tick / 60.0);
    }
    write("a.recording", game.bytes());
    const Output made = run("mazekit-fsm why a.recording late.fsm.json --test a.test.json");
    INFO(made.out, made.err);
    REQUIRE(made.exit == 0);
    CHECK(made.says(R"(It sets "time")"));
    CHECK(steps().items().back()["expect"]["state"] == "C");
    CHECK(run("mazekit-tree test a.test.json").exit == 0);
}

TEST_CASE_FIXTURE(Ogre, "a parameter that the game changes on the way is followed as far as a test can") {
    write("wind.json", to_text(Sketch("Sequence", {Sketch("Wait").with("Seconds", "{{Windup}}"), "Swing"}).json));
    write("wind.fsm.json", R"({"params": {"Windup": 2, "Limit": 1}, "initial": "A", "states": {"B": {},
        "A": {"tree": "wind.json", "transitions": [{"to": "B", "when": "state_time > Limit + 1.45"}]}}})");
    RecordedGame game(brain_of("wind.fsm.json"), 100);
    game.answer = [](const std::string&) { return MAZEKIT_SUCCESS; };
    const auto change = [&](const char* name, double number) {
        const mazekit_value value{MAZEKIT_NUMBER, number, nullptr};
        REQUIRE(mazekit_set_agent_parameter(game.one.get(), name, &value, nullptr) == 0);
    };
    for (int tick = 0; tick <= 22; ++tick) {
        if (tick == 5) change("Windup", 9);
        if (tick == 22) change("Limit", -5);
        game.tick(game.one, tick / 10.0);
    }
    write("a.recording", game.bytes());
    const std::string make = "mazekit-fsm why a.recording wind.fsm.json --force --test a.test.json ";
    CHECK(run(make + "--expect '!ran.Swing'").says("as they were at tick 4"));
    CHECK(run("mazekit-tree test a.test.json").says(R"("!ran.Swing" does not hold)"));
    REQUIRE(run(make + "--expect '!in.B'").exit == 0);
    CHECK(steps().items().back()["set"]["Limit"] == -5);
    CHECK_FALSE(steps().items()[0]["set"].has("Limit"));
}

TEST_CASE_FIXTURE(Ogre, "a named cooldown is told with the time that it has left") {
    const Sketch rest = Sketch("Cooldown").with("Seconds", 3).with("Name", "roar");
    write("roar.json", to_text(Sketch("Selector", {Sketch("Succeed").under(rest), "Succeed"}).json));
    RecordedGame game(brain_of("roar.json"), 100);
    for (const double time : {0.0, 0.7}) game.tick(game.one, time);
    write("a.recording", game.bytes());
    const Output told = run("mazekit-fsm why a.recording roar.json --tick 1");
    CHECK(told.says(R"(Cooldown [it is still cooling down: "roar" has 2.3 s left]: failure)"));
    CHECK(told.says("\n  cooldown roar: 2.3 s left\n"));
}

TEST_CASE_FIXTURE(Ogre, "a state that was active at the start, and is gone, is named") {
    write("idle.fsm.json", R"({"initial": "Fight", "states": {"Fight": {}}})");
    RecordedGame game(brain_of("idle.fsm.json"), 2);
    for (int tick = 0; tick < 100; ++tick) game.tick(game.one, tick / 10.0);
    write("a.recording", game.bytes());
    write("idle.fsm.json", R"({"initial": "Combat", "states": {"Combat": {}}})");
    const Output told = run("mazekit-fsm why a.recording idle.fsm.json");
    CHECK(told.says(R"(the sources go to "Combat", but the game's brain stayed in "Fight")"));
    CHECK(told.says(R"(at the recording's start, the state "Fight" was active, and is gone)"));
    CHECK_FALSE(told.says("it had been in"));
}

TEST_CASE_FIXTURE(Ogre, "a refusal gives only the advice that fits") {
    Json project = json(read("owl-bt.json"));
    project.set("decorators", Json(project["decorators"]).push(json(R"({"name": "Sees"})")));
    write("owl-bt.json", to_text(project));
    write("twice.json",
          to_text(Sketch("Sequence", {Sketch("Swing").under("Invert"), Sketch("Swing").under("Sees")}).json));
    write("twice.fsm.json", R"({"initial": "A", "states": {"B": {},
        "A": {"tree": "twice.json", "transitions": [{"to": "B", "when": "succeeded"}]}}})");
    RecordedGame game(brain_of("twice.fsm.json"), 100);
    int swings = 0;
    game.answer = [&](const std::string& type) -> int {
        if (type == "Sees") return 1;
        return ++swings == 1 ? MAZEKIT_FAILURE : MAZEKIT_SUCCESS;
    };
    for (const double time : {0.0, 0.1}) game.tick(game.one, time);
    write("a.recording", game.bytes());
    const Output lost = run("mazekit-fsm why a.recording twice.fsm.json --test a.test.json");
    CHECK(lost.says("no steps were found"));
    CHECK_FALSE(lost.says("record from earlier"));
    const std::string make = "mazekit-fsm why a.recording twice.fsm.json --test a.test.json --expect ";
    CHECK(run(make + "stub.Sees").says("only the answers that the brain asked for"));
    CHECK_FALSE(run(make + "'in.A || in.B'").says("only the answers"));
}

TEST_CASE_FIXTURE(Ogre, "the blackboard has texts escaped, and infinity by name") {
    RecordedGame game(brain_of("ogre.fsm.json"), 100);
    game.set("distance", std::numeric_limits<double>::infinity());
    const mazekit_value text{MAZEKIT_TEXT, 0, "a \"b\""};
    mazekit_set(game.one.get(), game.slot("shield"), &text);
    game.tick(game.one, 0);
    write("a.recording", game.bytes());
    const Output told = run("mazekit-fsm why a.recording --tick 0");
    CHECK(told.says("  distance: infinity\n"));
    CHECK(told.says("  shield: \"a \\\"b\\\"\"\n"));
}

}  // namespace
}  // namespace mazekit::test
