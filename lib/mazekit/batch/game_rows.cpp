#include "mazekit/batch/game_rows.hpp"

#include <fmt/format.h>

#include "mazekit/batch/row_reader.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/markup.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::batch {
namespace {

constexpr std::array<std::string_view, 4> fixed_columns{"level", "game", "seed", "outcome"};

void append_number(std::string& out, std::int64_t millionths) {
    const fmt::format_int whole(millionths / sim::million);
    millionths % sim::million == 0 ? out.append(whole.data(), whole.size())
                                   : out.append(stats::from_millionths(millionths).spelling());
}

/// A game's own metric may be called what one of our columns is.
std::string column_name(const std::string& metric) { return contains(fixed_columns, metric) ? metric + '_' : metric; }

}  // namespace

GameRows::GameRows(const std::string& path) : is_csv_(is_csv(path)), file_(path) {}

void GameRows::attach(Run& run, const std::function<std::uint64_t(std::uint64_t game)>& seed_of) {
    // Where the metrics are not known beforehand, the first row decides a CSV's columns, so rows come as JSON.
    const std::vector<std::string>& declared = run.info.metrics;
    const bool as_csv = is_csv_ && !declared.empty() && columns_.value_or(declared) == declared;
    if (as_csv && !columns_)
        pending_ += "level,game,seed,outcome," +
                    join(collect(collect(*(columns_ = declared), column_name), csv_cell), ",") + '\n';

    const auto cell = [=](const std::string& text) { return as_csv ? csv_cell(text) : to_text(text); };
    const auto key = [=](const std::string& name) { return as_csv ? "," : ',' + to_text(name) + ':'; };
    const auto levels = collect(run.levels, [&](const sim::LevelSource& level) {
        return (as_csv ? "" : "{\"level\":") + cell(level.name) + key("game");
    });
    const auto outcomes =
        collect(run.info.outcomes, [&](const std::string& name) { return key("outcome") + cell(name); });
    const auto keys = collect(declared, [&](const std::string& name) { return key(column_name(name)); });
    const std::string seed_key = key("seed");
    run.add_row = [=](std::string& rows, std::size_t level, std::uint64_t game, const sim::Result& result) {
        const fmt::format_int number(game);
        rows.append(levels[level]).append(number.data(), number.size()).append(seed_key);
        rows.append(as_csv ? std::to_string(seed_of(game)) : to_text(seed_json(seed_of(game))))
            .append(outcomes[result.outcome]);
        for (std::size_t i = 0; i < result.metrics.size(); ++i) {
            i < keys.size() ? rows.append(keys[i]) : rows.append(key(column_name(result.metrics[i].name)));
            append_number(rows, result.metrics[i].millionths);
        }
        rows += as_csv ? "\n" : "}\n";
    };
    run.write_rows = [this, as_csv](std::string_view rows) { is_csv_ && !as_csv ? write_as_csv(rows) : write(rows); };
}

void GameRows::write_as_csv(std::string_view json_rows) {
    while (!json_rows.empty()) {
        const Json row = parse_json(std::string(take_until(json_rows, '\n'))).value();
        std::vector<std::string> names = collect(row.members(), &Json::Member::key);
        names.erase(names.begin(), names.begin() + fixed_columns.size());
        if (!columns_)
            write(join(collect(row.members(), [](const auto& each) { return csv_cell(each.key); }), ",") + '\n');
        if (!columns_) columns_ = names;
        for (const std::string& name : names) {
            if (contains(*columns_, name)) continue;
            throw UsageError(
                fmt::format("game {} has the metric {}, which the first game lacks, so CSV has no column for it; use a "
                            "*.jsonl file",
                            row["game"].spelling(), quote(name)));
        }
        std::string line = fmt::format("{},{},{},{}", csv_cell(row["level"].text()), row["game"].spelling(),
                                       *read_seed(row["seed"]), csv_cell(row["outcome"].text()));
        for (const std::string& name : *columns_) line += ',' + row[name].spelling();
        write(line + '\n');
    }
}

void GameRows::write(std::string_view rows) {
    constexpr std::size_t worth_a_write = 1 << 16;
    pending_ += rows;
    if (pending_.size() < worth_a_write) return;
    file_.write(pending_);
    pending_.clear();
}

void GameRows::commit() {
    file_.write(pending_);
    file_.commit();
}

}  // namespace mazekit::batch
