#pragma once

#include "mazekit/map/solve/puzzle.hpp"

namespace mazekit::map {

/// The keys and goals that a player has taken, and the doors that keys were spent on.
class Inventory {
public:
    /// A search may number only some of the puzzle's goals.
    Inventory(const Puzzle& puzzle, std::size_t goals);

    [[nodiscard]] bool has_key(Id key) const { return taken_.has(key); }
    [[nodiscard]] bool has_goal(Id goal) const { return goals_.has(goal); }
    [[nodiscard]] Id goals_left() const { return goals_left_; }
    [[nodiscard]] Id keys_left() const { return static_cast<Id>(puzzle_->keys.size()) - taken_.count(); }
    [[nodiscard]] int found(Id kind) const { return kinds_[kind].found; }
    [[nodiscard]] int spent(Id kind) const { return kinds_[kind].spent; }
    [[nodiscard]] int held(Id kind) const { return found(kind) - spent(kind); }

    /// Each gives false if it was taken before.
    bool take_key(Id key);
    bool take_goal(Id goal);
    /// Takes the keys and goals at a node. For an inventory that numbers all of the puzzle's goals.
    void take_all(Node node);
    [[nodiscard]] bool would_gain(Node node) const;

    /// Whether they can be passed without spending a key.
    [[nodiscard]] bool are_open(std::span<const Id> doors) const {
        return std::ranges::all_of(doors, [&](Id door) { return is_open(door); });
    }
    [[nodiscard]] bool is_open(Id door) const {
        const Lock& lock = puzzle_->doors[door];
        return lock.spends ? opened_.has(door) : found(lock.kind) >= lock.count;
    }
    /// The first that too few keys are held for, if they are all opened at once, or null.
    [[nodiscard]] const Lock* find_unpaid(std::span<const Id> doors) const;
    [[nodiscard]] bool can_open(std::span<const Id> doors) const { return find_unpaid(doors) == nullptr; }
    void open(std::span<const Id> doors);

    /// Gives up its goals for a new numbering of them, with none taken.
    void renumber_goals(std::size_t goals);

    void save(std::vector<Word>& state) const;
    /// Reads what save() wrote.
    void load(std::span<const Word> state);

private:
    struct Tally {
        int found = 0;
        int spent = 0;
    };

    const Puzzle* puzzle_;
    Bits taken_, opened_, goals_;
    Id goal_count_ = 0;
    Id goals_left_ = 0;
    std::vector<Tally> kinds_;
};

}  // namespace mazekit::map
