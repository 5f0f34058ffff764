#include "mazekit/map/formats/godot/things.hpp"

#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/map/formats/godot/properties.hpp"

namespace mazekit::map::godot {

std::vector<const Node*> Things::bodies_of(const Node& node, bool prefers_area) {
    const auto has_shapes = [](const Node* each) {
        return std::ranges::any_of(each->children, [](const Node* child) { return is_shape(*child); });
    };
    if (node.scene.empty()) return {&node};
    std::vector<const Node*> bodies, areas, inner{&node};
    for (std::size_t next = 0; next < inner.size(); ++next) {
        const Node* each = inner[next];
        if (each->is_tile_map()) return {&node};
        if (has_shapes(each)) {
            (each->type == "Area2D" ? areas : bodies).push_back(each);
        } else {
            inner.insert(inner.end(), each->children.begin(), each->children.end());
        }
    }
    const auto are_copies = [](const Node* a, const Node* b) { return !a->scene.empty() && a->scene == b->scene; };
    if (std::ranges::adjacent_find(areas, are_copies) != areas.end()) return {&node};
    if (!areas.empty() && (prefers_area || bodies.empty())) return {areas.front()};
    return bodies.empty() ? std::vector{&node} : bodies;
}

Traits Things::traits_of(const Node& node) {
    const Script& script = script_of(node);
    Traits traits{.layer = node.parent != nullptr ? node.parent->name : "",
                  .class_name = script.class_name.empty() ? node.type : script.class_name,
                  .name = node.name,
                  .properties = properties_of(node, script),
                  .is_visible = node.is_visible};
    if (!node.scene.empty()) traits.class_name = stem_of(node.scene);
    for (const Section* section : node.sections) {
        for (const Value& group : section->attribute("groups").items()) traits.tags.push_back(group.text());
    }
    return traits;
}

const Script& Things::script_of(const Node& node) {
    const Value use = node["script"];
    const bool is_declared = use.type() == "ExtResource" || use.type() == "SubResource";
    const auto [known, is_new] = scripts_.try_emplace(is_declared ? &use.file().declaration(use) : nullptr);
    if (is_new) known->second = load_script(use, loader_);
    return *known->second;
}

Json Things::properties_of(const Node& node, const Script& script) const {
    ObjectBuilder properties;
    for (const auto& [name, value] : script.exports.members())
        properties[name] = value.is_string() ? with_path_for_uid(value.text(), loader_) : value;
    for (const Section* section : node.sections) {
        for (const auto& [key, value] : section->entries) {
            // A path to a node becomes that node's id, so that a link can lead there.
            const Node* named =
                value.type() == "NodePath" && !value.text().empty() ? tree_.find(node, value.text()) : nullptr;
            properties[std::string(key)] = named != nullptr ? Json(named->path()) : as_property(value, loader_);
        }
    }
    return properties.take();
}

}  // namespace mazekit::map::godot
