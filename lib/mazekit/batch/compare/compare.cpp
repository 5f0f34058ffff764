#include "mazekit/batch/compare/compare.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mazekit/batch/compare/pairs.hpp"
#include "mazekit/batch/plan/game_files.hpp"
#include "mazekit/batch/play/batch.hpp"
#include "mazekit/batch/play/recheck.hpp"
#include "mazekit/batch/play/runner.hpp"
#include "mazekit/batch/results.hpp"
#include "mazekit/batch/rows/row_reader.hpp"
#include "mazekit/batch/rows/row_writer.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::batch {
namespace {

struct LevelPair final : sim::Level {
    std::array<sim::LevelPtr, 2> sides;
};

class PairMatch final : public sim::Match {
public:
    PairMatch(std::array<const Plan*, 2> plans, const LevelComparison& places, const LevelPair& level,
              const std::vector<std::size_t>& outcomes, std::array<Recheck, 2>& rechecks)
        : plans_(plans), levels_{places.index_a, places.index_b}, outcomes_(outcomes), rechecks_(rechecks) {
        matches_[0] = plans[0]->levels[places.index_a].make_match(level.sides[0]);
        matches_[1] = plans[1]->levels[places.index_b].make_match(level.sides[1]);
    }

    void look_ahead(std::uint64_t /*seed*/, std::span<const std::uint64_t> games) override {
        for (std::size_t side = 0; side < 2; ++side) matches_[side]->look_ahead(plans_[side]->games.seed, games);
    }

    void start(std::uint64_t /*seed*/, std::uint64_t game) override {
        for (std::size_t side = 0; side < 2; ++side) matches_[side]->start(plans_[side]->games.seed, game);
        game_ = game;
        goes_on_ = {true, true};
    }

    bool advance(sim::Tick until) override {
        for (std::size_t side = 0; side < 2; ++side) goes_on_[side] = goes_on_[side] && matches_[side]->advance(until);
        return goes_on_[0] || goes_on_[1];
    }

    void report(sim::Result& result) const override {
        for (std::size_t side = 0; side < 2; ++side) {
            take_result(*matches_[side], plans_[side]->game->info(), own_[side]);
            rechecks_[side].offer(levels_[side], game_, own_[side]);
        }
        result.outcome = outcomes_[own_[0].outcome * plans_[1]->game->info().outcomes.size() + own_[1].outcome];
        Pairing::pair_metrics(own_[0].metrics, own_[1].metrics, result.metrics);
    }

private:
    std::array<const Plan*, 2> plans_;
    std::array<std::size_t, 2> levels_;
    const std::vector<std::size_t>& outcomes_;  ///< the pair's, by A's and then B's
    std::array<Recheck, 2>& rechecks_;
    std::uint64_t game_ = 0;
    mutable std::array<sim::Result, 2> own_;
    std::array<std::unique_ptr<sim::Match>, 2> matches_;
    std::array<bool, 2> goes_on_{};
};

/// The sides are played together, so neither build may replace what the other has made.
void build_both(const Plan& a, const Plan& b, const Control& control) {
    const Build of_a(a.settings), of_b(b.settings);
    const bool are_two = !of_a.words.empty() && !of_b.words.empty() && of_a != of_b;
    if (are_two && of_a.folder == of_b.folder) {
        throw UsageError(
            "A and B have different builds in one folder, so both could play the last; give them one build "
            "or a folder each, or save A's games with --games-out and compare with those");
    }
    a.build(control);
    if (!are_two) return b.build(control);
    const GameFiles files(a);
    const Json before = files.hashes();
    b.build(control);
    if (const std::vector<std::string> replaced = files.differing_from(before); !replaced.empty())
        throw UsageError("B's build has replaced " + join(replaced, ", ") +
                         ", which A plays; build each side in its own folder");
}

void add_reruns(Comparison& comparison, const Plan& b) {
    std::map<std::string, const PlannedLevel*> by_name;
    for (const PlannedLevel& level : b.levels) by_name[level.name] = &level;
    for (LevelComparison& level : comparison.levels) {
        const PlannedLevel& own = *by_name.at(level.level_b);
        level.rerun_b = [rerun = own.rerun, path = own.source.name](std::uint64_t game) {
            return rerun.line(path, game);
        };
    }
}

}  // namespace

bool Comparison::is_identical() const {
    return !levels.empty() && std::ranges::all_of(levels, [](const LevelComparison& level) {
        return std::ranges::all_of(level.differences, &Difference::is_same);
    });
}

void Comparison::judge(const std::vector<Gate>& gates) {
    for (LevelComparison& level : levels) {
        Figures figures{{"games", {level.pairs}}};
        if (!gates.empty()) require_distinct(collect(level.differences, &Difference::name));
        for (const Difference& each : level.differences) {
            const std::string stem = figure_name(each.name);
            const auto add = [&](const char* part, expr::Value value) {
                figures[stem + part] = {value, {}, each.low_game, each.high_game, each.is_rate};
            };
            add(".a", each.a);
            add(".b", each.b);
            add(".diff", each.difference);
            figures[stem + ".diff"].interval = each.interval;
            add_ends(stem + ".diff", figures[stem + ".diff"], figures);
            figures[stem + ".higher"] = {each.verdict() == "higher", {}, each.low_game, each.high_game};
            figures[stem + ".lower"] = {each.verdict() == "lower", {}, each.high_game, each.low_game};
        }
        for (const Gate& gate : gates) {
            GateResult& result = level.gates.emplace_back(gate.judge(figures));
            if (result.example_game && level.rerun_b) result.rerun = level.rerun_b(*result.example_game);
        }
    }
}

bool Comparison::failed() const {
    return !unplayed.empty() || std::ranges::any_of(levels, [](const LevelComparison& level) {
        return std::ranges::any_of(level.gates, &GateResult::failed);
    });
}

Comparison compare_plans(const Plan& a, const Plan& b, const Control& control, Findings& findings,
                         const std::vector<Gate>& gates) {
    Comparison comparison = pair_levels(collect(a.levels, &PlannedLevel::name), collect(b.levels, &PlannedLevel::name));
    add_reruns(comparison, b);
    const std::uint64_t first = std::max(a.games.first, b.games.first);
    const std::uint64_t end = std::min(a.games.first + a.games.count, b.games.first + b.games.count);
    if (end <= first) throw UsageError("A and B have no game number in common");
    if (a.games.count != b.games.count)
        comparison.notes.push_back(
            fmt::format("only the {} that both have are compared", counted(end - first, "game")));
    if (a.games.seed != b.games.seed) comparison.notes.emplace_back(different_seeds);

    build_both(a, b, control);
    std::array<Recheck, 2> rechecks{Recheck(a), Recheck(b)};
    Pairing pairing(a.game->info().outcomes);
    std::vector<std::size_t> outcomes;
    for (const std::string& in_a : a.game->info().outcomes) {
        for (const std::string& in_b : b.game->info().outcomes) outcomes.push_back(pairing.outcome_of(in_a, in_b));
    }
    std::vector<Task> tasks;
    for (const LevelComparison& level : comparison.levels) {
        const auto load = [&](Findings& found) {
            auto pair = std::make_shared<LevelPair>();
            pair->sides = {a.levels[level.index_a].source.load(found), b.levels[level.index_b].source.load(found)};
            return pair->sides[0] && pair->sides[1] ? pair : nullptr;
        };
        const auto make_match = [&](const sim::LevelPtr& loaded) {
            return std::make_unique<PairMatch>(std::array{&a, &b}, level, static_cast<const LevelPair&>(*loaded),
                                               outcomes, rechecks);
        };
        tasks.push_back({tasks.size(), level.name(), load, make_match, first, end});
    }
    const auto finish_level = [&](std::size_t index, const sim::Level&, const stats::Tally& tally) {
        comparison.levels[index].pairs = tally.games();
        comparison.levels[index].differences = pairing.differences(tally, a.game->info().metrics);
    };
    const sim::GameInfo info{.outcomes = collect(outcomes, [](std::size_t each) { return std::to_string(each); })};
    play({info, b.games.seed, tasks, finish_level}, control, findings);
    for (const Recheck* side : {&rechecks[1], &rechecks[0]}) {
        if (const std::optional<Recheck::Change> change = side->find_change(control)) side->fail(*change);
    }
    comparison.unplayed = files_with_errors(findings);
    for (const LevelComparison& level : comparison.levels) {
        if (level.pairs == 0 && findings.errors() == 0)
            comparison.unplayed.push_back({level.name(), "the game refused it"});
    }
    std::erase_if(comparison.levels, [](const LevelComparison& level) { return level.pairs == 0; });
    give_verdicts(comparison, gates);
    return comparison;
}

Comparison compare_with_rows(const Plan& plan, const std::string& rows, bool rows_are_a, const Control& control,
                             const std::vector<Gate>& gates, Findings& findings) {
    static_cast<void>(RowReader(rows));  // so that a bad file fails before any game is played
    plan.build(control);
    const TemporaryFolder folder;
    const std::string played = path_in(folder.path(), "played.jsonl");
    RowWriter writer(played, {&plan});
    const Batch batch = run_batch(plan, control, &writer, findings);
    writer.commit();
    if (batch.levels.empty()) throw_if_errors(findings);

    const sim::GameInfo& info = plan.game->info();
    Comparison comparison =
        compare_files(rows_are_a ? rows : played, rows_are_a ? played : rows, info.outcomes, info, gates);
    comparison.unplayed = findings.errors() > 0 ? files_with_errors(findings) : batch.unplayed;
    comparison.notes.insert(comparison.notes.end(), batch.notes.begin(), batch.notes.end());
    if (rows_are_a) add_reruns(comparison, plan);
    return comparison;
}

}  // namespace mazekit::batch
