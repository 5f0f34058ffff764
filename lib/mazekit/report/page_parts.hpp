#pragma once

#include <string>
#include <vector>

#include "mazekit/draw/charts.hpp"
#include "mazekit/report/batch.hpp"

/// The sections of a report's page,
/// from page_summary.cpp, page_levels.cpp, page_sweep.cpp and page_coverage.cpp.
namespace mazekit::report {

using draw::Xml;
using draw::xml;

/// One level of one batch.
struct ShownLevel {
    const batch::Batch* batch;
    const batch::LevelResult* result;
    std::string title;   ///< without the folder that all levels share
    std::string anchor;  ///< of its details, which in a sweep it shares with the same level of the other batches
};

/// What the sections are made from.
struct PageContent {
    explicit PageContent(const std::vector<batch::Batch>& all);

    [[nodiscard]] bool is_sweep() const { return batches[0].varied.is_object(); }
    /// How often the level's games had the leading outcome.
    [[nodiscard]] draw::Estimate leading_rate(const ShownLevel& level) const;
    [[nodiscard]] std::string without_folder(const std::string& name) const { return name.substr(folder.size()); }
    /// Of a table whose rows each start with a level's name.
    [[nodiscard]] Xml table_html(Table table) const;

    const std::vector<batch::Batch>& batches;
    std::string folder;              ///< that all the levels' names start with, up to its slash
    std::vector<ShownLevel> levels;  ///< in the order of the page
    std::string leading_outcome;     ///< the first that a gate names, or else the game's first
};

/// The verdict, the failures and what was played.
Xml summary_html(const PageContent& page, const batch::Tuned* tuning);
Xml warnings_html(const PageContent& page);

/// The chart of the levels, and then their tags and details.
Xml level_chart_html(const PageContent& page);
Xml levels_html(const PageContent& page);

/// The same for a sweep.
Xml sweep_chart_html(const PageContent& page);
Xml sweep_html(const PageContent& page);

Xml coverage_html(const PageContent& page);

/// An <li>. `lead` goes after its verdict.
Xml gate_html(const batch::GateResult& gate, const Xml& lead = {});

/// Pictures of levels are left out past this many bytes, or a page would be too heavy to open.
inline constexpr std::size_t most_picture_bytes = 16 << 20;
inline constexpr std::string_view no_room_for_pictures =
    "This page has no room for this level's pictures. A report on fewer levels has them.";

}  // namespace mazekit::report
