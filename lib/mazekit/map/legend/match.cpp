#include "mazekit/map/legend/match.hpp"

#include <cmath>
#include <unordered_map>

#include "mazekit/core/ranges.hpp"

namespace mazekit::map {
namespace {

/// Whether its things must keep their traits, and so be objects.
bool needs_traits(const Symbol& symbol) {
    return symbol.roles.has(Role::link) || !symbol.requirements.empty() || symbol.travels_x || symbol.travels_y ||
           symbol.match || symbol.own_price;
}

/// Whether it is mere wall or floor, so that nothing asks which tiles one of its things covers.
bool is_scenery(const Symbol& symbol) {
    return (symbol.roles == Role::wall || symbol.roles == Role::floor) && !is_sought(symbol) && !symbol.is_door() &&
           !symbol.after && !symbol.opens_walls && !symbol.edge && symbol.one_way == Direction::none;
}

/// Gives a platform its track, if it has one. One that is a line, and not a level one, is its own track.
void add_track(Object& platform, std::vector<Corner> track) {
    constexpr double thickness = 0.25;
    const Shape& line = platform.outline.shape;
    platform.track = std::move(track);
    if (line.is_closed || line.bounds().height == 0) return;
    const Corner first = line.corners.front();
    platform.collision = {Shape::rectangle({first.x - 0.5, first.y, 1, thickness})};
    if (platform.track.empty()) platform.track = line.moved({-first.x, -first.y}).corners;
}

/// The tile that a thing is on. A tall start stands on its feet.
Point stand_of(const Symbol& symbol, const Shape& frame) {
    const bool is_tall_start = symbol.roles.has(Role::player) && frame.bounds().height >= 1.5;
    return is_tall_start ? Shape{{frame.feet()}}.moved({0, -0.5}).middle() : frame.middle();
}

/// A link that lies less than a tile past an edge is entered from the tiles along it. For a player with a size, its
/// shape reaches a little way into those.
void bring_to_edge(Object& link, int width, int height) {
    constexpr double reach = 0.125;
    const Box box = frame_of(link.shapes()).bounds();
    const std::array gaps{-box.x - box.width, box.x - width, -box.y - box.height, box.y - height};
    const std::array strips{Box{0, box.y, reach, box.height}, Box{width - reach, box.y, reach, box.height},
                            Box{box.x, 0, box.width, reach}, Box{box.x, height - reach, box.width, reach}};
    for (const Direction edge : directions) {
        const Box& strip = strips[index(edge)];
        if (gaps[index(edge)] < 0 || gaps[index(edge)] >= 1) continue;
        link.collision = {Shape::rectangle(strip)};
        link.tiles = covered_tiles(link.collision, width, height);
        link.beyond = edge;
    }
}

void inherit(Traits& tile, const EditorLayer& layer) {
    tile.layer = layer.name;
    tile.is_visible = layer.is_visible;
    if (tile.class_name.empty()) tile.class_name = layer.class_name;
    for (const auto& [key, value] : layer.properties.members()) {
        if (!tile.properties.has(key)) tile.properties.set(key, value);
    }
}

bool differs_within_a_kind(std::string_view name) {
    return contains(std::array{"tile", "x", "y", "width", "height"}, name);
}

class LegendApplier {
public:
    LegendApplier(const EditorLevel& from, const LegendPtr& legend, Census& census)
        : from_(from), level_{from, legend}, symbols_(legend->symbols), census_(census) {
        for (const Symbol& symbol : symbols_) {
            if (!symbol.when) continue;
            reads_position_ |= contains(symbol.when->names(), "x") || contains(symbol.when->names(), "y");
            candidates_.push_back({&symbol, std::ranges::any_of(symbol.when->names(), differs_within_a_kind)});
        }
    }

    Level apply() {
        census_.texts["level"].insert(from_.short_name());
        add_coded_start();
        if (candidates_.empty()) return std::move(level_);
        for (const EditorLayer& layer : from_.layers) add_layer(layer);
        const bool has_links = level_.legend->with_role(Role::link) != nullptr;
        for (const EditorObject& object : from_.objects) {
            const SymbolId symbol =
                match(kind_of(object.traits.get()), object.traits->tile, object.outline.shape.bounds());
            if (symbol != Legend::nothing) add_object(symbol, object);
            if (!has_links || (object.id.empty() && object.traits->name.empty())) continue;
            const Shape shape = object.collision.empty() ? object.outline.shape : frame_of(object.collision);
            const Corner feet{shape.feet().x - from_.origin.x, shape.feet().y - from_.origin.y};
            level_.landmarks.push_back({object.id, object.traits->name, on_grid(shape.middle()), feet});
        }
        return std::move(level_);
    }

private:
    struct Candidate {
        const Symbol* symbol;
        bool varies;  ///< its `when` reads something that differs between things of one kind
    };

    /// The symbol of a tile's number in the layer at hand.
    struct Recent {
        std::uint32_t number = 0;
        SymbolId symbol = Legend::nothing;
        Flips flips;
        std::uint32_t form = 0;  ///< as Layer::form_numbers gives it
    };

    /// Things that share their traits. Each `when` that does not vary is worked out once for them all.
    struct Kind {
        Traits traits;
        std::vector<Candidate> candidates;  ///< those that vary, up to the first that always holds
    };

    /// `layer` is null for an object.
    Kind& kind_of(const Traits* traits, const EditorLayer* layer = nullptr) {
        const auto [known, is_new] = kinds_.try_emplace(traits);
        Kind& kind = known->second;
        if (!is_new) return kind;
        kind.traits = *traits;
        if (layer != nullptr) inherit(kind.traits, *layer);
        census_.add(kind.traits);
        for (const Candidate& candidate : candidates_) {
            const auto shared = [&](std::string_view name) {
                return differs_within_a_kind(name) ? Json() : from_.value_of(name, kind.traits, {});
            };
            const Query& when = *candidate.symbol->when;
            const std::optional<bool> always = candidate.varies ? when.decide(shared) : when.holds(shared);
            if (always != false) kind.candidates.push_back({candidate.symbol, !always});
            if (always == true) break;
        }
        return kind;
    }

    [[nodiscard]] bool holds(const Candidate& candidate, const Traits& traits, const Box& box) const {
        return candidate.symbol->when->holds([&](std::string_view name) { return from_.value_of(name, traits, box); });
    }

    SymbolId match(Kind& kind, std::optional<std::uint32_t> tile, const Box& box) {
        kind.traits.tile = tile;
        for (const Candidate& candidate : kind.candidates) {
            if (candidate.varies && !holds(candidate, kind.traits, box)) continue;
            census_.used.insert(candidate.symbol->id);
            return candidate.symbol->id;
        }
        return Legend::nothing;
    }

    [[nodiscard]] Point on_grid(Point shown) const { return {shown.x - from_.origin.x, shown.y - from_.origin.y}; }

    /// Where a patch is, and where its tiles are written.
    struct Whereabouts {
        Point corner;
        int width;
        int height;
        std::function<std::size_t(std::size_t)> offset_of;
    };

    void add_layer(const EditorLayer& layer) {
        Layer added;
        std::vector<Whereabouts> patches;
        recent_.fill({});
        for (const Patch& patch : layer.patches) {
            const int height = static_cast<int>(patch.numbers.values.size()) / patch.width;
            patches.push_back({on_grid(patch.corner), patch.width, height, patch.numbers.offset_of});
            add_patch(layer, patch, patches.back(), added);
        }
        kinds_.clear();
        form_numbers_.clear();
        if (added.symbols.empty()) return;
        added.spot = [source = from_.source, width = from_.width, patches = std::move(patches)](Tile tile) {
            for (const auto& [corner, across, down, offset_of] : patches) {
                const int x = static_cast<int>(tile) % width - corner.x, y = static_cast<int>(tile) / width - corner.y;
                if (x >= 0 && y >= 0 && x < across && y < down) return Spot{source, offset_of(y * across + x)};
            }
            return Spot{source};
        };
        level_.layers.push_back(std::move(added));
    }

    void add_patch(const EditorLayer& layer, const Patch& patch, const Whereabouts& at, Layer& added) {
        // Most tiles have no symbol, and this passes over them at a fraction of the cost.
        const auto is_known_nothing = [&](std::uint32_t number) {
            const Recent& recent = recent_[number % recent_.size()];
            return number == 0 || (recent.number == number && recent.symbol == Legend::nothing);
        };
        const int first_x = std::clamp(-at.corner.x, 0, at.width);
        const int end_x = std::min(at.width, from_.width - at.corner.x);
        for (int y = std::max(0, -at.corner.y); y < std::min(at.height, from_.height - at.corner.y); ++y) {
            const std::uint32_t* row = &patch.numbers.values[y * at.width];
            const std::uint32_t* end = row + std::max(first_x, end_x);
            for (const auto* tile = std::find_if_not(row + first_x, end, is_known_nothing); tile != end;
                 tile = std::find_if_not(tile + 1, end, is_known_nothing)) {
                add_tile(layer, *tile, {patch.corner.x + static_cast<int>(tile - row), patch.corner.y + y}, added);
            }
        }
    }

    /// The layer's lists are left empty until they have something to hold.
    void add_tile(const EditorLayer& layer, std::uint32_t number, Point shown, Layer& added) {
        const auto [ignored, symbol, flips, form_number] = look_up(layer, number, shown, added);
        if (symbol == Legend::nothing) return;
        const std::size_t size = std::size_t(from_.width) * from_.height;
        if (added.symbols.empty()) {
            budget_.spend(from_.top, size);
            added.symbols.resize(size);
        }
        const Form* form = form_number != 0 ? &added.forms[form_number - 1] : nullptr;
        const bool strays = form != nullptr && !form->covers_own_tile && !is_scenery(symbols_[symbol]);
        if (strays || needs_traits(symbols_[symbol])) return add_tile_as_object(symbol, layer, number, shown, form);
        const Tile tile = on_grid(shown).y * from_.width + on_grid(shown).x;
        added.symbols[tile] = symbol;
        if (form != nullptr) {
            const std::size_t work = form->footprint.tiles.size() + form->footprint.steps.size();
            if (work > 1) budget_.spend(from_.top, work - 1);
            added.form_numbers.resize(size);
            added.form_numbers[tile] = form_number;
        }
        if (flips == Flips()) return;
        added.flips.resize(size);
        added.flips[tile] = flips;
    }

    static Box box_of(Point at) { return {static_cast<double>(at.x), static_cast<double>(at.y)}; }

    Recent look_up(const EditorLayer& layer, std::uint32_t number, Point at, Layer& added) {
        Recent& recent = recent_[number % recent_.size()];
        if (recent.number == number) return recent;
        const TileKind tile = number != 0 ? layer.kind_of(number) : TileKind();
        Recent found{number, Legend::nothing, tile.flips};
        if (tile.traits != nullptr) found.symbol = match(kind_of(tile.traits, &layer), tile.tile, box_of(at));
        if (found.symbol != Legend::nothing && layer.shapes_of) found.form = form_number(layer, number, added);
        if (!reads_position_) recent = found;
        return found;
    }

    /// Adds the form to the layer when it is first asked for.
    std::uint32_t form_number(const EditorLayer& layer, std::uint32_t number, Layer& added) {
        const auto [known, is_new] = form_numbers_.try_emplace(number);
        if (!is_new) return known->second;
        std::vector<Shape> shapes = layer.shapes_of(number);
        if (shapes.size() == 1 && shapes.front().is_tile({})) return 0;

        // From some tile of the level, anything up to the level's size away may be on it.
        const Point first{-from_.width, -from_.height};
        const int width = 2 * from_.width + 1, height = 2 * from_.height + 1;
        const std::vector<Shape> centred = moved(shapes, {from_.width, from_.height});
        for (const Shape& shape : centred) budget_.spend(from_.top, shape.cost(width, height));
        const Tile own = from_.height * width + from_.width;
        const bool covers_own_tile = covered_tiles(centred, width, height) == std::vector{own};
        Footprint footprint = footprint_of(shapes, first, width, height);
        added.forms.push_back({std::move(shapes), std::move(footprint), covers_own_tile});
        return known->second = static_cast<std::uint32_t>(added.forms.size());
    }

    static std::vector<Shape> moved(const std::vector<Shape>& shapes, Point by) {
        return collect(shapes, [&](const Shape& shape) { return shape.moved({box_of(by).x, box_of(by).y}); });
    }

    void add_tile_as_object(SymbolId symbol, const EditorLayer& layer, std::uint32_t number, Point at,
                            const Form* form) {
        const TileKind tile = layer.kind_of(number);
        auto traits = std::make_shared<Traits>(kind_of(tile.traits, &layer).traits);
        traits->tile = tile.tile;
        EditorObject object{traits, {Shape::rectangle(box_of(at)), tile.flips}};
        if (form != nullptr) object.collision = moved(form->shapes, at);
        add_object(symbol, object);
        Object& added = level_.objects.back();
        added.layer = level_.layers.size();
        added.cell = on_grid(at).y * from_.width + on_grid(at).x;
    }

    void add_coded_start() {
        const std::optional<CodedStart>& start = level_.legend->start;
        if (!start || (!start->level.empty() && !names_level(start->level, from_.name))) return;
        add_object(start->symbol,
                   {std::make_shared<Traits>(), {Shape::rectangle({start->at.x, start->at.y})}, from_.top.offset});
        census_.started.push_back(from_.name);
    }

    void add_object(SymbolId id, const EditorObject& from) {
        const Symbol& symbol = symbols_[id];
        const Box box = from.outline.shape.bounds();
        const auto value = [&](std::string_view name) { return from_.value_of(name, *from.traits, box); };
        const Point shift = on_grid({});
        Object object{.symbol = id,
                      .box = box,
                      .traits = from.traits,
                      .spot = {from_.source, from.offset},
                      .outline = from.outline,
                      .collision = moved(from.collision, shift)};
        object.outline.shape = object.outline.shape.moved({box_of(shift).x, box_of(shift).y});
        object.id = from.id;
        object.terms = terms_of(symbol, value);
        if (symbol.roles.has(Role::platform)) {
            const std::vector<Corner> travels = travels_of(symbol, value, from_.tile_size);
            add_track(object, travels.empty() ? from.track : travels);
        }

        require_object_count(object.spot, level_.objects.size() + 1);
        const std::span<const Shape> shapes = object.shapes();
        for (const Shape& shape : shapes) budget_.spend(object.spot, shape.cost(from_.width, from_.height));
        const Point stand = stand_of(symbol, frame_of(shapes));
        const Point nearest{std::clamp(stand.x, 0, from_.width - 1), std::clamp(stand.y, 0, from_.height - 1)};
        object.middle = nearest.y * from_.width + nearest.x;
        object.tiles = covered_tiles(shapes, from_.width, from_.height);
        object.fills_tile = shapes.size() == 1 && shapes.front().is_tile(nearest) && object.track.empty();
        if (object.tiles.empty() && symbol.roles.has(Role::link)) bring_to_edge(object, from_.width, from_.height);
        level_.objects.push_back(std::move(object));
    }

    const EditorLevel& from_;
    Level level_;
    const std::vector<Symbol>& symbols_;
    Census& census_;
    std::vector<Candidate> candidates_;
    bool reads_position_ = false;
    std::unordered_map<const Traits*, Kind> kinds_;
    std::unordered_map<std::uint32_t, std::uint32_t> form_numbers_;  ///< by a tile's number in the layer at hand
    std::array<Recent, 2048> recent_{};
    TileBudget budget_;
};

}  // namespace

std::optional<Level> apply_legend(const EditorLevel& level, const LegendPtr& legend, Census& census,
                                  Findings& findings) {
    std::optional<Level> applied;
    try_reading(findings, [&] { applied = LegendApplier(level, legend, census).apply(); });
    if (!applied || !applied->finish(level.width, level.height, findings)) return std::nullopt;
    ++census.levels;
    census.levels_with_walls += applied->has_walls() ? 1 : 0;
    return applied;
}

}  // namespace mazekit::map
