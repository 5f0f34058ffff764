#include "levels.hpp"

namespace mazekit::test {
namespace {

TEST_CASE("a level as people save it gives the clean level") {
    for (const char* text :
         {"####\n#@.#\n####\n", "\xEF\xBB\xBF####\r\n#@.#\r\n####", "\n\n  ####  \n\n\t#@.#\n####\n \n"}) {
        CHECK(Checked(text).places() == Texts{});
        CHECK(Checked(text).rows() == Texts{"####", "#@.#", "####"});
    }
    CHECK(Checked("####\r#@.#\r####\n").says("carriage return"));
    const Sandbox sandbox;
    write("level1.txt", "####\r#@.#\r####\r");
    CHECK(run("mazekit-map check .").out == "1 file: no problems\n");
}

TEST_CASE("a level that is no grid gets no later checks") {
    CHECK(Checked(" \n").places() == Texts{"empty-level 1:1"});
    CHECK(Checked("#####\n #é?é#\n#####").places() == Texts{"unknown-symbol 2:3", "unknown-symbol 2:4"});
    CHECK(Checked("####\n#@.#\u00a0\n####").places() == Texts{"unknown-symbol 2:5"});
    CHECK(Checked("####\n#.#\n####").places() == Texts{"ragged-row 2:4"});
}

TEST_CASE("the width is the commonest, and a row too long by walls alone is cut") {
    const Checked checked("######\n#@.#\n####");
    CHECK(checked.places() == Texts{"ragged-row 1:5"});
    CHECK(checked.findings.errors() == 0);
    CHECK(checked.rows()[0] == "####");
    CHECK(Checked("###\n#@.#").says("the level is 3 wide"));
}

TEST_CASE("a level needs one player and something to eat") {
    CHECK(Checked("#####\n#.#.#\n#####").places() == Texts{"player-count 1:1"});
    CHECK(Checked("#####\n#@.@#\n#####").places() == Texts{"player-count 2:4"});
    CHECK(Checked("###\n#@#\n###").places() == Texts{"no-pellets 1:1"});
    CHECK(Checked("####\n#@*#\n####").places() == Texts{});
}

TEST_CASE("each cut-off pocket is reported once, with its count") {
    const Checked checked("###########\n#@.#_..#$.#\n###########");
    CHECK(checked.places() == Texts{"unreachable-pellet 2:6", "unreachable-pellet 2:10"});
    CHECK(checked.says("first of 2"));
}

TEST_CASE("a spawn tile cannot be walked through") {
    CHECK(Checked("#####\n#@$.#\n#####").places() == Texts{"unreachable-pellet 2:4"});
}

TEST_CASE("tunnels join on both axes, and one that faces a wall is an error") {
    CHECK(Checked("####\n@##.\n####").places() == Texts{});
    CHECK(Checked("#@#\n###\n#.#").places() == Texts{});
    CHECK(Checked("####\n_@.#\n####").places() == Texts{"one-sided-tunnel 2:1"});
    CHECK(Checked("####\n#@.#\n####\n_###\n####").places() == Texts{});
}

TEST_CASE("without wrap, each opening in the edge is one finding") {
    CHECK(Checked("%%  %\n%P. %\n%%%.%", "berkeley").places() == Texts{"open-edge 1:3", "open-edge 3:4"});
}

TEST_CASE("a ghost that can never get in is trapped, but a sealed cage beside a working spawn is normal") {
    CHECK(Checked("######\n#@.#&#\n######").places() == Texts{"trapped-ghost 2:5"});
    CHECK(Checked("#######\n#@.$#%#\n#######").places() == Texts{});
    CHECK(Checked("########\n#@.#$#%#\n########").places() == Texts{"trapped-ghost 2:7"});
}

TEST_CASE("a free ghost within two steps is unfair, also through a tunnel") {
    CHECK(Checked("######\n#@..&#\n######").places() == Texts{});
    CHECK(Checked("#####\n#@.&#\n#####").places() == Texts{"unfair-start 2:4"});
    CHECK(Checked("######\n@.###&\n######").places() == Texts{"unfair-start 2:6"});
}

TEST_CASE("pacman-pygame holds a level to what that game can load") {
    const std::string wall = repeated("#", 28) + '\n', rest = repeated(wall, 30);
    const auto with = [&](const std::string& start) { return wall + start + wall.substr(start.size()) + rest; };
    CHECK(Checked(with("#@...&&&&"), "pacman-pygame").places() == Texts{});
    CHECK(Checked(with("#@...&&&&&"), "pacman-pygame").places() == Texts{"symbol-count 2:10"});
    CHECK(Checked(with("#@*"), "pacman-pygame").places() == Texts{"symbol-count 2:3"});
    CHECK(Checked(with("#@.") + wall, "pacman-pygame").places() == Texts{"level-size 1:1"});
    CHECK(Checked(with("#@.") + "\n", "pacman-pygame").says("blank line"));
    CHECK(Checked(" " + with("#@."), "pacman-pygame").says("indent"));
    CHECK(Checked("\xEF\xBB\xBF" + with("#@."), "pacman-pygame").says("byte-order mark"));
    CHECK(Checked(wall + "#@\uFE0F." + wall.substr(3) + rest, "pacman-pygame").places() == Texts{"ragged-row 2:2"});
}

TEST_CASE("a level may be 4,096 by 4,096 with 255 ghosts, and no more") {
    const auto level = [](std::size_t width, std::size_t height, std::size_t ghosts) {
        const std::string row = std::string(width, '.') + '\n';
        return "@" + row.substr(1) + repeated(row, 3) + std::string(ghosts, '&') + row.substr(ghosts) +
               repeated(row, height - 5);
    };
    CHECK(Checked(level(4096, 4096, 255)).places() == Texts{});
    CHECK(Checked(level(4097, 8, 0)).places() == Texts{"too-large 1:4097"});
    CHECK(Checked(level(8, 4097, 0)).places() == Texts{"too-large 4097:1"});
    CHECK(Checked(level(300, 8, 256)).places() == Texts{"too-large 5:256"});
}

}  // namespace
}  // namespace mazekit::test
