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

/// A confidence sequence: an interval that may be looked at after every game. The chance that it ever misses the true
/// rate is at most `risk`. It is the mixture of Robbins, "Statistical Methods Related to the Law of the Iterated
/// Logarithm" (1970).
Interval rate_sequence(std::uint64_t hits, std::uint64_t count, double risk);

/// Whether a rate is inside that interval.
bool is_plausible(double rate, std::uint64_t hits, std::uint64_t count, double risk);

/// Agresti and Min's, for a rate that `gained` of the pairs have only in the second game, and `lost` only in the first.
Interval paired_rate_interval(std::uint64_t gained, std::uint64_t lost, std::uint64_t pairs);

/// McNemar's exact test of the same.
double paired_rate_test(std::uint64_t gained, std::uint64_t lost);

/// Holm's method: which of the p-values count, so that the chance of any false one is at most 5%.
std::vector<bool> significant(const std::vector<double>& p_values);

}  // namespace mazekit::stats
