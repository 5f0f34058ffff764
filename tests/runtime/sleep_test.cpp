#include "mazekit/runtime/sleep.hpp"

#include "support/random_brains.hpp"

namespace mazekit::test {
namespace {

/// A and B are pure, and run or fail. All other code logs, in the vector that is the host.
fsm::Registry sleepy_code() {
    const auto logging = [](const std::string& event) {
        return
            [event](bt::Context& context) { context.as<Texts>().push_back(event + ' ' + std::to_string(context.now)); };
    };
    const auto giving = [](bt::Status status) { return [status](bt::Context&) { return status; }; };
    const auto drawing = [log = logging("drew")](bt::Context& context) {
        log(context);
        return static_cast<bt::Status>(context.random->pick(3));
    };
    fsm::Registry code;
    code.leaf("A", bt::Leaf{logging("start A"), giving(bt::Status::running), logging("halt A"), true});
    code.leaf("B", bt::Leaf{.tick = giving(bt::Status::failure), .is_pure = true});
    code.leaf("C", bt::Leaf{logging("start C"), giving(bt::Status::success), {}, true});
    code.leaf("D", drawing).service("S", logging("S"));
    code.condition("Flag", [=](bt::Context& context) { return drawing(context) != bt::Status::failure; });
    code.state("X", {logging("enter X"), {}, logging("exit X")}).state("Z", {.update = logging("Z")});
    return code;
}

TEST_CASE("an agent that sleeps when it may does just what one that is always ticked does") {
    const fsm::Registry code = sleepy_code();
    int slept = 0;
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        INFO(seed);
        Random random{seed};
        const std::vector<Sketch> trees{any_tree(random, 2), any_tree(random, 1)};
        fsm::Behaviour brain(machine_of(trees, any_machine(random), code), code, {});
        const expr::Slot input = brain.slot("n"), event = brain.slot("hit");
        bt::Agent awake = brain.agent(), sleeper = brain.agent();
        Texts awake_log, sleeper_log;
        bt::Sleep sleep;
        for (bt::Time now = 0; now < 20'000'000; now += 250'000) {
            if (random.pick(6) == 0) {
                const expr::Slot slot = random.pick(4) == 0 ? event : input;
                const expr::Value value = std::array<expr::Value, 8>{0, 1, 1.5, 2, 3, -1, true, {}}[random.pick(8)];
                awake.blackboard[slot] = sleeper.blackboard[slot] = value;
                if (sleep.is_ended_by(slot, value)) sleep.until = 0;
            }
            brain.tick(awake, now, &awake_log);
            REQUIRE(sleep.lasts(now, sleeper.blackboard) == (now < sleep.until));
            if (now < sleep.until) {
                ++slept;
                // The one thing that a tick would have changed is written before anything reads it.
                if (const auto time = brain.scope().find("state_time"))
                    sleeper.blackboard[*time] = awake.blackboard[*time];
            } else {
                brain.tick(sleeper, now, &sleeper_log);
                brain.plan_sleep(sleeper, sleep, now, &sleeper_log);
                bt::Sleep unused;
                brain.plan_sleep(awake, unused, now, &awake_log);
            }
            REQUIRE(sleeper_log == awake_log);
            REQUIRE(sleeper == awake);
        }
    }
    CHECK(slept > 4000);
}

TEST_CASE("a sleep lasts until the first timer, and while each input stays on its side of each guard") {
    const fsm::Registry code = sleepy_code();
    fsm::Behaviour brain(machine_of({wait(9)}, json(R"({"inputs": ["distance", "mood"], "initial": "Idle", "states": {
        "Idle": {"tree": "0", "transitions": [{"to": "Up", "when": "distance < 10"}, {"to": "Up", "when": "state_time > 20"}]},
        "Up": {}}})"),
                                    code),
                         code, {});
    const expr::Slot distance = brain.slot("distance");
    bt::Agent agent = brain.agent();
    agent.blackboard[distance] = 50;
    bt::Sleep sleep;
    brain.tick(agent, 1'000'000);
    brain.plan_sleep(agent, sleep, 1'000'000);
    CHECK(sleep.until == 10'000'000);
    CHECK_FALSE(sleep.is_ended_by(distance, 10.5));
    CHECK_FALSE(sleep.is_ended_by(brain.slot("mood"), 1));
    CHECK(sleep.is_ended_by(distance, 9.5));
    CHECK(sleep.is_ended_by(distance, {}));
}

}  // namespace
}  // namespace mazekit::test
