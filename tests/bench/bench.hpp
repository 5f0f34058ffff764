#pragma once

#include <functional>
#include <string>
#include <utility>

/// Each row is timed beside its baseline, turn about, and the best of several runs counts.
namespace mazekit::bench {

/// The CPU seconds of each.
std::pair<double, double> race(const std::function<void()>& ours, const std::function<void()>& baseline);

void print_row(const std::string& work, const std::string& ours, const std::string& baseline, const std::string& ratio);

/// Keeps a result from being optimised away.
template <class Value>
void keep(const Value& value) {
    asm volatile("" : : "g"(&value) : "memory");
}

/// `level` has free ghosts only, and no power pellets.
void games(const std::string& level);
void trees_and_machines();
void entities();

}  // namespace mazekit::bench
