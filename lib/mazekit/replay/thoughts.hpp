#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "mazekit/fsm/trace.hpp"
#include "mazekit/replay/replay.hpp"

/// What brains thought in a recorded game.
namespace mazekit::replay {

/// One tick of one actor's tree or machine.
struct Thought {
    sim::Tick tick = 0;
    std::string state;  ///< empty for a lone tree
    std::vector<fsm::Trace::Line> lines;
    std::optional<sim::Choice> choice;  ///< if the game tells of one

    /// For a person: the state, and then the lines.
    [[nodiscard]] std::string text() const;
};

/// Its `from`, `step`, `way` and `aim`. Each place is [x, y], and no aim is null.
Json choice_json(const sim::Choice& choice);

/// Watches a playback. Call take() after each step.
class ThoughtReader : public sim::Watcher {
public:
    fsm::Observer* observe(std::size_t actor, const fsm::Behaviour& brain, const bt::Agent& agent) override;
    [[nodiscard]] bool shows_values() const override { return true; }
    void chose(std::size_t actor, const sim::Choice& choice) override;

    /// By actor, for those whose brains were asked since the last call.
    std::map<std::size_t, Thought> take(sim::Tick tick);

private:
    struct Asked {
        fsm::Trace trace;
        std::string state;  ///< before the tick
        std::optional<sim::Choice> choice;
    };

    std::map<std::size_t, Asked> asked_;
};

/// Why an actor did what it did on a tick.
struct Reasons {
    struct Change {
        std::string field;
        std::string before;
        std::string after;
    };

    std::string actor;
    std::string brain;
    bool has_tree = false;
    std::optional<Thought> thought;  ///< its last, at or before the tick
    std::vector<Change> move;        ///< each of its fields, across the tick or up to its touch
    std::string touch;               ///< such as "ghost 1 kills the player", if one ended the move
};

/// `actor` is a number, "player", or such as "ghost2". Throws UsageError for an actor or tick that the game lacks.
Reasons explain_move(const sim::Game& game, const Replay& replay, sim::Tick tick, const std::string& actor);

/// Throws UsageError unless the game has that actor.
std::size_t parse_actor(const std::string& text, const Playback& playback);

}  // namespace mazekit::replay
