#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "mazekit/core/random.hpp"
#include "mazekit/expr/expression.hpp"

namespace mazekit::bt {

struct Item;

/// Whole microseconds, from 0.
using Time = std::int64_t;

/// To the nearest microsecond.
Time from_seconds(double seconds);

/// A length of time, rounded down. Two times that are that far apart and each rounded to the nearest are never closer
/// than this, so a wait cannot end a tick late.
Time duration_of(double seconds);

enum class Status : std::uint8_t { success, failure, running };

inline constexpr std::array<std::string_view, 3> status_names{"success", "failure", "running"};

constexpr Status status_of(bool succeeded) { return succeeded ? Status::success : Status::failure; }

/// Watches a tree that was compiled to be observed.
class Observer {
public:
    /// The first three are in the order of Status.
    enum class Event : std::uint8_t { succeeded, failed, running, entered, resumed, halted };

    virtual ~Observer() = default;

    /// A service is only ever `entered`, and only a leaf is `halted`.
    virtual void note(const Item& /*item*/, Event /*event*/, bool /*is_leaf*/) {}

    /// The item that was last entered or resumed is about to test this.
    virtual void testing(const expr::Expression& /*guard*/, const expr::Value* /*blackboard*/) {}

    /// In a tree compiled for stubs: the result of a leaf or condition, or nothing to let its own code decide. Where
    /// it has none, nothing counts as failure.
    virtual std::optional<Status> stub(const Item& /*item*/, bool /*has_code*/) { return std::nullopt; }
};

/// All that one tick can see and change.
struct Context {
    expr::Value* blackboard = nullptr;
    Time now = 0;
    Random* random = nullptr;
    void* host = nullptr;          ///< the game's own object, for its leaves
    Observer* observer = nullptr;  ///< needed by a tree that was compiled to be observed

    /// Throws std::logic_error if there is none.
    [[nodiscard]] Observer& watching() const;

    /// `Host` must be the type that `host` was set to.
    template <class Host>
    [[nodiscard]] Host& as() const {
        return *static_cast<Host*>(host);
    }
};

/// What one agent owns. It can be copied and compared, and holds no pointer into a tree.
struct Agent {
    std::vector<std::uint8_t> state;  ///< all zeros when fresh
    expr::Blackboard blackboard;
    Random random;

    [[nodiscard]] Context at(Time now, void* host = nullptr) { return {blackboard.data(), now, &random, host}; }

    bool operator==(const Agent&) const = default;
};

}  // namespace mazekit::bt
