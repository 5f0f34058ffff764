#pragma once

#include <string>
#include <vector>

#include "mazekit/stats/statistic.hpp"

/// What is written along a chart's axes.
namespace mazekit::draw {

struct AxisMark {
    double value = 0;
    std::string text;
};

/// Rising multiples of 1, 2 or 5 times a power of ten, from the last at or below the range to the first at or above it.
/// The range is at most `steps` of them wide. A range of one number has that as its one mark.
std::vector<AxisMark> round_marks(stats::Interval range, int steps, bool as_percent = false);

/// If any is wider than `columns`, all lose their folders, if their files differ. Next go the words that they begin and
/// end with alike, and last their middles.
std::vector<std::string> fitted_labels(std::vector<std::string> labels, std::size_t columns);

}  // namespace mazekit::draw
