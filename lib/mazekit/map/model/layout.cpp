#include "mazekit/map/model/layout.hpp"

#include <cassert>
#include <utility>

#include "mazekit/core/ranges.hpp"

namespace mazekit::map {
namespace {

class GridLayout {
public:
    GridLayout(Level& level, int width, int height)
        : level_(level),
          width_(width),
          height_(height),
          of_symbol_(collect(level.legend->symbols, &Symbol::roles)),
          roles_(std::size_t(width) * height) {
        for (const Symbol& symbol : level.legend->symbols) {
            if (symbol.one_way != Direction::none) of_symbol_[symbol.id] |= Role::one_way;
        }
        if (!level.is_text) of_symbol_[Legend::nothing] = {};
    }

    void run() {
        for (const Layer& layer : level_.layers) add_layer(layer);
        // What is sought comes last, since it may be a wall itself and only the others can cut it.
        std::vector<Object*> sought;
        for (Object& object : level_.objects) {
            const Symbol& symbol = level_.legend->symbols[object.symbol];
            const bool may_be_cut = object.tiles.size() > 1 && is_sought(symbol) && !symbol.is_door();
            may_be_cut ? sought.push_back(&object) : add_object(object);
        }
        open_walls();
        for (Object* object : sought) cut_at_walls(*object);
        for (const Object* object : sought) add_object(*object);
        if (!sought.empty()) open_walls();

        level_.grid = {width_, height_, level_.legend->wrap, std::move(roles_)};
        for (Tile tile = 0; tile < level_.fences.size(); ++tile) {
            for (const Direction way : level_.fences[tile]) level_.grid.close_exit(tile, way);
        }
    }

private:
    static Point beside(Point at, Direction way) {
        return {at.x + unit_steps[index(way)].x, at.y + unit_steps[index(way)].y};
    }
    [[nodiscard]] bool contains(Point at) const { return at.x >= 0 && at.y >= 0 && at.x < width_ && at.y < height_; }
    [[nodiscard]] Tile tile_at(Point at) const { return at.y * width_ + at.x; }
    [[nodiscard]] Point point_of(Tile tile) const {
        return {static_cast<int>(tile) % width_, static_cast<int>(tile) / width_};
    }

    void add_layer(const Layer& layer) {
        assert(layer.symbols.size() == roles_.size());
        const Tile size = static_cast<Tile>(roles_.size());
        if (layer.form_numbers.empty()) {
            for (Tile tile = 0; tile < size; ++tile) roles_[tile] |= of_symbol_[layer.symbols[tile]];
            return;
        }
        for (Tile tile = 0; tile < size; ++tile) {
            Roles own = of_symbol_[layer.symbols[tile]];
            if (const Form* form = layer.form_at(tile); form != nullptr && own.has(Role::wall)) {
                add_wall(form->footprint, point_of(tile));
                own.remove(Role::wall);
            }
            roles_[tile] |= own;
        }
    }

    void add_object(const Object& object) {
        if (level_.is_text) roles_[object.middle] = {};  // its cell is `nothing`, but is no gap to be walled up
        // Whatever its size, a thing that moves starts on one tile.
        constexpr Roles moving{Role::player, Role::enemy, Role::ghost, Role::caged, Role::crate};
        Roles fixed = of_symbol_[object.symbol];
        roles_[object.middle] |= fixed.only(moving);
        fixed.remove(moving);
        if (fixed.has(Role::wall) && !object.fills_tile) {
            add_wall(footprint_of(object.shapes(), {}, width_, height_), {});
            fixed.remove(Role::wall);
        }
        for (const Tile tile : object.tiles) roles_[tile] |= fixed;
    }

    void add_wall(const Footprint& footprint, Point origin) {
        const auto placed = [&](Point at) { return Point{origin.x + at.x, origin.y + at.y}; };
        for (const Point at : footprint.tiles) {
            if (contains(placed(at))) roles_[tile_at(placed(at))] |= Role::wall;
        }
        for (const auto& [from, way] : footprint.steps) set_fence(placed(from), way, true);
    }

    /// For both ends of the step.
    void set_fence(Point from, Direction way, bool is_there) {
        if (!is_there && level_.fences.empty()) return;
        for (const auto& [at, out] : {std::pair(from, way), std::pair(beside(from, way), opposite(way))}) {
            if (!contains(at)) continue;
            level_.fences.resize(roles_.size());
            DirectionSet& fences = level_.fences[tile_at(at)];
            fences = is_there ? DirectionSet{fences.bits | 1U << index(out)} : fences.without(out);
        }
    }

    void open_walls() {
        const auto open_at = [&](Point at) {
            if (level_.legend->wrap || contains(at))
                roles_[tile_at({(at.x + width_) % width_, (at.y + height_) % height_})].remove(solid);
        };
        const auto open = [&](const Thing& thing) {
            for (const Tile tile : thing.tiles()) {
                const Point at = point_of(tile);
                open_at(at);
                for (const Direction way : directions) {
                    set_fence(at, way, false);
                    if (thing.symbol->opens_walls && thing.symbol->beside) open_at(beside(at, way));
                }
            }
        };
        // A doorway that is drawn on a wall is gone through by walking into it.
        const auto is_doorway = [](const Symbol& symbol) { return symbol.beside && symbol.roles.has(Role::link); };
        level_.each_thing([&](const Symbol& symbol) { return symbol.opens_walls || is_doorway(symbol); }, open);
    }

    /// One whose middle is in a wall is on neither side of it, and keeps all that sticks out.
    void cut_at_walls(Object& object) const {
        std::vector<Tile> open = object.tiles;
        std::erase_if(open, [&](Tile tile) { return roles_[tile].has(solid); });
        if (open.empty()) return;

        std::vector<bool> is_met(open.size());
        std::vector<Tile> joined;
        const auto meet = [&](Tile tile) {
            const auto found = std::ranges::lower_bound(open, tile);
            if (found == open.end() || *found != tile || is_met[found - open.begin()]) return;
            is_met[found - open.begin()] = true;
            joined.push_back(tile);
        };
        meet(object.middle);
        for (std::size_t done = 0; done < joined.size();) {  // It grows meanwhile.
            const Tile tile = joined[done++];
            for (const Direction way : directions) {
                const Point next = beside(point_of(tile), way);
                if (contains(next) && !level_.is_fenced(tile, way)) meet(tile_at(next));
            }
        }
        // A thing that meets no wall keeps its tiles, even those that share no side.
        const auto is_fenced = [&](Tile tile) { return !level_.fences.empty() && !level_.fences[tile].empty(); };
        if (open.size() == object.tiles.size() && std::ranges::none_of(open, is_fenced)) return;
        std::ranges::sort(joined);
        object.tiles = std::move(joined.empty() ? open : joined);
    }

    Level& level_;
    int width_;
    int height_;
    std::vector<Roles> of_symbol_;
    std::vector<Roles> roles_;  ///< by tile
};

}  // namespace

void lay_out(Level& level, int width, int height) { GridLayout(level, width, height).run(); }

}  // namespace mazekit::map
