#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "agent.hpp"

/// What an agent was told and what it did, as a file. Every version of it must stay readable for ever.
namespace mazekit::runtime {

/// It has its own tables of names, states and calls, so it needs no brain and can be played on one that has changed.
///
/// To play it, restore `start`. Then for each tick make its `writes` and `draws`, and tick or halt at its `time` with
/// code that gives its `answers`.
struct Recording {
    /// A value put on the blackboard.
    struct Write {
        enum class Kind : std::uint8_t { unset, no, yes, number, text };

        Index name = 0;  ///< in `names`
        Kind kind = Kind::unset;
        double number = 0;
        std::string text;

        void apply(Blackboard& blackboard, Slot slot) const;
        bool operator==(const Write&) const = default;
    };

    /// One item's code, or one state's.
    struct Call {
        enum class Kind : std::uint8_t { leaf, condition, service, state };

        Kind kind = Kind::leaf;
        std::string type;   ///< or the state's name
        std::string label;  ///< likewise

        bool operator==(const Call&) const = default;
    };

    /// What the game's code did when it was called once.
    struct Answer {
        /// For a state these are enter, update and exit.
        enum class Part : std::uint8_t { start, tick, stop };

        Index call = 0;  ///< in `calls`
        Part part = Part::tick;
        Status result = Status::success;  ///< of a leaf's tick; a condition that does not hold gives failure
        std::vector<Write> writes;
        std::vector<Write> sent;  ///< events that waited for the tick's end: the next tick's `writes` has them too
        std::uint64_t draws = 0;  ///< from the agent's random stream; see after_draws()

        bool operator==(const Answer&) const = default;
    };

    struct Tick {
        enum class Outcome : std::uint8_t {
            success,
            failure,
            running,
            no_status,   ///< the state has no tree, or this was a halt
            unfinished,  ///< only the last: the recording was taken inside the call that follows its answers
        };

        Time time = 0;
        bool is_halt = false;
        /// What the game changed since the last tick: inputs, events, parameters or any other name. The first tick has
        /// all that differs from a new agent's, but for what the brain itself assigns to, which is in `start`.
        std::vector<Write> writes;
        std::uint64_t draws = 0;  ///< by the game, since the last tick
        /// In order. A start, a stop or a state's code is left out of a tick in which it wrote, sent and drew nothing.
        std::vector<Answer> answers;

        Outcome outcome = Outcome::no_status;
        Index state = none;           ///< the innermost afterwards, in `states`; none in a lone tree or if unfinished
        std::vector<Write> assigned;  ///< what the brain's own assignments left changed

        bool operator==(const Tick&) const = default;
    };

    std::uint64_t fingerprint = 0;  ///< the checksum of the brain's file
    std::vector<std::string> names;
    std::vector<std::string> states;
    std::vector<Call> calls;  ///< all the brain's leaves, conditions, services and then states, each in its order

    std::string start;             ///< a saved agent
    std::uint64_t first_tick = 0;  ///< how many earlier ticks and halts were recorded and have been let go
    std::vector<Tick> ticks;

    bool operator==(const Recording&) const = default;
};

constexpr Random after_draws(const Random& random, std::uint64_t draws) {
    return Random(random.state() + draws * Random::golden);
}

std::string write_recording(Recording recording);

/// Gives null, or else why the bytes cannot be read. In one that is read every index, time and enum is in range, though
/// restore_agent() may yet refuse its `start`.
const char* read_recording(std::string_view bytes, Recording& recording);

}  // namespace mazekit::runtime
