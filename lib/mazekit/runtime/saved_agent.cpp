#include "saved_agent.hpp"

#include <algorithm>
#include <bit>

#include "brain.hpp"
#include "bytes.hpp"
#include "parameters.hpp"

namespace mazekit::runtime {
namespace {

constexpr Format agent_format{"mazekit agent\n", 1};

/// All is by name, but for the trees' memory, which means something only to the brain with that fingerprint.
struct SavedAgent {
    struct Entry {
        enum class Kind : std::uint8_t { unset, no, yes, number, text };

        std::string name;
        Kind kind = Kind::unset;
        std::uint64_t number = 0;  ///< the bits of an IEEE double
        std::string text;
    };

    struct ActiveState {
        std::string name;
        Time entered = 0;
    };

    std::uint64_t fingerprint = 0;
    std::uint64_t random = 0;
    std::vector<Entry> blackboard;
    std::vector<ActiveState> active;   ///< from the outside in, beginning with the machine; none before the first tick
    std::vector<std::string> history;  ///< the states that their parents were last in
    Index status = none;
    std::string memory;
};

void fields(auto& io, SavedAgent::Entry& entry) { io(entry.name, entry.kind, entry.number, entry.text); }
void fields(auto& io, SavedAgent::ActiveState& state) { io(state.name, state.entered); }

void fields(auto& io, SavedAgent& saved) {
    io(saved.fingerprint, saved.random, saved.blackboard, saved.active, saved.history, saved.status, saved.memory);
}

SavedAgent::Entry save_entry(const std::string& name, Value value, const Blackboard& blackboard) {
    using enum SavedAgent::Entry::Kind;
    if (value.is_number()) return {name, number, value.bits()};
    if (value.is_text()) return {name, text, 0, blackboard.text(value)};
    if (value.is_boolean()) return {name, value.truth() ? yes : no};
    return {name, unset};
}

void restore_entry(const SavedAgent::Entry& entry, Slot slot, Blackboard& blackboard) {
    using enum SavedAgent::Entry::Kind;
    blackboard[slot] = {};
    if (entry.kind == number) blackboard[slot] = std::bit_cast<double>(entry.number);
    if (entry.kind == text) blackboard.set_text(slot, entry.text);
    if (entry.kind == yes || entry.kind == no) blackboard[slot] = entry.kind == yes;
}

void restore_blackboard(const SavedAgent& saved, bool is_exact, Agent& agent) {
    const Program& program = agent.brain->program();
    std::vector<bool> is_restored(program.names.size());
    for (const SavedAgent::Entry& entry : saved.blackboard) {
        const Slot slot = program.find_name(entry.name);
        // A name that starts with a value is a parameter, and a changed brain knows best what that is.
        if (slot == none || (!is_exact && program.names[slot].initial.is_set())) continue;
        is_restored[slot] = true;
        restore_entry(entry, slot, agent.blackboard);
    }
    settle_parameters(program, agent.blackboard);
    // The machine's `set` will not run again, so it gives the names that are new their first values now.
    for (const Assignment& each : program.states[0].assignments.of(program.assignments)) {
        if (!saved.active.empty() && !is_restored[each.slot])
            program.assign(each.slot, each.expression, agent.blackboard);
    }
}

/// The innermost saved state that still exists is active again, with all that is now around it. If it now has states
/// inside, the next tick enters them.
void restore_states(const SavedAgent& saved, Agent& agent) {
    const Brain& brain = *agent.brain;
    const Program& program = brain.program();
    for (const std::string& name : saved.history) {
        const Index child = program.find_state(name);
        const Index history = child != none ? brain.place(program.states[child].parent).history : none;
        if (history != none) agent.history[history] = child;
    }
    if (saved.active.empty()) return;

    agent.state = 0;
    Time entered = saved.active[0].entered;
    for (const SavedAgent::ActiveState& each : saved.active) {
        if (program.find_state(each.name) == none) continue;
        agent.state = program.find_state(each.name);
        entered = each.entered;
    }
    for (Index state = agent.state; state != 0; state = program.states[state].parent) {
        const auto same = std::ranges::find(saved.active, program.states[state].name, &SavedAgent::ActiveState::name);
        agent.active[brain.place(state).depth] = {state, same != saved.active.end() ? same->entered : entered};
        const Index history = brain.place(program.states[state].parent).history;
        if (history != none) agent.history[history] = state;
    }
    agent.active[0] = {0, saved.active[0].entered};
}

}  // namespace

std::string save_agent(const Agent& agent, std::uint64_t fingerprint) {
    const Program& program = agent.brain->program();
    SavedAgent saved{fingerprint, agent.random.state()};
    for (Slot slot = 0; slot < program.names.size(); ++slot)
        saved.blackboard.push_back(save_entry(program.names[slot].text, agent.blackboard[slot], agent.blackboard));
    for (const Agent::ActiveState& each : agent.active) {
        if (each.state != none) saved.active.push_back({program.states[each.state].name, each.entered});
    }
    for (const Index child : agent.history) {
        if (child != none) saved.history.push_back(program.states[child].name);
    }
    if (agent.status) saved.status = static_cast<Index>(*agent.status);
    saved.memory.assign(agent.memory.begin(), agent.memory.end());
    return Writer::write(agent_format, saved);
}

Restored restore_agent(std::string_view bytes, std::uint64_t fingerprint, Agent& agent) {
    SavedAgent saved;
    const Reader::Result result = Reader::read(agent_format, bytes, saved);
    if (result == Reader::Result::other_kind) return {"this is not a saved agent"};
    if (result == Reader::Result::other_version) return {"this agent was saved by a newer version of mazekit"};

    const bool is_exact = saved.fingerprint == fingerprint;
    constexpr Restored damaged{"this saved agent is damaged"};
    if (result == Reader::Result::damaged) return damaged;
    if (!std::ranges::all_of(saved.active, is_time, &SavedAgent::ActiveState::entered)) return damaged;

    Agent restored = agent.brain->agent(Random(saved.random));
    restore_blackboard(saved, is_exact, restored);
    restore_states(saved, restored);
    if (is_exact) {
        const bool has_tree = restored.state != none && agent.brain->program().states[restored.state].tree != none;
        if (saved.memory.size() != restored.memory.size()) return damaged;
        if (saved.status != none && (!has_tree || saved.status > static_cast<Index>(Status::running))) return damaged;
        std::ranges::copy(saved.memory, restored.memory.begin());
        if (saved.status != none) restored.status = static_cast<Status>(saved.status);
    }
    agent = std::move(restored);
    return {nullptr, is_exact};
}

}  // namespace mazekit::runtime
