#include "support/sketch.hpp"

namespace mazekit::test {
namespace {

Sketch timed(const char* type, double seconds) { return Sketch(type).with("Seconds", seconds); }

TEST_CASE("the first decorator is outermost, and services are inside them all") {
    CHECK(Rig(Sketch("Succeed").under("Invert").under("Success")).tick() == "failure");
    CHECK(Rig(Sketch("Succeed").under("Success").under("Invert")).tick() == "success");
    CHECK(Rig(Sketch("A").served_by("S").under(when("false"))).tick() == "failure");
}

TEST_CASE("a condition is tested on entry only") {
    Rig rig(Sketch("A").under("Flag"));
    CHECK(rig.tick() == "start A, A: running");
    rig.flag = false;
    CHECK(rig.give("A+").tick() == "A: success");
    CHECK(rig.tick() == "failure");
}

TEST_CASE("a periodic condition that fails halts what is inside") {
    Rig rig(Sketch("A").under(Sketch("Flag").key("periodic")));
    rig.tick();
    rig.flag = false;
    CHECK(rig.tick() == "halt A: failure");
    CHECK(rig.tick() == "failure");
}

TEST_CASE("inverseCheckCondition flips the test") {
    CHECK(Rig(Sketch("Succeed").under(when("false").key("inverseCheckCondition"))).tick() == "success");
    CHECK(Rig(Sketch("Succeed").under(Sketch("Flag").key("inverseCheckCondition"))).tick() == "failure");
}

TEST_CASE("false and 0 count as set") {
    Rig rig(Sketch("Succeed").under(Sketch("IsBlackboardValueSet").with("Field", "x")));
    CHECK(rig.set("x", false).tick() == "success");
    CHECK(rig.set("x", 0).tick() == "success");
    CHECK(rig.set("x", nullptr).tick() == "failure");
}

TEST_CASE("a RandomChance holds with its probability") {
    for (const double chance : {0.0, 0.25, 1.0}) {
        Rig rig(Sketch("Succeed").under(Sketch("RandomChance").with("Probability", chance)));
        int held = 0;
        for (int round = 0; round < 4000; ++round) held += rig.tick() == "success" ? 1 : 0;
        CHECK(std::abs(held - 4000 * chance) <= 400 * chance * (1 - chance));
    }
}

TEST_CASE("a Cooldown is true until what is inside finishes, and again that long after") {
    Rig rig(Sketch("A").under(timed("Cooldown", 5).key("periodic")));
    CHECK(rig.at(0) == "start A, A: running");
    CHECK(rig.give("A-").at(2) == "A: failure");
    CHECK(rig.give("A+").at(6.9) == "failure");
    CHECK(rig.at(7) == "start A, A: success");
}

TEST_CASE("a halt starts a Cooldown, which outlives it") {
    Rig rig(Sketch("ReactiveSelector", {"A", Sketch("B").under(timed("Cooldown", 5))}));
    rig.give("A-").at(0);
    CHECK(rig.give("A+").at(1) == "start A, A, halt B: success");
    CHECK(rig.give("A-").at(5.9) == "start A, A: failure");
    CHECK(rig.at(6) == "start A, A, start B, B: running");
}

TEST_CASE("Invert, Success and Failure change only a finished result") {
    for (const auto& [type, of_success, of_failure] : std::vector<std::array<const char*, 3>>{
             {"Invert", "failure", "success"}, {"Success", "success", "success"}, {"Failure", "failure", "failure"}}) {
        CHECK(Rig(Sketch("Succeed").under(type)).tick() == of_success);
        CHECK(Rig(Sketch("Fail").under(type)).tick() == of_failure);
        CHECK(Rig(wait(1).under(type)).tick() == "running");
    }
}

TEST_CASE("a Loop reruns on the next tick until Count successes, and a failure fails it") {
    Rig rig(Sketch("A").under(Sketch("Loop").with("Count", 2)));
    CHECK(rig.give("A+").tick() == "start A, A: running");
    CHECK(rig.give("A-").tick() == "start A, A: failure");
    CHECK(rig.give("A+").tick() == "start A, A: running");
    CHECK(rig.tick() == "start A, A: success");
}

TEST_CASE("a Count of 0 is for ever") {
    Rig rig(Sketch("Succeed").under(Sketch("Loop").with("Count", 0)));
    for (int round = 0; round < 300; ++round) REQUIRE(rig.tick() == "running");
}

TEST_CASE("a Retry is the mirror image") {
    Rig rig(Sketch("A").under(Sketch("Retry").with("Count", 2)));
    CHECK(rig.give("A-").tick() == "start A, A: running");
    CHECK(rig.tick() == "start A, A: failure");
    CHECK(rig.give("A+").tick() == "start A, A: success");
}

TEST_CASE("a TimeLimit halts and fails on a later tick, without ticking what is inside") {
    Rig rig(Sketch("A").under(timed("TimeLimit", 2)));
    rig.at(1);
    CHECK(rig.at(2.9) == "A: running");
    CHECK(rig.at(3) == "halt A: failure");
    CHECK(Rig(Sketch("A").under(timed("TimeLimit", 0))).tick() == "start A, A: running");
}

TEST_CASE("neither a time limit nor a count survives a halt") {
    const Sketch periodic = Sketch("Flag").key("periodic");
    for (const Sketch& limit : {timed("TimeLimit", 2), Sketch("Loop").with("Count", 3)}) {
        Rig rig(Sketch("Succeed").under(periodic).under(limit).under(
            Sketch("Loop").with("Count", limit.json["type"] == Json("Loop") ? 1 : 0)));
        for (const bool flag : {true, true, false, true, true}) {
            rig.flag = flag;
            CHECK(rig.tick() == (flag ? "running" : "failure"));
        }
        CHECK(rig.tick() != "running");
    }
}

TEST_CASE("a halt reaches every running leaf once, and none that finished") {
    Rig rig(Sketch("Parallel", {Sketch("Parallel", {"A", "B"}), Sketch("Sequence", {"C", "D"})})
                .under(Sketch("Flag").key("periodic")));
    rig.give("B+ C+").tick();
    rig.flag = false;
    CHECK(rig.tick() == "halt A, halt D: failure");
}

TEST_CASE("services run in order before their node, and with a period of 0 once a tick") {
    Rig rig(Sketch("A").served_by("S").served_by(Sketch("T").key("timeBetweenTicks", 0).key("firstTickTime", nullptr)));
    CHECK(rig.at(0) == "S, T, start A, A: running");
    CHECK(rig.at(100) == "S, T, A: running");
}

TEST_CASE("a service first runs after firstTickTime, then timeBetweenTicks after it last ran, and anew on each entry") {
    Rig rig(wait(20).served_by(Sketch("S").key("firstTickTime", 1).key("timeBetweenTicks", 3)));
    for (const auto& [seconds, expected] : std::vector<std::pair<double, std::string>>{{0, "running"},
                                                                                       {2, "S: running"},
                                                                                       {4, "running"},
                                                                                       {5, "S: running"},
                                                                                       {20, "S: success"},
                                                                                       {30, "running"},
                                                                                       {31, "S: running"}}) {
        CHECK(rig.at(seconds) == expected);
    }
}

}  // namespace
}  // namespace mazekit::test
