#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "mazekit/bt/tree.hpp"
#include "mazekit/runtime/api.hpp"

namespace mazekit::bt {

/// Reads an item's properties for the code that it runs as. A value that is missing or wrong is a located error, and
/// gives a harmless stand-in. So does one that is still a `{{ }}`, but without the error.
class MAZEKIT_API PropertyReader {
public:
    PropertyReader(const Item& item, Findings& findings) : item_(item), findings_(findings) {}

    double number(std::string_view name, double least = -1e300, double most = 1e300);
    std::int64_t whole(std::string_view name, std::int64_t least, std::int64_t most);
    std::string text(std::string_view name);
    /// Empty if it has no value.
    std::string optional_text(std::string_view name);
    /// The position of the value among `choices`.
    std::size_t choice(std::string_view name, const std::vector<std::string>& choices);
    expr::Formula formula(std::string_view name);

    /// Where the value was written, or the item if it has none.
    [[nodiscard]] Spot spot(std::string_view name) const;
    /// Reports that the value must be what `demand` says.
    void refuse(std::string_view name, const std::string& demand);

private:
    [[nodiscard]] const expr::Literal& value(std::string_view name) const;
    [[nodiscard]] bool is_pending(std::string_view name) const;

    const Item& item_;
    Findings& findings_;
};

/// What a built-in needs of its item's properties. Each built-in has only some of these.
struct Arguments {
    double seconds = 0;
    double probability = 0;
    double weight = 0;
    std::string name;  ///< a Cooldown's, if it is shared
    std::uint32_t count = 0;
    bool requires_one = false;  ///< a Parallel's policy
    std::string field;
    Spot field_spot;
    expr::Formula expression;
};

/// The one judgement of a built-in's item: what this accepts when a tree is checked, the compiler can run.
MAZEKIT_API Arguments read_arguments(const Item& item, Findings& findings);

/// Warns that the item sets, at `spot`, a property that means nothing to it.
MAZEKIT_API void report_unknown_property(const Item& item, const std::string& name, const Spot& spot,
                                         Findings& findings);

}  // namespace mazekit::bt
