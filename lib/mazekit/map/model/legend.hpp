#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mazekit/map/model/grid.hpp"
#include "mazekit/map/model/movement.hpp"
#include "mazekit/map/model/query.hpp"

namespace mazekit::map {

struct Bounds {
    std::size_t min = 0;
    std::size_t max = SIZE_MAX;
    bool given = false;

    [[nodiscard]] bool allow(std::size_t count) const { return count >= min && count <= max; }
};

struct Requirement {
    std::string sentence;
    Query test;
};

/// A symbol's place in Legend::symbols.
using SymbolId = std::uint16_t;

/// Where a symbol's links lead.
struct LinkRule {
    std::optional<SymbolId> symbol;  ///< in text
    std::optional<Query> level, x, y, object;

    /// Whether they are meant to be followed, and not just to name a level.
    [[nodiscard]] bool names_place() const { return symbol || x || object; }
};

/// What one key of a legend's `symbols` means.
struct Symbol {
    SymbolId id = 0;
    SymbolId counts_as = 0;  ///< itself, or the range that it was singled out of by a `needs` or `to`
    std::string text;
    std::string name;
    bool has_own_name = false;
    Spot spot;  ///< in the legend
    Roles roles = Role::wall;
    std::optional<Query> when;
    std::vector<SymbolId> needs;  ///< all of them
    bool spends = false;
    int price = 1;                        ///< how many of each key it takes
    std::optional<Query> own_price;       ///< or else how many each of its things takes
    std::optional<Query> match;           ///< a key opens only the doors with its own value
    bool is_key = false;                  ///< some symbol needs it
    Direction one_way = Direction::none;  ///< before a thing is flipped or turned; see Thing::one_way()
    bool beside = false;
    bool opens_walls = false;
    bool edge = false;
    bool is_optional = false;                   ///< a goal that must be in reach, but need not be collected
    std::optional<SymbolId> after;              ///< what the player must have taken before getting here
    bool is_prerequisite = false;               ///< some symbol comes `after` it
    std::optional<Movement> gives;              ///< the legend's, with what this adds
    double launch = 0;                          ///< a spring's speed
    std::optional<Query> travels_x, travels_y;  ///< how far a platform moves, in pixels
    LinkRule to;
    Bounds bounds;
    std::vector<Requirement> requirements;

    [[nodiscard]] bool is_door() const { return !needs.empty(); }

    /// For messages: `exit ">"` in text, and `chest` in a map.
    [[nodiscard]] std::string describe() const;
};

struct RoleCount {
    std::string text;
    Roles roles;
    Bounds bounds;
};

/// A start that the game sets in code.
struct CodedStart {
    std::string level;  ///< as names_level() takes it, or empty for each level
    Corner at;          ///< as the editor numbers tiles
    SymbolId symbol = 0;
};

/// Findings that are meant.
struct Acceptance {
    std::string_view rule;
    std::string level;  ///< as names_level() takes it, or empty for any
    std::optional<int> x, y;
    Spot spot;  ///< in the legend
};

/// How to read a game's level files, and what to demand of them.
struct Legend {
    /// No symbol. In text, where the legend lets an unknown or missing tile pass, that tile is a wall.
    static constexpr SymbolId nothing = 0;

    /// Numbers, or with `of_characters` code points, from `first` to `last`.
    struct Range {
        bool of_characters;
        std::int64_t first;
        std::int64_t last;
        SymbolId symbol;

        [[nodiscard]] auto start() const { return std::pair(of_characters, first); }
    };

    std::string name;  ///< a built-in's, or the file's path
    bool is_built_in = false;
    bool is_for_maps = false;  ///< its symbols have a `when`, or its files are editors' maps
    std::vector<std::string> files;
    bool wrap = false;
    Movement movement;
    Bounds width;
    Bounds height;
    std::vector<RoleCount> counts;
    std::vector<Requirement> requirements;
    std::vector<Symbol> symbols{Symbol{}};
    std::map<std::string_view, Severity> severities;
    std::optional<CodedStart> start;
    std::vector<Acceptance> accepted;

    // For text alone.
    double tile_size = 16;  ///< in pixels
    bool is_collection = false;
    bool pads_rows = false;
    bool exact_rows = false;
    std::string separator;
    std::string comment;
    std::size_t skip_first = 0;
    std::size_t skip_last = 0;
    std::map<std::string, SymbolId, std::less<>> by_text;
    std::vector<Range> ranges;             ///< sorted and apart
    std::array<SymbolId, 128> by_ascii{};  ///< what find() gives for each ASCII character

    /// `nothing` if the symbol is unknown. A symbol of its own wins over a range.
    [[nodiscard]] SymbolId find(std::string_view text) const;

    /// The first symbol with any of the roles, or null.
    [[nodiscard]] const Symbol* with_role(Roles any) const;

    /// The symbols that `count.WORD` adds up: those with that name or text, or else those with that role. Nothing if
    /// the word is neither.
    [[nodiscard]] std::optional<std::vector<SymbolId>> counted_as(std::string_view word) const;

    /// The rule at the severity that this legend gives it.
    [[nodiscard]] Rule rule(const Rule& standard) const;
};

/// A whole number as a legend writes it: "1" for "1.0" or "1.0e+00". Any other text stays as it is.
std::string plain_number(std::string_view text);

using LegendPtr = std::shared_ptr<const Legend>;

}  // namespace mazekit::map
