#include "mazekit/stats/search.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <map>
#include <set>

#include "mazekit/core/ranges.hpp"
#include "mazekit/runtime/random.hpp"
#include "mazekit/stats/response.hpp"

namespace mazekit::stats {
namespace {

// These were chosen by simulation, on smooth, stepped, humped and flat responses.
constexpr std::uint64_t fewest_games = 20;        // in a round
constexpr std::uint64_t rounds_to_grow = 25;      // a round is at least this fraction of all the games so far
constexpr std::uint64_t fewest_for_answer = 100;  // games, so that no answer rests on the model alone
constexpr int most_answers = 3;                   // so that one does not pass by luck, on its twentieth try
constexpr double sure_enough = 0.7, little_hope = 0.003, no_hope = 1e-4;
constexpr double patience = 4000;  // games, by which the search asks for no room to spare
constexpr double usual_width = 0.7, least_height = 0.3;
constexpr std::size_t most_scored = 300;  // candidates drawn at random in a round
constexpr std::size_t most_kept = 20;     // of the best, whose neighbours the next round scores too

constexpr double impossible = -HUGE_VAL;  // as the logarithm of a chance

/// The games that one candidate has played.
struct Trial {
    std::uint64_t games = 0;
    std::vector<Response::Sample> samples;  ///< by goal; one of no games means that none gave the figure
};

/// A goal and the model of its figure, both on the model's scale.
struct Fit {
    Response response;
    Interval range;
    double final_noise;  ///< the deviation that the last batch will have
};

class Searcher {
public:
    explicit Searcher(const Search& search) : search_(search) {
        kernel_.widths.assign(point_of(Candidate(search.axes.size())).size(), usual_width);
    }

    Candidate run() {
        assert(search_.budget > 0);
        Candidate next = collect(search_.axes, [](const Axis& axis) { return axis.values / 2; });
        for (int answers = 0; true;) {
            const std::uint64_t games = games_for(next);
            record(next, games, search_.play(next, games));
            Candidate best = best_tried();
            std::optional<Candidate> promising;
            if (spent_ < search_.budget) promising = most_promising();
            if (promising && !is_good_enough(best)) {
                next = *promising;
                continue;
            }
            const Measures measures = search_.try_answer(best);
            const bool may_go_on =
                promising && ++answers < most_answers && spent_ + search_.final_games < search_.budget;
            if (meets_goals(measures) || !may_go_on) return best;
            record(best, search_.final_games, measures);
            next = most_promising().value_or(best);
        }
    }

private:
    /// An axis without an order takes a coordinate for each value.
    [[nodiscard]] Point point_of(const Candidate& candidate) const {
        Point point;
        for (std::size_t i = 0; i < candidate.size(); ++i) {
            const Axis& axis = search_.axes[i];
            if (axis.values == 1) continue;
            if (axis.is_ordered) {
                point.push_back(static_cast<double>(candidate[i]) / static_cast<double>(axis.values - 1));
            } else {
                point.resize(point.size() + axis.values);
                point[point.size() - axis.values + candidate[i]] = 1;
            }
        }
        return point;
    }

    /// Rounds grow as the search goes on, and with each return to a candidate, so that there are never many.
    [[nodiscard]] std::uint64_t games_for(const Candidate& candidate) const {
        const std::uint64_t had = trials_.contains(candidate) ? trials_.at(candidate).games : 0;
        return std::min(std::max({fewest_games, spent_ / rounds_to_grow, had / 2}), search_.budget - spent_);
    }

    [[nodiscard]] bool meets_goals(const Measures& measures) const {
        return std::ranges::equal(measures, search_.goals, [](const std::optional<Measure>& measure, const Goal& goal) {
            return measure && measure->value >= goal.range.low && measure->value <= goal.range.high;
        });
    }

    void record(const Candidate& candidate, std::uint64_t games, const Measures& measures) {
        Trial& trial = trials_[candidate];
        assert(measures.size() == search_.goals.size());
        spent_ += games;
        trial.games += games;
        trial.samples.resize(measures.size(), {point_of(candidate)});
        for (std::size_t goal = 0; goal < measures.size(); ++goal) {
            if (!measures[goal]) continue;
            Response::Sample& sample = trial.samples[goal];
            sample.games += static_cast<double>(games);
            const double share = static_cast<double>(games) / sample.games, shift = measures[goal]->value - sample.mean;
            sample.mean += share * shift;
            sample.variance = (1 - share) * (sample.variance + share * shift * shift) +
                              share * std::pow(measures[goal]->deviation, 2);
        }
        fit();
    }

    [[nodiscard]] Fit fit_of(std::size_t index) const {
        const Goal& goal = search_.goals[index];
        const auto final_games = static_cast<double>(search_.final_games);
        std::vector<Response::Sample> samples;
        for (const auto& [candidate, trial] : trials_) {
            if (trial.samples[index].games > 0) samples.push_back(trial.samples[index]);
        }
        if (goal.is_rate) {
            const double low = std::clamp(goal.range.low, 1e-9, 0.995),
                         high = std::clamp(goal.range.high, 0.005, 1 - 1e-9);
            const double middle = (low + high) / 2;
            return {{samples, true, kernel_},
                    {log_odds(low), log_odds(high)},
                    1 / std::sqrt(final_games * middle * (1 - middle))};
        }
        // The scale is centred on what was seen, and a unit is half of its spread.
        double centre = 0, squares = 0, variance = 0;
        const double count = std::max<double>(static_cast<double>(samples.size()), 1);
        for (const Response::Sample& sample : samples) centre += sample.mean / count;
        for (const Response::Sample& sample : samples) {
            squares += std::pow(sample.mean - centre, 2) / count;
            variance += sample.variance / count;
        }
        const double miss = std::abs(centre - std::clamp(centre, goal.range.low, goal.range.high));
        const double unit = std::max({std::sqrt(squares), std::sqrt(variance) / 2, miss / count, 1e-9}) / 2;
        for (Response::Sample& sample : samples) {
            sample.mean = (sample.mean - centre) / unit;
            // A few games that came out alike do not show that all would.
            sample.variance = (sample.variance + variance * fewest_games / sample.games / 4) / (unit * unit);
        }
        constexpr double slack = 0.005;  // so that a range of one value can be hit
        return {{samples, false, kernel_},
                {(goal.range.low - centre) / unit - slack, (goal.range.high - centre) / unit + slack},
                std::sqrt(variance / final_games) / unit};
    }

    /// Fits each model, and moves the kernel that they share a step towards the likeliest.
    void fit() {
        const auto fit_all = [&] {
            fits_.clear();
            for (std::size_t goal = 0; goal < search_.goals.size(); ++goal) fits_.push_back(fit_of(goal));
        };
        const auto likelihood = [&](const Kernel& kernel) {
            double sum = -std::pow(std::log(kernel.height), 2) / 2;
            for (const double width : kernel.widths) sum -= std::pow(std::log(width / usual_width), 2) / 2;
            for (const Fit& each : fits_) sum += each.response.evidence_for(kernel);
            return sum;
        };
        fit_all();
        double best = likelihood(kernel_);
        for (const bool changes_height : {true, false}) {
            if (kernel_.widths.empty()) break;
            const std::size_t axis = random_.pick(static_cast<std::uint32_t>(kernel_.widths.size()));
            for (const double factor : {1.4, 1 / 1.4}) {
                Kernel changed = kernel_;
                (changes_height ? changed.height : changed.widths[axis]) *= factor;
                const double own = likelihood(changed);
                if (own <= best || changed.height < least_height) continue;
                best = own;
                kernel_ = changed;
                break;
            }
        }
        fit_all();
    }

    /// The logarithm of the chance that every figure is in its range, with `margin` times the last batch's noise to
    /// spare, when `noise` times that is added.
    [[nodiscard]] double log_chance(const Candidate& candidate, double margin, double noise) const {
        const auto trial = trials_.find(candidate);
        if (trial != trials_.end() && contains(trial->second.samples, 0.0, &Response::Sample::games)) return impossible;
        const Point point = point_of(candidate);
        double sum = 0;
        for (const Fit& each : fits_) {
            const Normal figure = each.response.at(point);
            const double spare = std::min(margin * each.final_noise, (each.range.high - each.range.low) / 4);
            sum += Normal{figure.mean, std::hypot(figure.deviation, noise * each.final_noise)}.log_chance_between(
                each.range.low + spare, each.range.high - spare);
        }
        return sum;
    }

    [[nodiscard]] Candidate best_tried() const {
        // Being unsure of a candidate must not make it seem near, so where all are unlikely, only the means count.
        const auto merit = [&](const auto& tried) {
            const double chance = log_chance(tried.first, 0, 1);
            if (chance > std::log(0.05) || chance == impossible) return chance;
            double misses = 0;
            for (const Fit& each : fits_) {
                const Normal figure = each.response.at(point_of(tried.first));
                const double miss = std::abs(figure.mean - std::clamp(figure.mean, each.range.low, each.range.high));
                misses += std::pow(miss + figure.deviation, 2);
            }
            return std::log(0.05) - misses;
        };
        const std::vector<double> merits = collect(trials_, merit);
        return std::next(trials_.begin(), std::ranges::max_element(merits) - merits.begin())->first;
    }

    /// The longer the search has taken, the less room to spare it asks for.
    [[nodiscard]] bool is_good_enough(const Candidate& best) const {
        const double margin = std::max(0.0, 1 - static_cast<double>(spent_) / patience);
        return trials_.at(best).games >= fewest_for_answer && log_chance(best, margin, 0) > std::log(sure_enough);
    }

    /// Nothing if there is no hope left.
    std::optional<Candidate> most_promising() {
        std::set<Candidate> pool;
        for (const auto& [candidate, trial] : trials_) pool.insert(candidate);
        for (std::size_t i = 0; i < most_scored; ++i)
            pool.insert(collect(search_.axes, [&](const Axis& axis) {
                return std::size_t{random_.pick(static_cast<std::uint32_t>(axis.values))};
            }));
        for (const Candidate& kept : kept_) {
            pool.insert(kept);
            for (std::size_t axis = 0; axis < kept.size(); ++axis) {
                // A step of any size, with small ones the likeliest.
                const std::size_t last = search_.axes[axis].values - 1;
                const auto step =
                    static_cast<std::size_t>(std::pow(static_cast<double>(last), random_.fraction() * 0.7));
                for (const std::size_t value :
                     {kept[axis] - std::min(step, kept[axis]), std::min(kept[axis] + step, last)}) {
                    Candidate neighbour = kept;
                    neighbour[axis] = value;
                    pool.insert(neighbour);
                }
            }
        }
        auto scored = collect(pool, [&](const Candidate& each) { return std::pair(log_chance(each, 2, 0), each); });
        std::ranges::sort(scored, std::greater{});
        if (pool.size() == trials_.size() && scored[0].first < std::log(no_hope)) return std::nullopt;
        scored.resize(std::min(scored.size(), most_kept));
        kept_ = collect(scored, [](const auto& each) { return each.second; });
        // The model may be sure and wrong, as beside a step, so a search that has little hope looks elsewhere too.
        if (scored[0].first < std::log(little_hope) && random_.pick(2) == 0) return least_known(pool);
        return kept_[0];
    }

    /// The one that is furthest from any that was tried.
    [[nodiscard]] Candidate least_known(const std::set<Candidate>& pool) const {
        const auto remoteness = [&](const Candidate& candidate) {
            const Point point = point_of(candidate);
            double nearest = HUGE_VAL;
            for (const auto& [other, trial] : trials_) {
                double squares = 0;
                for (std::size_t i = 0; i < point.size(); ++i)
                    squares += std::pow(point[i] - trial.samples[0].at[i], 2);
                nearest = std::min(nearest, squares + 1e-9 / static_cast<double>(trial.games));
            }
            return nearest;
        };
        return std::ranges::max(pool, {}, remoteness);
    }

    const Search& search_;
    Random random_;
    Kernel kernel_;
    std::map<Candidate, Trial> trials_;
    std::vector<Fit> fits_;
    std::vector<Candidate> kept_;
    std::uint64_t spent_ = 0;
};

}  // namespace

Candidate find_best(const Search& search) { return Searcher(search).run(); }

}  // namespace mazekit::stats
