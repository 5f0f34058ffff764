#include "mazekit/stats/search.hpp"

#include <algorithm>
#include <cmath>

#include "mazekit/runtime/random.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

using Rate = double (*)(const stats::Candidate&);

struct Found {
    stats::Candidate best;
    std::uint64_t games = 0;
    std::uint64_t games_before_answer = 0;
};

Found search_for(const stats::Interval& range, Rate rate, std::uint64_t seed,
                 std::vector<stats::Axis> axes = {{20}, {11}}) {
    Random random(seed);
    Found found;
    const auto play = [&](const stats::Candidate& candidate, std::uint64_t games) {
        double wins = 0;
        for (std::uint64_t game = 0; game < games; ++game) wins += random.fraction() < rate(candidate) ? 1 : 0;
        found.games += games;
        return std::vector{std::optional(stats::Measure{wins / static_cast<double>(games)})};
    };
    const auto try_answer = [&](const stats::Candidate& candidate) {
        found.games_before_answer = found.games;
        return play(candidate, 1000);
    };
    found.best = stats::find_best({std::move(axes), {{range, true}}, 4000, 1000, play, try_answer});
    return found;
}

double logistic(double x) { return 1 / (1 + std::exp(-x)); }
double at(const stats::Candidate& candidate, std::size_t axis) { return static_cast<double>(candidate[axis]); }

TEST_CASE("the search finds the range on smooth, flat, stepped and humped responses") {
    const std::array<Rate, 4> rates{
        [](const stats::Candidate& c) { return logistic(5 - 0.3 * at(c, 0) - 0.2 * at(c, 1)); },
        [](const stats::Candidate&) { return 0.6; },
        [](const stats::Candidate& c) { return c[0] < 3 ? 0.9 : (c[0] < 7 ? 0.6 : 0.15); },
        [](const stats::Candidate& c) { return 0.1 + 0.6 * std::exp(-std::pow((at(c, 0) - 15) / 4, 2)); }};
    int inside = 0;
    for (const Rate rate : rates) {
        for (std::uint64_t seed = 0; seed < 3; ++seed) {
            const Found found = search_for({0.55, 0.65}, rate, seed);
            inside += std::abs(rate(found.best) - 0.6) <= 0.05 ? 1 : 0;
            CHECK(std::abs(rate(found.best) - 0.6) < 0.08);
            CHECK(found.games_before_answer <= 4000);
        }
    }
    CHECK(inside >= 11);
}

TEST_CASE("a range out of reach gives the nearest, and a small grid does not use up the budget") {
    const Found found =
        search_for({0.8, 0.9}, [](const stats::Candidate& c) { return c[0] == 2 ? 0.5 : 0.1; }, 1, {{4, false}});
    CHECK(found.best == stats::Candidate{2});
    CHECK(found.games_before_answer < 4000);
}

TEST_CASE("an answer that misses becomes part of the search, up to three times") {
    int answers = 0;
    const auto play = [](const stats::Candidate&, std::uint64_t) { return stats::Measures{stats::Measure{0.6}}; };
    const auto miss = [&](const stats::Candidate&) {
        ++answers;
        return stats::Measures{stats::Measure{0.66}};
    };
    stats::find_best({{{5}}, {{{0.55, 0.65}, true}}, 100'000, 300, play, miss});
    CHECK(answers == 3);
}

TEST_CASE("the search reaches a mean on any scale") {
    for (const double scale : {0.001, 1.0, 1e6}) {
        Random random;
        const auto play = [&](const stats::Candidate& candidate, std::uint64_t games) {
            double sum = 0;
            for (std::uint64_t game = 0; game < games; ++game)
                sum += 1000 + at(candidate, 0) * at(candidate, 0) + 100 * (random.fraction() - 0.5);
            return std::vector{std::optional(stats::Measure{scale * sum / static_cast<double>(games), scale * 29})};
        };
        const auto try_answer = [&](const stats::Candidate& candidate) { return play(candidate, 1000); };
        CHECK(stats::find_best({{{40}}, {{{scale * 1880, scale * 1920}}}, 4000, 1000, play, try_answer}) ==
              stats::Candidate{30});
    }
}

}  // namespace
}  // namespace mazekit::test
