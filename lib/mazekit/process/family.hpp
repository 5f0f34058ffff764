#pragma once

#include <string>

namespace mazekit::process {

/// Finds the processes that a program started, even those that left its process group, by a variable that they all
/// inherit. When this is destroyed, whatever still has the variable is killed.
class Family {
public:
    Family();
    Family(const Family&) = delete;
    Family& operator=(const Family&) = delete;
    ~Family();

    /// NAME=VALUE, for Run::variable.
    [[nodiscard]] const std::string& mark() const { return mark_; }

private:
    /// Says whether there were any.
    [[nodiscard]] bool kill_members() const;

    std::string mark_;
};

}  // namespace mazekit::process
