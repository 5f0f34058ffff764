#include <algorithm>
#include <map>

#include "mazekit/cli/console.hpp"
#include "mazekit/cli/game_commands.hpp"
#include "mazekit/cli/outputs.hpp"
#include "mazekit/cli/revision.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/input.hpp"
#include "mazekit/core/markup.hpp"
#include "mazekit/core/output.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/process/path.hpp"
#include "mazekit/report/comparison.hpp"

namespace mazekit::cli {
namespace {

/// Turns each path in a batch's settings from the work tree to a revision's copy of it.
struct Backdater {
    const Revision& old;
    std::string folder;     ///< where today's game runs
    bool is_built = false;  ///< whether a build may yet make what the revision lacks

    void backdate(batch::Settings& settings, const sim::GameInfo& info) const {
        backdate_file(settings.legend);
        if (!info.brains.contains(settings.player)) backdate_file(settings.player);
        for (std::string& brain : settings.others) {
            if (!info.brains.contains(brain)) backdate_file(brain);
        }
        for (batch::LevelEntry& level : settings.levels) backdate_file(level.path);
        if (!settings.is_external()) return;

        settings.folder = old.place_of(folder);
        if (old.holds(settings.folder)) make_folder(settings.folder);
        std::string& command = settings.exec.empty() ? settings.worker : settings.exec;
        command = old_command(words_of(settings));
        backdate_values(settings.set);
        for (batch::LevelEntry& level : settings.levels) backdate_values(level.set);
    }

    /// For one whose `folder` is where today's build runs.
    void backdate_build(batch::Settings& settings) const {
        if (settings.build.empty()) return;
        settings.build = old_command(batch::Build(settings).words);
        settings.build_folder = old.place_of(folder);
        if (old.holds(settings.build_folder)) make_folder(settings.build_folder);
    }

private:
    /// A name that is no file may be a built-in's, or any word that the game knows.
    void backdate_file(std::string& name) const {
        if (name.empty() || !path_exists(name) || !old.is_in_work_tree(name)) return;
        name = is_built ? old.place_of(name) : old.copy_of(name);
    }

    void backdate_values(Json& values) const {
        const Json::Object members = values.members();
        for (const auto& [name, value] : members) {
            if (value.is_string()) values.set(name, old_word(value.text()));
        }
    }

    /// With their placeholders still to be filled in.
    static std::vector<std::string> words_of(const batch::Settings& settings) {
        if (settings.exec.empty()) return batch::GameCommand::for_worker(settings.worker, {}, Json::object()).words;
        Json placeholders = Json::object();
        const auto keep = [&](const Json& values) {
            for (const Json::Member& each : values.members()) placeholders.set(each.key, '{' + each.key + '}');
        };
        keep(settings.set);
        if (!settings.levels.empty()) keep(settings.levels.front().set);
        return batch::GameCommand::for_exec(settings.exec, {}, placeholders).words;
    }

    [[nodiscard]] std::string old_command(std::vector<std::string> words) const {
        const std::string program = path_in(folder, words.front());
        const bool is_only_today = path_exists(program) && !path_exists(old.place_of(program));
        if (!is_built && name_of(words.front()) != words.front() && is_only_today)
            throw UsageError(program + " is not in that revision; if it must be built, give the scenario a \"build\"");
        for (std::string& word : words) {
            const std::size_t value = word.find('=') + 1;  // as in --path=game
            const std::string whole = old_word(word);
            word = shell_word(whole != word ? whole : word.substr(0, value) + old_word(word.substr(value)));
        }
        return join(words, " ");
    }

    /// What the old game must be told in place of a word that may be a path.
    [[nodiscard]] std::string old_word(const std::string& word) const {
        const std::string path = path_in(real_path(folder), word);
        const bool runs_in_copy = old.is_in_work_tree(folder);
        const bool is_absolute = process::as_path(word).is_absolute();
        if (old.is_in_work_tree(path)) return runs_in_copy && !is_absolute ? word : old.place_of(path);
        // What is outside the work tree, such as an engine, is not beside the copy.
        const bool leaves_copy = runs_in_copy && !is_absolute && name_of(word) != word && path_exists(path);
        return leaves_copy ? path : word;
    }
};

/// A brain, legend or level can name another file by an absolute path. None of `changed` was read before this plan.
void refuse_todays_files(const batch::Plan& old, const std::vector<std::string>& changed) {
    if (changed.empty()) return;
    Findings reported_later;
    for (const batch::PlannedLevel& level : old.levels) level.source.load(reported_later);
    if (const auto read = std::ranges::find_if(changed, is_input); read != changed.end())
        throw UsageError("the old side reads today's " + *read + "; one of its files needs a relative path to it");
}

/// An old level is called what it would be today, so that it pairs with itself.
void name_as_today(batch::Plan& before, const batch::Plan& today, const Revision& old) {
    std::map<std::string, std::string> names;
    for (const batch::PlannedLevel& level : today.levels) names[old.place_of(level.name)] = level.name;
    for (batch::PlannedLevel& level : before.levels) {
        if (!old.holds(level.name)) continue;
        const std::string from_scenario = relative_path(level.name, folder_of(before.settings.scenario));
        const auto known = names.find(real_path(level.name));
        level.name = known != names.end() ? known->second : path_in(folder_of(today.settings.scenario), from_scenario);
    }
}

/// A worker may still print a script error as it exits.
batch::Comparison once_workers_exit(const OpenSession& open, batch::Comparison comparison) {
    open.session.workers->finish();
    return comparison;
}

/// So that a bad path fails before any game is played.
void require_room_for(const Output& page, const Output& result) {
    if (page.path.empty()) return;
    if (!result.path.empty() && real_path(page.path) == real_path(result.path) && !is_stream(page.path))
        throw UsageError("--output and --report are both " + page.path);
    const OutputFile abandoned(page.path, Replace::anything);
}

/// For a failure of the old side's build or game.
std::string advice_on(const Revision& old, const std::string& since, const batch::Settings& settings) {
    return "this is the old side, which has only the files that git holds at " + printable(since) + "; " +
           (settings.build.empty() ? "give the scenario a \"build\" that makes" : "its \"build\" must make") +
           " any ignored or untracked ones that the game needs" +
           (old.kept() != nullptr ? "" : "; its folder is gone, since the cache is full or cannot be written");
}

struct Compare {
    GameTool tool;
    std::string path_a;
    std::string path_b;
    std::string since;
    SettingsOptions flags;
    std::vector<batch::Gate> gates;
    Findings findings;

    void declare(Options& options) {
        options.text("a", "A", path_a, "A scenario (*.sim.json), or a file from --games-out").required();
        options.text("b", "B", path_b, "Another of either kind");
        options.text("--since", "REVISION", since, "In place of B: compare A as git has it there with A as it is now");
        flags.declare_batch(options, tool.game->info());
        flags.declare_result(options);
        options.text("--report", "FILE.html", flags.given.outputs.page, "Also write a page of what changed");
    }

    Exit run() {
        if (path_b.empty() == since.empty())
            throw UsageError("compare takes A and B, or else A and --since; see --help");
        for (const std::string& text : flags.given.expect) gates.emplace_back(text);
        const batch::Outputs& wanted = flags.given.outputs;
        const Output output{wanted.result, wanted.force}, page{wanted.page, wanted.force};
        require_room_for(page, output);
        batch::Comparison comparison = since.empty() ? compare(path_a, path_b) : compare_since(path_a);
        comparison.name_a = since.empty() ? path_a : path_a + " at " + since;
        comparison.name_b = since.empty() ? path_b : path_a + " as it is now";
        if (since.empty() && file_identity(path_a) != file_identity(path_b))
            comparison.what_changed = "A and B are different files";
        print_findings(findings);
        for (const std::string& note : comparison.notes) say(note);
        comparison.judge(gates);
        if (!page.path.empty()) page.deliver_report("html", report::page(comparison));
        output.deliver_report(wanted.format, report::render(comparison, wanted.format, output.wants_colour()));
        if (!page.path.empty()) say("the report is in " + page.path);
        return exit_for(comparison.failed());
    }

    batch::Comparison compare(const std::string& a, const std::string& b) {
        if (!batch::is_scenario(a) && !batch::is_scenario(b)) {
            if (!flags.flag_about_games().empty())
                throw UsageError(flags.flag_about_games() + " is for scenarios; these games are already played");
            return batch::compare_files(a, b, flags.given.outcomes, tool.game->info(), gates);
        }
        const batch::Settings first = settings_of(batch::is_scenario(a) ? a : b);
        const OpenSession open(tool, first);
        const batch::Control& control = open.session.control;
        const batch::Plan plan(first, open.session, findings);
        if (!batch::is_scenario(a))
            return once_workers_exit(open, batch::compare_with_rows(plan, a, true, control, gates, findings));
        if (!batch::is_scenario(b))
            return once_workers_exit(open, batch::compare_with_rows(plan, b, false, control, gates, findings));
        return once_workers_exit(open, batch::compare_plans(plan, batch::Plan(settings_of(b), open.session, findings),
                                                            control, findings, gates));
    }

    batch::Comparison compare_since(const std::string& scenario) {
        std::optional<batch::Settings> now;
        if (batch::is_scenario(scenario)) now = settings_of(scenario);
        const bool is_kept = now && now->is_external();
        const Revision old(since, scenario, is_kept ? real_path(now->build_folder) + '\n' + now->build : "");
        const std::vector<std::string> changed = old.changed_files();
        batch::Comparison comparison = now ? play_both(old, *now, changed) : compare(old.copy_of(scenario), scenario);
        if (changed.size() == 1) comparison.what_changed = changed.front() + " has changed";
        if (changed.size() > 1) comparison.what_changed = grouped(changed.size()) + " files have changed";
        return comparison;
    }

    /// A revision may be from before the scenario said how its game is built, or what varies in it.
    [[nodiscard]] batch::Settings old_settings(const Revision& old, const batch::Settings& now) const {
        batch::Settings settings = settings_of(old.copy_of(now.scenario));
        if (settings.is_external()) {
            if (settings.build.empty()) settings.build = now.build;
            if (!settings.build_timeout) settings.build_timeout = now.build_timeout;
            if (!settings.recheck && !settings.worker.empty()) settings.recheck = now.recheck;
            settings.varies.insert(settings.varies.end(), now.varies.begin(), now.varies.end());
        }
        settings.advice = advice_on(old, since, settings);
        Backdater{old, now.folder, !settings.build.empty()}.backdate(settings, tool.game->info());
        Backdater{old, now.build_folder, true}.backdate_build(settings);
        return settings;
    }

    batch::Comparison play_both(const Revision& old, const batch::Settings& now, std::vector<std::string> changed) {
        std::erase_if(changed, is_input);  // such as an old report that is to be replaced
        const batch::Settings settings = old_settings(old, now);
        const OpenSession open(tool, settings);
        batch::Plan before(settings, open.session, findings);
        refuse_todays_files(before, changed);
        const batch::Plan today(now, open.session, findings);
        name_as_today(before, today, old);
        if (old.kept() != nullptr) old.kept()->build([&] { before.build(open.session.control); });
        return once_workers_exit(open, batch::compare_plans(before, today, open.session.control, findings, gates));
    }

    [[nodiscard]] batch::Settings settings_of(const std::string& scenario) const {
        batch::Settings settings = flags.over(batch::read_scenario(scenario, tool.game->info()));
        settings.drop_gates_and_files();
        return settings;
    }
};

}  // namespace

void add_compare_command(Program& program, const GameTool& tool) {
    const std::string rate = tool.game->info().outcomes.front() + "_rate";
    program.add("compare", "Say what differs between two batches, game by game",
                "old.sim.json new.sim.json --expect '!" + rate + ".lower'", Compare{tool});
}

}  // namespace mazekit::cli
