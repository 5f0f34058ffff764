#include "mazekit/pacman/navigator.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace mazekit::pacman {
namespace {

constexpr int furthest_race = 64;
/// The tiles within that many steps.
constexpr std::size_t most_gains = 2 * furthest_race * (furthest_race + 1) + 1;

}  // namespace

Navigator::Steps::Steps(const map::Grid& grid) : grid_(grid) {
    for (unsigned ways = 0; ways < offsets_.size(); ++ways) {
        const map::DirectionSet exits{ways & 15U}, edges{ways >> 4U};
        std::array<int, 4>& offsets = offsets_[ways];
        for (const Direction way : exits) {
            // In a maze that wraps after two tiles, two steps lead to the same one.
            const int offset = grid.offset(way, edges.has(way));
            if (std::ranges::find(offsets, offset) == offsets.end()) offsets[map::index(way)] = offset;
        }
    }
}

void Navigator::begin_search(Tile from) {
    if (++search_ == 0 || claims_.empty()) {
        claims_.assign(grid_.size(), 0);
        search_ = 1;
    }
    claims_[from] = search_;
}

Direction Navigator::towards_pellet(Tile from, const Board& board, Route& route) {
    for (const Direction way : grid_.exits(from)) {
        if (board.food[grid_.neighbour(from, way)] != Food::none) return way;
    }
    if (route.steps.empty() || route.from != from || route.pellets_eaten != board.pellets_eaten) {
        route.steps.clear();
        route.pellets_eaten = board.pellets_eaten;
        // Breadth first with exits in order, the first pellet found is at the end of the path that sorts first.
        begin_search(from);
        visits_.assign(1, {from, 0, Direction::none});
        std::uint32_t found = 0;
        for (std::uint32_t i = 0; i < visits_.size() && found == 0; ++i) {
            const Tile tile = visits_[i].tile;
            for (const Direction way : grid_.exits(tile).without(opposite(visits_[i].way))) {
                const Tile next = grid_.neighbour(tile, way);
                if (std::exchange(claims_[next], search_) == search_) continue;
                if (found == 0 && board.food[next] != Food::none) found = static_cast<std::uint32_t>(visits_.size());
                visits_.push_back({next, i, way});
            }
        }
        for (; found != 0; found = visits_[found].origin) route.steps.push_back(visits_[found].way);
        if (route.steps.empty()) return Direction::none;
    }
    const Direction way = route.steps.back();
    route.steps.pop_back();
    route.from = grid_.neighbour(from, way);
    return way;
}

/// Each tile is claimed once, and a queue is written one place past its end.
void Navigator::prepare_race() {
    gains_.resize(std::min<std::size_t>(grid_.size(), most_gains) + 1);
    const std::size_t room = grid_.size() + race.threats.size() + 1;
    if (room <= room_for_haunts_) return;
    room_for_haunts_ = room;
    haunts_ = std::make_unique_for_overwrite<Tile[]>(room);
}

/// Claims a tile's free neighbours, and adds `entry(neighbour, way)` to the queue for each. No processor can guess a
/// maze's turns, so every neighbour is written at the end without a branch, and the end moves on only if it was free.
/// All four claims are read first, since a read may otherwise wait for the write before it.
template <class Entry, class MakeEntry>
void Navigator::spread(Tile tile, Entry* queue, std::size_t& end, MakeEntry entry) {
    const std::uint32_t search = search_;
    const std::array<Tile, 4> around = steps_.from(tile);
    std::array<std::size_t, 4> is_free;
    for (unsigned way = 0; way < 4; ++way) is_free[way] = claims_[around[way]] != search ? 1 : 0;
    for (unsigned way = 0; way < 4; ++way) {
        claims_[around[way]] = search;
        queue[end] = entry(around[way], static_cast<Direction>(way));
        end += is_free[way];
    }
}

/// Spreads the ghosts and the searcher a step at a time, each at its speed. Ghosts stop at the searcher's tiles too:
/// whatever lies beyond one, the searcher gets there first.
template <class IsGoal>
Direction Navigator::run_race(Tile from, const Board& board, IsGoal is_goal, bool takes_last) {
    prepare_race();
    begin_search(from);
    gains_[0] = {from, Direction::none, -1};
    std::size_t haunts_done = 0, haunts_end = 0, gains_done = 0, gains_end = 1;
    auto threat = race.threats.begin();
    int ghost_progress = race.margin * race.own_speed;
    for (int depth = 0; depth < furthest_race && gains_done < gains_end; ++depth) {
        // Gains are in the order of their first steps. Once only one of those is left, the last gain will have it too.
        if (takes_last && depth > 0 && gains_[gains_done].first_step == gains_[gains_end - 1].first_step) break;
        for (; threat != race.threats.end() && threat->delay <= depth; ++threat) {
            claims_[threat->tile] = search_;
            haunts_[haunts_end++] = threat->tile;
        }
        for (ghost_progress += race.ghost_speed; ghost_progress >= race.own_speed; ghost_progress -= race.own_speed) {
            for (const std::size_t end = haunts_end; haunts_done < end; ++haunts_done)
                spread(haunts_[haunts_done], haunts_.get(), haunts_end, [](Tile next, Direction) { return next; });
        }
        for (const std::size_t end = gains_end; gains_done < end; ++gains_done) {
            const Gain gain = gains_[gains_done];
            spread(gain.tile, gains_.data(), gains_end, [&](Tile next, Direction way) {
                return Gain{next, depth == 0 ? way : gain.first_step, gain.since_pellet};
            });
        }
        for (Gain& gain : std::span(gains_).first(gains_end).subspan(gains_done)) {
            const bool has_food = board.food[gain.tile] != Food::none;
            gain.since_pellet += static_cast<int>(gain.since_pellet >= 0) | static_cast<int>(has_food);
            if (is_goal(gain)) return gain.first_step;
        }
    }
    return takes_last ? gains_[gains_end - 1].first_step : Direction::none;
}

Direction Navigator::towards_safe_pellet(Tile from, const Board& board, int room, bool is_last) {
    const auto is_goal = [&, needed = is_last ? 0 : room](const Gain& gain) {
        return gain.since_pellet >= needed || board.food[gain.tile] == Food::power;
    };
    return run_race(from, board, is_goal, /*takes_last=*/false);
}

Direction Navigator::towards_safety(Tile from, const Board& board) {
    return run_race(from, board, [](const Gain&) { return false; }, /*takes_last=*/true);
}

}  // namespace mazekit::pacman
