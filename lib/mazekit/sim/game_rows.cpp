#include "mazekit/sim/game_rows.hpp"

#include <fmt/format.h>

#include "mazekit/bt/description.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/markup.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::sim {
namespace {

constexpr std::array<std::string_view, 3> fixed_columns{"level", "game", "outcome"};

bool is_csv(const std::string& path) {
    const std::string ending = lowercase(extension_of(path));
    if (ending == ".csv" || ending == ".jsonl" || path.starts_with("/dev/")) return ending == ".csv";
    throw UsageError(path + ": a file of games must be called *.jsonl or *.csv");
}

void append_number(std::string& out, std::int64_t millionths) {
    const fmt::format_int whole(millionths / million);
    millionths % million == 0 ? out.append(whole.data(), whole.size())
                              : out.append(from_millionths(millionths).spelling());
}

/// A game's own metric may be called what one of our columns is.
std::string column_name(const std::string& metric) { return contains(fixed_columns, metric) ? metric + '_' : metric; }

std::vector<std::string> split_csv(std::string_view line, char separator) {
    std::vector<std::string> cells(1);
    bool in_quotes = false;
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (line[i] == '"' && !(in_quotes && line.substr(i + 1).starts_with('"'))) {
            in_quotes = !in_quotes;
        } else if (line[i] == separator && !in_quotes) {
            cells.emplace_back();
        } else {
            cells.back() += line[line[i] == '"' ? ++i : i];
        }
    }
    return collect(cells, [](const std::string& cell) { return std::string(trim(cell)); });
}

}  // namespace

GameRows::GameRows(const std::string& path) : is_csv_(is_csv(path)), file_(path) {}

void GameRows::attach(Run& run) {
    // Where the metrics are not known beforehand, the first row decides a CSV's columns, so rows come as JSON.
    const std::vector<std::string>& declared = run.info.metrics;
    const bool as_csv = is_csv_ && !declared.empty() && columns_.value_or(declared) == declared;
    if (as_csv && !columns_)
        pending_ += "level,game,outcome," + join(collect(*(columns_ = declared), csv_cell), ",") + '\n';

    const auto cell = [=](const std::string& text) { return as_csv ? csv_cell(text) : to_text(text); };
    const auto key = [=](const std::string& name) { return as_csv ? "," : ',' + to_text(name) + ':'; };
    const auto levels = collect(run.levels, [&](const LevelSource& level) {
        return (as_csv ? "" : "{\"level\":") + cell(level.name) + key("game");
    });
    const auto outcomes =
        collect(run.info.outcomes, [&](const std::string& name) { return key("outcome") + cell(name); });
    const auto keys = collect(declared, [&](const std::string& name) { return key(column_name(name)); });
    run.add_row = [=](std::string& rows, std::size_t level, std::uint64_t game, const Result& result) {
        const fmt::format_int number(game);
        rows.append(levels[level]).append(number.data(), number.size()).append(outcomes[result.outcome]);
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
        std::string line = fmt::format("{},{},{}", csv_cell(row["level"].text()), row["game"].spelling(),
                                       csv_cell(row["outcome"].text()));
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

GameRowReader::GameRowReader(const std::string& path) : lines_(path) {
    if (!is_csv(path)) return;
    const std::string heading(lines_.next().value_or(""));
    if (heading.find('\r') != std::string::npos) fail("lines end in a lone carriage return; save with LF or CRLF");
    const std::size_t first_separator = heading.find_first_of(",;\t");
    separator_ = first_separator == std::string::npos ? ',' : heading[first_separator];
    columns_ = split_csv(heading, separator_);
    if (!contains(columns_, "game") || !contains(columns_, "outcome"))
        fail("the first row must be the heading that --games-out wrote: level,game,outcome,...");
}

Json GameRowReader::csv_row(std::string_view line) const {
    const std::vector<std::string> cells = split_csv(line, separator_);
    if (cells.size() != columns_.size())
        fail(fmt::format("this row has {}, but the heading has {}", counted(cells.size(), "cell"), columns_.size()));
    Json::Object row;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (cells[i].empty()) continue;
        const bool is_text = columns_[i] == "level" || columns_[i] == "outcome";
        const std::optional<double> number = parse_number(cells[i]);
        if (!is_text && !number)
            fail(fmt::format("{} is {}, which is not a plain number such as 1234.5", quote(columns_[i]),
                             quote(cells[i])));
        if (!is_text && separator_ == ';' && cells[i].size() > 4 && cells[i].size() < 8 &&
            cells[i].rfind('.') + 4 == cells[i].size() && cells[i][0] != '0')
            fail(fmt::format(
                "in a file with semicolons, {} could be a fraction or thousands; save it with commas and plain numbers",
                quote(cells[i])));
        row.push_back({columns_[i], is_text ? Json(cells[i]) : Json(*number)});
    }
    return row;
}

std::optional<GameRow> GameRowReader::next() {
    std::optional<std::string_view> line = lines_.next();
    while (line && separator_ != 0 && trim(*line, std::string{separator_, ' '}).empty()) line = lines_.next();
    if (!line) return std::nullopt;
    const Json row = separator_ != 0 ? csv_row(*line) : lines_.as_json();
    const auto game = parse_integer<std::uint64_t>(number_text(row["game"].number(-1)));
    if (!game || !row.has("outcome")) fail(R"(a game's row needs its number in "game", and an "outcome")");
    GameRow read{row["level"].text(), *game, bt::shown(row["outcome"]), {}};
    for (const auto& [name, value] : row.members()) {
        if (contains(fixed_columns, name) || !value.is_number()) continue;
        const std::optional<std::int64_t> millionths = to_millionths(value);
        if (!millionths) fail(quote(name) + " is past the limit of 9e12 on a metric");
        read.metrics.push_back({name, *millionths});
    }
    return read;
}

}  // namespace mazekit::sim
