#include "mazekit/map/reach.hpp"

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <map>
#include <set>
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
          seen_(level.grid.size()) {
        reached_.reserve(std::min<std::size_t>(level.grid.size(), 4096));
    }

    /// Gives false as soon as it meets a tile that `ends_search` accepts.
    template <class Ends>
    bool explore(const std::vector<Tile>& starts, Ends ends_search) {
        forget();
        bool ended = false;
        for (const Tile start : starts) seen_[start] = Seen::yes;
        reached_.assign(starts.begin(), starts.end());
        for (std::size_t done = 0; done < reached_.size() && !ended;) {
            const auto claim = [&](Tile tile, Tile /*origin*/) {
                if (seen_[tile] == Seen::yes || ended) return false;
                seen_[tile] = Seen::yes;
                if (has_doors_ && is_locked(tile)) return false;
                ended = ends_search(tile);
                return true;
            };
            level_.grid.spread(reached_, claim, done);
            const std::size_t from = std::exchange(done, reached_.size());
            for (std::size_t i = from; has_doors_ && i < done; ++i) pick_up(level_.symbols[reached_[i]]);
        }
        return !ended;
    }

    [[nodiscard]] const std::vector<Tile>& reached() const { return reached_; }

private:
    enum class Seen : std::uint8_t { no, yes };

    bool is_locked(Tile tile) {
        const std::optional<SymbolId> key = level_.symbol(tile).needs;
        if (!key || keys_.contains(*key)) return false;
        doors_[*key].push_back(tile);
        return true;
    }

    void pick_up(SymbolId symbol) {
        for (const SymbolId key : {symbol, level_.legend->symbols[symbol].counts_as}) {
            if (!keys_.insert(key).second) continue;
            if (auto doors = doors_.extract(key))
                reached_.insert(reached_.end(), doors.mapped().begin(), doors.mapped().end());
        }
    }

    void forget() {
        for (const Tile tile : reached_) seen_[tile] = Seen::no;
        for (const auto& [key, doors] : doors_) {
            for (const Tile door : doors) seen_[door] = Seen::no;
        }
        doors_.clear();
        keys_.clear();
    }

    const Level& level_;
    bool has_doors_;
    std::vector<Seen> seen_;
    std::vector<Tile> reached_;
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
