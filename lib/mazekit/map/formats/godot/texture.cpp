#include "mazekit/map/formats/godot/texture.hpp"

#include <cmath>

#include "mazekit/core/limits.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/map/formats/map_file.hpp"

namespace mazekit::map::godot {
namespace {

/// Godot draws an SVG at the scale that its .import file gives.
double import_scale(const std::string& path) {
    const SourcePtr settings = has_extension(path, {".svg"}) ? peek_source(path + ".import") : nullptr;
    return settings ? File(settings)["params"]["svg/scale"].number(1) : 1;
}

Texture read_image(const std::string& path, Loader& loader) {
    const std::optional<ImageSize> size = loader.assets.image_size(loader.on_disk(path));
    if (!size) return {path};
    const double scale = import_scale(loader.on_disk(path));
    const Corner scaled{std::round(size->width * scale), std::round(size->height * scale)};
    return {.path = path, .size = scaled, .scale = scale};
}

/// What an AtlasTexture shows of another.
Texture cut_from(Texture texture, Box region, const Box& margin) {
    if (region.width == 0 && region.height == 0) {
        if (!texture.size) return texture;
        region = {region.x, region.y, texture.size->x, texture.size->y};
    }
    texture.size = {region.width + margin.width, region.height + margin.height};
    texture.origin = {texture.origin.x + region.x - margin.x, texture.origin.y + region.y - margin.y};
    texture.painted = {margin.x, margin.y, region.width, region.height};
    return texture;
}

Texture unwrap_texture(const Value& use, Loader& loader, std::size_t depth) {
    if (depth > limits::template_chain) throw BadMap(use.spot(), "this texture is made of itself");
    const Section* resource = loader.resource(use);
    if (resource == nullptr) return use.type() == "ExtResource" ? read_image(loader.path_of(use), loader) : Texture();
    const auto inner = [&](std::string_view key) {
        return (*resource)[key].is_set() ? unwrap_texture((*resource)[key], loader, depth + 1) : Texture();
    };
    const std::string type = loader.type_of(use);
    if (type == "PlaceholderTexture2D") return {"", (*resource)["size"].vector({1, 1})};
    if (type == "CanvasTexture") return inner("diffuse_texture");
    if (type != "AtlasTexture") return {};
    return cut_from(inner("atlas"), (*resource)["region"].rectangle(), (*resource)["margin"].rectangle());
}

}  // namespace

Texture read_texture(const Value& use, Loader& loader) { return unwrap_texture(use, loader, 0); }

}  // namespace mazekit::map::godot
