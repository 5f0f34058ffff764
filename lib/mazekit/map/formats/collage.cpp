#include "mazekit/map/formats/collage.hpp"

#include <algorithm>

namespace mazekit::map {
namespace {

constexpr std::size_t most_sprites = 4'000'000;

bool has_area(const Box& box) {
    return box.width > 0 && box.height > 0 && std::isfinite(box.x + box.y + box.width + box.height);
}

/// Where a polygon's edges cross a level line, from the left.
std::vector<double> crossings_at(const Shape& polygon, double y) {
    std::vector<double> crossings;
    Corner from = polygon.corners.back();
    for (const Corner to : polygon.corners) {
        if ((from.y <= y) != (to.y <= y)) crossings.push_back(std::lerp(from.x, to.x, (y - from.y) / (to.y - from.y)));
        from = to;
    }
    std::ranges::sort(crossings);
    return crossings;
}

}  // namespace

Box common_part(const Box& a, const Box& b) {
    const double left = std::max(a.x, b.x);
    const double top = std::max(a.y, b.y);
    return {left, top, std::min(a.x + a.width, b.x + b.width) - left, std::min(a.y + a.height, b.y + b.height) - top};
}

void Collage::add(const std::string& path, const Box& part, const Transform& place, Colour tint) {
    if (++count_ > most_sprites) {
        throw BadMap(level_, "the level's art has more than the limit of 4,000,000 pieces; draw it with --plain",
                     rules::too_large);
    }
    const bool is_clear = (tint & 0xFF) == 0;
    if (is_clear || !has_area(part) || !has_area({place.origin.x, place.origin.y, std::abs(place.determinant())}))
        return;
    const auto [known, is_new] = numbers_[path].try_emplace({part.x, part.y, part.width, part.height}, cutouts_.size());
    if (is_new) cutouts_.push_back({path, part});
    sprites.push_back({known->second, place, tint});
}

void Collage::repeat(const std::string& path, const Box& part, const Box& box, Corner start, const Transform& place,
                     Colour tint) {
    if (!has_area(part) || !has_area(box)) return;
    const double left = start.x + std::floor((box.x - start.x) / part.width) * part.width;
    const double top = start.y + std::floor((box.y - start.y) / part.height) * part.height;
    if (!(left < box.x + box.width)) return;
    for (int row = 0; top + row * part.height < box.y + box.height; ++row) {
        for (int column = 0; left + column * part.width < box.x + box.width; ++column) {
            const Box copy{left + column * part.width, top + row * part.height, part.width, part.height};
            const Box shown = common_part(copy, box);
            const Box cut{part.x + shown.x - copy.x, part.y + shown.y - copy.y, shown.width, shown.height};
            add(path, cut, place * Transform::shift({shown.x, shown.y}), tint);
        }
    }
}

void Collage::fill(const Box& box, const Transform& place, Colour colour) {
    if (has_area(box)) add("", {}, place * Transform{{box.width, 0}, {0, box.height}, {box.x, box.y}}, colour);
}

/// In strips, which are a pixel high unless the polygon is very tall.
void Collage::fill(const Shape& polygon, Colour colour) {
    constexpr double most_strips = 2'048;
    const auto is_near = [](Corner corner) { return std::abs(corner.x) + std::abs(corner.y) < 1e12; };
    if (polygon.corners.size() < 3 || !std::ranges::all_of(polygon.corners, is_near)) return;
    const Box box = polygon.bounds();
    const double height = std::ceil((box.height + 1) / most_strips);
    for (int strip = 0; strip * height < box.height + 1; ++strip) {
        const double top = std::floor(box.y) + strip * height;
        const std::vector<double> ends = crossings_at(polygon, top + height / 2);
        for (std::size_t i = 0; i + 1 < ends.size(); i += 2)
            fill({ends[i], top, ends[i + 1] - ends[i], height}, {}, colour);
    }
}

void Collage::stroke(const Shape& shape, double width, Colour colour) {
    const std::vector<Corner>& corners = shape.corners;
    for (std::size_t i = shape.is_closed ? 0 : 1; i < corners.size(); ++i) {
        const Corner from = i == 0 ? corners.back() : corners[i - 1];
        const Corner step{corners[i].x - from.x, corners[i].y - from.y};
        const double length = std::hypot(step.x, step.y);
        if (length == 0) continue;
        const Corner along{step.x / length, step.y / length};
        fill({0, -width / 2, length, width}, {along, {-along.y, along.x}, from}, colour);
    }
}

Box Collage::bounds_of(const Sprite& sprite) const {
    const Box& part = cutouts_[sprite.cutout].part;
    return sprite.place(Shape::rectangle({0, 0, part.width, part.height})).bounds();
}

std::shared_ptr<const Art> Collage::finish(Art art) {
    art.cutouts = std::move(cutouts_);
    art.each_sprite = [all = std::move(sprites)](const std::function<void(const Sprite&)>& take) {
        for (const Sprite& sprite : all) take(sprite);
    };
    return std::make_shared<const Art>(std::move(art));
}

}  // namespace mazekit::map
