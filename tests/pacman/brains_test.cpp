#include <fmt/format.h>

#include "support/allocations.hpp"
#include "table.hpp"

namespace mazekit::test {
namespace {

const Texts crossroads{"#########", "#...#...#", "#.#.&.#.#", "#.......#", "#.##.##.#", "#...@...#", "#########"};

/// Where the one ghost is after a tile's worth of ticks, with the player standing still.
Json first_tile(const Sketch& tree, const Texts& rows = crossroads) {
    Table table(rows, "random", {}, json(R"({"player_speed": 0})"));
    table.setup.others = {brain_of(tree)};
    const auto match = table.start();
    match->advance(4);
    const Json at = match->trace_row()["ghosts"].items()[0];
    return Json::array({at.items()[0].number() / 4, at.items()[1].number() / 4});
}

bool senses(const std::string& expression) {
    return first_tile(Sketch("Chase").under(when(expression))) == json("[4, 3]");
}

TEST_CASE("each leaf steers its own way") {
    CHECK(first_tile("Chase") == json("[4, 3]"));
    CHECK(first_tile("Flee") == json("[3, 2]"));
    CHECK(first_tile("Reverse") == json("[5, 2]"));
    CHECK(first_tile("AimAtPlayer") == json("[4, 3]"));
    CHECK(first_tile(Sketch("AimAtPlayer").with("Ahead", 9)) == json("[3, 2]"));
    CHECK(first_tile(Sketch("AimPincer").with("Ahead", 0)) == json("[4, 3]"));
    CHECK(first_tile(Sketch("AimAtCorner").with("Corner", "TopLeft")) == json("[3, 2]"));
}

TEST_CASE("with no direction an actor stays put, and with several the last counts") {
    CHECK(first_tile("Succeed") == json("[4, 2]"));
    CHECK(first_tile(Sketch("Sequence", {"Chase", "Reverse"})) == json("[5, 2]"));
}

TEST_CASE("sensors are blackboard names") {
    CHECK(senses("distance == 3 && x == 4 && y == 2 && actor == 1"));
    CHECK(senses("!frightened && frightened_time == 0 && lives == 3 && score == 0"));
    CHECK(senses("pellets_left == 26 && pellets_eaten == 0 && time == 0.045 && life_time == 0.045 && hunger == 0"));
    CHECK_FALSE(senses("distance < 3"));
}

TEST_CASE("a sensor that looks only as far as its guards care gives the same games as one that looks all the way") {
    for (const std::string guard :
         {"{0} < 4", "{0} <= 4", "6.5 > {0}", "{0} == 3 || {0} > 9", "{0} != 2 && {0} < 1e9"}) {
        const auto result_with = [&](const std::string& distance, std::uint64_t game) {
            const Sketch tree("Selector",
                              {Sketch("Flee").under(when(fmt::format(fmt::runtime(guard), distance))), "Wander"});
            Table table(sample_rows(4), "random", {}, json(R"({"max_ticks": 1500})"));
            table.setup.others = {table.setup.player = brain_of(tree)};
            return result_of(*table.start(game));
        };
        for (std::uint64_t game = 0; game < 3; ++game)
            CHECK(result_with("distance", game) == result_with("(distance + 0)", game));
    }
}

TEST_CASE("a brain that cannot play is refused before the first game") {
    CHECK_THROWS_WITH(senses("distanse < 3"),
                      doctest::Contains("is not a sensor, and nothing writes it; did you mean \"distance\"?"));
    CHECK_THROWS_WITH(first_tile("Wnder"), doctest::Contains("has no implementation"));
}

TEST_CASE("careful nearly always beats random ghosts, and does not circle for ever in front of any sample ghost") {
    const auto count = [](const Table& table, int games, const char* outcome) {
        const auto match = table.start();
        int found = 0;
        for (int game = 0; game < games; ++game) {
            match->start(1, game);
            found += result_of(*match).starts_with(outcome) ? 1 : 0;
        }
        return found;
    };
    CHECK(count({sample_rows(1), "careful", {}}, 100, "win") >= 98);
    for (const std::string ghost : {"chaser", "ambusher", "flanker", "shy", "enemy"}) {
        CHECK(count({sample_rows(3), "careful", {source_path("samples/pacman/brains/" + ghost + ".fsm.json")}}, 40,
                    "timeout") <= 1);
    }
}

TEST_CASE("careful wins more as its skill rises") {
    std::vector<int> wins;
    for (const double skill : {0.0, 0.6, 1.0}) {
        Table table(sample_rows(4), "careful", {}, json(R"({"lives": 1})"));
        table.setup.params.set("Skill", skill);
        const auto match = table.start();
        wins.push_back(0);
        for (int game = 0; game < 50; ++game) {
            match->start(1, game);
            wins.back() += result_of(*match).starts_with("win") ? 1 : 0;
        }
    }
    CHECK(wins[0] + 3 < wins[1]);
    CHECK(wins[1] + 3 < wins[2]);
}

TEST_CASE("once a match has met its paths, a game allocates nothing") {
    const auto match = Table(sample_rows(1), "careful", {source_path("samples/pacman/brains/chaser.fsm.json")}).start();
    match->advance(INT64_MAX);
    const std::size_t before = allocations();
    match->start(1, 0);
    match->advance(INT64_MAX);
    CHECK(allocations() == before);
}

}  // namespace
}  // namespace mazekit::test
