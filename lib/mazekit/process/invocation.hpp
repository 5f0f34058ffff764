#pragma once

#include <string>
#include <vector>

/// How a command is handed to the system. Each has a file of its own, invocation_*.cpp.
namespace mazekit::process {

struct Invocation {
    std::string program;
    std::vector<std::string> arguments;  ///< from the program's own name on
    bool is_quoted = false;              ///< so they are only to be joined by blanks
};

/// For a command that runs in `folder`. On Windows, a .bat or .cmd file is run by cmd.exe. Throws std::system_error if
/// that would not take an argument as text, or if the program is a script of another kind.
Invocation invocation_of(const std::vector<std::string>& command, const std::string& folder);

}  // namespace mazekit::process
