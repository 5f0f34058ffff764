#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

/// What differs between operating systems and is not in libuv. Each has a file of its own, system_*.cpp.
namespace mazekit::process {

/// Readies a tool, and gives its arguments in UTF-8. From here on Ctrl-C and its like obey InterruptGuard, a closed
/// pipe or a full quota is a failed write, and no file can take the number of a standard stream that was closed.
std::vector<std::string> start_tool(int argc, const char* const* argv);

/// Makes a write to a closed pipe fail, where it would end the process.
void ignore_broken_pipes();

/// Ends the process as the interrupt would have, so that a calling shell stops too.
void die_of_interrupt();

/// The paths that an argument stands for, where the shell leaves wildcards to the program. Otherwise, just itself.
std::vector<std::string> expand_wildcards(const std::string& argument);

/// Whether the path names a device or an open descriptor, such as /dev/null or /dev/stdout.
bool is_stream(std::string_view path);

/// Whether a command that is printed should be quoted for Windows' shells, and not for sh.
bool has_windows_shell();

/// Becomes the program of that name which is beside this one. Returns only by throwing std::system_error.
[[noreturn]] void hand_over_to(const std::string& program, const std::vector<std::string>& arguments);

/// Does not wait for the browser. Throws std::system_error if none can be started.
void open_in_browser(const std::string& address);

/// Lets a listening socket take a port that was just given up, but not one that is in use.
void reuse_address_only(std::uintptr_t socket);

/// "signal 11 (Segmentation fault)".
std::string describe_signal(int signal);

}  // namespace mazekit::process
