#pragma once

#include <mutex>

#include "mazekit/map/diff/level_pairs.hpp"

namespace mazekit::map {

/// Tells the findings that an earlier version had too. One is the same as another if it is about the same thing.
class OldFindings {
public:
    OldFindings(const OldFiles& files, const std::vector<LevelPair>& pairs);

    /// For checking the earlier version: it excuses every finding, and remembers it.
    Excuse remembering();
    /// For checking today's: it excuses those that are remembered.
    Excuse recognising();

    /// Those of `before` that `now` lacks. Each has been given its excuse.
    [[nodiscard]] std::vector<Change> gone(const Findings& before, const Findings& now) const;

    /// How many were excused for being old, of those rules or else of all.
    static std::size_t count(const Findings& findings, const std::vector<Rule>& rules = {});

private:
    /// Where a level or a file is today.
    struct Successor {
        std::string real_name;
        const LevelPair* pair = nullptr;
    };

    const Successor& successor_of(const std::string& name, bool is_old);

    const OldFiles& files_;
    std::map<std::string, const LevelPair*> by_old_name_;
    std::mutex mutex_;
    std::map<std::pair<std::string, bool>, Successor> successors_;
    std::map<std::string, Change> known_;  ///< by identity: what to say if it is gone
};

}  // namespace mazekit::map
