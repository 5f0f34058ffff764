#pragma once

#include <functional>
#include <string>
#include <vector>

#include "mazekit/stats/statistic.hpp"

/// Small charts that take their colours from page.css.
namespace mazekit::draw {

using NumberFormat = std::function<std::string(double)>;

std::string histogram_svg(const std::vector<stats::Statistic::Bucket>& buckets, const std::string& title,
                          const NumberFormat& format);

struct ChartPoint {
    double x;
    std::string label;
    double y;
    stats::Interval interval;
};

/// A line through the points, in a band that shows their intervals.
std::string line_chart_svg(std::vector<ChartPoint> points, const std::string& title, const NumberFormat& format);

}  // namespace mazekit::draw
