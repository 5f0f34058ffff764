#include "mazekit/map/diff/edits.hpp"

#include <fmt/format.h>

#include "mazekit/core/text.hpp"
#include "mazekit/map/diff/alignment.hpp"

namespace mazekit::map {
namespace {

std::string arrow(std::string_view what, const Json& before, const Json& now) {
    const auto shown = [](const Json& value) { return value.is_null() ? "unset" : brief(value); };
    return fmt::format("{} {} → {}", what, shown(before), shown(now));
}

void add_property_differences(const std::string& prefix, const Json& before, const Json& now,
                              std::vector<std::string>& all) {
    std::map<std::string, std::pair<Json, Json>> by_name;
    for (const auto& [name, value] : before.members()) by_name[name].first = value;
    for (const auto& [name, value] : now.members()) by_name[name].second = value;
    for (const auto& [name, values] : by_name) {
        const auto& [was, is] = values;
        if (was.is_object() && is.is_object()) {
            add_property_differences(prefix + name + '.', was, is, all);
        } else if (was != is) {
            all.push_back(arrow(prefix + name, was, is));
        }
    }
}

/// Empty if it has kept its size and its place.
std::string describe_size(const Contents& before, const Contents& now, Point shift) {
    const Point growth{now.width - before.width, now.height - before.height};
    if (!before.has_own_size() || !now.has_own_size() || growth == Point())
        return shift == Point() ? "" : fmt::format("all of it moved by {}, {}", shift.x, shift.y);
    const std::array sides{
        std::tuple(shift.x, "column", "on the left"), std::tuple(growth.x - shift.x, "column", "on the right"),
        std::tuple(shift.y, "row", "at the top"), std::tuple(growth.y - shift.y, "row", "at the bottom")};
    std::vector<std::string> parts;
    for (const auto& [count, noun, side] : sides) {
        if (count != 0)
            parts.push_back(
                fmt::format("{} by {} {}", count > 0 ? "grown" : "cut", counted(std::abs(count), noun), side));
    }
    return fmt::format("{}, to {} by {} tiles", join(parts, ", "), now.width, now.height);
}

}  // namespace

std::vector<std::string> differences(const Traits& before, const Traits& now) {
    std::vector<std::string> all;
    const auto compare = [&](std::string_view what, const Json& was, const Json& is) {
        if (was != is) all.push_back(arrow(what, was, is));
    };
    if (before.collides != now.collides) all.emplace_back(now.collides ? "gained collision" : "lost its collision");
    if (before.collides && now.collides) compare("one_way", before.is_one_way, now.is_one_way);
    if (before.is_visible != now.is_visible) all.emplace_back(now.is_visible ? "shown" : "hidden");
    compare("name", before.name, now.name);
    compare("class", before.class_name, now.class_name);
    compare("layer", before.layer, now.layer);
    compare("tileset", before.tileset, now.tileset);
    compare("tile", before.tile ? Json(*before.tile) : Json(), now.tile ? Json(*now.tile) : Json());
    if (!std::ranges::is_permutation(before.tags, now.tags))
        compare("tags", Json::array_of(before.tags), Json::array_of(now.tags));
    add_property_differences("", before.properties, now.properties, all);
    return all;
}

Edits find_edits(const Contents& before, const Contents& now) {
    Edits edits{.shift = find_shift(before, now)};
    if (std::string size = describe_size(before, now, edits.shift); !size.empty())
        edits.changes.push_back({Change::Kind::size, std::move(size)});
    std::vector<std::string> own = differences({.properties = before.properties}, {.properties = now.properties});
    const auto pair = [](Corner corner) { return fmt::format("{:g} by {:g}", corner.x, corner.y); };
    if (before.tile_size != now.tile_size)
        own.push_back(fmt::format("its tiles went from {} to {} pixels", pair(before.tile_size), pair(now.tile_size)));
    if (!before.placements.empty() && !now.placements.empty()) {
        const Placement& placement = now.placements.front();
        const Box &was = before.placements.front().area, &is = placement.area;
        const Corner moved{is.x - was.x + (edits.shift.x + before.origin.x - now.origin.x) * placement.tile_width,
                           is.y - was.y + (edits.shift.y + before.origin.y - now.origin.y) * placement.tile_height};
        if (moved != Corner()) own.push_back(fmt::format("moved in its world by {:g}, {:g} pixels", moved.x, moved.y));
    } else if (before.placements.size() + now.placements.size() > 0) {
        own.emplace_back(now.placements.empty() ? "taken out of its world" : "put into a world");
    }
    for (std::string& text : own) edits.changes.push_back({Change::Kind::level, std::move(text)});
    add_tile_edits(before, now, edits);
    add_object_edits(before, now, edits);
    return edits;
}

}  // namespace mazekit::map
