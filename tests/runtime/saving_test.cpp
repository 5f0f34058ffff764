#include "engine.hpp"
#include "support/random_brains.hpp"

namespace mazekit::test {
namespace {

TEST_CASE("a random brain from a file does what it does in C++, though its agent is saved and restored on every tick") {
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        Random random{seed};
        const std::vector<Sketch> trees{any_tree(random, 3), any_tree(random, 3)};
        const Json machine = any_machine(random);
        INFO(seed);
        Rig rig(trees, machine);
        rig.agent.random = Random::of(1, 0, 0);
        Engine engine(brain_file(trees, machine));
        std::map<std::string, int> results;
        for (const std::string leaf : {"A", "B", "C", "D"})
            engine.bind(MAZEKIT_LEAF, leaf, [&results, leaf] { return results[leaf]; });
        for (const char* state : {"X", "Y", "Z"}) engine.bind(MAZEKIT_STATE, state);
        engine.bind(MAZEKIT_CONDITION, "Flag", [&] { return rig.flag; });
        engine.bind(MAZEKIT_SERVICE, "S");
        Engine::Agent agent = engine.agent();
        for (int tick = 0; tick < 30; ++tick) {
            for (const std::string leaf : {"A", "B", "C", "D"})
                rig.give(leaf + "+-~"[results[leaf] = std::min(random.pick(4), 2U)]);
            rig.flag = random.pick(5) > 0;
            const char* name = random.pick(3) == 0 ? "hit" : "n";
            const double number = random.pick(4);
            rig.set(name, number);
            mazekit_set_number(agent.get(), engine.slot(name), number);

            const std::string saved = Engine::save(agent);
            agent = engine.agent();
            REQUIRE(engine.restore(agent, saved) == MAZEKIT_EXACT);
            REQUIRE(Engine::save(agent) == saved);
            REQUIRE(engine.tick(agent, tick) == rig.at(tick));
        }
    }
}

const std::string boss =
    R"({"inputs": ["mood"], "events": ["hit"], "set": {"hits": "0"}, "initial": "Fight", "states": {
    "Fight": {"initial": "Calm", "history": true, "transitions": [{"to": "Stagger", "when": "hit", "set": {"hits": "hits + 1"}}],
              "states": {"Calm": {"transitions": [{"to": "Angry", "when": "mood == 'cross'"}]}, "Angry": {"tree": "0"}}},
    "Stagger": {"transitions": [{"to": "Fight", "when": "state_time >= 5"}]}}})";

/// With every state bound.
struct SavedBoss : Engine {
    explicit SavedBoss(const std::string& machine) : Engine(brain_file({"A"}, json(machine))) {
        bind(MAZEKIT_LEAF, "A");
        for (const char* state : {"Angry", "Stagger", "Reel", "Rest"}) bind(MAZEKIT_STATE, state);
        one = agent();
    }

    double number(const char* name) {
        mazekit_value value{};
        mazekit_get(one.get(), slot(name), &value);
        return value.type == MAZEKIT_NUMBER ? value.number : -1;
    }

    Agent one{nullptr, mazekit_free_agent};
};

/// Staggered at 2 s, after being angry.
std::string staggered_boss() {
    SavedBoss game(boss);
    const mazekit_value cross{MAZEKIT_TEXT, 0, "cross"}, calm{MAZEKIT_TEXT, 0, "quite calm"};
    mazekit_set(game.one.get(), game.slot("mood"), &cross);
    game.tick(game.one, 0);
    mazekit_set(game.one.get(), game.slot("mood"), &calm);
    mazekit_send(game.one.get(), game.slot("hit"), nullptr);
    game.tick(game.one, 2);
    return Engine::save(game.one);
}

std::string replaced(std::string text, const std::string& part, const std::string& with) {
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + with.size()))
        text.replace(at, part.size(), with);
    return text;
}

TEST_CASE("on a changed brain, an agent keeps its blackboard, its state, its time there and its history by name") {
    SavedBoss game(replaced(boss, R"("hits": "0")", R"("rage": "hits + 10", "hits": "0")"));
    CHECK(game.restore(game.one, staggered_boss()) == MAZEKIT_BRAIN_CHANGED);
    CHECK(game.number("hits") == 1);
    CHECK(game.number("rage") == 11);
    CHECK(game.tick(game.one, 6.9) == "Stagger");
    CHECK(game.tick(game.one, 7) == "exit Stagger, enter Angry, Angry, start A, A: running");

    SavedBoss again(boss);
    CHECK(again.restore(again.one, Engine::save(game.one)) == MAZEKIT_BRAIN_CHANGED);
    CHECK(again.tick(again.one, 8) == "Angry, A: running");
}

TEST_CASE("where its state has gone, or has gained states, the next tick enters what is missing") {
    SavedBoss renamed(replaced(boss, "Stagger", "Reel"));
    renamed.restore(renamed.one, staggered_boss());
    CHECK(renamed.tick(renamed.one, 3) == "enter Angry, Angry, start A, A: running");
    CHECK(renamed.number("hits") == 1);

    SavedBoss deeper(replaced(boss, R"("Stagger": {)", R"("Stagger": {"initial": "Rest", "states": {"Rest": {}}, )"));
    deeper.restore(deeper.one, staggered_boss());
    CHECK(deeper.tick(deeper.one, 3) == "enter Rest, Stagger, Rest");
}

TEST_CASE("a saved agent of version 1 opens for ever") {
    SavedBoss game(boss);
    REQUIRE(game.restore(game.one, read(source_path("tests/version-1/agents/staggered.agent"))) != MAZEKIT_FAILED);
    mazekit_value mood{};
    mazekit_get(game.one.get(), game.slot("mood"), &mood);
    CHECK(std::string(mood.text) == "quite calm");
    CHECK(game.number("hits") == 1);
    CHECK(mazekit_random(game.one.get()) == Random::of(1, 0, 0).fraction());
    CHECK(game.tick(game.one, 6.9) == "Stagger");
    CHECK(game.tick(game.one, 7) == "exit Stagger, enter Angry, Angry, start A, A: running");
}

TEST_CASE_FIXTURE(Sandbox, "a saved agent of version 1 keeps its tree's memory on the brain that saved it") {
    const std::string folder = source_path("tests/version-1/agents/");
    const auto play = [&](const std::string& options, int restored) {
        REQUIRE(run("mazekit-tree compile '" + folder + "fight.fsm.json' -o a.brain" + options).exit == 0);
        Engine game(read("a.brain"));
        game.bind(MAZEKIT_LEAF, "Slam", [] { return MAZEKIT_SUCCESS; });
        const Engine::Agent agent = game.agent();
        CHECK(game.restore(agent, read(folder + "fighting.agent")) == restored);
        CHECK((mazekit_dropped(agent.get(), 0) == nullptr) == (restored == MAZEKIT_EXACT));
        Texts ticks;
        for (const double seconds : {6.9, 7.0, 8.0, 10.0, 60.0}) ticks.push_back(game.tick(agent, seconds));
        return ticks;
    };
    // It slammed at 0 s, and began the second of three waits at 5 s.
    CHECK(play("", MAZEKIT_EXACT) == Texts{"running", "running", "running", "success", "start Slam, Slam: success"});
    CHECK(play(" --set Rest=61", MAZEKIT_BRAIN_CHANGED)[0] == "start Slam, Slam: success");
}

TEST_CASE("a damaged saved agent is refused, and the agent stays as it was") {
    SavedBoss game(boss);
    const std::string saved = staggered_boss(), before = Engine::save(game.one);
    for (std::size_t at = 0; at < saved.size(); ++at) {
        std::string changed = saved;
        changed[at] ^= 1;
        REQUIRE(game.restore(game.one, changed) == MAZEKIT_FAILED);
        REQUIRE(game.restore(game.one, saved.substr(0, at)) == MAZEKIT_FAILED);
    }
    CHECK(game.message() == "this saved agent is damaged");
    CHECK(Engine::save(game.one) == before);
}

}  // namespace
}  // namespace mazekit::test
