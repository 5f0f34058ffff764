#include <map>

#include "map/referee.hpp"
#include "map/solving.hpp"
#include "map/split_level.hpp"
#include "mazekit/map/checks/steps.hpp"
#include "mazekit/map/moves/patches.hpp"
#include "mazekit/map/solve/solve.hpp"
#include "mazekit/runtime/random.hpp"

namespace mazekit::test::solving {
namespace {

using Result = map::Verdict::Result;

/// How to make random levels.
struct Recipe {
    std::uint32_t width, height;
    std::uint32_t most_walls;
    std::uint32_t most_picks;
    Texts picks;                 ///< each is put in whole
    Texts aims{"E", "g", "gE"};  ///< one of them is always there
};

std::string random_level(const Recipe& recipe, Random& random) {
    std::string tiles(std::size_t{recipe.width} * recipe.height, '.');
    const auto put = [&](const std::string& symbols) {
        for (const char symbol : symbols) {
            std::size_t at = 0;
            do at = random.pick(static_cast<std::uint32_t>(tiles.size()));
            while (tiles[at] != '.');
            tiles[at] = symbol;
        }
    };
    put("@" + std::string(random.pick(recipe.most_walls + 1), '#'));
    put(recipe.aims[random.pick(static_cast<std::uint32_t>(recipe.aims.size()))]);
    for (std::uint32_t count = 1 + random.pick(recipe.most_picks); count > 0; --count) {
        const std::string& pick = recipe.picks[random.pick(static_cast<std::uint32_t>(recipe.picks.size()))];
        const bool repeats_a_link = pick.find_first_of("abpq") == 0 && tiles.find(pick[0]) != std::string::npos;
        if (!repeats_a_link && std::ranges::count(tiles, '.') >= std::ssize(pick)) put(pick);
    }
    std::string text;
    for (std::size_t at = 0; at < tiles.size(); at += recipe.width) text += tiles.substr(at, recipe.width) + '\n';
    return text;
}

/// Whether every goal is in reach, and some exit if there is one.
bool reaches_all(const map::World& world) {
    const auto graph = map::make_graph(world);
    return map::find_missed(map::Reach(*graph)).empty();
}

/// Gives what kind of level it is.
std::string compare(const std::string& text, const map::World& world) {
    const bool wraps = world.levels().front()->grid.wraps();
    INFO(text, "wraps: ", wraps);
    const Referee referee(text, wraps);
    const map::Verdict verdict = solve_graph(world, {.wants_steps = true});
    REQUIRE(verdict.result == (referee.can_win() ? Result::solved : Result::unwinnable));
    if (!referee.can_win()) return "unwinnable";
    INFO(letters_of(verdict.steps));
    if (!world.has(map::Role::crate)) REQUIRE(reaches_all(world));
    REQUIRE(referee.is_won(referee.play(letters_of(verdict.steps)).value()));

    const auto* softlock = std::get_if<map::Softlock>(&verdict.problem);
    REQUIRE((softlock != nullptr) == (referee.has_softlock() && !verdict.skipped_softlocks));
    if (verdict.skipped_softlocks) REQUIRE(text.find_first_of("$*") != std::string::npos);
    REQUIRE_FALSE(std::holds_alternative<map::Undecided>(verdict.problem));
    if (softlock == nullptr) return "safe";
    const std::string moves = letters_of(softlock->steps);
    INFO(moves);
    REQUIRE(referee.is_trapped(referee.play(moves).value()));
    REQUIRE_FALSE(referee.is_trapped(referee.play(moves.substr(0, moves.size() - 1)).value()));
    return "softlock";
}

/// Gives how many levels there were of each kind.
std::map<std::string, int> compare_many(const Recipe& recipe, int count) {
    const std::array legends{legend_from(referee_legend(false)), legend_from(referee_legend(true))};
    std::map<std::string, int> kinds;
    Random random(recipe.width * recipe.picks.size());
    for (int i = 0; i < count; ++i) {
        const std::string text = random_level(recipe, random);
        ++kinds[compare(text, world_from(text, legends[i % 8 == 0 ? 1 : 0]))];
    }
    return kinds;
}

TEST_CASE("keys, doors and ledges are judged as by playing every game") {
    const Texts picks{"kD", "kD", "kD", "k", "D", "g", "g", "E", "E", "<", ">", "^", "v", "sG"};
    for (const Recipe& recipe : {Recipe{4, 4, 5, 6, picks}, Recipe{8, 2, 3, 7, picks}}) {
        std::map<std::string, int> kinds = compare_many(recipe, rounds(450));
        for (const char* kind : {"safe", "softlock", "unwinnable"}) CHECK(kinds[kind] > rounds(30));
    }
}

TEST_CASE("so are corridors, in which keys cannot be walked past") {
    const Texts picks{"kD", "kD", "k", "l", "F", "<", ">", "<", ">", "^", "v"};
    std::map<std::string, int> kinds = compare_many({7, 2, 4, 7, picks}, rounds(600));
    for (const char* kind : {"safe", "softlock", "unwinnable"}) CHECK(kinds[kind] > rounds(20));
}

TEST_CASE("so are links, several kinds of key, and things that are reached from beside them") {
    const Texts picks{"kD", "kD", "k", "lF", "lF", "F",  "sG",  "H",  "g", "c",
                      "E",  "E",  "<", ">",  "v",  "aA", "bBk", "pp", "qq"};
    for (const Recipe& recipe : {Recipe{5, 3, 4, 6, picks}, Recipe{8, 2, 3, 6, picks}}) {
        std::map<std::string, int> kinds = compare_many(recipe, rounds(450));
        for (const char* kind : {"safe", "softlock", "unwinnable"}) CHECK(kinds[kind] > rounds(30));
    }
}

TEST_CASE("so are doors that take several keys, or none, or several kinds") {
    const Texts counts{"kkT", "kkT", "kD", "k", "T", "O", "H", "g", "<", ">", "v"};
    const Texts lists{"ksW", "ksW", "skU", "kkllV", "kD", "lF", "sG", "W", "O", "g", "<", ">", "v"};
    for (const Recipe& recipe : {Recipe{8, 2, 4, 4, counts}, Recipe{5, 3, 5, 3, counts}, Recipe{9, 2, 5, 3, lists}}) {
        std::map<std::string, int> kinds = compare_many(recipe, rounds(300));
        for (const char* kind : {"safe", "softlock", "unwinnable"}) CHECK(kinds[kind] > rounds(10));
    }
}

TEST_CASE("so are crates, alone and among all the rest") {
    const Texts alone{"$t", "$t", "$t", "*", "E"};
    const Texts mixed{"$t", "$t", "$",  "*",  "kD", "sG",   "g",   "c",   "E",
                      "<",  "v",  "aA", "pp", "qq", "bBkk", "kkT", "ksW", "O"};
    for (const Recipe& recipe : {Recipe{5, 4, 4, 1, alone, {"$t"}}, Recipe{4, 3, 1, 3, mixed, {"$t", "$E", "$g"}}}) {
        std::map<std::string, int> kinds = compare_many(recipe, rounds(200));
        for (const char* kind : {"safe", "unwinnable"}) CHECK(kinds[kind] > rounds(30));
    }
}

TEST_CASE_FIXTURE(Sandbox, "so are worlds, in which anything can lie across the edges between maps") {
    const Texts doors{"kDD", "kDDD", "DD", "g"};
    const Texts mixed{"kD", "kDD", "lF", "sG", "H", "g", "c", "E", "<", "v", "aA", "bBk", "pp", "qq", "$t"};
    const Texts ways_out{"kD", "g", "x", "X", "<", ">", "^", "v"};
    const Texts last_steps{"c", "X", "kD", "<", ">", "^", "v"};
    const Texts colours{"rR", "yY", "rrN", "RY", "rM", "yZ", "r", "g", "v"};
    Random random;
    std::map<std::string, int> kinds;
    for (const Recipe& recipe :
         {Recipe{6, 2, 2, 3, doors}, Recipe{6, 2, 3, 5, ways_out, {"gX", "gE"}}, Recipe{4, 4, 3, 3, mixed},
          Recipe{5, 3, 2, 4, last_steps, {"ccXX"}}, Recipe{6, 2, 2, 4, colours}}) {
        for (int round = 0; round < rounds(120); ++round) {
            const std::string text = random_level(recipe, random);
            const map::Point corner{1 + static_cast<int>(random.pick(recipe.width - 1)),
                                    1 + static_cast<int>(random.pick(recipe.height - 1))};
            INFO("split at ", corner.x, ", ", corner.y);
            ++kinds[compare(text, split_into_world(text, corner))];
        }
    }
    for (const char* kind : {"safe", "softlock", "unwinnable"}) CHECK(kinds[kind] > rounds(12));
}

TEST_CASE_FIXTURE(Sandbox, "a world's patches are reached, won and lost as its tiles are") {
    const Texts picks{"kD", "kDD", "lF", "sG", "H", "g", "c", "E", "x", "X", "<>^v", "<<v", "aA", "bBk", "pp", "qq"};
    Random random;
    std::map<std::size_t, int> problems;
    for (int round = 0; round < rounds(250); ++round) {
        const std::string text = random_level({11, 9, 50, 7, picks}, random);
        INFO(text);
        const map::World world = split_into_world(text, {5, 4});
        const auto tiles = map::make_graph(world), patches = map::make_patch_graph(world);
        REQUIRE(patches->size() < tiles->size());
        const map::Reach by_tiles(*tiles), by_patches(*patches);
        for (map::Place place = 0; place < world.size(); ++place)
            REQUIRE(by_patches.has_place(place) == by_tiles.has_place(place));
        const map::Verdict expected = map::solve(*tiles, {}), found = map::solve(*patches, {});
        REQUIRE(found.result == expected.result);
        REQUIRE(found.problem.index() == expected.problem.index());
        ++problems[found.problem.index()];
    }
    CHECK(problems.size() == 3);  // none, a loss and a softlock
    for (const auto& [problem, count] : problems) CHECK(count > rounds(10));
}

TEST_CASE_FIXTURE(Sandbox, "only one exit that leaves the world can be taken, with the goals that are reached there") {
    const auto kind_of = [](const std::string& text) { return compare(text, split_into_world(text, {1, 1})); };
    CHECK(kind_of("..@..\nc#v#c\nX...X\n") == "softlock");
    CHECK(kind_of("..@..\nc#v##\nX...X\n") == "safe");
    CHECK(kind_of("@....\n#v#c#\n#..Xc\n####.\n") == "safe");
}

}  // namespace
}  // namespace mazekit::test::solving
