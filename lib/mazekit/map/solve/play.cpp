#include "mazekit/map/solve/play.hpp"

#include <stdexcept>

namespace mazekit::map {
namespace {

constexpr std::string_view letters = "lrudLRUD";  ///< in the order of `directions`

void require_legal(bool is_legal) {
    if (!is_legal) throw std::logic_error("the solver planned a step that the rules forbid");
}

}  // namespace

Direction direction_of(char letter) { return directions.at(letters.find(letter) % directions.size()); }

Play::Play(const Puzzle& puzzle, Place start)
    : puzzle_(puzzle), player_(start), inventory_(puzzle, puzzle.goals.size()), crates_(puzzle.size()) {
    for (const Named& crate : puzzle.crates) crates_.add(crate.place);
    for (const Named& target : puzzle.targets) empty_targets_ += has_crate(target.place) ? 0 : 1;
    arrive(start);
}

bool Play::is_free(Move move) const {
    if (has_crate(move.enters) || has_crate(move.ends)) return false;
    return puzzle_.doors.empty() || inventory_.are_open(puzzle_.doors_of(move));
}

void Play::step(Direction way) {
    if (is_won_) return;
    const Move move = puzzle_.move(player_, way);
    const std::vector<Id> doors = puzzle_.doors_of(move);
    require_legal(move.enters != nowhere && inventory_.can_open(doors));
    const bool pushes = has_crate(move.enters);
    if (pushes) push(move.enters, way);
    require_legal(!has_crate(move.ends));
    inventory_.open(doors);
    moves_ += letters[index(way) + (pushes ? directions.size() : 0)];
    player_ = move.ends;
    arrive(move.enters);
    arrive(move.ends);
}

void Play::push(Place crate, Direction way) {
    const Place to = puzzle_.pushed(crate, way);
    require_legal(to != nowhere && crates_.add(to));
    crates_.remove(crate);
    if (puzzle_.world.roles(crate).has(Role::target)) ++empty_targets_;
    if (puzzle_.world.roles(to).has(Role::target)) --empty_targets_;
}

void Play::arrive(Place place) {
    inventory_.take_all(place);
    if (inventory_.goals_left() > 0 || empty_targets_ > 0) return;
    is_won_ = is_won_ || puzzle_.exits.empty() || puzzle_.has(place, Feature::Type::exit);
}

void Walker::follow(Play& play, Step last) {
    ways_.clear();
    for (Step step = last; step.previous != no_id; step = trail_[step.previous]) ways_.push_back(step.way);
    std::for_each(ways_.rbegin(), ways_.rend(), [&](Direction way) { play.step(way); });
}

}  // namespace mazekit::map
