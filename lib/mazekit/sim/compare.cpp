#include "mazekit/sim/compare.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "mazekit/core/error.hpp"
#include "mazekit/core/pairing.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/sim/game_rows.hpp"

namespace mazekit::sim {
namespace {

// A pair of games is tallied as one game. Its metrics come in twos, A's value and the difference, under the measure's
// name after one of these marks.
constexpr char rate_mark = '%', metric_mark = '#', a_mark = 'a';

void pair_up(const GameRow& a, const GameRow& b, const std::vector<std::string>& outcomes, Result& pair) {
    pair.metrics.clear();
    const auto add = [&](const std::string& name, std::int64_t in_a, std::int64_t in_b) {
        std::int64_t difference = 0;
        if (__builtin_sub_overflow(in_b, in_a, &difference))
            throw UsageError(quote(name.substr(1)) + " differs by more than the limit of 9e12");
        pair.metrics.push_back({a_mark + name, in_a});
        pair.metrics.push_back({name, difference});
    };
    for (const std::string& outcome : outcomes)
        add(rate_mark + outcome, a.outcome == outcome ? million : 0, b.outcome == outcome ? million : 0);
    for (const Metric& metric : a.metrics) {
        if (const auto other = index_of(b.metrics, metric.name, &Metric::name))
            add(metric_mark + metric.name, metric.millionths, b.metrics[*other].millionths);
    }
}

Difference difference_of(const std::string& marked, const Statistic& in_a, const Statistic& change) {
    const Summary a = in_a.summary(), d = change.summary();
    const auto pairs = static_cast<double>(d.count);
    const bool is_rate = marked[0] == rate_mark;
    Difference result{.name = marked.substr(1) + (is_rate ? "_rate" : ""),
                      .is_rate = is_rate,
                      .a = a.mean,
                      .b = static_cast<double>(a.sum + d.sum) / (pairs * million),
                      .difference = d.mean,
                      .interval = d.interval,
                      .low_game = d.min.game,
                      .high_game = d.max.game};
    if (d.count < 2) return result;
    if (is_rate) {
        std::uint64_t gained = 0, lost = 0;
        for (const auto& [value, games] : change.histogram()) (value > 0 ? gained : lost) += value != 0 ? games : 0;
        result.interval = paired_rate_interval(gained, lost, d.count);
        result.p_value = paired_rate_test(gained, lost);
    } else if (d.sum != 0) {
        // However alike the differences are, a few pairs could all have gone one way by chance.
        const double by_t = d.deviation == 0 ? 0 : t_test(d.mean / d.deviation * std::sqrt(pairs), d.count - 1);
        result.p_value = std::max(by_t, std::exp2(1 - pairs));
    }
    return result;
}

/// In the order of `declared`, rates first, and then by name.
std::vector<Difference> differences_of(const Tally& tally, const std::vector<std::string>& declared) {
    std::map<std::tuple<bool, std::size_t, std::string>, Difference> ordered;
    for (std::size_t i = 0; i < tally.metrics.size(); i += 2) {
        const auto& [name, change] = tally.metrics[i + 1];
        ordered[{name[0] != rate_mark, index_of(declared, name.substr(1)).value_or(SIZE_MAX), name}] =
            difference_of(name, tally.metrics[i].second, change);
    }
    return collect(ordered, [](const auto& each) { return each.second; });
}

void give_verdicts(Comparison& comparison) {
    std::erase_if(comparison.levels, [](const LevelComparison& level) { return level.pairs == 0; });
    std::vector<Difference*> all;
    for (LevelComparison& level : comparison.levels) {
        for (Difference& difference : level.differences) all.push_back(&difference);
    }
    const std::vector<bool> counts = significant(collect(all, &Difference::p_value));
    for (std::size_t i = 0; i < all.size(); ++i) all[i]->is_significant = counts[i];
}

/// For each of A's levels, its place among B's: that with the same path, or else the same file name, or else the first
/// that is left.
std::vector<std::size_t> match_levels(const std::vector<std::string>& a, const std::vector<std::string>& b) {
    if (a.size() != b.size()) {
        throw UsageError(fmt::format("A has {} and B has {}, so their games cannot be paired",
                                     counted(a.size(), "level"), b.size()));
    }
    const auto any = [](const std::string& /*path*/) { return ""; };
    return collect(pair_by_keys(a, b, std::identity(), name_of, any),
                   [&](const std::string* partner) { return static_cast<std::size_t>(partner - b.data()); });
}

struct LevelPair final : Level {
    std::array<LevelPtr, 2> sides;
};

class PairMatch final : public Match {
public:
    PairMatch(std::array<const Plan*, 2> plans, const LevelPair& level, const std::vector<std::string>& outcomes)
        : plans_(plans), outcomes_(outcomes) {
        for (std::size_t side = 0; side < 2; ++side) matches_[side] = plans[side]->make_match(level.sides[side]);
    }

    void start(std::uint64_t /*seed*/, std::uint64_t game) override {
        for (std::size_t side = 0; side < 2; ++side) matches_[side]->start(plans_[side]->games.seed, game);
        goes_on_ = {true, true};
    }

    bool advance(Tick until) override {
        for (std::size_t side = 0; side < 2; ++side) goes_on_[side] = goes_on_[side] && matches_[side]->advance(until);
        return goes_on_[0] || goes_on_[1];
    }

    void report(Result& result) const override {
        std::array<GameRow, 2> rows;
        for (std::size_t side = 0; side < 2; ++side) {
            Result own;
            take_result(*matches_[side], plans_[side]->game->info(), own);
            rows[side] = {.outcome = plans_[side]->game->info().outcomes[own.outcome],
                          .metrics = std::move(own.metrics)};
        }
        pair_up(rows[0], rows[1], outcomes_, result);
    }

private:
    std::array<const Plan*, 2> plans_;
    const std::vector<std::string>& outcomes_;
    std::array<std::unique_ptr<Match>, 2> matches_;
    std::array<bool, 2> goes_on_{};
};

void add_new(std::vector<std::string>& names, const std::string& name) {
    if (!contains(names, name)) names.push_back(name);
}

/// What a first pass over a file of games finds.
struct FileSurvey {
    std::vector<std::string> levels;
    std::map<std::string, std::size_t> level_places;
    std::vector<std::string> metrics;  ///< of the first game

    FileSurvey(const std::string& path, std::vector<std::string>& outcomes) {
        constexpr std::size_t most_outcomes = 200;
        GameRowReader reader(path);
        while (const std::optional<GameRow> row = reader.next()) {
            if (level_places.emplace(row->level, levels.size()).second) levels.push_back(row->level);
            add_new(outcomes, row->outcome);
            if (outcomes.size() > most_outcomes) reader.fail("there are more than the limit of 200 different outcomes");
            if (metrics.empty()) metrics = collect(row->metrics, &Metric::name);
        }
        if (levels.empty()) throw UsageError(path + " holds no games");
    }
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
    const std::vector<std::size_t> partners =
        match_levels(collect(a.levels, &LevelSource::name), collect(b.levels, &LevelSource::name));
    Comparison comparison{.rerun_b = b.rerun};
    const std::uint64_t first = std::max(a.games.first, b.games.first);
    const std::uint64_t end = std::min(a.games.first + a.games.count, b.games.first + b.games.count);
    if (end <= first) throw UsageError("A and B have no game number in common");
    if (a.games.count != b.games.count)
        comparison.notes.push_back(
            fmt::format("only the {} that both have are compared", counted(end - first, "game")));
    if (a.games.seed != b.games.seed)
        comparison.notes.emplace_back("A and B have different seeds, so pairing cancels no luck");

    std::vector<std::string> outcomes = a.game->info().outcomes, order = a.game->info().metrics;
    for (const std::string& outcome : b.game->info().outcomes) add_new(outcomes, outcome);
    order.insert(order.end(), outcomes.begin(), outcomes.end());
    std::vector<LevelSource> levels;
    for (std::size_t i = 0; i < partners.size(); ++i) {
        comparison.levels.push_back({a.levels[i].name, b.levels[partners[i]].name, partners[i]});
        levels.push_back({a.levels[i].name, [&, i](Findings& found) {
                              auto pair = std::make_shared<LevelPair>();
                              pair->sides = {a.levels[i].load(found), b.levels[partners[i]].load(found)};
                              return pair->sides[0] && pair->sides[1] ? pair : nullptr;
                          }});
    }
    const auto make_match = [&](const LevelPtr& level) {
        return std::make_unique<PairMatch>(std::array{&a, &b}, static_cast<const LevelPair&>(*level), outcomes);
    };
    const auto finish_level = [&](std::size_t index, const Level&, const Tally& tally) {
        comparison.levels[index].pairs = tally.games();
        comparison.levels[index].differences = differences_of(tally, order);
    };
    const GameInfo info{.outcomes = {"pair"}};
    play({info, levels, make_match, {0, first, end - first}, finish_level}, control, findings);
    comparison.unplayed = files_with_errors(findings);
    give_verdicts(comparison);
    return comparison;
}

Comparison compare_files(const std::string& a, const std::string& b, std::vector<std::string> outcomes,
                         const GameInfo& game) {
    const std::array<FileSurvey, 2> surveys{FileSurvey(a, outcomes), FileSurvey(b, outcomes)};
    const std::vector<std::string>& metrics = surveys[0].metrics;
    std::vector<std::string> order = metrics == game.metrics ? game.outcomes : std::vector<std::string>();
    for (const std::string& outcome : outcomes) add_new(order, outcome);
    outcomes = order;
    order.insert(order.begin(), metrics.begin(), metrics.end());
    const std::vector<std::size_t> partners = match_levels(surveys[0].levels, surveys[1].levels);

    // A row waits here until its partner comes, which in files of the same order is at once.
    std::array<std::map<std::pair<std::size_t, std::uint64_t>, GameRow>, 2> waiting;
    std::array<GameRowReader, 2> readers{GameRowReader(a), GameRowReader(b)};
    std::vector<Tally> tallies(partners.size(), Tally(1));
    Result pair;
    for (std::size_t side = 0, ended = 0; ended < 2; side = 1 - side) {
        std::optional<GameRow> row = readers[side].next();
        ended = row ? 0 : ended + 1;
        if (!row) continue;
        const std::size_t place = surveys[side].level_places.at(row->level);
        const std::pair key(side == 0 ? partners[place] : place, row->game);
        if (const auto other = waiting[1 - side].extract(key)) {
            pair_up(side == 0 ? *row : other.mapped(), side == 0 ? other.mapped() : *row, outcomes, pair);
            tallies[key.first].add(pair, key.second);
        } else if (!waiting[side].emplace(key, std::move(*row)).second) {
            readers[side].fail(fmt::format("game {} of this level is here twice", key.second));
        }
    }

    Comparison comparison;
    for (std::size_t i = 0; i < partners.size(); ++i) {
        const Tally& tally = tallies[partners[i]];
        comparison.levels.push_back({surveys[0].levels[i], surveys[1].levels[partners[i]], partners[i], tally.games(),
                                     differences_of(tally, order)});
    }
    give_verdicts(comparison);
    if (comparison.levels.empty()) throw UsageError("A and B have no game number in common");
    if (const std::size_t alone = waiting[0].size() + waiting[1].size(); alone > 0) {
        comparison.notes.push_back(fmt::format("left out {} that only one file has", counted(alone, "game")));
    }
    for (const FileSurvey& survey : surveys) {
        for (const std::string& metric : survey.metrics) {
            if (!contains(comparison.levels[0].differences, metric, &Difference::name))
                comparison.notes.push_back(fmt::format("left out {}, which only one file has", quote(metric)));
        }
    }
    return comparison;
}

}  // namespace mazekit::sim
