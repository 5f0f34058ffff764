#include <set>

#include "support/sketch.hpp"

namespace mazekit::test {
namespace {

TEST_CASE("a finished root starts afresh on the next tick") {
    Rig rig(Sketch("Sequence", {"A", "B"}));
    CHECK(rig.give("A+ B-").tick() == "start A, A, start B, B: failure");
    CHECK(rig.give("B+").tick() == "start A, A, start B, B: success");
}

TEST_CASE("a Sequence resumes at its running child, which is not started twice") {
    Rig rig(Sketch("Sequence", {"A", "B", "C"}));
    CHECK(rig.give("A+").tick() == "start A, A, start B, B: running");
    CHECK(rig.give("A-").tick() == "B: running");
    CHECK(rig.give("B+ C+").tick() == "B, start C, C: success");
}

TEST_CASE("a Selector stops at the first success, and resumes at its running child") {
    Rig rig(Sketch("Selector", {"A", "B", "C"}));
    CHECK(rig.give("A-").tick() == "start A, A, start B, B: running");
    CHECK(rig.give("A+ B+").tick() == "B: success");
    CHECK(rig.give("A- B- C-").tick() == "start A, A, start B, B, start C, C: failure");
}

TEST_CASE("empty, a Sequence succeeds and a Selector fails") {
    for (const char* type : {"Sequence", "ReactiveSequence", "Parallel"}) CHECK(Rig(type).tick() == "success");
    for (const char* type : {"Selector", "ReactiveSelector", "RandomSelector"}) CHECK(Rig(type).tick() == "failure");
}

TEST_CASE("a ReactiveSequence starts from its first child, and halts the later one after an earlier runs or fails") {
    Rig rig(Sketch("ReactiveSequence", {"A", "B"}));
    CHECK(rig.give("A+").tick() == "start A, A, start B, B: running");
    CHECK(rig.tick() == "start A, A, B: running");
    CHECK(rig.give("A~").tick() == "start A, A, halt B: running");
    CHECK(rig.give("A+").tick() == "A, start B, B: running");
    CHECK(rig.give("A-").tick() == "start A, A, halt B: failure");
}

TEST_CASE("a branch that a ReactiveSelector pre-empted starts again, and not midway") {
    Rig rig(Sketch("ReactiveSelector", {"A", Sketch("Sequence", {"B", "C"})}));
    CHECK(rig.give("A- B+").tick() == "start A, A, start B, B, start C, C: running");
    CHECK(rig.give("A~").tick() == "start A, A, halt C: running");
    CHECK(rig.give("A-").tick() == "A, start B, B, start C, C: running");
}

TEST_CASE("a Parallel ticks each unfinished child, and succeeds when all have") {
    Rig rig(Sketch("Parallel", {"A", "B"}));
    CHECK(rig.give("A+").tick() == "start A, A, start B, B: running");
    CHECK(rig.give("B+").tick() == "B: success");
}

TEST_CASE("the first failure fails a Parallel at once, and halts the others from left to right") {
    Rig rig(Sketch("Parallel", {"A", "B", "C"}));
    rig.tick();
    CHECK(rig.give("B-").tick() == "A, B, halt A, halt C: failure");
    CHECK(rig.tick() == "start A, A, start B, B, halt A: failure");
}

TEST_CASE("RequireOne is the mirror image") {
    Rig rig(Sketch("Parallel", {"A", "B", "C"}).with("Policy", "RequireOne"));
    CHECK(rig.give("A-").tick() == "start A, A, start B, B, start C, C: running");
    CHECK(rig.give("B+").tick() == "B, halt C: success");
    CHECK(rig.give("B- C-").tick() == "start A, A, start B, B, start C, C: failure");
}

TEST_CASE("a RandomSelector draws every order from the agent's stream, on entry only") {
    Rig rig(Sketch("RandomSelector", {"A", "B", "C"}));
    std::set<std::string> orders;
    for (int round = 0; round < 200; ++round) orders.insert(rig.give("A- B- C-").tick());
    CHECK(orders.size() == 6);
    const std::string running = rig.give("A~ B~ C~").tick().substr(6, 1);
    const Random stream = rig.agent.random;
    CHECK(rig.tick() == running + ": running");
    CHECK(rig.agent.random == stream);
}

TEST_CASE("a SubTree runs on the same blackboard, with progress of its own at each use") {
    const Sketch use = Sketch("SubTree").with("Tree", "1");
    const Sketch count = Sketch("SetBlackboardValue").with("Field", "n").with("Expression", "n + 1");
    Rig rig({Sketch("Parallel", {use, Sketch("Sequence", {wait(1), use})}), Sketch("Sequence", {count, wait(2)})}, {});
    for (int second = 0; second < 3; ++second) CHECK(rig.tick() == "running");
    CHECK(rig.tick() == "success");
    CHECK(rig.get("n") == Json(2));
}

TEST_CASE("a Wait succeeds on the first tick at least that long after its start, in whole microseconds") {
    Rig rig(wait(0.1 + 0.2));
    CHECK(rig.at(1) == "running");
    CHECK(rig.at(1.299999) == "running");
    CHECK(rig.at(1.3) == "success");
}

TEST_CASE("a Wait of a whole number of ticks takes just that many, at any rate and from any tick") {
    for (const int rate : {30, 90, 144, 384, 640}) {
        const double dt = 1.0 / rate;
        for (const int ticks : {1, 2 * rate / 3, rate}) {
            Rig rig(wait(static_cast<double>(ticks) / rate));
            for (int start = 0; start < 1'000'000; start = start < 30 ? start + 1 : 3 * start + 1) {
                REQUIRE(rig.at(start * dt) == "running");
                REQUIRE(rig.at((start + ticks - 1) * dt) == "running");
                REQUIRE(rig.at((start + ticks) * dt) == "success");
            }
        }
    }
}

TEST_CASE("Succeed, Fail and Check finish at once") {
    CHECK(Rig("Succeed").tick() == "success");
    CHECK(Rig("Fail").tick() == "failure");
    Rig rig(Sketch("Check").with("Expression", "x > 1"));
    CHECK(rig.tick() == "failure");
    CHECK(rig.set("x", 2).tick() == "success");
}

TEST_CASE("SetBlackboardValue is a leaf that succeeds, and also a service") {
    const Sketch set = Sketch("SetBlackboardValue").with("Field", "mood").with("Expression", "'calm'");
    for (const Sketch& tree : {set, Sketch("Succeed").served_by(set)}) {
        Rig rig(tree);
        CHECK(rig.tick() == "success");
        CHECK(rig.get("mood") == Json("calm"));
    }
}

TEST_CASE("a copy of an agent goes on as the agent would") {
    Rig rig(Sketch("Sequence", {"A", "B"}));
    rig.give("A+").tick();
    const bt::Agent copy = rig.agent;
    CHECK(rig.give("B+").tick() == "B: success");
    CHECK(rig.agent != copy);
    rig.agent = copy;
    CHECK(rig.tick() == "B: success");
}

}  // namespace
}  // namespace mazekit::test
