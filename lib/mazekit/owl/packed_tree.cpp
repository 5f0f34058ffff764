#include "mazekit/owl/packed_tree.hpp"

#include <set>

#include "mazekit/owl/read_tree.hpp"

namespace mazekit::owl {
namespace {

Json drawable_form(const bt::Type& type) {
    const auto declared = [](const bt::Property& each) {
        return Json::object({{"name", each.name}, {"default", each.value.json()}});
    };
    return Json::object({{"name", type.name},
                         {"color", type.colour},
                         {"description", type.description},
                         {"properties", Json::array_of(type.defaults, declared)}});
}

}  // namespace

PackedTree pack(const bt::Tree& tree) {
    std::array<Json::Array, kinds.size()> types;
    std::set<const bt::Type*> used;
    bt::Item::each(tree.root, [&](const bt::Item& item) {
        if (item.definition != nullptr && used.insert(item.definition).second)
            types[static_cast<int>(item.kind)].push_back(drawable_form(*item.definition));
    });
    Json project = Json::object();
    for (const Kind kind : kinds) project.set(list_key(kind), types[static_cast<int>(kind)]);
    return {tree.path(), tree.source->text, to_text(project)};
}

std::unique_ptr<bt::Tree> unpack(const PackedTree& packed) {
    Findings ignored;
    const auto parse = [&](const std::string& text) {
        return parse_document(make_source(packed.path, text, ignored), ignored);
    };
    const std::optional<Document> tree = parse(packed.text), types = parse(packed.project);
    const ProjectPtr project = tree && types ? read_project(*types, ignored) : nullptr;
    if (!project) return nullptr;
    // Early files could hold anything under "params", and a drawing does not need it.
    return read_tree({tree->source, Json(tree->root).erase("params")},
                     std::make_shared<Catalogue>(project, bt::Implemented{}), ignored, expr::Origin::replay);
}

}  // namespace mazekit::owl
