// Turns a tape's rows, which mean something only beside their brain, into a recording.
#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "brain.hpp"
#include "saved_agent.hpp"
#include "tape.hpp"

namespace mazekit::runtime {
namespace {

/// From how far a stream's state has moved: the inverse of after_draws().
constexpr std::uint64_t count_draws(std::uint64_t distance) { return distance * 0xF1DE83E19937733D; }
static_assert(count_draws(Random::golden) == 1);

bool is_same_write(const Recording::Write& one, const Recording::Write& other) {
    return one == other && std::signbit(one.number) == std::signbit(other.number);
}

/// A binding may give every leaf and state all three parts, and its recordings must be the same as another's. A part
/// goes only if all its calls in the tick do, or a replay could not tell which of them those that are left were.
void drop_idle_answers(std::vector<Recording::Answer>& answers, const std::vector<Recording::Call>& calls) {
    const auto key = [](const Recording::Answer& answer) {
        return std::uint64_t{answer.call} << 8U | static_cast<std::uint8_t>(answer.part);
    };
    const auto is_optional = [&](const Recording::Answer& answer) {
        return answer.part != Callee::Part::tick || calls[answer.call].kind == Callee::Kind::state;
    };
    std::vector<std::uint64_t> busy;
    for (const Recording::Answer& answer : answers) {
        const bool is_idle = answer.writes.empty() && answer.sent.empty() && answer.draws == 0;
        if (is_optional(answer) && !is_idle) busy.push_back(key(answer));
    }
    std::erase_if(answers, [&](const Recording::Answer& answer) {
        return is_optional(answer) && std::ranges::find(busy, key(answer)) == busy.end();
    });
}

}  // namespace

class Tape::Transcriber {
public:
    Transcriber(const Tape& tape, const Brain& brain) : tape_(tape), program_(brain.program()), fresh_(brain.agent()) {
        recording_.fingerprint = tape.fingerprint_;
        for (const Name& name : program_.names) recording_.names.push_back(name.text);
        add_calls(Callee::Kind::leaf, program_.leaves);
        add_calls(Callee::Kind::condition, program_.conditions);
        add_calls(Callee::Kind::service, program_.services);
        // The first state is the machine itself, which a recording leaves out.
        first_calls_.back() = static_cast<Index>(recording_.calls.size() - 1);
        for (const State& state : std::span(program_.states).subspan(1)) {
            recording_.states.push_back(state.name);
            recording_.calls.push_back({Callee::Kind::state, state.name, state.name});
        }
    }

    Recording with_no_ticks(const Agent& agent) && {
        recording_.start = save_agent(agent, tape_.fingerprint_);
        recording_.first_tick = tape_.ticks_;
        return std::move(recording_);
    }

    Recording from(const Keyframe& keyframe) && {
        recording_.first_tick = keyframe.tick;
        random_ = keyframe.agent.random.state();
        for (place_ = keyframe.place; place_.position() != tape_.ring_.end().position();) read_row(keyframe.agent);
        for (Recording::Tick& tick : recording_.ticks) drop_idle_answers(tick.answers, recording_.calls);
        return std::move(recording_);
    }

private:
    using Write = Recording::Write;

    void add_calls(Callee::Kind kind, const std::vector<Call>& calls) {
        first_calls_[static_cast<std::size_t>(kind)] = static_cast<Index>(recording_.calls.size());
        for (const Call& call : calls) recording_.calls.push_back({kind, call.types[0], call.label});
    }

    /// The words after a row's head.
    const std::uint64_t* read(std::size_t words) { return tape_.ring_.read(place_, 1 + words) + 1; }

    void read_row(const Agent& start) {
        const auto head = std::bit_cast<Head>(tape_.ring_.peek(place_));
        switch (head.kind) {
            case Head::Kind::tick:
            case Head::Kind::halt: read_tick(head, start); break;
            case Head::Kind::texts:
                read(0);
                own_texts_.resize(head.index);
                for (std::string& text : own_texts_) text = read_text();
                break;
            case Head::Kind::wrote:
                known_[head.index] = write_of(head.index, *read(1));
                answer_.writes.push_back(known_[head.index]);
                break;
            case Head::Kind::sent:
                answer_.sent.push_back(write_of(head.index, *read(1)));
                if (answer_.sent.back().kind == Write::Kind::text) answer_.sent.back().text = read_text();
                break;
            case Head::Kind::answer:
                answer_.call = first_calls_[static_cast<std::size_t>(head.code)] + head.index;
                answer_.part = head.part;
                answer_.result = static_cast<Status>(head.result);
                answer_.draws = count_draws(*read(1));
                recording_.ticks.back().answers.push_back(std::exchange(answer_, {}));
                break;
            case Head::Kind::end: read_end(head, recording_.ticks.back()); break;
        }
    }

    void read_tick(const Head& head, const Agent& start) {
        const std::uint64_t* row = read(2 + head.index);
        const std::uint64_t* values = row + 2;
        if (recording_.ticks.empty()) save_start(start, values);
        Recording::Tick& tick = recording_.ticks.emplace_back();
        tick.time = static_cast<Time>(row[0]);
        tick.is_halt = head.kind == Head::Kind::halt;
        tick.draws = count_draws(row[1] - random_);
        tick.outcome = Recording::Tick::Outcome::unfinished;
        for (Slot slot = 0; slot < head.index; ++slot) {
            if (!is_described(slot)) note_change(slot, values[slot], tick.writes);
        }
    }

    void read_end(const Head& head, Recording::Tick& tick) {
        const std::uint64_t* row = read(1 + tape_.assigned_.size());
        tick.outcome = static_cast<Recording::Tick::Outcome>(head.result);
        tick.state = head.index != none ? head.index - 1 : none;
        random_ = *row;
        for (const Slot event : program_.events) {
            if (!tick.is_halt) known_[event] = write_of(event, Value().bits());
        }
        for (const Slot slot : tape_.assigned_) note_change(slot, *++row, tick.assigned);
    }

    /// What the game wrote is left for the first tick to write, so that a changed brain gets it too.
    void save_start(Agent agent, const std::uint64_t* values) {
        agent.blackboard = fresh_.blackboard;
        for (Slot slot = 0; slot < tape_.slots_; ++slot) {
            const bool is_brains = is_described(slot) || std::ranges::binary_search(tape_.assigned_, slot);
            const bool is_kept = is_brains && agent.state != none;
            known_.push_back(write_of(slot, is_kept ? values[slot] : fresh_.blackboard[slot].bits()));
            known_.back().apply(agent.blackboard, slot);
        }
        recording_.start = save_agent(agent, tape_.fingerprint_);
    }

    /// Whether the machine says it of itself, before anything reads it.
    [[nodiscard]] bool is_described(Slot slot) const {
        return slot == program_.state_time || slot == program_.succeeded || slot == program_.failed;
    }

    void note_change(Slot slot, std::uint64_t bits, std::vector<Write>& changes) {
        Write write = write_of(slot, bits);
        if (is_same_write(write, known_[slot])) return;
        changes.push_back(write);
        known_[slot] = std::move(write);
    }

    [[nodiscard]] Write write_of(Slot slot, std::uint64_t bits) const {
        const Value value = Value::of_bits(bits);
        if (value.is_number()) return {slot, Write::Kind::number, value.raw(), {}};
        if (value.is_boolean()) return {slot, value.truth() ? Write::Kind::yes : Write::Kind::no, 0, {}};
        if (!value.is_text()) return {slot, Write::Kind::unset, 0, {}};
        const std::size_t index = value.text_index(), fixed = program_.texts.size();
        return {slot, Write::Kind::text, 0, index < fixed ? program_.texts[index] : own_texts_[index - fixed]};
    }

    std::string read_text() {
        const auto size = static_cast<std::size_t>(*tape_.ring_.read(place_, 1));
        std::string text;
        while (text.size() < size) {
            const auto bytes = std::bit_cast<std::array<char, 8>>(*tape_.ring_.read(place_, 1));
            text.append(bytes.data(), std::min(bytes.size(), size - text.size()));
        }
        return text;
    }

    const Tape& tape_;
    const Program& program_;
    const Agent fresh_;
    Recording recording_;
    std::array<Index, 4> first_calls_{};  ///< by kind

    // As they stand at `place_`.
    Ring::Place place_;
    Texts own_texts_;
    std::vector<Write> known_;  ///< by slot
    std::uint64_t random_ = 0;
    Recording::Answer answer_;  ///< of the call that is under way
};

std::optional<Recording> Tape::recording(const Agent& agent) const {
    Transcriber transcriber(*this, *agent.brain);
    if (const Keyframe* start = find_start()) return std::move(transcriber).from(*start);
    if (is_in_tick_) return std::nullopt;
    return std::move(transcriber).with_no_ticks(agent);
}

}  // namespace mazekit::runtime
