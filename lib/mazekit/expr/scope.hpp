#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mazekit/core/source.hpp"
#include "mazekit/expr/value.hpp"

namespace mazekit::expr {

/// A name's place on a blackboard.
using Slot = std::uint32_t;

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// One agent's values, by slot.
using Blackboard = std::vector<Value>;

/// Gives each name a slot as trees, machines and expressions are compiled, so that ticking looks up no string.
class Scope {
public:
    struct Name {
        std::string text;
        Spot first_read;  ///< its source is null if nothing reads it
        bool is_written = false;
        /// Its readers only compare it with numbers up to this, so whoever provides it need not tell larger ones apart.
        double matters_up_to = -infinity;
    };

    /// The slot of a name that the program itself sets.
    Slot provide(std::string_view name);

    /// The slot of a name that is read at `spot`.
    Slot read(std::string_view name, const Spot& spot, double matters_up_to = infinity);

    /// Expressions compiled from now on hold this value in place of the name.
    void define(const std::string& name, Value value) { constants_[name] = value; }

    [[nodiscard]] std::optional<Slot> find(std::string_view name) const;
    [[nodiscard]] std::optional<Value> constant(std::string_view name) const;
    [[nodiscard]] const std::map<std::string, Value, std::less<>>& constants() const { return constants_; }

    /// By slot.
    [[nodiscard]] const std::vector<Name>& names() const { return names_; }

    /// With nothing set but constants. It has no room for later names, so from now on a new one is a
    /// std::logic_error.
    [[nodiscard]] Blackboard blackboard() const;

private:
    Slot slot(std::string_view name);

    std::vector<Name> names_;
    std::map<std::string, Slot, std::less<>> slots_;
    std::map<std::string, Value, std::less<>> constants_;
    mutable bool is_sealed_ = false;
};

}  // namespace mazekit::expr
