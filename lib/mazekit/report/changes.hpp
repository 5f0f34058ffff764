#pragma once

#include <string>
#include <vector>

#include "mazekit/bt/diff.hpp"
#include "mazekit/bt/explain.hpp"

/// What `mazekit-tree diff` and `explain` say.
namespace mazekit::report {

/// `format` is "text", "markdown" or "json".
std::string render(const std::vector<bt::Change>& changes, std::string_view format);

/// `format` is "text" or "json". It covers each list that has a type of that name, and throws NotFound if none has.
std::string explanation(const bt::Project& project, const std::string& type, std::string_view format, bool colour);

}  // namespace mazekit::report
