#include <fmt/format.h>
#include <map>
#include <set>

#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/walk.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

/// Calls `visit(folder, path, line)` for each line of the library's C++.
template <class Visit>
void each_library_line(Visit visit) {
    Findings findings;
    const std::vector<FoundFile> files = walk({{source_path("lib/mazekit")}}, findings);
    REQUIRE(files.size() > 100);
    for (const FoundFile& file : files) {
        if (!file.path.ends_with("pp")) continue;
        const std::string folder = split(relative_path(file.path, source_path("lib/mazekit")), '/').front();
        for (const std::string& line : split(read(file.path), '\n')) visit(folder, file.path, line);
    }
}

TEST_CASE("uses run one way") {
    const std::map<std::string, Texts> may_use{
        {"runtime", {}},
        {"core", {"process"}},
        {"ecs", {}},
        {"expr", {"core"}},
        {"process", {}},
        {"map", {"core", "runtime", "expr"}},
        {"bt", {"core", "expr"}},
        {"owl", {"core", "expr", "process", "bt"}},
        {"fsm", {"core", "expr", "bt", "owl"}},
        {"aitest", {"core", "expr", "bt", "owl", "fsm"}},
        {"why", {"core", "expr", "bt", "owl", "fsm", "aitest"}},
        {"sim", {"core", "bt", "owl", "fsm"}},
        {"stats", {"core", "sim"}},
        {"batch", {"core", "expr", "process", "bt", "owl", "fsm", "sim", "stats"}},
        {"replay", {"core", "bt", "fsm", "sim", "stats", "batch"}},
        {"pacman", {"core", "ecs", "expr", "map", "bt", "fsm", "sim"}},
        {"draw", {"core", "map", "bt", "fsm", "sim", "stats", "replay", "why"}},
        {"report", {"core", "map", "bt", "owl", "fsm", "sim", "stats", "batch", "replay", "draw"}},
        {"cli", {"core", "process", "map", "bt", "owl", "aitest", "sim", "stats", "batch", "replay", "report"}}};
    Texts breaches;
    each_library_line([&](const std::string& folder, const std::string& path, const std::string& line) {
        if (!line.starts_with("#include \"mazekit/")) return;
        const std::string used = split(line, '/')[1];
        // Anything may use the runtime. A lone tree runs as a machine, though its public header is among the trees'.
        if ((used == "runtime" && folder != "ecs") || path.ends_with("/bt/behaviour.hpp")) return;
        if (used != folder && !contains(may_use.at(folder), used)) breaches.push_back(path + ": " + line);
    });
    CHECK(breaches == Texts{});
}

TEST_CASE("so do those among a folder's own folders") {
    const std::string own = "the files in no sub-folder";
    const std::map<std::string, Texts> orders{
        {"map", {"model", "formats", "legend", "load", "world", "moves", "solve", "checks", "diff", "init", own}},
        {"batch", {own, "external", "gates", "plan", "rows", "play", "compare", "tune"}}};
    Texts breaches;
    each_library_line([&](const std::string& folder, const std::string& path, const std::string& line) {
        if (!orders.contains(folder) || !line.starts_with("#include \"mazekit/" + folder + '/')) return;
        const Texts& order = orders.at(folder);
        const auto rank = [&](const std::string& file) {
            const Texts parts = split(file, '/');
            return index_of(order, parts.size() > 3 ? parts[2] : own).value();
        };
        if (rank(line) > rank(relative_path(path, source_path("lib")))) breaches.push_back(path + ": " + line);
    });
    CHECK(breaches == Texts{});
}

TEST_CASE("the solver knows no direction or grid, but for crates") {
    Texts breaches;
    each_library_line([&](const std::string&, const std::string& path, const std::string& line) {
        if (!has(path, "/map/solve/") || has(path, "/crates/")) return;
        if (has(line, "Direction") || has(line, "grid") || has(line, "around(")) breaches.push_back(path + ": " + line);
    });
    CHECK(breaches == Texts{});
}

TEST_CASE("only cli prints or sees CLI11, only it and process read a clock, and only process exits") {
    const std::map<std::string, Texts> only_in{{"<CLI/", {"cli"}},
                                               {"fmt::print", {}},
                                               {"<iostream>", {}},
                                               {"Stream::output", {"cli"}},
                                               {"::now()", {"cli", "process"}},
                                               {"std::exit(", {"process"}},
                                               {"std::abort(", {}}};
    Texts breaches;
    each_library_line([&](const std::string& folder, const std::string& path, const std::string& line) {
        for (const auto& [word, folders] : only_in) {
            if (has(line, word) && !contains(folders, folder)) breaches.push_back(path + ": " + line);
        }
        if (path.ends_with(".hpp") && !path.ends_with("draw/xml.hpp") &&
            (has(line, "<fmt/") || has(line, "<nlohmann/") || has(line, "<CLI/")))
            breaches.push_back(path + ": " + line);
    });
    CHECK(breaches == Texts{});
}

TEST_CASE("only process/ and the terminal's raw mode know the operating system") {
    // The standard library's headers have no ending, so any other is a known library's or the system's.
    const Texts portable{"<CLI/",       "<boost/",   "<fmt/",         "<nlohmann/",   "<cgif.h>",      "<gif_lib.h>",
                         "<httplib.h>", "<pcre2.h>", "<pugixml.hpp>", "<utf8proc.h>", "<xxhash.h>",    "<zlib.h>",
                         "<zstd.h>",    "<stb/",     "<webp/",        "<agg_",        "<xmmintrin.h>", "<std"};
    const Texts telltales{"<csignal>", "_WIN32", "__linux__", "__APPLE__", "\"/proc", "\"/dev"};
    Texts breaches;
    Findings findings;
    for (const FoundFile& file :
         walk({{source_path("lib/mazekit"), source_path("tools")}, {"process", "raw_mode_*"}}, findings)) {
        if (!file.path.ends_with("pp")) continue;
        for (const std::string& line : split(read(file.path), '\n')) {
            const auto is_in_line = [&](const std::string& part) { return has(line, part); };
            const bool is_foreign =
                line.starts_with("#include <") && has(line, ".h") && std::ranges::none_of(portable, is_in_line);
            if (is_foreign || std::ranges::any_of(telltales, is_in_line)) breaches.push_back(file.path + ": " + line);
        }
    }
    CHECK(breaches == Texts{});
}

}  // namespace
}  // namespace mazekit::test
