#include <fmt/format.h>

#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

struct SavedRows : Sandbox {
    SavedRows() { write("a.csv", "level,game,outcome,ticks\nx,0,win,1736\nx,1,loss,20\nx,2,win,7\n"); }

    static Output compare_with(const std::string& rows, const std::string& arguments = "") {
        write("b.csv", rows);
        return run("mazekit-sim compare a.csv b.csv --format json " + arguments);
    }
};

TEST_CASE_FIXTURE(SavedRows, "rows that a spreadsheet saved give the clean file's result") {
    const Json clean = compare_with(read("a.csv")).json()["levels"];
    for (const char* rows :
         {"\xEF\xBB\xBFlevel;game;outcome;ticks\r\n\"x\";0;win;1736\r\nx;1;loss;20\r\nx;2;win;7\r\n;;;\r\n",
          "level,game,outcome,ticks\rx,0,win,1736\rx,1,loss,20\rx,2,win,7\r",
          "Level,GAME,Outcome,Ticks\nx,0,win,1736\nx,1,loss,20\nx,2,win,7\n",
          "level,game,outcome,ticks\nx,0,Win,1736\nx,1, LOSS,20\nx,2,win,7\n",
          R"(notes,game,level,outcome,ticks,
,0,x,win,1736,a 5" gap
"odd,
""very""",1,x,loss,20,
42,2,x,win,7,
)"}) {
        INFO(rows);
        CHECK(compare_with(rows).json()["levels"] == clean);
        CHECK(run("mazekit-sim compare b.csv a.csv --expect 'win_rate.diff == 0 && ticks.diff == 0'").exit == 0);
    }
}

TEST_CASE_FIXTURE(SavedRows, "rows that could be misread are refused") {
    CHECK(compare_with("level;game;outcome;ticks\nx;0;win;1.736\n").says("a fraction or thousands"));
    for (const std::string end : {"\n", "\r\n", "\r"})
        CHECK(compare_with("level,game,outcome" + end + end + "x,0,win" + end + "x,1").says("b.csv:4:1: error"));
    CHECK(
        compare_with("level,game,outcome,ticks\nx,0,win,\"1,736\"\nx,1,loss,20\n").says("b.csv:2:1: error: \"ticks\""));
    CHECK(compare_with("level,game,outcome,ticks\nx,0,win,\"1\nx,1,loss,20\n").says("b.csv:2:1: error: a quote"));
    CHECK(compare_with("level,game,outcome,ticks\nx,0,wni,1\n").says("only B has the outcome \"wni\""));
}

TEST_CASE_FIXTURE(SavedRows, "an outcome's accent may be one character or two, and an outcome must be there") {
    write("a.csv", "level,game,outcome\nx,0,gagn\u00e9\n");
    CHECK(compare_with("level,game,outcome\nx,0,gagne\u0301\n", "--expect 'gagn\u00e9_rate.b == 1'").exit == 0);
    write("b.jsonl", R"({"level": "x", "game": 0, "outcome": null})");
    CHECK(run("mazekit-sim compare a.csv b.jsonl").says("b.jsonl:1:1: error"));
}

TEST_CASE_FIXTURE(Sandbox, "a gate that takes a share for a percentage is refused") {
    const std::string batch = "mazekit-sim run $SAMPLES/pacman/levels/level1.txt --games 5 --player random ";
    CHECK(run(batch + "--games-out a.csv --expect 'win_rate <= 1 && score.low < 1e9'").exit == 0);
    const std::string comparison = "mazekit-sim compare a.csv a.csv ";
    const std::string scenario = "mazekit-sim run $SAMPLES/pacman/scenarios/arcade.sim.json --games 2 ";
    CHECK(run(comparison + "--expect 'win_rate.diff >= -1 && score.diff > -5'").exit == 0);
    for (const std::string& command :
         {batch + "--expect 'win_rate < 60'", batch + "--expect 'games > 0 && 1.5 >= win_rate.high'",
          scenario + "--expect 'coverage < 80'", comparison + "--expect 'win_rate.diff > -5'"}) {
        const Output output = run(command);
        CHECK(output.exit == 2);
        CHECK(output.says("a share is at most 1"));
    }
}

TEST_CASE_FIXTURE(SavedRows, "a level with no pairs is no pass") {
    write("a.csv", "level,game,outcome\nx,0,win\ny,0,win\n");
    const Output output = compare_with("level,game,outcome\nx,0,win\ny,1,win\n", "--expect '!win_rate.lower'");
    CHECK(output.exit == 2);
    CHECK(output.says("in common on \"y\""));
}

TEST_CASE_FIXTURE(SavedRows, "where some levels pair by name, the rest are listed as added or removed") {
    write("a.csv", "level,game,outcome\na/1,0,win\na/2,0,loss\n");
    const Json result = compare_with("level,game,outcome\nb/0,0,win\nb/2,0,loss\nb/3,0,win\n").json();
    REQUIRE(result["levels"].items().size() == 1);
    CHECK(result["levels"].items()[0]["level_b"] == Json("b/2"));
    CHECK(result["added"].texts() == Texts{"b/0", "b/3"});
    CHECK(result["removed"].texts() == Texts{"a/1"});
    CHECK(compare_with("level,game,outcome\nx,0,win\ny,0,loss\n", "--expect 'win_rate.diff == 0'").exit == 0);
    CHECK(compare_with("level,game,outcome\nx,0,win\n").exit == 2);
}

TEST_CASE_FIXTURE(Sandbox, "rows of different seeds get a note") {
    const std::string batch = "mazekit-sim run $SAMPLES/pacman/levels/level1.txt --games 3 --games-out ";
    run(batch + "a.csv --seed 9007199254740993; " + batch + "b.jsonl --seed 9007199254740993; " + batch +
        "c.csv --seed 9007199254740992");
    CHECK(run("mazekit-sim compare a.csv b.jsonl").err.empty());
    CHECK(run("mazekit-sim compare a.csv c.csv").says("different seeds"));
    CHECK(run("mazekit-sim compare b.jsonl c.csv").says("different seeds"));
}

TEST_CASE_FIXTURE(SavedRows, "version 1 rows keep a metric that is called seed") {
    write("a.csv", "level,game,outcome,seed\nx,0,win,5\n");
    CHECK(compare_with("level,game,outcome,seed\nx,0,win,7\n", "--expect 'seed.diff == 2'").exit == 0);
}

TEST_CASE_FIXTURE(Sandbox, "the quote that protects a cell from a spreadsheet is no part of a name") {
    write("game.sh", R"(echo '{"outcome": "-1", "+hp": 3, "'"'"'tis": 1}')");
    const std::string batch =
        "mazekit-sim run @a =b --exec 'sh game.sh {level}' --outcomes=-1,won --games 2 --games-out ";
    run(batch + "a.csv; " + batch + "b.jsonl");
    REQUIRE(has(read("a.csv"), ",'-1,"));
    const Output output = run("tr '\\n' '\\r' < b.jsonl > c.jsonl; mazekit-sim compare a.csv c.jsonl --format json");
    CHECK(output.err == "");
    const Json level = output.json()["levels"].items().at(0);
    CHECK(level["level"] == Json("=b"));
    CHECK(level["differences"].members().size() == 3);
    CHECK(level["differences"]["-1_rate"]["a"] == Json(1));
    CHECK(level["differences"]["+hp"]["a"] == Json(3));
    CHECK(level["differences"]["'tis"]["a"] == Json(1));
}

TEST_CASE_FIXTURE(Sandbox, "metrics whose verdicts no gate names do not weaken a gate") {
    std::string heading = "level,game,outcome";
    for (int metric = 0; metric < 30; ++metric) heading += fmt::format(",m{}", metric);
    for (const auto& [path, wins] : {std::pair("a.csv", 14), {"b.csv", 8}}) {
        std::string rows = heading + '\n';
        for (int game = 0; game < 20; ++game)
            rows += fmt::format("x,{},{}{}\n", game, game < wins ? "win" : "loss", repeated(",1", 30));
        write(path, rows);
    }
    // Six games are lost and none is gained, so p is 1/32: enough for one verdict, and not for two.
    const std::string command = "mazekit-sim compare a.csv b.csv --expect '!win_rate.lower' ";
    const Output output = run(command);
    CHECK(output.exit == 1);
    CHECK(output.says("the 1 verdict that gates use, and the other 31"));
    CHECK(run(command + "--expect 'm0.diff < 1'").exit == 1);
    CHECK(run(command + "--expect '!m0.higher'").exit == 0);
}

TEST_CASE_FIXTURE(SavedRows, "different files whose games are all identical are said to be so first") {
    write("b.csv", read("a.csv"));
    const auto lines = [](const std::string& format, int count) {
        return run(fmt::format("mazekit-sim compare a.csv b.csv --format {} | head -n {}", format, count)).out;
    };
    for (const auto& [format, count] : {std::pair("text", 1), {"markdown", 3}, {"csv", 2}, {"json", 4}, {"junit", 6}})
        CHECK(has(lines(format, count), "Every pair of games is identical"));
    CHECK_FALSE(run("mazekit-sim compare a.csv a.csv").says("identical"));
    // These have the same means.
    CHECK_FALSE(compare_with("level,game,outcome,ticks\nx,0,win,1736\nx,1,loss,7\nx,2,win,20\n").says("identical"));
    CHECK_FALSE(compare_with("level,game,outcome,ticks\nx,0,loss,1736\nx,1,win,20\nx,2,win,7\n").says("identical"));
}

TEST_CASE_FIXTURE(Sandbox, "Markdown and the page lead with the verdict, name the sides and fold what did not change") {
    write("a&i.csv", "level,game,outcome,ticks\n");
    write("b.csv", "level,game,outcome,ticks\n");
    for (int game = 0; game < 20; ++game) {
        write("a&i.csv", read("a&i.csv") + fmt::format("<b>,{},win,5\n", game));
        write("b.csv", read("b.csv") + fmt::format("<b>,{},loss,5\n", game));
    }
    const std::string mark = "<!-- Written by mazekit -->\n\n";
    const std::string command = "mazekit-sim compare 'a&i.csv' b.csv --format markdown --report r.html ";
    CHECK(run(command).out.starts_with(mark + "➖ **Not judged: there are no gates.**"));
    CHECK(run(command + "--expect win_rate.lower").out.starts_with(mark + "✅ **Passed: 1 gate.**"));
    const Output output = run(command + "--expect '!win_rate.lower' --expect 'ticks.diff == 0'");
    CHECK(output.exit == 1);
    CHECK(output.out.starts_with(mark + "❌ **Failed: 1 of 2 gates.** 2 of 3 figures changed, on 1 of 1 level.\n\n"
                                        "**A** is a\\&i.csv, and **B** is b.csv.\n"));
    const std::string page = read("r.html");
    CHECK(has(page, "<h2>Failed: 1 of 2 gates</h2>"));
    CHECK(has(page, "<dd>a&amp;i.csv</dd>"));
    CHECK(has(page, "<h3>&lt;b&gt;: 20 pairs"));
    for (const std::string& report : {output.out, page}) {
        CHECK(report.find("-100.0 points") < report.find("<details>"));
        CHECK(report.find("not distinguishable") > report.find("<details>"));
    }

    CHECK(run(command + "-o r.html").exit == 2);
    CHECK(run("mazekit-sim compare b.csv gone.csv --report r.html").exit == 2);
    CHECK(has(read("r.html"), "did not finish"));
}

/// A repository, game/, whose game scored 1 when it was committed.
struct Committed : Sandbox {
    Committed() {
        run("mkdir -p game/src game/sims; cp -r $SAMPLES/pacman/brains $SAMPLES/pacman/levels game");
        write("game/src/play.sh", scoring(1));
        write("game/sims/own.sim.json", R"({"exec": "sh ../src/play.sh", "outcomes": "win", "games": 2})");
        in_game("git init -q; git add .; git commit -qm Start");
    }

    static std::string scoring(int score) { return fmt::format(R"(echo '{{"outcome": "win", "score": {}}}')", score); }

    static Output in_game(const std::string& command) {
        return run(
            "git() { command git -c user.name=T -c user.email=t@example.com -c protocol.file.allow=always "
            "\"$@\"; }; cd game; " +
            command);
    }

    static constexpr const char* since =
        "mazekit-sim compare sims/own.sim.json --since HEAD --expect 'score.a == 1 && score.b == 2' ";
};

TEST_CASE_FIXTURE(Committed, "--since plays the old game, however its command names it") {
    write("game/src/play.sh", scoring(2));
    write("engine.sh", R"(sh "${1#--path=}")");
    for (const char* flags :
         {"", "--exec 'sh src/play.sh'", "--exec \"sh $PWD/src/play.sh\"",
          "--exec \"sh ../engine.sh --path=$PWD/src/play.sh\"", "--exec 'sh {script}' --set script=$PWD/src/play.sh"}) {
        INFO(flags);
        CHECK(in_game(std::string(since) + flags).exit == 0);
    }
    CHECK(run("mazekit-sim compare game/sims/own.sim.json --since HEAD --exec 'sh game/src/play.sh' --expect "
              "'score.diff == 1'")
              .exit == 0);
    CHECK(in_game(std::string("touch built; ") + since + "--exec ./built").says("built is not in that revision"));
}

TEST_CASE_FIXTURE(Committed, "--since plays old brains, legends and levels, however they are named") {
    write("game/old.txt", "#####\n#@.o#\n#####\n");
    write("game/mine.json", R"({"extends": "pacman", "symbols": {"o": "pellet"}})");
    const std::string folder = in_game("printf %s \"$PWD\"").out;
    write("game/sims/a.sim.json", R"({"games": 2, "player": "greedy", "levels": ")" + folder + R"(/old.txt"})");
    write("game/sims/b.sim.json", R"({"games": 5, "levels": "../levels/level3.txt"})");
    write("game/far.json", R"({"extends": ")" + folder + R"(/mine.json"})");
    in_game("ln -s $PWD/old.txt link.txt; git add .; git commit -qm More");
    const std::string command =
        "mazekit-sim compare sims/a.sim.json --since HEAD --expect 'pellets.diff == 1' --legend ";
    CHECK(in_game("sed -i 's/@/@./; s/#####/######/' old.txt; " + command + "mine.json").exit == 0);
    CHECK(in_game("sed -i s/old.txt/link.txt/ sims/a.sim.json; git commit -qm Link sims; " + command + "mine.json")
              .exit == 0);
    const Output legend = in_game("git checkout -q .; sed -i s/pellet/power/ mine.json; " + command + "mine.json");
    CHECK(legend.says("+40"));
    CHECK(in_game(command + "far.json").says("the old side reads today's mine.json"));
    CHECK(in_game(R"(sed -i 's/"DetectionRange": 10/"DetectionRange": 90/' brains/enemy.fsm.json; )"
                  "mazekit-sim compare sims/b.sim.json --since HEAD --ghosts brains/enemy.fsm.json --expect "
                  "'ticks.diff != 0'")
              .exit == 0);
}

TEST_CASE_FIXTURE(Committed, "--since says when a change leaves every game as it was") {
    CHECK_FALSE(in_game(since).says("identical"));
    write("game/src/play.sh", scoring(1) + " # a comment");
    CHECK(in_game(since).out.starts_with(
        "Every pair of games is identical in every figure, although src/play.sh has changed.\n"));
}

TEST_CASE_FIXTURE(Committed, "--since takes the old files of submodules, also of one that has moved") {
    in_game(
        "git rm -qr --cached src brains; for part in src brains; do mv $part ..; (cd ../$part; git init -q; git add .;"
        " git commit -qm Start); git submodule -q add \"$PWD/../$part\" $part; done; git commit -qm Split");
    write("game/src/play.sh", scoring(2));
    CHECK(in_game(std::string("git -C src commit -qam Two; ") + since).exit == 0);
    const Output diff = in_game("sed -i 's/Turn tail/Run off/' brains/trees/*.json; mazekit-tree diff . --since HEAD");
    CHECK(diff.says("Turn tail"));
    CHECK(diff.says("Run off"));
    CHECK(in_game(std::string("git mv src code; sed -i s/src/code/ sims/own.sim.json; ") + since).exit == 0);
}

TEST_CASE_FIXTURE(Committed, "--since works from a hook in a linked worktree") {
    write("game/.git/hooks/pre-commit",
          std::string("#!/bin/sh\n") + since + "&& mazekit-tree diff brains --since HEAD\n");
    in_game("chmod +x .git/hooks/pre-commit; git worktree add -q ../linked");
    write("linked/src/play.sh", scoring(2));
    const Output output = in_game("cd ../linked; git commit -qam Two");
    CHECK(output.exit == 0);
    CHECK(output.says("1 passed"));
    CHECK(in_game("cd ../linked; git status --short; git show --format= --name-only").out == "src/play.sh\n");
}

}  // namespace
}  // namespace mazekit::test
