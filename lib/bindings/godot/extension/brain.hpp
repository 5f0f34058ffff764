#pragma once

#include <array>
#include <deque>
#include <memory>
#include <vector>

#include "variant.hpp"

namespace mazekit::godot {

/// A method of the game's, with its arguments.
struct Call {
    Call(const Variant& method_name, const Variant& argument_array, bool returns_nothing);

    std::string name;
    Name method;
    std::deque<Variant> arguments;
    std::vector<const Variant*> argument_addresses;
    bool is_void;
};

enum class Part : std::uint8_t { start, tick, stop };

/// What a brain's agents share with it, since Godot may free it first.
struct SharedBrain {
    using Parts = std::array<std::unique_ptr<Call>, 3>;

    std::unique_ptr<mazekit_brain, decltype(&mazekit_free_brain)> brain{nullptr, mazekit_free_brain};
    std::array<std::vector<Parts>, MAZEKIT_STATE + 1> calls;  ///< by kind, and then by index
};

/// A mazekit_brain. Each method is the C API's of that name. One that can fail gives the message, or null if it did
/// not.
class Brain {
public:
    static constexpr const char* class_name = "MazekitRuntimeBrain";

    /// No other method may come before this has succeeded.
    Variant load(const Variant& bytes);
    Variant name(const Variant& kind, const Variant& index);
    Variant runs_as(const Variant& kind, const Variant& index);
    Variant property_name(const Variant& kind, const Variant& index, const Variant& number);
    Variant property(const Variant& kind, const Variant& index, const Variant& name);
    Variant slot(const Variant& name);
    /// Null if a game cannot set it.
    Variant parameter_default(const Variant& name);
    Variant set_parameter(const Variant& name, const Variant& value);

    /// Has each item of that type make the calls that set_call() gives it.
    Variant bind(const Variant& kind, const Variant& name);
    Variant set_call(const Variant& kind, const Variant& index, const Variant& part, const Variant& method,
                     const Variant& arguments, const Variant& is_void);

    /// An Agent, or a message. The calls of states go to `node`, and all others to `parent`.
    Variant new_agent(const Variant& seed, const Variant& node, const Variant& parent);

private:
    [[nodiscard]] mazekit_brain* brain() const { return shared_->brain.get(); }

    std::shared_ptr<SharedBrain> shared_ = std::make_shared<SharedBrain>();
};

/// The message of `set(name, value, error)`, or null if that gave 0.
template <class Set>
Variant set_parameter_by(const Variant& name, const Variant& value, Set set) {
    std::string text;
    const std::optional<mazekit_value> given = value.value(text);
    if (!given) return ("the parameter \"" + name.text() + "\" must be a number, a bool or a text").c_str();
    mazekit_error error;
    return set(name.text().c_str(), &*given, &error) == 0 ? nullptr : error.message;
}

}  // namespace mazekit::godot
