#include "mazekit/map/diff/alignment.hpp"

#include <fmt/format.h>

#include <set>

#include "mazekit/core/hash.hpp"

namespace mazekit::map {
namespace {

std::uint64_t hash_of(const Contents::Layer& layer) {
    return hash({reinterpret_cast<const char*>(layer.cells.data()), layer.cells.size() * sizeof(Contents::Cell)});
}

/// Each object's class and tile.
std::multiset<std::string> object_places(const Contents& level, Point shift) {
    std::multiset<std::string> places;
    for (const EditorObject& object : level.objects) {
        const Point at = object.outline.shape.middle();
        places.insert(fmt::format("{} {} {}", at.x + shift.x, at.y + shift.y, object.traits->class_name));
    }
    return places;
}

/// Where each kind of tile and of object first comes, and last.
std::map<std::string, std::pair<Point, Point>> find_ends(const Contents& level) {
    std::map<std::string, std::pair<Point, Point>> ends;
    for (const Contents::Layer& layer : level.layers) {
        std::unordered_map<Contents::Look, std::pair<Point, Point>> own;
        for (const Contents::Cell& cell : layer.cells)
            own.try_emplace(cell.look, cell.at, cell.at).first->second.second = cell.at;
        for (const auto& [look, places] : own) ends[hex(look) + layer.name] = places;
    }
    for (const EditorObject& object : level.objects) {
        const Point at = object.outline.shape.middle();
        ends.try_emplace(object.traits->class_name, at, at).first->second.second = at;
    }
    return ends;
}

/// Those that growing or cutting one side gives, and those that most kinds of thing agree on.
std::vector<Point> likely_shifts(const Contents& before, const Contents& now) {
    constexpr std::size_t most_tried = 4;
    std::map<std::pair<int, int>, std::size_t> votes;
    const auto old_ends = find_ends(before);
    for (const auto& [kind, ends] : find_ends(now)) {
        const auto old = old_ends.find(kind);
        if (old == old_ends.end()) continue;
        ++votes[{ends.first.x - old->second.first.x, ends.first.y - old->second.first.y}];
        ++votes[{ends.second.x - old->second.second.x, ends.second.y - old->second.second.y}];
    }
    std::vector<std::pair<std::pair<int, int>, std::size_t>> ranked(votes.begin(), votes.end());
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& each) { return each.second; });
    ranked.resize(std::min(ranked.size(), most_tried));
    const Point growth{now.width - before.width, now.height - before.height};
    std::vector<Point> shifts{{growth.x, 0}, {0, growth.y}, growth};
    for (const auto& [shift, count] : ranked) shifts.push_back({shift.first, shift.second});
    std::erase(shifts, Point());
    return shifts;
}

}  // namespace

Pairs<Contents::Layer> pair_layers(const Contents& before, const Contents& now) {
    const auto name = [](const Contents::Layer& layer, bool) { return '=' + layer.name; };
    const auto tiles = [](const Contents::Layer& layer, bool) { return hex(hash_of(layer)); };
    const auto both = [&](const Contents::Layer& layer, bool is_old) { return tiles(layer, is_old) + layer.name; };
    return pair_up<Contents::Layer>(before.layers, now.layers, {both, name, tiles});
}

Point find_shift(const Contents& before, const Contents& now) {
    // Unless it was resized, a level has moved only if that explains nearly all that differs.
    const bool is_resized = now.has_own_size() && (before.width != now.width || before.height != now.height);
    double least = difference(before, now, {}) / (is_resized ? 1 : 4);
    Point best;
    for (const Point shift : least > 0 ? likely_shifts(before, now) : std::vector<Point>()) {
        const double share = difference(before, now, shift);
        if (share >= least) continue;
        least = share;
        best = shift;
    }
    return best;
}

double difference(const Contents& before, const Contents& now, Point shift) {
    constexpr std::size_t tiles_an_object = 4;
    std::size_t all = 0, differing = 0;
    const Contents::Layer none;
    for (const auto& [old, layer] : pair_layers(before, now)) {
        each_cell_pair((old != nullptr ? *old : none).cells, (layer != nullptr ? *layer : none).cells, shift,
                       [&](Point, Contents::Look was, Contents::Look is) {
                           ++all;
                           differing += was != is ? 1 : 0;
                       });
    }
    std::vector<std::string> kept;
    std::ranges::set_intersection(object_places(before, shift), object_places(now, {}), std::back_inserter(kept));
    const std::size_t objects = std::max(before.objects.size(), now.objects.size());
    all += tiles_an_object * objects;
    differing += tiles_an_object * (objects - kept.size());
    return all == 0 ? 0 : 1.0 * differing / all;
}

std::string fingerprint(const Contents& level) {
    std::uint64_t all = hash(fmt::format("{} {}", level.width, level.height));
    for (const Contents::Layer& layer : level.layers) all = hash(hex(hash_of(layer)), all);
    for (const std::string& place : object_places(level, {})) all = hash(place, all);
    return hex(all);
}

}  // namespace mazekit::map
