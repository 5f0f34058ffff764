#pragma once

#include <string>
#include <vector>

#include "mazekit/batch/settings.hpp"
#include "mazekit/batch/task.hpp"

namespace mazekit::batch {

class WorkerPool;

/// The command that makes somebody's own game ready to play.
struct Build {
    Build() = default;
    /// Throws UsageError if it cannot be split into words.
    explicit Build(const Settings& settings);

    bool operator==(const Build&) const = default;

    std::vector<std::string> words;  ///< none if there is no build
    std::string folder;              ///< its real path
};

/// Runs the builds of one command.
class Builder {
public:
    /// Runs the settings' build, unless it was the last to run. Idle workers exit first, since they play what was built
    /// before. Throws GameFailure, or UsageError if it cannot be started.
    void run(const Settings& settings, const Control& control, WorkerPool& workers);

    /// The words of the last build that are files which it did not write.
    [[nodiscard]] const std::vector<std::string>& sources() const { return sources_; }

private:
    Build last_;
    std::vector<std::string> sources_;
};

}  // namespace mazekit::batch
