#include "mazekit/draw/scene.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "mazekit/draw/pixels.hpp"

namespace mazekit::draw {

void Scene::add(Figure figure) {
    if (!figure.shapes.empty()) items.emplace_back(std::move(figure));
}

void Scene::add(Scene part, const map::Transform& place) {
    const double zoom = zoom_of(place);
    for (Item& item : part.items) {
        if (auto* figure = std::get_if<Figure>(&item)) {
            for (map::Shape& shape : figure->shapes) shape = place(std::move(shape));
            figure->width *= zoom;
            figure->dash *= zoom;
        } else if (auto* label = std::get_if<Label>(&item)) {
            label->at = place(label->at);
            label->size *= zoom;
        } else {
            auto& inset = std::get<Inset>(item);
            inset.place = place * inset.place;
        }
        items.push_back(std::move(item));
    }
}

map::Shape open_line(std::vector<map::Corner> corners) { return {std::move(corners), false}; }

map::Shape circle_at(map::Corner centre, double radius) {
    constexpr int sides = 32;
    map::Shape circle;
    for (int i = 0; i < sides; ++i) {
        const double angle = 2 * std::numbers::pi * i / sides;
        circle.corners.push_back({centre.x + radius * std::cos(angle), centre.y + radius * std::sin(angle)});
    }
    return circle;
}

Figure dot_at(map::Corner centre, double radius, map::Colour colour) {
    return {.shapes = {open_line({centre})}, .stroke = colour, .width = 2 * radius};
}

Figure rounded_box(const map::Box& box, double radius, map::Colour colour) {
    return {{map::Shape::rectangle(padded(box, -radius))}, colour, colour, 2 * radius};
}

map::Box padded(const map::Box& box, double margin) {
    return {box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}

map::Box bounds_of(const map::Box& box, const map::Transform& place) {
    return place(map::Shape::rectangle(box)).bounds();
}

double zoom_of(const map::Transform& place) { return std::sqrt(std::abs(place.determinant())); }

double scale_within(const map::Box& area, double pixels) {
    constexpr double longest_side = 32'000;
    return std::min(
        {1.0, std::sqrt(pixels / (area.width * area.height)), longest_side / std::max(area.width, area.height)});
}

Inset coarser(const Inset& inset, double scale) {
    const Bitmap& fine = inset.bitmap;
    const double width = std::max(1.0, std::round(fine.width * scale));
    const double height = std::max(1.0, std::round(fine.height * scale));
    const map::Corner step{fine.width / width, fine.height / height};
    return {shrink(Pixels::of(fine), static_cast<int>(width), static_cast<int>(height), step),
            inset.place * map::Transform::scale(step)};
}

}  // namespace mazekit::draw
