#include "mazekit/map/formats/tiled_properties.hpp"

#include "mazekit/core/graph.hpp"
#include "mazekit/core/limits.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/map/formats/map_file.hpp"
#include "mazekit/map/formats/tiled_xml.hpp"

namespace mazekit::map {
namespace {

const std::string& custom_type_of(const Json& property) {
    return property[property.has("propertyType") ? "propertyType" : "propertytype"].text();
}

void add_class(const Document& document, const std::string& name, const Json& members, TiledClasses& classes,
               Findings& findings) {
    TiledProperties properties{document, classes, nullptr, findings};
    Json defaults = properties.read(Json::object({{"properties", members}}));
    classes.by_name[name] = {members, std::move(defaults)};
    classes.has_paths |= properties.has_paths;
}

void read_classes(const Document& project, TiledClasses& classes, Findings& findings) {
    const Json::Array& types = list_at(project, project.root, "propertyTypes");
    std::map<std::string, std::size_t> positions;
    for (std::size_t i = 0; i < types.size(); ++i) positions.emplace(types[i]["name"].text(), i);
    Graph uses(types.size());
    for (std::size_t i = 0; i < types.size(); ++i) {
        for (const Json& member : types[i]["members"].items()) {
            if (const auto used = positions.find(custom_type_of(member)); used != positions.end())
                uses[i].push_back(used->second);
        }
    }
    std::vector<Cycle> cycles;
    std::vector<std::size_t> depths(types.size());
    for (const std::size_t i : dependencies_first(uses, cycles)) {
        for (const std::size_t used : uses[i]) depths[i] = std::max(depths[i], depths[used] + 1);
        if (depths[i] > limits::map_depth)
            throw BadMap(project.at(types[i]), "classes are nested past the limit of 64 levels", rules::too_large);
        if (types[i]["type"].text() != "class") continue;
        add_class(project, types[i]["name"].text(), types[i]["members"], classes, findings);
    }
}

/// Before Tiled 1.9, a project kept its objects' defaults in a file apart. They replace classes of the same name.
void read_object_types(const std::string& path, TiledClasses& classes, Findings& findings) {
    const SourcePtr source = file_identity(path).empty() ? nullptr : read_source(path, findings);
    if (!source) return;
    const bool is_json = has_extension(path, {".json"});
    const std::optional<Document> document =
        is_json ? parse_document(source, findings) : parse_tiled(source, "objecttypes");
    if (!document) return;
    for (const Json& type : (is_json ? document->root : document->root["objecttypes"]).items())
        add_class(*document, type["name"].text(), type["properties"], classes, findings);
}

/// The nearest .tiled-project in or above the folder, or "".
std::string project_above(const std::string& folder, Assets& assets) {
    const std::string real = real_path(folder);
    return *assets.once<std::string>(real, [&] {
        const auto names = assets.listing(folder);
        const auto name = std::ranges::find_if(*names, [](const std::string& each) {
            return has_extension(each, {".tiled-project"}) && !each.starts_with("._");
        });
        if (name != names->end()) return std::make_shared<std::string>(path_in(folder, *name));
        const std::string parent = path_in(folder, "..");
        return std::make_shared<std::string>(real_path(parent) == real ? "" : project_above(parent, assets));
    });
}

}  // namespace

std::shared_ptr<const TiledClasses> TiledClasses::above(const std::string& folder, Assets& assets, Findings& findings) {
    return assets.once<TiledClasses>(folder, [&] {
        auto classes = std::make_shared<TiledClasses>(TiledClasses{project_above(folder, assets), folder});
        const SourcePtr source = file_identity(classes->path).empty() ? nullptr : read_source(classes->path, findings);
        if (!source) return classes;
        try_reading(findings, [&] {
            const Document project = parse_map_json(source);
            read_classes(project, *classes, findings);
            read_object_types(path_in(folder_of(classes->path), project.root["objectTypesFile"].text()), *classes,
                              findings);
        });
        return classes;
    });
}

Json TiledClasses::with_defaults(const std::string& name, const Json& own) const {
    const auto found = by_name.find(name);
    return found == by_name.end() ? own : overlay(found->second.defaults, own);
}

Json overlay(const Json& base, const Json& over) {
    if (over.is_null() || (over.is_object() && over.members().empty() && base.is_object())) return base;
    // Values that are shared are the same, and going through them could take time exponential in their depth.
    if (!base.is_object() || !over.is_object() || &base.members() == &over.members()) return over;
    ObjectBuilder merged;
    for (const auto& [key, value] : base.members()) merged[key] = value;
    for (const auto& [key, value] : over.members()) merged[key] = overlay(merged[key], value);
    return merged.take();
}

const std::string& class_of(const Json& holder) {
    return holder[holder["class"].text().empty() ? "type" : "class"].text();
}

Json TiledProperties::read(const Json& holder) {
    const Json& properties = holder["properties"];
    if (!properties.is_object())
        return properties.is_null() ? Json() : read_list(list_at(document, holder, "properties"), 0);
    // Before Tiled 1.2, JSON had an object of values and another of types.
    return collect(properties.members(), [&](const Json::Member& each) {
        return Json::Member{
            each.key,
            read_value(Json::object({{"name", each.key}, {"type", holder["propertytypes"][each.key]}}), each.value, 0)};
    });
}

Json TiledProperties::read_list(const Json::Array& properties, std::size_t depth) {
    ObjectBuilder values;
    for (const Json& property : properties)
        values[property["name"].text()] = read_value(property, property["value"], depth);
    return values.take();
}

Json TiledProperties::read_value(const Json& property, const Json& value, std::size_t depth) {
    if (depth > limits::map_depth)
        throw BadMap(document.at(value), "this is nested past the limit of 64 levels", rules::too_large);
    const std::string &type = property["type"].text(), &name = property["name"].text();
    if (type == "file" && !value.text().empty()) {
        if (assets != nullptr)
            assets->check(document.at(value), value.text(), name.empty() ? "file" : name + " file", findings);
        has_paths = true;
        return rebased(value.text(), folder_of(document.path()), classes.folder);
    }
    if (type == "object") references.emplace_back(name, value);
    if (type == "list")
        return Json::array_of(value.items(),
                              [&](const Json& item) { return read_value(item, item["value"], depth + 1); });
    if (type != "class") return value;

    const std::string& class_name = custom_type_of(property);
    if (value.is_array()) return classes.with_defaults(class_name, read_list(value.items(), depth + 1));
    // In JSON a member has no type beside it, so that comes from the project.
    const auto known = classes.by_name.find(class_name);
    const Json declared = known == classes.by_name.end() ? Json() : known->second.members;
    return classes.with_defaults(
        class_name, collect(value.members(), [&](const Json::Member& each) {
            const auto member =
                index_of(declared.items(), each.key, [](const Json& one) { return one["name"].text(); });
            return Json::Member{each.key,
                                member ? read_value(declared.items()[*member], each.value, depth + 1) : each.value};
        }));
}

}  // namespace mazekit::map
