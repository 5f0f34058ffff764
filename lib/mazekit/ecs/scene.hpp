#pragma once

#include <tuple>
#include <type_traits>
#include <utility>

#include "mazekit/ecs/world.hpp"

namespace mazekit::ecs {
namespace detail {

/// The names that a system's steps can have.
struct Steps {
    int start, update, stop;
};

/// A step's name is ambiguous in this just if the system has it, even as a template or in private.
template <class System>
struct Probe : std::conditional_t<std::is_final_v<System>, std::false_type, System>, Steps {};

// A final system cannot be probed, so its step is found by its address or by calling it.
template <class System, class WorldType>
concept has_start = !requires { &Probe<System>::start; } || requires { &System::start; } ||
                    requires(System one, WorldType world) { one.start(world); };

template <class System, class WorldType>
concept has_update = !requires { &Probe<System>::update; } || requires { &System::update; } ||
                     requires(System one, WorldType world) { one.update(world); };

template <class System, class WorldType>
concept has_stop = !requires { &Probe<System>::stop; } || requires { &System::stop; } ||
                   requires(System one, WorldType world) { one.stop(world); };

}  // namespace detail

/// One world with its systems, which run in the order listed. A system is any struct with some of `start`, `update`
/// and `stop`, each taking the world. `update` may also take what the scene's own is given. A method with other
/// parameters is a compile error rather than skipped. A scene can be copied.
template <class WorldType, class... Systems>
class Scene {
public:
    WorldType world;

    Scene() = default;
    explicit Scene(Systems... systems)
        requires(sizeof...(Systems) > 0)
        : systems_(std::move(systems)...) {}

    void start() {
        std::apply([&](Systems&... each) { (start_one(each), ...); }, systems_);
    }

    template <class... Arguments>
    void update(Arguments&&... arguments) {
        std::apply([&](Systems&... each) { (update_one(each, arguments...), ...); }, systems_);
    }

    void stop() {
        std::apply([&](Systems&... each) { (stop_one(each), ...); }, systems_);
    }

    template <class System>
    [[nodiscard]] System& system() {
        return std::get<System>(systems_);
    }

private:
    template <class System>
    void start_one(System& one) {
        if constexpr (detail::has_start<System, WorldType>) one.start(world);
    }

    template <class System, class... Arguments>
    void update_one(System& one, Arguments&... arguments) {
        if constexpr (requires { one.update(world, arguments...); }) {
            one.update(world, arguments...);
        } else if constexpr (detail::has_update<System, WorldType>) {
            one.update(world);
        }
    }

    template <class System>
    void stop_one(System& one) {
        if constexpr (detail::has_stop<System, WorldType>) one.stop(world);
    }

    std::tuple<Systems...> systems_;
};

}  // namespace mazekit::ecs
