#include "engine.hpp"
#include "mazekit/runtime/bytes.hpp"
#include "support/allocations.hpp"

namespace mazekit::test {
namespace {

struct Compiled : Sandbox {
    Compiled() {
        write("owl-bt.json", R"({"nodes": [{"name": "Sequence", "isComposite": true},
            {"name": "Move", "properties": [{"name": "Speed", "type": "number", "default": 1}, {"name": "Gait", "type": "string"},
                                            {"name": "Loud", "type": "bool", "default": false}]},
            {"name": "Run", "base": "Move", "properties": [{"name": "Speed", "default": 5}]}], "decorators": [{"name": "Awake"}]})");
        write("walk.json", R"({"type": "Sequence", "params": {"Pace": 2}, "childNodes": [
            {"type": "Move", "label": "Stroll", "properties": {"Speed": "{{ Pace }}", "Gait": "limp"}},
            {"type": "Run", "decorators": [{"type": "Awake"}]}]})");
        write("guard.fsm.json", R"({"inputs": ["noise"], "events": ["hit"], "initial": "Patrol", "states": {
            "Patrol": {"tree": "walk.json", "transitions": [{"to": "Alarm", "when": "noise == 'loud' || hit"}]}, "Alarm": {}}})");
        REQUIRE(run("mazekit-tree compile guard.fsm.json -o guard.brain").exit == 0);
    }
};

Texts list_of(const Engine& engine, mazekit_kind kind) {
    Texts names;
    while (const char* name = mazekit_name(engine.brain(), kind, static_cast<int>(names.size())))
        names.emplace_back(name);
    return names;
}

mazekit_value property_of(const Engine& engine, int leaf, const char* name) {
    mazekit_value value{};
    REQUIRE(mazekit_property(engine.brain(), MAZEKIT_LEAF, leaf, name, &value, nullptr) == 0);
    return value;
}

TEST_CASE_FIXTURE(Compiled, "a brain lists what it needs, with inheritance and parameters resolved") {
    Engine engine(read("guard.brain"));
    CHECK(list_of(engine, MAZEKIT_LEAF) == Texts{"Move", "Run"});
    CHECK(list_of(engine, MAZEKIT_CONDITION) == Texts{"Awake"});
    CHECK(list_of(engine, MAZEKIT_STATE) == Texts{"Patrol", "Alarm"});
    CHECK(list_of(engine, MAZEKIT_INPUT) == Texts{"noise"});
    CHECK(list_of(engine, MAZEKIT_EVENT) == Texts{"hit"});
    CHECK(std::string(mazekit_label(engine.brain(), MAZEKIT_LEAF, 0)) == "Stroll");
    CHECK(std::string(mazekit_property_name(engine.brain(), MAZEKIT_LEAF, 1, 1)) == "Loud");
    CHECK(mazekit_property_name(engine.brain(), MAZEKIT_LEAF, 1, 2) == nullptr);
    CHECK(property_of(engine, 0, "Speed").number == 2);
    CHECK(property_of(engine, 1, "Speed").number == 5);
    CHECK(property_of(engine, 1, "Loud").type == MAZEKIT_BOOLEAN);
    CHECK(std::string(property_of(engine, 0, "Gait").text) == "limp");
}

TEST_CASE_FIXTURE(Compiled, "whatever is unbound or misspelt is an error before the first tick") {
    Engine engine(read("guard.brain"));
    mazekit_value value{};
    CHECK(mazekit_property(engine.brain(), MAZEKIT_LEAF, 0, "Sped", &value, &engine.error) == MAZEKIT_FAILED);
    CHECK(engine.message() == R"("Stroll" has no property "Sped")");
    CHECK(engine.bind(MAZEKIT_STATE, "Alram") == MAZEKIT_FAILED);
    CHECK(engine.message() == R"(the brain has no state "Alram")");
    CHECK(engine.bind(MAZEKIT_SERVICE, "Move") == MAZEKIT_FAILED);
    CHECK(engine.slot("nois") == MAZEKIT_FAILED);
    CHECK(engine.bind(MAZEKIT_LEAF, "Move") == 0);
    CHECK(engine.bind(MAZEKIT_LEAF, "Move") == MAZEKIT_FAILED);
    CHECK(engine.agent() == nullptr);
    CHECK(engine.message() == R"(the condition "Awake" has no code; bind it)");
    const mazekit_callback nothing = [](void*, int, void*) { return 0; };
    const mazekit_code with_start{.start = nothing, .tick = nothing};
    CHECK(mazekit_bind(engine.brain(), MAZEKIT_CONDITION, "Awake", &with_start, &engine.error) == MAZEKIT_FAILED);
    CHECK(engine.message() == R"(the condition "Awake" can have only a tick)");
    engine.bind(MAZEKIT_CONDITION, "Awake");
    const Engine::Agent agent = engine.agent();
    CHECK(engine.bind(MAZEKIT_LEAF, "Run") == MAZEKIT_FAILED);
    CHECK(mazekit_set_number(agent.get(), MAZEKIT_FAILED, 1) == MAZEKIT_FAILED);
    CHECK(mazekit_send(agent.get(), engine.slot("noise"), nullptr) == MAZEKIT_FAILED);
    CHECK(mazekit_tick(agent.get(), -1) == MAZEKIT_FAILED);
}

TEST_CASE("seconds become microseconds, or a time that no tick accepts") {
    CHECK(mazekit_time(0.1 * 3) == 300'000);
    CHECK(mazekit_time(1e12) == runtime::longest_time);
    for (const double seconds : {-1e-9, 1.1e12, std::numeric_limits<double>::quiet_NaN()})
        CHECK(mazekit_time(seconds) == MAZEKIT_FAILED);
}

TEST_CASE_FIXTURE(Compiled, "a type runs as its nearest code, and inputs and events move the machine") {
    for (const bool has_own_code : {false, true}) {
        Engine engine(read("guard.brain"));
        CHECK(mazekit_runs_as(engine.brain(), MAZEKIT_LEAF, 1) == nullptr);
        engine.bind(MAZEKIT_LEAF, "Move", [] { return MAZEKIT_SUCCESS; });
        if (has_own_code) engine.bind(MAZEKIT_LEAF, "Run");
        CHECK(std::string(mazekit_runs_as(engine.brain(), MAZEKIT_LEAF, 1)) == (has_own_code ? "Run" : "Move"));
        engine.bind(MAZEKIT_CONDITION, "Awake");
        engine.bind(MAZEKIT_STATE, "Alarm");
        const Engine::Agent agent = engine.agent();
        CHECK(mazekit_state(agent.get(), 0) == -1);
        const mazekit_value loud{MAZEKIT_TEXT, 0, "loud"};
        if (has_own_code) {
            CHECK(engine.tick(agent, 0) == "start Move, Move, start Run, Run: running");
            mazekit_set(agent.get(), engine.slot("noise"), &loud);
            CHECK(engine.tick(agent, 1) == "halt Run, enter Alarm, Alarm");
        } else {
            CHECK(engine.tick(agent, 0) == "start Move, Move, start Move, Move: success");
            mazekit_send(agent.get(), engine.slot("hit"), nullptr);
            CHECK(engine.tick(agent, 1) == "enter Alarm, Alarm");
        }
        CHECK(mazekit_state(agent.get(), 0) == 1);
        CHECK(mazekit_state(agent.get(), 1) == -1);
    }
}

TEST_CASE("an agent cannot be ticked, halted, saved or restored from inside its own tick") {
    Engine engine(brain_file({"A"}));
    mazekit_agent* self = nullptr;
    std::vector<int> results;
    engine.bind(MAZEKIT_LEAF, "A", [&] {
        results = {mazekit_tick(self, 0), mazekit_halt(self, 0), mazekit_save(self, nullptr, 0),
                   mazekit_restore(self, "", 0, nullptr)};
        return 99;
    });
    const Engine::Agent agent = engine.agent();
    self = agent.get();
    CHECK(engine.tick(agent, 0) == "start A, A: failure");
    CHECK(results == std::vector<int>(4, MAZEKIT_FAILED));
}

TEST_CASE("an event that is sent during the agent's own tick is seen by the next") {
    Engine engine(brain_file({"A"}, json(R"({"events": ["hit"], "initial": "X", "states": {
        "X": {"tree": "0", "transitions": [{"to": "Y", "when": "hit == 'thorns'"}]}, "Y": {}}})")));
    mazekit_agent* self = nullptr;
    engine.bind(MAZEKIT_LEAF, "A", [&] {
        const std::string text = "thorns";
        const mazekit_value payload{MAZEKIT_TEXT, 0, text.c_str()};
        return mazekit_send(self, engine.slot("hit"), &payload);
    });
    engine.bind(MAZEKIT_STATE, "Y");
    const Engine::Agent agent = engine.agent();
    self = agent.get();
    CHECK(engine.tick(agent, 0) == "start A, A: success");
    CHECK(engine.tick(agent, 1) == "enter Y, Y");
}

TEST_CASE("an agent sleeps in a pure leaf, until a timer runs out or an input crosses a guard") {
    for (const int is_pure : {0, 1}) {
        Engine engine(brain_file({Sketch("A").under(Sketch("TimeLimit").with("Seconds", 5))},
                                 json(R"({"inputs": ["distance"], "initial": "X", "states": {
            "X": {"tree": "0", "transitions": [{"to": "Y", "when": "distance < 3"}]}, "Y": {}}})")));
        const mazekit_code code{.tick = [](void*, int, void*) -> int { return MAZEKIT_RUNNING; }, .is_pure = is_pure};
        REQUIRE(mazekit_bind(engine.brain(), MAZEKIT_LEAF, "A", &code, nullptr) == 0);
        const Engine::Agent agent = engine.agent();
        const auto sleeps_at = [&](double distance, double seconds) {
            mazekit_set_number(agent.get(), engine.slot("distance"), distance);
            return mazekit_is_asleep(agent.get(), mazekit_time(seconds));
        };
        const std::string fresh = Engine::save(agent);
        CHECK(sleeps_at(9, 0) == 0);
        engine.tick(agent, 0);
        CHECK(mazekit_sleep(agent.get(), 0) == is_pure * mazekit_time(5));
        CHECK(sleeps_at(4, 4.9) == is_pure);
        CHECK(sleeps_at(4, 5) == 0);
        CHECK(sleeps_at(2, 1) == 0);
        engine.restore(agent, fresh);
        CHECK(sleeps_at(9, 1) == 0);
        engine.tick(agent, 1);
        mazekit_sleep(agent.get(), mazekit_time(1));
        mazekit_halt(agent.get(), mazekit_time(1));
        CHECK(sleeps_at(9, 1) == 0);
    }
}

TEST_CASE("an agent keeps no more texts than it has slots") {
    Engine engine(brain_file({Sketch("Check").with("Expression", "a < b && a != 'fixed'")}));
    const Engine::Agent agent = engine.agent();
    const auto set = [&](const char* name, const std::string& text) {
        const mazekit_value value{MAZEKIT_TEXT, 0, text.c_str()};
        mazekit_set(agent.get(), engine.slot(name), &value);
    };
    set("a", "0");
    set("b", "1");
    const std::size_t before = allocations();
    for (int number = 100; number < 999; ++number) {
        set("a", std::to_string(number));
        set("b", std::to_string(number + 1));
        REQUIRE(mazekit_tick(agent.get(), 0) == MAZEKIT_SUCCESS);
    }
    CHECK(allocations() == before);
    set("b", "z");
    set("a", "fixed");
    CHECK(mazekit_tick(agent.get(), 0) == MAZEKIT_FAILURE);
}

TEST_CASE_FIXTURE(Compiled, "a brain is the same bytes from any folder, and --check tells when it is out of date") {
    const std::string check = "mazekit-tree compile guard.fsm.json -o guard.brain --check";
    CHECK(run("mkdir far && cd far && mazekit-tree compile ../guard.fsm.json -o other.brain && cmp other.brain "
              "../guard.brain")
              .exit == 0);
    CHECK(run(check).exit == 0);
    CHECK(run(check + " --set Pace=3").says("guard.brain is out of date"));
    CHECK(run(check + " --set Pase=3").says(R"(did you mean "Pace"?)"));
    CHECK(run("sed -i 's/\"default\": 5/\"default\": 6/' owl-bt.json && " + check).exit == 1);
    CHECK(run("rm guard.brain && " + check).says("guard.brain is missing"));
    CHECK(run("mazekit-tree compile guard.fsm.json -o owl-bt.json").exit == 2);
    CHECK(run("sed -i s/Run/Rnu/ walk.json && mazekit-tree compile walk.json -o guard.brain").says("[unknown-type]"));
}

TEST_CASE_FIXTURE(Compiled, "a file of another kind or version, or a damaged one, is refused with the reason") {
    const std::string file = read("guard.brain");
    CHECK(has(Engine(read("guard.fsm.json")).message(), "not a compiled brain"));
    std::string newer = file;
    ++newer[std::string_view("mazekit brain\n").size()];
    CHECK(has(Engine(newer).message(), "damaged"));
    newer = runtime::with_checksum(newer.substr(0, newer.size() - runtime::checksum_size));
    CHECK(has(Engine(newer).message(), "another version of mazekit; compile it again"));
    for (std::size_t at = 0; at < file.size(); ++at) {
        std::string changed = file;
        changed[at] ^= 4;
        REQUIRE(Engine(changed).brain() == nullptr);
        REQUIRE(Engine(file.substr(0, at)).brain() == nullptr);
    }
}

}  // namespace
}  // namespace mazekit::test
