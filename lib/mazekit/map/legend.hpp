#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mazekit/core/document.hpp"
#include "mazekit/map/grid.hpp"

namespace mazekit::map {

struct Bounds {
    std::size_t min = 0;
    std::size_t max = SIZE_MAX;
    bool given = false;

    [[nodiscard]] bool allow(std::size_t count) const { return count >= min && count <= max; }
};

/// A symbol's place in Legend::symbols.
using SymbolId = std::uint16_t;

/// What one key of a legend's `symbols` means.
struct Symbol {
    std::string text;
    std::string name;
    bool has_own_name = false;
    Role role = Role::wall;
    bool edge = false;
    Bounds bounds;
    std::optional<SymbolId> needs;
    SymbolId counts_as = 0;  ///< itself, or the range that it was singled out of by a `needs`

    /// For messages: `exit ">"`.
    [[nodiscard]] std::string describe() const;
};

struct RoleCount {
    std::string text;
    std::vector<Role> roles;
    Bounds bounds;
};

/// How to read a game's level files, and what to demand of them.
struct Legend {
    /// A wall that stands in for tiles that are unknown or missing, where the legend lets those pass.
    static constexpr SymbolId filler = 0;

    /// Numbers, or with `of_characters` code points, from `first` to `last`.
    struct Range {
        bool of_characters;
        std::int64_t first;
        std::int64_t last;
        SymbolId symbol;
    };

    std::string name;  ///< a built-in's, or the file's path
    bool is_built_in = false;
    std::vector<std::string> files;
    bool wrap = false;
    bool pads_rows = false;
    bool exact_rows = false;
    std::string separator;
    std::string comment;
    std::size_t skip_first = 0;
    std::size_t skip_last = 0;
    Bounds width;
    Bounds height;
    std::vector<RoleCount> counts;
    std::vector<Symbol> symbols;
    std::map<std::string, SymbolId, std::less<>> by_text;
    std::vector<Range> ranges;             ///< sorted and apart
    std::array<SymbolId, 128> by_ascii{};  ///< what find() gives for each ASCII character
    std::map<std::string_view, Severity> severities;

    /// `filler` if the symbol is unknown. A symbol of its own wins over a range.
    [[nodiscard]] SymbolId find(std::string_view text) const;

    /// The first symbol with the role, if any has it.
    [[nodiscard]] const Symbol* with_role(Role role) const;

    /// The rule at the severity that this legend gives it.
    [[nodiscard]] Rule rule(const Rule& standard) const;
};

/// A whole number as a legend writes it: "1" for "1.0" or "1.0e+00". Any other text stays as it is.
std::string plain_number(std::string_view text);

using LegendPtr = std::shared_ptr<const Legend>;

inline constexpr std::array<std::string_view, 3> built_in_legends{"pacman", "berkeley", "pacman-pygame"};

/// `name` is one of built_in_legends.
LegendPtr built_in_legend(std::string_view name);

/// Null, with findings, if it has mistakes.
LegendPtr read_legend(const Document& document, Findings& findings);

}  // namespace mazekit::map
