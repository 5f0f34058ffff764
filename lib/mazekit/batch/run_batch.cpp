#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "mazekit/batch/batch.hpp"
#include "mazekit/batch/early_stop.hpp"
#include "mazekit/batch/results.hpp"
#include "mazekit/batch/row_writer.hpp"
#include "mazekit/core/hash.hpp"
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
                .shows_coverage = plan.shows_coverage};
    for (const PlannedLevel& level : plan.levels)
        batch.levels.push_back({level.name, batch.levels.size(), level.source.name, level.rerun, level.gates});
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
    std::vector<std::string> values;
    for (const auto& [name, value] : settings.set.members()) {
        if (!settings.varied.has(name)) values.push_back(name + '=' + value_text(value));
    }
    std::ranges::sort(values);
    return values.empty() ? played : played.set("set", join(values, ", "));
}

/// The first thing that differs, such as `score 10 and then 12`. Empty if nothing does.
std::string change_between(const Json& first, const Json& again) {
    for (const Json* side : {&first, &again}) {
        for (const Json::Member& each : side->members()) {
            if (first[each.key] != again[each.key])
                return fmt::format("{} {} and then {}", each.key, brief(first[each.key]), brief(again[each.key]));
        }
    }
    return {};
}

class BatchRunner {
public:
    BatchRunner(const Plan& plan, const Control& control, RowWriter* rows)
        : plan_(plan), control_(control), rows_(rows), batch_(empty_batch(plan)), is_loaded_(plan.levels.size()) {
        // Programs that show all they print take turns.
        if (plan.settings.game && plan.settings.is_external()) control_.jobs = 1;
    }

    Batch run(Findings& findings) && {
        if (rows_ != nullptr) rows_->begin(plan_);
        if (plan_.settings.stop_early) {
            play_until_decided();
        } else {
            play_tasks(collect(batch_.levels, [&](const LevelResult& level) {
                const auto [from, to] = plan_.games.share(level.index);
                return plan_.levels[level.index].task(level.index, from, to);
            }));
        }
        if (first_ && plan_.plays_first_again) play_first_again();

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
        return std::move(batch_);
    }

private:
    void play_tasks(std::vector<Task> tasks) {
        const auto finish = [this](std::size_t index, const sim::Level& level, stats::Tally tally) {
            LevelResult& result = batch_.levels[index];
            is_loaded_[index] = 1;
            if (result.tally) tally.merge(*result.tally);
            result.summarise(tally, batch_.metrics);
            if (is_shard_) result.fingerprint = hex(hash(to_text(level.save())));
            if (is_reported_) result.board = level.board();
            if (is_shard_ || is_reported_ || plan_.settings.stop_early) result.tally = std::move(tally);
        };
        const Played played =
            play({plan_.game->info(), plan_.games.seed, std::move(tasks), finish, rows_, plan_.covered, is_reported_},
                 control_, findings_);
        if (!first_) first_ = played.first;
        for (std::size_t i = 0; i < plan_.covered.size(); ++i) coverage_.add(*plan_.covered[i], played.coverage[i]);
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

    void play_first_again() {
        const PlannedLevel& level = plan_.levels[first_->level];
        const sim::GameInfo& info = plan_.game->info();
        const sim::Result again =
            play_again(info, plan_.games.seed, level.task(first_->level, 0, 0), first_->game, control_);
        const std::string change = change_between(result_json(first_->result, info), result_json(again, info));
        if (change.empty()) return;
        batch_.notes.push_back(fmt::format("{}: game {} was played again and its result differs, with {}; {}",
                                           level.name, first_->game, change, why_games_differ));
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
    known.merge(sample.coverage_figures());

    // A program declares its outcomes, but its metrics are known only once it has played.
    const auto is_certain = [&](const std::string& name) {
        return !plan.settings.is_external() || name.ends_with("_rate");
    };
    std::set<std::string> gates;
    for (const PlannedLevel& level : plan.levels) gates.insert(level.gates.begin(), level.gates.end());
    for (const std::string& gate : gates) {
        for (const std::string& name : Gate(gate).names()) {
            if (is_certain(name)) find_figure(known, name, "the gate " + quote(gate));
        }
    }
    if (!plan.settings.is_external()) sample.sort(plan.settings.outputs.sort);
    if (plan.settings.stop_early) static_cast<void>(EarlyStop(plan));
}

Batch run_batch(const Plan& plan, const Control& control, RowWriter* rows, Findings& findings) {
    return BatchRunner(plan, control, rows).run(findings);
}

}  // namespace mazekit::batch
