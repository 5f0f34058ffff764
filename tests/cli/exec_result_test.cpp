#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

/// A game that prints a result of "early", and then this.
Output play_printing(const std::string& last) {
    write("printed", "{\"outcome\": \"early\"}\n" + last);
    return run("mazekit-sim run --exec 'cat printed' --outcomes early,late --games 1 --expect 'late_rate == 1'");
}

TEST_CASE_FIXTURE(Sandbox, "the last result counts, however it is laid out") {
    for (const char* last :
         {"100%\r{\"outcome\": \"late\"}\n", "{\r\n  \"note\": \"}\",\r\n  \"outcome\": \"late\"\r\n}\r\nbye\n",
          "50%\r\x1b[2K\x1b[32m{\"outcome\": \"late\"}\x1b[0m", "{ never closed\n{\"outcome\": \"late\"}\n",
          "{\"outcome\": \"late\"}\nsent {\"outcome\": \"late\"} home\n{\"log\": {\"outcome\": 1}}\n{1} outcome\n"}) {
        INFO(last);
        CHECK(play_printing(last).exit == 0);
    }
}

TEST_CASE_FIXTURE(Sandbox, "an earlier result does not stand in for one that cannot be read") {
    for (const auto& [last, why] :
         std::vector<std::array<std::string, 2>>{{R"(100%{"outcome": "late"})", "other text before it"},
                                                 {"result: {\n  \"outcome\": \"late\"\n}\n", "other text before it"},
                                                 {R"({"outcome": "late", "sco)", "cut off"},
                                                 {"{'outcome': 'late'}", "not JSON"},
                                                 {"{\n  outcome: 'late'\n}", "not JSON"}}) {
        const Output output = play_printing(last);
        CHECK(output.exit == 1);
        CHECK(output.says(why));
    }
}

TEST_CASE_FIXTURE(Sandbox, "adding a level changes no seed, and one level has those of the first release") {
    write("game.sh", R"(echo "{\"outcome\": \"done\", \"given\": $2}")");
    const std::string batch = "mazekit-sim run --exec 'sh game.sh {level} {seed}' --outcomes done --games 1 ";
    CHECK(run(batch + "a --expect 'given.max == 1919475474'").exit == 0);
    CHECK(run(batch + "a b c --expect 'given.max == 1919475474'").exit == 0);
}

TEST_CASE("a version 1 shard names the seeds that its games had") {
    const Output output = run("mazekit-sim merge " + source_path("tests/version-1/exec-shard.json"));
    CHECK(output.says("an example game: sh game.sh b 1383328269\n"));
}

}  // namespace
}  // namespace mazekit::test
