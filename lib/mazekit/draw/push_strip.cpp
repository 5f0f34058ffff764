#include "mazekit/draw/push_strip.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/draw/font.hpp"
#include "mazekit/draw/grid_svg.hpp"
#include "mazekit/draw/level_painter.hpp"
#include "mazekit/draw/palette.hpp"
#include "mazekit/draw/sheet.hpp"

namespace mazekit::draw {
namespace {

using Steps = std::span<const map::Step>;

/// Follows a way, and draws the world as it is at each stage.
class PushPlayer {
public:
    PushPlayer(const map::World& world, const std::vector<std::vector<Pieces>>& pieces, std::uint32_t colour)
        : world_(world), colour_(colour) {
        for (std::size_t level = 0; level < pieces.size(); ++level) {
            for (const Pieces& group : pieces[level]) add_pieces(level, group);
        }
        std::ranges::stable_sort(others_, {}, &Other::place);
    }

    /// The frame for a walk and the pushes that follow it. They are then made.
    Scene play(Steps walk, Steps pushes, const std::string& caption) {
        const map::Place start = !walk.empty() ? walk.front().from : !pushes.empty() ? pushes.front().from : player_;
        const map::Place focus = !pushes.empty() ? pushes.front().from : !walk.empty() ? walk.back().from : player_;
        look_at(focus, pushes);
        Scene frame = state_scene();
        // A walk that begins out of sight is shown with the player at its end.
        frame.add(dot_at(centre_in_frame(is_shown(start) ? start : focus), 6.5, ink(palette::player)));
        frame.add(moves_scene(walk, pushes));

        for (const Steps steps : {walk, pushes}) {
            for (const map::Step& step : steps) make(step);
        }
        return captioned(std::move(frame), caption);
    }

private:
    struct Other {
        map::Place place;
        const Pieces* pieces;
    };

    void add_pieces(std::size_t level, const Pieces& group) {
        const map::Roles roles = group.symbol->roles;
        const bool is_other = !group.is_ground && !roles.has({map::Role::crate, map::Role::player, map::Role::target});
        for (const map::Tile tile : group.tiles) {
            if (roles.has(map::Role::crate)) crates_.insert(world_.place(level, tile));
            if (is_other) others_.push_back({world_.place(level, tile), &group});
        }
    }

    [[nodiscard]] map::Place beyond(map::Place place, const map::Step& step) const {
        const std::size_t way = index_of(map::unit_steps, step.heading).value_or(map::directions.size());
        return place == map::nowhere || way >= map::directions.size() ? map::nowhere : world_.around(place)[way];
    }

    void make(const map::Step& step) {
        const map::Place next = beyond(step.from, step);
        player_ = next == map::nowhere ? step.from : next;
        visited_.insert({step.from, player_});
        if (!step.pushes) return;
        crates_.erase(next);
        crates_.insert(beyond(next, step));
    }

    /// Chooses the level and the tiles that the frame shows.
    void look_at(map::Place focus, Steps pushes) {
        constexpr int longest_whole = 50, margin = 8;
        const auto [level, tile] = world_.find(focus);
        level_ = level;
        const map::Point at = grid().point(tile);
        const map::Point heading = pushes.empty() ? map::Point{0, 0} : pushes.front().heading;
        const int length = static_cast<int>(pushes.size()) + 1;
        const auto range = [&](int from, int step, int size) {
            if (size <= longest_whole) return std::pair(0, size);
            const int to = from + step * length;
            return std::pair(std::max(0, std::min(from, to) - margin), std::min(size, std::max(from, to) + margin + 1));
        };
        std::tie(first_.x, end_.x) = range(at.x, heading.x, grid().width());
        std::tie(first_.y, end_.y) = range(at.y, heading.y, grid().height());
    }

    [[nodiscard]] const map::Grid& grid() const { return world_.levels()[level_]->grid; }

    [[nodiscard]] bool is_shown(map::Place place) const {
        const auto [level, tile] = world_.find(place);
        if (level != level_) return false;
        const map::Point at = grid().point(tile);
        return at.x >= first_.x && at.y >= first_.y && at.x < end_.x && at.y < end_.y;
    }

    [[nodiscard]] map::Corner centre_in_frame(map::Place place) const {
        const map::Point at = grid().point(world_.find(place).second);
        return {1.0 * (at.x - first_.x) * tile_size, 1.0 * (at.y - first_.y) * tile_size};
    }

    [[nodiscard]] Scene state_scene() const {
        Figure targets{.stroke = ink(palette::exit), .width = 1.5};
        Figure crates{.fill = ink(palette::ladder), .stroke = ink(palette::ladder), .width = 4};
        std::vector<map::Roles> roles;
        Scene things;
        for (int y = first_.y; y < end_.y; ++y) {
            for (int x = first_.x; x < end_.x; ++x) {
                const map::Place place = world_.place(level_, grid().tile({x, y}));
                const map::Corner at = centre_in_frame(place);
                roles.push_back(world_.roles(place));
                if (roles.back().has(map::Role::target))
                    targets.shapes.push_back(map::Shape::rectangle({at.x - 8.5, at.y - 8.5, 17, 17}));
                if (crates_.contains(place)) crates.shapes.push_back(map::Shape::rectangle({at.x - 4, at.y - 4, 8, 8}));
                for (const Other& other : std::ranges::equal_range(others_, place, {}, &Other::place)) {
                    if (!is_gone(other)) things.add(other_scene(*other.pieces), map::Transform::shift(at));
                }
            }
        }
        Scene scene = walls_scene(map::Grid(end_.x - first_.x, end_.y - first_.y, false, std::move(roles)));
        scene.add(std::move(things));
        scene.add(std::move(targets));
        scene.add(std::move(crates));
        return scene;
    }

    [[nodiscard]] bool is_gone(const Other& other) const {
        const map::Symbol& symbol = *other.pieces->symbol;
        return (symbol.is_key || symbol.is_door() || symbol.roles.has(map::Role::goal)) &&
               visited_.contains(other.place);
    }

    static Scene other_scene(const Pieces& pieces) {
        return pieces.look != nullptr ? look_scene(*pieces.look, {map::Corner()}) : key_sample(pieces, false);
    }

    [[nodiscard]] Scene moves_scene(Steps walk, Steps pushes) const {
        const auto stride = [](const map::Step& step, double length) {
            return map::Corner{step.heading.x * length, step.heading.y * length};
        };
        Footpath path;
        for (const map::Step& step : walk) {
            if (is_shown(step.from))
                path.add(centre_in_frame(step.from), stride(step, tile_size), &step == &walk.back());
        }
        Scene scene;
        scene.add(Figure{path.lines(), 0, ink(colour_), 2});
        if (pushes.empty()) return scene;

        const map::Step& push = pushes.front();
        const map::Transform facing{stride(push, tile_size), {}, centre_in_frame(push.from)};
        const map::Corner tip = facing({static_cast<double>(pushes.size()) + 1.15, 0});
        const std::vector<map::Shape> arrow{open_line({facing({1, 0}), tip}), arrowhead(tip, stride(push, 5))};
        scene.add(Figure{arrow, 0, ink(palette::night), 5.5});
        scene.add(Figure{arrow, 0, ink(palette::white), 3});
        return scene;
    }

    /// Scaled down, under its caption, with its top left at the origin.
    [[nodiscard]] Scene captioned(Scene picture, const std::string& caption) const {
        constexpr double caption_height = 18, largest_side = 600;
        const double width = (end_.x - first_.x) * tile_size;
        const double height = (end_.y - first_.y) * tile_size;
        const double scale = std::min(0.7, largest_side / std::max(width, height));
        const map::Level& level = *world_.levels()[level_];
        std::string text = caption;
        if (world_.levels().size() > 1) text += ", " + printable(caption_of(level));
        if (first_ != map::Point{0, 0}) text += ", from " + level.position(grid().tile(first_));

        Scene frame{.area = {0, 0, std::max(width * scale, text_width(text, 12)), height * scale + caption_height}};
        frame.add(Label{text, {0, 7}, 12, ink(palette::quiet)});
        frame.add(std::move(picture), map::Transform::shift({0, caption_height}) *
                                          map::Transform::scale({scale, scale}) *
                                          map::Transform::shift({tile_size / 2.0, tile_size / 2.0}));
        return frame;
    }

    const map::World& world_;
    std::uint32_t colour_;
    std::vector<Other> others_;  ///< in order of place
    std::set<map::Place> crates_;
    std::set<map::Place> visited_;
    map::Place player_ = 0;

    // What the frame in hand shows.
    std::size_t level_ = 0;
    map::Point first_;
    map::Point end_;
};

}  // namespace

PushStrip push_strip(const Way& way, const map::World& world, const std::vector<std::vector<Pieces>>& pieces) {
    constexpr double room = 0.8 * most_pixels;
    PushPlayer player(world, pieces, way.colour);
    PushStrip strip;
    double used = 0;
    for (auto walk = way.steps.begin();;) {
        const auto push = std::ranges::find_if(walk, way.steps.end(), &map::Step::pushes);
        const auto is_in_run = [&](const map::Step& step) { return step.pushes && step.heading == push->heading; };
        const auto end = std::find_if_not(push, way.steps.end(), is_in_run);
        const bool is_last = push == end;
        if (used < room) {
            const std::string caption = is_last ? "end" : std::to_string(strip.frames.size() + 1);
            const map::Box area = strip.frames.emplace_back(player.play({walk, push}, {push, end}, caption)).area;
            used += (area.width + tile_size) * (area.height + tile_size);
        } else if (!is_last) {
            ++strip.runs_left_out;
        }
        if (is_last) return strip;
        walk = end;
    }
}

}  // namespace mazekit::draw
