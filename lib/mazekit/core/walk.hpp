#pragma once

#include <string>
#include <vector>

#include "mazekit/runtime/api.hpp"

namespace mazekit {

class Findings;

/// The files and folders that a command was given.
struct Selection {
    std::vector<std::string> paths;
    std::vector<std::string> exclude;  ///< globs that a walk skips
};

/// What a walk finds. Its path starts as the user spelled it.
struct FoundFile {
    std::string path;
    bool named = false;  ///< given outright, and so read whatever it is called
};

/// Each file once, in path order. Skips hidden folders, links to folders, node_modules and editors' litter. Throws
/// UsageError for a missing path; a folder that cannot be read is a finding.
MAZEKIT_API std::vector<FoundFile> walk(const Selection& selection, Findings& findings);

/// The files that were named outright or have that ending. Throws UsageError if there are none.
MAZEKIT_API std::vector<std::string> find_files(const Selection& selection, const std::string& ending,
                                                Findings& findings);

/// Throws UsageError for a folder of the selection that gave none of `found`, unless an error may explain that. `what`
/// is what was looked for.
MAZEKIT_API void require_matches(const Selection& selection, const std::vector<std::string>& found,
                                 const std::string& what, const Findings& findings);

}  // namespace mazekit
