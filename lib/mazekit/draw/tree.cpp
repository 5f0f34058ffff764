#include "mazekit/draw/tree.hpp"

#include <optional>

#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/draw/svg.hpp"
#include "mazekit/draw/tree_layout.hpp"

namespace mazekit::draw {
namespace {

using Box = TreeLayout::Box;

/// A square for a composite, a circle for a leaf, a diamond for a decorator and a ring for a service.
Xml mark_svg(const bt::Item& item, std::string_view colour) {
    if (item.kind == bt::Kind::decorator)
        return xml(R"(<path class="mark" d="M14 7l6 6-6 6-6-6z" fill="{}"/>)", colour);
    if (item.kind == bt::Kind::service)
        return xml(R"(<circle class="mark" cx="14" cy="13" r="4" fill="none" stroke="{}" stroke-width="2.5"/>)",
                   colour);
    return xml(R"(<rect class="mark" x="9" y="8" width="10" height="10" rx="{}" fill="{}"/>)",
               item.children.empty() ? 5 : 2, colour);
}

Xml row_svg(const Box& box, const TreeLayout::Row& row, const std::optional<Shade>& shade) {
    const bt::Item& item = *row.item;
    const bool is_node = item.kind == bt::Kind::node;
    const std::string_view colour =
        safe_colour(item.colour(), std::array{"#64748b", "#4f7fd0", "#3a9d78"}[static_cast<int>(item.kind)]);
    Xml out = xml(R"svg(<g class="item" data-id="{}" transform="translate({} {})"{}>)svg", item.id, box.x,
                  box.y + row.top, shade ? shade->attributes() : Xml());
    if (!item.comment.empty()) out += xml("<title>{}</title>", item.comment);
    out += xml(R"(<rect width="{}" height="{}" rx="5" fill="{}" stroke="{}" stroke-width="{}"/>)", box.width,
               row.height, is_node ? "#ffffff" : "#eef2f7", is_node ? colour : "#c3ccd9", is_node ? 1.5 : 1);
    out += mark_svg(item, colour);
    out += xml(R"(<text x="{}" y="17.5" font-size="13" font-weight="{}" fill="#1c2430">{}</text>)",
               TreeLayout::icon_width, is_node ? 600 : 400, row.title);
    int baseline = TreeLayout::title_height - 4;
    for (const std::string& line : row.lines) {
        out += xml(R"(<text x="10" y="{}" font-size="11" fill="#4b5565">{}</text>)",
                   baseline += TreeLayout::line_height, line);
    }
    if (shade) out += shade->badge(box.width + 4, row.top == 0 ? -1 : 3);
    return out + xml("</g>\n");
}

std::string outline_line(const bt::Item& item) {
    const std::string remarks = join(remarks_on(item), "; ");
    return printable(item.title() + (remarks.empty() ? "" : "  (" + remarks + ")")) + '\n';
}

void add_outline(const bt::Item& node, const std::string& lead, const std::string& indent, std::string& out) {
    out += lead + outline_line(node);
    const std::string stem = indent + (node.children.empty() ? "   " : "│  ");
    for (const bt::Item& each : node.decorators) out += stem + "◆ " + outline_line(each);
    for (const bt::Item& each : node.services) out += stem + "○ " + outline_line(each);
    for (const bt::Item& child : node.children) {
        const bool is_last = &child == &node.children.back();
        add_outline(child, indent + (is_last ? "└─ " : "├─ "), indent + (is_last ? "   " : "│  "), out);
    }
}

}  // namespace

Xml tree_svg(const bt::Tree& tree, const std::function<Shade(const bt::Item&)>& shade) {
    const TreeLayout layout = lay_out(tree.root);
    Xml rows;
    for (const Box& box : layout.boxes) {
        for (const TreeLayout::Row& row : box.rows)
            rows += row_svg(box, row, shade ? std::optional(shade(*row.item)) : std::nullopt);
    }
    return svg(layout.width, layout.height, tree.root.title(),
               xml("<rect class=\"ground\" width=\"100%\" height=\"100%\" rx=\"8\" fill=\"#f8fafc\"/>\n"
                   "<path class=\"edges\" d=\"{}\" fill=\"none\" stroke=\"#94a3b8\" stroke-width=\"1.5\"/>\n{}",
                   edges_path(layout, 8), rows));
}

std::string tree_outline(const bt::Tree& tree) {
    std::string out;
    add_outline(tree.root, "", "", out);
    return out;
}

}  // namespace mazekit::draw
