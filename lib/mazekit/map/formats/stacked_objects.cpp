#include "mazekit/map/formats/stacked_objects.hpp"

#include <fmt/format.h>

namespace mazekit::map {

std::optional<std::string> StackedObjects::add(const Json& object) {
    const Json& id = object[id_key_];
    if (id.is_null()) return std::nullopt;
    const Json& first_id = ids_.try_emplace(to_text(Json(object).erase(id_key_)), id).first->second;
    // It is the first itself, or else shares its id, which is another rule's to report.
    if (first_id == id) return std::nullopt;
    return fmt::format("this lies on a copy of itself, whose {} is {}; remove one of them", id_key_, brief(first_id));
}

}  // namespace mazekit::map
