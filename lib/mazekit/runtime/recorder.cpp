#include "recorder.hpp"

#include <utility>

#include "tape.hpp"

namespace mazekit::runtime {

Recorder::Recorder(std::unique_ptr<Tape> tape) : tape_(std::move(tape)) {}
Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

std::optional<Status> Recorder::tick(Agent& agent, Time now, void* host) {
    Context context = agent.at(now, host);
    return tape_->tick(agent, context);
}

void Recorder::halt(Agent& agent, Time now, void* host) {
    Context context = agent.at(now, host);
    tape_->halt(agent, context);
}

void Recorder::restart() { tape_->restart(); }

std::string Recorder::recording(const Agent& agent) const {
    std::optional<Recording> recording = tape_->recording(agent);
    return recording ? write_recording(std::move(*recording)) : std::string();
}

}  // namespace mazekit::runtime
