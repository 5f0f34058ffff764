#include "mazekit/stats/response.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numbers>
#include <numeric>
#include <tuple>

namespace mazekit::stats {
namespace {

/// Over the length of the first.
double dot(const std::vector<double>& a, const std::vector<double>& b) {
    assert(a.size() <= b.size());
    return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0);
}

/// The x for which `triangle` times x is `values`.
std::vector<double> divide(const std::vector<double>& values, const std::vector<std::vector<double>>& triangle) {
    std::vector<double> x;
    x.reserve(values.size() + 1);
    for (std::size_t i = 0; i < values.size(); ++i) x.push_back((values[i] - dot(x, triangle[i])) / triangle[i][i]);
    return x;
}

}  // namespace

double Kernel::operator()(const Point& a, const Point& b) const {
    constexpr double offset = 2, slope = 4;  // the plane's likely height in the middle, and rise along an axis
    double plane = offset * offset, squared_distance = 0;
    for (std::size_t axis = 0; axis < a.size(); ++axis) {
        const double apart = (a[axis] - b[axis]) / widths[axis];
        plane += slope * slope * (a[axis] - 0.5) * (b[axis] - 0.5);
        squared_distance += apart * apart;
    }
    const double r = std::sqrt(5 * squared_distance);
    return plane + height * height * (1 + r + r * r / 3) * std::exp(-r);  // Matérn's, of smoothness 5/2
}

double Normal::log_chance_between(double low, double high) const {
    double near = (low - mean) / deviation, far = (high - mean) / deviation;
    if (near + far < 0) std::tie(near, far) = std::pair(-far, -near);  // so that both are tails which erfc keeps exact
    const double chance = (std::erfc(near / std::numbers::sqrt2) - std::erfc(far / std::numbers::sqrt2)) / 2;
    return chance > 1e-300 ? std::log(chance) : std::min(std::log(1e-300), -near * near / 2);
}

double log_odds(double rate) { return std::log(rate) - std::log1p(-rate); }

Response::Response(const std::vector<Sample>& samples, bool is_rate, Kernel kernel) : kernel_(std::move(kernel)) {
    std::vector<double> fitted;
    for (const Sample& sample : samples) {
        points_.push_back(sample.at);
        values_.push_back(sample.mean);
        noises_.push_back(sample.variance / sample.games);
        if (is_rate) fitted.push_back(log_odds((sample.mean * sample.games + 0.5) / (sample.games + 1)));
    }
    if (!is_rate) {
        solve();
        return;
    }
    // Newton's method. Near the log-odds fitted so far, counts of games act as values with normal noise.
    constexpr int steps = 3;
    constexpr double longest_step = 2;
    for (int step = 0; step < steps; ++step) {
        for (std::size_t i = 0; i < samples.size(); ++i) {
            if (step > 0) fitted[i] += std::clamp(at(points_[i]).mean - fitted[i], -longest_step, longest_step);
            const double rate = 1 / (1 + std::exp(-fitted[i])), spread = rate * (1 - rate);
            values_[i] = fitted[i] + (samples[i].mean - rate) / spread;
            noises_[i] = 1 / (spread * samples[i].games);
        }
        solve();
    }
}

void Response::solve() {
    constexpr double least_noise = 1e-6;  // Rounding must not make a variance negative.
    factor_.clear();
    std::vector<double> covariances;
    for (std::size_t i = 0; i < points_.size(); ++i) {
        covariances.resize(i);
        for (std::size_t j = 0; j < i; ++j) covariances[j] = kernel_(points_[i], points_[j]);
        std::vector<double> row = divide(covariances, factor_);
        row.push_back(std::sqrt(kernel_(points_[i], points_[i]) + noises_[i] + least_noise - dot(row, row)));
        factor_.push_back(std::move(row));
    }
    solved_ = divide(values_, factor_);
}

Normal Response::at(const Point& point) const {
    std::vector<double> covariances(points_.size());
    for (std::size_t i = 0; i < points_.size(); ++i) covariances[i] = kernel_(point, points_[i]);
    const std::vector<double> weights = divide(covariances, factor_);
    return {dot(weights, solved_), std::sqrt(std::max(kernel_(point, point) - dot(weights, weights), 1e-12))};
}

double Response::evidence_for(const Kernel& kernel) const {
    Response other = *this;
    other.kernel_ = kernel;
    other.solve();
    double evidence = -dot(other.solved_, other.solved_) / 2;
    for (const std::vector<double>& row : other.factor_) evidence -= std::log(row.back());
    return evidence;
}

}  // namespace mazekit::stats
