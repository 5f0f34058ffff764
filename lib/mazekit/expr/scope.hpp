#pragma once

#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mazekit/core/source.hpp"
#include "mazekit/expr/literal.hpp"
#include "mazekit/runtime/api.hpp"
#include "mazekit/runtime/blackboard.hpp"

namespace mazekit::expr {

using runtime::Blackboard;
using runtime::Slot;
using runtime::Value;

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// Names that stand for a value, and so need no slot.
using Constants = std::map<std::string, Literal, std::less<>>;

/// Gives each name a slot, and each text a number, as expressions are compiled, so that ticking looks up no string.
class MAZEKIT_API Scope {
public:
    struct Name {
        std::string text;
        Spot first_read;  ///< its source is null if nothing reads it
        bool is_written = false;
        /// Its readers only compare it with numbers up to this, so whoever provides it need not tell larger ones apart.
        double matters_up_to = -infinity;
    };

    /// Expressions that are compiled from now on hold these values in place of the names.
    Constants constants;

    /// The slot of a name that the program itself sets.
    Slot provide(std::string_view name);

    /// The slot of a name that is read at `spot`.
    Slot read(std::string_view name, const Spot& spot, double matters_up_to = infinity);

    [[nodiscard]] std::optional<Slot> find(std::string_view name) const;

    /// By slot.
    [[nodiscard]] const std::vector<Name>& names() const { return names_; }

    /// The value for any blackboard that is made from now on.
    Value value_of(const Literal& literal);
    [[nodiscard]] const runtime::Texts& texts() const { return texts_; }

    /// With nothing set. It suits only the expressions that are compiled already.
    [[nodiscard]] Blackboard blackboard() const;

private:
    Slot slot(std::string_view name);

    std::vector<Name> names_;
    std::map<std::string, Slot, std::less<>> slots_;
    runtime::Texts texts_{""};
    std::map<std::string, runtime::Index> text_indices_{{"", 0}};
};

/// A value of that blackboard, or of an expression on it, as one that stands alone.
MAZEKIT_API Literal literal_of(Value value, const Blackboard& blackboard);

/// A list or an object is no value, and unsets the slot.
MAZEKIT_API void write(Blackboard& blackboard, Slot slot, const Literal& literal);

}  // namespace mazekit::expr
