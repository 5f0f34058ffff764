// Usage, from the project's root: mazekit-bench [games|ai|ecs] [LEVEL]
#include <fmt/format.h>

#include <algorithm>
#include <ctime>

#include "bench.hpp"

namespace mazekit::bench {

std::pair<double, double> race(const std::function<void()>& ours, const std::function<void()>& baseline) {
    const auto seconds = [](const std::function<void()>& work) {
        const std::clock_t began = std::clock();
        work();
        return static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
    };
    std::pair best{1e9, 1e9};
    for (int run = 0; run < 7; ++run)
        best = {std::min(best.first, seconds(ours)), std::min(best.second, seconds(baseline))};
    return best;
}

void print_row(const std::string& work, const std::string& ours, const std::string& baseline,
               const std::string& ratio) {
    fmt::print("{:<34}{:>16}  {:<26}{:>22}\n", work, ours, baseline, ratio);
    std::fflush(stdout);
}

}  // namespace mazekit::bench

int main(int argc, char** argv) {
    using namespace mazekit::bench;
    const std::string only = argc > 1 ? argv[1] : "all";
    print_row("work", "ours", "baseline", "ratio");
    if (only == "all" || only == "games") games(argc > 2 ? argv[2] : "tests/bench/open-house.txt");
    if (only == "all" || only == "ai") trees_and_machines();
    if (only == "all" || only == "ecs") entities();
}
