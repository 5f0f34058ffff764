#pragma once

#include "mazekit/map/checks/gates.hpp"

namespace mazekit::map {

/// Why something is out of reach, and what to do about it.
struct Cure {
    std::string text;
    std::optional<Gap> gap;  ///< the jump that it names, if any
};

/// Words the cures for a message about one level.
class Cures {
public:
    /// A jump that fails is measured `as_given`.
    Cures(const Reach& reach, const Reach& as_given, std::size_t level)
        : world_(reach.graph.world), reach_(reach), as_given_(as_given), level_(level) {}

    /// For a thing of any level that lies behind no gate.
    [[nodiscard]] Cure for_thing(std::size_t level, const Thing& thing) const;
    [[nodiscard]] Cure for_gate(const Gate& gate) const;

private:
    [[nodiscard]] Cure for_door(const Gate& gate) const;
    [[nodiscard]] Cure for_ability(const Gate& gate) const;
    [[nodiscard]] std::optional<Cure> for_gap(std::size_t level, const Thing& thing) const;
    [[nodiscard]] std::string for_walls(std::size_t level, const Thing& thing) const;
    [[nodiscard]] std::string mention(std::size_t level, const Thing& thing) const;
    [[nodiscard]] std::string position(Place place) const { return world_.position(place, level_); }

    const World& world_;
    const Reach& reach_;
    const Reach& as_given_;
    std::size_t level_;
};

}  // namespace mazekit::map
