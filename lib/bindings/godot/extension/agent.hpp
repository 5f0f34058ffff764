#pragma once

#include <memory>

#include "brain.hpp"

namespace mazekit::godot {

/// A mazekit_agent. Its methods are as Brain's. Times are in seconds, and a status is a MazekitAgent.Status.
class Agent {
public:
    static constexpr const char* class_name = "MazekitRuntimeAgent";

    Agent(std::shared_ptr<SharedBrain> shared, const Variant& node, const Variant& parent);
    bool start(std::uint64_t seed, mazekit_error& error);

    /// As a mazekit_callback. The node's `_refuse_call` or `_refuse_result` hears of one that went wrong.
    int call(mazekit_kind kind, int index, Part part);

    /// These two give whether they could.
    Variant set_value(const Variant& slot, const Variant& value);
    Variant send(const Variant& slot, const Variant& payload);

    Variant get_value(const Variant& slot);
    Variant set_parameter(const Variant& name, const Variant& value);
    Variant state(const Variant& depth);
    Variant random();

    /// These give null where the C API fails.
    Variant tick(const Variant& now);
    Variant halt(const Variant& now);
    Variant record(const Variant& seconds);
    Variant recording();
    Variant save();

    Variant restore(const Variant& bytes);
    Variant dropped(const Variant& index);

private:
    mazekit_status status_of(const Call& call, const Variant& result);

    std::shared_ptr<SharedBrain> shared_;
    Variant node_;
    Variant parent_;
    std::unique_ptr<mazekit_agent, decltype(&mazekit_free_agent)> agent_{nullptr, mazekit_free_agent};
};

}  // namespace mazekit::godot
