#include "mazekit/bt/behaviour.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/owl/starter.hpp"
#include "plain_tree.hpp"
#include "support/random_brains.hpp"

namespace mazekit::test {
namespace {

TEST_CASE("compiled trees, observed or not, do what the plain semantics do") {
    for (std::uint64_t seed = 0; seed < 600; ++seed) {
        Random random{seed};
        const Sketch tree = any_tree(random, 4, false);
        INFO(to_text(tree.json));
        Rig rig({tree}, {}, seed % 2 == 0);
        PlainTree plain(tree.json);
        PlainTree::World world;
        for (int tick = 0; tick < 40; ++tick, ++world.now) {
            choose_results(random, world, rig);
            const std::string status(bt::status_names[static_cast<int>(plain.tick(world))]);
            const std::string events = join(std::exchange(world.log, {}), ", ");
            REQUIRE(rig.tick() == (events.empty() ? status : events + ": " + status));
        }
    }
}

/// Runs one node of a project that has these types.
bt::Status status_of_type(const std::string& types, const std::string& type, const bt::Registry& registry = {}) {
    write("owl-bt.json", R"({"nodes": [)" + types + "]}");
    write("tree.json", to_text(Sketch(type.c_str()).json));
    const bt::Behaviour behaviour("tree.json", registry);
    bt::Agent agent = behaviour.agent();
    return behaviour.tick(agent, 0);
}

TEST_CASE_FIXTURE(Sandbox, "a type runs as its own code, or else as its nearest base's, later bases first") {
    const std::string types = R"({"name": "Succeed"}, {"name": "Fail"}, {"name": "Far", "base": "Succeed"},
                                 {"name": "Later", "base": ["Fail", "Succeed"]}, {"name": "Nearer", "base": ["Fail", "Far"]})";
    CHECK(status_of_type(types, "Later") == bt::Status::success);
    CHECK(status_of_type(types, "Nearer") == bt::Status::failure);
    CHECK(status_of_type(types, "Far", bt::Registry().leaf("Far", [](bt::Context&) { return bt::Status::running; })) ==
          bt::Status::running);
}

TEST_CASE_FIXTURE(Sandbox, "a built-in's name matches in any case, but only with the properties that it needs") {
    CHECK(status_of_type(R"({"name": "wAIT", "properties": [{"name": "Seconds", "type": "number", "default": 1}]})",
                         "wAIT") == bt::Status::running);
    CHECK_THROWS_WITH(status_of_type(R"({"name": "Wait"})", "Wait"),
                      "tree.json:1: the node \"Wait\" has no implementation, and nor has any of its bases");
}

TEST_CASE_FIXTURE(Sandbox, "a game's leaf reads its properties once, with an heir's default, and sees its host") {
    write("owl-bt.json",
          R"({"nodes": [{"name": "Move", "properties": [{"name": "Speed", "type": "number", "default": 1}]},
                                       {"name": "Run", "base": "Move", "properties": [{"name": "Speed", "default": 5}]}]})");
    write("tree.json", R"({"type": "Run"})");
    bt::Registry registry;
    registry.leaf("Move", [](bt::Binding& binding) {
        return bt::Leaf{.tick =
                            [speed = binding.number("Speed")](bt::Context& context) {
                                context.as<double>() += speed;
                                return bt::Status::running;
                            },
                        .halt = [](bt::Context& context) { context.as<double>() *= -1; }};
    });
    const bt::Behaviour behaviour("tree.json", registry);
    bt::Agent agent = behaviour.agent();
    double walked = 0;
    for (const bt::Time now : {0, 1}) behaviour.tick(agent, now, &walked);
    for (const bt::Time now : {2, 3}) behaviour.halt(agent, now, &walked);
    CHECK(walked == -10);
}

TEST_CASE("a chain of 20,000 subtrees neither compiles nor ticks by recursion") {
    std::vector<Sketch> trees;
    for (int next = 1; next <= 20'000; ++next)
        trees.push_back(Sketch("Sequence", {Sketch("SubTree").with("Tree", std::to_string(next))}));
    trees.emplace_back("A");
    CHECK(Rig(trees, {}).tick() == "start A, A: running");
}

}  // namespace
}  // namespace mazekit::test
