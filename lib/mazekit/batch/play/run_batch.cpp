#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "mazekit/batch/plan/game_files.hpp"
#include "mazekit/batch/play/batch.hpp"
#include "mazekit/batch/play/early_stop.hpp"
#include "mazekit/batch/play/recheck.hpp"
#include "mazekit/batch/play/runner.hpp"
#include "mazekit/batch/results.hpp"
#include "mazekit/batch/rows/row_writer.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/parallel.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::batch {
namespace {

/// With a result for each level, and no games.
Batch empty_batch(const Plan& plan) {
    Batch batch{.scenario = plan.settings.scenario,
                .varied = plan.settings.varied,
                .outcomes = plan.game->info().outcomes,
                .metrics = plan.game->info().metrics,
                .games = plan.games,
                .has_chosen_order = plan.has_chosen_order,
                .shows_coverage = plan.shows_coverage};
    for (const PlannedLevel& level : plan.levels)
        batch.levels.push_back({{}, level.name, batch.levels.size(), level.source.name, level.rerun, level.gates});
    return batch;
}

/// Each file once.
void add_drawings(const std::vector<fsm::MachinePtr>& machines, Batch& batch) {
    for (const fsm::MachinePtr& machine : machines) {
        if (!machine->is_lone_tree && !contains(batch.machines, machine->path(), &fsm::Outline::path))
            batch.machines.push_back(outline_of(*machine));
        for (const auto& tree : machine->forest.trees()) {
            std::size_t items = 0;
            bt::Item::each(tree->root, [&](const bt::Item& /*item*/) { ++items; });
            if (items <= most_items_drawn && !contains(batch.trees, tree->path(), &owl::PackedTree::path))
                batch.trees.push_back(owl::pack(*tree));
        }
    }
}

/// In the order of the levels, such as `60, 70, not set`.
std::string values_by_level(const Plan& plan, const std::string& name) {
    const auto text = [&](const PlannedLevel& level) {
        return level.values.has(name) ? value_text(level.values[name]) : "not set";
    };
    return shortened(join(collect(plan.levels, text), ", "), 300);
}

/// It leaves out what a sweep varies.
Json what_is_played(const Plan& plan) {
    const Settings& settings = plan.settings;
    Json played = Json::object();
    if (settings.is_external()) {
        played.set("game", settings.exec + settings.worker);
    } else if (!plan.levels.empty()) {
        const sim::Setup& setup = *plan.levels[0].setup;
        if (!settings.varied.has("player")) played.set("player", setup.player.name);
        if (!setup.others.empty())
            played.set(plan.game->info().other_noun + " brains", join(collect(setup.others, &sim::Brain::name), ", "));
    }
    std::set<std::string> names;
    for (const PlannedLevel& level : plan.levels) {
        for (const Json::Member& each : level.values.members()) {
            if (!settings.varied.has(each.key)) names.insert(each.key);
        }
    }
    std::vector<std::string> everywhere;
    Json::Object by_level;
    for (const std::string& name : names) {
        const Json& first = plan.levels[0].values[name];
        if (std::ranges::all_of(plan.levels, [&](const PlannedLevel& level) { return level.values[name] == first; })) {
            everywhere.push_back(name + '=' + value_text(first));
        } else {
            by_level.push_back({name + " by level", values_by_level(plan, name)});
        }
    }
    if (!everywhere.empty()) played.set("set", join(everywhere, ", "));
    for (const auto& [name, text] : by_level) played.set(name, text);
    return played;
}

class BatchRunner {
public:
    BatchRunner(const Plan& plan, const Control& control, RowWriter* rows)
        : plan_(plan), control_(control), rows_(rows), batch_(empty_batch(plan)), is_loaded_(plan.levels.size()) {
        // Programs that show all they print take turns.
        if (plan.settings.game && plan.settings.is_external()) control_.jobs = 1;
    }

    Batch run(Findings& findings) && {
        const GameFiles files(plan_);
        if (rows_ != nullptr) {
            rows_->begin(plan_);
            check_kept_games();
        }
        if (plan_.settings.stop_early) {
            play_until_decided();
        } else {
            play_tasks(collect(batch_.levels, [&](const LevelResult& level) {
                const auto [from, to] = plan_.games.share(level.index);
                return plan_.levels[level.index].task(level.index, from, to);
            }));
        }
        require_same_games_again(files);

        findings.merge(findings_);
        batch_.unplayed = files_with_errors(findings_);
        for (LevelResult& level : batch_.levels) {
            if (is_loaded_[level.index] == 0 && findings_.errors() == 0)
                batch_.unplayed.push_back({level.name, "the game refused it"});
            if (!is_shard_ && !is_reported_) level.tally.reset();
        }
        std::erase_if(batch_.levels, [&](const LevelResult& level) { return is_loaded_[level.index] == 0; });
        batch_.coverage = coverage_.rows();
        batch_.played = what_is_played(plan_);
        if (is_reported_) add_drawings(plan_.covered, batch_);
        if (is_shard_) batch_.fingerprint = plan_.fingerprint();
        if (is_shard_) batch_.files = files.hashes();
        return std::move(batch_);
    }

private:
    void play_tasks(std::vector<Task> tasks) {
        const auto finish = [this](std::size_t index, const sim::Level& level, stats::Tally tally) {
            LevelResult& result = batch_.levels[index];
            is_loaded_[index] = 1;
            if (result.tally) tally.merge(*result.tally);
            result.summarise(tally, batch_.metrics);
            if (is_shard_) result.fingerprint = fingerprint_of(&level);
            if (is_reported_) result.board = level.board();
            if (is_shard_ || is_reported_ || plan_.settings.stop_early) result.tally = std::move(tally);
        };
        const Workload workload{plan_.game->info(),
                                plan_.games.seed,
                                std::move(tasks),
                                finish,
                                rows_,
                                plan_.covered,
                                &coverage_,
                                is_reported_,
                                plan_.is_rechecked ? &recheck_ : nullptr};
        const std::optional<PlayedGame> first = play(workload, control_, findings_);
        if (!first_) first_ = first;
    }

    /// Levels are looked at only between rounds, so where they stop does not depend on the threads.
    void play_until_decided() {
        const EarlyStop early_stop(plan_);
        const Games& games = plan_.games;
        std::vector<bool> plays_on(batch_.levels.size(), true);
        std::vector<std::uint64_t> asked(batch_.levels.size());  // A level that has fewer could not be played.
        for (bool is_first = true; true; is_first = false) {
            std::vector<Task> tasks;
            for (const LevelResult& level : batch_.levels) {
                const std::size_t i = level.index;
                if (!plays_on[i] || level.games == games.count || level.games < asked[i]) continue;
                asked[i] = std::min(EarlyStop::next_look(level.games), games.count);
                tasks.push_back(plan_.levels[i].task(i, games.first + level.games, games.first + asked[i]));
            }
            if (tasks.empty()) return;
            play_tasks(std::move(tasks));
            plays_on = early_stop.undecided(batch_);
            if (is_first && control_.say) std::ranges::for_each(early_stop.obstacles(batch_), control_.say);
        }
    }

    /// The game's code may have been mended since they were played, but it must still play them as it did.
    void check_kept_games() {
        const std::vector<PlayedGame> sample = rows_->sample_of_kept(20);
        if (sample.empty()) return;
        std::vector<std::string> changes(sample.size());
        parallel_for(sample.size(), control_.jobs,
                     [&](std::size_t i) { changes[i] = change_when_played_again(plan_, sample[i], control_); });
        for (std::size_t i = 0; i < sample.size(); ++i) {
            if (changes[i].empty()) continue;
            rows_->journal().refuse(
                fmt::format("holds games that now end otherwise: game {} of {} gave {}; use the build that played them",
                            sample[i].game, plan_.levels[sample[i].level].name, changes[i]));
        }
    }

    void require_same_games_again(const GameFiles& files) const {
        std::optional<Recheck::Change> change = recheck_.find_change(control_);
        const std::vector<std::string> changed_files = files.changed();
        if (change && changed_files.empty()) recheck_.fail(*change);
        if (!change && first_ && !changed_files.empty())
            change = {first_->level, first_->game, change_when_played_again(plan_, *first_, control_)};
        if (!change || change->what.empty()) return;
        throw UsageError(
            fmt::format("{} changed while the games were played, and game {} of {} gave {}; play them again",
                        join(changed_files, ", "), change->game, plan_.levels[change->level].name, change->what));
    }

    const Plan& plan_;
    Control control_;
    RowWriter* rows_;
    bool is_shard_ = !plan_.settings.outputs.shard.empty();
    bool is_reported_ = !plan_.settings.outputs.page.empty();
    Batch batch_;
    std::vector<char> is_loaded_;  ///< by level; threads cannot share a vector<bool>
    Findings findings_;
    fsm::CoverageSum coverage_;
    std::optional<PlayedGame> first_;
    Recheck recheck_{plan_};
};

}  // namespace

void check_names(const Plan& plan) {
    Batch sample = empty_batch(plan);
    stats::Tally tally(sample.outcomes.size());
    tally.add(blank_result(plan.game->info()), 0);
    sample.levels.assign(1, {});
    sample.levels[0].summarise(tally, sample.metrics);
    fsm::CoverageSum nothing_ran;
    for (const fsm::MachinePtr& machine : plan.covered) nothing_ran.add(*machine, fsm::Coverage(*machine).counts);
    sample.coverage = nothing_ran.rows();
    Figures known = sample.figures(sample.levels[0]);
    add_previous(Figures(known), known);
    known.merge(sample.shared_figures());

    // A program declares its outcomes, but its metrics are known only once it has played.
    const auto is_certain = [&](const FigureName& name) {
        return !plan.settings.is_external() || (name.kind != nullptr && name.kind->is_rate);
    };
    std::set<std::string> gates;
    for (const PlannedLevel& level : plan.levels) gates.insert(level.gates.begin(), level.gates.end());
    for (const std::string& text : gates) {
        const Gate gate(text);
        for (const FigureName& name : gate.names()) {
            if (is_certain(name)) find_figure(known, name.text, "the gate " + quote(text));
        }
    }
    if (!plan.settings.is_external()) sample.sort(plan.settings.outputs.sort);
    if (plan.settings.stop_early) static_cast<void>(EarlyStop(plan));
}

Batch run_batch(const Plan& plan, const Control& control, RowWriter* rows, Findings& findings) {
    plan.build(control);
    return BatchRunner(plan, control, rows).run(findings);
}

}  // namespace mazekit::batch
