#include "mazekit/batch/play/recheck.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mazekit/batch/play/runner.hpp"
#include "mazekit/batch/results.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/parallel.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/runtime/random.hpp"

namespace mazekit::batch {
namespace {

/// Whether two games of a level often have the same result, so that a changed game often would too.
bool are_coarse(const std::vector<const PlayedGame*>& games, const Plan& plan) {
    std::map<std::size_t, std::uint64_t> by_level;
    std::map<std::pair<std::size_t, std::string>, std::uint64_t> by_result;
    std::uint64_t pairs = 0, alike = 0;
    for (const PlayedGame* game : games) {
        Json result = result_json(game->result, plan.game->info());
        for (const std::string& name : plan.settings.varies) result.erase(name);
        pairs += by_level[game->level]++;
        alike += by_result[{game->level, to_text(result)}]++;
    }
    return 10 * alike >= pairs;
}

}  // namespace

std::string change_when_played_again(const Plan& plan, const PlayedGame& game, const Control& control) {
    const sim::GameInfo& info = plan.game->info();
    const Task task = plan.levels[game.level].task(game.level, game.game, game.game + 1);
    Findings findings;
    const auto ignore = [](std::size_t /*level*/, const sim::Level& /*loaded*/, const stats::Tally& /*tally*/) {};
    const std::optional<PlayedGame> played = play({info, plan.games.seed, {task}, ignore}, {1, control.stop}, findings);
    throw_if_errors(findings);
    const Json first = result_json(game.result, info);
    const Json again = result_json(played.value().result, info);
    for (const Json* side : {&first, &again}) {
        for (const Json::Member& each : side->members()) {
            if (first[each.key] != again[each.key] && !contains(plan.settings.varies, each.key))
                return fmt::format("{} {} and then {}", each.key, brief(first[each.key]), brief(again[each.key]));
        }
    }
    return {};
}

Recheck::Recheck(const Plan& plan)
    : plan_(plan), size_(std::max<std::size_t>(500, plan.settings.recheck.value_or(0))) {}

void Recheck::offer(std::size_t level, std::uint64_t game, const sim::Result& result) {
    if (!plan_.is_rechecked) return;
    const std::uint64_t rank = Random::of(plan_.games.seed, game, level).state();
    if (rank > highest_rank_.load(std::memory_order_relaxed)) return;
    const std::scoped_lock lock(mutex_);
    playing_time_ = since_start_.elapsed();
    sample_[rank] = {level, game, result};
    if (sample_.size() <= size_) return;
    sample_.erase(std::prev(sample_.end()));
    highest_rank_ = sample_.rbegin()->first;
}

std::optional<Recheck::Change> Recheck::find_change(const Control& control) const {
    if (sample_.empty()) return std::nullopt;
    std::vector<const PlayedGame*> games = collect(sample_, [](const auto& each) { return &each.second; });
    const process::Seconds share = playing_time_ / 10;
    Effort reordered{8, size_, share}, alone{2, 64, share};
    // The later batches of a sweep play the same code, so they get less.
    if (plan_.workers->note_recheck(*plan_.levels[0].rerun.external)) {
        reordered = {24, size_, std::max(share, process::Seconds(1))};
        alone = {are_coarse(games, plan_) ? 40U : 12U, 64, std::max(share, process::Seconds(2))};
    }
    if (const std::optional<std::uint64_t> asked = plan_.settings.recheck) alone = {*asked, *asked, share};

    std::optional<Change> change = play_again(games, reordered, control);
    if (change) return change;
    std::ranges::reverse(games);
    plan_.workers->with_new_workers([&] { change = play_again(games, alone, control); });
    if (change) change->was_alone = true;
    return change;
}

std::optional<Recheck::Change> Recheck::play_again(const std::vector<const PlayedGame*>& games, const Effort& effort,
                                                   const Control& control) const {
    std::vector<std::string> changes(std::min(games.size(), effort.most));
    std::atomic<bool> is_found = false;
    std::mutex status_mutex;
    const process::Stopwatch watch;
    parallel_for(changes.size(), control.jobs, [&](std::size_t i) {
        if (is_found || (i >= effort.least && watch.elapsed() > effort.time)) return;
        changes[i] = change_when_played_again(plan_, *games[i], control);
        if (!changes[i].empty()) is_found = true;
        const std::scoped_lock lock(status_mutex);
        if (control.status) control.status("playing some games again");
    });
    if (control.status) control.status({});
    for (std::size_t i = 0; i < changes.size(); ++i) {
        if (!changes[i].empty()) return Change{games[i]->level, games[i]->game, changes[i]};
    }
    return std::nullopt;
}

void Recheck::fail(const Change& change) const {
    const PlannedLevel& level = plan_.levels[change.level];
    throw GameFailure(fmt::format(
        "game {}{} was played again {} and its result differs, with {}\n"
        "  the worker carries state from one game into the next, or does not follow its seed\n"
        "  to run it alone: {}\n"
        "  if a metric or tag may differ, as a running time does, list it in the scenario's \"varies\"; if the game is "
        "meant to be random, give \"recheck\": 0{}",
        change.game, level.rerun.names_level ? " of " + printable(level.name) : "",
        change.was_alone ? "by a new worker" : "after other games", printable(change.what),
        printable(level.rerun.line(level.source.name, change.game)), plan_.settings.advice_line()));
}

}  // namespace mazekit::batch
