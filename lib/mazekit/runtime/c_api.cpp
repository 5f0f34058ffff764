#include <algorithm>
#include <array>
#include <climits>
#include <initializer_list>
#include <memory>
#include <utility>

#include "brain.hpp"
#include "bytes.hpp"
#include "parameters.hpp"
#include "program_file.hpp"
#include "runtime.h"
#include "saved_agent.hpp"
#include "sleep.hpp"
#include "tape.hpp"

#if __FINITE_MATH_ONLY__ || defined(_M_FP_FAST)
#error "Compile mazekit's runtime without fast maths, or a brain will not do what it did in its tests."
#endif

namespace runtime = mazekit::runtime;

struct mazekit_brain {
    struct Binding {
        mazekit_kind kind;
        std::string name;
        mazekit_code code;
    };

    runtime::Program program;
    std::uint64_t fingerprint = 0;
    std::vector<Binding> bindings;
    std::unique_ptr<runtime::Brain> bound;   ///< made with the first agent
    std::vector<runtime::Setting> settings;  ///< by parameter
    std::uint64_t settings_made = 0;
};

struct mazekit_agent {
    struct Event {
        int slot;
        int type;
        double number;
        std::string text;
    };

    runtime::Agent agent;
    void* host;
    std::uint64_t fingerprint;
    bool is_ticking = false;
    bool is_written = false;              ///< since its last recorded tick began
    std::unique_ptr<runtime::Tape> tape;  ///< while it records
    /// All its slots, or none during a recorded tick. So one test tells that a number needs only to be stored.
    std::size_t unwatched_slots = agent.blackboard.size();
    std::vector<Event> waiting;  ///< sent during its own tick, whose end would unset them before any guard saw them
    runtime::Sleep sleep;
    std::vector<std::string> dropped;  ///< by the last restore
    const mazekit_brain* brain = nullptr;
    std::uint64_t settings_seen = 0;  ///< of those that its brain has made
};

namespace mazekit::runtime {
namespace {

int fail(mazekit_error* error, std::initializer_list<std::string_view> words) {
    std::string message;
    for (const std::string_view word : words) message += word;
    if (error != nullptr) error->message[message.copy(error->message, sizeof error->message - 1)] = '\0';
    return MAZEKIT_FAILED;
}

std::string_view noun(mazekit_kind kind) {
    constexpr std::array<std::string_view, 4> nouns{"leaf", "condition", "service", "state"};
    return static_cast<std::size_t>(kind) < nouns.size() ? nouns[kind] : "code for";
}

/// Null if there is no such row.
template <class Row>
const Row* row_at(std::span<const Row> rows, int index) {
    return static_cast<std::size_t>(index) < rows.size() ? &rows[index] : nullptr;
}

std::span<const Call> calls_of(const Program& program, mazekit_kind kind) {
    switch (kind) {
        case MAZEKIT_LEAF: return program.leaves;
        case MAZEKIT_CONDITION: return program.conditions;
        case MAZEKIT_SERVICE: return program.services;
        default: return {};
    }
}

mazekit_value to_c(Value value, const std::string& text) {
    if (value.is_text()) return {MAZEKIT_TEXT, 0, text.c_str()};
    if (!value.is_set()) return {MAZEKIT_UNSET, 0, nullptr};
    return {value.is_boolean() ? MAZEKIT_BOOLEAN : MAZEKIT_NUMBER, value.number(), nullptr};
}

const mazekit_code* find_code(const mazekit_brain& brain, mazekit_kind kind, std::string_view name) {
    for (const mazekit_brain::Binding& binding : brain.bindings) {
        if (binding.kind == kind && binding.name == name) return &binding.code;
    }
    return nullptr;
}

/// Its own type if that has code, or else the nearest base that has.
const std::string* find_bound_type(const mazekit_brain& brain, mazekit_kind kind, const Call& call) {
    for (const std::string& type : call.types) {
        if (find_code(brain, kind, type) != nullptr) return &type;
    }
    return nullptr;
}

const mazekit_code* find_code(const mazekit_brain& brain, mazekit_kind kind, const Call& call) {
    const std::string* type = find_bound_type(brain, kind, call);
    return type != nullptr ? find_code(brain, kind, *type) : nullptr;
}

bool has_use_for(const Program& program, mazekit_kind kind, std::string_view name) {
    if (kind == MAZEKIT_STATE) return program.find_state(name) != none;
    return std::ranges::any_of(calls_of(program, kind), [&](const Call& call) {
        return std::ranges::find(call.types, name) != call.types.end();
    });
}

/// A C function, with what it is called with.
struct Callback {
    mazekit_callback function;
    void* data;
    std::size_t index;

    int operator()(const Context& context) const { return function(context.host, static_cast<int>(index), data); }
    [[nodiscard]] Action action() const { return function != nullptr ? Action(*this) : Action(); }
};

/// Every call must have code.
Code gather_code(const mazekit_brain& brain) {
    const Program& program = brain.program;
    Code code{std::vector<Leaf>(program.leaves.size()), std::vector<Test>(program.conditions.size()),
              std::vector<Action>(program.services.size()), std::vector<StateCode>(program.states.size())};
    for (std::size_t index = 0; index < code.leaves.size(); ++index) {
        const auto [start, tick, stop, data, is_pure] = *find_code(brain, MAZEKIT_LEAF, program.leaves[index]);
        const auto tick_leaf = [callback = Callback{tick, data, index}](const Context& context) {
            const int result = callback(context);
            return result == MAZEKIT_RUNNING ? Status::running : status_of(result == MAZEKIT_SUCCESS);
        };
        code.leaves[index] = {Callback{start, data, index}.action(), tick_leaf, Callback{stop, data, index}.action(),
                              is_pure != 0};
    }
    for (std::size_t index = 0; index < code.conditions.size(); ++index) {
        const mazekit_code& own = *find_code(brain, MAZEKIT_CONDITION, program.conditions[index]);
        code.conditions[index] = Callback{own.tick, own.data, index};
    }
    for (std::size_t index = 0; index < code.services.size(); ++index) {
        const mazekit_code& own = *find_code(brain, MAZEKIT_SERVICE, program.services[index]);
        code.services[index] = Callback{own.tick, own.data, index}.action();
    }
    for (std::size_t index = 0; index + 1 < code.states.size(); ++index) {
        const mazekit_code* own = find_code(brain, MAZEKIT_STATE, program.states[index + 1].name);
        if (own == nullptr) continue;
        const auto action = [&](mazekit_callback function) { return Callback{function, own->data, index}.action(); };
        code.states[index + 1] = {action(own->start), action(own->tick), action(own->stop)};
    }
    return code;
}

bool has_slot(const mazekit_agent& agent, int slot) {
    return static_cast<std::size_t>(slot) < agent.agent.blackboard.size();
}

[[gnu::noinline]] int set_watched_number(mazekit_agent* agent, int slot, double number) {
    const mazekit_value value{MAZEKIT_NUMBER, number, nullptr};
    return mazekit_set(agent, slot, &value);
}

void note_event(Tape& tape, const mazekit_agent::Event& event) {
    const std::array<Value, 4> by_type{Value(), event.number != 0, event.number, Value::of_text(0)};
    tape.sent(event.slot, by_type[event.type], event.text);
}

int give_bytes(const std::string& given, void* bytes, std::size_t capacity) {
    if (given.size() > INT_MAX) return MAZEKIT_FAILED;
    if (given.size() <= capacity) std::ranges::copy(given, static_cast<char*>(bytes));
    return static_cast<int>(given.size());
}

bool can_run(const mazekit_agent& agent, Time now) { return !agent.is_ticking && now >= 0 && now <= longest_time; }

void take_settings(mazekit_agent& agent) {
    follow_brain(agent.brain->program, agent.brain->settings, agent.agent.blackboard);
    agent.settings_seen = agent.brain->settings_made;
    agent.is_written = true;
}

bool has_settings(const mazekit_agent& agent) { return agent.settings_seen == agent.brain->settings_made; }

/// Fills in `setting`, and gives the parameter's index or fails.
int judge_setting(const Program& program, const char* name, const mazekit_value& value, bool is_late, Setting& setting,
                  mazekit_error* error) {
    const Index index = find_parameter(program, name);
    if (index == none) return fail(error, {"the brain has no parameter \"", name, "\""});
    // No parameter can be infinite, so that stands for NaN and for a type that is none of the four.
    setting = {Value::of_rank(highest_rank), {}};
    if (value.type == MAZEKIT_UNSET) setting.value = {};
    if (value.type == MAZEKIT_BOOLEAN) setting.value = value.number != 0;
    if (value.type == MAZEKIT_NUMBER && !std::isnan(value.number)) setting.value = value.number;
    if (value.type == MAZEKIT_TEXT) setting = {Value::of_text(0), value.text != nullptr ? value.text : ""};
    const std::string refusal = refusal_of(program.parameters[index], setting, is_late);
    return refusal.empty() ? static_cast<int>(index) : fail(error, {refusal});
}

/// A parameter that can be set is read from a slot, or gives a property.
mazekit_value default_of(const Program& program, Index parameter) {
    for (const mazekit_kind kind : {MAZEKIT_LEAF, MAZEKIT_CONDITION, MAZEKIT_SERVICE}) {
        for (const Call& call : calls_of(program, kind)) {
            const auto property = std::ranges::find(call.properties, parameter, &Call::Property::parameter);
            if (property != call.properties.end()) return to_c(property->value, property->text);
        }
    }
    const std::vector<Slot>& slots = program.parameters[parameter].slots;
    const Value value = slots.empty() ? Value() : program.names[slots[0]].initial;
    return to_c(value, program.texts[value.is_text() ? value.text_index() : 0]);
}

/// Calls `work(brain, context)`, which may run the game's code. The events that this sends are set afterwards.
template <class Work>
void run_brain(mazekit_agent& agent, Time now, Work work) {
    if (!has_settings(agent)) [[unlikely]]
        take_settings(agent);
    Context context = agent.agent.at(now, agent.host);
    agent.is_ticking = true;
    work(*agent.agent.brain, context);
    agent.is_ticking = false;
    for (const mazekit_agent::Event& event : agent.waiting) {
        const mazekit_value payload{event.type, event.number, event.text.c_str()};
        mazekit_set(&agent, event.slot, &payload);
    }
    agent.waiting.clear();
}

/// As run_brain(), but with the agent's tape in the brain's place if it has one.
template <class Work>
void run_recorded(mazekit_agent& agent, Time now, Work work) {
    if (!agent.tape) return run_brain(agent, now, work);
    const std::size_t slots = std::exchange(agent.unwatched_slots, 0);
    run_brain(agent, now, [&](const Brain& /*brain*/, Context& context) {
        if (std::exchange(agent.is_written, false)) agent.tape->expect_changes();
        work(*agent.tape, context);
    });
    agent.unwatched_slots = slots;
}

}  // namespace
}  // namespace mazekit::runtime

// Defined inside that namespace, these would not be exported by g++.
using namespace mazekit::runtime;
using mazekit::Random;

mazekit_brain* mazekit_load(const void* bytes, size_t size, mazekit_error* error) {
    const std::string_view file(static_cast<const char*>(bytes), size);
    auto brain = std::make_unique<mazekit_brain>();
    if (const char* problem = read_program(file, brain->program)) {
        fail(error, {problem});
        return nullptr;
    }
    brain->fingerprint = checksum(file);
    brain->settings = std::vector<Setting>(brain->program.parameters.size());
    return brain.release();
}

void mazekit_free_brain(mazekit_brain* brain) { delete brain; }

const char* mazekit_name(const mazekit_brain* brain, mazekit_kind kind, int index) {
    const Program& program = brain->program;
    if (kind == MAZEKIT_STATE) {
        const State* state = row_at(std::span(program.states).subspan(1), index);
        return state != nullptr ? state->name.c_str() : nullptr;
    }
    if (kind == MAZEKIT_PARAMETER) {
        const Parameter* parameter = row_at(std::span(program.parameters), index);
        return parameter != nullptr ? parameter->name.c_str() : nullptr;
    }
    if (kind == MAZEKIT_INPUT || kind == MAZEKIT_EVENT) {
        const Slot* slot = row_at(std::span(kind == MAZEKIT_INPUT ? program.inputs : program.events), index);
        return slot != nullptr ? program.names[*slot].text.c_str() : nullptr;
    }
    const Call* call = row_at(calls_of(program, kind), index);
    return call != nullptr ? call->types[0].c_str() : nullptr;
}

const char* mazekit_label(const mazekit_brain* brain, mazekit_kind kind, int index) {
    const Call* call = row_at(calls_of(brain->program, kind), index);
    return call != nullptr ? call->label.c_str() : nullptr;
}

const char* mazekit_property_name(const mazekit_brain* brain, mazekit_kind kind, int index, int number) {
    const Call* call = row_at(calls_of(brain->program, kind), index);
    const Call::Property* property = call != nullptr ? row_at(std::span(call->properties), number) : nullptr;
    return property != nullptr ? property->name.c_str() : nullptr;
}

int mazekit_property(const mazekit_brain* brain, mazekit_kind kind, int index, const char* name, mazekit_value* value,
                     mazekit_error* error) {
    const Call* call = row_at(calls_of(brain->program, kind), index);
    if (call == nullptr) return fail(error, {"the brain has no leaf, condition or service at that index"});
    const auto property = std::ranges::find(call->properties, std::string_view(name), &Call::Property::name);
    if (property == call->properties.end())
        return fail(error, {"\"", call->label, "\" has no property \"", name, "\""});
    const Setting* setting = property->parameter != none ? &brain->settings[property->parameter] : nullptr;
    const bool is_set = setting != nullptr && setting->value.is_set();
    *value = is_set ? to_c(setting->value, setting->text) : to_c(property->value, property->text);
    return 0;
}

int mazekit_bind(mazekit_brain* brain, mazekit_kind kind, const char* name, const mazekit_code* code,
                 mazekit_error* error) {
    if (brain->bound) return fail(error, {"bind \"", name, "\" before making any agent"});
    if (!has_use_for(brain->program, kind, name))
        return fail(error, {"the brain has no ", noun(kind), " \"", name, "\""});
    if (find_code(*brain, kind, name) != nullptr) return fail(error, {"\"", name, "\" is bound already"});
    if (kind != MAZEKIT_STATE && code->tick == nullptr) return fail(error, {"\"", name, "\" needs a tick"});
    if ((kind == MAZEKIT_CONDITION || kind == MAZEKIT_SERVICE) && (code->start != nullptr || code->stop != nullptr))
        return fail(error, {"the ", noun(kind), " \"", name, "\" can have only a tick"});
    brain->bindings.push_back({kind, name, *code});
    return 0;
}

const char* mazekit_runs_as(const mazekit_brain* brain, mazekit_kind kind, int index) {
    const Call* call = row_at(calls_of(brain->program, kind), index);
    const std::string* type = call != nullptr ? find_bound_type(*brain, kind, *call) : nullptr;
    return type != nullptr ? type->c_str() : nullptr;
}

int mazekit_slot(const mazekit_brain* brain, const char* name, mazekit_error* error) {
    const Slot slot = brain->program.find_name(name);
    if (slot == none ? find_parameter(brain->program, name) != none : brain->program.names[slot].initial.is_set())
        return fail(error, {"\"", name, "\" is a parameter; set it as one"});
    return slot != none ? static_cast<int>(slot) : fail(error, {"the brain has no name \"", name, "\""});
}

int mazekit_parameter_default(const mazekit_brain* brain, const char* name, mazekit_value* value,
                              mazekit_error* error) {
    Setting unset;
    const int index = judge_setting(brain->program, name, {}, /*is_late=*/false, unset, error);
    if (index == MAZEKIT_FAILED) return index;
    *value = default_of(brain->program, index);
    return 0;
}

int mazekit_set_parameter(mazekit_brain* brain, const char* name, const mazekit_value* value, mazekit_error* error) {
    Setting setting;
    const int index = judge_setting(brain->program, name, *value, brain->bound != nullptr, setting, error);
    if (index == MAZEKIT_FAILED) return index;
    brain->settings[index] = std::move(setting);
    ++brain->settings_made;
    return 0;
}

mazekit_agent* mazekit_new_agent(mazekit_brain* brain, uint64_t seed, void* host, mazekit_error* error) {
    if (!brain->bound) {
        for (const mazekit_kind kind : {MAZEKIT_LEAF, MAZEKIT_CONDITION, MAZEKIT_SERVICE}) {
            for (const Call& call : calls_of(brain->program, kind)) {
                if (find_code(*brain, kind, call) != nullptr) continue;
                fail(error, {"the ", noun(kind), " \"", call.types[0], "\" has no code; bind it"});
                return nullptr;
            }
        }
        brain->bound = std::make_unique<Brain>(brain->program, gather_code(*brain));
    }
    auto* agent = new mazekit_agent{brain->bound->agent(Random::of(seed, 0, 0)), host, brain->fingerprint};
    agent->brain = brain;
    take_settings(*agent);
    return agent;
}

void mazekit_free_agent(mazekit_agent* agent) { delete agent; }

int mazekit_set(mazekit_agent* agent, int slot, const mazekit_value* value) {
    if (!has_slot(*agent, slot)) return MAZEKIT_FAILED;
    Blackboard& blackboard = agent->agent.blackboard;
    switch (value->type) {
        case MAZEKIT_UNSET: blackboard[slot] = {}; break;
        case MAZEKIT_BOOLEAN: blackboard[slot] = value->number != 0; break;
        case MAZEKIT_NUMBER: blackboard[slot] = value->number; break;
        case MAZEKIT_TEXT: blackboard.set_text(slot, value->text != nullptr ? value->text : ""); break;
        default: return MAZEKIT_FAILED;
    }
    agent->is_written = true;
    if (agent->tape) agent->tape->wrote(slot, blackboard);
    return 0;
}

int mazekit_set_number(mazekit_agent* agent, int slot, double number) {
    if (static_cast<std::size_t>(slot) >= agent->unwatched_slots) [[unlikely]]
        return set_watched_number(agent, slot, number);
    agent->agent.blackboard[slot] = number;
    agent->is_written = true;
    return 0;
}

int mazekit_set_agent_parameter(mazekit_agent* agent, const char* name, const mazekit_value* value,
                                mazekit_error* error) {
    const Program& program = agent->brain->program;
    Setting setting;
    const int index = judge_setting(program, name, *value, /*is_late=*/true, setting, error);
    if (index == MAZEKIT_FAILED) return index;
    const Parameter& parameter = program.parameters[index];
    set_for_agent(program, parameter, setting, agent->agent.blackboard);
    agent->is_written = true;
    if (agent->tape) {
        agent->tape->wrote(parameter.of_agent, agent->agent.blackboard);
        for (const Slot slot : parameter.slots) agent->tape->wrote(slot, agent->agent.blackboard);
    }
    agent->sleep.until = 0;
    return 0;
}

int mazekit_get(const mazekit_agent* agent, int slot, mazekit_value* value) {
    if (!has_slot(*agent, slot)) return MAZEKIT_FAILED;
    const Blackboard& blackboard = agent->agent.blackboard;
    const Value held = blackboard[slot];
    *value = to_c(held, blackboard.text(held.is_text() ? held : Value::of_text(0)));
    return 0;
}

int mazekit_send(mazekit_agent* agent, int slot, const mazekit_value* payload) {
    constexpr mazekit_value plain{MAZEKIT_BOOLEAN, 1, nullptr};
    const std::vector<Slot>& events = agent->agent.brain->program().events;
    if (std::ranges::find(events, static_cast<Slot>(slot)) == events.end()) return MAZEKIT_FAILED;
    if (payload == nullptr) payload = &plain;
    if (!agent->is_ticking) return mazekit_set(agent, slot, payload);
    if (payload->type < MAZEKIT_UNSET || payload->type > MAZEKIT_TEXT) return MAZEKIT_FAILED;
    const bool has_text = payload->type == MAZEKIT_TEXT && payload->text != nullptr;
    agent->waiting.push_back({slot, payload->type, payload->number, has_text ? payload->text : ""});
    if (agent->tape) note_event(*agent->tape, agent->waiting.back());
    return 0;
}

int64_t mazekit_time(double seconds) {
    return seconds >= 0 && seconds <= longest_time / 1e6 ? from_seconds(seconds) : MAZEKIT_FAILED;
}

int mazekit_tick(mazekit_agent* agent, int64_t now) {
    if (!can_run(*agent, now)) return MAZEKIT_FAILED;
    std::optional<Status> status;
    run_recorded(*agent, now, [&](auto& brain, Context& context) { status = brain.tick(agent->agent, context); });
    agent->sleep.until = 0;
    return status ? static_cast<int>(*status) : MAZEKIT_NO_TREE;
}

int mazekit_halt(mazekit_agent* agent, int64_t now) {
    if (!can_run(*agent, now)) return MAZEKIT_FAILED;
    run_recorded(*agent, now, [&](auto& brain, Context& context) { brain.halt(agent->agent, context); });
    agent->sleep.until = 0;
    return 0;
}

int64_t mazekit_sleep(mazekit_agent* agent, int64_t now) {
    if (!can_run(*agent, now)) return MAZEKIT_FAILED;
    Sleep& sleep = agent->sleep;
    run_brain(*agent, now,
              [&](const Brain& brain, Context& context) { brain.plan_sleep(agent->agent, context, sleep); });
    return sleep.until;
}

int mazekit_is_asleep(const mazekit_agent* agent, int64_t now) {
    return can_run(*agent, now) && has_settings(*agent) && agent->sleep.lasts(now, agent->agent.blackboard) ? 1 : 0;
}

int mazekit_state(const mazekit_agent* agent, int depth) {
    const Agent::ActiveState* active = row_at(std::span(agent->agent.active).subspan(1), depth);
    return active != nullptr && active->state != none ? static_cast<int>(active->state - 1) : -1;
}

double mazekit_random(mazekit_agent* agent) { return agent->agent.random.fraction(); }

int mazekit_record(mazekit_agent* agent, double seconds, size_t most_bytes) {
    if (agent->is_ticking) return MAZEKIT_FAILED;
    std::unique_ptr<Tape> tape = Tape::make(agent->agent, agent->fingerprint, seconds, most_bytes, Tape::Writes::told);
    if (!tape && seconds != 0) return MAZEKIT_FAILED;
    agent->tape = std::move(tape);
    return 0;
}

int mazekit_recording(const mazekit_agent* agent, void* bytes, size_t capacity) {
    std::optional<Recording> recording = agent->tape ? agent->tape->recording(agent->agent) : std::nullopt;
    return recording ? give_bytes(write_recording(std::move(*recording)), bytes, capacity) : MAZEKIT_FAILED;
}

int mazekit_save(const mazekit_agent* agent, void* bytes, size_t capacity) {
    if (agent->is_ticking) return MAZEKIT_FAILED;
    return give_bytes(save_agent(agent->agent, agent->fingerprint), bytes, capacity);
}

int mazekit_restore(mazekit_agent* agent, const void* bytes, size_t size, mazekit_error* error) {
    if (agent->is_ticking) return fail(error, {"an agent cannot be restored during its own tick"});
    Restored restored = restore_agent({static_cast<const char*>(bytes), size}, agent->fingerprint, agent->agent,
                                      agent->brain->settings);
    if (restored.error != nullptr) return fail(error, {restored.error});
    agent->settings_seen = agent->brain->settings_made;
    agent->sleep.until = 0;
    agent->dropped = std::move(restored.dropped);
    if (agent->tape) agent->tape->restart();
    return restored.is_exact ? MAZEKIT_EXACT : MAZEKIT_BRAIN_CHANGED;
}

const char* mazekit_dropped(const mazekit_agent* agent, int index) {
    const std::string* sentence = row_at(std::span(agent->dropped), index);
    return sentence != nullptr ? sentence->c_str() : nullptr;
}
