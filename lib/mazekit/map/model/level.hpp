#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "mazekit/core/findings.hpp"
#include "mazekit/map/model/legend.hpp"
#include "mazekit/map/model/placement.hpp"
#include "mazekit/map/model/shapes.hpp"
#include "mazekit/map/model/traits.hpp"

/// A level is a grid with things on it. Each format has a reader in formats/, and all else sees only this.
namespace mazekit::map {

struct Art;

/// The shape of a kind of tile that is not just its tile, for one that is at 0, 0.
struct Form {
    std::vector<Shape> shapes;
    Footprint footprint;
    bool covers_own_tile = true;  ///< and no other
};

/// Things of one tile each. A text level is one layer.
struct Layer {
    std::vector<SymbolId> symbols;  ///< by tile
    std::function<Spot(Tile)> spot;
    std::vector<Flips> flips;  ///< by tile, or empty if none is flipped
    std::vector<Form> forms;
    /// By tile: its form's number from 1, or 0 if it fills its tile. Empty if they all do.
    std::vector<std::uint32_t> form_numbers;

    /// Null for one that fills its tile.
    [[nodiscard]] const Form* form_at(Tile tile) const {
        return form_numbers.empty() || form_numbers[tile] == 0 ? nullptr : &forms[form_numbers[tile] - 1];
    }
};

/// Where a link says that it leads. In a map, world/destination.hpp works it out.
struct Destination {
    std::optional<std::string> level;  ///< as it is written; its own level if there is none
    std::optional<Point> tile;         ///< as the editor numbers tiles
    Json object;                       ///< a name or an id, or null
    std::string problem;               ///< why it says nothing, if so
};

/// What its symbol's `match` and `spends` come to for a key or a door.
struct KeyTerms {
    std::string match;    ///< the value in JSON, or empty if it has none
    int price = 1;        ///< how many of each key a door takes
    std::string problem;  ///< why its price is not known, if so

    auto operator<=>(const KeyTerms&) const = default;
};

/// A thing with more to it than a symbol and a tile: a shape, properties that matter, or somewhere that it leads.
struct Object {
    SymbolId symbol = Legend::nothing;
    Tile middle = 0;          ///< or the nearest tile, if that is off the level
    std::vector<Tile> tiles;  ///< those that it covers, in reading order; none if it is off the level
    Box box;                  ///< as the editor numbers tiles
    TraitsPtr traits;
    Spot spot;
    Destination to;                      ///< a link's, in text
    Direction beyond = Direction::none;  ///< the edge that a link lies just past. Its tiles are along that edge
    std::optional<std::size_t> layer;    ///< for one that is a layer's tile, what knows its spot
    Outline outline;                     ///< placed as the grid numbers tiles
    std::vector<Corner> track;      ///< a moving platform's way: how far each point of it is from the outline, in tiles
    std::vector<Shape> collision;   ///< what it has in place of its outline's shape, if anything
    Tile cell = 0;                  ///< where it is written in its `layer`
    bool fills_tile = false;        ///< its shape is just its middle tile, and it does not move
    std::string id;                 ///< in its editor, if it has one
    std::optional<KeyTerms> terms;  ///< if its symbol has expressions for them

    [[nodiscard]] std::span<const Shape> shapes() const {
        return collision.empty() ? std::span(&outline.shape, 1) : std::span(collision);
    }
};

/// A layer's tile or an object. It points into its level.
struct Thing {
    const Symbol* symbol;
    Tile tile;  ///< an object's middle
    const Layer* layer = nullptr;
    const Object* object = nullptr;

    [[nodiscard]] std::span<const Tile> tiles() const& {
        return object != nullptr ? std::span<const Tile>(object->tiles) : std::span(&tile, 1);
    }
    [[nodiscard]] Flips flips() const {
        if (object != nullptr) return object->outline.flips;
        return layer->flips.empty() ? Flips() : layer->flips[tile];
    }
    /// Its symbol's, flipped and turned as it is, to the nearest direction.
    [[nodiscard]] Direction one_way() const;
    [[nodiscard]] KeyTerms terms() const {
        return object != nullptr && object->terms ? *object->terms : KeyTerms{.price = symbol->price};
    }
    /// Whether its shape is just its tile.
    [[nodiscard]] bool fills_tile() const {
        return object != nullptr ? object->fills_tile : layer->form_at(tile) == nullptr;
    }
    bool operator==(const Thing&) const = default;
};

/// An object that a link can name, whether or not it has a symbol.
struct Landmark {
    std::string id;
    std::string name;
    Point middle;  ///< which may be off the grid
    Corner feet;   ///< the middle of its bottom edge, as the grid numbers tiles
};

/// How a level's tiles fit together. Isometric tiles are square ones, seen from an angle.
enum class Tiling : std::uint8_t { square, staggered, hexagonal };

/// Which tiles of a staggered or hexagonal level lie half a tile further on, as the editor numbers them.
struct Stagger {
    bool shifts_columns = false;  ///< downwards; or else rows, to the right
    bool shifts_even = false;     ///< or else the odd ones
};

/// All that is known of a level before a legend says what its things are.
struct LevelInfo {
    SourcePtr source;
    std::string name;        ///< for reports: FILE, FILE#N or FILE#Identifier
    std::string identifier;  ///< what follows the #
    std::string iid;         ///< what comes before "/" and an object's id in a reference to that object
    std::string chapter;     ///< the part of its file in which its identifier is unique
    std::size_t number = 1;  ///< in its file
    Spot top;                ///< for a finding about the whole level
    bool is_text = false;
    Tiling tiling = Tiling::square;
    Stagger stagger;
    Corner tile_size{16, 16};  ///< in pixels
    Point origin;              ///< what the editor calls its first tile
    /// Set where the editor numbers staggered tiles otherwise than in rows and columns. It gives that number.
    std::function<Point(Point)> renumber;
    std::optional<std::string> project;  ///< the folder that `res://` stands for, in a Godot scene
    Json properties;
    std::shared_ptr<const Art> art;  ///< null unless it was asked for, and in text
    std::vector<Placement> placements;
    std::string broken_layout;  ///< a file with errors that may give it more neighbours

    /// The FILE of its name. That is not its source where a project keeps levels in files of their own.
    [[nodiscard]] std::string file() const { return name == source->path ? name : name.substr(0, name.rfind('#')); }
    /// What expressions call it: its identifier in an editor, or else its file's name without the extension.
    [[nodiscard]] std::string short_name() const;
    /// For messages: its identifier, or else its file's name.
    [[nodiscard]] std::string title() const;

    /// What the editor shows for the tile in that column and row.
    [[nodiscard]] Point numbered(Point tile) const { return renumber ? renumber(tile) : tile; }

    /// The value of a name in an expression, for a thing of this level that fills `box`. Null if it is not set.
    [[nodiscard]] Json value_of(std::string_view wanted, const Traits& traits, const Box& box) const;
};

/// It does not change once it has been read.
struct Level : LevelInfo {
    LegendPtr legend;
    std::vector<Layer> layers;
    std::vector<Object> objects;
    std::vector<Landmark> landmarks;
    std::optional<std::uint64_t> fingerprint;  ///< equal for text levels with the same symbols in the same places

    // What finish() works out.
    Grid grid;
    std::vector<Tile> players;
    /// By tile: the steps from it that cross a wall which holds neither centre. Empty if there is none.
    std::vector<DirectionSet> fences;

    /// A reader's last step, once the layers and objects are there. False, with a finding, if it is past a limit.
    bool finish(int width, int height, Findings& findings);

    [[nodiscard]] bool has_walls() const { return grid.has(Role::wall) || !fences.empty(); }
    [[nodiscard]] bool is_fenced(Tile tile, Direction way) const { return !fences.empty() && fences[tile].has(way); }

    /// Calls `visit` with each thing whose symbol is `wanted`: layer by layer in reading order, then the objects.
    template <class Wanted, class Visit>
    void each_thing(Wanted wanted, Visit visit) const {
        const std::vector<Symbol>& symbols = legend->symbols;
        if (std::none_of(symbols.begin() + 1, symbols.end(), wanted)) return;
        std::vector<std::uint8_t> takes(symbols.size());
        std::transform(symbols.begin() + 1, symbols.end(), takes.begin() + 1, wanted);
        for (const Layer& layer : layers) {
            const auto is_taken = [&](SymbolId id) { return takes[id] != 0; };
            const auto first = layer.symbols.begin(), last = layer.symbols.end();
            for (auto at = std::find_if(first, last, is_taken); at != last; at = std::find_if(at + 1, last, is_taken))
                visit(Thing{&symbols[*at], static_cast<Tile>(at - first), &layer});
        }
        for (const Object& object : objects) {
            if (takes[object.symbol] != 0) visit(thing_of(object));
        }
    }

    template <std::predicate<const Symbol&> Wanted>
    [[nodiscard]] std::vector<Thing> things(Wanted wanted) const {
        std::vector<Thing> found;
        each_thing(wanted, [&](const Thing& thing) { found.push_back(thing); });
        return found;
    }

    [[nodiscard]] std::vector<Thing> things(Roles any) const;
    /// The layers' and then the objects'. It looks through every object, so it is for messages.
    [[nodiscard]] std::vector<Thing> things_at(Tile tile) const;
    [[nodiscard]] Thing thing_of(const Object& object) const {
        return {&legend->symbols[object.symbol], object.middle, nullptr, &object};
    }

    /// Its collision shapes, or else its outline or tile, as the grid numbers tiles.
    [[nodiscard]] std::vector<Shape> shapes_of(const Thing& thing) const;

    /// Where a finding points. A tile's is that of the last thing on it, or else its place in the first layer.
    [[nodiscard]] Spot spot(const Thing& thing) const;
    [[nodiscard]] Spot spot(Tile tile) const;
    [[nodiscard]] Spot spot() const;

    /// A tile's column and row, from the editor's origin.
    [[nodiscard]] Point shown(Tile tile) const;
    /// For messages: "line 2, column 5" in text, and "4, 7" in a map.
    [[nodiscard]] std::string position(Tile tile) const;
};

using LevelPtr = std::shared_ptr<const Level>;

/// What a reader hands a file's levels to, in order.
struct LevelSink {
    std::function<bool(const LevelInfo&)> wants;  ///< asked first, with the level's names and number
    std::function<void(Level&&)> take;
};

/// Whether a legend's `level` means the level with that LevelInfo::name, or the file at that path. It may give the
/// identifier, or the end of the path with or without its extension.
bool names_level(const std::string& written, const std::string& name);

/// Whether a player has reason to get to the symbol's things.
bool is_sought(const Symbol& symbol);

/// The track that a symbol's `travels` gives a thing with those values, or none.
std::vector<Corner> travels_of(const Symbol& symbol, const Values& values, Corner tile_size);

/// What a symbol's expressions for `match` and `spends` give a thing with those values. Nothing if it has none.
std::optional<KeyTerms> terms_of(const Symbol& symbol, const Values& values);

/// The spot, saying which level it is in and maybe at which of the editor's tiles.
Spot spot_in(const LevelInfo& level, Spot spot, std::optional<Point> tile = {});

}  // namespace mazekit::map
