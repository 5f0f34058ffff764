#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace mazekit::test::solving {

/// The legend that the referee plays by. `k` opens a `D` and is spent, and `l` an `F`. `s` opens every `G`, and `k`
/// every `H`. `c` is a goal in a wall, and `l` a key in one. `a` leads to `A`, and `p` and `q` each to their twin; `q`
/// is a goal too, and `b`, which leads to `B`, is locked at both ends. `x` and the exit `X` lead out of the world,
/// which only links in maps can do.
///
/// `T` takes two `k`, and `O` none. `U`, `W` and `V` need two kinds of key. The red key `r` is for `M`, `R` and `N`,
/// and the yellow `y` for `Z` and `Y`. In maps, only their properties tell those apart.
std::string referee_legend(bool wraps = false);

/// The rules written a second time, on the characters of a small level, and every game that they allow played out.
class Referee {
public:
    /// Each set is a bit for each tile that matters, in reading order.
    struct State {
        int player = 0;
        std::uint64_t taken = 0, opened = 0, crates = 0;

        bool operator==(const State&) const = default;
    };

    /// At most 64 tiles, with a line break after each row.
    Referee(std::string_view text, bool wraps);

    /// Nothing if a step is against the rules, has the wrong case, or comes after the win.
    [[nodiscard]] std::optional<State> play(std::string_view moves) const;

    [[nodiscard]] bool is_won(const State& state) const;
    /// The player has not left, and can neither win nor get to an `x`.
    [[nodiscard]] bool is_trapped(const State& state) const {
        return !has_left(state) && !ends_well_[numbers_.at(state)];
    }
    [[nodiscard]] bool can_win() const { return can_win_; }
    [[nodiscard]] bool has_softlock() const;

private:
    struct Hash {
        std::size_t operator()(const State& state) const;
    };

    [[nodiscard]] bool has_left(const State& state) const;
    [[nodiscard]] int next_to(int tile, int way) const;
    [[nodiscard]] std::uint64_t all(std::string_view symbols) const;
    [[nodiscard]] std::uint64_t door_at(int tile) const;
    [[nodiscard]] int spent(const State& state, char key) const;
    [[nodiscard]] bool unlock(State& state, int tile) const;
    void take(State& state, int tile) const;
    [[nodiscard]] std::optional<State> step(State state, int way) const;
    void play_out();

    std::string tiles_;
    int width_;
    bool wraps_;
    std::vector<std::uint64_t> by_symbol_ = std::vector<std::uint64_t>(128);
    State start_;
    std::unordered_map<State, std::size_t, Hash> numbers_;
    std::vector<bool> ends_well_;  ///< by state, if it can lead to a win or an `x`
    bool can_win_ = false;
};

}  // namespace mazekit::test::solving
