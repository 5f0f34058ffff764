#pragma once

#include <map>
#include <string>
#include <vector>

#include "mazekit/aitest/player.hpp"

namespace mazekit::aitest {

/// A test file with its tree or machine.
class Subject {
public:
    /// What a name in the file's `set`s is to the machine.
    enum class Role : std::uint8_t {
        plain,
        event,
        fixed  ///< a parameter that is compiled in, and so can be set only before the first tick
    };

    /// If this adds errors or throws InputError, no case can run. A name that looks misspelt is a warning.
    Subject(TestFile cases, fsm::MachinePtr tested, Findings& findings);
    Subject(const Subject&) = delete;
    Subject& operator=(const Subject&) = delete;
    ~Subject() = default;

    const TestFile file;
    const fsm::MachinePtr machine;
    const std::vector<Role> roles;  ///< by TestFile::names
    fsm::Coverage coverage;

    /// The player for a case that begins with this step. The machine is compiled once for each set of values that
    /// such steps give its fixed parameters. Throws InputError if they do not fit.
    Player& player_for(const Step& first);

private:
    void check_values(Findings& findings) const;

    std::map<std::string, Player> players_;
};

struct Failure {
    std::size_t step = 0;  ///< from 0
    Miss miss;
};

/// Plays the case's steps on a new agent, as far as its first miss.
std::optional<Failure> play_case(Subject& subject, const Case& test, std::string* trace = nullptr);

/// Warns of each entry of a test file's `as` that matches nothing in the project.
void check_aliases(const Document& file, const bt::Types& types, Findings& findings);

}  // namespace mazekit::aitest
