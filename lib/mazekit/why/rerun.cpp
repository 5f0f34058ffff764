#include "mazekit/why/rerun.hpp"

#include <fmt/format.h>

#include "mazekit/core/error.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/runtime/brain.hpp"
#include "mazekit/runtime/saved_agent.hpp"
#include "mazekit/why/reasons.hpp"

namespace mazekit::why {
namespace {

using bt::Status;
using runtime::Index;
using runtime::none;
using runtime::Recording;
using Part = Recording::Answer::Part;
using CallKind = Recording::Call::Kind;

Json settings_json(const bt::Properties& settings) {
    return collect(settings, [](const bt::Property& each) { return Json::Member{each.name, each.value.json()}; });
}

std::vector<bool> assigned_slots(const runtime::Program& program, std::size_t slots) {
    std::vector<bool> is_assigned(slots);
    for (const runtime::Assignment& each : program.assignments) is_assigned[each.slot] = true;
    for (const runtime::Tree& tree : program.trees) {
        for (const runtime::Step& step : tree.steps) {
            if (step.writes_slot()) is_assigned[step.at] = true;
        }
    }
    return is_assigned;
}

Recording::Call call_of(const bt::Item& item) {
    constexpr std::array kinds{CallKind::leaf, CallKind::condition, CallKind::service};
    return {kinds[static_cast<int>(item.kind)], item.type, item.title()};
}

std::string call_text(const Recording::Call& call, Part part) {
    constexpr std::array<std::array<std::string_view, 3>, 4> verbs{
        {{"start the leaf", "tick the leaf", "halt the leaf"},
         {"", "ask the condition", ""},
         {"", "run the service", ""},
         {"enter", "update", "leave"}}};
    return fmt::format("{} {}", verbs[static_cast<int>(call.kind)][static_cast<int>(part)], quote(call.label));
}

expr::Literal written_value(const Recording::Write& write) {
    using enum Recording::Write::Kind;
    if (write.kind == number) return write.number;
    if (write.kind == text) return write.text;
    return write.kind == unset ? expr::Literal() : expr::Literal(write.kind == yes);
}

}  // namespace

Rerun::Rerun(const Recorded& recorded)
    : recording_(recorded.recording),
      machine_(*recorded.machine),
      behaviour_(recorded.machine, state_code(), settings_json(recorded.settings),
                 {.is_stubbed = [](const bt::Item& /*item*/) { return false; }, .keeps_parameters = true}),
      slots_(collect(recording_.names, [&](const std::string& name) { return behaviour_.add_slot(name); })),
      names_(collect(behaviour_.scope().names(), &expr::Scope::Name::text)),
      agent_(behaviour_.agent()) {
    is_assigned_ = assigned_slots(agent_.brain->program(), names_.size());
    // A brain that is observed is laid out otherwise than the game's, so it restores as one that has changed.
    const runtime::Restored restored = restore_agent(recording_.start, ~recording_.fingerprint, agent_);
    if (restored.error != nullptr)
        throw_error(rules::recording_damaged, whole_file(recorded.path),
                    fmt::format("at its start, {}", restored.error));
    dropped_ = restored.dropped;
    agent_.blackboard.resize(names_.size());
}

bool Rerun::is_clock(expr::Slot slot) const {
    const runtime::Program& program = agent_.brain->program();
    return slot == program.state_time || slot == program.succeeded || slot == program.failed ||
           names_[slot].starts_with(runtime::cooldown_prefix);
}

bool Rerun::is_parameter(expr::Slot slot) const {
    return std::ranges::any_of(agent_.brain->program().parameters, [&](const runtime::Parameter& parameter) {
        return slot == parameter.of_brain || slot == parameter.of_agent || names_[slot] == parameter.name ||
               contains(parameter.slots, slot);
    });
}

fsm::Registry Rerun::state_code() {
    fsm::Registry registry;
    for (const fsm::State& state : machine_.states) {
        const auto code = [&](Part part) {
            return [this, part, call = Call{CallKind::state, state.name, state.name}](bt::Context& /*context*/) {
                take_answer(call, part);
            };
        };
        registry.optional_state(state.name, {code(Part::start), code(Part::tick), code(Part::stop)});
    }
    return registry;
}

std::optional<Moment> Rerun::next() {
    if (played_ == recording_.ticks.size()) return std::nullopt;
    tick_ = &recording_.ticks[played_];
    answered_ = 0;
    unanswered_.clear();
    cooling_.clear();
    trace_.emplace(behaviour_);
    moment_ = {.tick = recording_.first_tick + played_++,
               .time = tick_->time,
               .is_halt = tick_->is_halt,
               .is_unfinished = tick_->outcome == Recording::Tick::Outcome::unfinished};
    // If the state that was active at the start is gone, the agent is only in what was around it.
    if (!machine_.is_lone_tree && agent_.state != none &&
        agent_.brain->program().states[agent_.state].name == behaviour_.state(agent_).name) {
        moment_.from = &behaviour_.state(agent_);
        moment_.time_in_from = tick_->time - agent_.active[agent_.brain->place(agent_.state).depth].entered;
    }
    apply(tick_->writes);
    agent_.random = runtime::after_draws(agent_.random, tick_->draws);
    moment_.before = values();

    bt::Context context = agent_.at(tick_->time);
    context.observer = this;
    if (tick_->is_halt) {
        agent_.brain->halt(agent_, context);
    } else {
        moment_.status = behaviour_.tick(agent_, context);
    }
    if (moment_.is_unfinished) moment_.status.reset();
    stop();
    moment_.difference = difference();
    if (!moment_.difference.empty()) played_ = recording_.ticks.size();
    return std::move(moment_);
}

/// Ends the moment here. What is left of the tick is not known, and is not told.
void Rerun::stop() {
    if (!trace_) return;
    moment_.lines = trace_->take();
    trace_.reset();
    add_reasons(moment_.lines, cooling_);
    for (std::size_t index = 0; index < moment_.lines.size(); ++index) {
        const bt::Item* item = moment_.lines[index].item;
        if (item == nullptr || item->built_in() != bt::BuiltIn::random_chance) continue;
        moment_.answers.push_back({item, bt::status_of(ticked_inside(moment_.lines, index) != item->is_inverted)});
    }
    if (!machine_.is_lone_tree) moment_.state = &behaviour_.state(agent_);
    moment_.after = values();
    for (const expr::Slot event : agent_.brain->program().events) moment_.after[event] = moment_.before[event];
}

std::vector<expr::Literal> Rerun::values() const {
    std::vector<expr::Literal> all(names_.size());
    for (expr::Slot slot = 0; slot < all.size(); ++slot)
        all[slot] = expr::literal_of(agent_.blackboard[slot], agent_.blackboard);
    return all;
}

void Rerun::apply(const std::vector<Recording::Write>& writes) {
    for (const Recording::Write& write : writes) write.apply(agent_.blackboard, slots_[write.name]);
}

/// If the next answer is to that call, does what the game's code did then.
const Recording::Answer* Rerun::take_answer(const Call& call, Part part) {
    if (!trace_ || answered_ == tick_->answers.size()) return nullptr;
    const Answer& answer = tick_->answers[answered_];
    const Call& recorded = recording_.calls[answer.call];
    // A label does nothing, so a new one is no difference unless the old one is still some other item's.
    const auto has_old_label = [&](const bt::Item* item) { return call_of(*item) == recorded; };
    if (answer.part != part || recorded.kind != call.kind || recorded.type != call.type) return nullptr;
    if (recorded.label != call.label && std::ranges::any_of(machine_.forest.items(), has_old_label)) return nullptr;
    ++answered_;
    apply(answer.writes);
    agent_.random = runtime::after_draws(agent_.random, answer.draws);
    return &answer;
}

Status Rerun::require_answer(const Call& call) {
    if (const Answer* answer = take_answer(call, Part::tick)) return answer->result;
    if (trace_) unanswered_ = call_text(call, Part::tick);
    stop();
    return Status::failure;
}

std::optional<Status> Rerun::stub(Index id, bool has_code) {
    if (has_code) return std::nullopt;
    const bt::Item& item = *machine_.forest.items()[id];
    const Status status = require_answer(call_of(item));
    if (trace_) moment_.answers.push_back({&item, status});
    return status;
}

void Rerun::note(Index id, Event event, bool is_leaf) {
    if (!trace_) return;
    trace_->note(id, event, is_leaf);
    const bt::Item& item = *machine_.forest.items()[id];
    if (item.built_in() == bt::BuiltIn::cooldown && event == Event::entered) note_cooldown(item);
    if (item.built_in() != bt::BuiltIn::none) return;
    if (item.kind == bt::Kind::service) require_answer(call_of(item));
    if (is_leaf && event == Event::entered) take_answer(call_of(item), Part::start);
    if (is_leaf && event == Event::halted) take_answer(call_of(item), Part::stop);
}

void Rerun::testing(Index expression, const expr::Blackboard& blackboard) {
    if (!trace_) return;
    trace_->testing(expression, blackboard);
    note_reads(expression);
}

void Rerun::tried(Index transition, const expr::Blackboard& blackboard, bool held) {
    if (!trace_) return;
    trace_->tried(transition, blackboard, held);
    note_reads(transition);
    if (held) moment_.transition = &machine_.transitions[transition];
}

void Rerun::entered(Index state) {
    if (trace_) trace_->entered(state);
}

void Rerun::note_cooldown(const bt::Item& item) {
    const bt::Property* name = find_property(item.properties, "Name");
    if (name == nullptr || !name->value.is_text()) return;
    const auto slot = index_of(names_, std::string(runtime::cooldown_prefix) + name->value.text());
    if (!slot) return;
    const expr::Value end = agent_.blackboard[static_cast<expr::Slot>(*slot)];
    if (end.is_number()) cooling_[&item] = quote(name->value.text()) + " has " + time_left(end.number(), moment_.time);
}

void Rerun::note_reads(Index expression) {
    for (const expr::Term& term : behaviour_.expression(expression).terms()) {
        if (term.op == runtime::Operator::name) moment_.read.push_back(term.left);
    }
}

std::string Rerun::difference() const {
    const bool has_more = answered_ < tick_->answers.size();
    if (moment_.is_unfinished && !has_more) return "";
    if (!moment_.is_unfinished && !moment_.is_halt) {
        const std::string was = tick_->state == none ? "" : recording_.states[tick_->state];
        const std::string is = moment_.state == nullptr ? "" : moment_.state->name;
        if (was != is) {
            const bool is_lost =
                played_ == 1 && contains(dropped_, "the state \"" + was + "\" was active, and is gone");
            const bool has_stayed = is_lost || (moment_.from != nullptr && moment_.from->name == was);
            return fmt::format("the sources {} {}, but the game's brain {} {}",
                               moment_.state == moment_.from ? "stay in" : "go to", quote(is),
                               has_stayed ? "stayed in" : "went to", quote(was));
        }
    }
    if (has_more) {
        const Answer& answer = tick_->answers[answered_];
        const std::string recorded = call_text(recording_.calls[answer.call], answer.part);
        if (unanswered_.empty()) return "the sources do not " + recorded + ", but the game's brain did";
        return fmt::format("the sources {}, but the game's brain went on to {}", unanswered_, recorded);
    }
    if (!unanswered_.empty()) return "the sources " + unanswered_ + ", but the game's brain did not";

    constexpr std::array<std::string_view, 4> outcomes{"success", "failure", "running", "no status"};
    const std::string_view gives = outcomes[moment_.status ? static_cast<int>(*moment_.status) : 3];
    const std::string_view gave = outcomes[static_cast<int>(tick_->outcome)];
    if (gives != gave) return fmt::format("the sources give {}, but the game's brain gave {}", gives, gave);
    return difference_in_values();
}

std::string Rerun::difference_in_values() const {
    std::vector<expr::Literal> recorded = moment_.before;
    for (const Answer& answer : tick_->answers) {
        for (const Recording::Write& write : answer.writes) recorded[slots_[write.name]] = written_value(write);
    }
    for (const Recording::Write& write : tick_->assigned) recorded[slots_[write.name]] = written_value(write);
    const auto shown = [](const expr::Literal& value) {
        return value.is_set() ? "at " + value_in_words(value) : "unset";
    };
    for (const expr::Slot slot : slots_) {
        if (is_clock(slot) || contains(agent_.brain->program().events, slot)) continue;
        if (recorded[slot] == moment_.after[slot]) continue;
        return fmt::format("the sources leave {} {}, but the game's brain left it {}", quote(names_[slot]),
                           shown(moment_.after[slot]), shown(recorded[slot]));
    }
    return "";
}

}  // namespace mazekit::why
