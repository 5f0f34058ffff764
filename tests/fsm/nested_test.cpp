#include <set>

#include "mazekit/core/text.hpp"
#include "mazekit/fsm/check.hpp"
#include "plain_machine.hpp"
#include "support/random_brains.hpp"

namespace mazekit::test {
namespace {

/// Makes machines of up to three levels, with the input `d`, the event `hit` and the counter `n`.
class MachineMaker {
public:
    MachineMaker(Random& random, Texts guards, std::uint32_t trees)
        : random_(random), guards_(std::move(guards)), trees_(trees), count_(2 + random.pick(10)) {}

    Json make() {
        Json machine = json(R"({"inputs": ["d"], "events": ["hit"], "set": {"n": "1"}})");
        add_states(machine, 0);
        return machine;
    }

private:
    static std::string name(std::uint32_t number) { return {"LMNOPQRUVWXYZ"[number]}; }

    void add_states(Json& outer, int depth) {
        Json states = Json::object();
        while (made_ < count_ && (depth == 0 || states.members().empty() || random_.pick(3) > 0)) {
            const std::string own = name(made_++);
            Json state = with_set(Json::object({{"transitions", transitions(3)}}));
            if (depth < 2 && made_ < count_ && random_.pick(3) == 0) {
                add_states(state.set("history", random_.pick(2) == 0), depth + 1);
            } else if (trees_ > 0 && random_.pick(4) > 0) {
                state.set("tree", std::to_string(random_.pick(trees_)));
            }
            states.set(own, state);
        }
        const std::string initial = states.members()[random_.pick(states.members().size())].key;
        outer.set("initial", initial).set("any", transitions(2)).set("states", states);
    }

    Json transitions(std::uint32_t limit) {
        Json list = Json::array();
        for (std::uint32_t left = random_.pick(limit); left > 0; --left)
            list.push(with_set(
                Json::object({{"to", name(random_.pick(count_))}, {"when", guards_[random_.pick(guards_.size())]}})));
        return list;
    }

    Json with_set(Json owner) {
        const std::string value = "(3 * n + " + std::to_string(random_.pick(9)) + ") % 101";
        return random_.pick(2) == 0 ? owner : owner.set("set", Json::object({{"n", value}}));
    }

    Random& random_;
    Texts guards_;
    std::uint32_t trees_;
    std::uint32_t count_;
    std::uint32_t made_ = 0;
};

TEST_CASE("nested machines with trees in their states, observed or not, do what the plain semantics do") {
    const Texts guards{"d == 1",         "d > 4",    "hit > 1", "hit == 1 && n > 50", "state_time >= 2",
                       "state_time > 4", "!!failed", "d < 0",   "!!succeeded",        "succeeded && d < 3"};
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        Random random{seed};
        const std::vector<Sketch> trees{any_tree(random, 2, false), any_tree(random, 3, false),
                                        any_tree(random, 0, false)};
        const Json machine = MachineMaker(random, guards, 3).make();
        INFO(to_text(machine));
        Rig rig(trees, machine, seed % 2 == 0);
        PlainMachine plain(machine, collect(trees, &Sketch::json));
        PlainTree::World world;
        for (int tick = 0; tick < 40; ++tick, ++world.now) {
            choose_results(random, world, rig);
            rig.set("d", plain.values["d"] = random.pick(6));
            if (random.pick(4) == 0) rig.set("hit", plain.values["hit"] = 1 + random.pick(2));
            const std::optional<bt::Status> status = plain.tick(world);
            const std::string events = join(std::exchange(world.log, {}), ", ");
            REQUIRE(rig.tick() ==
                    (status ? events + ": " + std::string(bt::status_names[static_cast<int>(*status)]) : events));
            REQUIRE(rig.get("n") == plain.values["n"]);
        }
    }
}

/// Every way that the machine can be, with its history, if any transition could be taken.
std::vector<PlainMachine> all_situations(const Json& machine) {
    PlainTree::World world;
    std::vector<PlainMachine> found{PlainMachine(machine)};
    found[0].enter(machine["initial"].text(), world);
    std::set seen{std::pair(found[0].active, found[0].last_child)};
    for (std::size_t i = 0; i < found.size(); ++i) {
        for (const auto& [transition, clock] : found[i].tried()) {
            PlainMachine next = found[i];
            next.take(*transition, world);
            if (seen.emplace(next.active, next.last_child).second) found.push_back(next);
        }
    }
    return found;
}

bool flips_for_ever(PlainMachine machine, double d) {
    PlainTree::World world;
    machine.values["d"] = d;
    for (std::set<std::pair<Texts, std::map<std::string, std::string>>> seen;
         seen.emplace(machine.active, machine.last_child).second;) {
        const Texts before = machine.active;
        machine.tick(world);
        if (machine.active == before) return false;
    }
    return true;
}

/// Those that some state takes under some input.
std::size_t count_live_transitions(const Json& written) {
    std::set<const Json*> live;
    PlainMachine machine(written);
    for (const auto& [state, ancestors] : machine.around) {
        const auto is_inside = [&, &outer = state](const auto& each) { return contains(each.second, outer); };
        if (std::ranges::any_of(machine.around, is_inside)) continue;
        machine.active = ancestors;
        machine.active.push_back(state);
        for (double d = 0; d <= 4; d += 0.5) {
            for (const Json& hit : {Json(), Json(0), Json(2)}) {
                machine.values = {{"d", d}, {"hit", hit}};
                live.insert(machine.first_open({}));
            }
        }
    }
    return live.size() - live.count(nullptr);
}

TEST_CASE(
    "across levels of nesting, the checks find just the dead transitions and flip-flops that trying everything does") {
    const Texts guards{"d < 1",  "d <= 2",         "d >= 2",  "d > 3",
                       "d == 1", "d > 1 && d < 3", "hit > 1", "!(hit > 1) && d == 3"};
    std::size_t flipping = 0;
    constexpr std::uint64_t seeds = 100;
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        Random random{seed};
        const Json written = MachineMaker(random, guards, 0).make();
        INFO(to_text(written));
        const fsm::MachinePtr machine = machine_of({}, written, {});
        Findings findings(100);
        fsm::check_machine(*machine, findings);
        const Texts rules = rules_of(findings);
        const auto dead = static_cast<std::size_t>(std::ranges::count(rules, "dead-transition"));
        CHECK(machine->transitions.size() - dead == count_live_transitions(written));

        const bool flips = std::ranges::any_of(all_situations(written), [](const PlainMachine& situation) {
            return std::ranges::any_of(std::array{0.0, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0},
                                       [&](double d) { return flips_for_ever(situation, d); });
        });
        CHECK(contains(rules, "flip-flop") == flips);
        flipping += flips ? 1 : 0;
    }
    CHECK(flipping > seeds / 10);
    CHECK(flipping < seeds - seeds / 10);
}

}  // namespace
}  // namespace mazekit::test
