#include "mazekit/map/model/level.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "mazekit/core/limits.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/model/layout.hpp"

namespace mazekit::map {

Direction Thing::one_way() const {
    if (symbol->one_way == Direction::none) return Direction::none;
    Point step = unit_steps[index(symbol->one_way)];
    if (flips().diagonal) std::swap(step.x, step.y);
    if (flips().horizontal) step.x = -step.x;
    if (flips().vertical) step.y = -step.y;

    const double degrees = object != nullptr ? std::fmod(object->outline.rotation, 360) : 0;
    const long quarter_turns = (std::lround(degrees / 90) + 4) % 4;
    for (long turn = 0; turn < quarter_turns; ++turn) step = {-step.y, step.x};
    return directions[*index_of(unit_steps, step)];
}

std::string LevelInfo::short_name() const {
    return is_text || identifier.empty() ? std::string(stem_of(file())) : identifier;
}

std::string LevelInfo::title() const { return identifier.empty() ? std::string(name_of(name)) : identifier; }

Json LevelInfo::value_of(std::string_view wanted, const Traits& traits, const Box& box) const {
    return wanted == "level" ? Json(short_name()) : map::value_of(wanted, traits, box);
}

bool names_level(const std::string& written, const std::string& name) {
    if (name.ends_with('#' + written)) return true;
    // The folders that `written` gives may be above the working one.
    const std::string whole = '/' + (written.find('/') == std::string::npos ? name : real_path(name));
    const std::string file = whole.substr(0, whole.find('#', whole.rfind('/')));
    const std::string bare = file.substr(0, file.size() - extension_of(file).size());
    const auto ends_so = [ending = '/' + path_in("", written)](const std::string& path) {
        return path.ends_with(ending);
    };
    return ends_so(whole) || ends_so(file) || ends_so(bare);
}

bool Level::finish(int width, int height, Findings& findings) {
    lay_out(*this, width, height);
    players = grid.find_all(Role::player);
    const std::vector<Tile> starts = grid.find_all(ghosts);
    if (starts.size() <= limits::ghosts) return true;
    findings.add(rules::too_large, spot(starts[limits::ghosts]),
                 fmt::format("the level has {}, past the limit of 255; remove some", counted(starts.size(), "ghost")));
    return false;
}

std::vector<Thing> Level::things(Roles any) const {
    return things([&](const Symbol& symbol) { return symbol.roles.has(any); });
}

std::vector<Thing> Level::things_at(Tile tile) const {
    std::vector<Thing> found;
    for (const Layer& layer : layers) {
        const SymbolId id = layer.symbols[tile];
        if (id != Legend::nothing || is_text) found.push_back({&legend->symbols[id], tile, &layer});
    }
    for (const Object& object : objects) {
        if (object.middle == tile || std::ranges::binary_search(object.tiles, tile)) found.push_back(thing_of(object));
    }
    return found;
}

std::vector<Shape> Level::shapes_of(const Thing& thing) const {
    if (const Object* object = thing.object) return {object->shapes().begin(), object->shapes().end()};
    const Point at = grid.point(thing.tile);
    const Corner corner{static_cast<double>(at.x), static_cast<double>(at.y)};
    const Form* form = thing.layer->form_at(thing.tile);
    if (form == nullptr) return {Shape::rectangle({corner.x, corner.y})};
    return collect(form->shapes, [&](const Shape& shape) { return shape.moved(corner); });
}

bool is_sought(const Symbol& symbol) {
    return symbol.roles.has(objectives) || symbol.roles.has(Role::link) || symbol.is_key || symbol.is_prerequisite ||
           symbol.gives;
}

std::vector<Corner> travels_of(const Symbol& symbol, const Values& values, Corner tile_size) {
    const auto or_zero = [&](std::string_view name) {
        const Json value = values(name);
        return value.is_null() ? Json(0) : value;
    };
    const auto pixels = [&](const std::optional<Query>& query) {
        return query ? std::clamp(query->evaluate(or_zero).number(), -1e9, 1e9) : 0;
    };
    const Corner end{pixels(symbol.travels_x) / tile_size.x, pixels(symbol.travels_y) / tile_size.y};
    if (end == Corner()) return {};
    return {Corner(), end};
}

std::optional<KeyTerms> terms_of(const Symbol& symbol, const Values& values) {
    if (!symbol.match && !symbol.own_price) return std::nullopt;
    KeyTerms terms{.price = symbol.price};
    if (const Json value = symbol.match ? symbol.match->evaluate(values) : Json(); !value.is_null())
        terms.match = to_text(value);
    if (!symbol.own_price) return terms;

    const Json price = symbol.own_price->evaluate(values);
    const double number = price.number(-1);
    if (number >= 0 && number == std::floor(number)) {
        terms.price = static_cast<int>(std::min(number, 1e9));
    } else {
        const std::string names = symbol.own_price->describe(values);
        terms.problem = names.empty() ? symbol.own_price->text() : names;
        if (price.is_string()) terms.problem += "; number() converts a text";
    }
    return terms;
}

Spot spot_in(const LevelInfo& level, Spot spot, std::optional<Point> tile) {
    LevelSpot in_level{level.name};
    if (tile) tile = level.numbered(*tile);
    if (tile) in_level.tile = {tile->x, tile->y};
    if (!level.is_text) {
        std::vector<std::string> words;
        if (tile) words.push_back(fmt::format("at {}, {}", tile->x, tile->y));
        if (!level.identifier.empty()) words.push_back("in " + level.identifier);
        in_level.words = join(words, " ");
    }
    spot.in_level = std::make_shared<LevelSpot>(std::move(in_level));
    return spot;
}

Spot Level::spot(const Thing& thing) const {
    const Object* object = thing.object;
    Spot spot = object != nullptr ? object->spot : thing.layer->spot(thing.tile);
    Point tile = shown(thing.tile);
    if (object != nullptr && object->layer) {
        spot = layers[*object->layer].spot(object->cell);
    } else if (object != nullptr) {
        const auto whole = [](double tiles) { return static_cast<int>(std::clamp(std::floor(tiles), -1e9, 1e9)); };
        tile = {whole(object->box.x + object->box.width / 2), whole(object->box.y + object->box.height / 2)};
    }
    LevelSpot in_level = *spot_in(*this, spot, tile).in_level;
    in_level.thing = thing.symbol->describe();
    if (object != nullptr) in_level.id = object->id;
    spot.in_level = std::make_shared<LevelSpot>(std::move(in_level));
    return spot;
}

Spot Level::spot(Tile tile) const {
    const std::vector<Thing> there = things_at(tile);
    if (!there.empty()) return spot_in(*this, spot(there.back()), shown(tile));
    return spot_in(*this, layers.empty() ? top : layers.front().spot(tile), shown(tile));
}

Spot Level::spot() const { return spot_in(*this, top); }

Point Level::shown(Tile tile) const { return {grid.point(tile).x + origin.x, grid.point(tile).y + origin.y}; }

std::string Level::position(Tile tile) const {
    if (!is_text) return fmt::format("{}, {}", numbered(shown(tile)).x, numbered(shown(tile)).y);
    const Location location = spot(tile).locate();
    return fmt::format("line {}, column {}", location.line, location.column);
}

}  // namespace mazekit::map
