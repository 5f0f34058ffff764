#pragma once

#include <memory>
#include <vector>

#include "mazekit/pacman/play.hpp"

namespace mazekit::pacman {

/// The brains of a setup, compiled once for all its matches.
class Brains {
public:
    /// Throws InputError if a brain cannot play Pac-Man.
    explicit Brains(const sim::Setup& setup);

    Rules rules;

    /// By actor.
    [[nodiscard]] std::vector<Mind> minds(std::size_t ghosts) const;

private:
    std::map<const fsm::Machine*, std::shared_ptr<const Script>> scripts_;
    std::vector<Mind> dealt_;  ///< the player's, then those that the ghosts get in turn
};

/// Pac-Man behind the simulator's interface.
class Match final : public sim::Match {
public:
    Match(std::shared_ptr<const Brains> brains, std::shared_ptr<const Maze> maze);

    void start(std::uint64_t seed, std::uint64_t game) override;
    bool advance(Tick until) override;
    void report(sim::Result& result) const override;
    void describe(std::vector<sim::Field>& fields) override;
    [[nodiscard]] Json trace_row() override;
    void press(std::size_t key) override;
    [[nodiscard]] sim::Picture picture() const override;

    /// A copy can be assigned back later, to play on from that moment.
    World& world() { return world_; }

private:
    std::shared_ptr<const Brains> brains_;
    std::shared_ptr<const Maze> maze_;
    Stage stage_;
    World world_;
    // Which pellets are gone, as one number, kept up as they go so that a tick does not cost the size of the level.
    std::uint64_t eaten_hash_ = 0;
    std::uint32_t eaten_hashed_ = 0;
};

}  // namespace mazekit::pacman
