#include "support/random_brains.hpp"

namespace mazekit::test {
namespace {

const char* any_of(Random& random, std::initializer_list<const char*> choices) {
    return choices.begin()[random.pick(static_cast<std::uint32_t>(choices.size()))];
}

const char* any_guard(Random& random) {
    return any_of(random, {"n > 1", "n <= 2", "n == 0", "hit", "hit > 1", "!hit && n != 3", "count % 3 == 1",
                           "state_time >= 3", "state_time > 6", "succeeded", "failed", "n + count > 4", "time > 9"});
}

Sketch any_decorator(Random& random, bool draws) {
    if (draws && random.pick(6) == 0) return Sketch("RandomChance").with("Probability", 0.7);
    if (draws && random.pick(8) == 0)
        return Sketch("Cooldown").with("Seconds", random.pick(6)).with("Name", any_of(random, {"one", "two"}));
    if (draws && random.pick(3) == 0) return when(any_guard(random)).key("periodic");
    return Sketch(any_of(random, {"Flag", "Cooldown", "TimeLimit", "Loop", "Retry", "Invert", "Success", "Failure"}))
        .with("Seconds", random.pick(4))
        .with("Count", random.pick(4))
        .key("periodic", random.pick(2) == 0)
        .key("inverseCheckCondition", random.pick(6) == 0);
}

Sketch any_node(Random& random, int depth, bool draws) {
    if (depth == 0 || random.pick(4) == 0) {
        if (draws && random.pick(5) == 0) return Sketch("Check").with("Expression", any_guard(random));
        return Sketch(any_of(random, {"A", "B", "C", "D", "Wait"})).with("Seconds", random.pick(3));
    }
    std::vector<Sketch> children;
    for (std::uint32_t left = random.pick(4); left > 0; --left) children.push_back(any_tree(random, depth - 1, draws));
    if (draws && random.pick(6) == 0) {
        for (Sketch& child : children) {
            if (random.pick(4) == 0) child = child.under(Sketch("RandomWeight").with("Weight", random.pick(4)));
        }
        return {"RandomSelector", children};
    }
    return Sketch(any_of(random, {"Sequence", "Selector", "ReactiveSequence", "ReactiveSelector", "Parallel"}),
                  children)
        .with("Policy", any_of(random, {"RequireOne", "RequireAll"}));
}

Json any_transitions(Random& random, std::uint32_t most) {
    Json list = Json::array();
    for (std::uint32_t left = random.pick(most + 1); left > 0; --left) {
        Json transition = Json::object({{"to", any_of(random, {"X", "Y", "Z", "Inner", "Deep", "Other"})}});
        transition.set("when", any_guard(random));
        if (random.pick(3) == 0) transition.set("set", Json::object({{"count", "count + 1"}}));
        list.push(transition);
    }
    return list;
}

Json any_state(Random& random, const Json::Object& inside = {}) {
    Json state = Json::object({{"transitions", any_transitions(random, inside.empty() ? 2 : 1)}});
    if (inside.empty()) return random.pick(4) == 0 ? state : state.set("tree", any_of(random, {"0", "1"}));
    state.set("history", random.pick(2) == 0).set("initial", inside[random.pick(2)].key);
    return state.set("any", any_transitions(random, 1)).set("states", inside);
}

}  // namespace

Sketch any_tree(Random& random, int depth, bool draws) {
    Sketch node = any_node(random, depth, draws);
    while (random.pick(3) == 0) node = node.under(any_decorator(random, draws));
    while (random.pick(6) == 0)
        node = node.served_by(Sketch("S").key("firstTickTime", random.pick(3)).key("timeBetweenTicks", random.pick(3)));
    return node;
}

Json any_machine(Random& random) {
    Json machine = json(R"({"inputs": ["n"], "events": ["hit"], "set": {"count": "0"}, "initial": "X"})");
    const Json inner = any_state(random, {{"Deep", any_state(random)}, {"Z", any_state(random)}});
    const Json outer = any_state(random, {{"Inner", inner}, {"Y", any_state(random)}});
    machine.set("states", Json::object({{"X", outer}, {"Other", any_state(random)}}));
    return machine.set("any", any_transitions(random, 1));
}

}  // namespace mazekit::test
