#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

/// Files as bytes, with paths in UTF-8. Failures are std::system_error.
namespace mazekit::process {

/// What is known of a regular file.
struct FileInfo {
    /// The same for every path to one file.
    using Id = std::pair<std::uint64_t, std::uint64_t>;

    Id id;
    std::uint64_t size;
};

/// Nothing if there is no regular file at that path.
std::optional<FileInfo> file_info(const std::string& path);

class File {
public:
    /// `create` fails if there is a file already. `keep` makes one if there is none.
    enum class Mode : std::uint8_t { read, append, create, keep };

    File(const std::string& path, Mode mode);
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File();

    /// Nothing for a pipe or a device.
    [[nodiscard]] std::optional<FileInfo> info() const;

    /// Gives the number of bytes read, which is 0 at the end of the file.
    [[nodiscard]] std::size_t read(std::span<char> bytes) const;
    void write(std::string_view bytes) const;

    /// False if the file is locked already. The lock lasts until this is closed, and stops nothing but another lock.
    [[nodiscard]] bool try_lock() const;

    /// Some file systems report a failed write only now.
    void close();

private:
    int descriptor_;
};

enum class Stream : std::uint8_t { input = 0, output = 1, errors = 2 };

void write(Stream stream, std::string_view bytes);
bool is_terminal(Stream stream);

/// The path of the running program.
std::string own_program();

/// Empty if the user has none.
std::string home_folder();

/// Where this user's programs keep what they can make again. Empty if there is no such place.
std::string cache_folder();

/// The path with every link resolved, or nothing if it is not there. On Windows, std::filesystem knows of no links.
std::optional<std::string> resolve_links(const std::string& path);

bool is_link(const std::string& path);

}  // namespace mazekit::process
