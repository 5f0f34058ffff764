#include "mazekit/batch/plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mazekit/batch/shard_choice.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/markup.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/sim/setup.hpp"

namespace mazekit::batch {
namespace {

std::uint64_t whole(const Json& settings, std::string_view key, std::uint64_t otherwise) {
    if (!settings.has(key)) return otherwise;
    if (const auto exact = read_seed(settings[key])) return *exact;
    throw UsageError(fmt::format("{} must be a whole number below 2^64, not {}", key, brief(settings[key])));
}

void refuse_keys(const Json& settings, std::initializer_list<std::string_view> keys, std::string_view why) {
    for (const std::string_view key : keys) {
        if (settings.has(key)) throw UsageError(fmt::format("--{} {}", key, why));
    }
}

std::shared_ptr<const ExecGame> exec_game(const Json& settings, const Games& games, const Control& control) {
    refuse_keys(settings, {"player", "ghosts", "legend", "files", "coverage", "save-replays"},
                "cannot be used with --exec");
    const std::vector<std::string> outcomes = settings["outcomes"].texts();
    if (outcomes.empty()) throw UsageError("--exec needs --outcomes, such as --outcomes escaped,caught");
    for (const std::string& outcome : outcomes) {
        if (outcome.empty() || std::ranges::count(outcomes, outcome) > 1)
            throw UsageError("--outcomes needs names that are all different");
    }
    const std::size_t levels = settings["levels"].items().size();
    ExecCommand command{ExecCommand::parse(settings["exec"].text(), settings["set"]), settings["folder"].text()};
    const bool takes_level = settings["exec"].text().find("{level}") != std::string::npos;
    if (takes_level != (levels > 0)) {
        throw UsageError(takes_level ? "--exec has {level}, but no PATH is given"
                                     : "a PATH is given, but --exec has no {level} to pass it in");
    }
    if (games.first + games.count > ExecCommand::most_games)
        throw UsageError("--exec has seeds for at most 2^31 games a level");
    return std::make_shared<ExecGame>(std::move(command), outcomes, settings["timeout"].number(60), control.stop);
}

/// The flags that make the same setup.
std::vector<std::string> rerun_flags(const Json& settings) {
    std::vector<std::string> flags;
    for (const std::string key : {"legend", "player", "ghosts"}) {
        const std::vector<std::string> values = settings[key].texts();
        const bool can_join = !values.empty() && join(values, "").find(',') == std::string::npos;
        for (const std::string& value : can_join ? std::vector{join(values, ",")} : values)
            flags.insert(flags.end(), {"--" + key, value});
    }
    std::map<std::string, std::string> by_name;
    for (const auto& [name, value] : settings["set"].members()) by_name[name] = value.text();
    for (const auto& [name, value] : by_name) flags.insert(flags.end(), {"--set", name + '=' + value});
    if (settings.has("plugins")) flags.emplace_back(settings["plugins"].boolean() ? "--plugins" : "--no-plugins");
    return flags;
}

}  // namespace

std::string Rerun::line(std::size_t index, const std::string& level, std::uint64_t game) const {
    if (exec) return exec->shell_line(ExecCommand::seed_of(seed, index * seeds_a_level + game), level);
    std::vector<std::string> words = command;
    if (names_level) words.push_back(level.starts_with('-') ? "./" + level : level);
    words.insert(words.end(), {"--seed", std::to_string(seed), "--game", std::to_string(game)});
    words.insert(words.end(), flags.begin(), flags.end());
    words.insert(words.end(), {"-o", fmt::format("game-{}.replay.json", game)});
    return join(collect(words, shell_word), " ");
}

Plan::Plan(Json from, const Session& session, Findings& findings)
    : settings(std::move(from)),
      game(std::shared_ptr<void>(), &session.game),
      games{whole(settings, "seed", 1), whole(settings, "game", 0),
            settings.has("game") ? 1 : whole(settings, "games", 1000)},
      gates(collect(settings["expect"].texts(), [](const std::string& text) { return Gate(text); })),
      rerun{games.seed, session.record_command, rerun_flags(settings), game->info().has_levels} {
    if (settings.has("shard")) games.shard = choose_shard(settings["shard"].text(), settings["output"].text());
    const sim::LevelQuery query{{settings["levels"].texts(), settings["exclude"].texts()},
                                settings["legend"].text(),
                                settings["files"].texts()};
    if (settings.has("exec")) {
        const std::shared_ptr<const ExecGame> own = exec_game(settings, games, session.control);
        rerun.exec = own->command;
        game = own;
    } else {
        refuse_keys(settings, {"outcomes", "timeout"}, "is only for --exec");
        if (game->info().has_levels == query.selection.paths.empty()) {
            throw UsageError(game->info().has_levels
                                 ? "name a level, a folder of levels or a scenario with \"levels\"; see --help"
                                 : "this game has no level files, so a PATH must be a scenario (*.sim.json)");
        }
        sim::BrainReader brains(*game, session.workspace);
        setup = sim::standard_setup(*game, brains, settings["player"].text(), settings["ghosts"].texts());
        for (const auto& [name, value] : settings["set"].members())
            sim::apply_setting(*game, name, value.text(), setup);
    }

    const auto names_coverage = [](const Gate& gate) {
        return std::ranges::any_of(
            gate.names(), [](const std::string& name) { return name == "coverage" || name.starts_with("coverage."); });
    };
    const bool gates_coverage = !settings.has("exec") && std::ranges::any_of(gates, names_coverage);
    if (gates_coverage && sim::machines_of(setup).empty())
        throw UsageError("a gate names coverage, but no brain is a tree or machine");
    shows_coverage = settings["coverage"].boolean() || gates_coverage;
    setup.observed = shows_coverage || settings.has("report");
    make_match = game->prepare(setup);
    levels = game->find_levels(query, findings);
}

}  // namespace mazekit::batch
