#pragma once

#include <cstdint>

namespace mazekit::stats {

using Int128 = __int128;
using Unsigned128 = unsigned __int128;

/// 256 bits without a sign: enough for the sum of the squares of any batch.
struct Wide {
    Unsigned128 low = 0;
    Unsigned128 high = 0;

    static Wide product(Unsigned128 left, Unsigned128 right) {
        const auto half = [](Unsigned128 whole, int which) {
            return Unsigned128{static_cast<std::uint64_t>(whole >> (64 * which))};
        };
        Wide sum{half(left, 0) * half(right, 0), half(left, 1) * half(right, 1)};
        for (const Unsigned128 cross : {half(left, 0) * half(right, 1), half(left, 1) * half(right, 0)})
            sum += {cross << 64, cross >> 64};
        return sum;
    }

    Wide& operator+=(const Wide& other) {
        low += other.low;
        high += other.high + (low < other.low ? 1 : 0);
        return *this;
    }

    Wide operator-(const Wide& other) const { return {low - other.low, high - other.high - (low < other.low ? 1 : 0)}; }

    [[nodiscard]] double approximate() const { return static_cast<double>(high) * 0x1p128 + static_cast<double>(low); }
};

inline Unsigned128 magnitude(Int128 number) { return number < 0 ? -static_cast<Unsigned128>(number) : number; }

}  // namespace mazekit::stats
