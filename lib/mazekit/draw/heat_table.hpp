#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "mazekit/draw/charts.hpp"

namespace mazekit::draw {

/// A heat map of one figure over the values of two names. Its colours are from report.css.
struct HeatTable {
    struct Side {
        std::string name;
        std::vector<std::string> values;
    };

    enum class Mark : std::uint8_t { none, pass, marginal_pass };

    struct Cell {
        double value = 0;
        std::string tooltip;
        Mark mark = Mark::none;
    };

    Side rows;
    Side columns;
    std::map<std::pair<std::size_t, std::size_t>, Cell> cells;  ///< by row and column; any may be missing

    /// `range` is from the palest colour to the strongest. With many columns, cells are too small for their numbers.
    [[nodiscard]] Xml html(stats::Interval range, const NumberFormat& format) const;
};

/// What the colours of that range mean.
Xml heat_table_key(stats::Interval range, const NumberFormat& format);

}  // namespace mazekit::draw
