#include "mazekit/map/formats/ldtk_tileset.hpp"

#include <fmt/format.h>

#include <cmath>

#include "mazekit/core/document.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::map {

LdtkTileset::LdtkTileset(Json definition, std::optional<ImageSize> image)
    : definition_(std::move(definition)), image_(image) {
    for (const Json& custom : definition_["customData"].items()) {
        Json& properties = properties_[custom["tileId"].number()];
        const Json parsed = parse_json(custom["data"].text()).value_or(Json());
        if (parsed.is_object()) properties = parsed;
        properties.set("customData", custom["data"]);
    }
    for (const Json& tag : definition_["enumTags"].items()) {
        for (const Json& tile : tag["tileIds"].items()) properties_[tile.number()].set(tag["enumValueId"].text(), true);
    }
}

Traits LdtkTileset::traits_of(int id) const {
    return {.tileset = definition_["identifier"].text(),
            .tile = id,
            .properties = properties_.contains(id) ? properties_.at(id) : Json()};
}

std::optional<std::string> LdtkTileset::problem_with(int id) const {
    const std::string& name = definition_["identifier"].text();
    const double columns = definition_["__cWid"].number(), count = columns * definition_["__cHei"].number();
    if (count <= 0) return std::nullopt;
    if (id >= count) return fmt::format("the tileset {} has no tile {}", quote(name), id);

    // LDtk keeps a tile that the image's edge cuts short.
    const auto start = [&](double cell) {
        return definition_["padding"].number() +
               cell * (definition_["tileGridSize"].number() + definition_["spacing"].number());
    };
    if (!image_ || (start(std::fmod(id, columns)) < image_->width && start(std::floor(id / columns)) < image_->height))
        return std::nullopt;
    return fmt::format(
        "tile {} of the tileset {} lies outside its image, which is {} by {} pixels; erase it wherever it is used, or "
        "restore the image",
        id, quote(name), image_->width, image_->height);
}

}  // namespace mazekit::map
