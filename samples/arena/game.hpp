#pragma once

#include <mazekit/sim/game.hpp>

namespace arena {

/// A hero crosses a field to its far corner, past bosses that grow angry as they are hurt.
class Game final : public mazekit::sim::Game {
public:
    [[nodiscard]] const mazekit::sim::GameInfo& info() const override;
    [[nodiscard]] const mazekit::fsm::Registry& registry() const override;
    [[nodiscard]] mazekit::sim::MatchMaker prepare(const mazekit::sim::Setup& setup) const override;
};

}  // namespace arena
