#include <fmt/format.h>

#include <array>
#include <memory>

#include "bench.hpp"
#include "mazekit/fsm/behaviour.hpp"
#include "mazekit/fsm/compile.hpp"
#include "mazekit/fsm/read.hpp"
#include "mazekit/runtime/runtime.h"

namespace mazekit::bench {
namespace {

constexpr int agent_count = 10'000, numbers = 18, threshold = 60, tree_rounds = 100;

using Counts = std::array<std::int64_t, numbers / 3>;

std::string nanoseconds(double seconds, double count) { return fmt::format("{:.1f} ns", seconds / count * 1e9); }

/// A Selector over six Sequences of three conditions and an action.
Json wide_tree() {
    Json sequences = Json::array();
    for (int first = 0; first < numbers; first += 3) {
        Json children = Json::array();
        for (int number = first; number < first + 3; ++number) {
            children.push(Json::object(
                {{"type", "Check"},
                 {"properties", Json::object({{"Expression", fmt::format("n{} < {}", number, threshold)}})}}));
        }
        children.push(Json::object({{"type", "Act"}, {"properties", Json::object({{"Which", first / 3}})}}));
        sequences.push(Json::object({{"type", "Sequence"}, {"childNodes", children}}));
    }
    return Json::object({{"type", "Selector"}, {"childNodes", sequences}});
}

using CBrain = std::unique_ptr<mazekit_brain, decltype(&mazekit_free_brain)>;
using CAgent = std::unique_ptr<mazekit_agent, decltype(&mazekit_free_agent)>;

CBrain counting_brain(const std::string& file, Counts& counts) {
    CBrain brain(mazekit_load(file.data(), file.size(), nullptr), mazekit_free_brain);
    const mazekit_callback act = [](void* /*host*/, int leaf, void* data) -> int {
        ++(*static_cast<Counts*>(data))[leaf];
        return MAZEKIT_SUCCESS;
    };
    const mazekit_code code{.tick = act, .data = &counts};
    mazekit_bind(brain.get(), MAZEKIT_LEAF, "Act", &code, nullptr);
    return brain;
}

/// So many agents in turn, at 60 ticks a second, with their first `written` inputs written before each.
void recorded_ticks(const std::string& file, const std::vector<int>& inputs, int count, int written) {
    Counts counts{};
    const CBrain brain = counting_brain(file, counts);
    const auto write = [&](const CAgent& agent, int row, int slots) {
        for (int slot = 0; slot < slots; ++slot) mazekit_set_number(agent.get(), slot, inputs[row * numbers + slot]);
    };
    const auto make_agents = [&](double seconds) {
        std::vector<CAgent> agents;
        for (int row = 0; row < count; ++row) {
            agents.emplace_back(mazekit_new_agent(brain.get(), 0, nullptr, nullptr), mazekit_free_agent);
            write(agents.back(), row, numbers);
            if (mazekit_record(agents.back().get(), seconds, 0) != 0) throw std::logic_error("it does not record");
        }
        return agents;
    };
    const std::vector<CAgent> recorded = make_agents(30), plain = make_agents(0);
    std::int64_t now = 0;
    const auto play = [&](const std::vector<CAgent>& agents) {
        for (int tick = 0; tick < tree_rounds * agent_count;) {
            now += 16'667;
            for (const CAgent& agent : agents) {
                write(agent, tick++ % agent_count, written);
                mazekit_tick(agent.get(), now);
            }
        }
    };
    const auto [recorded_time, plain_time] = race([&] { play(recorded); }, [&] { play(plain); });
    print_row(fmt::format("recorded: {} agents, {} inputs", count, written),
              nanoseconds(recorded_time, tree_rounds * agent_count),
              "not recorded " + nanoseconds(plain_time, tree_rounds * agent_count),
              fmt::format("{:.2f}x its time", recorded_time / plain_time));
}

/// Ticks the same agents through the C API, beside `tick_in_cpp`, which counts its actions in `theirs`.
void c_api_ticks(const std::string& file, const std::vector<int>& inputs, const std::function<void()>& tick_in_cpp,
                 Counts& theirs) {
    Counts ours = theirs = {};
    const CBrain brain = counting_brain(file, ours);
    std::vector<CAgent> agents;
    agents.reserve(agent_count);
    while (agents.size() < agent_count)
        agents.emplace_back(mazekit_new_agent(brain.get(), 0, nullptr, nullptr), mazekit_free_agent);
    for (std::size_t i = 0; i < inputs.size(); ++i)
        mazekit_set_number(agents[i / numbers].get(), static_cast<int>(i % numbers), inputs[i]);
    const auto [c_time, cpp_time] = race(
        [&] {
            for (int round = 0; round < tree_rounds; ++round) {
                for (const auto& agent : agents) mazekit_tick(agent.get(), 0);
            }
        },
        tick_in_cpp);
    if (ours != theirs) throw std::logic_error("the C API and C++ disagree");
    print_row("the same through the C API", nanoseconds(c_time, tree_rounds * agent_count),
              "C++ " + nanoseconds(cpp_time, tree_rounds * agent_count),
              fmt::format("{:.2f}x its time", c_time / cpp_time));
}

void tree_ticks() {
    Counts ours{}, theirs{};
    fsm::Registry registry;
    registry.leaf("Act", [&](bt::Binding& binding) {
        return [count = &ours[binding.whole("Which", 0, 5)]](bt::Context&) {
            ++*count;
            return bt::Status::success;
        };
    });
    Findings findings;
    const Document document = made_document("tree", Json::object({{"trees", Json::array({wide_tree()})}}));
    auto machine = fsm::from_standalone(document, document.root, registry.implemented(), findings);
    const std::string file = fsm::compile_to_file(*machine, {});
    const fsm::Behaviour tree(std::move(machine), registry, {});

    Random random;
    std::vector<int> plain(agent_count * numbers);
    for (int& number : plain) number = static_cast<int>(random.pick(100));
    std::vector<bt::Agent> agents(agent_count, tree.agent());
    for (std::size_t i = 0; i < plain.size(); ++i) agents[i / numbers].blackboard[i % numbers] = plain[i];
    const auto tick_all = [&] {
        for (int round = 0; round < tree_rounds; ++round) {
            for (bt::Agent& agent : agents) tree.tick(agent, 0);
        }
    };
    const auto [our_time, plain_time] = race(tick_all, [&] {
        for (int tick = 0; tick < tree_rounds * agent_count; ++tick) {
            const int* own = &plain[tick % agent_count * numbers];
            for (int which = 0; which < numbers / 3; ++which, own += 3) {
                if (own[0] >= threshold || own[1] >= threshold || own[2] >= threshold) continue;
                ++theirs[which];
                break;
            }
            keep(theirs);
        }
    });
    if (ours != theirs) throw std::logic_error("the tree and the ifs disagree");
    print_row(fmt::format("tree tick, {} bytes an agent", agents[0].memory.size()),
              nanoseconds(our_time, tree_rounds * agent_count),
              "plain ifs " + nanoseconds(plain_time, tree_rounds * agent_count),
              fmt::format("{:.2f}x its time", our_time / plain_time));
    c_api_ticks(file, plain, tick_all, ours);
    for (const int count : {1, 100}) {
        for (const int written : {numbers, 0}) recorded_ticks(file, plain, count, written);
    }
}

void machine_ticks() {
    enum State : std::uint8_t { idle, chase, attack };
    Random random;
    std::vector<double> distances(4'000'000);
    for (double& distance : distances) distance = 15 * random.fraction();

    fsm::Behaviour enemy("tests/bench/brains/enemy.fsm.json", {});
    const expr::Slot slot = enemy.slot("distance");
    std::size_t ours = 0, theirs = 0;
    const auto [our_time, switch_time] = race(
        [&] {
            bt::Agent agent = enemy.agent();
            for (const double distance : distances) {
                agent.blackboard[slot] = distance;
                enemy.tick(agent, 0);
                ours += agent.state - 1;
            }
        },
        [&] {
            State state = idle;
            for (const double distance : distances) {
                switch (state) {
                    case idle: state = distance < 10 ? chase : idle; break;
                    case chase: state = distance < 2 ? attack : distance > 10 ? idle : chase; break;
                    case attack: state = distance >= 2 ? chase : attack; break;
                }
                theirs += state;
            }
        });
    if (ours != theirs) throw std::logic_error("the machine and the switch disagree");
    const auto count = static_cast<double>(distances.size());
    print_row("RPG enemy's tick", nanoseconds(our_time, count), "a switch " + nanoseconds(switch_time, count),
              fmt::format("{:.2f}x its speed", switch_time / our_time));
}

/// A frame of agents that are all far from the player.
void idle_frames() {
    constexpr int frames = 100;
    fsm::Behaviour enemy("tests/bench/brains/enemy.fsm.json", {});
    bt::Agent idle = enemy.agent();
    idle.blackboard[enemy.slot("distance")] = 50;
    std::vector<bt::Agent> agents(agent_count, idle);
    std::vector<bt::Sleep> sleeps(agent_count);
    const auto [sleeping_time, ticking_time] = race(
        [&] {
            for (bt::Time now = 0; now < frames; ++now) {
                for (int agent = 0; agent < agent_count; ++agent) {
                    if (now < sleeps[agent].until) continue;
                    enemy.tick(agents[agent], now);
                    enemy.plan_sleep(agents[agent], sleeps[agent], now);
                }
            }
        },
        [&] {
            for (bt::Time now = 0; now < frames; ++now) {
                for (bt::Agent& agent : agents) enemy.tick(agent, now);
            }
        });
    const auto a_frame = [](double seconds) { return fmt::format("{:.0f} us", seconds / frames * 1e6); };
    print_row("a frame of 10,000 sleeping agents", a_frame(sleeping_time), "ticking them " + a_frame(ticking_time),
              fmt::format("{:.2f}x its time", sleeping_time / ticking_time));
}

}  // namespace

void trees_and_machines() {
    tree_ticks();
    machine_ticks();
    idle_frames();
}

}  // namespace mazekit::bench
