#include "mazekit/stats/intervals.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace mazekit::stats {
namespace {

constexpr double alpha = 0.05;
constexpr double z = 1.959963984540054;

/// So that the last bits of a maths library do not reach the output.
Interval rounded(double low, double high) {
    const auto round = [](double x) {
        return std::abs(x) < 1e6 ? std::round(x * 1e9) / 1e9 + 0.0 : std::round(x * 1e3) / 1e3;
    };
    return {round(low), round(high)};
}

double log_gamma(double x) {
    int sign = 0;
    return ::lgamma_r(x, &sign);
}

/// The regularised incomplete beta function, from its continued fraction by Lentz's method.
double incomplete_beta(double a, double b, double x) {
    if (x <= 0 || x >= 1) return x <= 0 ? 0 : 1;
    if (x > (a + 1) / (a + b + 2)) return 1 - incomplete_beta(b, a, 1 - x);
    double fraction = 1, c = 1, d = 0;
    for (int i = 1; i < 1'000'000; ++i) {
        const double m = std::floor(i / 2.0);
        const double top = i % 2 == 0 ? m * (b - m) : -(a + m) * (a + b + m);
        const double term = top * x / ((a + i - 1) * (a + i));
        d = 1 / (1 + term * d + 1e-300);
        c = 1 + term / c + 1e-300;
        fraction *= c * d;
        if (std::abs(c * d - 1) < 1e-15) break;
    }
    const double front = log_gamma(a + b) - log_gamma(a) - log_gamma(b) + a * std::log(x) + b * std::log1p(-x);
    return std::exp(front) / (a * fraction);
}

}  // namespace

double t_test(double t, std::uint64_t degrees_of_freedom) {
    const double df = std::min(static_cast<double>(degrees_of_freedom), 1e6);  // past that, t is normal
    return incomplete_beta(df / 2, 0.5, df / (df + t * t));
}

double t_critical(std::uint64_t degrees_of_freedom) {
    thread_local std::pair<std::uint64_t, double> last{0, 0};  // every metric of every level asks for the same one
    if (last.first == degrees_of_freedom) return last.second;
    double low = 1, high = 16;
    for (int halving = 0; halving < 50; ++halving) {
        const double middle = (low + high) / 2;
        (t_test(middle, degrees_of_freedom) > alpha ? low : high) = middle;
    }
    last = {degrees_of_freedom, std::round(low * 1e7) / 1e7};
    return last.second;
}

Interval mean_interval(double mean, double deviation, std::uint64_t count) {
    const double margin = t_critical(count - 1) * deviation / std::sqrt(static_cast<double>(count));
    return margin == 0 ? Interval{mean, mean} : rounded(mean - margin, mean + margin);
}

Interval rate_interval(std::uint64_t hits, std::uint64_t count) {
    const auto n = static_cast<double>(count), k = static_cast<double>(hits);
    const double centre = (k + z * z / 2) / (n + z * z);
    const double margin = z * std::sqrt(k * (n - k) / n + z * z / 4) / (n + z * z);
    return rounded(centre - margin, centre + margin);
}

Interval paired_rate_interval(std::uint64_t gained, std::uint64_t lost, std::uint64_t pairs) {
    const double b = static_cast<double>(gained) + 0.5, c = static_cast<double>(lost) + 0.5,
                 n = static_cast<double>(pairs) + 2;
    const double margin = z * std::sqrt(b + c - (b - c) * (b - c) / n) / n;
    const double seen = (b - c) / static_cast<double>(pairs);
    return rounded(std::clamp((b - c) / n - margin, -1.0, seen), std::clamp((b - c) / n + margin, seen, 1.0));
}

double paired_rate_test(std::uint64_t gained, std::uint64_t lost) {
    const auto fewer = static_cast<double>(std::min(gained, lost)), more = static_cast<double>(std::max(gained, lost));
    return gained == lost ? 1 : std::min(1.0, 2 * incomplete_beta(more, fewer + 1, 0.5));
}

std::vector<bool> significant(const std::vector<double>& p_values) {
    std::vector<std::size_t> order(p_values.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return p_values[i]; });
    std::vector<bool> counts(order.size());
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        if (p_values[order[rank]] * static_cast<double>(order.size() - rank) > alpha) break;
        counts[order[rank]] = true;
    }
    return counts;
}

}  // namespace mazekit::stats
