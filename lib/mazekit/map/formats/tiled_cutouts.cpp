#include "mazekit/map/formats/tiled_cutouts.hpp"

#include <bit>
#include <charconv>
#include <cmath>

#include "mazekit/core/paths.hpp"

namespace mazekit::map {
namespace {

/// A folder is no image, so this is hatched.
Cutout missing_picture(Corner size) { return {".", {0, 0, size.x, size.y}}; }

}  // namespace

std::optional<Colour> parse_tiled_colour(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    if (text.size() != 6 && text.size() != 8) return std::nullopt;
    Colour colour = 0;
    const char* const end = std::to_address(text.end());
    if (std::from_chars(std::to_address(text.begin()), end, colour, 16).ptr != end) return std::nullopt;
    return std::rotl(text.size() == 6 ? colour | 0xFF000000 : colour, 8);
}

const TiledCutouts::Picture& TiledCutouts::of(const Tilesets::Found& tile) {
    const bool is_known = tile.entry != nullptr;
    const auto [place, is_new] = known_.try_emplace({is_known ? tile.tileset : nullptr, is_known ? tile.id : 0});
    Picture& picture = place->second;
    if (!is_new) return picture;
    Cutout cutout = is_known ? still(*tile.tileset, tile.id) : missing_picture(usual_size_);
    picture = {static_cast<std::uint32_t>(all.size()), {cutout.part.width, cutout.part.height}};
    if (is_known) {
        const Json::Array& frames = written_tile(*tile.tileset, tile.id)["animation"].items();
        const double first = frames.empty() ? -1 : frames[0]["tileid"].number(-1);
        if (first >= 0 && first <= tile_number_bits) cutout = still(*tile.tileset, static_cast<std::uint32_t>(first));
    }
    picture.fit = Transform::scale({picture.size.x / cutout.part.width, picture.size.y / cutout.part.height});
    all.push_back(std::move(cutout));
    return picture;
}

Cutout TiledCutouts::whole_image(const Json& holder, const std::string& folder) const {
    Corner size{holder["imagewidth"].number(), holder["imageheight"].number()};
    if (size.x < 1 || size.y < 1) size = usual_size_;
    if (holder["image"].text().empty()) return missing_picture(size);
    const std::string path = path_in(folder, holder["image"].text());
    if (const auto today = assets_.image_size(path))
        size = {static_cast<double>(today->width), static_cast<double>(today->height)};
    return {path, {0, 0, size.x, size.y}, parse_tiled_colour(holder["transparentcolor"].text())};
}

Cutout TiledCutouts::still(const Tileset& tileset, std::uint32_t id) {
    if (const Json& tile = written_tile(tileset, id); tile.has("image")) {
        Cutout cutout = whole_image(tile, tileset.folder);
        const Box part{tile["x"].number(), tile["y"].number(), tile["width"].number(), tile["height"].number()};
        if (part.width >= 1 && part.height >= 1) cutout.part = part;
        return cutout;
    }
    const Corner size = tileset.plain.size;
    if (size.x < 1 || size.y < 1) return missing_picture(usual_size_);
    Cutout cutout = whole_image(tileset.written, tileset.folder);
    const double margin = tileset.written["margin"].number();
    const double spacing = tileset.written["spacing"].number();
    const Corner step{size.x + spacing, size.y + spacing};
    const double columns = std::floor((cutout.part.width - margin + spacing) / step.x);
    if (!(columns >= 1) || id >= tileset.count_in_image) return missing_picture(size);
    cutout.part = {margin + std::fmod(id, columns) * step.x, margin + std::floor(id / columns) * step.y, size.x,
                   size.y};
    return cutout;
}

const Json& TiledCutouts::written_tile(const Tileset& tileset, std::uint32_t id) {
    const auto [tiles, is_new] = written_tiles_.try_emplace(&tileset);
    if (is_new) {
        for (const Json& tile : tileset.written["tiles"].items()) tiles->second[tile["id"].number()] = tile;
    }
    return tiles->second[id];
}

}  // namespace mazekit::map
