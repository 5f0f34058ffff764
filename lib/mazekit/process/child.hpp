#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mazekit::process {

using Seconds = std::chrono::duration<double>;

struct Ending {
    enum class How : std::uint8_t { exited, signalled, timed_out };

    How how = How::exited;
    int code = 0;  ///< the exit status, or the signal

    [[nodiscard]] bool is_clean() const { return how == How::exited && code == 0; }

    /// "exited with status 3", "was killed by signal 11 (Segmentation fault)" or "ran past its time limit".
    [[nodiscard]] std::string describe() const;
};

struct Run {
    std::vector<std::string> command;  ///< the program, found on PATH, and its arguments; no shell is involved
    std::string folder;
    Seconds limit;
    std::function<void(std::string_view)> on_output;
    std::function<void(std::string_view)> on_errors;
    const std::atomic<bool>* stop = nullptr;  ///< when set, the run throws Interrupted
    std::string variable;                     ///< NAME=VALUE to add to its environment, if any
};

/// Runs a program to its end in a process group of its own, and then kills whatever is left in that group. Throws
/// std::system_error if it cannot be started.
Ending run(const Run& run);

/// Starts a program and does not wait for it. Throws std::system_error if it cannot be started.
void start_detached(const std::vector<std::string>& command);

/// A program that answers each line with a line, both on its descriptor 3. What it prints goes to our stderr. It is
/// killed when this is destroyed.
class Conversation {
public:
    /// Throws std::system_error if it cannot be started.
    explicit Conversation(const std::vector<std::string>& command);
    Conversation(const Conversation&) = delete;
    Conversation& operator=(const Conversation&) = delete;
    ~Conversation();

    /// Nothing if the program ended or took too long. It is then gone, and ending() says why.
    std::optional<std::string> ask(std::string_view line, Seconds limit);

    [[nodiscard]] const Ending& ending() const { return ending_; }

private:
    int pid_ = 0;
    int channel_ = -1;
    Ending ending_;
};

}  // namespace mazekit::process
