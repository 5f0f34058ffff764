#include <algorithm>
#include "mazekit/draw/machine.hpp"
#include "mazekit/draw/tree.hpp"
#include "mazekit/draw/tree_layout.hpp"
#include "mazekit/fsm/read.hpp"
#include "support/sketch.hpp"

namespace mazekit::test {
namespace {

Sketch any_shape(Random& random, int depth) {
    std::vector<Sketch> children;
    for (std::uint32_t left = depth > 0 ? random.pick(5) : 0; left > 0; --left)
        children.push_back(any_shape(random, depth - 1));
    const Sketch node = Sketch("Sequence", children).key("label", repeated("wide ", random.pick(6)));
    return random.pick(3) == 0 ? node.under("Invert") : node;
}

fsm::MachinePtr drawable(const Sketch& tree) {
    const Document document = made_document("tree", Json::object({{"trees", Json::array({tree.json})}}));
    Findings findings;
    return fsm::from_standalone(document, document.root, {}, findings);
}

TEST_CASE("in a tree's layout no boxes overlap, and each parent is above and between its children") {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Random random{seed};
        const fsm::MachinePtr machine = drawable(any_shape(random, 4));
        const draw::TreeLayout layout = draw::lay_out(machine->states[0].tree->root);
        for (const auto& box : layout.boxes) {
            REQUIRE((box.x >= 0 && box.x + box.width <= layout.width && box.y + box.height <= layout.height));
            const auto overlaps = [&](const auto& other) {
                return box.x < other.x + other.width && other.x < box.x + box.width && box.y < other.y + other.height &&
                       other.y < box.y + box.height;
            };
            REQUIRE(std::ranges::count_if(layout.boxes, overlaps) == 1);
            std::vector<int> middles;
            for (const auto& other : layout.boxes) {
                if (other.parent != &box - layout.boxes.data()) continue;
                REQUIRE(other.y > box.y + box.height);
                middles.push_back(other.x + other.width / 2);
            }
            REQUIRE(std::ranges::is_sorted(middles));
            if (!middles.empty())
                REQUIRE((middles.front() - 1 <= box.x + box.width / 2 && box.x + box.width / 2 <= middles.back() + 1));
        }
    }
}

TEST_CASE("a tree's labels and colours stay text") {
    const fsm::MachinePtr machine =
        drawable(Sketch("Succeed").key("label", "<script>\x1b").key("color", "red\" onload=\"x"));
    const std::string svg = draw::tree_svg(*machine->states[0].tree).str();
    CHECK(has(svg, "&lt;script&gt;"));
    CHECK_FALSE(has(svg, "onload=\""));
    CHECK(has(draw::tree_outline(*machine->states[0].tree), "<script>\\u001b"));
}

TEST_CASE("a machine is a Mermaid diagram whose names stay text") {
    const Json machine = json(
        R"({"inputs": ["d"], "initial": "a\"b", "states": {"a\"b": {"transitions": [{"to": "a\"b", "when": "d < 1"}]}}})");
    CHECK(draw::machine_mermaid(*machine_of({}, machine, {})) ==
          "stateDiagram-v2\n    state \"a#34;b\" as s0\n    [*] --> s0\n    s0 --> s0 : d #60; 1\n");
}

}  // namespace
}  // namespace mazekit::test
