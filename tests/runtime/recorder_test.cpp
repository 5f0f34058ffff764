#include <cmath>

#include "engine.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/runtime/bytes.hpp"
#include "mazekit/runtime/recording.hpp"
#include "support/allocations.hpp"
#include "support/random_brains.hpp"

namespace mazekit::test {
namespace {

using runtime::Recording;
using CodePart = Recording::Answer::Part;
using Outcome = Recording::Tick::Outcome;

Recording decoded(const std::string& bytes) {
    Recording recording;
    REQUIRE(runtime::read_recording(bytes, recording) == nullptr);
    return recording;
}

/// One agent through the C API, all of whose code is `code`.
class Taped : public Engine {
public:
    explicit Taped(const std::string& file) : Engine(file) {
        for (mazekit_kind& kind : kinds_) {
            const bool is_whole = kind == MAZEKIT_LEAF || kind == MAZEKIT_STATE;
            const mazekit_code own{is_whole ? call<CodePart::start> : nullptr, call<CodePart::tick>,
                                   is_whole ? call<CodePart::stop> : nullptr, &kind};
            for (int index = 0; const char* name = mazekit_name(brain(), kind, index); ++index)
                mazekit_bind(brain(), kind, name, &own, nullptr);
        }
        one = agent();
    }

    void set_text(const char* name, const std::string& text) {
        const mazekit_value value{MAZEKIT_TEXT, 0, text.c_str()};
        mazekit_set(one.get(), slot(name), &value);
    }

    [[nodiscard]] std::string bytes() const {
        const int size = mazekit_recording(one.get(), nullptr, 0);
        REQUIRE(size != MAZEKIT_FAILED);
        std::string all(size, '\0');
        mazekit_recording(one.get(), all.data(), all.size());
        return all;
    }

    [[nodiscard]] Recording recording() const { return decoded(bytes()); }

    std::function<int(mazekit_kind, int, CodePart)> code = [](auto...) { return MAZEKIT_RUNNING; };
    Agent one{nullptr, mazekit_free_agent};

private:
    template <CodePart part>
    static int call(void* host, int index, void* kind) {
        return static_cast<Taped*>(static_cast<Engine*>(host))->code(*static_cast<mazekit_kind*>(kind), index, part);
    }

    std::array<mazekit_kind, 4> kinds_{MAZEKIT_LEAF, MAZEKIT_CONDITION, MAZEKIT_SERVICE, MAZEKIT_STATE};
};

/// Plays a recording on its own brain, checks that each tick goes as it says, and gives the agent at the end.
std::string played_again(const std::string& file, const Recording& recording) {
    Taped game(file);
    mazekit_agent* agent = game.one.get();
    const auto repeat = [&](const std::vector<Recording::Write>& writes, std::uint64_t draws) {
        constexpr std::array types{MAZEKIT_UNSET, MAZEKIT_BOOLEAN, MAZEKIT_BOOLEAN, MAZEKIT_NUMBER, MAZEKIT_TEXT};
        for (const Recording::Write& write : writes) {
            const double number = write.kind == Recording::Write::Kind::yes ? 1 : write.number;
            const mazekit_value value{types[static_cast<int>(write.kind)], number, write.text.c_str()};
            mazekit_set(agent, static_cast<int>(write.name), &value);
        }
        REQUIRE(draws < 100);
        for (; draws > 0; --draws) mazekit_random(agent);
    };
    std::span<const Recording::Answer> answers;
    game.code = [&](mazekit_kind kind, int index, CodePart part) -> int {
        const auto first =
            std::ranges::find(recording.calls, static_cast<Recording::Call::Kind>(kind), &Recording::Call::kind);
        if (answers.empty() || answers[0].call != first - recording.calls.begin() + index || answers[0].part != part) {
            CHECK((part != CodePart::tick || kind == MAZEKIT_STATE));
            return 0;
        }
        const Recording::Answer& answer = std::exchange(answers, answers.subspan(1))[0];
        repeat(answer.writes, answer.draws);
        return kind == MAZEKIT_CONDITION ? int{answer.result == bt::Status::success} : static_cast<int>(answer.result);
    };
    REQUIRE(game.restore(game.one, recording.start) == MAZEKIT_EXACT);
    for (const Recording::Tick& tick : recording.ticks) {
        repeat(tick.writes, tick.draws);
        answers = tick.answers;
        const int status = (tick.is_halt ? mazekit_halt : mazekit_tick)(agent, tick.time);
        REQUIRE(answers.empty());
        REQUIRE(static_cast<Outcome>(tick.is_halt ? MAZEKIT_NO_TREE : status) == tick.outcome);
        int innermost = -1;
        for (int depth = 0; mazekit_state(agent, depth) != -1; ++depth) innermost = mazekit_state(agent, depth);
        REQUIRE(static_cast<runtime::Index>(innermost) == tick.state);
    }
    return Engine::save(game.one);
}

TEST_CASE("a random brain's recording brings another agent to the same end, however little of it the ring has kept") {
    int cut_short = 0;
    for (int seed = 0; seed < rounds(120); ++seed) {
        Random random(seed);
        INFO(seed);
        const std::string file = brain_file({any_tree(random, 3), any_tree(random, 3)}, any_machine(random));
        Taped game(file);
        mazekit_agent* agent = game.one.get();
        const auto meddle = [&] {
            if (random.pick(3) == 0) mazekit_set_number(agent, game.slot("n"), random.pick(4));
            if (random.pick(20) == 0) mazekit_set_number(agent, game.slot("count"), random.pick(4));
            if (random.pick(12) == 0) game.set_text("n", std::string(random.pick(20), 'a'));
            if (random.pick(6) == 0) mazekit_random(agent);
        };
        bool may_send = true;
        game.code = [&](auto...) {
            meddle();
            if (may_send && random.pick(20) == 0) mazekit_send(agent, game.slot("hit"), nullptr);
            return static_cast<int>(std::min(random.pick(4), 2U));
        };
        REQUIRE(mazekit_record(agent, 1 + random.pick(80), seed % 2 == 0 ? 0 : 4000 + 8 * random.pick(500)) == 0);
        for (int tick = 0; tick < 60; ++tick) {
            may_send = tick < 59;  // since the last tick's would be written after the recording's end
            meddle();
            if (random.pick(6) == 0) mazekit_send(agent, game.slot("hit"), nullptr);
            if (random.pick(15) == 0) mazekit_halt(agent, mazekit_time(tick));
            if (random.pick(5) == 0) mazekit_sleep(agent, mazekit_time(tick));
            mazekit_tick(agent, mazekit_time(tick));
        }
        const Recording recording = game.recording();
        REQUIRE_FALSE(recording.ticks.empty());
        REQUIRE(played_again(file, recording) == Engine::save(game.one));
        cut_short += recording.first_tick > 0 ? 1 : 0;
    }
    CHECK(cut_short > rounds(120) / 2);
}

TEST_CASE("C++ records what the C API does") {
    for (int seed = 0; seed < rounds(40); ++seed) {
        Random random(seed);
        INFO(seed);
        const std::vector<Sketch> trees{any_tree(random, 3), any_tree(random, 3)};
        const Json machine = any_machine(random);
        Taped game(brain_file(trees, machine));
        const int n = game.slot("n");
        int texts = 0, own_texts = 0;
        game.code = [&](mazekit_kind kind, int /*index*/, CodePart part) {
            if (kind == MAZEKIT_SERVICE) game.set_text("n", std::to_string(++texts));
            if (kind != MAZEKIT_LEAF || part != CodePart::tick) return 1;
            return static_cast<int>(3 * mazekit_random(game.one.get()));
        };
        fsm::Registry registry;
        for (const char* leaf : {"A", "B", "C", "D"})
            registry.leaf(leaf,
                          [](bt::Context& context) { return static_cast<bt::Status>(3 * context.random->fraction()); });
        registry.condition("Flag", [](bt::Context&) { return true; });
        registry.service("S",
                         [&](bt::Context& context) { context.blackboard.set_text(n, std::to_string(++own_texts)); });
        const fsm::Behaviour behaviour(machine_of(trees, machine, registry), registry, {});
        bt::Agent agent = behaviour.agent(Random::of(1, 0, 0));
        CHECK_THROWS_AS(std::ignore = behaviour.recorder(agent, 0), std::logic_error);

        fsm::Recorder recorder = behaviour.recorder(agent, 20);
        mazekit_record(game.one.get(), 20, 0);
        for (int tick = 0; tick < 40; ++tick) {
            agent.blackboard[n] = tick % 4;
            mazekit_set_number(game.one.get(), n, tick % 4);
            if (tick % 9 == 0) recorder.halt(agent, mazekit_time(tick));
            if (tick % 9 == 0) mazekit_halt(game.one.get(), mazekit_time(tick));
            recorder.tick(agent, mazekit_time(tick));
            mazekit_tick(game.one.get(), mazekit_time(tick));
        }
        REQUIRE(decoded(recorder.recording(agent)) == game.recording());
    }
}

const std::string sentry = R"({"inputs": ["mood"], "events": ["hit"], "params": {"Limit": 2}, "set": {"hits": "0"},
    "initial": "Watch", "states": {"Down": {}, "Watch": {"tree": "0", "transitions": [
        {"to": "Down", "when": "hits >= Limit"}, {"to": "Watch", "when": "hit", "set": {"hits": "hits + 1"}}]}}})";

struct Sentry : Taped {
    explicit Sentry(double seconds = 10, std::size_t bytes = 0) : Taped(file()) {
        REQUIRE(mazekit_record(one.get(), seconds, bytes) == 0);
    }

    static std::string file() { return brain_file({Sketch("A").under("Flag")}, json(sentry)); }

    /// At 60 ticks a second.
    void play(int ticks) {
        for (; ticks > 0; --ticks) mazekit_tick(one.get(), now += 16'667);
    }

    std::int64_t now = 0;
};

/// Each tick as a line.
Texts told(const Recording& recording) {
    const auto list = [&](const std::string& word, const std::vector<Recording::Write>& writes) {
        std::string text;
        for (const Recording::Write& write : writes) {
            const Texts values{"unset", "false", "true", to_text(Json(write.number)), write.text};
            text += " " + word + recording.names[write.name] + "=" + values[static_cast<int>(write.kind)];
        }
        return text;
    };
    const Texts parts{" start ", " ", " stop "}, outcomes{"success", "failure", "running", "none", "unfinished"};
    Texts lines;
    for (const Recording::Tick& tick : recording.ticks) {
        std::string line = (tick.is_halt ? "halt " : "") + std::to_string(tick.time) + list("", tick.writes) +
                           std::string(tick.draws, '?') + ":";
        for (const Recording::Answer& answer : tick.answers) {
            line += parts[static_cast<int>(answer.part)] + recording.calls[answer.call].label +
                    "+-~"[static_cast<int>(answer.result)] + std::string(answer.draws, '?') +
                    list("wrote ", answer.writes) + list("sent ", answer.sent);
        }
        line += "; " + outcomes[static_cast<int>(tick.outcome)];
        if (tick.state != runtime::none) line += " in " + recording.states[tick.state];
        lines.push_back(line + list("", tick.assigned));
    }
    return lines;
}

const Texts sentry_story{"1 mood=quite calm: Flag+ A~; running in Watch hits=0",
                         "2 hit=true?: stop A+? wrote mood=cut short Flag+ A~; running in Watch hits=1",
                         "3 mood=-2.5: A~ sent hit=hard; running in Watch",
                         "halt 4 hit=hard: stop A+? wrote mood=cut short; none in Watch",
                         "5: Flag+ A~; running in Watch hits=2",
                         "6: stop A+? wrote mood=cut short; none in Down"};

std::string sentry_recording() {
    Sentry game;
    mazekit_agent* agent = game.one.get();
    bool sends = false;
    game.code = [&](mazekit_kind kind, int /*index*/, CodePart part) {
        const mazekit_value hard{MAZEKIT_TEXT, 0, "hard"};
        if (kind == MAZEKIT_LEAF && std::exchange(sends, false)) mazekit_send(agent, game.slot("hit"), &hard);
        if (kind == MAZEKIT_LEAF && part == CodePart::stop) {
            game.set_text("mood", "cut short");
            mazekit_random(agent);
        }
        return MAZEKIT_RUNNING;
    };
    game.set_text("mood", "quite calm");
    mazekit_tick(agent, 1);
    mazekit_send(agent, game.slot("hit"), nullptr);
    mazekit_random(agent);
    mazekit_tick(agent, 2);
    mazekit_set_number(agent, game.slot("mood"), -2.5);
    sends = true;
    mazekit_tick(agent, 3);
    mazekit_halt(agent, 4);
    mazekit_tick(agent, 5);
    mazekit_tick(agent, 6);
    return game.bytes();
}

TEST_CASE("a recording tells what the game wrote, what its code did, and what came of it") {
    const Recording recording = decoded(sentry_recording());
    CHECK(told(recording) == sentry_story);
    CHECK(recording.fingerprint == runtime::checksum(Sentry::file()));
}

TEST_CASE("a recording of version 1 opens for ever") {
    const Recording recording = decoded(read(source_path("tests/version-1/recordings/sentry.recording")));
    CHECK(told(recording) == sentry_story);
    Sentry game;
    CHECK(game.restore(game.one, recording.start) != MAZEKIT_FAILED);
}

TEST_CASE("a damaged recording is refused") {
    const std::string bytes = sentry_recording();
    const auto refusal = [](const std::string& file) {
        Recording recording;
        const char* problem = runtime::read_recording(file, recording);
        return std::string(problem != nullptr ? problem : "");
    };
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        std::string changed = bytes;
        changed[at] ^= 1;
        REQUIRE(refusal(changed) != "");
        REQUIRE(refusal(bytes.substr(0, at)) != "");
    }
    CHECK(refusal(Sentry::file()) == "this is not a recording");
    CHECK(has(refusal(runtime::with_checksum("mazekit recording\n\x7f")), "newer version"));

    const std::vector<void (*)(Recording::Tick&)> faults{
        [](Recording::Tick& tick) { tick.time = -1; },
        [](Recording::Tick& tick) { tick.state = 2; },
        [](Recording::Tick& tick) { tick.outcome = Outcome::unfinished; },
        [](Recording::Tick& tick) { tick.writes[0].name = 99; },
        [](Recording::Tick& tick) { tick.assigned[0].number = std::nan(""); },
        [](Recording::Tick& tick) { tick.answers[0].call = 4; },
        [](Recording::Tick& tick) { tick.answers[0].result = bt::Status{3}; }};
    for (const auto fault : faults) {
        Recording recording = decoded(bytes);
        fault(recording.ticks[0]);
        CHECK(refusal(runtime::write_recording(recording)) == "this recording is damaged");
    }
}

TEST_CASE("a recording has the seconds that were asked for, and at most an eighth more") {
    Sentry game(4);
    game.play(250);
    for (int round = 0; round < 40; ++round) {
        game.play(53);
        const Recording recording = game.recording();
        REQUIRE(recording.ticks.back().time == game.now);
        REQUIRE(game.now - recording.ticks[0].time >= 4'000'000);
        REQUIRE(game.now - recording.ticks[0].time <= 4'500'000);
        REQUIRE(recording.first_tick + recording.ticks.size() == game.now / 16'667);
    }
    game.now = 0;
    game.play(3);
    CHECK(game.recording().ticks.size() > 240);  // though the clock was put back
}

TEST_CASE("a full ring keeps the last ticks, and none if one alone is too large") {
    Sentry game(1000, 4096);
    game.play(500);
    CHECK(game.recording().ticks.size() > 20);
    CHECK(game.recording().ticks.size() < 40);

    game.set_text("mood", std::string(5000, 'a'));
    game.code = [&](auto...) {
        CHECK(mazekit_recording(game.one.get(), nullptr, 0) == MAZEKIT_FAILED);
        return MAZEKIT_RUNNING;
    };
    game.play(2);
    CHECK(game.recording().ticks.empty());
    CHECK(game.recording().start == Engine::save(game.one));

    game.code = [](auto...) { return MAZEKIT_RUNNING; };
    game.set_text("mood", "short");
    game.play(3);
    CHECK(game.recording().ticks.size() == 3);
    CHECK(played_again(Sentry::file(), game.recording()) == Engine::save(game.one));
}

TEST_CASE("recording allocates nothing in a tick") {
    Sentry game(1, 8192);
    const int mood = game.slot("mood");
    game.set_text("mood", std::string(100, 'a'));
    game.code = [&](auto...) { return mazekit_set_number(game.one.get(), mood, 1) + MAZEKIT_RUNNING; };
    const std::size_t before = allocations();
    game.play(1000);
    mazekit_halt(game.one.get(), game.now);
    CHECK(allocations() == before);
    CHECK(game.recording().first_tick > 900);
}

TEST_CASE("a recording from inside a tick ends with that tick so far") {
    Sentry game;
    game.play(1);
    Texts story;
    game.code = [&](mazekit_kind kind, auto...) {
        if (kind == MAZEKIT_LEAF) story = told(game.recording());
        CHECK(mazekit_record(game.one.get(), 0, 0) == MAZEKIT_FAILED);
        return MAZEKIT_RUNNING;
    };
    mazekit_halt(game.one.get(), 20'000);
    mazekit_tick(game.one.get(), 30'000);
    CHECK(story.back() == "30000: Flag+; unfinished");
    CHECK(told(game.recording()).back() == "30000: Flag+ A~; running in Watch");
}

TEST_CASE("a tick that throws ends a recording in C++, and the next starts another") {
    fsm::Registry registry;
    registry.leaf("A",
                  [](bt::Context& context) { return context.now == 2 ? throw UsageError("A") : bt::Status::running; });
    const fsm::Behaviour behaviour(machine_of({"A"}, {}, registry), registry, {});
    bt::Agent agent = behaviour.agent();
    fsm::Recorder recorder = behaviour.recorder(agent, 10);
    recorder.tick(agent, 1);
    CHECK_THROWS_AS(recorder.tick(agent, 2), UsageError);
    CHECK(told(decoded(recorder.recording(agent))) == Texts{"1: A~; running", "2:; unfinished"});
    recorder.tick(agent, 3);
    CHECK(told(decoded(recorder.recording(agent))) == Texts{"3: A~; running"});
}

TEST_CASE("parameters are recorded, whenever they are set") {
    Sentry game(1);
    const mazekit_value one{MAZEKIT_NUMBER, 1, nullptr}, five{MAZEKIT_NUMBER, 5, nullptr};
    REQUIRE(mazekit_set_parameter(game.brain(), "Limit", &five, nullptr) == 0);
    game.play(200);
    CHECK(has(told(game.recording())[0], " Limit=5"));
    game.code = [&](auto...) {
        return mazekit_set_agent_parameter(game.one.get(), "Limit", &one, nullptr) + MAZEKIT_RUNNING;
    };
    game.play(1);
    CHECK(has(told(game.recording()).back(), "wrote Limit=1"));
}

TEST_CASE("a tick that follows no write takes less of the ring, and a parameter counts as one") {
    const auto ticks_kept = [](const std::function<void(Sentry&, const mazekit_value&)>& before_tick) {
        Sentry game(1000, 8192);
        for (int tick = 0; tick < 500; ++tick) {
            before_tick(game, {MAZEKIT_NUMBER, 1.0 + tick % 5, nullptr});
            mazekit_tick(game.one.get(), tick);
        }
        CHECK(played_again(Sentry::file(), game.recording()) == Engine::save(game.one));
        return game.recording().ticks.size();
    };
    const std::size_t idle = ticks_kept([](auto&&...) {});
    CHECK(ticks_kept([](Sentry& game, const mazekit_value& value) {
              mazekit_set_agent_parameter(game.one.get(), "Limit", &value, nullptr);
          }) < idle);
    CHECK(ticks_kept([](Sentry& game, const mazekit_value& value) {
              mazekit_set_parameter(game.brain(), "Limit", &value, nullptr);
          }) < idle);
}

TEST_CASE("restoring starts a recording afresh, 0 seconds stops it, and a bad request changes nothing") {
    Sentry game;
    mazekit_agent* agent = game.one.get();
    game.play(5);
    const std::string saved = Engine::save(game.one);
    game.play(5);
    CHECK(mazekit_record(agent, -1, 0) == MAZEKIT_FAILED);
    CHECK(mazekit_record(agent, std::nan(""), 0) == MAZEKIT_FAILED);
    CHECK(mazekit_record(agent, 1, 100) == MAZEKIT_FAILED);
    CHECK(game.restore(game.one, "no agent") == MAZEKIT_FAILED);
    CHECK(game.recording().ticks.size() == 10);

    game.restore(game.one, saved);
    CHECK(game.recording().ticks.empty());
    game.play(2);
    CHECK(game.recording().start == saved);
    CHECK(game.recording().ticks.size() == 2);

    CHECK(mazekit_record(agent, 0, 0) == 0);
    CHECK(mazekit_recording(agent, nullptr, 0) == MAZEKIT_FAILED);
}

}  // namespace
}  // namespace mazekit::test
