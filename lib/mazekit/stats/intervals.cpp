#include "mazekit/stats/intervals.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/tools/roots.hpp>
#include <cassert>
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

/// `long double` differs from one machine to the next, and is slow on some.
using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

boost::math::students_t_distribution<double, InDoubles> student(std::uint64_t degrees_of_freedom) {
    assert(degrees_of_freedom > 0);
    return {std::min(static_cast<double>(degrees_of_freedom), 1e6)};  // past that, t is normal
}

}  // namespace

double t_test(double t, std::uint64_t degrees_of_freedom) { return 2 * cdf(student(degrees_of_freedom), -std::abs(t)); }

double t_critical(std::uint64_t degrees_of_freedom) {
    return std::round(quantile(student(degrees_of_freedom), 1 - alpha / 2) * 1e7) / 1e7;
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

bool is_plausible(double rate, std::uint64_t hits, std::uint64_t count, double risk) {
    assert(hits <= count && risk > 0);
    const auto k = static_cast<double>(hits), misses = static_cast<double>(count - hits);
    const auto log_factorial = [](double n) { return boost::math::lgamma(n + 1, InDoubles()); };
    // How likely the games are if the rate was drawn at random, and how likely at this rate. Were this the true rate,
    // their ratio would be a martingale, which by Ville's inequality ever reaches 1 / risk with a chance of `risk`.
    const double at_any_rate = log_factorial(k) + log_factorial(misses) - log_factorial(k + misses + 1);
    const double at_this_rate = (k > 0 ? k * std::log(rate) : 0) + (misses > 0 ? misses * std::log1p(-rate) : 0);
    return at_any_rate - at_this_rate < -std::log(risk);
}

Interval rate_sequence(std::uint64_t hits, std::uint64_t count, double risk) {
    const double seen = static_cast<double>(hits) / static_cast<double>(count);
    const auto side = [&](double rate) { return is_plausible(rate, hits, count, risk) ? 1.0 : -1.0; };
    const auto is_close = [](double low, double high) { return high - low < 1e-9; };
    using boost::math::tools::bisect;
    return {hits == 0 ? 0 : bisect(side, 0.0, seen, is_close).first,
            hits == count ? 1 : bisect(side, seen, 1.0, is_close).second};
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
    return gained == lost ? 1 : std::min(1.0, 2 * boost::math::ibeta(more, fewer + 1, 0.5, InDoubles()));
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
