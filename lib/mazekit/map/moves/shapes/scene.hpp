#pragma once

#include <map>
#include <set>

#include "mazekit/map/moves/budget.hpp"
#include "mazekit/map/moves/locks.hpp"
#include "mazekit/map/moves/shapes/layout.hpp"

namespace mazekit::map {

/// A thing that a game has to know the player touched, or several that are as good as one, such as a wide exit.
struct Trigger {
    const Symbol* symbol;
    std::size_t level;
    Place place;
    const Link* link = nullptr;
    Rect bounds;  ///< of the positions that touch it

    /// Whether touching it matters only for collecting it.
    [[nodiscard]] bool is_only_goal() const;
    /// Whether it only has to be in reach, so that no way needs to go by it.
    [[nodiscard]] bool is_only_sight() const { return is_only_goal() && symbol->is_optional; }
};

/// Positions of the player at which one thing has its effect.
struct Block {
    enum class Kind : std::uint8_t { wall, platform, trapdoor, hazard, hold, ride, spring, one_way, trigger, sight };

    Rect rect;
    Kind kind;
    const Symbol* symbol = nullptr;
    Id trigger = no_id;
    Direction one_way = Direction::none;
};

/// A world as a point sees it. Each thing is grown by the player's box, so that the box overlaps a thing exactly where
/// its position is in one of the thing's blocks.
class Scene {
public:
    Scene(const World& of, Budget& budget);

    [[nodiscard]] Id trigger_of(std::size_t level, const Thing& thing) const;
    /// The position of a player whose feet are at a point of a level, and back.
    [[nodiscard]] Position standing_at(std::size_t level, Corner feet) const;
    [[nodiscard]] Corner feet(std::size_t level, Position at) const;
    /// The tile that the player's feet are in. At the brink of a ledge, that is the one over the ledge.
    [[nodiscard]] Place place(Position at) const;

    const World& world;
    const bool has_gravity;
    const Layout layout;
    const Unit width, height;  ///< of the player
    const Unit tile;           ///< the shorter side of the first level's
    const Unit grain;          ///< positions that are nearer than this may be taken for one
    const Unit step;           ///< of the stairs that a slope becomes

    std::vector<Block> blocks;
    std::vector<Trigger> triggers;
    std::vector<Rect> shafts;  ///< positions on ladders that go through floors

private:
    using TriggerKey = std::tuple<std::size_t, SymbolId, Place, const Object*>;

    [[nodiscard]] Rect touching(const Rect& part) const;
    [[nodiscard]] Rect on_top_of(const Rect& part) const;
    [[nodiscard]] std::vector<Rect> slices_of(std::size_t level, const Thing& thing) const;
    [[nodiscard]] std::vector<Rect> tops_of(const std::vector<Rect>& slices) const;
    [[nodiscard]] bool is_under_its_like(std::size_t level, const Thing& door) const;
    [[nodiscard]] TriggerKey key_of(std::size_t level, const Thing& thing) const;

    void add(const Block& block);
    void add_edges();
    void add_walls(std::size_t level);
    void add_thing(std::size_t level, const Thing& thing);
    void add_track(std::size_t level, const Rect& top, const std::vector<Corner>& track);
    void add_shaft(const Rect& ladder);
    void add_trigger(std::size_t level, const Thing& thing, std::vector<Rect> slices);

    Budget& budget_;
    Budget::Memory memory_;
    std::map<TriggerKey, Id> trigger_ids_;
    std::map<TriggerKey, Id> door_groups_;  ///< for each thing of a door
    std::set<std::tuple<SymbolId, Place, KeyTerms>> door_tiles_;
    std::map<const Object*, const Link*> links_;
};

}  // namespace mazekit::map
