#pragma once

#include <memory>
#include <optional>
#include <string>

#include "agent.hpp"
#include "api.hpp"

namespace mazekit::runtime {

/// Keeps one agent's last ticks, for `mazekit-fsm why`. A behaviour's recorder() makes it. Every tick and halt of that
/// agent must then go through it, and it must not outlast the behaviour.
class MAZEKIT_API Recorder {
public:
    explicit Recorder(std::unique_ptr<Tape> tape);
    Recorder(Recorder&& other) noexcept;
    Recorder& operator=(Recorder&& other) noexcept;
    ~Recorder();

    /// As the behaviour's own, and they allocate nothing either. After one that threw, the next starts afresh.
    std::optional<Status> tick(Agent& agent, Time now, void* host = nullptr);
    void halt(Agent& agent, Time now, void* host = nullptr);

    /// Forgets all. Call it when you have assigned to the agent, or to its whole blackboard.
    void restart();

    /// The bytes of a `.recording` file. Inside a tick, or after one that threw, it ends with that tick so far, and it
    /// is empty if that one tick has filled the ring.
    [[nodiscard]] std::string recording(const Agent& agent) const;

private:
    std::unique_ptr<Tape> tape_;
};

}  // namespace mazekit::runtime
