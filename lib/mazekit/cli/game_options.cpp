#include "mazekit/cli/game_options.hpp"

#include <fmt/format.h>

#include "mazekit/cli/console.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/process/interrupt.hpp"
#include "mazekit/report/batch.hpp"

namespace mazekit::cli {
namespace {

using batch::Outputs;
using batch::Settings;

std::vector<std::string> whole(const std::string& given) { return {given}; }
/// A path may have commas of its own.
std::vector<std::string> file_or_at_commas(const std::string& given) {
    return path_exists(given) ? whole(given) : batch::split_list(given);
}

}  // namespace

template <class Value>
Value& SettingsOptions::take(Value Settings::* member, const std::string& flag) {
    if (flag_about_games_.empty()) flag_about_games_ = flag;
    overrides_.emplace_back([member](Settings& to, const Settings& from) { to.*member = from.*member; });
    return given.*member;
}

void SettingsOptions::text(Options& options, const std::string& name, std::string_view shown_as,
                           std::string Settings::* member, const std::string& help) {
    options.custom(name, shown_as, [=, this](const std::string& text) { take(member, name) = text; }, help);
}

template <class Value>
void SettingsOptions::count(Options& options, const std::string& name, Value Settings::* member, std::uint64_t least,
                            std::uint64_t most, const std::string& help) {
    options.custom(
        name, "N", [=, this](const std::string& text) { take(member, name) = parse_count(name, text, least, most); },
        help);
}

void SettingsOptions::list(Options& options, const std::string& name, std::string_view shown_as,
                           std::vector<std::string> Settings::* member, Split values_in, const std::string& help) {
    const auto add = [=, this](const std::string& text) {
        std::ranges::copy(values_in(text), std::back_inserter(take(member, name)));
    };
    options.custom(name, shown_as, add, help).repeatable();
}

void SettingsOptions::declare_seed_and_set(Options& options, const sim::GameInfo& info) {
    count(options, "--seed", &Settings::seed, 0, UINT64_MAX, "The batch's seed (default: 1)");
    count(options, "--game", &Settings::game, 0, stats::most_games - 1,
          "Play this game of it alone; they count from 0");
    const auto assign = [this](const std::string& text) {
        const auto [name, value] = batch::split_assignment(text);
        given.set.set(name, batch::typed_value(value));
        if (flag_about_games_.empty()) flag_about_games_ = "--set";
    };
    const std::string example = info.rules.empty() ? "" : ", such as " + info.rules.front().name;
    options.custom("--set", "NAME=VALUE", assign, "A rule or parameter" + example).repeatable();
}

void SettingsOptions::declare_brains(Options& options, const sim::GameInfo& info) {
    const std::string rules = join(collect(info.rules, &sim::RuleSpec::name), ", ");
    options.group("For " + info.name + (rules.empty() ? "" : " (its rules are " + rules + ')'));
    const std::string brains =
        join(collect(info.brains, [](const auto& each) { return each.first; }), ", ") + ", or a tree or machine file";
    if (!info.default_player.empty())
        text(options, "--player", "BRAIN", &Settings::player,
             fmt::format("{} (default: {})", brains, info.default_player));
    list(options, info.other_noun == "ghost" ? "--ghosts" : "--others,--ghosts", "BRAIN,...", &Settings::others,
         file_or_at_commas,
         fmt::format("Brains, dealt to each {} in turn (default: {})", info.other_noun, info.default_others));
    declare_plugins(options, given.plugins);
    if (info.has_levels)
        text(options, "--legend", "NAME|FILE", &Settings::legend,
             "How to read the levels (default: the nearest legend.json)");
}

void SettingsOptions::declare_own_game(Options& options) {
    options.group("For your own game");
    text(options, "--worker", "COMMAND", &Settings::worker, "Start it once a job, and ask for each game on its stdin");
    text(options, "--exec", "COMMAND", &Settings::exec, "Or run it once a game, with {seed} among its arguments");
    const auto add_outcomes = [this](const std::string& text) {
        std::ranges::copy(batch::split_list(text), std::back_inserter(take(&Settings::outcomes)));
    };
    options.custom("--outcomes", "NAME,...", add_outcomes, "How a game can end").repeatable();
    const auto take_timeout = [this](const std::string& text) {
        take(&Settings::timeout, "--timeout") = parse_seconds("--timeout", text);
    };
    options.custom("--timeout", "SECONDS", take_timeout, "The limit on each game (default: 60)");
    const auto take_build = [this](const std::string& text) {
        take(&Settings::build, "--build") = text;
        take(&Settings::build_folder);  // so that it runs in the working folder
    };
    options.custom("--build", "COMMAND", take_build, "Run this once before play, and on each side of --since");
    options.flag("--no-build", skips_build_, "Play the game as it was last built");
    const auto take_build_timeout = [this](const std::string& text) {
        take(&Settings::build_timeout, "--build-timeout") = parse_seconds("--build-timeout", text);
    };
    options.custom("--build-timeout", "SECONDS", take_build_timeout, "The limit on the build (default: 1800)");
    count(options, "--recheck", &Settings::recheck, 0, 10'000,
          "Games for new workers to play again (default: 12 to 64); 0 if they ignore seeds");
    list(options, "--varies", "NAME,...", &Settings::varies, batch::split_list,
         "Metrics and tags that may differ when a game is played again");
}

void SettingsOptions::declare_game(Options& options, const sim::GameInfo& info) {
    declare_seed_and_set(options, info);
    declare_brains(options, info);
}

void SettingsOptions::declare_stop_early(Options& options) {
    options.flag("--stop-early", given.stop_early,
                 "Stop each level once its gates are decided; --games is then the most");
}

void SettingsOptions::declare_batch(Options& options, const sim::GameInfo& info) {
    const auto take_games = [this](const std::string& text) {
        take(&Settings::games, "--games") = parse_count("--games", text, 1, stats::most_games);
        take(&Settings::game);  // so that a scenario's one game gives way
    };
    options.custom("--games", "N", take_games, "Games on each level (default: 1000)");
    declare_seed_and_set(options, info);
    options.texts("--expect", "EXPRESSION", given.expect, "A gate that must hold on each level");
    const auto take_jobs = [this](const std::string& text) {
        take(&Settings::jobs) = static_cast<unsigned>(parse_count("--jobs", text, 1, 1024));
    };
    options.custom("-j,--jobs", "N", take_jobs, "Games to play at a time (default: one a core)");
    declare_own_game(options);
    declare_brains(options, info);
    if (!info.has_levels) return;
    list(options, "--files", "GLOB", &Settings::files, whole,
         "Which files in a folder are levels (default: the legend's)");
    list(options, "--exclude", "GLOB", &Settings::exclude, whole, "Skip the files and folders that match");
}

void SettingsOptions::declare_result(Options& options) {
    options.group("Results");
    options.choice("--format", report::batch_formats, given.outputs.format, "How to report (default: text)");
    options.text("-o,--output", "FILE", given.outputs.result, "Write the result here, whole or not at all");
    options.flag("--force", given.outputs.force, "Let an output replace a file of any kind");
    options.reports();
}

Settings SettingsOptions::over(Settings settings) const {
    if (given.is_external()) {
        settings.exec.clear();
        settings.worker.clear();
        settings.folder.clear();
    }
    for (const auto& override : overrides_) override(settings, given);
    if (skips_build_) settings.build.clear();
    for (const auto text : {&Outputs::format, &Outputs::sort, &Outputs::shard, &Outputs::result, &Outputs::rows,
                            &Outputs::page, &Outputs::replays}) {
        if (!(given.outputs.*text).empty()) settings.outputs.*text = given.outputs.*text;
    }
    for (const auto flag : {&Outputs::coverage, &Outputs::force, &Outputs::resume})
        settings.outputs.*flag |= given.outputs.*flag;
    settings.stop_early |= given.stop_early;
    for (const auto& [name, value] : given.set.members()) settings.assign(name, value);
    settings.expect.insert(settings.expect.end(), given.expect.begin(), given.expect.end());
    for (const auto& [figure, range] : given.targets) {
        settings.targets[figure] = range;
        for (batch::LevelEntry& level : settings.levels) level.targets.erase(figure);
    }
    const bt::PluginPolicy unsaid;
    if (given.plugins.choice != unsaid.choice) settings.plugins.choice = given.plugins.choice;
    if (given.plugins.limit_seconds != unsaid.limit_seconds)
        settings.plugins.limit_seconds = given.plugins.limit_seconds;
    return settings;
}

std::vector<Settings> SettingsOptions::read_batches(const std::vector<std::string>& paths, const sim::GameInfo& info,
                                                    Findings& findings) {
    std::vector<Settings> batches;
    Settings of_levels;
    for (const std::string& path : paths) {
        if (!batch::is_scenario(path)) {
            of_levels.levels.push_back({path});
            continue;
        }
        try {
            batches.push_back(batch::read_scenario(path, info));
        } catch (const InputError& error) {
            findings.merge(error.findings());
        }
    }
    if (!of_levels.levels.empty() || paths.empty()) batches.push_back(of_levels);
    return batches;
}

Settings SettingsOptions::read_only_batch(const std::vector<std::string>& paths, const sim::GameInfo& info) {
    Findings findings;
    const std::vector<Settings> batches = read_batches(paths, info, findings);
    throw_if_errors(findings);
    if (batches.size() > 1) throw UsageError("this takes levels or one scenario, not both or several");
    return batches.front();
}

OpenSession::OpenSession(const GameTool& tool, const Settings& settings)
    : workspace(settings.plugins),
      session{*tool.game,
              workspace,
              tool.record_command,
              {.jobs = settings.jobs > 0 ? settings.jobs : default_jobs(),
               .stop = &process::catch_interrupts(),
               .progress = [this](std::uint64_t done, std::uint64_t total) { bar.show(done, total); },
               .echo = print_aside,
               .say =
                   [this](const std::string& line) {
                       bar.clear();
                       say(line);
                   },
               .status = [this](const std::string& words) { bar.show(words); }}} {}

}  // namespace mazekit::cli
