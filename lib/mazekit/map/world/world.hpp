#pragma once

#include <array>
#include <cassert>
#include <set>
#include <unordered_map>

#include "mazekit/map/model/level.hpp"
#include "mazekit/map/world/names.hpp"

namespace mazekit::map {

/// A tile of a world: its levels' tiles, numbered one level after another.
using Place = std::uint32_t;
inline constexpr Place nowhere = UINT32_MAX;

/// A link of one of a world's levels.
struct Link {
    std::size_t level = 0;
    const Object* object = nullptr;
    Place arrival = nowhere;  ///< `nowhere` if it is broken, or leaves the world
    std::string problem;      ///< why it is a bad link, if it is
    bool is_known = true;     ///< false if it leads to a file that could not be read with this legend
    Corner feet;              ///< where in the level of `arrival` a player with a size is put
    Misspelling misspelt;     ///< if that is the problem

    [[nodiscard]] bool is_sound() const { return problem.empty() && is_known; }
    bool operator==(const Link&) const = default;
};

/// Levels that are checked and solved as one, with the edges and links that join them.
class World {
public:
    /// How the player gets in.
    enum class Entry : std::uint8_t {
        player,    ///< the first level has one
        links,     ///< from other levels, and so with whatever keys
        unknown,   ///< something may lead here, but it is not known to where
        stranded,  ///< the legend has a player, and no start leads here, though other levels link to it or lie round it
        none,
    };

    /// Levels whose placements touch are joined. It starts at the first level's players, if that has any.
    explicit World(std::vector<LevelPtr> levels);

    void add(Link link) { links_.push_back(std::move(link)); }
    /// From now on, each_thing() passes over it, so that nothing asks for it to be reached.
    void leave_out(std::size_t level, const Thing& thing);

    /// From now on, the bad links just leave the world.
    void pass_bad_links();

    bool operator==(const World&) const = default;

    [[nodiscard]] const std::vector<LevelPtr>& levels() const { return levels_; }
    [[nodiscard]] const std::vector<Link>& links() const { return links_; }
    [[nodiscard]] Place size() const { return firsts_.back(); }

    [[nodiscard]] Place place(std::size_t level, Tile tile) const { return firsts_[level] + tile; }
    /// The level's index and the tile.
    [[nodiscard]] std::pair<std::size_t, Tile> find(Place place) const {
        assert(place < size());
        if (place < firsts_[1]) return {0, place};
        const auto first = std::ranges::upper_bound(firsts_, place) - 1;
        return {first - firsts_.begin(), place - *first};
    }
    [[nodiscard]] Roles roles(Place place) const;

    [[nodiscard]] bool has(Roles any) const;

    /// The tiles that share a side with one, in the order of `directions`. They may be across a wrapping edge, or in
    /// the next level. Past any other edge, or a thin wall, is `nowhere`.
    [[nodiscard]] std::array<Place, 4> around(Place place) const;
    /// The tiles that have one of another level beside them.
    [[nodiscard]] std::vector<Place> border_places() const;

    /// Calls `visit(level, thing)` for each thing whose symbol is `wanted`, level by level.
    template <class Wanted, class Visit>
    void each_thing(Wanted wanted, Visit visit) const {
        for (std::size_t level = 0; level < levels_.size(); ++level) each_thing_in(level, wanted, visit);
    }
    template <class Wanted, class Visit>
    void each_thing_in(std::size_t level, Wanted wanted, Visit visit) const {
        levels_[level]->each_thing(wanted, [&](const Thing& thing) {
            if (left_out_.empty() || !left_out_.contains({place(level, thing.tile), thing.symbol->id}))
                visit(level, thing);
        });
    }

    /// The level of one of the starts, and where in it a player with a size stands.
    [[nodiscard]] std::pair<std::size_t, Corner> feet_of_start(std::size_t start) const;

    /// For a message about level `from`: the place's position, and its level if that is another.
    [[nodiscard]] std::string position(Place place, std::size_t from) const;

    Entry entry = Entry::none;
    std::vector<Place> starts;
    bool has_start_elsewhere = false;     ///< some other level of its legend has a player
    std::set<std::size_t> shared_levels;  ///< those that a level of another world links to or lies beside
    std::string unread_file;              ///< one with errors, which may hide more levels of this world

private:
    void join(std::size_t from, const Placement& own, std::size_t to, const Placement& other);

    std::vector<LevelPtr> levels_;
    bool has_fences_ = std::ranges::any_of(levels_, [](const LevelPtr& level) { return !level->fences.empty(); });
    std::vector<Place> firsts_{0};  ///< each level's first place, and then the size
    std::vector<Link> links_;
    std::set<std::pair<Place, SymbolId>> left_out_;
    std::array<std::unordered_map<Place, Place>, 4> borders_;  ///< by direction: what is past a level's edge
};

}  // namespace mazekit::map
