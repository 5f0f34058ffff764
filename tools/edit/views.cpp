#include "views.hpp"

#include <fmt/format.h>

#include "mazekit/draw/tree_layout.hpp"

namespace mazekit::edit {
namespace {

using Box = draw::TreeLayout::Box;
using Row = draw::TreeLayout::Row;

Json property_view(const Json& property, const bt::ValueRules& values) {
    return Json(property).set("basicType", values.basic_type(property));
}

Json type_view(bt::Kind kind, const bt::Catalogue::Entry& entry, const bt::ValueRules& values) {
    const bt::Type& type = *entry.type;
    const auto view = [&](const Json::Member& property) { return property_view(property.value, values); };
    return Json::object({{"kind", bt::noun(kind)},
                         {"name", type.name()},
                         {"icon", type.resolved["icon"].text()},
                         {"colour", type.resolved["color"].text()},
                         {"isAbstract", type.is_abstract()},
                         {"isComposite", type.is_composite()},
                         {"properties", Json::array_of(entry.properties, view)}});
}

Json row_view(const Row& row) {
    const bt::Item& item = *row.item;
    const auto comment = row.lines.end() - static_cast<std::ptrdiff_t>(row.comment_lines);
    return Json::object({{"kind", bt::noun(item.kind)},
                         {"icon", item.entry != nullptr ? item.entry->type->resolved["icon"].text() : ""},
                         {"colour", item.colour()},
                         {"isComposite", item.entry != nullptr && item.entry->type->is_composite()},
                         {"title", row.title},
                         {"lines", Json::Array(row.lines.begin(), comment)},
                         {"comment", Json::Array(comment, row.lines.end())},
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

}  // namespace

Json types_view(const bt::Catalogue& catalogue) {
    Json::Array types;
    for (const bt::Kind kind : bt::kinds) {
        for (const auto& entry : catalogue.entries[static_cast<int>(kind)])
            types.push_back(type_view(kind, entry, catalogue.values));
    }
    return types;
}

Json layout_view(const bt::Tree& tree) {
    const draw::TreeLayout layout = draw::lay_out(tree.root, true);
    return Json::object(
        {{"width", layout.width}, {"height", layout.height}, {"boxes", Json::array_of(layout.boxes, box_view)}});
}

Json findings_view(const Findings& findings, const std::string& edited) {
    return Json::array_of(findings.sorted(), [&](const Diagnostic& found) {
        const Location& at = found.location;
        const std::string part = at.file == edited ? at.part : "";
        const std::string lead = fmt::format("at {}: ", part);
        return Json::object({{"rule", found.rule.id},
                             {"severity", to_string(found.rule.severity)},
                             {"message", found.message.substr(found.message.starts_with(lead) ? lead.size() : 0)},
                             {"part", part},
                             {"place", part.empty() ? fmt::format("{}:{}", at.file, at.line) : ""}});
    });
}

}  // namespace mazekit::edit
