#include "mazekit/map/formats/godot/canvas.hpp"

#include <algorithm>

namespace mazekit::map::godot {

Tint Tint::of(const Value& colour, Tint otherwise) {
    if (!colour.is_set()) return otherwise;
    const std::vector<double> parts = colour.type() == "Color" ? colour.numbers() : std::vector<double>();
    if (parts.size() != 4) colour.refuse("a Color");
    return {{parts[0], parts[1], parts[2], parts[3]}};
}

Tint Tint::operator*(const Tint& other) const {
    Tint product;
    std::ranges::transform(parts, other.parts, product.parts.begin(), std::multiplies());
    return product;
}

Colour Tint::colour() const {
    Colour bytes = 0;
    for (const double part : parts) {
        const double share = part > 0 ? std::min(part, 1.0) : 0;
        bytes = bytes << 8 | static_cast<Colour>(std::lround(255 * share));
    }
    return bytes;
}

const Texture& Canvas::texture(const Value& use) {
    const bool is_declared = use.type() == "ExtResource" || use.type() == "SubResource";
    const auto [known, is_new] = textures_.try_emplace(is_declared ? &use.file().declaration(use) : nullptr);
    Texture& texture = known->second;
    if (!is_new || !is_declared) return texture;
    texture = read_texture(use, loader);
    if (!texture.path.empty()) texture.path = loader.on_disk(texture.path);
    return texture;
}

void Canvas::draw(const Texture& texture, const Box& region, const Transform& place, const Tint& tint) {
    const Box shown = texture.painted ? common_part(region, *texture.painted) : region;
    if (texture.path.empty() || shown.width <= 0 || shown.height <= 0) return;
    const double scale = texture.scale;
    const Box part{(shown.x + texture.origin.x) / scale, (shown.y + texture.origin.y) / scale, shown.width / scale,
                   shown.height / scale};
    const Transform from_part{{scale, 0}, {0, scale}, {shown.x - region.x, shown.y - region.y}};
    add(texture.path, part, place * from_part, tint.colour());
}

Transform centred_and_flipped(Corner size, Flips flips) {
    return Transform::of(flips) * Transform::shift({-size.x / 2, -size.y / 2});
}

}  // namespace mazekit::map::godot
