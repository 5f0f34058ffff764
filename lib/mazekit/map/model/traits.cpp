#include "mazekit/map/model/traits.hpp"

#include <algorithm>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::map {
namespace {

/// `path` is names joined by dots, though a property's own name may have dots too.
Json find_property(const Json& holder, std::string_view path) {
    if (holder.is_array()) return path == "count" ? Json(holder.items().size()) : Json();
    for (const auto& [key, value] : holder.members()) {
        const std::string name = as_name(key);
        if (!path.starts_with(name)) continue;
        // A class or a list is no value, but it is there.
        if (path == name) return value.is_object() || value.is_array() ? Json(true) : value;
        if (path[name.size()] != '.') continue;
        if (Json member = find_property(value, path.substr(name.size() + 1)); !member.is_null()) return member;
    }
    return {};
}

}  // namespace

std::string as_name(std::string_view property) {
    std::string name(property);
    const auto is_foreign = [](char byte) { return (byte & 0x80) == 0 && !is_alphanumeric_or(byte, "_."); };
    std::ranges::replace_if(name, is_foreign, '_');
    return name;
}

Json value_of(std::string_view name, const Traits& traits, const Box& box) {
    if (name.starts_with(property_prefix)) return find_property(traits.properties, name.substr(property_prefix.size()));
    if (name.starts_with(tag_prefix)) return contains(traits.tags, name.substr(tag_prefix.size()), as_name);
    if (name == "layer") return traits.layer;
    if (name == "class") return traits.class_name;
    if (name == "name") return traits.name;
    if (name == "tileset") return traits.tileset;
    if (name == "tile") return traits.tile ? Json(*traits.tile) : Json();
    if (name == "collides") return traits.collides;
    if (name == "one_way") return traits.is_one_way;
    if (name == "visible") return traits.is_visible;
    if (name == "x") return box.x;
    if (name == "y") return box.y;
    if (name == "width") return box.width;
    return name == "height" ? Json(box.height) : Json();
}

}  // namespace mazekit::map
