

#include "support/allocations.hpp"
#include "support/sketch.hpp"

namespace mazekit::test {
namespace {

TEST_CASE("ticking a machine and its trees allocates nothing") {
    const Sketch count = Sketch("SetBlackboardValue").with("Field", "n").with("Expression", "(n + 1) % 7");
    const Sketch tree =
        Sketch("Parallel", {Sketch("RandomSelector", {wait(1), Sketch("Own").under(when("mood == 'calm' || n > 3"))}),
                            wait(3).under(Sketch("TimeLimit").with("Seconds", 2))})
            .served_by(count);
    fsm::Registry registry;
    registry.leaf("Own", [](bt::Context&) { return bt::Status::failure; });
    const fsm::Behaviour behaviour(machine_of({tree}, json(R"({"initial": "X", "states": {
        "X": {"tree": "0", "transitions": [{"to": "Y", "when": "state_time > 4"}]}, "Y": {"tree": "0", "transitions": [{"to": "X", "when": "n == 2"}]}}})"),
                                              registry),
                                   registry, {});
    bt::Agent agent = behaviour.agent();
    const std::size_t before = allocations();
    for (int second = 0; second < 1000; ++second) behaviour.tick(agent, bt::from_seconds(second));
    CHECK(allocations() == before);
    CHECK(behaviour.agent() != agent);
    CHECK(allocations() > before);
}

}  // namespace
}  // namespace mazekit::test
