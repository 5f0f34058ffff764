#include "mazekit/draw/way.hpp"

#include <cmath>

#include "mazekit/core/text.hpp"
#include "mazekit/draw/palette.hpp"

namespace mazekit::draw {
namespace {

/// With a dark edge, to stand out from any art.
void add_trail(Scene& scene, Figure figure) {
    scene.add(Figure{figure.shapes, 0, ink(palette::night, 0xB0), figure.width + 2, figure.dash});
    scene.add(std::move(figure));
}

/// A dot ends each step.
Scene arcs_scene(const Way& way, const Sheet& sheet) {
    Scene scene;
    for (const map::Step& step : way.steps) {
        const std::vector<map::Corner> path = sheet.path(step);
        if (path.empty()) continue;
        add_trail(scene, {{open_line(path)}, 0, ink(way.colour), 2, 0, std::string(step.name)});
        scene.add(dot_at(path.back(), 2.5, ink(way.colour)));
    }
    return scene;
}

}  // namespace

Way way_of(const map::Verdict& verdict) {
    if (const auto* softlock = std::get_if<map::Softlock>(&verdict.problem))
        return {softlock->steps, "softlock in " + counted(softlock->steps.size(), "move"), palette::warning};
    if (const auto* found = std::get_if<map::SequenceBreak>(&verdict.problem))
        return {found->steps, "sequence break in " + counted(found->steps.size(), "move"), palette::warning};
    return {verdict.steps, "won in " + counted(verdict.steps.size(), "move"), palette::way};
}

map::Shape arrowhead(map::Corner at, map::Corner ahead) {
    const map::Transform facing{ahead, {-ahead.y, ahead.x}, at};
    return facing(open_line({{-1, -1}, {0, 0}, {-1, 1}}));
}

void Footpath::add(map::Corner from, map::Corner stride, bool has_arrow) {
    constexpr double aside = 0.15;
    const map::Transform facing{stride, {-stride.y, stride.x}, from};
    const bool goes_on = !lines_.empty() && std::hypot(from.x - end_.x, from.y - end_.y) < 0.01;
    if (!goes_on) lines_.push_back(open_line({}));
    std::vector<map::Corner>& corners = lines_.back().corners;
    if (goes_on && stride == stride_) {
        corners.pop_back();
    } else {
        corners.push_back(facing({aside, aside}));
    }
    corners.push_back(facing({1 - aside, aside}));
    if (has_arrow) arrows_.push_back(arrowhead(facing({0.6, aside}), facing.turned({0.125, 0})));
    end_ = facing({1, 0});
    stride_ = stride;
}

std::vector<map::Shape> Footpath::lines() const {
    std::vector<map::Shape> all = lines_;
    all.insert(all.end(), arrows_.begin(), arrows_.end());
    return all;
}

Scene way_scene(const Way& way, const Sheet& sheet) {
    if (way.steps.empty()) return {};
    if (!way.steps.front().name.empty()) return arcs_scene(way, sheet);
    Footpath path;
    for (std::size_t i = 0; i < way.steps.size(); ++i) {
        const map::Step& step = way.steps[i];
        const bool turns_next = i + 1 == way.steps.size() || way.steps[i + 1].letter != step.letter;
        path.add(sheet.centre(step.from), sheet.stride(step), turns_next || i % 8 == 0);
    }
    Scene scene;
    add_trail(scene, {path.lines(), 0, ink(way.colour), std::max(1.2, sheet.view(0).tile() / 16), 0, way.caption});
    return scene;
}

Scene jump_scene(const map::Step& jump, std::uint32_t colour, const Sheet& sheet, double width) {
    const auto feet_on = [&](map::Place place) {
        const map::Corner down = sheet.view_at(place).from_plain.turned({0, 10});
        return map::Corner{sheet.centre(place).x + down.x, sheet.centre(place).y + down.y};
    };
    const std::vector<map::Corner> arc = jump.path.empty() ? std::vector{feet_on(jump.from)} : sheet.path(jump);
    const map::Corner goal = feet_on(jump.to);
    Scene scene;
    add_trail(scene, {{open_line(arc)}, 0, ink(colour), width});
    add_trail(scene, {{open_line({arc.back(), goal})}, 0, ink(colour), width, 2 * width});
    scene.add(dot_at(goal, 1.5 * width, ink(colour)));
    return scene;
}

}  // namespace mazekit::draw
