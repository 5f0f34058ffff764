#include "mazekit/map/diff/contents.hpp"

#include <fmt/format.h>

#include "mazekit/core/hash.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/formats/assets.hpp"

namespace mazekit::map {
namespace {

/// Gives 0 for a number that is no tile.
Contents::Look add_meaning(const EditorLayer& from, std::uint32_t number, Contents::Layer& layer) {
    const TileKind kind = from.kind_of(number);
    if (kind.traits == nullptr) return 0;
    const std::string& tileset = kind.traits->tileset;
    Contents::Meaning meaning{
        tileset.empty() ? fmt::format("tile {}", kind.tile) : fmt::format("tile {} of {}", kind.tile, quote(tileset)),
        *kind.traits};
    if (kind.traits->collides && from.shapes_of) meaning.shapes = from.shapes_of(number);
    const Flips flips = kind.flips;
    const Contents::Look look = hash(fmt::format("{} {} {} {} {} {}", kind.tile, kind.variant, bool(flips.horizontal),
                                                 bool(flips.vertical), bool(flips.diagonal), tileset));
    layer.meanings.emplace(look, std::move(meaning));
    return look;
}

Contents::Layer layer_of(const EditorLayer& from) {
    Contents::Layer layer{
        from.name, {.class_name = from.class_name, .properties = from.properties, .is_visible = from.is_visible}};
    std::unordered_map<std::uint32_t, Contents::Look> looks;
    for (const Patch& patch : from.patches) {
        for (int i = 0; i < std::ssize(patch.numbers.values); ++i) {
            const std::uint32_t number = patch.numbers.values[i];
            if (number == 0) continue;
            const auto [known, is_new] = looks.try_emplace(number);
            if (is_new) known->second = add_meaning(from, number, layer);
            const Point at{patch.corner.x + i % patch.width, patch.corner.y + i / patch.width};
            if (known->second != 0) layer.cells.push_back({at, known->second});
        }
    }
    if (from.patches.size() > 1) std::ranges::stable_sort(layer.cells, is_before, &Contents::Cell::at);
    return layer;
}

Contents contents_of(EditorLevel level) {
    return {level, level.width, level.height, collect(level.layers, layer_of), std::move(level.objects)};
}

/// Plain floor is as if nothing were there.
Contents contents_of(const Level& text) {
    Contents::Layer layer;
    std::vector<Contents::Look> looks;
    for (const Symbol& symbol : text.legend->symbols) {
        const bool is_blank =
            symbol.roles == Role::floor && !symbol.has_own_name && !is_sought(symbol) && !symbol.is_door();
        looks.push_back(is_blank ? 0 : hash(symbol.text));
        layer.meanings[looks.back()] = {symbol.describe()};
    }
    std::vector<SymbolId> all = text.layers.front().symbols;
    for (const Object& object : text.objects) all[object.middle] = object.symbol;
    for (Tile tile = 0; tile < all.size(); ++tile) {
        if (looks[all[tile]] != 0) layer.cells.push_back({text.grid.point(tile), looks[all[tile]]});
    }
    return {text, text.grid.width(), text.grid.height(), {std::move(layer)}};
}

}  // namespace

std::optional<std::vector<Contents>> read_contents(const LevelFile& file, Assets& assets) {
    std::vector<Contents> levels;
    Findings ignored;
    const bool is_whole =
        file.format != nullptr
            ? file.read_editor_levels([&](EditorLevel level) { levels.push_back(contents_of(std::move(level))); },
                                      assets, ignored)
            : file.read_wanted([&](const LevelPtr& level) { levels.push_back(contents_of(*level)); }, ignored);
    return is_whole ? std::optional(std::move(levels)) : std::nullopt;
}

}  // namespace mazekit::map
