#include "views.hpp"

#include <fmt/format.h>

#include <set>

#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/draw/tree_layout.hpp"

namespace mazekit::edit {
namespace {

using Box = draw::TreeLayout::Box;
using Row = draw::TreeLayout::Row;

/// The properties that a type needs because it runs as a built-in, which gives them their meaning.
Json needs_view(bt::Kind kind, const bt::Type& type) {
    const bt::BuiltInSpec* built_in = bt::find_built_in(kind, type.implementation.name);
    Json::Array needs;
    if (built_in == nullptr) return needs;
    for (const std::string_view name : built_in->needs) {
        if (!name.empty()) needs.emplace_back(name);
    }
    return needs;
}

Json type_view(bt::Kind kind, const bt::Type& type, const owl::Catalogue& catalogue) {
    const auto view = [&](const Json::Member& property) {
        return Json(property.value).set("basicType", catalogue.values.basic_type(property.value));
    };
    return Json::object({{"kind", bt::noun(kind)},
                         {"name", type.name},
                         {"icon", type.icon},
                         {"colour", type.colour},
                         {"isAbstract", type.is_abstract},
                         {"isComposite", type.is_composite},
                         {"needs", needs_view(kind, type)},
                         {"properties", Json::array_of(catalogue.properties_of(kind, type), view)}});
}

/// The name of the tree that an item includes. Empty if it includes none.
std::string subtree_of(const bt::Item& item, const ProjectFolder& project) {
    if (item.built_in() != bt::BuiltIn::subtree) return "";
    const bt::Property* path = item.property("Tree");
    if (path == nullptr || path->value.text().empty()) return "";
    return project.name_for(path_in(project.folder(), path->value.text()));
}

Json item_view(const bt::Item& item, const ProjectFolder& project) {
    std::vector<std::string> remarks = draw::remarks_on(item);
    Json view = Json::object({{"remarks", Json::array_of(remarks)}});
    if (const std::string subtree = subtree_of(item, project); !subtree.empty()) view.set("subtree", subtree);
    if (item.subtree == nullptr) return view;
    return view.set("parameters", Json::array_of(item.subtree->params, [](const bt::Property& parameter) {
                        return Json::object({{"name", parameter.name}, {"default", parameter.value.json()}});
                    }));
}

Json row_view(const Row& row) {
    const bt::Item& item = *row.item;
    const auto comment = row.lines.end() - static_cast<std::ptrdiff_t>(row.comment_lines);
    return Json::object({{"kind", bt::noun(item.kind)},
                         {"icon", item.definition != nullptr ? item.definition->icon : ""},
                         {"colour", item.colour()},
                         {"isComposite", item.definition != nullptr && item.definition->is_composite},
                         {"title", row.title},
                         {"lines", Json::Array(row.lines.begin(), comment)},
                         {"comment", Json::Array(comment, row.lines.end())},
                         {"isSubtree", item.built_in() == bt::BuiltIn::subtree},
                         {"height", row.height}});
}

Json box_view(const Box& box) {
    return Json::object({{"x", box.x},
                         {"y", box.y},
                         {"width", box.width},
                         {"height", box.height},
                         {"parent", box.parent ? Json(*box.parent) : Json()},
                         {"rows", Json::array_of(box.rows, row_view)}});
}

void fold(bt::Item& node, const std::string& address, const std::set<std::string>& folded) {
    if (folded.contains(address)) node.children.clear();
    for (std::size_t i = 0; i < node.children.size(); ++i)
        fold(node.children[i], fmt::format("{}.childNodes[{}]", address, i), folded);
}

}  // namespace

Json types_view(const owl::Catalogue& catalogue) {
    Json::Array types;
    for (const bt::Kind kind : bt::kinds) {
        for (const bt::Type& type : catalogue.types[static_cast<int>(kind)])
            types.push_back(type_view(kind, type, catalogue));
    }
    return types;
}

Json layout_view(const bt::Tree& tree, const std::vector<std::string>& folded) {
    bt::Item root = tree.root;
    fold(root, "root", {folded.begin(), folded.end()});
    const draw::TreeLayout layout = draw::lay_out(root, true);
    return Json::object({{"width", layout.width},
                         {"height", layout.height},
                         {"boxes", Json::array_of(layout.boxes, box_view)},
                         {"edges", draw::edges_path(layout, 10)}});
}

Json items_view(const bt::Tree& tree, const ProjectFolder& project) {
    Json::Array items;
    bt::Item::each(tree.root, [&](const bt::Item& item) { items.push_back(item_view(item, project)); });
    return items;
}

Json findings_view(const Findings& findings, const ProjectFolder& project, const std::string& edited) {
    return Json::array_of(findings.sorted(), [&](const Diagnostic& found) {
        const Location& at = found.location;
        const std::string lead = fmt::format("at {}: ", at.part);
        return Json::object({{"rule", found.rule.id},
                             {"severity", to_string(found.rule.severity)},
                             {"message", found.message.substr(found.message.starts_with(lead) ? lead.size() : 0)},
                             {"file", at.file == edited ? "" : project.name_for(at.file)},
                             {"line", at.line},
                             {"part", at.part}});
    });
}

}  // namespace mazekit::edit
