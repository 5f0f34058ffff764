#include <algorithm>
#include <map>
#include <memory>

#include "mazekit/ecs/world.hpp"
#include "mazekit/runtime/random.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

using ecs::Entity;

struct Id {
    int value = 0;
};

struct Label {
    std::string text;
};

struct Wind {
    int speed = 7;
};

struct Rock : ecs::Class<Id> {};
struct Bird : ecs::Class<Label, Id> {};

using Field = ecs::World<Rock, Bird, ecs::Singleton<Wind>>;
using Ids = std::vector<int>;

template <class AnyField>
Ids ids_in(AnyField& world) {
    Ids ids;
    world.template each<Id>([&](const Id& id) { ids.push_back(id.value); });
    return ids;
}

TEST_CASE("components are given in any order, and those left out are value-initialised") {
    Field world;
    const Entity bird = world.add<Bird>(Id{3}, Label{"wren"}), rock = world.add<Rock>();
    CHECK(world.get<Label>(bird).text == "wren");
    CHECK(world.get<Id>(rock).value == 0);
    CHECK(world.find<Label>(rock) == nullptr);
    CHECK(world.is<Bird>(bird));
    CHECK_FALSE(world.is<Bird>(rock));
}

TEST_CASE("by component, classes come as declared; by class, as asked; and entities as added") {
    Field world;
    world.add<Bird>(Id{1});
    const Entity gone = world.add<Rock>(Id{2});
    for (const int id : {3, 4}) world.add<Rock>(Id{id});
    world.remove(gone);
    world.add<Rock>(Id{5});
    CHECK(ids_in(world) == Ids{3, 4, 5, 1});
    Ids asked;
    world.each_of<Bird, Rock>([&](const auto& row) { asked.push_back(get<Id>(row).value); });
    CHECK(asked == Ids{1, 3, 4, 5});
    CHECK(get<Id>(world.first<Rock>()).value == 3);
}

TEST_CASE("a dead handle never comes alive again, even once its slot's generations run out") {
    ecs::detail::Slots slots;
    const Entity first = slots.next(0);
    Entity latest = first;
    for (; latest.index == first.index; latest = slots.next(0)) {
        slots.take(latest, 0);
        if (latest != first && slots.alive(first)) FAIL("it came alive");
        slots.release(latest);
        if (latest.generation > 1000 && latest.generation < 0xFFFF0000) {
            // Skips most of the 16 million reuses.
            slots.take({latest.index, 0xFFFF0000}, 0);
            slots.release({latest.index, 0xFFFF0000});
        }
    }
    CHECK_FALSE(slots.alive(first));
    CHECK_FALSE(Field().alive({}));
}

TEST_CASE("a dead entity has no components") {
    Field world;
    const Entity rock = world.add<Rock>();
    CHECK(world.remove(rock));
    CHECK_FALSE(world.remove(rock));
    world.add<Rock>();
    CHECK(world.find<Id>(rock) == nullptr);
    CHECK_THROWS_AS(static_cast<void>(world.get<Id>(rock)), std::out_of_range);
}

TEST_CASE("a queued entity lives until the purge, and queueing it twice is harmless") {
    Field world;
    const Entity rock = world.add<Rock>(Id{1});
    world.add<Rock>(Id{2});
    world.remove_later(rock);
    world.remove_later(rock);
    CHECK(ids_in(world) == Ids{1, 2});
    world.purge();
    CHECK(ids_in(world) == Ids{2});
}

TEST_CASE("a loop skips what is removed or added inside it, and its references stay valid") {
    Field world;
    world.add<Bird>(Id{1}, Label{"a name that is too long to be stored in place"});
    const Entity second = world.add<Bird>(Id{2});
    Ids seen;
    world.each<Id, Label>([&](const Id& id, const Label& label) {
        world.remove(second);
        for (int i = 0; i < 100; ++i) CHECK(world.get<Label>(world.add<Bird>(label)).text == label.text);
        seen.push_back(id.value);
    });
    CHECK(seen == Ids{1});
    CHECK(ids_in(world).size() == 101);
}

TEST_CASE("a copy of a world is independent, and handles work in both") {
    Field world;
    const Entity rock = world.add<Rock>(Id{1});
    Field copy = world;
    copy.get<Id>(rock).value = 2;
    copy.singleton<Wind>().speed = 0;
    CHECK(world.get<Id>(rock).value == 1);
    CHECK(world.singleton<Wind>().speed == 7);
}

TEST_CASE("a removed entity's components are destroyed before the next loop") {
    struct Owner : ecs::Class<std::shared_ptr<int>> {};
    ecs::World<Owner> world;
    const auto shared = std::make_shared<int>();
    world.remove(world.add<Owner>(shared));
    world.each<std::shared_ptr<int>>([](auto&) {});
    CHECK(shared.use_count() == 1);
}

TEST_CASE("a world agrees with a naive model") {
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        Random random{seed};
        Field world;
        std::vector<Entity> handles;        // by id
        std::map<int, bool> is_bird_by_id;  // the living
        const auto change = [&] {
            const int id = static_cast<int>(handles.size());
            if (const std::uint32_t choice = random.pick(4); choice < 2 || id == 0) {
                handles.push_back(choice == 0 ? world.add<Bird>(Id{id}) : world.add<Rock>(Id{id}));
                is_bird_by_id[id] = choice == 0;
            } else {
                const int doomed = static_cast<int>(random.pick(id));
                REQUIRE(world.remove(handles[doomed]) == (is_bird_by_id.erase(doomed) > 0));
            }
        };
        const auto expected = [&] {
            Ids ids;
            for (const bool birds : {false, true}) {
                for (const auto& [id, is_bird] : is_bird_by_id) ids.insert(ids.end(), is_bird == birds ? 1 : 0, id);
            }
            return ids;
        };
        for (int round = 0; round < 40; ++round) {
            for (std::uint32_t left = random.pick(6); left > 0; --left) change();
            REQUIRE(ids_in(std::as_const(world)) == expected());
            const Ids before = expected();
            auto next = before.begin();
            const auto is_alive = [&](int id) { return is_bird_by_id.contains(id); };
            world.each<Id>([&](Entity entity, const Id& id) {
                next = std::find_if(next, before.end(), is_alive);
                REQUIRE((next != before.end() && id.value == *next && entity == handles[id.value]));
                ++next;
                if (random.pick(8) == 0) change();
            });
            REQUIRE(std::none_of(next, before.end(), is_alive));
            for (int id = 0; id < std::ssize(handles); ++id) {
                const Id* found = world.find<Id>(handles[id]);
                REQUIRE((found != nullptr ? found->value : -1) == (is_alive(id) ? id : -1));
            }
            REQUIRE(world.count<Rock>() + world.count<Bird>() == is_bird_by_id.size());
        }
    }
}

TEST_CASE("a reference to an entity that a loop added outlasts any more that it adds") {
    Field field;
    field.add<Rock>();
    field.each<Id>([&](Id& /*rock*/) {
        const Entity bird = field.add<Bird>();
        const Id* id = &field.get<Id>(bird);
        for (int more = 0; more < 1000; ++more) field.add<Bird>();
        CHECK(id == &field.get<Id>(bird));
    });
}

TEST_CASE("first() moves nothing, and finds what an earlier loop added") {
    Field field;
    const Entity gone = field.add<Rock>(Id{1}), kept = field.add<Rock>(Id{2});
    field.each<Id>([&](Id id) { field.add<Bird>(id); });
    field.remove(gone);
    const Id* id = &field.get<Id>(kept);
    CHECK(get<Id>(field.first<Bird>()).value == 1);
    CHECK(&get<Id>(field.first<Rock>()) == id);
}

}  // namespace
}  // namespace mazekit::test
