#include "mazekit/cli/batch_commands.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mazekit/batch/settings.hpp"
#include "mazekit/batch/shards.hpp"
#include "mazekit/cli/batch_outputs.hpp"
#include "mazekit/cli/console.hpp"
#include "mazekit/cli/play_batches.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/report/comparison.hpp"

namespace mazekit::cli {
namespace {

void declare_report(Options& options, SettingsOptions& settings) {
    settings.text(options, "--sort", "NAME[:desc]", "Order the levels by a figure, such as win_rate or score");
    settings.text(options, "--report", "FILE.html", "Also write a page of charts and heat maps");
}

struct Run {
    GameTool tool;
    std::vector<std::string> paths;
    SettingsOptions settings;

    void declare(Options& options) {
        options.texts("paths", "PATH", paths, "Levels, folders of levels, or scenarios (*.sim.json)");
        settings.declare_batch(options, tool.game->info());
        settings.declare_result(options);
        declare_report(options, settings);
        settings.flag(options, "--coverage", "Count how often each node, state and transition runs");
        settings.text(options, "--games-out", "FILE", "Also write a row for each game, as .jsonl or .csv");
        settings.text(options, "--save-replays", "DIR", "Keep up to five replays of each outcome there");
        options.reports(reports_of_run);
        settings.text(options, "--shard", "I/N|auto",
                      "Play only this share, for `merge`; {shard} in a file's name is I");
    }

    [[nodiscard]] Exit run() const {
        for (const std::string& path : paths) {
            if (std::ranges::any_of(names_in(path), batch::is_scenario))
                say("scenarios are played only when named, as in " + path_in(path, "*.sim.json"));
        }
        Findings findings;
        const std::vector<Json> batches = batch::batches_of(paths, settings.all(), tool.game->info(), findings);
        return play_batches(tool, settings.plugins, batches, findings);
    }
};

struct Sweep {
    GameTool tool;
    std::vector<std::string> paths;
    SettingsOptions settings;
    std::vector<std::string> vary;

    void declare(Options& options) {
        options.texts("paths", "PATH", paths, "Levels and folders of levels, or one scenario (*.sim.json)");
        options.texts("--vary", "NAME=VALUES", vary, "A rule or parameter, with LOW..HIGH, LOW..HIGH:STEP or A,B,C")
            .required();
        settings.declare_batch(options, tool.game->info());
        settings.declare_result(options);
        settings.text(options, "--report", "FILE.html", "Also write a page with a chart of each figure");
        options.reports(reports_of_sweep);
    }

    [[nodiscard]] Exit run() const {
        if (vary.size() > 1) throw UsageError("a sweep varies one name; give --vary once, and --set for the others");
        Json base = batch::only_batch_of(paths, settings.all(), tool.game->info());
        if (base["expect"] != settings.flags["expect"])
            say("a sweep judges only the gates given by --expect, and not the scenario's");
        // A scenario's gates and files are about its own values.
        for (const char* key :
             {"expect", "games-out", "report", "output", "save-replays", "shard", "coverage", "force"}) {
            settings.flags.has(key) ? base.set(key, settings.flags[key]) : base.erase(key);
        }
        const auto variation = batch::parse_variation(vary.front());
        const auto with_value = [&](const std::string& value) {
            Json each = base;
            batch::add_assignment(each, variation.first + '=' + value);
            return each.set(
                "varied",
                Json::object({{variation.first, parse_number(value) ? Json(*parse_number(value)) : Json(value)}}));
        };
        return play_batches(tool, settings.plugins, collect(variation.second, with_value));
    }
};

struct Compare {
    GameTool tool;
    std::string a;
    std::string b;
    SettingsOptions settings;

    void declare(Options& options) {
        options.text("a", "A", a, "A scenario (*.sim.json), or a file from --games-out").required();
        options.text("b", "B", b, "Another of the same kind").required();
        settings.declare_batch(options, tool.game->info());
        settings.declare_result(options);
    }

    [[nodiscard]] Exit run() const {
        const Json& flags = settings.flags;
        const auto gates = collect(flags["expect"].texts(), [](const std::string& text) { return batch::Gate(text); });
        if (batch::is_scenario(a) != batch::is_scenario(b))
            throw UsageError("A and B must both be scenarios, or both be files from --games-out");
        Findings findings;
        batch::Comparison comparison = batch::is_scenario(a) ? play_both(findings) : read_both();
        print_findings(findings);
        for (const std::string& note : comparison.notes) say(note);
        comparison.judge(gates);
        const Output output{flags["output"].text(), flags["force"].boolean()};
        output.deliver_report(flags["format"].text(),
                              report::render(comparison, flags["format"].text(), output.wants_colour()));
        return exit_for(comparison.failed());
    }

    [[nodiscard]] batch::Comparison read_both() const {
        for (const auto& [key, value] : settings.flags.members()) {
            if (key != "expect" && key != "format" && key != "output" && key != "force" && key != "jobs" &&
                key != "outcomes")
                throw UsageError(fmt::format("--{} is for scenarios; these games are already played", key));
        }
        return batch::compare_files(a, b, settings.flags["outcomes"].texts(), tool.game->info());
    }

    batch::Comparison play_both(Findings& findings) const {
        const auto settings_of = [&](const std::string& path) {
            Json own = batch::with_flags(batch::read_scenario(path, tool.game->info()), settings.all());
            return own.erase("expect").erase("coverage").erase("report").erase("shard");
        };
        const Json first = settings_of(a);
        const OpenSession open(tool, settings.plugins, first);
        const batch::Plan plan_a(first, open.session, findings), plan_b(settings_of(b), open.session, findings);
        return batch::compare_plans(plan_a, plan_b, open.session.control, findings);
    }
};

struct Merge {
    std::vector<std::string> paths;
    SettingsOptions settings;

    void declare(Options& options) {
        options.texts("shards", "SHARD.json", paths, "Each shard of one batch, once").required();
        settings.declare_result(options);
        declare_report(options, settings);
    }

    [[nodiscard]] Exit run() const {
        batch::Merged merged = batch::merge_shards(paths);
        return BatchOutputs({batch::with_flags(Json::object({{"sort", merged.sort}}), settings.flags)}, {})
            .deliver(merged.batches);
    }
};

}  // namespace

void add_batch_commands(Program& program, const GameTool& tool) {
    const std::string levels = tool.game->info().has_levels ? "levels/ " : "";
    const sim::GameInfo& info = tool.game->info();
    const std::string rate = info.outcomes.front() + "_rate",
                      rule = info.rules.empty() ? "Range" : info.rules.front().name;
    program.add("run", "Play a batch of games on each level",
                fmt::format("{}--games 10000 --expect '{} > 0.8'", levels, rate), Run{tool});
    program.add("compare", "Say what differs between two batches, game by game",
                fmt::format("old.sim.json new.sim.json --expect '!{}.lower'", rate), Compare{tool});
    program.add("sweep", "Play a batch for each value of a rule or parameter",
                fmt::format("{}--vary {}=1..5 --report sweep.html", levels, rule), Sweep{tool});
    program.add<Merge>("merge", "Put a batch's shards together, and judge its gates", "shard-*.json --format json");
}

}  // namespace mazekit::cli
