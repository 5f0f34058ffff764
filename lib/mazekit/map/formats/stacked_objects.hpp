#pragma once

#include <optional>
#include <unordered_map>

#include "mazekit/core/json.hpp"

namespace mazekit::map {

/// Finds the objects of one layer that are written alike in all but their id.
class StackedObjects {
public:
    /// `id_key` is what the editor calls an object's id.
    explicit StackedObjects(std::string_view id_key) : id_key_(id_key) {}

    /// Takes the layer's next object, and gives a finding's message if it repeats an earlier one.
    std::optional<std::string> add(const Json& object);

private:
    std::string_view id_key_;
    std::unordered_map<std::string, Json> ids_;  ///< by the text of the rest of the object
};

}  // namespace mazekit::map
