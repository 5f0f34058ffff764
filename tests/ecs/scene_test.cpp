#include "mazekit/ecs/scene.hpp"
#include "mazekit/ecs/world.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

using Diary = ecs::World<ecs::Singleton<Texts>>;

struct Whole {
    static void start(Diary& world) { world.singleton<Texts>().emplace_back("start"); }
    static void update(Diary& world) { world.singleton<Texts>().emplace_back("update"); }
    static void stop(Diary& world) { world.singleton<Texts>().emplace_back("stop"); }
};

struct Timed {
    int total = 0;

    void update(Diary& world, int elapsed) { world.singleton<Texts>().push_back(std::to_string(total += elapsed)); }
};

TEST_CASE("systems run in the order given, each with the methods that it has") {
    ecs::Scene<Diary, Timed, Whole> scene;
    scene.start();
    scene.update(2);
    scene.update(3);
    scene.stop();
    CHECK(scene.world.singleton<Texts>() == Texts{"start", "2", "update", "5", "update", "stop"});
}

TEST_CASE("a copy of a scene has systems of its own") {
    ecs::Scene<Diary, Timed> scene(Timed{10});
    auto copy = scene;
    copy.update(1);
    CHECK(scene.system<Timed>().total == 10);
    CHECK(copy.system<Timed>().total == 11);
}

struct Counting {
    static void update(auto& /*world*/, int& count) { ++count; }
};

TEST_CASE("a generic system can change what the scene's update is given") {
    int count = 0;
    ecs::Scene<Diary, Counting, Whole>().update(count);
    CHECK(count == 1);
}

struct Sealed final {
    static void start(Diary& world, int misfit);
};

class Secretive {
    static void update(Diary& world);
};

// A step that is found is called, and so one that cannot be is a compile error.
static_assert(ecs::detail::has_start<Sealed, Diary> && !ecs::detail::has_stop<Sealed, Diary>);
static_assert(ecs::detail::has_update<Secretive, Diary> && ecs::detail::has_update<Counting, Diary>);

}  // namespace
}  // namespace mazekit::test
