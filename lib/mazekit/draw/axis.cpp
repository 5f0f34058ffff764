#include "mazekit/draw/axis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <set>
#include <string_view>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"

namespace mazekit::draw {
namespace {

/// Twelve figures hide what arithmetic adds to a round number.
std::string mark_text(double value, bool as_percent) {
    const double shown = parse_number(fmt::format("{:.12g}", as_percent ? 100 * value : value)).value_or(0);
    const double size = std::abs(shown);
    const bool is_whole = size == std::floor(size) && size < 1e15;
    const std::string digits = is_whole ? grouped(static_cast<std::uint64_t>(size)) : number_text(size);
    return (shown < 0 ? "-" : "") + digits + (as_percent ? "%" : "");
}

double round_step(double least) {
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double times : {1, 2, 5}) {
        if (times * power >= least * (1 - 1e-9)) return times * power;
    }
    return 10 * power;
}

/// How many bytes all of them begin with alike, up to the end of a word. Each keeps at least one.
std::size_t shared_words(const std::vector<std::string>& labels) {
    std::string_view shared = labels.front();
    for (const std::string& label : labels) {
        const auto alike = static_cast<std::size_t>(std::ranges::mismatch(shared, label).in1 - shared.begin());
        shared = shared.substr(0, std::min(alike, label.size() - 1));
    }
    return shared.find_last_of(" /_-.,=#") + 1;
}

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) != 0x80; }

std::string without_middle(const std::string& text, std::size_t columns) {
    if (display_width(text) <= columns) return text;
    std::string head, tail;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (!starts_character(text[i])) continue;
        if (display_width(text.substr(0, i)) > columns / 3) break;
        head = text.substr(0, i);
    }
    for (std::size_t i = text.size(); i-- > 0;) {
        if (!starts_character(text[i])) continue;
        if (display_width(head + text.substr(i)) >= columns) break;
        tail = text.substr(i);
    }
    return head + "…" + tail;
}

}  // namespace

std::vector<AxisMark> round_marks(stats::Interval range, int steps, bool as_percent) {
    const double least = (range.high - range.low) / steps;
    if (!std::isnormal(least) || least < 1e-11 * std::abs(range.high)) {
        const double value = parse_number(fmt::format("{:.6g}", range.low)).value_or(0);
        return {{range.low, mark_text(value, as_percent)}};
    }
    const double step = round_step(least);
    constexpr double slack = 1e-9;
    std::vector<AxisMark> marks;
    const std::int64_t last = std::llround(std::ceil(range.high / step - slack));
    for (std::int64_t i = std::llround(std::floor(range.low / step + slack)); i <= last; ++i) {
        const double value = static_cast<double>(i) * step;
        marks.push_back({value, mark_text(value, as_percent)});
    }
    return marks;
}

std::vector<std::string> fitted_labels(std::vector<std::string> labels, std::size_t columns) {
    const auto fits = [&](const std::string& label) { return display_width(label) <= columns; };
    if (std::ranges::all_of(labels, fits)) return labels;
    const std::vector<std::string> files =
        collect(labels, [](const std::string& label) { return label.substr(label.rfind('/', label.find(", ")) + 1); });
    if (std::set(files.begin(), files.end()).size() == files.size()) labels = files;
    if (std::ranges::all_of(labels, fits)) return labels;
    // Their ends and then their starts, each by turning them round.
    for (int turn = 0; turn < 2; ++turn) {
        for (std::string& label : labels) std::ranges::reverse(label);
        const std::size_t shared = shared_words(labels);
        for (std::string& label : labels) label.erase(0, shared);
    }
    for (std::string& label : labels) label = without_middle(label, columns);
    return labels;
}

}  // namespace mazekit::draw
