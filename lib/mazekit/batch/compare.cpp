#include "mazekit/batch/compare.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mazekit/batch/pairs.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::batch {
namespace {

struct LevelPair final : sim::Level {
    std::array<sim::LevelPtr, 2> sides;
};

class PairMatch final : public sim::Match {
public:
    PairMatch(std::array<const Plan*, 2> plans, const LevelPair& level, const std::vector<std::size_t>& outcomes)
        : plans_(plans), outcomes_(outcomes) {
        for (std::size_t side = 0; side < 2; ++side) matches_[side] = plans[side]->make_match(level.sides[side]);
    }

    void start(std::uint64_t /*seed*/, std::uint64_t game) override {
        for (std::size_t side = 0; side < 2; ++side) matches_[side]->start(plans_[side]->games.seed, game);
        goes_on_ = {true, true};
    }

    bool advance(sim::Tick until) override {
        for (std::size_t side = 0; side < 2; ++side) goes_on_[side] = goes_on_[side] && matches_[side]->advance(until);
        return goes_on_[0] || goes_on_[1];
    }

    void report(sim::Result& result) const override {
        for (std::size_t side = 0; side < 2; ++side)
            take_result(*matches_[side], plans_[side]->game->info(), own_[side]);
        result.outcome = outcomes_[own_[0].outcome * plans_[1]->game->info().outcomes.size() + own_[1].outcome];
        Pairing::pair_metrics(own_[0].metrics, own_[1].metrics, result.metrics);
    }

private:
    std::array<const Plan*, 2> plans_;
    const std::vector<std::size_t>& outcomes_;  ///< the pair's, by A's and then B's
    mutable std::array<sim::Result, 2> own_;
    std::array<std::unique_ptr<sim::Match>, 2> matches_;
    std::array<bool, 2> goes_on_{};
};

}  // namespace

void Comparison::judge(const std::vector<Gate>& gates) {
    for (LevelComparison& level : levels) {
        Figures figures{{"games", {level.pairs}}};
        if (!gates.empty()) require_distinct(collect(level.differences, &Difference::name));
        for (const Difference& each : level.differences) {
            const std::string stem = figure_name(each.name);
            const auto add = [&](const char* part, expr::Value value) {
                figures[stem + part] = {value, {}, each.low_game, each.high_game};
            };
            add(".a", each.a);
            add(".b", each.b);
            add(".diff", each.difference);
            add(".diff.low", each.interval ? expr::Value(each.interval->low) : expr::Value());
            add(".diff.high", each.interval ? expr::Value(each.interval->high) : expr::Value());
            figures[stem + ".diff"].interval = each.interval;
            figures[stem + ".higher"] = {each.verdict() == "higher", {}, each.low_game, each.high_game};
            figures[stem + ".lower"] = {each.verdict() == "lower", {}, each.high_game, each.low_game};
        }
        for (const Gate& gate : gates) {
            GateResult& result = level.gates.emplace_back(gate.judge(figures));
            if (result.telling_game && rerun_b)
                result.rerun = rerun_b->line(level.index_b, level.level_b, *result.telling_game);
        }
    }
}

bool Comparison::failed() const {
    return !unplayed.empty() || std::ranges::any_of(levels, [](const LevelComparison& level) {
        return contains(level.gates, false, &GateResult::passed);
    });
}

Comparison compare_plans(const Plan& a, const Plan& b, const Control& control, Findings& findings) {
    Comparison comparison =
        pair_levels(collect(a.levels, &sim::LevelSource::name), collect(b.levels, &sim::LevelSource::name));
    comparison.rerun_b = b.rerun;
    const std::uint64_t first = std::max(a.games.first, b.games.first);
    const std::uint64_t end = std::min(a.games.first + a.games.count, b.games.first + b.games.count);
    if (end <= first) throw UsageError("A and B have no game number in common");
    if (a.games.count != b.games.count)
        comparison.notes.push_back(
            fmt::format("only the {} that both have are compared", counted(end - first, "game")));
    if (a.games.seed != b.games.seed) comparison.notes.emplace_back(different_seeds);

    Pairing pairing(a.game->info().outcomes);
    std::vector<std::size_t> outcomes;
    for (const std::string& in_a : a.game->info().outcomes) {
        for (const std::string& in_b : b.game->info().outcomes) outcomes.push_back(pairing.outcome_of(in_a, in_b));
    }
    const auto levels = collect(comparison.levels, [&](const LevelComparison& level) {
        return sim::LevelSource{level.level_a, [&](Findings& found) {
                                    auto pair = std::make_shared<LevelPair>();
                                    pair->sides = {a.levels[level.index_a].load(found),
                                                   b.levels[level.index_b].load(found)};
                                    return pair->sides[0] && pair->sides[1] ? pair : nullptr;
                                }};
    });
    const auto make_match = [&](const sim::LevelPtr& level) {
        return std::make_unique<PairMatch>(std::array{&a, &b}, static_cast<const LevelPair&>(*level), outcomes);
    };
    const auto finish_level = [&](std::size_t index, const sim::Level&, const stats::Tally& tally) {
        comparison.levels[index].pairs = tally.games();
        comparison.levels[index].differences = pairing.differences(tally, a.game->info().metrics);
    };
    const sim::GameInfo info{.outcomes = std::vector<std::string>(outcomes.size())};
    play({info, levels, make_match, {0, first, end - first}, finish_level}, control, findings);
    comparison.unplayed = files_with_errors(findings);
    for (const LevelComparison& level : comparison.levels) {
        if (level.pairs == 0 && findings.errors() == 0)
            comparison.unplayed.push_back({level.name(), "the game refused it"});
    }
    std::erase_if(comparison.levels, [](const LevelComparison& level) { return level.pairs == 0; });
    give_verdicts(comparison);
    return comparison;
}

}  // namespace mazekit::batch
