#include <fmt/format.h>

#include <map>

#include "mazekit/core/text.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

struct Writer {
    std::string command;  ///< up to the file's name
    std::string ending;
};

/// Every way to get a report, in every format.
std::vector<Writer> report_writers() {
    const std::map<std::string, std::string> endings{{"text", ".txt"},    {"github", ".txt"}, {"json", ".json"},
                                                     {"sarif", ".sarif"}, {"junit", ".xml"},  {"csv", ".csv"},
                                                     {"markdown", ".md"}};
    const std::string checks = "text github json sarif junit", batches = "text json csv junit markdown";
    std::vector<Writer> writers{{"mazekit-map check levels --list valid -o ", ".txt"},
                                {"mazekit-sim run levels/level1.txt --games 2 --report ", ".html"},
                                {"mazekit-sim run levels/level1.txt --games 2 --shard 1/2 -o ", ".json"}};
    for (const auto& [command, formats] : std::vector<std::array<std::string, 2>>{
             {"mazekit-map check levels", checks},
             {"mazekit-tree test brains", "text junit"},
             {"mazekit-fsm check brains", "text"},
             {"mazekit-replay verify a.replay.json", "text"},
             {"mazekit-map stats levels", "text json csv"},
             {"mazekit-tree explain Selector brains", "text json"},
             {"mazekit-tree diff brains brains", "text json markdown"},
             {"mazekit-tree diff brains edited", "text markdown"},
             {"mazekit-sim run levels/level1.txt --games 2", batches},
             {"mazekit-sim sweep levels/level1.txt --games 2 --vary lives=1,2", "text csv"},
             {"mazekit-sim compare rows.csv rows.csv", batches},
             {"mazekit-sim merge shard.json", "text junit"}}) {
        for (const std::string& format : split(formats, ' '))
            writers.push_back({fmt::format("{} --format {} -o ", command, format), endings.at(format)});
    }
    return writers;
}

struct Game : Sandbox {
    Game() {
        REQUIRE(run("cp -r $SAMPLES/pacman/* . && cp -r brains edited && sed -i s/BottomLeft/TopLeft/ "
                    "edited/trees/shy.json && "
                    "mazekit-replay record levels/level1.txt --player random --set lives=1 -o a.replay.json && "
                    "mazekit-sim run levels/level1.txt --games 3 --games-out rows.csv --shard 1/1 -o shard.json")
                    .exit == 0);
    }
};

TEST_CASE_FIXTURE(Game, "an output replaces its own kind of file, and no other without --force") {
    std::vector<Writer> writers = report_writers();
    writers.insert(writers.end(), {{"mazekit-map draw levels/level1.txt -o ", ".txt"},
                                   {"mazekit-map draw levels/level1.txt -o ", ".svg"},
                                   {"mazekit-tree draw brains/trees/shy.json -o ", ".txt"},
                                   {"mazekit-tree draw brains/trees/shy.json -o ", ".svg"},
                                   {"mazekit-tree flatten brains -o ", ".json"},
                                   {"mazekit-tree resolve brains/trees/shy.json -o ", ".json"},
                                   {"mazekit-fsm draw brains/enemy.fsm.json -o ", ".mmd"},
                                   {"mazekit-sim run levels/level1.txt --games 2 --games-out ", ".csv"},
                                   {"mazekit-sim run levels/level1.txt --games 2 --games-out ", ".jsonl"},
                                   {"mazekit-replay record levels/level1.txt --set lives=1 -o ", ".json"},
                                   {"mazekit-replay trace a.replay.json -o ", ".jsonl"},
                                   {"mazekit-replay export a.replay.json --to 2 -o ", ".gif"},
                                   {"mazekit-replay export a.replay.json --to 2 -o ", ".html"}});
    const Texts precious{read("levels/level2.txt"),           read("brains/trees/shy.json"),
                         read("scenarios/arcade.sim.json"),   "# Notes\n\n- keep this.\n",
                         "<?xml version=\"1.0\"?>\n<map/>\n", "╭───╮\n│@··│\n╰───╯\n"};
    for (const auto& [command, ending] : writers) {
        const std::string file = "out" + ending;
        INFO(command, file);
        for (const std::string& text : precious) {
            write(file, text);
            CHECK(run(command + file).exit == 2);
            CHECK(read(file) == text);
        }
        CHECK(run(command + file + " --force").exit == 0);
        write(file, read(file) + '\n');
        if (has(command, "--list")) run(command + file + " --force");
        CHECK(run(command + file).exit == 0);
    }
}

TEST_CASE_FIXTURE(Game, "what may be somebody's own work is replaced only by the same bytes") {
    const std::string level = read("levels/level1.txt"), project = read("edited/owl-bt.json");
    CHECK(run("mazekit-map generate -o levels/level1.txt").says("--force"));
    CHECK(run("mazekit-tree flatten brains -o edited/owl-bt.json").exit == 2);
    CHECK(Texts{read("levels/level1.txt"), read("edited/owl-bt.json")} == Texts{level, project});
    CHECK(run("mazekit-map generate -o new.txt && mazekit-map generate -o new.txt").exit == 0);
}

TEST_CASE_FIXTURE(Game, "a report's name must fit its format") {
    for (const char* command :
         {"mazekit-sim run levels --report r.txt", "mazekit-sim run levels --report r",
          "mazekit-map check levels -o r.xml", "mazekit-map check levels --format junit -o r.json"})
        CHECK(run(command).says("is not a name for"));
    CHECK(run("ls r r.*").out.empty());
    CHECK(run("mazekit-map check levels --format junit -o r.out && mazekit-map check levels -o r.xml --force").exit ==
          0);
}

TEST_CASE_FIXTURE(Game, "after a mistake, every report tells of it, and the next run replaces that") {
    for (const auto& [command, ending] : report_writers()) {
        const std::string file = "out" + ending;
        INFO(command, file);
        run("rm -f out.*");
        CHECK(run(command + file + " --frobnicate").exit == 2);
        CHECK(has(read(file), "is not an option"));
        CHECK(run(command + file).exit == 0);
        CHECK_FALSE(has(read(file), "the command was"));
        CHECK(run(command + file + " gone gone").exit == 2);
        CHECK(has(read(file), "gone gone"));
    }
}

TEST_CASE_FIXTURE(Game, "an old report turns red even if the mistake is in the command or the format") {
    for (const char* wrong :
         {"chek levels --format junit", "check levels --format junti", "check levels --fromat junit",
          "check --strict=maybe levels --format=junit", "check --format junit"}) {
        run("mazekit-map check levels --format junit -o r.xml");
        CHECK(run(fmt::format("mazekit-map {} -or.xml --jobs", wrong)).exit == 2);
        CHECK(has(read("r.xml"), R"(failures="1")"));
    }
}

TEST_CASE_FIXTURE(Game, "a scenario's own report tells of its mistake, beside one that was played") {
    write("good.sim.json", R"({"levels": "levels/level1.txt", "games": 2, "report": "good.html"})");
    for (const char* mistake : {R"("player": "bad.json")", R"("gmes": 2)", R"("games": 2,)"}) {
        write("bad.json", R"({"type": "Wnder"})");
        write("bad.sim.json", fmt::format(R"({{"levels": "levels/level1.txt", "report": "bad.html", {}}})", mistake));
        write("bad.html", "<!DOCTYPE html>green");
        CHECK(run("mazekit-sim run good.sim.json bad.sim.json --format csv").exit != 0);
        CHECK(has(read("bad.html"), "did not finish"));
        CHECK(has(read("bad.html"), "bad."));
    }
    CHECK(has(run("mazekit-sim run good.sim.json bad.sim.json --format csv").out, "\nbad.sim.json,"));
    CHECK(has(read("good.html"), "Outcomes"));
}

TEST_CASE_FIXTURE(Sandbox, "a run that is killed leaves no green report") {
    const std::string batch = "mazekit-sim run --outcomes ok --games 1 --exec 'sh game.sh' --format junit -o r.xml";
    write("game.sh", R"(echo '{"outcome": "ok"}')");
    REQUIRE(run(batch).exit == 0);
    write("game.sh", "kill -9 $PPID");
    run(batch);
    CHECK(has(read("r.xml"), R"(failures="1")"));
}

TEST_CASE_FIXTURE(Game, "a report may be written into the folder that is checked") {
    const std::string check = "mazekit-tree check brains --format json -o brains/report.json";
    CHECK(run(check + " && " + check).exit == 0);
}

TEST_CASE_FIXTURE(Game, "with stderr closed, no warning lands in a file") {
    const std::string batch =
        "mazekit-sim run levels/level1.txt --games 30 --set max_ticks=3 --games-out g.csv -o r.txt";
    REQUIRE(run(batch).says("warning"));
    const Texts clean{read("g.csv"), read("r.txt")};
    for (const char* closed : {" 2>&-", " <&- >&- 2>&-"}) {
        CHECK(run(batch + closed).exit == 0);
        CHECK(Texts{read("g.csv"), read("r.txt")} == clean);
    }
    CHECK(run("mazekit-map check levels >&-").exit == 2);
}

TEST_CASE_FIXTURE(Sandbox, "a signal leaves no draft") {
    for (const std::string signal : {"TERM", "HUP"}) {
        const Output output =
            run("mazekit-map generate --size 9 --count 100000 -o made/ --force & "
                "until [ -e made/level9.txt ]; do sleep 0.01; done; kill -" +
                signal + " $!; wait $!");
        CHECK(output.exit == (signal == "TERM" ? 143 : 129));
        CHECK(run("find . -name '.mazekit*'; rm -r made").out.empty());
    }
}

TEST_CASE_FIXTURE(Sandbox, "a word that CLI11 would read as a list or a marker is taken as it is") {
    for (const std::string name : {"[old]", "[a,b]", "[]", "[[x]]", "{}", "++", "%%"}) {
        write(name + "/level1.txt", "####\n#..#\n####\n");
        const Output output =
            run(fmt::format("mazekit-map check '{0}' --exclude='[xy]' --files '[l]*[t]' -o '{0}/{0}'", name));
        CHECK(output.exit == 1);
        CHECK(read(name + '/' + name).starts_with(name + "/level1.txt:"));
    }
}

}  // namespace
}  // namespace mazekit::test
