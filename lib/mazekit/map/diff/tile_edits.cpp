#include <fmt/format.h>

#include "mazekit/core/text.hpp"
#include "mazekit/map/diff/alignment.hpp"
#include "mazekit/map/diff/edits.hpp"
#include "mazekit/map/diff/tile_group.hpp"

namespace mazekit::map {
namespace {

using Look = Contents::Look;

class TileComparer {
public:
    TileComparer(const Contents& before, const Contents& now, Edits& edits)
        : before_(before), now_(now), edits_(edits) {}

    void compare() {
        std::vector<const Contents::Layer*> order;
        for (const auto& [old, layer] : pair_layers(before_, now_)) {
            if (old == nullptr || layer == nullptr) {
                add_whole(old != nullptr ? *old : *layer, old != nullptr ? "removed" : "added",
                          old != nullptr ? edits_.shift : Point());
                continue;
            }
            order.push_back(old);
            if (old->name != layer->name)
                add(Change::Kind::layer,
                    fmt::format("the layer {} was renamed to {}", quote(old->name), quote(layer->name)));
            for (const std::string& text : differences(old->traits, layer->traits))
                add(Change::Kind::layer, layer->name + ": " + text);
            if (now_.is_text) {
                compare_symbols(*old, *layer);
            } else {
                compare_cells(*old, *layer);
                compare_meanings(*old, *layer);
            }
        }
        if (!std::ranges::is_sorted(order)) add(Change::Kind::layer, "its layers are in another order");
        for (const auto& [text, tiles] : redefined_) add(Change::Kind::tileset, text, tiles.boxes());
    }

private:
    void add(Change::Kind kind, std::string text, std::vector<Box> boxes = {}) {
        edits_.changes.push_back({kind, std::move(text), std::move(boxes)});
    }

    void add_group(const std::string& label, std::string_view verb, const TileGroup& tiles) {
        if (tiles.count() == 0) return;
        add(Change::Kind::tiles,
            fmt::format("{}: {} {} {}", label, counted(tiles.count(), "tile"), verb, tiles.whereabouts(now_)),
            tiles.boxes());
    }

    void add_whole(const Contents::Layer& layer, std::string_view verb, Point shift) {
        TileGroup tiles;
        for (const Contents::Cell& cell : layer.cells) tiles.add({cell.at.x + shift.x, cell.at.y + shift.y});
        add(Change::Kind::layer,
            fmt::format("the layer {} was {}, with {}", quote(layer.name), verb, counted(tiles.count(), "tile")),
            tiles.boxes());
    }

    /// Whether the place is in both versions. What is in the others is told as a part of growing or cutting.
    [[nodiscard]] bool is_shared(Point at) const {
        const auto is_in = [](const Contents& level, int x, int y) {
            return x >= 0 && y >= 0 && x < level.width && y < level.height;
        };
        const bool is_resized = before_.width != now_.width || before_.height != now_.height;
        if (!is_resized || !before_.has_own_size() || !now_.has_own_size()) return true;
        return is_in(now_, at.x, at.y) && is_in(before_, at.x - edits_.shift.x, at.y - edits_.shift.y);
    }

    void compare_cells(const Contents::Layer& old, const Contents::Layer& layer) {
        TileGroup removed, added, replaced;
        each_cell_pair(old.cells, layer.cells, edits_.shift, [&](Point at, Look was, Look is) {
            if (was == is || !is_shared(at)) return;
            TileGroup& kept_or_added = was == 0 ? added : replaced;
            (is == 0 ? removed : kept_or_added).add(at);
        });
        add_group(layer.name, "removed", removed);
        add_group(layer.name, "added", added);
        add_group(layer.name, "replaced", replaced);
    }

    void compare_symbols(const Contents::Layer& old, const Contents::Layer& layer) {
        std::map<std::string, std::pair<TileGroup, TileGroup>> by_symbol;
        each_cell_pair(old.cells, layer.cells, edits_.shift, [&](Point at, Look was, Look is) {
            if (was == is || !is_shared(at)) return;
            if (was != 0) by_symbol[old.meanings.at(was).name].first.add(at);
            if (is != 0) by_symbol[layer.meanings.at(is).name].second.add(at);
        });
        for (const auto& [symbol, groups] : by_symbol) {
            const auto& [removed, added] = groups;
            if (removed.count() == 1 && added.count() == 1) {
                const Box &from = removed.boxes().front(), &to = added.boxes().front();
                add(Change::Kind::tiles,
                    fmt::format("{} moved from {}, {} to {}, {}", symbol, int(from.x), int(from.y), int(to.x),
                                int(to.y)),
                    {from, to});
            } else {
                add_group(symbol, "removed", removed);
                add_group(symbol, "added", added);
            }
        }
    }

    /// For the tiles that both use: what their tilesets now say otherwise.
    void compare_meanings(const Contents::Layer& old, const Contents::Layer& layer) {
        std::unordered_map<Look, TileGroup*> changed;
        for (const auto& [look, meaning] : layer.meanings) {
            const auto was = old.meanings.find(look);
            if (was == old.meanings.end()) continue;
            Traits before = was->second.traits;
            before.layer = meaning.traits.layer;
            before.is_visible = meaning.traits.is_visible;
            std::vector<std::string> all = differences(before, meaning.traits);
            if (before.collides && meaning.traits.collides && was->second.shapes != meaning.shapes)
                all.emplace_back("has another collision shape");
            if (!all.empty()) changed[look] = &redefined_[meaning.name + ": " + join(all, ", ")];
        }
        if (changed.empty()) return;
        for (const Contents::Cell& cell : layer.cells) {
            if (const auto group = changed.find(cell.look); group != changed.end()) group->second->add(cell.at);
        }
    }

    const Contents& before_;
    const Contents& now_;
    Edits& edits_;
    std::map<std::string, TileGroup> redefined_;  ///< by what has become of a tile: where it is used
};

}  // namespace

void add_tile_edits(const Contents& before, const Contents& now, Edits& edits) {
    TileComparer(before, now, edits).compare();
}

}  // namespace mazekit::map
