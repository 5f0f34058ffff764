#include "mazekit/map/stats.hpp"

#include "commands.hpp"
#include "mazekit/cli/console.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/report/table.hpp"

namespace mazekit::tools {
namespace {

Json stats_json(const std::string& path, const map::Stats& stats) {
    return Json::object({{"level", path},
                         {"width", stats.width},
                         {"height", stats.height},
                         {"pellets", stats.pellets},
                         {"power_pellets", stats.power_pellets},
                         {"ghosts", stats.ghosts},
                         {"tunnels", stats.tunnels},
                         {"junctions", stats.junctions},
                         {"dead_ends", stats.dead_ends},
                         {"deepest_dead_end", stats.deepest_dead_end},
                         {"nearest_ghost", stats.nearest_ghost ? Json(*stats.nearest_ghost) : Json()}});
}

report::Table stats_table(const Json::Array& levels, bool for_people) {
    report::Table table{collect(stats_json({}, {}).members(), &Json::Member::key)};
    if (for_people)
        table.headings = {"level",   "width",     "height",    "pellets", "power",   "ghosts",
                          "tunnels", "junctions", "dead ends", "deepest", "to ghost"};
    for (const Json& level : levels) {
        table.rows.push_back(collect(level.members(), [&](const Json::Member& cell) {
            return cell.value.is_null() && for_people ? "-" : cell.value.text() + cell.value.spelling();
        }));
    }
    return table;
}

}  // namespace

void MapStats::declare(cli::Options& options) {
    cli::declare_levels(options, search);
    options.choice("--format", std::array<std::string_view, 3>{"text", "json", "csv"}, format,
                   "How to report (default: text)");
    output.declare(options);
    options.reports();
    cli::declare_jobs(options, jobs);
}

cli::Exit MapStats::run() const {
    Findings findings;
    const std::vector<map::LevelFile> files = map::find_levels(search, findings).files;
    Json::Array levels(files.size());
    parallel_for(files.size(), jobs, findings, [&](std::size_t i, Findings& found) {
        if (const auto level = files[i].read(found)) levels[i] = stats_json(files[i].path, map::measure(*level));
    });
    std::erase(levels, Json());
    cli::print_findings(findings);
    output.deliver_report(format, format == "json"
                                      ? to_text(Json::object({{"levels", levels}}), json_style::pretty) + '\n'
                                  : format == "csv" ? stats_table(levels, false).csv()
                                                    : stats_table(levels, true).text(output.wants_colour()));
    return cli::exit_for(findings.errors() > 0);
}

}  // namespace mazekit::tools
