#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "mazekit/batch/plan/plan.hpp"

namespace mazekit::batch {

/// The earliest of all times, if no file is there.
std::filesystem::file_time_type time_written(const std::string& path);

/// Of nothing, if no file can be read there.
std::string hash_of_file(const std::string& path);

/// The files that a plan's games depend on and that we do not read ourselves: those that a program's command or
/// build names and its levels, or else the program that a game in C++ is built into. The plan must have been built.
class GameFiles {
public:
    explicit GameFiles(const Plan& plan);

    /// The names of those that have been written since. Each is a new build, or the game's own log.
    [[nodiscard]] std::vector<std::string> changed() const;

    /// By name, of those that have not.
    [[nodiscard]] Json hashes() const;

    /// The names of those that have been written since, and now differ from what hashes() gave before.
    [[nodiscard]] std::vector<std::string> differing_from(const Json& hashes) const;

private:
    struct File {
        std::string name;
        std::string path;
        std::filesystem::file_time_type written;
    };

    void add(const std::string& name, const std::string& path);

    std::string build_;
    std::vector<File> files_;
};

}  // namespace mazekit::batch
