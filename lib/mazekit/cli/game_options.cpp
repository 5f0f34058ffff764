#include "mazekit/cli/game_options.hpp"

#include <fmt/format.h>

#include "mazekit/batch/settings.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/report/batch.hpp"

namespace mazekit::cli {
namespace {

using Choice = bt::PluginPolicy::Choice;

/// "games" for "--games" or "-g,--games".
std::string key_of(const std::string& name) { return name.substr(name.rfind("--") + 2); }

std::vector<std::string> whole(const std::string& given) { return {given}; }
std::vector<std::string> at_commas(const std::string& given) { return split(given, ','); }
/// A path may have commas of its own.
std::vector<std::string> file_or_at_commas(const std::string& given) {
    return path_exists(given) ? whole(given) : at_commas(given);
}

bt::PluginPolicy with_settings(bt::PluginPolicy policy, const Json& settings) {
    const bool declines = settings["no-plugins"].boolean() || settings["plugins"] == Json(false);
    if (policy.choice == Choice::undecided && declines) policy.choice = Choice::ignore;
    if (policy.limit_seconds == bt::PluginPolicy().limit_seconds)
        policy.limit_seconds = settings["plugin-timeout"].number(policy.limit_seconds);
    return policy;
}

}  // namespace

void SettingsOptions::text(Options& options, const std::string& name, std::string_view shown_as,
                           const std::string& help) {
    options.custom(name, shown_as, [this, name](const std::string& given) { flags.set(key_of(name), given); }, help);
}

void SettingsOptions::flag(Options& options, const std::string& name, const std::string& help) {
    options.flag(name, [this, name] { flags.set(key_of(name), true); }, help);
}

void SettingsOptions::count(Options& options, const std::string& name, std::uint64_t least, std::uint64_t most,
                            const std::string& help) {
    const auto take = [=, this](const std::string& given) {
        flags.set(key_of(name), parse_count("--" + key_of(name), given, least, most));
    };
    options.custom(name, "N", take, help);
}

void SettingsOptions::list(Options& options, const std::string& name, std::string_view shown_as, Split values_in,
                           const std::string& help) {
    const auto take = [=, this](const std::string& given) {
        Json values = flags[key_of(name)];
        for (const std::string& each : values_in(given)) values.push(trim(each));
        flags.set(key_of(name), values);
    };
    options.custom(name, shown_as, take, help).repeatable();
}

void SettingsOptions::declare_game(Options& options, const sim::GameInfo& info) {
    const std::string brains =
        join(collect(info.brains, [](const auto& each) { return each.first; }), ", ") + ", or a tree or machine file";
    count(options, "--seed", 0, UINT64_MAX, "The batch's seed (default: 1)");
    count(options, "--game", 0, stats::most_games - 1, "Play this game of it alone; they count from 0");
    if (!info.default_player.empty())
        text(options, "--player", "BRAIN", fmt::format("{} (default: {})", brains, info.default_player));
    list(options, info.other_noun == "ghost" ? "--ghosts" : "--others,--ghosts", "BRAIN,...", file_or_at_commas,
         fmt::format("Brains, dealt to each {} in turn (default: {})", info.other_noun, info.default_others));
    options
        .custom(
            "--set", "NAME=VALUE", [this](const std::string& given) { batch::add_assignment(flags, given); },
            "A machine's parameter, or a rule: " + join(collect(info.rules, &sim::RuleSpec::name), ", "))
        .repeatable();
    if (info.has_levels)
        text(options, "--legend", "NAME|FILE", "How to read the levels (default: the nearest legend.json)");
    declare_plugins(options, plugins);
}

void SettingsOptions::declare_batch(Options& options, const sim::GameInfo& info) {
    count(options, "--games", 1, stats::most_games, "Games on each level (default: 1000)");
    declare_game(options, info);
    if (info.has_levels) {
        list(options, "--files", "GLOB", whole, "Which files in a folder are levels (default: the legend's)");
        list(options, "--exclude", "GLOB", whole, "Skip the files and folders that match");
    }
    count(options, "-j,--jobs", 1, 1024, "Threads to use (default: one a core)");
    list(options, "--expect", "EXPRESSION", whole, "A gate that must hold on each level");
    text(options, "--exec", "COMMAND",
         "Play your own game instead: a command with {seed}, run once a game with no shell");
    list(options, "--outcomes", "NAME,...", at_commas, "How that game can end");
    options.custom(
        "--timeout", "SECONDS",
        [this](const std::string& given) { flags.set("timeout", parse_seconds("--timeout", given)); },
        "The limit on each run of it (default: 60)");
}

void SettingsOptions::declare_result(Options& options) {
    options.choice(
        "--format", report::batch_formats, [this](const std::string& given) { flags.set("format", given); },
        "How to report (default: text)");
    flag(options, "--force", "Let an output replace a file of any kind");
    options.reports();
    text(options, "-o,--output", "FILE", "Write the result here, whole or not at all");
}

Json SettingsOptions::all() const {
    return plugins.choice == Choice::undecided ? flags : Json(flags).set("plugins", plugins.choice == Choice::run);
}

OpenSession::OpenSession(const GameTool& tool, bt::PluginPolicy plugins, const Json& settings)
    : workspace(with_settings(plugins, settings)),
      session{*tool.game,
              workspace,
              tool.record_command,
              {static_cast<unsigned>(settings["jobs"].number(default_jobs())), &process::catch_interrupts(),
               [this](std::uint64_t done, std::uint64_t total) { bar.show(done, total); }}} {}

}  // namespace mazekit::cli
