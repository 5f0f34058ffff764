#include "mazekit/map/moves/reach.hpp"

#include <iterator>

namespace mazekit::map {

Reach::Reach(const MoveGraph& of) : graph(of), states_(graph.size()) {
    reached_.reserve(graph.size());
    explore(graph.starts, {});
}

bool Reach::restart(std::size_t start) {
    forget_all();
    only_start_ = start;
    return explore(std::span(graph.starts).subspan(start, 1), std::span(graph.starts).first(start));
}

void Reach::start_from(std::size_t start) {
    forget_all();
    only_start_ = start;
    explore(std::span(graph.starts).subspan(start, 1), {});
}

void Reach::forget_all() {
    is_cover_known_ = is_sample_known_ = false;
    waiting_.push_back(std::exchange(reached_, {}));
    waiting_.push_back(std::exchange(to_try_again_, {}));
    for (const std::vector<Node>& met : waiting_) {
        for (const Node node : met) states_[node] = State::unmet;
    }
}

/// False as soon as it gets to one of `ends`, which are sorted.
bool Reach::explore(std::span<const Node> starts, std::span<const Node> ends) {
    has_key_.assign(graph.locks.keys.size(), false);
    keys_found_.assign(graph.locks.kinds.size(), 0);
    waiting_.assign(graph.locks.kinds.size(), {});
    for (const Node start : starts) {
        is_reversible_ &= graph.locks.doors_at[start].empty();  // there may be no way back onto a door
        if (!has(start)) enter(start);
    }
    if (graph.locks.kinds.empty() && ends.empty()) {
        spread_freely();
        return true;
    }
    MoveBuffer buffer;
    for (std::size_t done = 0; done < reached_.size();) {  // It grows meanwhile.
        const Node from = reached_[done++];
        if (std::ranges::binary_search(ends, from)) return false;
        for (const Move& move : graph.moves(from, buffer)) {
            is_reversible_ &= move.is_two_way;
            if (states_[move.to] == State::unmet) attempt(move.to);
        }
        while (!to_try_again_.empty()) {
            const Node node = to_try_again_.back();
            to_try_again_.pop_back();
            attempt(node);
        }
    }
    return true;
}

/// Where nothing is locked. No processor can guess which nodes are new, so each is written, and then kept or not.
void Reach::spread_freely() {
    constexpr std::size_t room_at_a_time = 256;
    MoveBuffer buffer;
    std::size_t count = reached_.size();
    bool is_reversible = is_reversible_;
    for (std::size_t done = 0; done < count; ++done) {
        const std::span<const Move> moves = graph.moves(reached_[done], buffer);
        if (count + moves.size() > reached_.size()) reached_.resize(count + moves.size() + room_at_a_time);
        for (const Move& move : moves) {
            is_reversible &= move.is_two_way;
            reached_[count] = move.to;
            count += static_cast<std::size_t>(std::exchange(states_[move.to], State::reached) == State::unmet);
        }
    }
    reached_.resize(count);
    is_reversible_ = is_reversible;
}

void Reach::attempt(Node node) {
    for (const Id door : graph.locks.doors_at[node]) {
        const Lock& lock = graph.locks.doors[door];
        is_reversible_ &= !lock.spends;
        if (can_open(lock)) continue;
        states_[node] = State::waiting;
        return waiting_[lock.kind].push_back(node);
    }
    enter(node);
}

void Reach::enter(Node node) {
    states_[node] = State::reached;
    reached_.push_back(node);
    for (const Id key : graph.locks.keys_at[node]) {
        if (has_key_[key]) continue;
        has_key_[key] = true;
        const Id kind = graph.locks.keys[key];
        ++keys_found_[kind];
        std::ranges::copy(std::exchange(waiting_[kind], {}), std::back_inserter(to_try_again_));
    }
}

/// A few nodes of a level nearly always show that it is entered, and the cover of all takes longer than the search did.
bool Reach::enters(std::size_t level) const {
    if (!std::exchange(is_sample_known_, true)) sample_cover_ = graph.cover(sample_nodes());
    const auto has_any_tile = [&](auto has_tile) {
        for (Tile tile = 0; tile < graph.world.levels()[level]->grid.size(); ++tile) {
            if (has_tile(graph.world.place(level, tile))) return true;
        }
        return false;
    };
    if (sample_cover_ && has_any_tile([&](Place place) { return (*sample_cover_)[place]; })) return true;
    return has_any_tile([&](Place place) { return has_place(place); });
}

std::vector<Node> Reach::sample_nodes() const {
    constexpr int most_in_a_level = 3;
    std::vector<int> counts(graph.world.levels().size());
    std::vector<Node> sample;
    for (const Node node : reached_) {
        const Place place = graph.place(node);
        if (place != nowhere && ++counts[graph.world.find(place).first] <= most_in_a_level) sample.push_back(node);
    }
    return sample;
}

const Lock* Reach::stopped_by(Node node) const {
    if (states_[node] != State::waiting) return nullptr;
    const auto lacks_key = [&](Id door) { return !can_open(graph.locks.doors[door]); };
    return &graph.locks.doors[*std::ranges::find_if(graph.locks.doors_at[node], lacks_key)];
}

}  // namespace mazekit::map
