#include <filesystem>

#include "mazekit/core/error.hpp"
#include "mazekit/core/image.hpp"
#include "mazekit/core/lines.hpp"
#include "mazekit/core/output.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/walk.hpp"
#include "support/images.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

Texts walked(const Selection& selection) {
    Findings findings;
    return collect(walk(selection, findings), &FoundFile::path);
}

TEST_CASE_FIXTURE(Sandbox, "a walk skips hidden folders, node_modules, linked folders and what is excluded") {
    for (const char* path : {"b/2", "a/1", "a/old/3", "a/x.bak", ".git/4", "a/node_modules/5"}) write(path, "");
    run("ln -s .. a/loop");
    CHECK(walked({{"."}, {"old", "*.bak"}}) == Texts{"a/1", "b/2"});
    CHECK(walked({{".git/4"}}) == Texts{".git/4"});
    CHECK_THROWS_AS(walked({{"c"}}), NotFound);
}

TEST_CASE_FIXTURE(Sandbox, "a merge conflict is found by all three of its markers") {
    const auto found_with = [](const std::string& text) {
        write("a", text);
        Findings findings;
        const SourcePtr source = read_source("a", findings);
        CHECK((source != nullptr) == findings.empty());
        CHECK(peek_source("a") != nullptr);
        return collect(findings.sorted(), [](const Diagnostic& each) {
            return std::string(each.rule.id) + ' ' + std::to_string(each.location.line);
        });
    };
    CHECK(found_with("<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main") == Texts{"merge-conflict 1"});
    CHECK(found_with("#<<<<<<< #\r\n<<<<<<< ours\r\n||||||| base\r\n=======\r\n>>>>>>> theirs\r\n") ==
          Texts{"merge-conflict 2"});
    CHECK(found_with("<<<<<<<\n=======\n>>>>>>>\n") == Texts{});
    CHECK(found_with("<<<<<<< @\n>>>>>>> .\n=======\n") == Texts{});
}

TEST_CASE_FIXTURE(Sandbox, "an image's size is read from its header") {
    write("a.gif", gif_header(300, 20));
    const ImageSize size = read_image_size("a.gif").value_or(ImageSize());
    CHECK(size.width == 300);
    CHECK(size.height == 20);
    write("cut.png", "\x89PNG\r\n");
    for (const char* path : {"cut.png", "missing.png", "."}) CHECK_FALSE(read_image_size(path));
}

TEST_CASE("a path is cut into its folder, stem and extension") {
    const auto parts = [](std::string_view path) {
        return Texts{folder_of(path), std::string(stem_of(path)), std::string(extension_of(path))};
    };
    CHECK(parts("a.b/c.fsm.json") == Texts{"a.b", "c.fsm", ".json"});
    CHECK(parts("/c") == Texts{"/", "c", ""});
    CHECK(parts("c.txt") == Texts{"", "c", ".txt"});
}

TEST_CASE("a glob matches a name, or the end of a path") {
    for (const char* glob :
         {"*.txt", "l?vel[0-9].*", "[!x]*", "old/*", "./a/*.txt", "**/old/level1.txt/", "a/**/l*", "*[[:digit:]]*"})
        CHECK_MESSAGE(matches_glob(glob, "a/old/level1.txt"), glob);
    for (const char* glob : {"*.TXT", "old", "ld/*", "level1", "[level1.txt", "level1.tx.", "[!l]*"})
        CHECK_FALSE_MESSAGE(matches_glob(glob, "a/old/level1.txt"), glob);
    CHECK(matches_glob("[a", "x/[a"));
    CHECK(matches_glob("\\[a\\]", "[a]"));
}

TEST_CASE_FIXTURE(Sandbox, "a file that two paths lead to is taken once") {
    write("a/1", "");
    CHECK(walked({{"a", "./a/1", real_path("a")}}).size() == 1);
}

TEST_CASE_FIXTURE(Sandbox, "an output takes its name only when it is whole") {
    write("out", "old");
    {
        OutputFile abandoned("out", Replace::anything);
        abandoned.write("half");
    }
    CHECK(read("out") == "old");
    CHECK(run("ls -A").out == "out\n");
}

TEST_CASE_FIXTURE(Sandbox, "an output goes through a link and keeps the file's mode") {
    run("echo old > real && chmod 640 real && ln -s real link");
    write("link", "new");
    CHECK(run("cat real; stat -c ' %a' real; readlink link").out == "new 640\nreal\n");
}

TEST_CASE_FIXTURE(Sandbox, "an output is never an input, under any name") {
    run("echo x > in && ln -s in soft && ln in hard");
    Findings findings;
    read_source("in", findings);
    for (const char* name : {"in", "./in", "soft", "hard"}) CHECK_THROWS_AS(write_file(name, ""), UsageError);
    CHECK(read("in") == "x\n");
}

TEST_CASE_FIXTURE(Sandbox, "a file may be 64 MiB, and no more") {
    Findings findings;
    write("big", std::string(64 << 20, ' '));
    CHECK(read_source("big", findings) != nullptr);
    std::filesystem::resize_file("big", (64 << 20) + 1);
    CHECK(read_source("big", findings) == nullptr);
    CHECK(rules_of(findings) == Texts{"too-large"});
}

TEST_CASE_FIXTURE(Sandbox, "lines are streamed without their marks and ends, and a bad one is located") {
    write("rows",
          "\xEF\xBB\xBF"
          "1\r\n\r\n" +
              std::string(100'000, ' ') + "2\n{");
    LineReader lines("rows");
    CHECK(lines.next() == "1");
    REQUIRE(lines.next());
    CHECK(lines.as_json() == Json(2));
    REQUIRE(lines.next());
    CHECK_THROWS_WITH(static_cast<void>(lines.as_json()),
                      "rows:4: not JSON: the file ends too soon; close its brackets");
    CHECK_FALSE(lines.next());
}

}  // namespace
}  // namespace mazekit::test
