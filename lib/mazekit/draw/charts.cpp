#include "mazekit/draw/charts.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/draw/axis.hpp"
#include "mazekit/draw/svg.hpp"
#include "mazekit/sim/match.hpp"

namespace mazekit::draw {
namespace {

Xml label(double x, double y, std::string_view anchor, const std::string& text) {
    return xml(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", x, y, anchor, text);
}

/// Enough for a chart's text in any common font.
double width_of(const std::string& text) { return 7.2 * static_cast<double>(display_width(text)); }

/// Maps a range onto `from` to `to`, or everything to the middle if its ends are the same.
struct Scale {
    stats::Interval range;
    double from;
    double to;

    double operator()(double value) const {
        return from + (to - from) * (range.high > range.low ? (value - range.low) / (range.high - range.low) : 0.5);
    }
};

stats::Interval widened(stats::Interval range, const std::vector<Estimate>& estimates) {
    for (const Estimate& each : estimates)
        range = {std::min({range.low, each.value, each.interval.low}),
                 std::max({range.high, each.value, each.interval.high})};
    return range;
}

Xml tooltip(const Estimate& estimate, const NumberFormat& format) {
    return xml("<title>{}: {} ({} to {})</title>", estimate.label, format(estimate.value),
               format(estimate.interval.low), format(estimate.interval.high));
}

/// Hues that are far apart, however many there are. The first is the page's own blue.
Xml hue_of(std::size_t series) {
    constexpr std::size_t blue = 265, golden_angle = 137;
    return xml(R"(style="--hue:{}")", (blue + golden_angle * series) % 360);
}

Xml line_svg(std::vector<Estimate> points, const Scale& x, const Scale& y, const NumberFormat& format) {
    std::ranges::stable_sort(points, {}, &Estimate::x);
    Xml line, upper, lower, dots;
    for (const Estimate& point : points) {
        line += xml("{:.1f},{:.1f} ", x(point.x), y(point.value));
        upper += xml("{:.1f},{:.1f} ", x(point.x), y(point.interval.high));
        dots += xml(R"(<circle class="{}" cx="{:.1f}" cy="{:.1f}" r="3">{}</circle>)",
                    point.has_failed ? "ink fail" : "ink", x(point.x), y(point.value), tooltip(point, format));
    }
    for (const auto& point : points | std::views::reverse)
        lower += xml("{:.1f},{:.1f} ", x(point.x), y(point.interval.low));
    return xml(R"(<polygon class="band" points="{}{}"/><polyline class="line" points="{}"/>{})", upper, lower, line,
               dots);
}

/// The round numbers inside a range, or else its ends.
std::vector<AxisMark> marks_inside(stats::Interval range, int steps, bool only_whole, const NumberFormat& format) {
    const double slack = (range.high - range.low) * 1e-9;
    std::vector<AxisMark> marks = round_marks(range, steps);
    std::erase_if(marks, [&](const AxisMark& mark) {
        const bool is_whole = std::abs(mark.value - std::round(mark.value)) <= slack;
        return mark.value < range.low - slack || mark.value > range.high + slack || (only_whole && !is_whole);
    });
    if (marks.size() >= 2) return marks;
    return {{range.low, format(range.low)}, {range.high, format(range.high)}};
}

/// Under a line at `y`, in a chart that wide: every mark, or every second, and so on until their labels fit.
Xml bottom_axis(const std::vector<AxisMark>& marks, const Scale& x, double y, double width) {
    const auto middle_of = [&](const AxisMark& mark) {
        const double half = std::min(width_of(mark.text), width) / 2;
        return std::clamp(x(mark.value), half, width - half);
    };
    for (std::size_t stride = 1;; ++stride) {
        Xml drawn;
        bool fits = true;
        double free_from = -1;
        for (std::size_t i = 0; i < marks.size(); i += stride) {
            const double middle = middle_of(marks[i]), half = width_of(marks[i].text) / 2;
            fits = fits && (i == 0 || middle - half >= free_from);
            free_from = middle + half + 4;
            drawn += xml(R"(<path class="axis" d="M{:.1f} {}v4"/>)", x(marks[i].value), y) +
                     label(middle, y + 16, "middle", marks[i].text);
        }
        if (fits) return drawn;
    }
}

}  // namespace

Xml histogram_svg(const std::vector<stats::Statistic::Bucket>& buckets, const std::string& title,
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
    const std::uint64_t common_step = std::max<std::uint64_t>(step, 1);
    step = common_step * (offset(buckets.back().first) / common_step / most_bars + 1);
    std::vector<std::uint64_t> bars(offset(buckets.back().first) / step + 1);
    for (const auto& [value, games] : buckets) bars[offset(value) / step] += games;

    const auto value_of = [](auto millionths) { return static_cast<double>(millionths) / sim::million; };
    const double bar_width = width / static_cast<double>(bars.size()),
                 tallest = static_cast<double>(std::ranges::max(bars));
    Xml body = xml(R"(<path class="axis" d="M0 {}h{}"/>)", floor + 0.5, width);
    for (std::size_t i = 0; i < bars.size(); ++i) {
        const double height = bars[i] == 0 ? 0 : std::max(1.5, (floor - 4) * static_cast<double>(bars[i]) / tallest);
        body += xml(
            R"(<rect class="ink" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"><title>from {}: {}</title></rect>)",
            static_cast<double>(i) * bar_width, floor - height, bar_width - 1, height,
            format(value_of(first) + value_of(i * step)), counted(bars[i], "game"));
    }
    const stats::Interval range{value_of(first), value_of(buckets.back().first)};
    const double start = range.low - value_of(common_step) / 2;
    const Scale x{{start, start + value_of(step) * static_cast<double>(bars.size())}, 0, width};
    const bool is_whole = first % sim::million == 0 && common_step % sim::million == 0;
    body += bottom_axis(marks_inside(range, 5, is_whole, format), x, floor, width);
    return svg(width, floor + 20, title, xml(R"(<g class="chart">{}</g>)", body));
}

Xml line_chart(std::vector<Series> series, const std::string& title, const NumberFormat& format, bool as_percent) {
    constexpr double plot_width = 300, height = 200, top = 10, bottom = height - 26, overhang = 14;
    stats::Interval range{INFINITY, -INFINITY}, across = range;
    bool is_whole = true;
    for (const Series& each : series) {
        range = widened(range, each.points);
        for (const Estimate& point : each.points) {
            across = {std::min(across.low, point.x), std::max(across.high, point.x)};
            is_whole = is_whole && point.x == std::floor(point.x);
        }
    }
    const std::vector<AxisMark> marks = round_marks(range, 5, as_percent);
    double left = 0;
    for (const AxisMark& mark : marks) left = std::max(left, width_of(mark.text) + 14);
    const Scale x{across, left + 8, left + plot_width}, y{{marks.front().value, marks.back().value}, bottom, top};
    const double width = std::ceil(x.to + overhang);

    Xml body = bottom_axis(marks_inside(across, 7, is_whole, number_text), x, bottom, width), key;
    for (const AxisMark& mark : marks)
        body += xml(R"(<path class="axis" d="M{:.1f} {:.1f}H{:.1f}"/>)", left, y(mark.value), x.to) +
                label(left - 6, y(mark.value) + 4, "end", mark.text);
    for (std::size_t i = 0; i < series.size(); ++i) {
        body += xml(R"(<g class="series" {}>{}</g>)", hue_of(i), line_svg(std::move(series[i].points), x, y, format));
        key += xml(R"(<span class="series" {}>{}</span> )", hue_of(i), series[i].name);
    }
    const Xml chart = svg(width, height, title, xml(R"(<g class="chart">{}</g>)", body));
    return series.size() > 1 ? xml(R"({}<div class="key">{}</div>)", chart, key) : chart;
}

Xml bar_svg(const Estimate& estimate, stats::Interval range) {
    const Scale x{range, 0, 100};
    const double zero = x(0), end = x(estimate.value);
    return xml(
        R"(<svg class="chart bar{}" aria-hidden="true"><rect class="band" x="{:.1f}%" width="{:.1f}%" height="100%"/>)"
        R"(<line class="line" x1="{:.1f}%" x2="{:.1f}%" y1="50%" y2="50%"/></svg>)",
        estimate.has_failed ? " fail" : "", std::min(zero, end), std::abs(end - zero), x(estimate.interval.low),
        x(estimate.interval.high));
}

Xml bar_chart(const std::vector<Estimate>& rows, const NumberFormat& format) {
    const stats::Interval range = widened({0, 0}, rows);
    Xml body;
    for (const Estimate& row : rows)
        body += xml(R"(<span>{}</span>{}<span class="number">{}</span>)", row.label, bar_svg(row, range),
                    format(row.value));
    return xml(R"(<div class="bars">{}</div>)", body);
}

Xml rates_chart(const std::vector<Estimate>& rates, const std::string& title, const NumberFormat& format) {
    // Across, it is in per cent of its width, so that its text keeps its size on any screen.
    constexpr double narrowest_with_all_labels = 800, bottom = 150;
    const auto count = static_cast<double>(rates.size());
    const Scale y{{0, 1}, bottom, 8};
    Xml body;
    for (const double mark : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        body += xml(R"(<line class="axis" x2="100%" y1="{0}" y2="{0}"/>)", y(mark)) +
                label(-6, y(mark) + 4, "end", fmt::format("{}%", 100 * mark));
    }
    // The first and the last are always shown, and two of this length fit a phone.
    const std::vector<std::string> labels = fitted_labels(collect(rates, &Estimate::label), 16);
    const double last_half = width_of(labels.back()) / 2;
    const double last_label_from =
        narrowest_with_all_labels - last_half - std::max(last_half, narrowest_with_all_labels / count / 2);
    double free_from = 0;
    for (std::size_t i = 0; i < rates.size(); ++i) {
        const Estimate& rate = rates[i];
        const double x = 100 * (static_cast<double>(i) + 0.5) / count;
        body += xml(
            R"(<a href="#{0}" class="{1}" tabindex="-1">{2}<line class="line" x1="{3:.2f}%" x2="{3:.2f}%" y1="{4:.1f}" y2="{5:.1f}"/>)"
            R"(<circle class="ink" cx="{3:.2f}%" cy="{6:.1f}" r="3"/></a>)"
            "\n",
            rate.anchor, rate.has_failed ? "fail" : "", tooltip(rate, format), x, y(rate.interval.low),
            y(rate.interval.high), y(rate.value));
        const double middle = x / 100 * narrowest_with_all_labels, half = width_of(labels[i]) / 2 + 8;
        const bool is_end = i == 0 || i + 1 == rates.size();
        if (!is_end && (middle - half < free_from || middle + half > last_label_from)) continue;
        // A label at either end that is wider than its level's place stands against that edge.
        const bool is_at_edge = is_end && 2 * half > narrowest_with_all_labels / count;
        body += xml(R"(<text class="{}" x="{:.2f}%" y="{}" text-anchor="{}">{}</text>)", is_end ? "" : "minor",
                    is_at_edge ? (i == 0 ? 0 : 100) : x, bottom + 18,
                    is_at_edge ? (i == 0 ? "start" : "end") : "middle", labels[i]);
        free_from = std::max(middle + half, 2 * half);
    }
    return xml(R"(<svg class="chart rates" height="{}" role="img" aria-label="{}">{}</svg>)", bottom + 24, title, body);
}

}  // namespace mazekit::draw
