#include <fmt/format.h>

#include <algorithm>
#include "mazekit/core/error.hpp"
#include "mazekit/fsm/read.hpp"
#include "support/sketch.hpp"

namespace mazekit::test {
namespace {

Rig machine_rig(const std::string& keys, const std::vector<Sketch>& trees = {}) {
    return {trees, json(R"({"inputs": ["n"], "initial": "X", )" + keys + "}")};
}

TEST_CASE("the first tick enters the initial state, and may leave it at once") {
    const std::string states = R"("states": {"X": {"transitions": [{"to": "Y", "when": "n"}]}, "Y": {}})";
    CHECK(machine_rig(states).tick() == "enter X, X");
    CHECK(machine_rig(states).set("n", 1).tick() == "enter X, exit X, enter Y, Y");
}

TEST_CASE("a tick takes at most one transition: the first that holds, where no guard means always") {
    Rig rig = machine_rig(R"("states": {"X": {"transitions": [{"to": "Z", "when": "n"}, {"to": "Y"}, {"to": "Z"}]},
                                        "Y": {"transitions": [{"to": "Z"}]}, "Z": {}})");
    rig.tick();
    CHECK(rig.state() == "Y");
    CHECK(rig.tick() == "exit Y, enter Z, Z");
}

TEST_CASE("an any transition is tried first, obeys its guard, and skips the current state") {
    Rig rig = machine_rig(
        R"("any": [{"to": "Z", "when": "n > 1"}], "states": {"X": {"transitions": [{"to": "Y", "when": "n > 0"}]}, "Y": {}, "Z": {}})");
    CHECK(rig.set("n", 0).tick() == "enter X, X");
    CHECK(rig.set("n", 2).tick() == "exit X, enter Z, Z");
    CHECK(rig.tick() == "Z");
}

TEST_CASE("a transition halts the old tree, exits, enters, and then ticks the new tree") {
    Rig rig = machine_rig(
        R"("states": {"X": {"tree": "0", "transitions": [{"to": "Y", "when": "n"}]}, "Y": {"tree": "1"}})", {"A", "B"});
    CHECK(rig.tick() == "enter X, X, start A, A: running");
    CHECK(rig.set("n", 1).tick() == "halt A, exit X, enter Y, Y, start B, B: running");
}

TEST_CASE("a state's own transition to itself starts it anew") {
    Rig rig = machine_rig(R"("states": {"X": {"tree": "0", "transitions": [{"to": "X", "when": "state_time >= 2"}]}})",
                          {"A"});
    rig.at(5);
    CHECK(rig.at(6.9) == "X, A: running");
    CHECK(rig.at(7) == "halt A, exit X, enter X, X, start A, A: running");
    CHECK(rig.at(8.9) == "X, A: running");
}

TEST_CASE("succeeded and failed are of the tree's last tick in this state") {
    Rig rig = machine_rig(
        R"("states": {"X": {"tree": "0", "transitions": [{"to": "Y", "when": "succeeded"}, {"to": "Z", "when": "failed"}]},
                                        "Y": {"transitions": [{"to": "Z", "when": "succeeded"}, {"to": "X"}]}, "Z": {}})",
        {"A"});
    Texts states;
    for (const char* result : {"A~", "A+", "A+", "A-", "A-"}) {
        rig.give(result).tick();
        states.push_back(rig.state());
    }
    CHECK(states == Texts{"X", "X", "Y", "X", "Z"});
}

TEST_CASE("the RPG enemy idles, chases and attacks by distance, with parameters that can be overridden") {
    Findings findings;
    owl::Workspace workspace;
    const fsm::MachinePtr machine =
        fsm::read_machine(source_path("tests/bench/brains/enemy.fsm.json"), workspace, findings);
    fsm::Behaviour enemy(machine, {}, json(R"({"DetectionRange": 10})"));
    CHECK_THROWS_AS(enemy.require_names({}), InputError);
    const expr::Slot distance = enemy.slot("distance");
    bt::Agent agent = enemy.agent();
    std::string initials;
    for (const double each : {10.0, 9.9, 10.0, 2.0, 1.9, 50.0, 50.0, 0.0, 0.0}) {
        agent.blackboard[distance] = each;
        enemy.tick(agent, 0);
        initials += enemy.state(agent).name[0];
    }
    CHECK(initials == "ICCCACICA");
}

TEST_CASE("random machines take the transitions that a plain reading of their guards gives") {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        Random random{seed};
        const auto any_state = [&] { return std::string(1, "XYZ"[random.pick(3)]); };
        const auto any_test = [&] {
            return fmt::format(
                "{} {} {}", "nnm" [random.pick(3)], std::array { "<", "<=", ">", ">=", "==", "!=" }[random.pick(6)],
                random.pick(4));
        };
        const auto any_list = [&](std::uint32_t most) {
            Json list = Json::array();
            for (std::uint32_t left = random.pick(most + 1); left > 0; --left) {
                list.push(Json::object(
                    {{"to", any_state()},
                     {"when", std::array<std::string, 4>{any_test(), any_test(), "n", "!n"}[random.pick(4)]}}));
            }
            return list;
        };
        Json states = Json::object({{"Unused", json(R"({"transitions": [{"to": "X", "when": "n + m"}]})")}});
        for (const char* name : {"X", "Y", "Z"}) states.set(name, Json::object({{"transitions", any_list(3)}}));
        const Json machine = Json::object(
            {{"inputs", Json::array({"n", "m"})}, {"initial", "X"}, {"any", any_list(1)}, {"states", states}});
        INFO(to_text(machine));
        Rig rig({}, machine, seed % 4 == 0);
        std::string state = "X";
        for (int tick = 0; tick < 30; ++tick) {
            expr::Scope scope;
            for (const char* name : {"n", "m"}) scope.provide(name);
            expr::Blackboard values = scope.blackboard();
            for (const char* name : {"n", "m"}) {
                const expr::Value value =
                    std::array<expr::Value, 8>{0, -0.0, 1, 1.5, 3, true, false, {}}[random.pick(8)];
                values[*scope.find(name)] = value;
                rig.set(name, expr::literal_of(value, values).json());
            }
            Json::Array tried = machine["any"].items();
            std::erase_if(tried, [&](const Json& each) { return each["to"].text() == state; });
            std::ranges::copy(states[state]["transitions"].items(), std::back_inserter(tried));
            const auto taken = std::ranges::find_if(tried, [&](const Json& each) {
                return expr::Expression(each["when"].text(), scope).evaluate(values).truth();
            });
            if (taken != tried.end()) state = (*taken)["to"].text();
            CHECK(has(rig.tick(), "exit") == (taken != tried.end()));
            REQUIRE(rig.state() == state);
        }
    }
}

TEST_CASE_FIXTURE(Sandbox, "a state or a slot that the machine lacks is refused, unless it is said to be optional") {
    const std::string path = "guard.fsm.json";
    write(path, R"({"inputs": ["health"], "params": {"Range": 1}, "initial": "Alarm", "states": {"Alarm": {}}})");
    CHECK_THROWS_WITH(fsm::Behaviour(path, fsm::Registry().state("Alram", {})),
                      doctest::Contains(R"("Alram", which this machine lacks; did you mean "Alarm"?)"));
    fsm::Behaviour brain(path, fsm::Registry().state("Alarm", {}).optional_state("Flee", {}));
    CHECK_THROWS_WITH(brain.slot("helth"), doctest::Contains(R"(did you mean "health"?)"));
    CHECK_THROWS_WITH(brain.slot("Range"), doctest::Contains("is a parameter"));
    const expr::Slot health = brain.slot("health"), mood = brain.add_slot("mood");
    CHECK(health != mood);
    CHECK(mood < brain.agent().blackboard.size());
}

TEST_CASE("an agent runs only on the behaviour that made it, or on a copy of that") {
    const fsm::MachinePtr machine = machine_of({Sketch("Succeed")}, {}, {});
    const fsm::Behaviour one(machine, {}, {}), other(machine, {}, {});
    bt::Agent agent = one.agent(), nobody;
    CHECK(fsm::Behaviour(one).tick(agent, 0) == bt::Status::success);
    CHECK_THROWS_AS(other.tick(agent, 0), std::logic_error);
    CHECK_THROWS_AS(other.halt(agent, 0), std::logic_error);
    CHECK_THROWS_AS(static_cast<void>(other.state(agent)), std::logic_error);
    CHECK_THROWS_AS(one.tick(nobody, 0), std::logic_error);
}

TEST_CASE("after the game's code throws, the next tick starts the tree again") {
    int starts = 0;
    bool throws = false;
    fsm::Registry code;
    code.leaf("A", bt::Leaf{[&](bt::Context&) { ++starts; },
                            [&](bt::Context&) { return throws ? throw std::runtime_error("") : bt::Status::running; }});
    const fsm::Behaviour brain(machine_of({"A"}, {}, code), code, {});
    bt::Agent agent = brain.agent();
    brain.tick(agent, 0);
    throws = true;
    CHECK_THROWS_AS(brain.tick(agent, 1), std::runtime_error);
    throws = false;
    CHECK(brain.tick(agent, 2) == bt::Status::running);
    CHECK(starts == 2);
}

TEST_CASE("an event that C++ sends lasts one tick") {
    fsm::Behaviour brain(machine_of({}, json(R"({"inputs": ["n"], "events": ["hit"], "initial": "X", "states": {
        "X": {"transitions": [{"to": "Y", "when": "hit > 2"}]}, "Y": {"transitions": [{"to": "X", "when": "hit"}]}}})"),
                                    {}),
                         {}, {});
    bt::Agent agent = brain.agent();
    CHECK_THROWS_AS(brain.send(agent, brain.slot("n")), std::logic_error);
    brain.send(agent, brain.slot("hit"), 5);
    brain.tick(agent, 0);
    brain.tick(agent, 1);
    CHECK(brain.state(agent).name == "Y");
    brain.send(agent, brain.slot("hit"));
    brain.tick(agent, 2);
    CHECK(brain.state(agent).name == "X");
}

TEST_CASE("a new name after an agent is made, or an observed tick with no observer, is refused") {
    fsm::Behaviour brain(machine_of({Sketch("Succeed")}, json(R"({"initial": "A", "states": {"A": {}}})"), {}), {}, {},
                         {.observed = true});
    const expr::Slot early = brain.add_slot("early");
    bt::Agent agent = brain.agent();
    CHECK(brain.slot("early") == early);
    CHECK_THROWS_AS(brain.add_slot("late"), std::logic_error);
    CHECK_THROWS_AS(brain.tick(agent, 0), std::logic_error);
}

}  // namespace
}  // namespace mazekit::test
