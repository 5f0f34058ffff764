#include "mazekit/batch/plan/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "mazekit/batch/external/external_game.hpp"
#include "mazekit/batch/gates/gate.hpp"
#include "mazekit/batch/results.hpp"
#include "mazekit/batch/shard_choice.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/hash.hpp"
#include "mazekit/core/markup.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/sim/setup.hpp"

namespace mazekit::batch {
namespace {

/// Each as NAME=VALUE, by name.
std::vector<std::string> assignments(const Json& values) {
    std::vector<std::string> all =
        collect(values.members(), [](const Json::Member& each) { return each.key + '=' + value_text(each.value); });
    std::ranges::sort(all);
    return all;
}

/// The flags that make the same setup.
std::vector<std::string> rerun_flags(const Settings& settings, const Json& values) {
    std::vector<std::string> flags;
    const auto add = [&](const char* flag, const std::string& value) {
        if (!value.empty()) flags.insert(flags.end(), {flag, value});
    };
    add("--legend", settings.legend);
    add("--player", settings.player);
    const bool can_join = join(settings.others, "").find(',') == std::string::npos;
    for (const std::string& others : can_join ? std::vector{join(settings.others, ",")} : settings.others)
        add("--ghosts", others);
    for (const std::string& assignment : assignments(values)) add("--set", assignment);
    if (settings.plugins.choice == bt::PluginPolicy::Choice::run) flags.emplace_back("--plugins");
    if (settings.plugins.choice == bt::PluginPolicy::Choice::ignore) flags.emplace_back("--no-plugins");
    return flags;
}

/// Whether any gate, of the batch or of a level, has a name of that sort.
bool any_gate_names(const Settings& settings, bool FigureName::* sort) {
    const auto names_one = [&](const std::string& gate) { return contains(Gate(gate).names(), true, sort); };
    return std::ranges::any_of(settings.expect, names_one) ||
           std::ranges::any_of(settings.levels,
                               [&](const LevelEntry& level) { return std::ranges::any_of(level.expect, names_one); });
}

void require_suited_to(const sim::GameInfo& info, const Settings& settings) {
    if (!settings.outcomes.empty()) throw UsageError("--outcomes is only for --worker and --exec");
    if (settings.timeout) throw UsageError("--timeout is only for --worker and --exec");
    if (settings.fail_on) throw UsageError("fail_on is only for --worker and --exec");
    if (!settings.build.empty()) throw UsageError("--build is only for --worker and --exec");
    if (!settings.varies.empty()) throw UsageError("--varies is only for --worker and --exec");
    if (settings.recheck) throw UsageError("--recheck is only for --worker");
    if (info.has_levels && settings.levels.empty())
        throw UsageError("name a level, a folder of levels or a scenario with \"levels\"; see --help");
    if (!info.has_levels && !settings.levels.empty())
        throw UsageError("this game has no level files, so a PATH must be a scenario (*.sim.json)");
}

/// Stopping early, sweeps and tuning load a level for each round, and somebody may save it meanwhile.
sim::LevelSource guarded(const sim::LevelSource& source, const Settings& settings, const Session& session) {
    if (!settings.stop_early && !settings.varied.is_object()) return source;
    return {source.name, [source, legend = settings.legend, history = session.history](Findings& findings) {
                sim::LevelPtr level = source.load(findings);
                history->require_unchanged(source.name, legend, level.get());
                return level;
            }};
}

/// The levels at those paths, for a plan whose game is chosen. `entry` adds to its settings and to `setup`.
std::vector<PlannedLevel> plan_levels(const Plan& plan, const LevelEntry& entry, const std::vector<std::string>& paths,
                                      sim::Setup setup, const Session& session, Findings& findings) {
    const sim::Game& game = *plan.game;
    const Settings& settings = plan.settings;
    Json values = settings.set;
    for (const auto& [name, value] : entry.set.members()) values.set(name, value);

    PlannedLevel level{
        .rerun = {plan.games.seed, session.record_command, rerun_flags(settings, values), !paths.empty()},
        .gates = settings.expect,
        .targets = entry.targets,
        .values = values};
    if (settings.is_external()) {
        setup.params = values;
        level.rerun.external = static_cast<const ExternalGame&>(game).command_for(values);
    } else {
        for (const auto& [name, value] : values.members()) sim::apply_setting(game, name, value_text(value), setup);
    }
    level.setup = std::make_shared<const sim::Setup>(std::move(setup));
    level.make_match = game.prepare(*level.setup);
    level.gates.insert(level.gates.end(), entry.expect.begin(), entry.expect.end());
    level.targets.insert(settings.targets.begin(), settings.targets.end());

    const sim::LevelQuery query{{paths, settings.exclude}, settings.legend, settings.files};
    return collect(game.find_levels(query, findings), [&](const sim::LevelSource& source) {
        level.name = source.name;
        level.source = guarded(source, settings, session);
        return level;
    });
}

std::vector<PlannedLevel> in_written_order(const Plan& plan, const sim::Setup& standard, const Session& session,
                                           Findings& findings) {
    std::vector<PlannedLevel> all;
    std::map<std::string, int> uses;
    for (const LevelEntry& entry : plan.settings.levels) {
        std::vector<PlannedLevel> own = plan_levels(plan, entry, {entry.path}, standard, session, findings);
        std::ranges::stable_sort(own, is_naturally_before, &PlannedLevel::name);
        const auto names_previous = [](const std::string& gate) { return Gate(gate).names_previous(); };
        const auto unjudged = std::ranges::find_if(entry.expect, names_previous);
        if (&entry == plan.settings.levels.data() && own.size() == 1 && unjudged != entry.expect.end()) {
            throw UsageError(fmt::format("the gate {} names the previous level, but {} is the first", quote(*unjudged),
                                         own[0].name));
        }
        for (PlannedLevel& level : own) {
            if (uses.contains(level.name) && !entry.set.members().empty())
                level.name += " (" + join(assignments(entry.set), ", ") + ')';
            if (const int use = ++uses[level.name]; use > 1) level.name += fmt::format(" ({})", use);
            all.push_back(std::move(level));
        }
    }
    return all;
}

}  // namespace

std::string fingerprint_of(const sim::Level* level) {
    return level != nullptr ? hex(hash(to_text(level->save()))) : "";
}

void LevelHistory::require_unchanged(const std::string& name, const std::string& legend, const sim::Level* level) {
    const std::string now = fingerprint_of(level);
    const std::scoped_lock lock(mutex_);
    if (fingerprints_.try_emplace({name, legend}, now).first->second != now)
        throw UsageError(name + " changed while its games were played; play them again");
}

std::uint64_t Rerun::seed_of(std::uint64_t game) const {
    return external ? GameCommand::seed_of(seed, seed_offset + game) : seed;
}

std::string Rerun::line(const std::string& level, std::uint64_t game) const {
    if (external)
        return external->shell_line(game, static_cast<std::uint32_t>(seed_of(game)), names_level ? level : "");
    std::vector<std::string> words = command;
    if (names_level) words.push_back(level.starts_with('-') ? "./" + level : level);
    words.insert(words.end(), {"--seed", std::to_string(seed), "--game", std::to_string(game)});
    words.insert(words.end(), flags.begin(), flags.end());
    words.insert(words.end(), {"-o", fmt::format("game-{}.replay.json", game)});
    return join(collect(words, shell_word), " ");
}

Task PlannedLevel::task(std::size_t index, std::uint64_t from, std::uint64_t to) const {
    const auto line = [this](std::uint64_t game) { return rerun.line(source.name, game); };
    return {index, name, source.load, make_match, from, to, line};
}

Plan::Plan(Settings from, const Session& session, Findings& findings)
    : settings(std::move(from)),
      workers(session.workers),
      builder(session.builder),
      game(std::shared_ptr<void>(), &session.game),
      games{settings.seed, settings.game.value_or(0), settings.game ? 1 : settings.games} {
    const Outputs& outputs = settings.outputs;
    if (!outputs.shard.empty()) games.shard = choose_shard(outputs.shard, outputs.result);
    if (outputs.resume && outputs.rows.empty())
        throw UsageError("--resume needs the --games-out of the batch that stopped");

    sim::Setup standard;
    if (settings.is_external()) {
        game = std::make_shared<ExternalGame>(settings, session.control, *session.workers);
        is_rechecked = !settings.worker.empty() && !settings.game && settings.recheck != 0U;
    } else {
        require_suited_to(game->info(), settings);
        sim::BrainReader brains(*game, session.workspace);
        standard = sim::standard_setup(*game, brains, settings.player, settings.others);
        const bool gates_coverage = any_gate_names(settings, &FigureName::is_coverage);
        if (gates_coverage && sim::machines_of(standard).empty())
            throw UsageError("a gate names coverage, but no brain is a tree or machine");
        shows_coverage = outputs.coverage || gates_coverage;
        standard.observed = is_observed = shows_coverage || !outputs.page.empty();
        if (is_observed) covered = sim::machines_of(standard);
    }

    const bool names_previous = any_gate_names(settings, &FigureName::is_previous);
    has_chosen_order = names_previous || contains(settings.levels, true, &LevelEntry::is_object);
    if (has_chosen_order && !settings.levels.empty()) {
        levels = in_written_order(*this, standard, session, findings);
    } else {
        // All the paths at once, so that each file is there once, in path order.
        levels = plan_levels(*this, {}, collect(settings.levels, &LevelEntry::path), standard, session, findings);
    }
    if (names_previous && levels.size() == 1)
        throw UsageError("a gate names the previous level, but there is only one level");
}

std::string Plan::fingerprint() const {
    Json all = Json::array({game->info().name, Json::array_of(game->info().outcomes)});
    const sim::Setup* last = nullptr;
    for (const PlannedLevel& level : levels) {
        if (std::exchange(last, level.setup.get()) == level.setup.get()) continue;
        all.push(last->rules).push(Json::array_of(assignments(last->params))).push(sim::save_brain(last->player));
        for (const sim::Brain& brain : last->others) all.push(sim::save_brain(brain));
    }
    return hex(hash(to_text(all)));
}

}  // namespace mazekit::batch
