#pragma once

#include <string>
#include <vector>

#include "mazekit/core/findings.hpp"
#include "mazekit/core/walk.hpp"

namespace mazekit::map {

/// A legend to start from.
struct Starter {
    std::string path;
    std::string text;
    std::vector<std::string> report;  ///< its guesses and questions, as lines for a person to go over
};

/// One for each game among the editors' maps in a folder or, if it has none, one for its text levels. The first is the
/// legend.json of the folder, or of a Godot project in it. Throws UsageError if it has neither, and InputError if none
/// can be read.
std::vector<Starter> guess_legends(const Selection& folder, Findings& findings);

}  // namespace mazekit::map
