#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "mazekit/core/error.hpp"
#include "mazekit/core/walk.hpp"
#include "mazekit/runtime/api.hpp"
#include "mazekit/sim/match.hpp"

/// The interface through which batches and replays see a game. Pac-Man uses it like anybody else's.
namespace mazekit::sim {

/// A number or switch that `--set` can change.
struct RuleSpec {
    std::string name;
    Json standard;  ///< a whole number, or true or false
    std::int64_t least = 0;
    std::int64_t most = 1'000'000'000;
};

/// What the tools need to know of a game before it is played.
struct GameInfo {
    std::string name;
    std::vector<std::string> outcomes;  ///< the one that matters most comes first
    std::vector<std::string> metrics;
    std::vector<RuleSpec> rules;
    /// By name: the text of a tree or machine that needs no project, or nothing for a brain that is the game's code.
    std::map<std::string, std::string_view> brains;
    std::string default_player;
    std::string default_others;
    std::string other_noun = "ghost";  ///< what every actor but the player is called
    std::vector<std::string> keys;     ///< what a person can press; `keys` is the brain that obeys them
    bool has_levels = false;
    std::vector<std::string> tags;  ///< the names of those that a result may have
};

/// What decides for an actor.
struct Brain {
    std::string name;  ///< a built-in's, or a file's path
    bool is_file = false;
    fsm::MachinePtr machine;  ///< null if it is the game's code
};

/// How games are played, on whatever level.
struct Setup {
    Json rules = Json::object();   ///< each of the game's, by name
    Json params = Json::object();  ///< those of the brains' parameters that are overridden
    Brain player;
    std::vector<Brain> others;  ///< dealt in turn to actors 1, 2, ...
    bool observed = false;

    [[nodiscard]] const Brain& brain_of(std::size_t actor) const {
        return actor == 0 ? player : others[(actor - 1) % others.size()];
    }

    /// The brain, compiled as this setup asks. Throws InputError, or UsageError if it is the game's code.
    [[nodiscard]] fsm::Behaviour compile(const Brain& brain, const fsm::Registry& registry) const {
        if (!brain.machine)
            throw UsageError("the brain " + brain.name + " is not a tree or machine, as it must be here");
        return {brain.machine, registry, params, {.observed = observed}};
    }
};

/// A loaded level, shared by every match on it.
class MAZEKIT_API Level {
public:
    virtual ~Level() = default;

    /// All that Game::restore_level() needs.
    [[nodiscard]] virtual Json save() const { return {}; }

    /// For drawing: {"rows": [...]} of one length, or null. `#` is a wall, and a look's symbol is that look. Shards
    /// store it as it is.
    [[nodiscard]] virtual Json board() const { return {}; }

    /// Those of the board and of the sprites. They must outlive the level.
    [[nodiscard]] virtual std::span<const Look> looks() const { return {}; }
};

using LevelPtr = std::shared_ptr<const Level>;

/// The levels that the user asked for: paths, --legend and --files.
struct LevelQuery {
    Selection selection;
    std::string legend;
    std::vector<std::string> files;
};

/// A level that was found, and is loaded only when its games are played.
struct LevelSource {
    std::string name;
    /// Gives null, with findings, for a level that cannot be played. Called from any thread.
    std::function<LevelPtr(Findings&)> load = [](Findings&) { return std::make_shared<Level>(); };
};

/// Makes a match on a level. Called from any thread.
using MatchMaker = std::function<std::unique_ptr<Match>(const LevelPtr&)>;

/// A game, as cli::game_main() takes it. It is shared by all threads, so it keeps nothing of any one match.
class MAZEKIT_API Game {
public:
    virtual ~Game() = default;

    [[nodiscard]] virtual const GameInfo& info() const = 0;

    /// The leaves, conditions, services and states that brains can use.
    [[nodiscard]] virtual const fsm::Registry& registry() const;

    /// Does once whatever all the matches of a setup share. Throws InputError if its brains cannot play this game.
    [[nodiscard]] virtual MatchMaker prepare(const Setup& setup) const = 0;

    /// A game without level files has one level, with its own name.
    [[nodiscard]] virtual std::vector<LevelSource> find_levels(const LevelQuery& /*query*/,
                                                               Findings& /*findings*/) const {
        return {{info().name}};
    }

    /// From what Level::save() gave, which stands in `document`. Null, with findings, if it is damaged.
    [[nodiscard]] virtual LevelPtr restore_level(const Document& /*document*/, const Json& /*saved*/,
                                                 Findings& /*findings*/) const {
        return std::make_shared<Level>();
    }
};

inline const fsm::Registry& Game::registry() const {
    static const fsm::Registry none;
    return none;
}

}  // namespace mazekit::sim
