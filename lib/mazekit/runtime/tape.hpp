#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "recording.hpp"
#include "ring.hpp"

namespace mazekit::runtime {

/// Some code of the game's, by its number in Code.
struct Callee {
    using Kind = Recording::Call::Kind;
    using Part = Recording::Answer::Part;

    Kind kind;
    Part part;
    Index index;
};

/// An agent's last ticks, in the form that is quickest to write: each that may follow a write copies the whole
/// blackboard into a ring, and what had changed is worked out only for a recording. Every so often the rest of the
/// agent is copied too, as a keyframe for a recording to start from. Nothing but make() and recording() allocates.
class Tape {
public:
    /// How it learns what the game's code writes: through wrote(), or by comparing the blackboard around each call.
    enum class Writes : std::uint8_t { told, compared };

    /// Null unless the seconds are above 0, and the bytes are 0 for a default or else enough for several ticks.
    static std::unique_ptr<Tape> make(const Agent& agent, std::uint64_t fingerprint, double seconds,
                                      std::size_t most_bytes, Writes writes);

    /// As the brain's own. If the game's code throws, that tick is the last until the next one starts afresh.
    std::optional<Status> tick(Agent& agent, Context& context);
    void halt(Agent& agent, Context& context);

    /// Forgets all, for an agent that was replaced.
    void restart();

    /// Nothing if a tick that is under way has filled the whole ring.
    [[nodiscard]] std::optional<Recording> recording(const Agent& agent) const;

    /// Where writes are told, the next tick looks for changes only after this.
    void expect_changes() { is_written_ = true; }

    /// These are ignored between ticks, since the next finds what has changed. Any text as a `payload` stands for
    /// `text`.
    void wrote(Slot slot, const Blackboard& blackboard);
    void sent(Slot slot, Value payload, std::string_view text);

    /// For call_game().
    void call(const Action& code, Context& context, Callee callee);
    bool call(const Test& code, Context& context, Callee callee);
    Status call(const decltype(Leaf::tick)& code, Context& context, Callee callee);

private:
    class Transcriber;

    /// The first word of a row. The words that follow it are given for each kind.
    struct Head {
        enum class Kind : std::uint8_t {
            tick,    ///< the time, the random stream, and `index` slots: all of them, or none if none was written
            halt,    ///< the same
            texts,   ///< none; the blackboard's `index` own texts follow, each as a size and then rows of one word
            wrote,   ///< the value, for the slot `index`
            sent,    ///< the same, and a text follows if it is one
            answer,  ///< how far the code `index` moved the random stream
            end,     ///< the random stream, and each slot that the brain assigns to; `index` is the state
        };

        Kind kind = Kind::tick;
        Callee::Kind code = {};
        Callee::Part part = {};
        std::uint8_t result = 0;  ///< an answer's Status, or an end's Outcome
        Index index = 0;
    };

    struct Keyframe {
        Agent agent;  ///< without its blackboard, which the tick at `place` has
        Ring::Place place;
        std::uint64_t clock = 0;
        std::uint64_t tick = 0;
    };

    Tape(const Agent& agent, std::vector<Slot> assigned, Ring ring);

    void begin(Head::Kind kind, Agent& agent, Context& context);
    void end(Recording::Tick::Outcome outcome, const Agent& agent, Context& context);
    void add_keyframe(Agent& agent);
    void add_texts(const Blackboard& blackboard);
    void add_text(std::string_view text);
    std::uint64_t* add(Head head, std::size_t words);
    template <class Code>
    Status hear(Code code, Context& context, Callee callee);
    void add_changes(const Blackboard& blackboard);
    /// The latest that is old enough, or else the oldest that the ring still has. Null if there is none.
    [[nodiscard]] const Keyframe* find_start() const;

    Ring ring_;
    std::size_t slots_;
    std::vector<Slot> assigned_;
    Index text_changes_ = 0;  ///< the blackboard's, when its texts were last added
    bool is_in_tick_ = false;
    bool is_written_ = true;  ///< whether the game may have changed the blackboard since the last tick

    Time last_time_ = 0;
    std::uint64_t clock_ = 0;  ///< all the time that has passed, even if the game has put its own clock back
    std::uint64_t ticks_ = 0;
    std::uint64_t due_clock_ = 0;  ///< for the next keyframe, which also comes at that position in the ring
    std::uint64_t due_position_ = 0;

    std::vector<Value> before_call_;  ///< empty unless writes are compared
    std::vector<Keyframe> keyframes_;
    std::uint64_t keyframes_added_ = 0;
    std::uint64_t length_ = 0;  ///< the time to keep
    std::uint64_t fingerprint_ = 0;
};

/// A tick or halt calls all the game's code through this.
template <class Code>
auto call_game(const Code& code, Context& context, Callee callee) {
    if (context.tape == nullptr) [[likely]]
        return code(context);
    return context.tape->call(code, context, callee);
}

}  // namespace mazekit::runtime
