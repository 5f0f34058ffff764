#include "tape.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "brain.hpp"

namespace mazekit::runtime {
namespace {

constexpr std::size_t ring_word = sizeof(std::uint64_t);

constexpr std::size_t usual_words_besides_values = 8;

/// A keyframe comes after this part of the time or of the ring. So twice as many always span the one or the other.
constexpr std::size_t keyframes_per_span = 8, keyframes_kept = 2 * keyframes_per_span + 1;

std::vector<Slot> assigned_slots(const Program& program) {
    std::vector<bool> is_assigned(program.names.size());
    for (const Assignment& each : program.assignments) is_assigned[each.slot] = true;
    for (const Tree& tree : program.trees) {
        for (const Step& step : tree.steps) {
            if (step.writes_slot()) is_assigned[step.at] = true;
        }
    }
    std::vector<Slot> slots;
    for (Slot slot = 0; slot < is_assigned.size(); ++slot) {
        if (is_assigned[slot]) slots.push_back(slot);
    }
    return slots;
}

/// Enough for 120 ticks a second and some keyframes' worth more, within reason.
std::size_t default_ring_bytes(double seconds, std::size_t tick_bytes) {
    constexpr double ticks_a_second = 135, least = 64 << 10, most = 16 << 20;
    return static_cast<std::size_t>(
        std::clamp(seconds * ticks_a_second * static_cast<double>(tick_bytes), least, most));
}

}  // namespace

std::unique_ptr<Tape> Tape::make(const Agent& agent, std::uint64_t fingerprint, double seconds, std::size_t most_bytes,
                                 Writes writes) {
    constexpr std::size_t largest_ring = 256 << 20, words_besides_values = 20;  // that is with about six calls
    if (!(seconds > 0)) return nullptr;
    const std::size_t slots = agent.brain->program().names.size();
    std::vector<Slot> assigned = assigned_slots(agent.brain->program());
    const std::size_t tick_bytes = (slots + assigned.size() + words_besides_values) * ring_word;
    const std::size_t least_bytes = keyframes_per_span * tick_bytes;
    if (most_bytes == 0) most_bytes = std::max(default_ring_bytes(seconds, tick_bytes), least_bytes);
    most_bytes = std::min(most_bytes, largest_ring);
    if (most_bytes < least_bytes) return nullptr;

    std::unique_ptr<Tape> tape(new Tape(agent, std::move(assigned), Ring(most_bytes / ring_word, 3 + slots)));
    tape->fingerprint_ = fingerprint;
    tape->length_ = from_seconds(seconds);
    if (writes == Writes::compared) tape->before_call_.resize(slots);
    return tape;
}

Tape::Tape(const Agent& agent, std::vector<Slot> assigned, Ring ring)
    : ring_(std::move(ring)), slots_(agent.brain->program().names.size()), assigned_(std::move(assigned)) {
    Keyframe room{.agent = agent, .place = {}};
    room.agent.blackboard = {};
    keyframes_.assign(keyframes_kept, room);
}

inline std::uint64_t* Tape::add(Head head, std::size_t words) {
    std::uint64_t* row = ring_.add(1 + words);
    row[0] = std::bit_cast<std::uint64_t>(head);
    return row + 1;
}

[[gnu::always_inline]] inline void Tape::begin(Head::Kind kind, Agent& agent, Context& context) {
    assert(agent.brain == keyframes_[0].agent.brain);
    if (is_in_tick_) [[unlikely]]
        restart();
    clock_ += std::max<Time>(context.now - std::exchange(last_time_, context.now), 0);
    if (clock_ >= due_clock_ || ring_.end().position() >= due_position_) [[unlikely]]
        add_keyframe(agent);
    if (agent.blackboard.text_changes() != text_changes_) [[unlikely]]
        add_texts(agent.blackboard);
    const std::size_t copied = std::exchange(is_written_, !before_call_.empty()) ? slots_ : 0;
    std::uint64_t* row = add({.kind = kind, .index = static_cast<Index>(copied)}, 2 + copied);
    row[0] = context.now;
    row[1] = agent.random.state();
    if (copied > 0) std::memcpy(row + 2, &agent.blackboard[0], copied * ring_word);
    ring_.prefetch(copied + usual_words_besides_values);
    ++ticks_;
    is_in_tick_ = true;
    context.tape = this;
}

inline void Tape::end(Recording::Tick::Outcome outcome, const Agent& agent, Context& context) {
    const Head head{.kind = Head::Kind::end, .result = static_cast<std::uint8_t>(outcome), .index = agent.state};
    std::uint64_t* row = add(head, 1 + assigned_.size());
    *row = agent.random.state();
    for (const Slot slot : assigned_) *++row = agent.blackboard[slot].bits();
    is_in_tick_ = false;
    context.tape = nullptr;
}

std::optional<Status> Tape::tick(Agent& agent, Context& context) {
    using Outcome = Recording::Tick::Outcome;
    begin(Head::Kind::tick, agent, context);
    const std::optional<Status> status = agent.brain->tick(agent, context);
    end(status ? static_cast<Outcome>(*status) : Outcome::no_status, agent, context);
    return status;
}

void Tape::halt(Agent& agent, Context& context) {
    begin(Head::Kind::halt, agent, context);
    agent.brain->halt(agent, context);
    end(Recording::Tick::Outcome::no_status, agent, context);
}

void Tape::restart() {
    keyframes_added_ = ticks_ = due_position_ = 0;
    is_in_tick_ = false;
}

void Tape::add_keyframe(Agent& agent) {
    Keyframe& keyframe = keyframes_[keyframes_added_++ % keyframes_kept];
    // Copying the blackboard's texts might allocate.
    Blackboard blackboard = std::exchange(agent.blackboard, {});
    keyframe.agent = agent;
    agent.blackboard = std::move(blackboard);
    keyframe.place = ring_.end();
    keyframe.clock = clock_;
    keyframe.tick = ticks_;
    is_written_ = true;
    due_clock_ = clock_ + length_ / keyframes_per_span + 1;
    due_position_ = ring_.end().position() + ring_.lap() / keyframes_per_span + 1;
    add_texts(agent.blackboard);
}

const Tape::Keyframe* Tape::find_start() const {
    const Keyframe* start = nullptr;
    for (std::uint64_t age = 1; age <= std::min<std::uint64_t>(keyframes_added_, keyframes_kept); ++age) {
        const Keyframe& keyframe = keyframes_[(keyframes_added_ - age) % keyframes_kept];
        if (!ring_.has(keyframe.place)) break;
        start = &keyframe;
        if (clock_ - keyframe.clock >= length_) break;
    }
    return start;
}

void Tape::add_texts(const Blackboard& blackboard) {
    text_changes_ = blackboard.text_changes();
    add({.kind = Head::Kind::texts, .index = static_cast<Index>(blackboard.own_texts().size())}, 0);
    for (const std::string& text : blackboard.own_texts()) add_text(text);
}

void Tape::add_text(std::string_view text) {
    *ring_.add(1) = text.size();
    for (std::size_t at = 0; at < text.size(); at += ring_word)
        std::memcpy(ring_.add(1), text.data() + at, std::min(ring_word, text.size() - at));
}

void Tape::wrote(Slot slot, const Blackboard& blackboard) {
    if (!is_in_tick_) return;
    if (blackboard.text_changes() != text_changes_) add_texts(blackboard);
    *add({.kind = Head::Kind::wrote, .index = slot}, 1) = blackboard[slot].bits();
}

void Tape::sent(Slot slot, Value payload, std::string_view text) {
    if (!is_in_tick_) return;
    *add({.kind = Head::Kind::sent, .index = slot}, 1) = payload.bits();
    if (payload.is_text()) add_text(text);
}

void Tape::add_changes(const Blackboard& blackboard) {
    // A new text can have the number of the one that it replaced.
    const bool has_new_text = blackboard.text_changes() != text_changes_;
    for (Slot slot = 0; slot < slots_; ++slot) {
        const Value value = blackboard[slot];
        if (value.bits() != before_call_[slot].bits() || (has_new_text && value.is_text())) wrote(slot, blackboard);
    }
}

template <class Code>
Status Tape::hear(Code code, Context& context, Callee callee) {
    for (Slot slot = 0; slot < before_call_.size(); ++slot) before_call_[slot] = context.blackboard[slot];
    const std::uint64_t random = context.random->state();
    const Status result = code();
    if (!before_call_.empty()) add_changes(context.blackboard);
    const Head head{Head::Kind::answer, callee.kind, callee.part, static_cast<std::uint8_t>(result), callee.index};
    *add(head, 1) = context.random->state() - random;
    return result;
}

void Tape::call(const Action& code, Context& context, Callee callee) {
    const auto act = [&] {
        code(context);
        return Status::success;
    };
    hear(act, context, callee);
}

bool Tape::call(const Test& code, Context& context, Callee callee) {
    return hear([&] { return status_of(code(context)); }, context, callee) == Status::success;
}

Status Tape::call(const decltype(Leaf::tick)& code, Context& context, Callee callee) {
    return hear([&] { return code(context); }, context, callee);
}

}  // namespace mazekit::runtime
