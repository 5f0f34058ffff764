#include "engine.hpp"
#include "mazekit/runtime/brain.hpp"
#include "mazekit/runtime/saved_agent.hpp"
#include "support/random_brains.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

Sketch resting(double seconds) { return Sketch("Cooldown").with("Seconds", seconds); }

/// Gives what was dropped.
Texts carry(const Rig& from, Rig& to) {
    const runtime::Restored restored = restore_agent(save_agent(from.agent, 1), 2, to.agent);
    REQUIRE(restored.error == nullptr);
    return restored.dropped;
}

TEST_CASE("a 60-second attack does not fire again, whatever else a patch changes") {
    const Sketch slam = Sketch("A").under(resting(60)), jab = Sketch("C").under(resting(5));
    const std::vector<Sketch> patches{
        {"Selector", {Sketch("A").under(resting(61)), "B"}},
        {"Selector", {Sketch("Fail").under(resting(60)), slam, "B"}},
        {"Selector", {slam.key("label", "Slam").with("Damage", 3), "B", jab}},
        {"Selector", {Sketch("Sequence", {"Succeed", slam.under("Flag")}), "B"}},
        {"ReactiveSelector", {Sketch("D").under(resting(60)), "B"}},
        {"Sequence", {Sketch("Selector", {Sketch("A").under(resting(60).with("Name", "big")), "B"})}},
    };
    Rig before(Sketch("Selector", {slam, "B"}));
    before.give("A+ B+").tick();
    for (const Sketch& patch : patches) {
        INFO(to_text(patch.json));
        Rig after(patch);
        CHECK(carry(before, after).empty());
        CHECK(after.give("A+ B+ D+").at(59) == "start B, B: success");
        CHECK(after.at(60).find('B') == std::string::npos);
    }
}

TEST_CASE("a cooldown follows its node among others like it, and to another state") {
    const Sketch fire = Sketch("A").with("Kind", "fire").under(resting(9));
    const Sketch ice = Sketch("A").with("Kind", "ice").under("Invert").under(resting(9));
    Rig before(Sketch("Selector", {fire, ice})), swapped(Sketch("Selector", {ice, fire, "B"}));
    before.give("A+").tick();
    carry(before, swapped);
    CHECK(swapped.give("A+ B+").at(1) == "start A, A, start B, B: success");

    Rig old_name({fire}, json(R"({"initial": "One", "states": {"One": {"tree": "0"}}})"));
    Rig new_name({fire}, json(R"({"initial": "Two", "states": {"Two": {"tree": "0"}}})"));
    old_name.give("A+").tick();
    CHECK(carry(old_name, new_name) == Texts{R"(the state "One" was active, and is gone)"});
    CHECK(new_name.at(1) == "failure");
}

TEST_CASE("what was running goes on, and a timer ends when it was going to") {
    Rig before(Sketch("Sequence", {"A", wait(5), "B", wait(7)}));
    before.give("A+").tick();
    for (const Sketch& patch :
         {Sketch("Sequence", {"A", wait(7), "B", wait(9)}), Sketch("Sequence", {"C", "A", wait(5), "B", wait(7)}),
          Sketch("Sequence", {"A", Sketch("Parallel", {wait(5), "Succeed"}).under("Flag"), "B"})}) {
        INFO(to_text(patch.json));
        Rig after(patch);
        CHECK(carry(before, after).empty());
        CHECK(after.at(4) == "running");
        CHECK(after.at(5) == "start B, B: running");
    }
}

TEST_CASE("what cannot go on is named, and the tree goes on from there") {
    Rig before(Sketch("Sequence", {Sketch("A").under(resting(9)), Sketch("B").key("label", "Swing"), "C"}));
    before.give("A+").tick();
    const Texts swing{R"(the node "Swing" was running, and does not go on)"};

    Rig replaced(Sketch("Sequence", {Sketch("A").under(resting(9)), Sketch("D").key("label", "Swing"), "C"}));
    CHECK(carry(before, replaced) == swing);
    CHECK(replaced.at(1) == "start D, D: running");

    Rig limited(
        Sketch("Sequence", {"A", Sketch("B").key("label", "Swing").under(Sketch("TimeLimit").with("Seconds", 3))}));
    CHECK(carry(before, limited) == Texts{R"(the Cooldown on "A" is gone, with its time)", swing[0]});
    CHECK(limited.at(1) == "start B, B: running");
}

/// Gives the next tick of each the same answers and inputs.
void stir(Random& random, std::initializer_list<Rig*> rigs) {
    std::string results;
    for (const char leaf : {'A', 'B', 'C', 'D'}) results += std::string{' ', leaf, "+-~~"[random.pick(4)]};
    const bool flag = random.pick(5) > 0;
    const char* name = random.pick(4) == 0 ? "hit" : "n";
    const double number = random.pick(4);
    for (Rig* rig : rigs) rig->give(results.substr(1)).set(name, number).flag = flag;
}

TEST_CASE("an agent goes on exactly on its brain as that is compiled to be observed, and back") {
    for (std::uint64_t seed = 0; std::cmp_less(seed, rounds(150)); ++seed) {
        Random random{seed};
        const std::vector<Sketch> trees{any_tree(random, 3), any_tree(random, 3)};
        const Json machine = any_machine(random);
        INFO(seed);
        Rig steady(trees, machine), plain(trees, machine), observed(trees, machine, true);
        for (int tick = 0; tick < 30; ++tick) {
            Rig& next = tick % 2 == 0 ? observed : plain;
            REQUIRE(carry(tick % 2 == 0 ? plain : observed, next).empty());
            stir(random, {&steady, &next});
            REQUIRE(next.at(tick) == steady.at(tick));
        }
    }
}

Json with_one_edit(Json node, Random& random, std::vector<Json>& cut) {
    std::vector<Json> children(node["childNodes"].items().begin(), node["childNodes"].items().end());
    const auto count = static_cast<std::uint32_t>(children.size());
    const std::uint32_t at = random.pick(count);
    const auto any = [&] { return cut.empty() ? any_tree(random, 1).json : cut.back(); };
    switch (random.pick(count > 0 ? 14 : 5)) {
        case 0: return node.set("label", "New");
        case 1: return node.set("properties", Json(node["properties"]).set("Seconds", random.pick(5)));
        case 2: return node.set("decorators", Json::array_of(any_tree(random, 0).json["decorators"].items()));
        case 3: return node.set("services", Json::array().push(Sketch("S").json));
        case 4:
            return Sketch(random.pick(2) == 0 ? "Parallel" : "RandomSelector")
                .key("childNodes", std::vector{any(), node})
                .json;
        case 5:
            return node.set("type",
                            std::array{"Selector", "Parallel", "ReactiveSequence", "RandomSelector"}[random.pick(4)]);
        case 6: children.insert(children.begin() + at, any()); break;
        case 7: std::swap(children[at], children[0]); break;
        case 8:
            cut.push_back(children[at]);
            children.erase(children.begin() + at);
            break;
        default: children[at] = with_one_edit(children[at], random, cut);
    }
    return node.set("childNodes", children);
}

/// Holds a game's leaves to what they are promised: a start, then ticks, and then an end or one halt.
class LeafReferee {
public:
    explicit LeafReferee(const Sketch& tree) : behaviour_(machine_of({tree}, {}, registry()), registry(), {}) {}

    /// As a game would after loading, it takes the leaves that are running from the agent.
    void restore(const std::string& saved) {
        REQUIRE(restore_agent(saved, 2, agent).error == nullptr);
        const runtime::Tree& tree = agent.brain->program().trees[0];
        for (const runtime::Haltable& each : tree.haltables) {
            if (each.leaf != runtime::none) is_running_[each.leaf] = agent.memory[each.running_at] != 0;
        }
    }

    [[nodiscard]] std::ptrdiff_t running() const { return std::ranges::count(is_running_, true); }

    void tick(int second) {
        was_ticked_.assign(is_running_.size(), false);
        const bool is_running = behaviour_.tick(agent, bt::from_seconds(second)) == bt::Status::running;
        REQUIRE((is_running || running() == 0));
        for (std::size_t leaf = 0; leaf < is_running_.size(); ++leaf)
            REQUIRE((!is_running_[leaf] || was_ticked_[leaf]));
    }

private:
    fsm::Registry registry() {
        fsm::Registry code;
        const auto make = [this](bt::Binding&) {
            const std::size_t own = is_running_.size();
            is_running_.push_back(false);
            const auto become = [this, own](bool is_running) {
                REQUIRE(is_running_[own] != is_running);
                is_running_[own] = is_running;
            };
            const auto tick = [this, own](bt::Context& now) {
                REQUIRE((is_running_[own] && !was_ticked_[own]));
                const auto status = static_cast<bt::Status>(std::min(now.random->pick(5), 2U));
                was_ticked_[own] = true;
                is_running_[own] = status == bt::Status::running;
                return status;
            };
            return bt::Leaf{[=](bt::Context&) { become(true); }, tick, [=](bt::Context&) { become(false); }};
        };
        for (const char* name : {"A", "B", "C", "D"}) code.leaf(name, make);
        code.service("S", [](bt::Context&) {});
        code.condition("Flag", [](bt::Context& now) { return now.random->pick(8) > 0; });
        return code;
    }

    std::vector<bool> is_running_;
    std::vector<bool> was_ticked_;
    fsm::Behaviour behaviour_;

public:
    bt::Agent agent = behaviour_.agent();
};

TEST_CASE("after random edits, no leaf is ticked without a start, started twice, or left running and forgotten") {
    std::ptrdiff_t were_running = 0, kept = 0;
    for (std::uint64_t seed = 0; std::cmp_less(seed, rounds(400)); ++seed) {
        INFO(seed);
        Random random{seed};
        Sketch tree("Sequence", {any_tree(random, 3), any_tree(random, 3)});
        auto game = std::make_unique<LeafReferee>(tree);
        std::vector<Json> cut;
        for (int second = 0; second < 16; ++second) {
            if (second % 4 == 3) {
                for (std::uint32_t left = 1 + random.pick(3); left > 0; --left)
                    tree.json = with_one_edit(tree.json, random, cut);
                auto patched = std::make_unique<LeafReferee>(tree);
                patched->restore(save_agent(game->agent, 1));
                REQUIRE(patched->running() <= game->running());
                were_running += game->running();
                kept += patched->running();

                // Saved again before any tick, it loses nothing more.
                const std::string saved = save_agent(patched->agent, 2);
                game = std::make_unique<LeafReferee>(tree);
                game->restore(saved);
                REQUIRE(game->running() == patched->running());
                REQUIRE(save_agent(game->agent, 2) == saved);
            }
            game->tick(second);
        }
    }
    CHECK(kept > were_running * 3 / 4);
}

TEST_CASE("the C API lists what the last restore dropped") {
    Engine before(brain_file({"A"})), after(brain_file({"B"}));
    before.bind(MAZEKIT_LEAF, "A");
    after.bind(MAZEKIT_LEAF, "B");
    const Engine::Agent one = before.agent(), other = after.agent();
    before.tick(one, 0);
    CHECK(after.restore(other, Engine::save(one)) == MAZEKIT_BRAIN_CHANGED);
    CHECK(std::string(mazekit_dropped(other.get(), 0)) == R"(the node "A" was running, and does not go on)");
    CHECK(mazekit_dropped(other.get(), 1) == nullptr);
    CHECK(mazekit_dropped(other.get(), -1) == nullptr);
    CHECK(after.restore(other, Engine::save(other)) == MAZEKIT_EXACT);
    CHECK(mazekit_dropped(other.get(), 0) == nullptr);
}

}  // namespace
}  // namespace mazekit::test
