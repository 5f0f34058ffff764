#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "mazekit/expr/scope.hpp"

namespace mazekit::expr {

/// The numbers from `low` to `high` in one slot: what most guards come down to.
struct Interval {
    Slot slot = 0;
    double low = 0;
    double high = 0;

    [[nodiscard]] bool has(double number) const { return number >= low && number <= high; }
};

/// A few intervals that are tested at once, two to a vector register. Which way each goes is hard to predict, so this
/// has no branch.
class Intervals {
public:
    static constexpr std::size_t most = 4;
    static constexpr unsigned all = (1U << most) - 1;

    /// One to `most` of them. The last also fills any places that are left.
    explicit Intervals(std::span<const Interval> intervals) {
        for (std::size_t place = 0; place < most; ++place) {
            const Interval& each = intervals[std::min(place, intervals.size() - 1)];
            slots_[place] = each.slot;
            low_[place / 2][place % 2] = each.low;
            high_[place / 2][place % 2] = each.high;
        }
    }

    /// A bit for each that holds. It is above `all`, and says nothing, if a slot holds no number.
    [[nodiscard]] unsigned test(const Value* blackboard) const {
        const Pair first{blackboard[slots_[0]].raw(), blackboard[slots_[1]].raw()};
        const Pair second{blackboard[slots_[2]].raw(), blackboard[slots_[3]].raw()};
        const Pair sum = first + second;
        const Words bits = (words(first >= low_[0]) & words(first <= high_[0]) & Words{1, 0, 2, 0}) |
                           (words(second >= low_[1]) & words(second <= high_[1]) & Words{4, 0, 8, 0}) |
                           (words(sum != sum) & Words{16, 0, 16, 0});  // NOLINT(misc-redundant-expression): NaN
        return bits[0] | bits[2];
    }

private:
    using Pair = double __attribute__((vector_size(16)));
    using Words = std::uint32_t __attribute__((vector_size(16)));

    /// Plain x86-64 cannot select on 64-bit lanes, and the compiler would take such a mask apart.
    static Words words(decltype(Pair{} < Pair{}) mask) { return reinterpret_cast<Words>(mask); }

    std::array<Slot, most> slots_{};
    Pair low_[2]{};
    Pair high_[2]{};
};

}  // namespace mazekit::expr
