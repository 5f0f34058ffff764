#include "mazekit/pacman/navigator.hpp"

#include <algorithm>
#include <utility>

namespace mazekit::pacman {

void Navigator::begin_search(Tile from) {
    if (++search_ == 0 || claimed_in_.empty()) {
        claimed_in_.assign(grid_.size(), 0);
        haunted_in_.assign(grid_.size(), 0);
        search_ = 1;
    }
    claim(from);
    visits_.assign(1, {from, 0, Direction::none, -1});
}

bool Navigator::claim(Tile tile) { return std::exchange(claimed_in_[tile], search_) != search_; }

Direction Navigator::towards_pellet(Tile from, const Board& board, Route& route) {
    for (const Direction way : grid_.exits(from)) {
        if (board.food[grid_.neighbour(from, way)] != Food::none) return way;
    }
    if (route.steps.empty() || route.from != from || route.pellets_eaten != board.pellets_eaten) {
        route.steps.clear();
        route.pellets_eaten = board.pellets_eaten;
        // Breadth first with exits in order, the first pellet found is at the end of the path that sorts first.
        begin_search(from);
        std::uint32_t found = 0;
        for (std::uint32_t i = 0; i < visits_.size() && found == 0; ++i) {
            const Tile tile = visits_[i].tile;
            for (const Direction way : grid_.exits(tile)) {
                const Tile next = grid_.neighbour(tile, way);
                if (!claim(next)) continue;
                if (found == 0 && board.food[next] != Food::none) found = static_cast<std::uint32_t>(visits_.size());
                visits_.push_back({next, i, way, -1});
            }
        }
        for (; found != 0; found = visits_[found].parent) route.steps.push_back(visits_[found].way);
        if (route.steps.empty()) return Direction::none;
    }
    const Direction way = route.steps.back();
    route.steps.pop_back();
    route.from = grid_.neighbour(from, way);
    return way;
}

/// Spreads the ghosts and the searcher a step at a time, each at its speed, until a visit is a goal.
template <class IsGoal>
const Navigator::Visit* Navigator::run_race(Tile from, const Board* board, IsGoal is_goal) {
    constexpr int furthest = 64;
    begin_search(from);
    haunted_.clear();
    const auto haunt = [&](Tile tile) {
        if (std::exchange(haunted_in_[tile], search_) != search_) haunted_.push_back(tile);
    };
    auto threat = race.threats.begin();
    std::size_t ghosts_done = 0, visits_done = 0;
    int ghost_progress = race.margin * race.own_speed;
    for (int depth = 1; depth <= furthest && visits_done < visits_.size(); ++depth) {
        for (; threat != race.threats.end() && threat->delay < depth; ++threat) haunt(threat->tile);
        for (ghost_progress += race.ghost_speed; ghost_progress >= race.own_speed; ghost_progress -= race.own_speed) {
            for (const std::size_t end = haunted_.size(); ghosts_done < end; ++ghosts_done) {
                const Tile tile = haunted_[ghosts_done];
                for (const Direction way : grid_.exits(tile)) haunt(grid_.neighbour(tile, way));
            }
        }
        for (const std::size_t end = visits_.size(); visits_done < end; ++visits_done) {
            const Visit visit = visits_[visits_done];
            for (const Direction way : grid_.exits(visit.tile)) {
                const Tile next = grid_.neighbour(visit.tile, way);
                if (haunted_in_[next] == search_ || !claim(next)) continue;
                const bool has_eaten = visit.since_pellet >= 0 || (board != nullptr && board->food[next] != Food::none);
                visits_.push_back({next, 0, depth == 1 ? way : visit.way,
                                   static_cast<std::int16_t>(visit.since_pellet + (has_eaten ? 1 : 0))});
                if (is_goal(visits_.back())) return &visits_.back();
            }
        }
    }
    return nullptr;
}

Direction Navigator::towards_safe_pellet(Tile from, const Board& board, int room, bool is_last) {
    const Visit* goal = run_race(from, &board, [&, needed = is_last ? 0 : room](const Visit& visit) {
        return visit.since_pellet >= needed || board.food[visit.tile] == Food::power;
    });
    return goal != nullptr ? goal->way : Direction::none;
}

Direction Navigator::towards_safety(Tile from) {
    run_race(from, nullptr, [](const Visit&) { return false; });
    return visits_.back().way;
}

}  // namespace mazekit::pacman
