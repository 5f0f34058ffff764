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

/// Such as "300x20", or "" if it is not known.
std::string size_of_image(const std::string& bytes) {
    write("image", bytes);
    const std::optional<ImageSize> size = read_image_size("image");
    return size ? std::to_string(size->width) + 'x' + std::to_string(size->height) : "";
}

TEST_CASE_FIXTURE(Sandbox, "a WebP's size is read from each of its three kinds of header") {
    using namespace std::string_literals;
    const std::string lossless = "RIFF\x1a\0\0\0WEBPVP8L\x0d\0\0\0\x2f\x2b\xc1\x04\x10"s;
    const std::string lossy = "RIFF\x6c\0\0\0WEBPVP8 \x60\0\0\0\xd0\x06\0\x9d\x01\x2a\x2c\x01\x14\0"s;
    const std::string extended = "RIFF\x96\0\0\0WEBPVP8X\x0a\0\0\0\x10\0\0\0\x2b\x01\0\x13\0\0"s;
    for (const std::string& header : {lossless, lossy, extended}) {
        CHECK(size_of_image(header) == "300x20");
        CHECK(size_of_image(header.substr(0, 22)) == "");
    }
}

TEST_CASE_FIXTURE(Sandbox, "an SVG's size is its width and height, or else its viewBox's") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"(width="64" height=" 32px ")", "64x32"},
        {R"(width="64.6" height="3.24e1" viewBox="0 0 1 1")", "65x32"},
        {R"(width="1in" height="25.4mm")", "96x96"},
        {R"(width="12pt" height="2pc")", "16x32"},
        {R"(viewBox="5,-5, 48  24")", "48x24"},
        {R"(width="auto" height="50%" viewBox="0 0 48 24")", "48x12"},
        {R"(width="96" viewBox="0 0 48 24")", "96x24"},
        {R"(width="100%" height="100%")", ""},
        {R"(width="2em" height="2")", ""},
        {R"(width="-2" height="2")", ""},
        {R"(width="1e300" height="2")", ""},
        {R"(viewBox="0 0 48")", ""},
        {"", ""}};
    for (const auto& [attributes, size] : cases) CHECK(size_of_image("<svg " + attributes + "/>") == size);

    const std::string start = R"(<?xml version="1.0"?><!-- a tile --><svg width="8" height="4")";
    CHECK(size_of_image(start + '>' + repeated("<g/>", 50'000) + "</svg>") == "8x4");
    CHECK(size_of_image(start) == "");
    CHECK(size_of_image(R"(<map width="8" height="4"/>)") == "");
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
