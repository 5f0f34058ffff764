#include "mazekit/draw/charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "mazekit/core/markup.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/draw/svg.hpp"
#include "mazekit/sim/match.hpp"

namespace mazekit::draw {
namespace {

std::string label(double x, double y, std::string_view anchor, const std::string& text) {
    return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", x, y, anchor, xml_text(text));
}

/// Maps `low` to `from` and `high` to `to`, or everything to the middle if they are the same.
auto scale(double low, double high, double from, double to) {
    return [=](double value) { return from + (to - from) * (high > low ? (value - low) / (high - low) : 0.5); };
}

}  // namespace

std::string histogram_svg(const std::vector<stats::Statistic::Bucket>& buckets, const std::string& title,
                          const NumberFormat& format) {
    constexpr double width = 210, floor = 84;
    constexpr std::uint64_t most_bars = 30;
    // Bars are a whole number of the values' common step wide, or some would hold more values than others.
    const std::int64_t first = buckets.front().first;
    const auto offset = [&](std::int64_t value) {
        return static_cast<std::uint64_t>(value) - static_cast<std::uint64_t>(first);
    };
    std::uint64_t step = 0;
    for (const auto& [value, games] : buckets) step = std::gcd(step, offset(value));
    step = step == 0 ? 1 : step * (offset(buckets.back().first) / step / most_bars + 1);
    std::vector<std::uint64_t> bars(offset(buckets.back().first) / step + 1);
    for (const auto& [value, games] : buckets) bars[offset(value) / step] += games;

    const auto value_of = [](auto millionths) { return static_cast<double>(millionths) / sim::million; };
    const double bar_width = width / static_cast<double>(bars.size()),
                 tallest = static_cast<double>(std::ranges::max(bars));
    std::string body = fmt::format(R"(<g class="chart"><path class="axis" d="M0 {}h{}"/>)", floor + 0.5, width);
    for (std::size_t i = 0; i < bars.size(); ++i) {
        const double height = bars[i] == 0 ? 0 : std::max(1.5, (floor - 4) * static_cast<double>(bars[i]) / tallest);
        body += fmt::format(
            R"(<rect class="ink" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"><title>from {}: {}</title></rect>)",
            static_cast<double>(i) * bar_width, floor - height, bar_width - 1, height,
            xml_text(format(value_of(first) + value_of(i * step))), counted(bars[i], "game"));
    }
    body += label(0, floor + 14, "start", format(value_of(first))) +
            label(width, floor + 14, "end", format(value_of(buckets.back().first)));
    return svg(width, floor + 18, title, body + "</g>");
}

std::string line_chart_svg(std::vector<ChartPoint> points, const std::string& title, const NumberFormat& format) {
    constexpr double width = 370, height = 200, left = 56, right = width - 16, top = 10, bottom = height - 26;
    std::ranges::stable_sort(points, {}, &ChartPoint::x);
    double low = points[0].y, high = low;
    for (const ChartPoint& point : points) {
        low = std::min(low, point.interval.low);
        high = std::max(high, point.interval.high);
    }
    const auto x = scale(points.front().x, points.back().x, left + 8, right);
    const auto y = scale(low, high, bottom, top);

    std::string body = R"(<g class="chart">)", line, upper, lower, dots;
    for (const double value : {low, (low + high) / 2, high}) {
        body += fmt::format(R"(<path class="axis" d="M{} {:.1f}H{}"/>)", left, y(value), right) +
                label(left - 6, y(value) + 4, "end", format(value));
    }
    double last_label = -100;
    for (const ChartPoint& point : points) {
        line += fmt::format("{:.1f},{:.1f} ", x(point.x), y(point.y));
        upper += fmt::format("{:.1f},{:.1f} ", x(point.x), y(point.interval.high));
        lower.insert(0, fmt::format("{:.1f},{:.1f} ", x(point.x), y(point.interval.low)));
        dots += fmt::format(R"(<circle class="ink" cx="{:.1f}" cy="{:.1f}" r="3"><title>{}: {}</title></circle>)",
                            x(point.x), y(point.y), xml_text(point.label), xml_text(format(point.y)));
        if (x(point.x) - last_label < 8.0 * static_cast<double>(point.label.size() + 1)) continue;
        body += label(last_label = x(point.x), height - 6, "middle", shortened(point.label, 12));
    }
    body += fmt::format(R"(<polygon class="band" points="{}{}"/><polyline class="line" points="{}"/>{}</g>)", upper,
                        lower, line, dots);
    return svg(width, height, title, body);
}

}  // namespace mazekit::draw
