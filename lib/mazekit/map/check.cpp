#include "mazekit/map/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "mazekit/core/text.hpp"
#include "mazekit/map/check_counts.hpp"
#include "mazekit/map/rules.hpp"

namespace mazekit::map {
namespace {

/// The rules on where the player and the ghosts can get to.
class PathCheck {
public:
    PathCheck(const Level& level, const Reach& reach, Findings& findings, std::vector<Mark>* marks)
        : level_(level), grid_(level.grid), reach_(reach), findings_(findings), marks_(marks) {}

    void check_pockets() {
        unsigned missed = 0;
        for (Tile tile = 0; tile < grid_.size(); ++tile) missed |= is_missed_food(tile);
        if (missed == 0) return;

        std::vector<bool> seen(grid_.size());
        std::vector<Tile> pocket;
        for (Tile first = 0; first < grid_.size(); ++first) {
            if (is_missed_food(first) == 0 || seen[first]) continue;
            seen[first] = true;
            pocket.assign(1, first);
            grid_.spread(pocket, [&](Tile tile, Tile) {
                if (seen[tile] || reach_.tiles[tile] == Reached::from_every_start) return false;
                seen[tile] = true;
                return true;
            });
            report(rules::unreachable_pellet, pocket, [&] { return describe_pocket(pocket); }, true);
        }
    }

    void check_edges() {
        std::set<Tile> open;
        const auto visit = [&](Point point) {
            const Tile tile = grid_.tile(point);
            if (reach_.in_play_area(tile) && !level_.symbol(tile).edge) open.insert(tile);
        };
        for (int x = 0; x < grid_.width(); ++x) {
            visit({x, 0});
            visit({x, grid_.height() - 1});
        }
        for (int y = 0; y < grid_.height(); ++y) {
            visit({0, y});
            visit({grid_.width() - 1, y});
        }
        if (grid_.wraps()) {
            for (const Tile tile : open) check_tunnel(tile);
        } else {
            while (!open.empty()) report_opening(open);
        }
    }

    void check_ghosts() {
        const std::vector<Tile> homes = find_homes(level_);
        for (std::size_t i = 0; i < homes.size(); ++i) {
            const Tile start = level_.ghosts[i];
            const bool is_free = grid_.role(start) == Role::ghost;
            const Tile from = is_free ? start : homes[i];
            const auto ghost = [&] { return level_.symbol(start).describe(); };
            if (!leads_into_play(from)) {
                report(rules::trapped_ghost, {start}, [&] {
                    if (from == start) return "this " + ghost() + " is shut out of the play area; open a way to it";
                    return fmt::format("this {} is let out at {}, which has no way into the play area; open one",
                                       ghost(), position(from));
                });
            } else if (const int steps = is_free ? steps_to_player(start) : 0; steps > 0) {
                report(rules::unfair_start, {start}, [&] {
                    return fmt::format("this {} starts {} from the player; move it at least 3 away", ghost(),
                                       counted(steps, "step"));
                });
            }
        }
    }

private:
    /// A number rather than a truth, and without a branch, so that a pass over it vectorises.
    [[nodiscard]] unsigned is_missed_food(Tile tile) const {
        return static_cast<unsigned>(is_food(grid_.role(tile))) &
               static_cast<unsigned>(reach_.tiles[tile] != Reached::from_every_start);
    }

    [[nodiscard]] std::string describe_pocket(const std::vector<Tile>& pocket) const {
        const Tile first = pocket.front();
        const auto count = std::ranges::count_if(pocket, [&](Tile tile) { return is_food(grid_.role(tile)); });
        std::string text = "this " + level_.symbol(first).describe();
        if (count > 1) text += fmt::format(" is the first of {} in a pocket that", grouped(count));
        text += " cannot be reached";
        if (!reach_.missed_by.empty()) text += " from the start at " + position(reach_.missed_by[first]);

        const auto door = std::ranges::find_if(pocket, [&](Tile tile) {
            const auto is_reached = [&](Tile next) { return reach_.tiles[next] == Reached::from_every_start; };
            return level_.symbol(tile).needs && any_neighbour(tile, is_reached);
        });
        if (door == pocket.end()) return text + "; open a way in";
        return fmt::format("{}; the {} at {} needs a {}, so put one within reach", text,
                           level_.symbol(*door).describe(), position(*door),
                           level_.legend->symbols[*level_.symbol(*door).needs].describe());
    }

    void check_tunnel(Tile tile) {
        const Ways blocked{grid_.edges(tile).bits & ~grid_.exits(tile).bits};
        if (blocked.empty()) return;
        const Tile far = grid_.neighbour(tile, *blocked);
        report(rules::one_sided_tunnel, {tile}, [&] {
            return fmt::format("going {} from here wraps round to the {} at {}; open that side or close this one",
                               direction_names[index(*blocked)], level_.symbol(far).describe(), position(far));
        });
    }

    /// Reports the first stretch of `open` edge tiles, and takes it out.
    void report_opening(std::set<Tile>& open) {
        std::vector<Tile> stretch{open.extract(open.begin()).value()};
        grid_.spread(stretch, [&](Tile tile, Tile) { return open.erase(tile) > 0; });
        report(rules::open_edge, stretch, [&] {
            return fmt::format(
                "the player can walk off the level here{}; wall it in, or give a symbol that belongs in "
                "the outer wall \"edge\": true",
                stretch.size() > 1 ? fmt::format(", along {} tiles", grouped(stretch.size())) : "");
        });
    }

    template <class Test>
    [[nodiscard]] bool any_neighbour(Tile tile, Test test) const {
        bool found = false;
        for (const Direction way : grid_.exits(tile)) found |= test(grid_.neighbour(tile, way));
        return found;
    }

    [[nodiscard]] bool leads_into_play(Tile tile) const {
        if (grid_.role(tile) != Role::spawn) return reach_.in_play_area(tile);
        return any_neighbour(tile, [&](Tile next) { return reach_.in_play_area(next); });
    }

    /// 0 if it is more than two.
    [[nodiscard]] int steps_to_player(Tile from) const {
        const auto is_player = [&](Tile tile) { return grid_.role(tile) == Role::player; };
        if (any_neighbour(from, is_player)) return 1;
        const auto leads_on = [&](Tile next) { return !level_.symbol(next).needs && any_neighbour(next, is_player); };
        return any_neighbour(from, leads_on) ? 2 : 0;
    }

    [[nodiscard]] std::string position(Tile tile) const {
        const Location location = level_.spot(tile).locate();
        return fmt::format("line {}, column {}", location.line, location.column);
    }

    template <class Describe>
    void report(const Rule& standard, const std::vector<Tile>& tiles, Describe describe, bool is_area = false) {
        constexpr std::size_t most_marks = 1000;
        const Rule rule = level_.legend->rule(standard);
        std::string message;
        findings_.add_lazily(rule, level_.source->path,
                             [&] { return std::pair(level_.spot(tiles[0]), message = describe()); });
        if (marks_ == nullptr || rule.severity == Severity::off || marks_->size() == most_marks) return;
        marks_->push_back({rule, tiles, message, is_area});
    }

    const Level& level_;
    const Grid& grid_;
    const Reach& reach_;
    Findings& findings_;
    std::vector<Mark>* marks_;
};

}  // namespace

std::optional<Reach> check_level(const Level& level, Findings& findings, std::vector<Mark>* marks) {
    if (!check_counts(level, findings)) return std::nullopt;
    Reach reach = find_reach(level);
    PathCheck check(level, reach, findings, marks);
    check.check_pockets();
    check.check_edges();
    check.check_ghosts();
    return reach;
}

}  // namespace mazekit::map
