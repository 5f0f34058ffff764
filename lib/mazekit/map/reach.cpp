#include "mazekit/map/reach.hpp"

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <utility>

#include "mazekit/core/ranges.hpp"

namespace mazekit::map {
namespace {

/// Floods a level, holding back at each door until its key has been reached.
class Explorer {
public:
    explicit Explorer(const Level& level)
        : level_(level),
          has_doors_(std::ranges::any_of(level.legend->symbols, [](const Symbol& s) { return s.needs.has_value(); })),
          seen_(level.grid.size()),
          queue_(std::make_unique_for_overwrite<Tile[]>(std::size_t{level.grid.size()} * (has_doors_ ? 2 : 1) + 1)) {}

    /// Gives false as soon as it meets a tile that `ends_search` accepts.
    template <class Ends>
    bool explore(const std::vector<Tile>& starts, Ends ends_search) {
        forget();
        for (const Tile start : starts) seen_[start] = Seen::yes;
        enqueue(starts);
        for (std::size_t done = 0; done < queued_; ++done) {
            const Tile tile = queue_[done];
            if (has_doors_ && done >= starts.size() && is_locked(tile)) continue;
            if (ends_search(tile)) return false;
            if (has_doors_) pick_up(level_.symbols[tile]);
            enqueue_neighbours(tile);
        }
        drop_locked_doors();
        return true;
    }

    /// After a search that was not ended. A door can be here twice.
    [[nodiscard]] std::span<const Tile> reached() const { return {queue_.get(), queued_}; }

private:
    enum class Seen : std::uint8_t { no, yes };

    void enqueue(const std::vector<Tile>& tiles) {
        for (const Tile tile : tiles) queue_[queued_++] = tile;
    }

    /// Which neighbours are new is hard to predict, so each is written, and kept or not without a branch.
    void enqueue_neighbours(Tile tile) {
        const Ways exits = level_.grid.exits(tile);
        std::size_t queued = queued_;
        for (const Direction way : directions) {
            const Tile next = queue_[queued] = level_.grid.neighbour(tile, way);
            const unsigned is_open = exits.has(way) ? 1 : 0, was_seen = static_cast<unsigned>(seen_[next]);
            queued += is_open & ~was_seen;
            seen_[next] = static_cast<Seen>(was_seen | is_open);
        }
        queued_ = queued;
    }

    void drop_locked_doors() {
        if (doors_.empty()) return;
        for (const auto& [key, doors] : doors_) {
            for (const Tile door : doors) seen_[door] = Seen::no;
        }
        const auto is_unseen = [&](Tile tile) { return seen_[tile] == Seen::no; };
        queued_ = std::remove_if(&queue_[0], &queue_[queued_], is_unseen) - &queue_[0];
    }

    bool is_locked(Tile tile) {
        const std::optional<SymbolId> key = level_.symbol(tile).needs;
        if (!key || keys_.contains(*key)) return false;
        doors_[*key].push_back(tile);
        return true;
    }

    void pick_up(SymbolId symbol) {
        for (const SymbolId key : {symbol, level_.legend->symbols[symbol].counts_as}) {
            if (!keys_.insert(key).second) continue;
            if (auto doors = doors_.extract(key)) enqueue(doors.mapped());
        }
    }

    void forget() {
        for (const Tile tile : reached()) seen_[tile] = Seen::no;
        queued_ = 0;
        doors_.clear();
        keys_.clear();
    }

    const Level& level_;
    bool has_doors_;
    std::vector<Seen> seen_;
    std::unique_ptr<Tile[]> queue_;  ///< not cleared, so that a huge level pays only for the part that is used
    std::size_t queued_ = 0;
    std::set<SymbolId> keys_;
    std::map<SymbolId, std::vector<Tile>> doors_;  ///< met and still locked, by their key
};

/// A start that can get to an earlier one reaches all that the earlier does, so its search ends there.
void demote_tiles_missed_by_a_start(const Level& level, Explorer& explorer, Reach& reach) {
    std::vector<Tile> searches;
    std::vector<Tile> searches_in_a_row(level.grid.size());
    for (const Tile start : level.players) {
        const auto is_earlier_start = [&](Tile tile) { return tile < start && level.grid.role(tile) == Role::player; };
        if (!explorer.explore({start}, is_earlier_start)) continue;
        for (const Tile tile : explorer.reached()) {
            if (searches_in_a_row[tile] == searches.size()) ++searches_in_a_row[tile];
        }
        searches.push_back(start);
    }
    reach.missed_by = std::move(searches_in_a_row);
    for (Tile tile = 0; tile < level.grid.size(); ++tile) {
        if (reach.missed_by[tile] == searches.size()) continue;
        reach.missed_by[tile] = searches[reach.missed_by[tile]];
        if (reach.in_play_area(tile)) reach.tiles[tile] = Reached::from_some_starts;
    }
}

Tile nearest_spawn(const Grid& grid, const std::vector<Tile>& spawns, Tile start) {
    const Point from = grid.point(start);
    std::pair<int, Tile> best{INT_MAX, start};
    const auto consider = [&](Tile spawn) {
        const Point at = grid.point(spawn);
        best = std::min(best, {std::abs(at.x - from.x) + std::abs(at.y - from.y), spawn});
    };
    // In each row that has any, only the two on either side of the start's column can be nearest.
    for (auto row = spawns.begin(); row != spawns.end();) {
        const int y = grid.point(*row).y;
        const auto beside = std::lower_bound(row, spawns.end(), grid.tile({from.x, y}));
        if (beside != row) consider(*(beside - 1));
        if (beside != spawns.end()) consider(*beside);
        row = std::lower_bound(beside, spawns.end(), grid.tile({0, y + 1}));
    }
    return best.second;
}

}  // namespace

Reach find_reach(const Level& level) {
    Reach reach{std::vector<Reached>(level.grid.size()), {}};
    Explorer explorer(level);
    explorer.explore(level.players, [](Tile) { return false; });
    for (const Tile tile : explorer.reached()) reach.tiles[tile] = Reached::from_every_start;
    if (level.players.size() > 1) demote_tiles_missed_by_a_start(level, explorer, reach);
    return reach;
}

std::vector<Tile> find_homes(const Level& level) {
    const std::vector<Tile> spawns = level.grid.find_all(Role::spawn);
    return collect(level.ghosts, [&](Tile start) { return nearest_spawn(level.grid, spawns, start); });
}

}  // namespace mazekit::map
