#include "mazekit/report/sweep_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "mazekit/batch/results.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/draw/html.hpp"
#include "mazekit/report/batch.hpp"

namespace mazekit::report {
namespace {

using draw::Xml;
using draw::xml;
using HeatMark = draw::HeatTable::Mark;

std::string point_tooltip(const SweepMap::Point& point, const draw::NumberFormat& format) {
    std::string text = fmt::format("{}: {}", values_text(point.batch->varied), format(point.value));
    if (point.interval) text += fmt::format(" ({} to {})", format(point.interval->low), format(point.interval->high));
    if (point.mark == HeatMark::none) return text;
    return text + (point.mark == HeatMark::pass ? ", pass" : ", pass (marginal)");
}

Xml target_key(const std::vector<SweepMap::Point>& points, const std::string& target) {
    if (target.empty()) return {};
    const bool has_marginal = contains(points, HeatMark::marginal_pass, &SweepMap::Point::mark);
    if (!has_marginal && !contains(points, HeatMark::pass, &SweepMap::Point::mark))
        return xml(R"(<span class="fail">None {}</span>)", target);
    return xml(R"(<span><i class="met"></i>{}</span>{})", target,
               has_marginal ? xml(R"(<span><i class="met barely"></i>but other seeds could fail it</span>)") : Xml());
}

}  // namespace

SweepMap::Axis::Axis(const std::vector<batch::Batch>& batches, const std::string& name) : side{name, {}} {
    std::vector<Json> values = collect(batches, [&](const batch::Batch& batch) -> Json { return batch.varied[name]; });
    if (std::ranges::all_of(values, [](const Json& value) { return value.is_number(); }))
        std::ranges::stable_sort(values, {}, [](const Json& value) { return value.number(); });
    for (const Json& value : values) {
        const auto [place, is_new] = places.emplace(batch::value_text(value), places.size());
        if (is_new) side.values.push_back(place->first);
    }
}

std::size_t SweepMap::Axis::place_of(const batch::Batch& batch) const {
    return places.at(batch::value_text(batch.varied[side.name]));
}

std::optional<SweepMap> SweepMap::of(const std::vector<batch::Batch>& batches) {
    SweepMap map;
    for (const Json::Member& varied : batches[0].varied.members()) map.axes_.emplace_back(batches, varied.key);
    std::erase_if(map.axes_, [](const Axis& axis) { return axis.places.size() < 2; });
    if (map.axes_.size() < 2) return std::nullopt;
    std::ranges::stable_sort(map.axes_, std::greater(), [](const Axis& axis) { return axis.places.size(); });
    return map;
}

Xml SweepMap::html(const std::string& figure, const std::vector<Point>& points, const draw::NumberFormat& format,
                   const std::string& target) const {
    if (points.empty()) return {};
    const Axis &across = axes_[0], &down = axes_[1];
    std::map<std::vector<std::size_t>, std::pair<std::string, draw::HeatTable>> tables;  // by the other axes' places
    stats::Interval range{points[0].value, points[0].value};
    for (const Point& point : points) {
        std::vector<std::size_t> places;
        std::vector<std::string> names;
        for (std::size_t i = 2; i < axes_.size(); ++i) {
            places.push_back(axes_[i].place_of(*point.batch));
            names.push_back(axes_[i].side.name + '=' + axes_[i].side.values[places.back()]);
        }
        const auto [table, is_new] = tables.try_emplace(places);
        if (is_new) table->second = {join(names, ", "), draw::HeatTable{down.side, across.side, {}}};
        table->second.second.cells[{down.place_of(*point.batch), across.place_of(*point.batch)}] = {
            point.value, point_tooltip(point, format), point.mark};
        range = {std::min(range.low, point.value), std::max(range.high, point.value)};
    }
    Xml maps;
    for (const auto& [places, named] : tables) {
        const auto& [name, table] = named;
        maps += xml("<div>{}{}</div>", name.empty() ? Xml() : xml("<h3>{}</h3>", name), table.html(range, format));
    }
    const Xml key = draw::heat_table_key(range, format) + target_key(points, target);
    return draw::html_figure(fmt::format("{} by {} and {}", figure, across.side.name, down.side.name),
                             xml(R"(<div class="maps">{}</div><p class="key">{}</p>)", maps, key),
                             xml(R"(class="swept-map")"));
}

}  // namespace mazekit::report
