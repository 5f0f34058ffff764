#pragma once

#include <string>
#include <vector>

namespace mazekit {

class Findings;

/// The files and folders that a command was given.
struct Selection {
    std::vector<std::string> paths;
    std::vector<std::string> exclude;  ///< globs that a walk skips
};

struct FoundFile {
    std::string path;
    bool named = false;  ///< given outright, and so read whatever it is called
};

/// Each file once, in path order. Skips hidden files and folders, links to folders and node_modules. Throws
/// UsageError for a missing path; a folder that cannot be read is a finding.
std::vector<FoundFile> walk(const Selection& selection, Findings& findings);

/// The files that were named outright or have that ending. Throws UsageError if there are none.
std::vector<std::string> find_files(const Selection& selection, const std::string& ending, Findings& findings);

/// Throws the UsageError for a selection that held none of `what`.
[[noreturn]] void fail_nothing_found(const Selection& selection, const std::string& what);

}  // namespace mazekit
