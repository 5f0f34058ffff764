#pragma once

#include <cstdint>
#include <optional>

#include "agent.hpp"

namespace mazekit::runtime {

/// Is told all that happens in a brain that was compiled to be observed. Items, states and transitions are numbered as
/// in the machine that it was compiled from.
class Observer {
public:
    enum class Event : std::uint8_t { entered, resumed, succeeded, failed, running, halted };

    virtual ~Observer() = default;

    /// A service is only ever `entered`, and only a leaf is `halted`.
    virtual void note(Index /*item*/, Event /*event*/, bool /*is_leaf*/) {}

    /// The item that was last entered or resumed is about to test this expression.
    virtual void testing(Index /*expression*/, const Blackboard& /*blackboard*/) {}

    /// In a brain compiled for stubs: the result of a leaf or condition, or nothing to let its own code decide. Where
    /// it has none, nothing counts as failure.
    virtual std::optional<Status> stub(Index /*item*/, bool /*has_code*/) { return std::nullopt; }

    virtual void entered(Index /*state*/) {}
    virtual void exited(Index /*state*/) {}
    virtual void tried(Index /*transition*/, const Blackboard& /*blackboard*/, bool /*held*/) {}
};

}  // namespace mazekit::runtime
