#include "mazekit/draw/heat_table.hpp"

#include <algorithm>
#include <array>

namespace mazekit::draw {

Xml HeatTable::html(stats::Interval range, const NumberFormat& format) const {
    constexpr std::size_t most_with_numbers = 20, labels_when_dense = 10;
    constexpr std::array marks{"", "met", "met barely"};
    const std::size_t width = columns.values.size();
    const bool is_dense = width > most_with_numbers;
    const std::size_t span = is_dense ? (width + labels_when_dense - 1) / labels_when_dense : 1;

    const auto cell_html = [&](const Cell& cell) {
        const double heat = range.high > range.low ? (cell.value - range.low) / (range.high - range.low) : 0.0;
        return xml(R"(<td class="{}" style="--heat:{:.2f}" title="{}">{}</td>)",
                   marks[static_cast<std::size_t>(cell.mark)], heat, cell.tooltip, is_dense ? "" : format(cell.value));
    };
    Xml head, body;
    for (std::size_t column = 0; column < width; column += span)
        head += xml(R"(<th scope="col" colspan="{}">{}</th>)", std::min(span, width - column), columns.values[column]);
    for (std::size_t row = 0; row < rows.values.size(); ++row) {
        Xml line;
        for (std::size_t column = 0; column < width; ++column) {
            const auto cell = cells.find({row, column});
            line += cell != cells.end() ? cell_html(cell->second) : xml(R"(<td title="No figure">-</td>)");
        }
        body += xml("<tr><th scope=\"row\">{}</th>{}</tr>\n", rows.values[row], line);
    }
    return xml(R"(<div class="heat{}"><span class="across">{}</span><span class="down">{}</span>)"
               R"(<div tabindex="0"><table><tr><td></td>{}</tr>{}</table></div></div>)",
               is_dense ? " dense" : "", columns.name, rows.name, head, body);
}

Xml heat_table_key(stats::Interval range, const NumberFormat& format) {
    if (range.high <= range.low) return {};
    return xml(R"(<span>{}<span class="ramp heat-ramp"></span>{}</span>)", format(range.low), format(range.high));
}

}  // namespace mazekit::draw
