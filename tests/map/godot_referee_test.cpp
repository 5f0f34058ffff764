// The real Godot writes seeded levels with tests/godot/referee.gd, and says what it finds in them. So must we.
#include <fmt/format.h>

#include <cmath>
#include <map>
#include <set>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/formats/assets.hpp"
#include "mazekit/map/formats/editor_level.hpp"
#include "mazekit/map/load/level_files.hpp"
#include "mazekit/map/world/sides.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test {
namespace godot_referee {

using map::Corner;
using map::Shape;
using Shapes = std::vector<Shape>;

/// In pixels. Both sides make curves of straight lines, and Godot reckons in floats.
constexpr double tolerance = 0.2;

Corner corner_of(const Json& pair) { return {pair.items().at(0).number(), pair.items().at(1).number()}; }

Shapes shapes_of(const Json& list) {
    return collect(list.items(), [](const Json& shape) {
        return Shape{collect(shape["corners"].items(), corner_of), shape["closed"].boolean()};
    });
}

double distance_to_segment(Corner point, Corner from, Corner to) {
    const Corner along{to.x - from.x, to.y - from.y};
    const Corner off{point.x - from.x, point.y - from.y};
    const double squared = along.x * along.x + along.y * along.y;
    const double share = squared == 0 ? 0 : std::clamp((off.x * along.x + off.y * along.y) / squared, 0.0, 1.0);
    return std::hypot(off.x - share * along.x, off.y - share * along.y);
}

bool is_on_an_edge(Corner point, const Shapes& shapes, double within) {
    for (const auto& [corners, is_closed] : shapes) {
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Corner last = is_closed ? corners.front() : corners.back();
            const Corner next = i + 1 < corners.size() ? corners[i + 1] : last;
            if (distance_to_segment(point, corners[i], next) <= within) return true;
        }
    }
    return false;
}

bool has_corners_on(const Shapes& shapes, const Shapes& others, double within) {
    return std::ranges::all_of(shapes, [&](const Shape& shape) {
        return std::ranges::all_of(shape.corners, [&](Corner corner) { return is_on_an_edge(corner, others, within); });
    });
}

double area_of(const Shapes& shapes) {
    double area = 0;
    for (const auto& [corners, is_closed] : shapes) {
        double twice = 0;
        for (std::size_t i = 0; is_closed && i < corners.size(); ++i) {
            const Corner next = corners[(i + 1) % corners.size()];
            twice += corners[i].x * next.y - next.x * corners[i].y;
        }
        area += std::abs(twice) / 2;
    }
    return area;
}

/// However they are cut up: Godot makes convex pieces of a polygon.
bool are_alike(const Shapes& ours, const Shapes& godots, double within = tolerance) {
    return has_corners_on(ours, godots, within) && has_corners_on(godots, ours, within) &&
           std::abs(area_of(ours) - area_of(godots)) <= 0.01 * area_of(godots) + 1;
}

std::string spelled(const Shapes& shapes) {
    std::string text;
    for (const Shape& shape : shapes) {
        const map::Box box = shape.bounds();
        text += fmt::format("[{} corners, {:.1f} by {:.1f} at {:.1f}, {:.1f}]", shape.corners.size(), box.width,
                            box.height, box.x, box.y);
    }
    return text;
}

/// One level, as our reader and as Godot have it.
class Comparison {
public:
    explicit Comparison(Json answer) : answer_(std::move(answer)) {
        Findings findings;
        const map::LevelFile file = map::find_levels({{{answer_["file"].text()}}}, findings).files.at(0);
        map::Assets assets(file.legend);
        file.read_editor_levels([&](map::EditorLevel level) { read_ = std::move(level); }, assets, findings);
        file.read_wanted([&](map::LevelPtr level) { level_ = std::move(level); }, findings);
        REQUIRE(messages(findings) == "");
        REQUIRE(level_ != nullptr);
    }

    /// For square tiles.
    void check_cells() const {
        std::vector<Cell> ours = cells();
        for (const Json& godots : answer_["cells"].items()) {
            INFO("the cell ", godots["cell"], " of ", godots["values"]["layer"]);
            const auto found = std::ranges::find_if(ours, [&](const Cell& cell) { return is_same(cell, godots); });
            CHECK(found != ours.end());
            if (found == ours.end()) continue;
            check_values(found->traits, godots["values"]);
            if (found->traits.collides) check_shapes(found->shapes, godots["shapes"]);
            ours.erase(found);
        }
        CHECK(ours.size() == 0);
    }

    /// For square tiles.
    void check_things() const {
        std::vector<map::EditorObject> ours = read_.objects;
        std::erase_if(ours, [](const map::EditorObject& object) { return !contains(object.traits->tags, "thing"); });
        for (const Json& godots : answer_["things"].items()) {
            INFO("the node ", godots["path"], " at ", godots["position"]);
            const auto found = std::ranges::find_if(ours, [&](const auto& object) { return is_same(object, godots); });
            CHECK(found != ours.end());
            if (found == ours.end()) continue;
            check_values(*found->traits, godots["values"]);
            if (!borrows_shapes(*found, godots)) check_shapes(shapes_in(*found), godots["shapes"]);
            check_track(found->track, godots["track"]);
            ours.erase(found);
        }
        CHECK(collect(ours, &map::EditorObject::id) == Texts{});
    }

    /// That findings would give Godot's numbers for the cells, for their neighbours, and for those that things are on.
    void check_grid() const {
        std::map<map::Tile, std::string> cells;
        for (const map::Thing& floor : level_->things(map::Role::floor)) cells[floor.tile] = cell_in_findings(floor);
        Texts ours;
        for (const auto& [tile, cell] : cells) {
            ours.push_back(cell);
            for (const map::Place next : map::sides(*level_, tile)) {
                if (cells.contains(next)) ours.push_back(cell + " is beside " + cells.at(next));
            }
        }
        for (const map::Thing& goal : level_->things(map::Role::goal)) {
            ours.push_back(goal.object->traits->name + " is on " + cell_in_findings(goal));
            CHECK(cells[goal.tile] == cell_in_findings(goal));
        }

        Texts godots;
        for (const Json& cell : answer_["cells"].items()) {
            godots.push_back(to_text(cell["cell"]));
            for (const Json& next : cell["neighbours"].items())
                godots.push_back(to_text(cell["cell"]) + " is beside " + to_text(next));
        }
        for (const Json& thing : answer_["things"].items())
            godots.push_back(thing["values"]["name"].text() + " is on " + to_text(thing["cell"]));
        CHECK(without(ours, godots) == Texts{});
        CHECK(without(godots, ours) == Texts{});
    }

private:
    struct Cell {
        map::Traits traits;
        Shapes shapes;
        Json at;  ///< null for one that is off the level's grid
    };

    static Texts without(Texts texts, const Texts& others) {
        const std::set<std::string> dropped(others.begin(), others.end());
        std::erase_if(texts, [&](const std::string& text) { return dropped.contains(text); });
        return texts;
    }

    [[nodiscard]] std::string cell_in_findings(const map::Thing& thing) const {
        const auto [x, y] = level_->spot(thing).in_level->tile.value();
        return to_text(Json::array({x, y}));
    }

    [[nodiscard]] std::vector<Cell> cells() const {
        std::vector<Cell> all;
        for (const map::EditorLayer& layer : read_.layers) {
            for (const map::Patch& patch : layer.patches) {
                for (int i = 0; i < std::ssize(patch.numbers.values); ++i) {
                    const std::uint32_t number = patch.numbers.values[i];
                    if (number == 0 || layer.kind_of(number).traits == nullptr) continue;
                    all.push_back(
                        cell_of(layer, number, {patch.corner.x + i % patch.width, patch.corner.y + i / patch.width}));
                }
            }
        }
        for (const map::EditorObject& object : read_.objects) {
            if (object.traits->tile) all.push_back({*object.traits, shapes_in(object)});
        }
        return all;
    }

    static Cell cell_of(const map::EditorLayer& layer, std::uint32_t number, map::Point at) {
        const map::TileKind kind = layer.kind_of(number);
        Cell cell{*kind.traits, layer.shapes_of(number), Json::array({at.x, at.y})};
        cell.traits.layer = layer.name;
        cell.traits.tile = kind.tile;
        for (Shape& shape : cell.shapes) shape = shape.moved(corner_of(cell.at));
        return cell;
    }

    static Shapes shapes_in(const map::EditorObject& object) {
        return object.collision.empty() ? Shapes{object.outline.shape} : object.collision;
    }

    /// Which of its inner bodies an instance stands for is our choice and not Godot's, so any whole ones will do.
    [[nodiscard]] bool borrows_shapes(const map::EditorObject& object, const Json& godots) const {
        const Shapes ours = in_pixels(shapes_in(object));
        Shapes borrowed;
        for (const Shapes& body : collect(godots["inner_bodies"].items(), shapes_of)) {
            if (has_corners_on(body, ours, tolerance)) borrowed.insert(borrowed.end(), body.begin(), body.end());
        }
        return has_corners_on(ours, borrowed, tolerance);
    }

    /// One that is off the grid is known by its collision shapes, or else by its centre.
    [[nodiscard]] bool is_same(const Cell& cell, const Json& godots) const {
        if (cell.traits.layer != godots["values"]["layer"].text()) return false;
        if (!cell.at.is_null()) return cell.at == godots["cell"];
        if (cell.traits.collides) return are_alike(in_pixels(cell.shapes), shapes_of(godots["shapes"]));
        const map::Box box = map::frame_of(in_pixels(cell.shapes)).bounds();
        const Corner centre = corner_of(godots["centre"]);
        return std::hypot(box.x + box.width / 2 - centre.x, box.y + box.height / 2 - centre.y) < tolerance;
    }

    /// A scene that is a tile has no path in its file, so it is known by where it is.
    [[nodiscard]] bool is_same(const map::EditorObject& object, const Json& godots) const {
        if (!godots["path"].text().empty()) return object.id == godots["path"].text();
        return are_alike(in_pixels(shapes_in(object)), shapes_of(godots["shapes"]));
    }

    /// Godot says where the centres of the cells 0, 0 and 1, 0 and 0, 1 are.
    [[nodiscard]] Corner in_pixels(Corner tiles) const {
        const std::vector<Corner> centres = collect(answer_["centres"].items(), corner_of);
        const auto along = [&](double Corner::* axis) {
            const double first = centres[0].*axis;
            return first + (tiles.x - 0.5) * (centres[1].*axis - first) + (tiles.y - 0.5) * (centres[2].*axis - first);
        };
        return {along(&Corner::x), along(&Corner::y)};
    }

    [[nodiscard]] Shapes in_pixels(Shapes shapes) const {
        for (Shape& shape : shapes) {
            for (Corner& corner : shape.corners) corner = in_pixels(corner);
        }
        return shapes;
    }

    void check_values(const map::Traits& traits, const Json& godots) const {
        for (const auto& [name, value] : godots.members()) {
            INFO(name);
            CHECK(read_.value_of(name, traits, {}) == value);
        }
    }

    void check_shapes(const Shapes& in_tiles, const Json& answer) const {
        const Shapes ours = in_pixels(in_tiles);
        const Shapes godots = shapes_of(answer);
        CHECK_MESSAGE(are_alike(ours, godots), spelled(ours), " is not ", spelled(godots));
    }

    void check_track(const std::vector<Corner>& in_tiles, const Json& answer) const {
        constexpr double within = 1;  // Godot's samples cut the corners
        CHECK(in_tiles.empty() == answer.items().empty());
        if (in_tiles.empty() || answer.items().empty()) return;
        const Shapes ours = in_pixels(Shapes{{in_tiles, false}});
        const Shapes godots{Shape{collect(answer.items(), corner_of), false}.moved(in_pixels(Corner()))};
        CHECK_MESSAGE(are_alike(ours, godots, within), "the track ", spelled(ours), " is not ", spelled(godots));
    }

    Json answer_;
    map::EditorLevel read_;
    map::LevelPtr level_;
};

/// Godot makes the working folder a project of levels.
Json ask_godot(const std::string& families) {
    REQUIRE_MESSAGE(std::getenv("GODOT") != nullptr, "set GODOT to a Godot 4 program, as `make test` does");
    write("project.godot", "config_version=5\n");
    REQUIRE(run("cp -r $SAMPLES/../tests/godot referee").exit == 0);
    // Godot keeps its logs under the home folder. It runs on after an error in a script, so it gets a last frame.
    const Output output =
        run("unset XDG_DATA_HOME XDG_CONFIG_HOME XDG_CACHE_HOME; HOME=$PWD/.home \"$GODOT\" --headless --fixed-fps 60 "
            "--quit-after 5000 --script res://referee/referee.gd -- " +
            families);
    REQUIRE_MESSAGE(output.exit == 0, output.err);
    REQUIRE_MESSAGE(!output.says("ERROR"), output.err);
    return json(read("answers.json"));
}

TEST_CASE_FIXTURE(Sandbox, "Godot finds the same cells, shapes, values and tracks in the levels that it writes") {
    const Json answers = ask_godot("tiles 24 turned 6 grids 48 nodes 30 classes 1 moved 2 tracks 29");
    REQUIRE(answers.items().size() == 140);
    for (const char* form : {"layer_2/tile_data", "PackedByteArray(0", "PackedByteArray(\\\"", "scenes/7/scene",
                             "size_in_atlas", "^.editable", "top_level = true", "disabled = true"})
        CHECK_MESSAGE(run(fmt::format("grep -rq --include='*.tscn' \"{}\" .", form)).exit == 0, form);

    write("legend.json", R"({"files": "level.tscn", "symbols": {
        "thing": {"role": "goal", "when": "tag.thing"}, "cell": {"role": "floor", "when": "tile >= 0"}}})");
    for (const Json& answer : answers.items()) {
        const std::string& file = answer["file"].text();
        INFO(file);
        const Comparison comparison(answer);
        if (file.starts_with("grids/")) {
            comparison.check_grid();
        } else {
            comparison.check_cells();
            comparison.check_things();
        }
    }
}

}  // namespace godot_referee
}  // namespace mazekit::test
