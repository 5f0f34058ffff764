#include "mazekit/map/solve/inventory.hpp"

namespace mazekit::map {

Inventory::Inventory(const Puzzle& puzzle, std::size_t goals)
    : puzzle_(&puzzle), taken_(puzzle.keys.size()), opened_(puzzle.doors.size()), kinds_(puzzle.kinds) {
    renumber_goals(goals);
}

void Inventory::renumber_goals(std::size_t goals) {
    goals_ = Bits(goals);
    goal_count_ = goals_left_ = static_cast<Id>(goals);
}

bool Inventory::take_key(Id key) {
    if (!taken_.add(key)) return false;
    ++kinds_[puzzle_->keys[key]].found;
    return true;
}

bool Inventory::take_goal(Id goal) {
    if (!goals_.add(goal)) return false;
    --goals_left_;
    return true;
}

void Inventory::take_all(Node node) {
    assert(goal_count_ == puzzle_->goals.size());
    for (const Id key : puzzle_->keys_at(node)) take_key(key);
    for (const Id goal : puzzle_->goals_at(node)) take_goal(goal);
}

bool Inventory::would_gain(Node node) const {
    return !std::ranges::all_of(puzzle_->keys_at(node), [&](Id key) { return has_key(key); }) ||
           !std::ranges::all_of(puzzle_->goals_at(node), [&](Id goal) { return has_goal(goal); });
}

const Lock* Inventory::find_unpaid(std::span<const Id> doors) const {
    const auto is_shut = [&](Id door) { return !is_open(door); };
    for (const Id door : doors) {
        const Lock& lock = puzzle_->doors[door];
        if (is_shut(door) && held(lock.kind) < puzzle_->price(doors, lock.kind, is_shut)) return &lock;
    }
    return nullptr;
}

void Inventory::open(std::span<const Id> doors) {
    for (const Id door : doors) {
        const Lock& lock = puzzle_->doors[door];
        if (lock.spends && opened_.add(door)) kinds_[lock.kind].spent += lock.count;
        assert(held(lock.kind) >= 0);
    }
}

void Inventory::save(std::vector<Word>& state) const {
    for (const Bits* bits : {&taken_, &opened_, &goals_}) bits->save(state);
}

void Inventory::load(std::span<const Word> state) {
    for (Bits* bits : {&taken_, &opened_, &goals_}) state = bits->load(state);
    std::ranges::fill(kinds_, Tally{});
    taken_.each([&](Id key) { ++kinds_[puzzle_->keys[key]].found; });
    opened_.each([&](Id door) { kinds_[puzzle_->doors[door].kind].spent += puzzle_->doors[door].count; });
    goals_left_ = goal_count_ - goals_.count();
}

}  // namespace mazekit::map
