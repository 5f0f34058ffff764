#pragma once

#include <set>
#include <string>
#include <vector>

#include "mazekit/bt/arguments.hpp"
#include "mazekit/fsm/machine.hpp"

namespace mazekit::fsm {

/// Calls `visit(item, arguments)` for each item of each use of a tree, with the parameters at their defaults.
template <class Visit>
void each_used_item(const Machine& machine, Findings& findings, Visit visit) {
    const Resolved resolved = machine.resolve({}, findings);
    for (const bt::Tree* tree : bt::with_subtrees(resolved.trees)) {
        bt::Item::each(tree->root, [&](const bt::Item& item) {
            Findings reported_already;
            visit(item, read_arguments(item, reported_already));
        });
    }
}

/// What the machine's `set`s and its trees' built-ins write.
std::set<std::string> written_names(const Machine& machine);

/// Those, with all that the machine declares and that is built in: what its expressions may read.
std::set<std::string> known_names(const Machine& machine);

/// The seconds by the agent's clock. Unlike the other built-in names, a brain may have this one as its own.
inline constexpr std::string_view clock_time = "time";

/// Whether `time` is the clock's: the machine does not declare it, and nothing writes it or asks whether it is set.
bool tells_time(const Machine& machine);

/// The errors in what a machine reads, writes and passes to its trees, which must be whole.
void check_names(const Machine& machine, Findings& findings);

/// Looks for what an unknown name may be a misspelling of, as far as a fixed amount of work goes.
class NearMisses {
public:
    explicit NearMisses(std::vector<std::string> known) : known_(std::move(known)) {}

    /// Null if there is none. The first name that there is no work left for gets a warning at `spot`.
    const std::string* find(const std::string& name, const Spot& spot, Findings& findings);

private:
    std::vector<std::string> known_;
    std::size_t searches_ = 0;
};

/// A tree may read names that only the game knows, so this warns just of those that are nearly one of the machine's.
void check_names_in_trees(const Machine& machine, Findings& findings);

}  // namespace mazekit::fsm
