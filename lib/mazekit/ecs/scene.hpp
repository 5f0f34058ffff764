#pragma once

#include <tuple>
#include <utility>

#include "mazekit/ecs/world.hpp"

namespace mazekit::ecs {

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
        each_system([&]<class System>(System& system) {
            if constexpr (requires { &System::start; } || requires { system.start(world); }) {
                system.start(world);
            }
        });
    }

    template <class... Arguments>
    void update(const Arguments&... arguments) {
        each_system([&]<class System>(System& system) {
            if constexpr (requires { system.update(world, arguments...); }) {
                system.update(world, arguments...);
            } else if constexpr (requires { &System::update; } || requires { system.update(world); }) {
                system.update(world);
            }
        });
    }

    void stop() {
        each_system([&]<class System>(System& system) {
            if constexpr (requires { &System::stop; } || requires { system.stop(world); }) {
                system.stop(world);
            }
        });
    }

    template <class System>
    [[nodiscard]] System& system() {
        return std::get<System>(systems_);
    }

private:
    template <class Visit>
    void each_system(Visit visit) {
        std::apply([&](auto&... systems) { (visit(systems), ...); }, systems_);
    }

    std::tuple<Systems...> systems_;
};

}  // namespace mazekit::ecs
