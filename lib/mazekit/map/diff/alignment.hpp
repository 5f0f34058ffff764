#pragma once

#include "mazekit/core/ranges.hpp"
#include "mazekit/map/diff/contents.hpp"

/// Which parts of a level's two versions are the same parts.
namespace mazekit::map {

/// Either is null for one that only the other version has.
template <class Part>
using Pairs = std::vector<std::pair<const Part*, const Part*>>;

/// Pairs parts by each of the keys in turn, among those that are left. An empty key matches nothing.
template <class Part>
Pairs<Part> pair_up(const std::vector<Part>& before, const std::vector<Part>& now,
                    const std::vector<std::function<std::string(const Part&, bool is_old)>>& keys) {
    Pairs<Part> pairs = collect(now, [](const Part& part) { return typename Pairs<Part>::value_type(nullptr, &part); });
    std::vector<const Part*> left = collect(before, [](const Part& part) { return &part; });
    for (const auto& key_of : keys) {
        std::multimap<std::string, const Part**> by_key;
        for (const Part*& part : left) {
            if (std::string key = part != nullptr ? key_of(*part, true) : ""; !key.empty())
                by_key.emplace(std::move(key), &part);
        }
        for (auto& [old, part] : pairs) {
            if (old != nullptr || by_key.empty()) continue;
            const std::string key = key_of(*part, false);
            const auto found = by_key.lower_bound(key);
            if (found == by_key.end() || found->first != key) continue;
            old = std::exchange(*found->second, nullptr);
            by_key.erase(found);
        }
    }
    for (const Part* part : left) {
        if (part != nullptr) pairs.emplace_back(part, nullptr);
    }
    return pairs;
}

/// By name, and then by their tiles.
Pairs<Contents::Layer> pair_layers(const Contents& before, const Contents& now);

/// Calls `visit(at, old_look, new_look)` for each place where either has a tile, once the old are shifted. A look is 0
/// where there is none.
template <class Visit>
void each_cell_pair(std::span<const Contents::Cell> before, std::span<const Contents::Cell> now, Point shift,
                    Visit visit) {
    auto old = before.begin();
    const auto old_place = [&] { return Point{old->at.x + shift.x, old->at.y + shift.y}; };
    for (const Contents::Cell& cell : now) {
        for (; old != before.end() && is_before(old_place(), cell.at); ++old)
            visit(old_place(), old->look, Contents::Look());
        const bool has_old = old != before.end() && old_place() == cell.at;
        visit(cell.at, has_old ? old++->look : Contents::Look(), cell.look);
    }
    for (; old != before.end(); ++old) visit(old_place(), old->look, Contents::Look());
}

/// How far all of a level has moved, as when it was grown to the left.
Point find_shift(const Contents& before, const Contents& now);

/// The share of their tiles and objects that differ, from 0 to 1, once the old are shifted.
double difference(const Contents& before, const Contents& now, Point shift);

/// The same for two levels that are alike in their size, tiles and objects' places.
std::string fingerprint(const Contents& level);

}  // namespace mazekit::map
