#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mazekit/fsm/behaviour.hpp"
#include "mazekit/runtime/api.hpp"
#include "mazekit/sim/picture.hpp"

namespace mazekit::sim {

using Tick = std::int64_t;

/// Metrics are kept in millionths, so that sums are exact in any order.
inline constexpr std::int64_t million = 1'000'000;

/// The largest size of a metric, so that its millionths fit.
inline constexpr std::int64_t largest_metric = 9 * million * million;

/// A number that says something of a game, such as its score.
struct Metric {
    std::string name;
    std::int64_t millionths = 0;
    bool is_boolean = false;  ///< 1 or 0, for true or false
};

/// A text that says something of a game, such as "killed_by": "turret".
struct Tag {
    std::string name;
    std::string value;
};

/// How one game came out.
struct MAZEKIT_API Result {
    std::size_t outcome = 0;  ///< in GameInfo::outcomes
    std::vector<Metric> metrics;
    std::vector<Tag> tags;

    /// Sets the metrics, in order, to whole numbers. Throws std::out_of_range for too many, or one past 9e12.
    void set(std::initializer_list<std::int64_t> values);
};

/// One value of a game's state. Replays hash these in order, so a game must keep their order and meaning for ever.
struct Field {
    static constexpr int whole_game = -1;

    int actor;
    std::string_view name;
    std::int64_t value;
    bool is_luck = false;                           ///< a random stream, which can differ while every move is the same
    std::span<const std::string_view> value_names;  ///< for a value that is one of a few

    [[nodiscard]] std::string shown() const {
        return value_names.empty() ? std::to_string(value) : std::string(value_names[value]);
    }
};

/// Which way an actor on a grid chose to go. Tiles count from 0 at the top left.
struct Choice {
    struct Place {
        int x = 0;
        int y = 0;
    };

    Place from;
    Place step;                ///< such as {-1, 0}
    std::string way;           ///< the step's name, such as "left"
    std::optional<Place> aim;  ///< the tile that it heads for, if any, which may be a wall or off the board
};

/// Looks over a match's shoulder.
class MAZEKIT_API Watcher {
public:
    virtual ~Watcher() = default;

    /// An actor's brain is about to be ticked. If the setup is observed, this must give its observer.
    virtual fsm::Observer* observe(std::size_t /*actor*/, const fsm::Behaviour& /*brain*/, const bt::Agent& /*agent*/) {
        return nullptr;
    }

    /// If not, a sensor need only be exact enough for the guards that read it.
    [[nodiscard]] virtual bool shows_values() const { return false; }

    [[nodiscard]] virtual bool wants_places() const { return false; }

    /// Adds to a heat map of the level. `what` is its caption.
    virtual void mark(std::string_view /*what*/, std::uint32_t /*tile*/) {}

    /// That actor kills the player. The match's picture must still show where they touch.
    virtual void killed(std::size_t /*killer*/) {}

    /// The player defeats that actor, who must still be where they touch.
    virtual void defeated(std::size_t /*actor*/) {}

    /// What came of the tick of that actor's brain which was just observed.
    virtual void chose(std::size_t /*actor*/, const Choice& /*choice*/) {}
};

/// One game after another on one level. A match is used by one thread at a time.
class MAZEKIT_API Match {
public:
    virtual ~Match() = default;

    /// The games that will be started next, in order, for a match that gains by knowing.
    virtual void look_ahead(std::uint64_t /*seed*/, std::span<const std::uint64_t> /*games*/) {}

    /// Begins a game. It must depend on nothing but the level, the setup and these two numbers.
    virtual void start(std::uint64_t seed, std::uint64_t game) = 0;

    /// Plays to the end of tick `until`, or of the game if that is sooner, and says whether the game goes on. How the
    /// ticks are split between calls must make no difference.
    virtual bool advance(Tick until) = 0;

    /// How the finished game came out. `result` arrives holding the metrics of GameInfo, all 0.
    virtual void report(Result& result) const = 0;

    /// Adds the state that replays should hold the game to.
    virtual void describe(std::vector<Field>& /*fields*/) {}

    /// A line of `trace`, less its tick. By default, the fields that are not luck.
    [[nodiscard]] virtual Json trace_row();

    /// One of GameInfo::keys, for the coming tick.
    virtual void press(std::size_t /*key*/) {}

    [[nodiscard]] virtual Picture picture() const { return {}; }

    Watcher* watcher = nullptr;
};

/// Ticks an actor's brain, so that coverage and `why` can see it. `watcher` is the match's.
inline void think(Watcher* watcher, std::size_t actor, const fsm::Behaviour& brain, bt::Agent& agent,
                  bt::Context& context) {
    if (watcher != nullptr) context.observer = watcher->observe(actor, brain, agent);
    brain.tick(agent, context);
}

}  // namespace mazekit::sim
