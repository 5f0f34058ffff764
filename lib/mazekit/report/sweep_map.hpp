#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "mazekit/batch/play/batch.hpp"
#include "mazekit/draw/heat_table.hpp"

namespace mazekit::report {

/// Lays out a sweep's figures as heat maps. The name with the most values goes across and the next goes down. Each
/// choice of any other values has a map of its own, on the same scale.
class SweepMap {
public:
    struct Point {
        const batch::Batch* batch = nullptr;
        double value = 0;
        std::optional<stats::Interval> interval;
        draw::HeatTable::Mark mark = draw::HeatTable::Mark::none;
    };

    /// Nothing unless two names have several values.
    static std::optional<SweepMap> of(const std::vector<batch::Batch>& batches);

    /// `target` says what the marked points do, and is empty if there are no gates.
    [[nodiscard]] draw::Xml html(const std::string& figure, const std::vector<Point>& points,
                                 const draw::NumberFormat& format, const std::string& target) const;

private:
    struct Axis {
        draw::HeatTable::Side side;
        std::map<std::string, std::size_t> places;  ///< of its values

        Axis(const std::vector<batch::Batch>& batches, const std::string& name);
        [[nodiscard]] std::size_t place_of(const batch::Batch& batch) const;
    };

    std::vector<Axis> axes_;  ///< those with the most values first
};

}  // namespace mazekit::report
