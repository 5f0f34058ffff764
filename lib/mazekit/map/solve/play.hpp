#pragma once

#include <string>
#include <string_view>

#include "mazekit/map/solve/inventory.hpp"

namespace mazekit::map {

/// A game in progress, a step at a time. Every way that a search reports is played here first.
class Play {
public:
    Play(const Puzzle& puzzle, Place start);

    /// `nowhere` once the player has left by a link that is not followed.
    [[nodiscard]] Place player() const { return player_; }
    [[nodiscard]] const Inventory& inventory() const { return inventory_; }
    [[nodiscard]] bool has_crate(Place place) const { return place != nowhere && crates_.has(place); }
    [[nodiscard]] bool is_won() const { return is_won_; }
    /// So far, as "lurd" with capitals for pushes.
    [[nodiscard]] const std::string& moves() const { return moves_; }

    /// Whether it can be made with no push, and no key spent.
    [[nodiscard]] bool is_free(Move move) const;

    /// The step must be one that the rules allow. After a win, it does nothing.
    void step(Direction way);

private:
    void push(Place crate, Direction way);
    void arrive(Place place);

    const Puzzle& puzzle_;
    Place player_;
    Inventory inventory_;
    Bits crates_;
    std::size_t empty_targets_ = 0;
    bool is_won_ = false;
    std::string moves_;
};

/// Finds the steps between the events of a plan.
class Walker {
public:
    explicit Walker(const Puzzle& puzzle) : puzzle_(puzzle), seen_(puzzle.size()) {}

    /// Plays the fewest free moves that `may_pass(move)` allows, and then one that `is_last(move)` accepts. False if
    /// there is no such way, or the game is over.
    template <class Last, class Pass>
    bool walk(Play& play, Last is_last, Pass may_pass) {
        if (play.is_won() || play.player() == nowhere) return false;
        seen_.clear();
        seen_.add(play.player());
        trail_.assign(1, {play.player(), no_id, Direction::none});
        for (Id done = 0; done < trail_.size(); ++done) {
            for (const Direction way : directions) {
                const Move move = puzzle_.move(trail_[done].place, way);
                if (move.enters == nowhere) continue;
                if (is_last(move)) {
                    follow(play, {move.ends, done, way});
                    return true;
                }
                if (move.ends == nowhere || seen_.has(move.ends) || !play.is_free(move) || !may_pass(move)) continue;
                seen_.add(move.ends);
                trail_.push_back({move.ends, done, way});
            }
        }
        return false;
    }

    template <class Last>
    bool walk(Play& play, Last is_last) {
        return walk(play, is_last, [](Move) { return true; });
    }

private:
    struct Step {
        Place place;
        Id previous;
        Direction way;
    };

    void follow(Play& play, Step last);

    const Puzzle& puzzle_;
    Marks seen_;
    std::vector<Step> trail_;
    std::vector<Direction> ways_;
};

}  // namespace mazekit::map
