#include "mazekit/process/family.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <filesystem>
#include <fstream>

#include "mazekit/core/text.hpp"

namespace mazekit::process {

// The name is the unique part, so that a batch that is run inside a game leaves the outer batch's mark alone.
Family::Family()
    : mark_(fmt::format("MAZEKIT_BATCH_{}_{}=1", ::getpid(),
                        std::chrono::steady_clock::now().time_since_epoch().count())) {}

Family::~Family() {
    // One may start another just before it is killed.
    for (int round = 0; round < 100 && kill_members(); ++round) {
    }
}

bool Family::kill_members() const {
    bool found = false;
    std::error_code error;
    for (std::filesystem::directory_iterator entry("/proc", error), end; !error && entry != end;
         entry.increment(error)) {
        const std::optional<pid_t> pid = parse_integer<pid_t>(entry->path().filename().native());
        if (!pid) continue;
        std::ifstream environment(entry->path() / "environ");
        for (std::string variable; std::getline(environment, variable, '\0');) {
            if (variable == mark_) found |= ::kill(*pid, SIGKILL) == 0;
        }
    }
    return found;
}

}  // namespace mazekit::process
