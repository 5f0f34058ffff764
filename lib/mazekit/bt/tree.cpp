#include "mazekit/bt/tree.hpp"

#include "mazekit/bt/description.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/schema.hpp"

namespace mazekit::bt {
namespace {

const Implementation no_implementation;

Item read_item(const Json& written, Kind kind, const Tree& tree) {
    Item item{kind, &written, tree.catalogue->find(kind, written["type"].text()), &tree};
    if (kind != Kind::node) return item;
    const auto read_all = [&](std::string_view key, Kind inner) {
        return collect(written[key].items(), [&](const Json& each) { return read_item(each, inner, tree); });
    };
    item.decorators = read_all("decorators", Kind::decorator);
    item.services = read_all("services", Kind::service);
    item.children = read_all("childNodes", Kind::node);
    return item;
}

}  // namespace

std::optional<std::size_t> Catalogue::Entry::find(std::string_view property) const {
    if (property_index.empty()) return index_of(properties, property, &Json::Member::key);
    const auto found = property_index.find(property);
    return found == property_index.end() ? std::nullopt : std::optional(found->second);
}

Catalogue::Catalogue(ProjectPtr of, const Implemented& implemented) : project(std::move(of)), values(*project) {
    constexpr std::size_t worth_an_index = 24;
    for (const Kind kind : kinds) {
        const TypeList& list = project->list(kind);
        std::vector<Implementation> implementations = find_implementations(list, kind, implemented);
        std::vector<Entry>& made = entries[static_cast<int>(kind)];
        made.resize(list.types.size());
        for (std::size_t i = 0; i < made.size(); ++i) {
            made[i] = {&list.types[i], std::move(implementations[i]), list.types[i].properties()};
            if (made[i].properties.size() < worth_an_index) continue;
            for (const auto& property : made[i].properties)
                made[i].property_index.emplace(property.key, &property - made[i].properties.data());
        }
    }
}

const Catalogue::Entry* Catalogue::find(Kind kind, const std::string& name) const {
    const Type* type = project->list(kind).find(name);
    return type == nullptr ? nullptr : &entries[static_cast<int>(kind)][type - project->list(kind).types.data()];
}

const std::string& Item::title() const { return (*this)["label"].text().empty() ? type() : (*this)["label"].text(); }

Spot Item::spot() const { return tree->document.at((*this)["type"]); }

const Implementation& Item::implementation() const {
    return entry != nullptr ? entry->implementation : no_implementation;
}

Setting Item::setting(std::string_view property) const {
    const auto& renames = implementation().renames;
    if (const auto renamed = renames.find(property); renamed != renames.end()) property = renamed->second;
    const Json* set = nullptr;
    each_property(*written, [&](const std::string& name, const Json& value) {
        if (name == property && !value.is_null()) set = &value;
    });
    if (set != nullptr) return {*set, tree->document.at(*set)};

    static const Json unset;
    const auto declared = entry != nullptr ? entry->find(property) : std::nullopt;
    const Json& standard = declared ? entry->properties[*declared].value["default"] : unset;
    return {standard, standard.is_null() ? spot() : tree->catalogue->project->document.at(standard)};
}

Json::Object Item::settings() const {
    ObjectBuilder values;
    if (entry != nullptr) {
        for (const auto& [name, property] : entry->properties) values[name] = property["default"];
    }
    each_property(*written, [&](const std::string& name, const Json& value) {
        if (!value.is_null()) values[name] = value;
    });
    Json::Object all = values.take();
    std::erase_if(all, [](const Json::Member& member) { return member.value.is_null(); });
    return all;
}

std::string Item::description() const {
    if (entry == nullptr || !entry->type->resolved.has("description")) return (*this)["description"].text();
    std::map<std::string, Json, std::less<>> values;
    return fill_placeholders(entry->type->resolved["description"].text(), [&](std::string_view name) {
        if (values.empty())
            for (auto& [key, value] : settings()) values.emplace(std::move(key), std::move(value));
        const auto found = values.find(name);
        return found == values.end() ? "" : shown(found->second);
    });
}

const std::string& Item::colour() const {
    return (entry != nullptr && entry->type->resolved.has("color") ? entry->type->resolved : *written)["color"].text();
}

Tree::Tree(Document from, CataloguePtr with)
    : document(std::move(from)), catalogue(std::move(with)), root(read_item(document.root, Kind::node, *this)) {}

std::unique_ptr<Tree> read_tree(Document document, CataloguePtr catalogue, Findings& findings) {
    static const Schema schema("bt/tree.schema.json");
    return schema.check(document, findings) ? std::make_unique<Tree>(std::move(document), std::move(catalogue))
                                            : nullptr;
}

bool looks_like_tree(const Json& root, const Catalogue* catalogue) {
    if (root.has("childNodes")) return true;
    return catalogue != nullptr && root["type"].is_string() &&
           catalogue->find(Kind::node, root["type"].text()) != nullptr;
}

Json in_saved_form(Json item) {
    if (item["properties"].is_object()) {
        item.set("properties", Json::array_of(item["properties"].members(), [](const Json::Member& property) {
                     return Json::object({{"name", property.key}, {"value", property.value}});
                 }));
    }
    if (item["properties"].items().empty()) item.erase("properties");
    for (const std::string_view key : {"childNodes", "decorators", "services"}) {
        if (!item[key].is_array()) continue;
        item[key].items().empty() ? item.erase(key) : item.set(key, collect(item[key].items(), in_saved_form));
    }
    return item;
}

}  // namespace mazekit::bt
