#pragma once

#include <cstdint>
#include <vector>

/// Confidence intervals and tests. Each interval is 95%, and each p-value is two-sided.
namespace mazekit::stats {

struct Interval {
    double low = 0;
    double high = 0;
};

/// The value of Student's t that is exceeded, in size, 5% of the time.
double t_critical(std::uint64_t degrees_of_freedom);

double t_test(double t, std::uint64_t degrees_of_freedom);

/// Student's, for two or more values with that sample standard deviation.
Interval mean_interval(double mean, double deviation, std::uint64_t count);

/// Wilson's.
Interval rate_interval(std::uint64_t hits, std::uint64_t count);

/// Agresti and Min's, for a rate that `gained` of the pairs have only in the second game, and `lost` only in the first.
Interval paired_rate_interval(std::uint64_t gained, std::uint64_t lost, std::uint64_t pairs);

/// McNemar's exact test of the same.
double paired_rate_test(std::uint64_t gained, std::uint64_t lost);

/// Holm's method: which of the p-values count, so that the chance of any false one is at most 5%.
std::vector<bool> significant(const std::vector<double>& p_values);

}  // namespace mazekit::stats
