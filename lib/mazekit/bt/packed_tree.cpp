#include "mazekit/bt/packed_tree.hpp"

#include <set>

namespace mazekit::bt {

PackedTree pack(const Tree& tree) {
    std::array<Json::Array, kinds.size()> types;
    std::set<const Catalogue::Entry*> used;
    Item::each(tree.root, [&](const Item& item) {
        if (item.entry != nullptr && used.insert(item.entry).second)
            types[static_cast<int>(item.kind)].push_back(Json(item.entry->type->resolved).erase("base"));
    });
    Json project = Json::object();
    for (const Kind kind : kinds) project.set(list_key(kind), types[static_cast<int>(kind)]);
    return {tree.path(), tree.document.source->text, to_text(project)};
}

std::unique_ptr<Tree> unpack(const PackedTree& packed) {
    Findings ignored;
    const auto parse = [&](const std::string& text) {
        return parse_document(make_source(packed.path, text, ignored), ignored);
    };
    const std::optional<Document> tree = parse(packed.text), types = parse(packed.project);
    const ProjectPtr project = tree && types ? read_project(*types, ignored) : nullptr;
    return project ? read_tree(*tree, std::make_shared<Catalogue>(project, Implemented{}), ignored) : nullptr;
}

}  // namespace mazekit::bt
