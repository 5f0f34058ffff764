#include "mazekit/map/formats/tiled_art.hpp"

#include <cmath>

#include "mazekit/core/paths.hpp"

namespace mazekit::map {

TiledArt::TiledArt(const Document& map, const TiledGrid& grid, const Tilesets& tilesets, Assets& assets)
    : map_(map), grid_(grid), tilesets_(tilesets), screen_(map.root, grid), cutouts_(assets, grid.tile), open_(1) {}

Colour TiledArt::Layer::colour(double own_opacity) const {
    // Qt takes an opacity in whole 256ths.
    const double fade = std::floor(255 * std::floor(256 * std::clamp(opacity * own_opacity, 0.0, 1.0)) / 256);
    const auto byte = [](double value) { return static_cast<Colour>(std::lround(value)); };
    return byte(255 * tint[0]) << 24U | byte(255 * tint[1]) << 16U | byte(255 * tint[2]) << 8U | byte(fade * tint[3]);
}

void TiledArt::open_layer(const Json& written) {
    const Layer& outer = open_.back();
    const std::string& type = written["type"].text();
    // Before Tiled 0.15, an image layer had a position instead of an offset.
    const Corner position = type == "imagelayer" ? Corner{written["x"].number(), written["y"].number()} : Corner();
    Layer layer{.offset = {outer.offset.x + written["offsetx"].number(position.x),
                           outer.offset.y + written["offsety"].number(position.y)},
                .opacity = outer.opacity * std::clamp(written["opacity"].number(1), 0.0, 1.0),
                .tint = outer.tint,
                .is_visible = outer.is_visible && says_visible(written, true),
                .is_top_down = written["draworder"].text() != "index"};
    const Colour tint = parse_tiled_colour(written["tintcolor"].text()).value_or(0xFFFFFFFF);
    for (unsigned channel = 0; channel < 4; ++channel)
        layer.tint[channel] *= (tint >> (24 - 8 * channel) & 0xFFU) / 255.0;
    if (type != "group") offsets_.corners.push_back(layer.offset);
    if (type == "imagelayer" && layer.is_visible && !written["image"].text().empty()) add_image(written, layer);
    open_.push_back(std::move(layer));
}

void TiledArt::close_layer() {
    Layer& layer = open_.back();
    const auto turn = [&](Cell cell) { return screen_.turn_of(layer.tile_of(cell)); };
    if (!std::ranges::is_sorted(layer.cells, {}, turn)) std::ranges::stable_sort(layer.cells, {}, turn);
    if (layer.is_top_down) std::ranges::stable_sort(layer.sprites, {}, &std::pair<double, Sprite>::first);
    if (!layer.cells.empty() || !layer.sprites.empty()) closed_.push_back(std::move(layer));
    open_.pop_back();
}

void TiledArt::add_tiles(Point corner, const Patch& patch) {
    Layer& layer = open_.back();
    const std::vector<std::uint32_t>& numbers = patch.numbers.values;
    for (int i = 0; i < std::ssize(numbers); ++i) {
        if ((numbers[i] & tile_number_bits) == 0) continue;
        const Point tile{corner.x + i % patch.width, corner.y + i / patch.width};
        least_tile_ = {std::min(least_tile_.x, tile.x), std::min(least_tile_.y, tile.y)};
        most_tile_ = {std::max(most_tile_.x, tile.x), std::max(most_tile_.y, tile.y)};
        if (!layer.is_visible) continue;
        if (layer.cells.empty()) layer.first_tile = tile;
        const Point step{tile.x - layer.first_tile.x, tile.y - layer.first_tile.y};
        if (!std::in_range<std::int16_t>(step.x) || !std::in_range<std::int16_t>(step.y)) continue;  // far off the map
        layer.cells.push_back({std::int16_t(step.x), std::int16_t(step.y), stamp_of(numbers[i])});
    }
}

std::uint32_t TiledArt::stamp_of(std::uint32_t bits) {
    const auto [known, is_new] = stamps_by_bits_.try_emplace(bits, stamps_.size());
    if (is_new) {
        const Tilesets::Found tile = tilesets_.find(bits & tile_number_bits);
        const TiledCutouts::Picture& picture = cutouts_.of(tile);
        stamps_.push_back({picture.cutout, layer_tile_place(tile, picture.size, bits, grid_) * picture.fit});
    }
    return known->second;
}

void TiledArt::add_object(const TiledObject& object, double opacity) {
    Layer& layer = open_.back();
    if (!object.has_tile || !object.is_visible || !layer.is_visible) return;
    const Corner written{object.fields["x"].number(), object.fields["y"].number()};
    const TiledCutouts::Picture& picture = cutouts_.of(object.tile);
    const Transform shift = Transform::shift(layer.offset) * Transform::shift(screen_.position_of(written));
    const Transform place = shift * object.picture_place(picture.size, grid_) * picture.fit;
    layer.sprites.emplace_back(written.y, Sprite{picture.cutout, place, layer.colour(opacity)});
}

void TiledArt::add_image(const Json& written, Layer& layer) {
    const auto says = [&](std::string_view key) { return written[key].boolean() || written[key].number() != 0; };
    layer.repeats_across = says("repeatx");
    layer.repeats_down = says("repeaty");
    const auto cutout = static_cast<std::uint32_t>(cutouts_.all.size());
    cutouts_.all.push_back(cutouts_.whole_image(written, folder_of(map_.path())));
    layer.sprites.emplace_back(0, Sprite{cutout, Transform::shift(layer.offset), layer.colour()});
}

void TiledArt::repeat_image(Layer& layer, const Box& area) {
    // Moves the first copy to the area's start or before it, and tells how many reach its end.
    const auto cover = [](double& first, double size, double start, double length) {
        first += std::floor((start - first) / size) * size;
        return std::ceil((start + length - first) / size);
    };
    Sprite& sprite = layer.sprites.front().second;
    Cutout& cutout = cutouts_.all[sprite.cutout];
    if (layer.repeats_across) cutout.repeats.x = cover(sprite.place.origin.x, cutout.part.width, area.x, area.width);
    if (layer.repeats_down) cutout.repeats.y = cover(sprite.place.origin.y, cutout.part.height, area.y, area.height);
}

Box TiledArt::area(bool is_infinite) const {
    Box tiles;
    if (!is_infinite) {
        tiles = {0, 0, map_.root["width"].number(), map_.root["height"].number()};
    } else if (least_tile_.x <= most_tile_.x) {
        constexpr double chunk = 16;
        const auto chunk_start = [](int tile) { return std::floor(tile / chunk) * chunk; };
        const Corner first{chunk_start(least_tile_.x), chunk_start(least_tile_.y)};
        tiles = {first.x, first.y, chunk_start(most_tile_.x) + chunk - first.x,
                 chunk_start(most_tile_.y) + chunk - first.y};
    }
    const Box plain = screen_.area_of(tiles);
    const Box offsets = offsets_.bounds();
    const Corner before{std::ceil(-offsets.x), std::ceil(-offsets.y)};
    const auto whole_above = [](double pixels) { return std::ceil(pixels - 1e-9); };
    const Corner after{whole_above(offsets.x + offsets.width), whole_above(offsets.y + offsets.height)};
    return {plain.x - before.x, plain.y - before.y, plain.width + before.x + after.x,
            plain.height + before.y + after.y};
}

std::shared_ptr<const Art> TiledArt::finish(bool is_infinite) {
    const auto art = std::make_shared<Art>(Art{.area = area(is_infinite), .from_tiles = screen_.from_tiles()});
    for (Layer& layer : closed_) {
        if (layer.repeats_across || layer.repeats_down) repeat_image(layer, art->area);
    }
    art->cutouts = std::move(cutouts_.all);
    const auto layers = std::make_shared<const std::vector<Layer>>(std::move(closed_));
    art->each_sprite = [layers, stamps = std::move(stamps_), screen = screen_](const auto& take) {
        for (const Layer& layer : *layers) {
            const Colour colour = layer.colour();
            for (const Cell cell : layer.cells) {
                const Corner foot = screen.foot_of(layer.tile_of(cell));
                Sprite sprite = stamps[cell.stamp];
                sprite.place.origin.x += foot.x + layer.offset.x;
                sprite.place.origin.y += foot.y + layer.offset.y;
                sprite.tint = colour;
                take(sprite);
            }
            for (const auto& [y, sprite] : layer.sprites) take(sprite);
        }
    };
    return art;
}

}  // namespace mazekit::map
