#include <fmt/format.h>

#include <array>

#include "commands.hpp"
#include "mazekit/cli/console.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/map/checks/check.hpp"
#include "mazekit/map/world/each_world.hpp"

namespace mazekit::tools {
namespace {

using Result = map::Verdict::Result;

struct Answer {
    std::string level;
    Result result = Result::not_proven;
    std::string moves;
    Json steps;           ///< of a player with a size
    std::string listing;  ///< the same, as a line for each

    [[nodiscard]] std::string_view word() const {
        if (result == Result::solved) return "solved";
        return result == Result::unwinnable ? "unwinnable" : "not-proven";
    }
};

Json step_json(const map::World& world, const map::Step& step) {
    Json json = Json::object({{"move", step.name}});
    const auto add = [&](map::Place place, std::string_view tile_key, std::string_view level_key) {
        const auto [index, tile] = world.find(place);
        const map::Level& level = *world.levels()[index];
        json.set(tile_key, Json::array({level.numbered(level.shown(tile)).x, level.numbered(level.shown(tile)).y}));
        if (world.levels().size() > 1) json.set(level_key, level.name);
    };
    add(step.from, "from", "level");
    add(step.to, "to", "to_level");
    return json;
}

/// A level is named where the way enters it.
std::string step_line(const map::World& world, const map::Step& step) {
    const std::size_t level = world.find(step.from).first;
    return fmt::format("  {:<9} from {} to {}\n", step.name, world.position(step.from, level),
                       printable(world.position(step.to, level)));
}

Answer answer_of(const map::World& world, const map::Verdict& verdict) {
    const map::Level& first = *world.levels().front();
    Answer answer{first.name, verdict.result, map::letters_of(verdict.steps)};
    if (verdict.result != Result::solved || first.legend->movement.kind == map::Movement::Kind::grid) return answer;
    answer.steps = Json::array_of(verdict.steps, [&](const map::Step& step) { return step_json(world, step); });
    for (const map::Step& step : verdict.steps) answer.listing += step_line(world, step);
    return answer;
}

std::string answers_json(const std::vector<Answer>& answers) {
    const Json levels = Json::array_of(answers, [](const Answer& answer) {
        Json level = Json::object({{"level", answer.level}, {"result", answer.word()}});
        if (answer.result == Result::solved) level.set("moves", answer.moves);
        return answer.steps.is_null() ? level : level.set("steps", answer.steps);
    });
    return to_text(Json::object({{"levels", levels}}), json_style::pretty) + '\n';
}

std::string answers_text(const std::vector<Answer>& answers) {
    std::string text;
    for (const Answer& answer : answers) {
        std::string way = answer.moves.empty() ? "(won at the start)" : answer.moves;
        if (!answer.listing.empty()) way = "won in " + counted(answer.steps.items().size(), "move");
        text += fmt::format("{}: {}\n{}", printable(answer.level),
                            answer.result == Result::solved ? way : answer.word(), answer.listing);
    }
    return text;
}

}  // namespace

void MapSolve::declare(cli::Options& options) {
    cli::declare_levels(options, search);
    declare_effort(options, effort);
    options.choice("--format", std::array<std::string_view, 2>{"text", "json"}, format,
                   "How to report (default: text)");
    output.declare(options);
    options.reports();
    cli::declare_jobs(options, jobs);
}

cli::Exit MapSolve::run() const {
    Findings findings;
    const std::vector<map::LevelFile> files = map::find_levels(search, findings).files;
    std::vector<std::vector<Answer>> by_file(files.size());
    std::vector<Findings> reasons(files.size());  // An answer is for a whole world, so none of these is dropped.
    SearchProgress progress;
    const map::Effort watched = progress.watch(effort);
    const std::vector<bool> were_read =
        map::each_world(files, jobs, findings, [&](std::size_t file, const map::World& world, Findings& found) {
            Findings own = found.blank();
            const map::Verdict verdict = map::solve_world(world, watched, own);
            reasons[file].merge(own);
            by_file[file].push_back(answer_of(world, verdict));
        });
    progress.clear();

    std::vector<Answer> answers;
    for (std::size_t file = 0; file < files.size(); ++file) {
        findings.merge(reasons[file]);
        std::ranges::move(by_file[file], std::back_inserter(answers));
        if (!were_read[file]) answers.push_back({files[file].path});
    }
    cli::print_findings(findings);
    output.deliver_report(format, format == "json" ? answers_json(answers) : answers_text(answers));
    const auto is_solved = [](const Answer& answer) { return answer.result == Result::solved; };
    return cli::exit_for(answers.empty() || !std::ranges::all_of(answers, is_solved));
}

}  // namespace mazekit::tools
