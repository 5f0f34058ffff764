#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "blackboard.hpp"
#include "random.hpp"
#include "time.hpp"

/// What a game sees of the runtime: its agents, and the code that it gives a brain to call.
namespace mazekit::runtime {

class Brain;
class Observer;
class Tape;

enum class Status : std::uint8_t { success, failure, running };

constexpr Status status_of(bool succeeded) { return succeeded ? Status::success : Status::failure; }

/// All that the game's code can see and change during a tick.
struct Context {
    Blackboard& blackboard;
    Time now = 0;
    Random* random = nullptr;
    void* host = nullptr;          ///< the game's own object, for its leaves
    Observer* observer = nullptr;  ///< needed by a brain that was compiled to be observed
    Tape* tape = nullptr;          ///< set by a recorder, for the length of a tick

    /// `Host` must be the type that `host` was set to.
    template <class Host>
    [[nodiscard]] Host& as() const {
        return *static_cast<Host*>(host);
    }
};

/// All that one actor's brain remembers. It can be copied and compared. The blackboard and the random stream are the
/// game's to change, and the rest is the brain's.
struct Agent {
    struct ActiveState {
        Index state = none;
        Time entered = 0;

        bool operator==(const ActiveState&) const = default;
    };

    Blackboard blackboard;
    Random random;

    const Brain* brain = nullptr;      ///< the one that made it, and the only one that may tick it
    Index state = none;                ///< the innermost active one; none before the first tick
    std::optional<Status> status;      ///< of the last tick of that state's tree, since it was entered
    std::vector<ActiveState> active;   ///< by depth
    std::vector<Index> history;        ///< for each state that has one, the child that it was last in
    std::vector<std::uint8_t> memory;  ///< of its trees

    [[nodiscard]] Context at(Time now, void* host = nullptr) { return {blackboard, now, &random, host}; }

    bool operator==(const Agent&) const = default;
};

using Action = std::function<void(Context&)>;
using Test = std::function<bool(Context&)>;

/// `start` comes before the first tick of each run, and `halt` if the run is cut short. Both are optional.
struct Leaf {
    Action start;
    std::function<Status(Context&)> tick;
    Action halt;
    /// A promise that `tick` always gives the same status, and that calling it more or less often makes no difference.
    /// An agent can then sleep in it.
    bool is_pure = false;
};

/// The State pattern: a game's own code for a state. Each part is optional, and `update` runs before any tree.
struct StateCode {
    Action enter;
    Action update;
    Action exit;
};

}  // namespace mazekit::runtime
