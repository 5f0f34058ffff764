#pragma once

#include <functional>
#include <string>
#include <vector>

#include "mazekit/draw/xml.hpp"
#include "mazekit/stats/statistic.hpp"

/// Small charts that take their colours from report.css.
namespace mazekit::draw {

using NumberFormat = std::function<std::string(double)>;

Xml histogram_svg(const std::vector<stats::Statistic::Bucket>& buckets, const std::string& title,
                  const NumberFormat& format);

/// A figure with its interval.
struct Estimate {
    std::string label;
    double value = 0;
    stats::Interval interval;
    double x = 0;  ///< in a line chart
    bool has_failed = false;
    std::string anchor;  ///< in a chart of levels, where a click leads
};

struct Series {
    std::string name;
    std::vector<Estimate> points;
};

/// A line through each series, in a band that shows its intervals. Several get a key. One at least has a point.
Xml line_chart(std::vector<Series> series, const std::string& title, const NumberFormat& format, bool as_percent);

/// A row for each, under its whole label.
Xml bar_chart(const std::vector<Estimate>& rows, const NumberFormat& format);

/// One bar that fills its place, in a scale from `range.low` to `range.high`.
Xml bar_svg(const Estimate& estimate, stats::Interval range = {0, 1});

/// Rates from left to right, as wide as the page. Long labels are cut, except in their tooltips.
Xml rates_chart(const std::vector<Estimate>& rates, const std::string& title, const NumberFormat& format);

}  // namespace mazekit::draw
