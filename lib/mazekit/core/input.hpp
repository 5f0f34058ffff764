#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "mazekit/process/file.hpp"

namespace mazekit {

/// A file open for reading. Failures are std::system_error.
class InputFile {
public:
    explicit InputFile(const std::string& path);

    /// All the bytes, or nothing if there are more than `most`.
    std::optional<std::string> read_all(std::size_t most);

    /// Appends the next bytes; false at the end of the file.
    bool read_more(std::string& bytes, std::size_t most);

private:
    process::File file_;
    std::optional<process::FileInfo> info_;  ///< none for a pipe
};

/// Counts a file as an input although this process does not read it itself.
void note_input(const std::string& path);

/// Whether this process has read the file, under any name. It keeps a result from overwriting an input, however
/// indirectly that input was found.
bool is_input(const std::string& path);

/// All the inputs so far, as their paths were spelled.
std::vector<std::string> input_paths();

}  // namespace mazekit
