#include <fmt/format.h>
#include <malloc.h>

#include <algorithm>
#include <ctime>
#include <optional>
#include <random>

#include "bench.hpp"
#include "mazekit/ecs/world.hpp"

#if __has_include(<entt/entt.hpp>)
#include <entt/entity/registry.hpp>
#endif

namespace mazekit::bench {
namespace {

constexpr int entity_count = 100'000;

struct Place {
    float x = 0;
    float y = 0;
};

struct Pace {
    float x = 1;
    float y = 2;
};

struct Mover : ecs::Class<Place, Pace> {};

void move(Place& place, const Pace& pace) {
    place.x += pace.x;
    place.y += pace.y;
}

void passes() {
    constexpr int rounds = 1000;
    ecs::World<Mover> world;
    for (int i = 0; i < entity_count; ++i) world.add<Mover>();
    std::vector<Place> places(entity_count);
    std::vector<Pace> paces(entity_count);
    const auto [ours, plain] = race(
        [&] {
            for (int round = 0; round < rounds; ++round, keep(world))
                world.each<Place, Pace>([](Place& place, Pace& pace) { move(place, pace); });
        },
        [&] {
            for (int round = 0; round < rounds; ++round, keep(places)) {
                for (int i = 0; i < entity_count; ++i) move(places[i], paces[i]);
            }
        });
    const auto each = [](double seconds) { return fmt::format("{:.2f} ns", seconds / rounds / entity_count * 1e9); };
    print_row("ECS pass, two components", each(ours), "plain arrays " + each(plain),
              fmt::format("{:.2f}x its time", ours / plain));
}

struct Ours {
    ecs::World<Mover> world;

    ecs::Entity create() { return world.add<Mover>(); }
    float look_up(ecs::Entity entity) { return world.get<Pace>(entity).x; }
    void destroy(ecs::Entity entity) { world.remove(entity); }
    /// The pass that compacts is part of what deleting costs.
    void finish() {
        world.each<Place>([](Place&) {});
    }
};

/// The best nanoseconds to create, look up and delete one entity, the last two in random order.
template <class Library>
std::array<double, 3> life_cycle() {
    std::array best{1e9, 1e9, 1e9};
    for (int run = 0; run < 20; ++run) {
        Library library;
        std::vector<decltype(library.create())> handles(entity_count);
        const auto timed = [&](int phase, auto work) {
            const std::clock_t began = std::clock();
            work();
            best[phase] =
                std::min(best[phase], static_cast<double>(std::clock() - began) * 1e9 / CLOCKS_PER_SEC / entity_count);
        };
        timed(0, [&] { std::ranges::generate(handles, [&] { return library.create(); }); });
        std::shuffle(handles.begin(), handles.end(), std::mt19937(run));
        timed(1, [&] {
            std::int64_t sum = 0;
            for (const auto handle : handles) sum += static_cast<int>(library.look_up(handle));
            keep(sum);
        });
        timed(2, [&] {
            for (const auto handle : handles) library.destroy(handle);
            library.finish();
        });
    }
    return best;
}

#if __has_include(<entt/entt.hpp>)
struct Entt {
    entt::registry registry;

    entt::entity create() {
        const entt::entity entity = registry.create();
        registry.emplace<Place>(entity);
        registry.emplace<Pace>(entity);
        return entity;
    }
    float look_up(entt::entity entity) { return registry.get<Pace>(entity).x; }
    void destroy(entt::entity entity) { registry.destroy(entity); }
    static void finish() {}
};

std::optional<std::array<double, 3>> entt_life_cycle() { return life_cycle<Entt>(); }
#else
std::optional<std::array<double, 3>> entt_life_cycle() { return std::nullopt; }
#endif

}  // namespace

void entities() {
    // Freed memory is kept, or both libraries' time would mostly be the kernel's page faults.
    ::mallopt(M_MMAP_THRESHOLD, 32 << 20);
    ::mallopt(M_TRIM_THRESHOLD, 1 << 30);
    passes();
    const std::array<double, 3> ours = life_cycle<Ours>();
    const auto theirs = entt_life_cycle();
    for (int i = 0; i < 3; ++i) {
        print_row(std::array{"ECS create", "ECS look up", "ECS delete"}[i], fmt::format("{:.1f} ns", ours[i]),
                  theirs ? fmt::format("EnTT {:.1f} ns", (*theirs)[i]) : "EnTT is not installed",
                  theirs ? fmt::format("{:.2f}x its speed", (*theirs)[i] / ours[i]) : "-");
    }
}

}  // namespace mazekit::bench
