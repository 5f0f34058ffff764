#include "saved_agent.hpp"

#include <algorithm>
#include <bit>
#include <iterator>

#include "brain.hpp"
#include "bytes.hpp"
#include "lent_time.hpp"
#include "parameters.hpp"
#include "saved_trees.hpp"

namespace mazekit::runtime {
namespace {

constexpr Format agent_format{"mazekit agent\n", 2};
constexpr Format first_agent_format{agent_format.name, 1};

/// All is by name, or by the identities of items.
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
    std::vector<SavedTree> trees;
};

/// Version 1 has its trees' memory as it stood, which means something only to the brain with that fingerprint.
struct FirstSavedAgent {
    SavedAgent& saved;
    std::string memory;
};

void fields(auto& io, SavedAgent::Entry& entry) { io(entry.name, entry.kind, entry.number, entry.text); }
void fields(auto& io, SavedAgent::ActiveState& state) { io(state.name, state.entered); }

void fields(auto& io, SavedAgent& saved) {
    io(saved.fingerprint, saved.random, saved.blackboard, saved.active, saved.history, saved.status, saved.trees);
}

void fields(auto& io, FirstSavedAgent& first) {
    SavedAgent& saved = first.saved;
    io(saved.fingerprint, saved.random, saved.blackboard, saved.active, saved.history, saved.status, first.memory);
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

void restore_blackboard(const SavedAgent& saved, bool is_exact, std::span<const Setting> settings, Agent& agent,
                        std::vector<std::string>& dropped) {
    const Program& program = agent.brain->program();
    std::vector<bool> is_restored(program.names.size());
    for (const SavedAgent::Entry& entry : saved.blackboard) {
        const Slot slot = program.find_name(entry.name);
        // A name that starts with a value is a parameter, and a changed brain knows best what that is.
        if (slot == none || (!is_exact && program.names[slot].initial.is_set())) continue;
        is_restored[slot] = true;
        restore_entry(entry, slot, agent.blackboard);
    }
    follow_brain(program, settings, agent.blackboard);
    std::ranges::move(settle_parameters(program, agent.blackboard), std::back_inserter(dropped));
    // The machine's `set` will not run again, so it gives the names that are new their first values now.
    if (saved.active.empty()) return;
    const LentTime time(program.time, saved.active[0].entered, agent.blackboard);
    for (const Assignment& each : program.states[0].assignments.of(program.assignments)) {
        if (!is_restored[each.slot]) program.assign(each.slot, each.expression, agent.blackboard);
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

std::vector<std::string> list_dropped_names(const SavedAgent& saved, const Program& program) {
    std::vector<std::string> dropped;
    for (const SavedAgent::Entry& entry : saved.blackboard) {
        const bool is_gone = entry.kind != SavedAgent::Entry::Kind::unset && program.find_name(entry.name) == none;
        if (is_gone && entry.name.ends_with(agent_suffix)) {
            const std::string parameter = entry.name.substr(0, entry.name.size() - agent_suffix.size());
            dropped.push_back("the parameter \"" + parameter + "\" is gone, with the agent's own value");
        }
        // The compiler's own names, for shared cooldowns and for parameters, have a space, as no expression's can.
        if (is_gone && entry.name.find(' ') == std::string::npos)
            dropped.push_back("the name \"" + entry.name + "\" is gone, with its value");
    }
    for (const SavedAgent::ActiveState& state : saved.active) {
        if (!state.name.empty() && program.find_state(state.name) == none)
            dropped.push_back("the state \"" + state.name + "\" was active, and is gone");
    }
    for (const std::string& name : saved.history) {
        const Index state = program.find_state(name);
        if (state == none || !program.states[program.states[state].parent].has_history)
            dropped.push_back("the state \"" + name + "\" is no longer remembered as history");
    }
    return dropped;
}

/// Whether the innermost state is the one that was, and has a tree.
bool is_in_same_tree(const SavedAgent& saved, const Agent& agent) {
    if (agent.state == none) return false;
    const State& state = agent.brain->program().states[agent.state];
    return state.tree != none && state.name == saved.active.back().name;
}

bool makes_sense(const SavedAgent& saved) {
    return std::ranges::all_of(saved.active, is_time, &SavedAgent::ActiveState::entered) &&
           std::ranges::all_of(saved.trees, [](const SavedTree& tree) { return is_valid(tree); }) &&
           (saved.status == none || saved.status <= static_cast<Index>(Status::running));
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
    saved.trees = save_trees(agent);
    return Writer::write(agent_format, saved);
}

Restored restore_agent(std::string_view bytes, std::uint64_t fingerprint, Agent& agent,
                       std::span<const Setting> settings) {
    SavedAgent saved;
    FirstSavedAgent first{saved};
    Reader::Result result = Reader::read(agent_format, bytes, saved);
    const bool is_first = result == Reader::Result::other_version;
    if (is_first) result = Reader::read(first_agent_format, bytes, first);
    if (result == Reader::Result::other_kind) return {"this is not a saved agent"};
    if (result == Reader::Result::other_version) return {"this agent was saved by a newer version of mazekit"};
    constexpr const char* damaged = "this saved agent is damaged";
    if (result == Reader::Result::damaged || !makes_sense(saved)) return {damaged};

    const Program& program = agent.brain->program();
    const bool is_exact = saved.fingerprint == (is_first ? program.first_fingerprint : fingerprint);
    std::vector<std::string> dropped = list_dropped_names(saved, program);
    Agent restored = agent.brain->agent(Random(saved.random));
    restore_blackboard(saved, is_exact, settings, restored, dropped);
    restore_states(saved, restored);
    if (saved.status < static_cast<Index>(Status::running) && is_in_same_tree(saved, restored))
        restored.status = static_cast<Status>(saved.status);
    if (is_first && is_exact) {
        const Index running = saved.status == static_cast<Index>(Status::running) ? restored.state : none;
        if (!read_first_trees(restored, first.memory, running, saved.trees)) return {damaged};
    } else if (first.memory.find_first_not_of('\0') != std::string::npos) {
        dropped.emplace_back("all running nodes, timers and cooldowns are lost, since an older mazekit saved them");
    }
    restore_trees(saved.trees, restored, dropped);
    agent = std::move(restored);
    return {nullptr, is_exact, std::move(dropped)};
}

}  // namespace mazekit::runtime
