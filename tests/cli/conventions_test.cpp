#include <fmt/format.h>

#include "mazekit/core/text.hpp"
#include "mazekit/core/version.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

const std::vector<std::pair<std::string, Texts>> tools{
    {"mazekit-map", {"", "check", "stats", "draw", "generate"}},
    {"mazekit-tree", {"", "flatten", "check", "resolve", "explain", "diff", "test", "draw", "init", "create", "open"}},
    {"mazekit-fsm", {"", "check", "test", "draw"}},
    {"mazekit-sim", {"", "run", "compare", "sweep", "merge"}},
    {"mazekit-replay", {"", "record", "verify", "trace", "why", "diff", "export", "play"}},
    {"mazekit-edit", {""}}};

TEST_CASE("every --help ends with an example, and --version works") {
    for (const auto& [tool, commands] : tools) {
        CHECK(run(tool + " --version").out == fmt::format("{} {}\n", tool, version()));
        for (const std::string& command : commands) {
            const Output help = run(fmt::format("{} {} --help", tool, command));
            CHECK(help.exit == 0);
            CHECK(split(help.out, '\n').back().starts_with(fmt::format("  {} {}", tool, command)));
        }
    }
}

TEST_CASE_FIXTURE(Sandbox, "wrong usage exits with 2, and says why on stderr alone") {
    run("cp $SAMPLES/pacman/levels/level1.txt .; mkdir empty");
    for (const auto& [command, why] : std::vector<std::array<std::string, 2>>{
             {"mazekit-map", "Example"},
             {"mazekit-map chek .", "did you mean \"check\""},
             {"mazekit-map check . --fromat json", "did you mean \"--format\""},
             {"mazekit-map check . --format yaml", "\"sarif\""},
             {"mazekit-map check gone", "no such file"},
             {"mazekit-map check level1.txt empty", "empty: found no level files"},
             {"mazekit-map --strict check .", "put it after the command"},
             {"mazekit-map --format text check .", "put it after the command"},
             {"mazekit-map check . --strict=no", "--strict takes no value"},
             {"mazekit-map draw . -o a.jpg", "cannot draw"},
             {"mazekit-tree resolve empty", "is a folder"},
             {"mazekit-map check . --legend berkley", "did you mean \"berkeley\""},
             {"mazekit-map check . -o level1.txt --force", "is an input"},
             {"mazekit-map check . -o gone/out", "cannot write"},
             {"mazekit-tree flatten", "mazekit-tree init"},
             {"mazekit-fsm check .", "*.fsm.json"},
             {"mazekit-sim run . --games 0", "from 1"},
             {"mazekit-sim run . --set live=1", "did you mean \"lives\""},
             {"mazekit-sim run . --set ghost_speed=101", "from 0 to 100"},
             {"mazekit-sim run . --player gredy", "did you mean \"greedy\""},
             {"mazekit-sim run . --games 1000000000000 --expect 'wins > 1'", "\"wins\""},
             {"mazekit-sim run . --games 1 --expect 'score.low > 1'", "two games"},
             {"mazekit-sim run . --shard 3/2", "I/N"},
             {"mazekit-replay play .", "needs a terminal"}}) {
        const Output output = run(command);
        INFO(command, ": ", output.err);
        CHECK(output.exit == 2);
        CHECK(output.out.empty());
        CHECK(output.says(why));
    }
}

TEST_CASE_FIXTURE(Sandbox, "a full disk is exit 2, and leaves the old file as it was") {
    const std::string old = R"({"level":"old","game":0,"seed":1,"outcome":"win"})";
    write("out.jsonl", old);
    for (const char* command :
         {"mazekit-map generate --size 99 -o /dev/full", "mazekit-map generate > /dev/full",
          "ulimit -f 4; mazekit-sim run $SAMPLES/pacman/levels --games 99 --games-out out.jsonl"}) {
        const Output output = run(command);
        CHECK(output.exit == 2);
        CHECK(output.says("cannot write"));
    }
    CHECK(run("ls -A; cat out.jsonl").out == "out.jsonl\nout.jsonl.partial\n" + old);
}

TEST_CASE("a closed pipe ends a tool quietly") {
    const Output output = run("{ mazekit-map generate --size 999; echo $? >&2; } | head -c 1");
    CHECK(output.err == "2\n");
}

TEST_CASE_FIXTURE(Sandbox, "an unreadable file or a link loop is a finding, and the rest are checked") {
    write("level3.txt", "####\n#@?#\n####\n");
    run("cp level3.txt level1.txt; chmod 0 level1.txt; ln -s level2.txt level2.txt");
    const std::string without_privilege =
        "$([ $(id -u) = 0 ] && echo setpriv --bounding-set=-dac_override,-dac_read_search) ";
    CHECK(run(without_privilege + "mazekit-map check . --format json").findings() ==
          Texts{"unreadable-file level1.txt:1:1", "unreadable-file level2.txt:1:1", "unknown-symbol level3.txt:2:3"});
}

TEST_CASE_FIXTURE(Sandbox, "an interrupt or a kill in mid-write leaves no half-written result") {
    const auto stopped_by = [](const std::string& signal) {
        write("rows.csv", "level,game,seed,outcome");
        return run(
            "rm -f rows.csv.partial; "
            "mazekit-sim run $SAMPLES/pacman/levels --games 100000000 --player random --games-out rows.csv -o "
            "result.txt & "
            "until [ -n \"$(find . -name '.mazekit*' -size +1)\" ]; do sleep 0.01; done; kill -" +
            signal + " $!; wait $!");
    };
    CHECK(stopped_by("TERM").exit == 143);
    CHECK(run("ls -A; cat rows.csv").out == "rows.csv\nrows.csv.partial\nlevel,game,seed,outcome");
    CHECK(stopped_by("KILL").exit == 137);
    CHECK(run("ls; cat rows.csv").out == "rows.csv\nrows.csv.partial\nlevel,game,seed,outcome");
}

TEST_CASE_FIXTURE(Sandbox, "paths may have spaces and other scripts, and a printed command runs as it is") {
    run("mkdir \"уровни 迷路\" && cp $SAMPLES/pacman/levels/level1.txt \"уровни 迷路/it's 1.txt\"");
    const Json gate = run("mazekit-sim run */*.txt --games 5 --player random --expect 'win_rate > 0.5' --format json")
                          .json()["levels"]
                          .items()[0]["gates"]
                          .items()[0];
    CHECK(run(gate["rerun"].text()).says(R"("outcome":"loss")"));
    CHECK(run("mazekit-replay verify . --current").exit == 0);
}

TEST_CASE_FIXTURE(Sandbox, "a locale with a decimal comma changes nothing") {
    REQUIRE(run("localedef -i de_DE -f UTF-8 ./de_DE.UTF-8").exit == 0);
    const std::string
        german = "export LOCPATH=$PWD LC_ALL=de_DE.UTF-8; ",
        batch =
            "mazekit-sim run $SAMPLES/pacman/scenarios/enemy.sim.json --games 30 --set AttackRange=2.5 --format csv";
    REQUIRE(run(german + "locale decimal_point").out == ",\n");
    CHECK(run(german + batch).out == run(batch).out);
}

}  // namespace
}  // namespace mazekit::test
