#include "mazekit/batch/unplayed.hpp"

#include <fmt/format.h>

namespace mazekit::batch {

std::vector<Unplayed> files_with_errors(const Findings& findings) {
    std::vector<Unplayed> files;
    for (const Diagnostic& found : findings.sorted()) {
        if (found.rule.severity != Severity::error || (!files.empty() && files.back().name == found.location.file))
            continue;
        files.push_back({found.location.file, fmt::format("line {}: {}", found.location.line, found.message)});
    }
    return files;
}

}  // namespace mazekit::batch
