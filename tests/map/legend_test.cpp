#include "levels.hpp"

namespace mazekit::test {
namespace {

const std::string basics = R"("#": "wall", "_": "floor", "@": "player")";

std::string legend_with(const std::string& symbols, const std::string& keys = "") {
    return "{" + keys + "\"symbols\": {" + basics + (symbols.empty() ? "" : ", ") + symbols + "}}";
}

TEST_CASE("separators, header lines, comments and ranges") {
    const std::string legend = R"({"separator": ",", "skip_first": 1, "skip_last": 1, "comment": ";",
                                   "symbols": {"100..140": "wall", "120": "player", "-1": "pellet"}})";
    const Checked checked("\nname\n; note\n100,101,102,140,\n139, 120 ,\"-1\",100\n,,,\n100,100,100,100\nend\n",
                          legend);
    CHECK(checked.places() == Texts{});
    CHECK(checked.rows() == Texts{"####", "#@.#", "####"});
    CHECK(Checked("name\n100, 141\nend", legend).places() == Texts{"unknown-symbol 2:6"});
    CHECK(Checked("name\nby me\n100,120\nend", legend).says("skip_first"));
    CHECK(Checked("name\n100;120;100\nend", legend).says("separated by \";\""));
}

TEST_CASE("a whole number is the same symbol however it is spelled, and a flipped tile's is explained") {
    const std::string legend = R"({"separator": ",", "symbols": {"1..3": "wall", "0": "pellet", "-1": "player"}})";
    CHECK(Checked("1.0,2.00,3e0,+1\n1.000000000000000000e+00,-1.0e+00,-0.0,1\n1,1,1,1", legend).rows() ==
          Texts{"####", "#@.#", "####"});
    CHECK(Checked("1,1.5", legend).places() == Texts{"unknown-symbol 1:3"});
    for (const std::string flipped : {"2147483650", "-2147483646", "1610612738", "-1.610612734e+09"})
        CHECK(Checked("1," + flipped, legend).says("tile 2 when flipped"));
    CHECK_FALSE(Checked("1,-2", legend).says("flipped"));
}

TEST_CASE("a level that the legend's skips or comments leave nothing of says so") {
    CHECK(Checked("#@#\n", legend_with("", R"("skip_last": 1,)"))
              .says(R"(1 line, and none is left by the legend's "skip_last": 1)"));
    CHECK(Checked("#@#\n###", legend_with("", R"("skip_first": 2,)")).says(R"("skip_first": 2)"));
    CHECK(Checked(";#@#", legend_with("", R"("comment": ";",)")).says(R"("comment")"));
}

TEST_CASE("a space as the separator is any run of blanks") {
    CHECK(Checked("# #\t #\n#   @ #\n# # #", legend_with("", R"("separator": " ",)")).rows() ==
          Texts{"###", "#@#", "###"});
}

TEST_CASE("where space is a symbol, leading spaces are tiles and rows are padded") {
    const std::string legend = legend_with(R"(" ": "floor")");
    CHECK(Checked("\n ###\n #@#  \n ####\n\n", legend).rows() == Texts{"_###_", "_#@#_", "_####"});
    CHECK(Checked("####\n#@\n####", legend).places() == Texts{"open-edge 2:4"});
}

TEST_CASE("symbols can be of any script, however they are composed") {
    const std::string legend = R"({"symbols": {"🧱": "wall", "é": "player", "❤️": "pellet"}})";
    CHECK(Checked("🧱🧱🧱🧱\n🧱e\u0301❤🧱\n🧱🧱🧱🧱", legend).rows() == Texts{"####", "#@.#", "####"});
}

TEST_CASE("a door opens only once its key is reached, and messages use the legend's names") {
    const std::string legend =
        legend_with(R"("k": {"role": "floor", "name": "key"}, "D": {"role": "floor", "name": "door", "needs": "k"},
                                              ">": {"role": "pellet", "name": "exit"})");
    CHECK(Checked("######\n#k@D>#\n######", legend).places() == Texts{});
    const Checked locked("######\n#@Dk>#\n######", legend);
    CHECK(locked.places() == Texts{"unreachable-pellet 2:5"});
    CHECK(locked.says("exit \">\""));
    CHECK(locked.says("needs a key"));
    CHECK_FALSE(locked.says("pellet"));
}

TEST_CASE("symbols, roles and sizes can be bounded, and a symbol may stand in the edge") {
    const std::string exit = R"(">": {"role": "pellet", "min": 1, "max": 1, "edge": true})";
    CHECK(Checked("###\n#@>\n###", legend_with(exit)).places() == Texts{});
    CHECK(Checked("###\n#@#\n###", legend_with(exit)).places() == Texts{"symbol-count 1:1"});
    CHECK(Checked("###\n>@>\n###", legend_with(exit)).places() == Texts{"symbol-count 2:3"});
    CHECK(Checked("###\n#@#\n###", legend_with("", R"("width": {"min": 4},)")).places() == Texts{"level-size 1:1"});
    CHECK(Checked("###\n#@#\n###", legend_with("", R"("counts": {"wall": {"max": 7}},)")).places() ==
          Texts{"symbol-count 3:3"});
}

TEST_CASE("with several starts, everything must be reachable from each") {
    const std::string legend = R"({"symbols": {"#": "wall", ".": "pellet", "@": {"role": "player", "max": 4}}})";
    CHECK(Checked("#####\n#@.@#\n#####", legend).places() == Texts{});
    CHECK(Checked("######\n#@.#@#\n######", legend).says("from the start at line 2, column 5"));
}

TEST_CASE("a legend sets a rule's severity, and a level with no player says that it was not checked") {
    CHECK(Checked("@_", legend_with("", R"("rules": {"open-edge": "off"},)")).places() == Texts{});
    CHECK(Checked("@_", legend_with("", R"("rules": {"open-edge": "warning"},)")).findings.errors() == 0);
    CHECK(Checked("#_", legend_with("", R"("rules": {"player-count": "off"},)")).places() == Texts{"not-checked 1:1"});
}

TEST_CASE("a mistake in a legend is located in the legend") {
    for (const auto& [legend, place, cure] : std::vector<std::array<std::string, 3>>{
             {R"({"symbols": {"#": "wal"}})", "bad-shape 1:19", "did you mean \"wall\""},
             {R"({"symbol": {}})", "bad-shape 1:12", "did you mean \"symbols\""},
             {R"({"symbols": {"ab": "wall"}})", "bad-legend 1:20", "separator"},
             {R"({"comment": "#", "symbols": {"#": "wall"}})", "bad-legend 1:13", "would be dropped"},
             {R"({"symbols": {"9..1": "wall"}})", "bad-legend 1:22", "backwards"},
             {R"({"symbols": {"1..5": "wall", "5..7": "floor"}})", "bad-legend 1:38", "overlaps"},
             {R"({"symbols": {"D": {"role": "floor", "needs": "k"}}})", "bad-legend 1:46", "not a symbol"},
             {R"({"symbols": {"#": "wall"}, "rules": {"open-egde": "off"}})", "bad-legend 1:51", "\"open-edge\""}}) {
        CHECK(Checked("#", legend).places() == Texts{place});
        CHECK(Checked("#", legend).says(cure));
    }
}

TEST_CASE("a level of another game is told of once a symbol, with a legend that reads it") {
    const std::string level = "WWWWW\nWsoxW\nWWWWW";
    const Checked checked(level);
    CHECK(checked.places().size() == 4);
    const std::string first = checked.findings.sorted()[0].message;
    CHECK(Checked(level, first.substr(first.find('{'))).rows() == Texts{"#####", "#___#", "#####"});
}

}  // namespace
}  // namespace mazekit::test
