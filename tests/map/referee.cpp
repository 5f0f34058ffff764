#include "map/referee.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "mazekit/runtime/random.hpp"

namespace mazekit::test::solving {
namespace {

constexpr std::string_view arrows = "<>^v";

struct DoorRule {
    char symbol;
    std::string_view keys;
    int spent;  ///< of each. With 0, one of each must have been found
};

constexpr std::array<DoorRule, 16> door_rules{{{'D', "k", 1},
                                               {'b', "k", 1},
                                               {'B', "k", 1},
                                               {'H', "k", 0},
                                               {'F', "l", 1},
                                               {'G', "s", 0},
                                               {'T', "k", 2},
                                               {'W', "ks", 1},
                                               {'V', "kl", 2},
                                               {'U', "sk", 0},
                                               {'O', "", 0},
                                               {'R', "r", 1},
                                               {'N', "r", 2},
                                               {'Y', "y", 1},
                                               {'M', "r", 0},
                                               {'Z', "y", 0}}};

std::uint64_t bit(int tile) { return std::uint64_t{1} << tile; }
bool is_one_of(char symbol, std::string_view symbols) { return symbols.find(symbol) != std::string_view::npos; }

}  // namespace

std::string referee_legend(bool wraps) {
    return std::string(R"({"wrap": )") + (wraps ? "true" : "false") + R"(,
        "rules": {"open-edge": "off", "one-sided-tunnel": "off"},
        "symbols": {
            "#": "wall", ".": "floor", "@": "player", "g": "goal", "E": "exit", "$": "crate", "t": "target",
            "*": {"role": ["crate", "target"]},
            "c": {"role": ["wall", "goal"], "name": "chest", "beside": true},
            "k": {"role": "floor", "name": "key"},
            "D": {"role": "floor", "name": "door", "needs": "k", "spends": true},
            "H": {"role": "floor", "name": "hatch", "needs": "k"},
            "l": {"role": "wall", "name": "coin", "beside": true},
            "F": {"role": "floor", "name": "toll", "needs": "l", "spends": true},
            "s": {"role": "floor", "name": "switch"},
            "G": {"role": "floor", "name": "gate", "needs": "s"},
            "T": {"role": "floor", "needs": "k", "spends": 2},
            "O": {"role": "floor", "needs": "k", "spends": 0},
            "U": {"role": "floor", "needs": ["s", "k"]},
            "W": {"role": "floor", "needs": ["k", "s"], "spends": true},
            "V": {"role": "floor", "needs": ["k", "l"], "spends": 2},
            "r": "floor", "M": {"role": "floor", "needs": "r"},
            "R": {"role": "floor", "needs": "r", "spends": 1}, "N": {"role": "floor", "needs": "r", "spends": 2},
            "y": "floor", "Z": {"role": "floor", "needs": "y"}, "Y": {"role": "floor", "needs": "y", "spends": 1},
            "a": {"role": "link", "to": "A"}, "A": "floor",
            "b": {"role": "link", "to": "B", "needs": "k", "spends": true},
            "B": {"role": "floor", "needs": "k", "spends": true},
            "p": {"role": "link", "to": "p"}, "q": {"role": ["link", "goal"], "to": "q"},
            "x": {"role": "link", "to": "x"}, "X": {"role": ["link", "exit"], "to": "X"},
            "<": {"role": "floor", "name": "ledge", "one_way": "left"},
            ">": {"role": "floor", "name": "ledge", "one_way": "right"},
            "^": {"role": "floor", "name": "ledge", "one_way": "up"},
            "v": {"role": "floor", "name": "ledge", "one_way": "down"}}})";
}

std::size_t Referee::Hash::operator()(const State& state) const {
    return Random::mix(Random::mix(Random::mix(state.crates + state.player) + state.taken) + state.opened);
}

Referee::Referee(std::string_view text, bool wraps)
    : tiles_(text), width_(static_cast<int>(text.find('\n'))), wraps_(wraps) {
    std::erase(tiles_, '\n');
    for (int tile = 0; tile < std::ssize(tiles_); ++tile) by_symbol_[tiles_[tile]] |= bit(tile);
    start_ = {.player = std::countr_zero(all("@")), .crates = all("$*")};
    take(start_, start_.player);
    play_out();
}

/// -1 past an edge.
int Referee::next_to(int tile, int way) const {
    const int height = static_cast<int>(tiles_.size()) / width_;
    const int x = tile % width_ + std::array{-1, 1, 0, 0}[way], y = tile / width_ + std::array{0, 0, -1, 1}[way];
    if (!wraps_ && (x < 0 || y < 0 || x == width_ || y == height)) return -1;
    return (y + height) % height * width_ + (x + width_) % width_;
}

std::uint64_t Referee::all(std::string_view symbols) const {
    std::uint64_t tiles = 0;
    for (const char symbol : symbols) tiles |= by_symbol_[symbol];
    return tiles;
}

/// The first tile of the door that this one is part of.
std::uint64_t Referee::door_at(int tile) const {
    std::vector<int> parts{tile};
    for (std::size_t done = 0; done < parts.size(); ++done) {
        for (int way = 0; way < 4; ++way) {
            const int next = next_to(parts[done], way);
            if (next >= 0 && tiles_[next] == tiles_[tile] && std::ranges::count(parts, next) == 0)
                parts.push_back(next);
        }
    }
    return bit(std::ranges::min(parts));
}

int Referee::spent(const State& state, char key) const {
    int sum = 0;
    for (const DoorRule& door : door_rules) {
        if (is_one_of(key, door.keys)) sum += door.spent * std::popcount(state.opened & by_symbol_[door.symbol]);
    }
    return sum;
}

bool Referee::unlock(State& state, int tile) const {
    if (tiles_[tile] == '.') return true;
    const auto door = std::ranges::find(door_rules, tiles_[tile], &DoorRule::symbol);
    if (door == door_rules.end()) return true;
    if (door->spent > 0) state.opened |= door_at(tile);
    return std::ranges::all_of(door->keys, [&](char key) {
        const int found = std::popcount(state.taken & by_symbol_[key]);
        return found > 0 && found >= spent(state, key);
    });
}

void Referee::take(State& state, int tile) const {
    state.taken |= bit(tile) & all("gqksry");
    for (int way = 0; way < 4; ++way) {
        if (const int next = next_to(tile, way); next >= 0) state.taken |= bit(next) & all("cl");
    }
}

std::optional<Referee::State> Referee::step(State state, int way) const {
    const auto bars = [&](int tile) { return is_one_of(tiles_[tile], arrows) && tiles_[tile] != arrows[way]; };
    const int enters = next_to(state.player, way);
    if (enters < 0 || is_one_of(tiles_[enters], "#cl") || bars(state.player) || bars(enters)) return std::nullopt;
    if ((state.crates & bit(enters)) != 0) {
        const int beyond = next_to(enters, way);
        if (beyond < 0 || ((state.crates | all("#clDHFGTOUWVMRNZYBabpqxXE<>^v")) & bit(beyond)) != 0)
            return std::nullopt;
        state.crates ^= bit(enters) | bit(beyond);
    }
    const char symbol = tiles_[enters];
    state.player = enters;
    if (is_one_of(symbol, "ab")) state.player = std::countr_zero(all(symbol == 'a' ? "A" : "B"));
    if (is_one_of(symbol, "pq")) state.player = std::countr_zero(by_symbol_[symbol] ^ bit(enters));
    if ((state.crates & bit(state.player)) != 0 || !unlock(state, enters) || !unlock(state, state.player))
        return std::nullopt;
    take(state, enters);
    take(state, state.player);
    return state;
}

bool Referee::has_left(const State& state) const { return is_one_of(tiles_[state.player], "xX"); }

bool Referee::is_won(const State& state) const {
    return (all("gqc") & ~state.taken) == 0 && (all("t*") & ~state.crates) == 0 &&
           (all("EX") == 0 || is_one_of(tiles_[state.player], "EX"));
}

std::optional<Referee::State> Referee::play(std::string_view moves) const {
    State state = start_;
    for (const char letter : moves) {
        const auto code = static_cast<int>(std::string_view("lrudLRUD").find(letter));
        const std::optional<State> next = step(state, code % 4);
        if (is_won(state) || has_left(state) || !next || (next->crates != state.crates) != (code >= 4))
            return std::nullopt;
        state = *next;
    }
    return state;
}

void Referee::play_out() {
    std::vector<State> states{start_};
    std::vector<std::vector<std::size_t>> sources(1);
    std::vector<std::size_t> good_ends;
    numbers_[start_] = 0;
    for (std::size_t done = 0; done < states.size(); ++done) {
        can_win_ = can_win_ || is_won(states[done]);
        if (is_won(states[done]) || tiles_[states[done].player] == 'x') good_ends.push_back(done);
        if (is_won(states[done]) || has_left(states[done])) continue;
        for (int way = 0; way < 4; ++way) {
            const std::optional<State> next = step(states[done], way);
            if (!next) continue;
            const auto [known, is_new] = numbers_.try_emplace(*next, states.size());
            if (is_new) states.push_back(*next);
            sources.resize(states.size());
            sources[known->second].push_back(done);
        }
    }
    ends_well_.resize(states.size());
    while (!good_ends.empty()) {
        const std::size_t state = good_ends.back();
        good_ends.pop_back();
        if (ends_well_[state]) continue;
        ends_well_[state] = true;
        good_ends.insert(good_ends.end(), sources[state].begin(), sources[state].end());
    }
}

bool Referee::has_softlock() const {
    return can_win() && std::ranges::any_of(numbers_, [&](const auto& each) { return is_trapped(each.first); });
}

}  // namespace mazekit::test::solving
