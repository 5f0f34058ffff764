#include "recording.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "bytes.hpp"

namespace mazekit::runtime {

// Any change to these lists needs a new version, and the old ones must go on being read.
constexpr Format recording_format{"mazekit recording\n", 1};

void fields(auto& io, Recording::Call& call) { io(call.kind, call.type, call.label); }

void fields(auto& io, Recording::Write& write) {
    io(write.name, write.kind);
    if (write.kind == Recording::Write::Kind::text) io(write.text);
    if (write.kind != Recording::Write::Kind::number) return;
    auto bits = std::bit_cast<std::uint64_t>(write.number);
    io(bits);
    write.number = std::bit_cast<double>(bits);
}

void fields(auto& io, Recording::Answer& answer) {
    io(answer.call, answer.part, answer.result, answer.writes, answer.sent, answer.draws);
}

void fields(auto& io, Recording::Tick& tick) {
    io(tick.time, tick.is_halt, tick.writes, tick.draws, tick.answers, tick.outcome, tick.state, tick.assigned);
}

void fields(auto& io, Recording& recording) {
    io(recording.fingerprint, recording.names, recording.states, recording.calls);
    io(recording.start, recording.first_tick, recording.ticks);
}

namespace {

bool is_sound(const Recording& recording) {
    const auto are_sound = [&](const std::vector<Recording::Write>& writes) {
        return std::ranges::all_of(writes, [&](const Recording::Write& write) {
            return write.name < recording.names.size() && write.kind <= Recording::Write::Kind::text &&
                   !std::isnan(write.number);
        });
    };
    const auto is_sound_call = [](const Recording::Call& call) { return call.kind <= Recording::Call::Kind::state; };
    const auto is_sound_answer = [&](const Recording::Answer& answer) {
        return answer.call < recording.calls.size() && answer.part <= Recording::Answer::Part::stop &&
               answer.result <= Status::running && are_sound(answer.writes) && are_sound(answer.sent);
    };
    const auto is_sound_tick = [&](const Recording::Tick& tick) {
        using enum Recording::Tick::Outcome;
        const auto last_outcome = &tick == &recording.ticks.back() ? unfinished : no_status;
        return tick.time >= 0 && tick.time <= longest_time && tick.outcome <= last_outcome &&
               (tick.state == none || tick.state < recording.states.size()) && are_sound(tick.writes) &&
               are_sound(tick.assigned) && std::ranges::all_of(tick.answers, is_sound_answer);
    };
    return std::ranges::all_of(recording.calls, is_sound_call) && std::ranges::all_of(recording.ticks, is_sound_tick);
}

}  // namespace

void Recording::Write::apply(Blackboard& blackboard, Slot slot) const {
    switch (kind) {
        case Kind::unset: blackboard[slot] = {}; break;
        case Kind::no: blackboard[slot] = false; break;
        case Kind::yes: blackboard[slot] = true; break;
        case Kind::number: blackboard[slot] = number; break;
        case Kind::text: blackboard.set_text(slot, text); break;
    }
}

std::string write_recording(Recording recording) { return Writer::write(recording_format, recording); }

const char* read_recording(std::string_view bytes, Recording& recording) {
    const Reader::Result result = Reader::read(recording_format, bytes, recording);
    if (result == Reader::Result::other_kind) return "this is not a recording";
    if (result == Reader::Result::other_version) return "this recording was made by a newer version of mazekit";
    if (result == Reader::Result::damaged || !is_sound(recording)) return "this recording is damaged";
    return nullptr;
}

}  // namespace mazekit::runtime
