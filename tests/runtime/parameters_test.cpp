#include <cmath>
#include <regex>

#include "engine.hpp"
#include "mazekit/core/ranges.hpp"
#include "support/random_brains.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

mazekit_value c_value_of(const Json& value) {
    if (value.is_string()) return {MAZEKIT_TEXT, 0, value.text().c_str()};
    if (value.is_boolean()) return {MAZEKIT_BOOLEAN, value.boolean() ? 1.0 : 0.0, nullptr};
    return {value.is_null() ? MAZEKIT_UNSET : MAZEKIT_NUMBER, value.number(), nullptr};
}

/// A game with one agent, which is made when it is first needed. Its leaves A and B are pure and always running.
struct Tuned : Engine {
    explicit Tuned(const std::string& file) : Engine(file) {
        const mazekit_code pure{.tick = [](void*, int, void*) -> int { return MAZEKIT_RUNNING; }, .is_pure = 1};
        for (const char* leaf : {"A", "B"}) mazekit_bind(brain(), MAZEKIT_LEAF, leaf, &pure, nullptr);
    }

    const Agent& own() { return one ? one : one = agent(); }

    /// These give the error, if there is one.
    std::string set_for_brain(const std::string& name, const Json& value) {
        const mazekit_value given = c_value_of(value);
        return mazekit_set_parameter(brain(), name.c_str(), &given, &error) == 0 ? "" : message();
    }

    std::string set_for_agent(const std::string& name, const Json& value) {
        const mazekit_value given = c_value_of(value);
        return mazekit_set_agent_parameter(own().get(), name.c_str(), &given, &error) == 0 ? "" : message();
    }

    double number(const char* name) {
        mazekit_value value{};
        mazekit_get(own().get(), slot(name), &value);
        return value.number;
    }

    Agent one{nullptr, mazekit_free_agent};
};

/// Puts parameters in the place of some of the numbers.
Json with_parameters(const Json& written, Random& random) {
    if (written.is_array())
        return collect(written.items(), [&](const Json& item) { return with_parameters(item, random); });
    if (!written.is_object()) return written;
    const bool is_games = contains(Texts{"A", "B", "C", "D", "Flag"}, written["type"].text());
    static const std::regex bound("([<>=]) [0-9]$");
    static const std::map<std::string, std::string> properties{
        {"Seconds", "{{ Pause }}"}, {"Count", "{{ Times }}"}, {"Probability", "{{ Odds }}"}};
    const std::array bounds{"$1 Limit", "$1 Pause * 2", "$1 Limit - Times"};
    Json changed = written;
    for (const auto& [key, value] : written.members()) {
        if (is_games && key == "properties") continue;
        changed.set(key, with_parameters(value, random));
        if (random.pick(3) == 0) continue;
        if (properties.contains(key)) changed.set(key, properties.at(key));
        if (key == "when" || key == "Expression")
            changed.set(key, std::regex_replace(value.text(), bound, bounds.at(random.pick(3))));
    }
    return changed;
}

/// A random brain. Its tree "0" hides the machine's Pause with its own, and includes "1", to which it passes that on.
struct Parametric {
    explicit Parametric(Random& random) : machine(with_parameters(any_machine(random), random)) {
        for (Sketch& tree : trees) tree.json = with_parameters(any_tree(random, 3).json, random);
        const Sketch inner = Sketch("SubTree").with("Tree", "1").with("Times", 2).with("Limit", "{{ Pause }}");
        trees[0] = Sketch("Selector", {trees[0], inner});
    }

    /// With those values written in as the defaults.
    [[nodiscard]] Parametric with_defaults(const Json& values) const {
        Parametric copy = *this;
        const auto declared = [&](const char* text) {
            Json params = json(text);
            for (const auto& [name, value] : values.members()) {
                if (params.has(name)) params.set(name, value);
            }
            return params;
        };
        copy.machine.set("params", declared(R"({"Pause": 1, "Odds": 0.5, "Limit": 2, "Times": 1})"));
        copy.trees[0].json.set("params", declared(R"({"Pause": 3})"));
        copy.trees[1].json.set("params", declared(R"({"Times": 2, "Limit": 2})"));
        return copy;
    }

    std::vector<Sketch> trees{"A", "A"};
    Json machine;
};

Json any_values(Random& random) {
    return Json::object({{"Pause", random.pick(7) / 2.0},
                         {"Odds", random.pick(5) / 4.0},
                         {"Limit", random.pick(5) - 1.0},
                         {"Times", random.pick(4)}});
}

TEST_CASE("a parameter that is set for a brain or an agent acts as one that was compiled in") {
    int made = 0;
    for (std::uint64_t seed = 0; std::cmp_less(seed, rounds(150)); ++seed) {
        INFO(seed);
        Random random{seed};
        const Parametric written(random);
        const Json values = any_values(random), others = any_values(random);
        const Parametric plain = written.with_defaults({}), constant = written.with_defaults(values);
        const fsm::MachinePtr machine = machine_of(plain.trees, plain.machine, {});
        const bt::Properties settings = collect(
            values.members(), [](const Json::Member& each) { return bt::Property{each.key, each.value.number()}; });
        Rig rig(constant.trees, constant.machine);
        rig.agent.random = Random::of(1, 0, 0);

        std::map<std::string, int> results;
        std::list<Engine> engines;
        std::vector<Engine::Agent> agents;
        for (const std::string way : {"--set", "brain", "agent"}) {
            Engine& engine =
                engines.emplace_back(fsm::compile_to_file(*machine, way == "--set" ? settings : bt::Properties()));
            for (const std::string leaf : {"A", "B", "C", "D"})
                engine.bind(MAZEKIT_LEAF, leaf, [&results, leaf] { return results[leaf]; });
            for (const char* state : {"X", "Y", "Z"}) engine.bind(MAZEKIT_STATE, state);
            engine.bind(MAZEKIT_CONDITION, "Flag", [&] { return rig.flag; });
            engine.bind(MAZEKIT_SERVICE, "S");
            mazekit_agent* agent = agents.emplace_back(engine.agent()).get();
            if (way == "--set") continue;
            for (const auto& [name, value] : values.members()) {
                const mazekit_value given = c_value_of(value), other = c_value_of(others[name]);
                int result = mazekit_set_parameter(engine.brain(), name.c_str(), way == "brain" ? &given : &other,
                                                   &engine.error);
                if (way == "agent") result = mazekit_set_agent_parameter(agent, name.c_str(), &given, &engine.error);
                REQUIRE_MESSAGE((result == 0 || engine.message().find("nothing reads it") != std::string::npos),
                                engine.message());
                made += result == 0 ? 1 : 0;
            }
        }
        for (int tick = 0; tick < 30; ++tick) {
            for (const std::string leaf : {"A", "B", "C", "D"})
                rig.give(leaf + "+-~"[results[leaf] = std::min(random.pick(4), 2U)]);
            rig.flag = random.pick(5) > 0;
            const char* name = random.pick(3) == 0 ? "hit" : "n";
            const double number = random.pick(4);
            const std::string expected = rig.set(name, number).at(tick);
            auto agent = agents.begin();
            for (Engine& engine : engines) {
                mazekit_set_number(agent->get(), engine.slot(name), number);
                if (tick % 10 == 9) {
                    const std::string saved = Engine::save(*agent);
                    *agent = engine.agent();
                    REQUIRE(engine.restore(*agent, saved) == MAZEKIT_EXACT);
                }
                REQUIRE(engine.tick(*agent++, tick) == expected);
            }
        }
    }
    CHECK(made > rounds(800));
}

TEST_CASE("an agent whose parameters change does the same whether or not it sleeps") {
    int slept = 0;
    for (std::uint64_t seed = 0; std::cmp_less(seed, rounds(150)); ++seed) {
        INFO(seed);
        Random random{seed};
        const Parametric written = Parametric(random).with_defaults({});
        Tuned game(brain_file(written.trees, written.machine));
        game.bind(MAZEKIT_LEAF, "C", [] { return MAZEKIT_SUCCESS; });
        game.bind(MAZEKIT_LEAF, "D", [] { return MAZEKIT_FAILURE; });
        game.bind(MAZEKIT_CONDITION, "Flag");
        game.bind(MAZEKIT_SERVICE, "S");
        const Engine::Agent awake = game.agent(), sleeper = game.agent();
        for (int tick = 0; tick < 80; ++tick) {
            const Json::Member change = any_values(random).members()[random.pick(4)];
            const mazekit_value value = c_value_of(change.value);
            const std::uint32_t deed = random.pick(16), number = random.pick(4);
            if (deed == 0) game.set_for_brain(change.key, change.value);
            for (mazekit_agent* agent : {awake.get(), sleeper.get()}) {
                if (deed == 1) mazekit_set_agent_parameter(agent, change.key.c_str(), &value, nullptr);
                if (deed > 12) mazekit_set_number(agent, game.slot("n"), number);
            }
            const double seconds = tick / 4.0;
            game.tick(awake, seconds);
            if (mazekit_is_asleep(sleeper.get(), mazekit_time(seconds)) != 0) {
                ++slept;
                continue;
            }
            game.tick(sleeper, seconds);
            REQUIRE(Engine::save(sleeper) == Engine::save(awake));
            mazekit_sleep(sleeper.get(), mazekit_time(seconds));
        }
    }
    CHECK(slept > rounds(2000));
}

TEST_CASE("a parameter bounds a sleep as a constant would") {
    Tuned game(
        brain_file({"A"}, json(R"({"inputs": ["n"], "params": {"Range": 5, "Rest": 1}, "initial": "X", "states": {
        "X": {"transitions": [{"to": "Y", "when": "n < 2 * Range || state_time >= Rest"}]}, "Y": {}}})")));
    CHECK(game.set_for_agent("Rest", 4).empty());
    mazekit_agent* agent = game.own().get();
    const auto sleeps_at = [&](double n) {
        mazekit_set_number(agent, game.slot("n"), n);
        return mazekit_is_asleep(agent, 1) == 1;
    };
    CHECK(!sleeps_at(20));
    game.tick(game.own(), 0);
    CHECK(static_cast<double>(mazekit_sleep(agent, 0)) == doctest::Approx(4e6));
    CHECK(sleeps_at(11));
    CHECK(!sleeps_at(9));
    CHECK(sleeps_at(11));
    game.set_for_brain("Range", 6);
    CHECK(!sleeps_at(11));
}

TEST_CASE("an agent's own values outlast a changed brain, and the rest are the new brain's") {
    const auto file = [](const std::string& params, const char* more = "0") {
        const Sketch tree("Sequence",
                          {Sketch("SetBlackboardValue").with("Field", "sum").with("Expression", "Own + Taken + Plain"),
                           Sketch("A").under(Sketch("RandomChance").with("Probability", json(more)))});
        return brain_file({tree.key("params", json(params))});
    };
    const auto sum = [](Tuned& game) {
        game.tick(game.own(), 0);
        return game.number("sum");
    };
    Tuned old(file(R"({"Own": 1, "Taken": 10, "Plain": 100})"));
    old.set_for_agent("Own", 2);
    old.set_for_brain("Taken", 20);
    CHECK(sum(old) == 122);
    const std::string saved = Engine::save(old.own());

    Tuned patched(file(R"({"Own": 3, "Taken": 30, "Plain": 300})"));
    CHECK(patched.restore(patched.own(), saved) == MAZEKIT_BRAIN_CHANGED);
    CHECK(sum(patched) == 332);
    patched.set_for_brain("Own", 4);
    CHECK(sum(patched) == 332);
    patched.set_for_agent("Own", {});
    CHECK(sum(patched) == 334);
    patched.set_for_brain("Own", {});
    CHECK(sum(patched) == 333);

    Tuned stricter(file(R"({"Own": 0, "Taken": 30, "Plain": 300})", R"("{{ Own }}")"));
    CHECK(stricter.restore(stricter.own(), saved) == MAZEKIT_BRAIN_CHANGED);
    CHECK(std::string(mazekit_dropped(stricter.own().get(), 0)).ends_with(R"("Own" must be a number from 0 up to 1)"));
    CHECK(sum(stricter) == 330);

    Tuned without(file(R"({"Taken": 30, "Plain": 300})"));
    CHECK(without.restore(without.own(), saved) == MAZEKIT_BRAIN_CHANGED);
    CHECK(std::string(mazekit_dropped(without.own().get(), 0)) ==
          R"(the parameter "Own" is gone, with the agent's own value)");
}

TEST_CASE("a name that is new in a changed brain starts from that brain's settings") {
    const auto file = [](const std::string& set) {
        return brain_file({"A"},
                          json(R"({"params": {"Most": 1}, "initial": "X", "states": {"X": {}}, "set": )" + set + "}"));
    };
    Tuned old(file(R"({"lives": "Most"})")), patched(file(R"({"lives": "Most", "shields": "Most"})"));
    old.set_for_brain("Most", 2);
    patched.set_for_brain("Most", 3);
    old.tick(old.own(), 0);
    patched.restore(patched.own(), Engine::save(old.own()));
    CHECK(patched.number("lives") == 2);
    CHECK(patched.number("shields") == 3);
}

TEST_CASE_FIXTURE(Sandbox, "a recording has the values that were set, and plays again with them") {
    write("owl-bt.json", R"({"nodes": [{"name": "Wait", "properties": [{"name": "Seconds", "type": "number"}]}]})");
    write("rest.json", R"({"type": "Wait", "params": {"Pause": 9}, "properties": {"Seconds": "{{ Pause }}"}})");
    write("guard.fsm.json", R"({"params": {"Patience": 9}, "initial": "X", "states": {
        "X": {"tree": "rest.json", "transitions": [{"to": "Y", "when": "succeeded"}]},
        "Y": {"transitions": [{"to": "X", "when": "state_time >= Patience"}]}}})");
    REQUIRE(run("mazekit-tree compile guard.fsm.json -o guard.brain").exit == 0);
    Tuned game(read("guard.brain"));
    game.bind(MAZEKIT_STATE, "Y", [&] { return static_cast<int>(game.set_for_agent("Pause", 3).size()); });
    game.set_for_agent("Pause", 1);
    REQUIRE(mazekit_record(game.own().get(), 60, 0) == 0);
    std::string states;
    for (int second = 0; second < 12; ++second) {
        if (second == 3) game.set_for_brain("Patience", 2);
        game.tick(game.own(), second);
        states += "XY"[mazekit_state(game.own().get(), 0)];
    }
    CHECK(states == "XXYYXXXXYYXX");
    std::string bytes(mazekit_recording(game.own().get(), nullptr, 0), '\0');
    mazekit_recording(game.own().get(), bytes.data(), bytes.size());
    write("guard.recording", bytes);
    const auto told = run("mazekit-fsm why guard.recording guard.fsm.json --tick 4");
    CHECK(told.exit == 0);
    CHECK(told.out.find("Patience = 2") != std::string::npos);
}

TEST_CASE_FIXTURE(Sandbox, "a parameter that cannot be set is refused by name, with the reason") {
    write("owl-bt.json", R"({"types": {"word": {"type": "string", "pattern": "[a-z]+"}},
        "nodes": [{"name": "Parallel", "isComposite": true, "properties": [{"name": "Policy", "type": "string"}]},
        {"name": "Wait", "properties": [{"name": "Seconds", "type": "number", "max": 9}]},
        {"name": "SetBlackboardValue", "properties": [{"name": "Field", "type": "string"}, {"name": "Expression", "type": "number"}]},
        {"name": "A", "properties": [{"name": "Gait", "type": "enum", "values": ["walk", "run"]}, {"name": "Say", "type": "word"}]}],
        "decorators": [{"name": "Loop", "properties": [{"name": "Count", "type": "number"}]}]})");
    write("tree.json",
          R"({"type": "Parallel", "properties": {"Policy": "{{ Policy }}"}, "params": {"Policy": "RequireAll",
        "Pause": 1, "Times": 1, "Gait": "walk", "Say": "hi", "Unused": 1, "Damage": 1}, "childNodes": [
        {"type": "Wait", "properties": {"Seconds": "{{ Pause }}"}, "decorators": [{"type": "Loop", "properties": {"Count": "{{ Times }}"}}]},
        {"type": "SetBlackboardValue", "properties": {"Field": "damage", "Expression": "{{ Damage }}"}},
        {"type": "A", "properties": {"Gait": "{{ Gait }}", "Say": "{{ Say }}"}}]})");
    REQUIRE(run("mazekit-tree compile tree.json -o tree.brain").exit == 0);
    Tuned game(read("tree.brain"));
    CHECK(std::string(mazekit_name(game.brain(), MAZEKIT_PARAMETER, 1)) == "Pause");
    CHECK(game.set_for_brain("Puase", 1) == R"(the brain has no parameter "Puase")");
    for (const Json& wrong : {Json(-1), Json(10), Json("1"), Json(true), Json(std::nan(""))})
        CHECK(game.set_for_brain("Pause", wrong) == R"(the parameter "Pause" must be a number from 0 up to 9)");
    CHECK(game.set_for_brain("Times", 1.5) ==
          R"(the parameter "Times" must be a whole number from 0 up to 4294967295)");
    CHECK(game.set_for_brain("Gait", "fly") == R"(the parameter "Gait" must be one of "walk", "run")");
    CHECK(game.set_for_brain("Policy", "RequireOne") ==
          R"(the parameter "Policy" cannot be set: it gives "Policy" of "Parallel", which shapes the compiled tree)");
    CHECK(game.set_for_brain("Say", "ho").ends_with("whose pattern only the compiler can check"));
    CHECK(game.set_for_brain("Unused", 2).starts_with(R"(the parameter "Unused" cannot be set: nothing reads it)"));
    CHECK(game.slot("Pause") == MAZEKIT_FAILED);
    CHECK(game.message() == R"("Pause" is a parameter; set it as one)");

    CHECK(game.set_for_brain("Gait", "run").empty());
    mazekit_value gait{};
    mazekit_property(game.brain(), MAZEKIT_LEAF, 0, "Gait", &gait, nullptr);
    CHECK(std::string(gait.text) == "run");
    CHECK(game.set_for_agent("Gait", "walk").ends_with(R"(it gives "Gait" of "A", which the game reads once)"));
    CHECK(game.set_for_brain("Gait", "walk").ends_with("which the game reads once"));

    CHECK(game.set_for_agent("Damage", 7).empty());
    game.tick(game.own(), 0);
    CHECK(game.number("damage") == 7);
}

}  // namespace
}  // namespace mazekit::test
