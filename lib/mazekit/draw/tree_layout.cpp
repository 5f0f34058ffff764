#include "mazekit/draw/tree_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "mazekit/bt/description.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"

namespace mazekit::draw {
namespace {

constexpr int margin = 20, gap_across = 16, gap_down = 44, padding = 10;
constexpr std::size_t most_columns = 28, most_lines = 6;

/// Breaks at spaces where it can.
std::vector<std::string> wrapped(std::string_view text) {
    std::vector<std::string> lines(1);
    for (; !text.empty() && lines.size() <= most_lines; text.remove_prefix(first_grapheme(text).size())) {
        std::string& line = lines.back() += text[0] == '\n' || text[0] == '\r' ? " " : printable(first_grapheme(text));
        if (display_width(line) <= most_columns) continue;
        const std::size_t space = line.rfind(' ');
        const std::size_t cut =
            space != std::string::npos && space > 0 ? space : line.size() - printable(first_grapheme(text)).size();
        std::string rest(trim(line.substr(cut)));
        line.resize(cut);
        lines.push_back(std::move(rest));
    }
    if (lines.size() > most_lines) lines.back() = "…";
    std::erase(lines, "");
    return lines;
}

TreeLayout::Box box_of(const bt::Item& node, bool with_comments) {
    TreeLayout::Box box{.width = 110};
    const auto add = [&](const bt::Item& item) {
        TreeLayout::Row row{&item, shortened(printable(item.title()), 30), {}, box.height};
        for (const std::string& remark : remarks_on(item))
            std::ranges::move(wrapped(remark), std::back_inserter(row.lines));
        if (with_comments) {
            const std::vector<std::string> comment = wrapped(item.comment);
            row.lines.insert(row.lines.end(), comment.begin(), comment.end());
            row.comment_lines = comment.size();
        }
        row.height = TreeLayout::title_height +
                     (row.lines.empty() ? 0 : TreeLayout::line_height * static_cast<int>(row.lines.size()) + 3);
        box.width =
            std::max(box.width, TreeLayout::icon_width + static_cast<int>(display_width(row.title)) * 17 / 2 + padding);
        for (const std::string& line : row.lines)
            box.width = std::max(box.width, static_cast<int>(display_width(line)) * 13 / 2 + 2 * padding);
        box.height += row.height;
        box.rows.push_back(std::move(row));
    };
    std::ranges::for_each(node.decorators, add);
    add(node);
    std::ranges::for_each(node.services, add);
    box.width += box.width % 2;
    return box;
}

struct Extent {
    int left;
    int right;
};

/// Adds the subtree's boxes, each with its centre in `x` and measured from its parent's. Gives its extent at each
/// depth.
std::vector<Extent> place(const bt::Item& node, std::optional<std::size_t> parent, bool with_comments,
                          std::vector<TreeLayout::Box>& boxes) {
    const std::size_t self = boxes.size();
    boxes.emplace_back(box_of(node, with_comments)).parent = parent;
    std::vector<Extent> below;
    std::vector<std::size_t> children;
    for (const bt::Item& child : node.children) {
        children.push_back(boxes.size());
        const std::vector<Extent> own = place(child, self, with_comments, boxes);
        int shift = 0;
        for (std::size_t depth = 0; depth < std::min(own.size(), below.size()); ++depth) {
            shift = std::max(shift, below[depth].right + gap_across - own[depth].left);
        }
        boxes[children.back()].x = shift;
        for (std::size_t depth = 0; depth < own.size(); ++depth) {
            if (depth == below.size()) below.push_back({own[depth].left + shift, 0});
            below[depth].right = own[depth].right + shift;
        }
    }
    const int middle = children.empty() ? 0 : boxes[children.back()].x / 2;
    for (const std::size_t child : children) boxes[child].x -= middle;
    for (Extent& extent : below) extent = {extent.left - middle, extent.right - middle};
    below.insert(below.begin(), {-boxes[self].width / 2, boxes[self].width / 2});
    return below;
}

/// The values that a SubTree passes and that its description leaves out.
std::string undescribed_values(const bt::Item& item) {
    if (item.built_in() != bt::BuiltIn::subtree) return "";
    std::set<std::string> described{"Tree"};
    bt::fill_placeholders(item.definition->description,
                          [&](std::string_view name) { return *described.emplace(name).first; });
    std::vector<std::string> values;
    for (const bt::Property* each : item.all_properties()) {
        // With no spaces, so that a line does not break inside one.
        const std::string value = each->placeholder.empty() ? each->value.shown() : "{{" + each->placeholder + "}}";
        if (!described.contains(each->name)) values.push_back(each->name + '=' + value);
    }
    return join(values, ", ");
}

}  // namespace

std::vector<std::string> remarks_on(const bt::Item& item) {
    std::vector<std::string> remarks, flags;
    if (item.title() != item.type) remarks.push_back(item.type);
    if (std::string description(trim(item.description())); !description.empty()) {
        const std::string values = undescribed_values(item);
        remarks.push_back(values.empty() ? description : fmt::format("{} ({})", description, values));
    } else {
        for (const bt::Property* each : item.all_properties())
            remarks.push_back(each->name + ": " + each->value.shown());
    }
    for (const bt::Property& param : &item == &item.tree->root ? item.tree->params : bt::Properties())
        remarks.push_back("parameter " + param.name + " = " + param.value.shown());
    if (item.is_inverted) flags.emplace_back("inverted");
    if (item.is_periodic) flags.emplace_back("periodic");
    if (item.period_seconds > 0) flags.push_back("every " + number_text(item.period_seconds) + " s");
    if (item.first_tick_seconds > 0) flags.push_back("first at " + number_text(item.first_tick_seconds) + " s");
    if (!flags.empty()) remarks.push_back(join(flags, ", "));
    return remarks;
}

TreeLayout lay_out(const bt::Item& root, bool with_comments) {
    TreeLayout layout;
    const std::vector<Extent> extents = place(root, std::nullopt, with_comments, layout.boxes);
    layout.boxes[0].x = margin - std::ranges::min(extents, {}, &Extent::left).left;

    std::vector<std::size_t> depths;
    std::vector<int> tops(extents.size() + 1);
    for (TreeLayout::Box& box : layout.boxes) {
        if (box.parent) box.x += layout.boxes[*box.parent].x;
        depths.push_back(box.parent ? depths[*box.parent] + 1 : 0);
        tops[depths.back() + 1] = std::max(tops[depths.back() + 1], box.height + gap_down);
    }
    for (std::size_t depth = 1; depth < tops.size(); ++depth) tops[depth] += tops[depth - 1];
    for (std::size_t i = 0; i < layout.boxes.size(); ++i) {
        TreeLayout::Box& box = layout.boxes[i];
        box.x -= box.width / 2;
        box.y = margin + tops[depths[i]];
        layout.width = std::max(layout.width, box.x + box.width + margin);
    }
    layout.height = tops.back() - gap_down + 2 * margin;
    return layout;
}

std::string edges_path(const TreeLayout& layout, int radius) {
    std::string path;
    for (const TreeLayout::Box& child : layout.boxes) {
        if (!child.parent) continue;
        const TreeLayout::Box& parent = layout.boxes[*child.parent];
        const int from = parent.x + parent.width / 2, to = child.x + child.width / 2, bend = child.y - gap_down / 2;
        const int turn = std::clamp((to - from) / 2, -radius, radius), drop = std::abs(turn);
        path += fmt::format("M{} {}V{}q0 {} {} {}H{}q{} 0 {} {}V{}", from, parent.y + parent.height, bend - drop, drop,
                            turn, drop, to - turn, turn, turn, drop, child.y);
    }
    return path;
}

}  // namespace mazekit::draw
