#pragma once

#include <chrono>

namespace mazekit::process {

/// For time limits on a program. No result may depend on it.
class Stopwatch {
public:
    [[nodiscard]] std::chrono::duration<double> elapsed() const { return std::chrono::steady_clock::now() - began_; }

private:
    std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

}  // namespace mazekit::process
