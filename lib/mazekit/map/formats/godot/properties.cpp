#include "mazekit/map/formats/godot/properties.hpp"

#include <cmath>

namespace mazekit::map::godot {

std::string with_path_for_uid(const std::string& text, Loader& loader) {
    const std::string path = text.starts_with("uid://") ? loader.project.path_of(text, "", loader.assets) : "";
    return path.empty() ? text : std::string(project_prefix) + path;
}

Json as_property(const Value& value, Loader& loader) {
    switch (value.kind()) {
        case Value::Kind::null: return {};
        case Value::Kind::boolean: return value.boolean();
        case Value::Kind::number: return std::isfinite(value.number()) ? Json(value.number()) : Json();
        case Value::Kind::text: return with_path_for_uid(value.text(), loader);
        case Value::Kind::list:
            return Json::array_of(value.items(), [&](const Value& item) { return as_property(item, loader); });
        case Value::Kind::dictionary: {
            ObjectBuilder members;
            const std::vector<Value> items = value.items();
            for (std::size_t i = 0; i + 1 < items.size(); i += 2) {
                if (items[i].kind() == Value::Kind::text) members[items[i].text()] = as_property(items[i + 1], loader);
            }
            return members.take();
        }
        case Value::Kind::construct: break;
    }
    if (value.type() == "ExtResource") return std::string(project_prefix) + loader.path_of(value);
    if (!value.type().starts_with("Vector2")) return true;
    const Corner vector = value.vector();
    return std::isfinite(vector.x + vector.y) ? Json::object({{"x", vector.x}, {"y", vector.y}}) : Json(true);
}

}  // namespace mazekit::map::godot
