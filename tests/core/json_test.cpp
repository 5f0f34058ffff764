#include <fmt/format.h>

#include "mazekit/core/json_difference.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/runtime/random.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

Findings parsing(const std::string& text) {
    Findings findings;
    parse_document(make_source("a.json", text, findings), findings);
    return findings;
}

Json any_json(Random& random, int depth) {
    Json::Array items;
    const std::uint32_t kind = random.pick(depth > 0 ? 6 : 4);
    for (std::uint32_t left = kind > 3 ? random.pick(5) : 0; left > 0; --left)
        items.push_back(any_json(random, depth - 1));
    if (kind == 4) return items;
    Json object = Json::object();
    for (const Json& item : items) object.set("k\"" + std::to_string(random.pick(9)), item);
    return std::array<Json, 6>{
        nullptr, random.pick(2) == 0, (random.fraction() - 0.5) * 1e9, "é\n\\\x01😀", {}, object}[kind];
}

TEST_CASE("JSON keeps the order of keys and the spelling of numbers") {
    const std::string text = R"({"z":1,"a":1.0,"big":12345678901234567890123,"e":1E3,"neg":-0.50})";
    CHECK(to_text(json(text)) == text);
}

TEST_CASE("the JavaScript style is JSON.stringify's") {
    CHECK(to_text(json(R"({"a":[1.0,1e21,1e-7,0.000001,1E3,[],{}]})"), json_style::javascript) ==
          "{\n\t\"a\": [\n\t\t1,\n\t\t1e+21,\n\t\t1e-7,\n\t\t0.000001,\n\t\t1000,\n\t\t[],\n\t\t{}\n\t]\n}");
}

TEST_CASE("the JavaScript style rounds no number") {
    for (const char* number : {"18446744073709551615", "-9007199254740993", "0.10000000000000000001", "1e-400"})
        CHECK(to_text(json(number), json_style::javascript) == number);
}

TEST_CASE("any value reads back as it was written, at the size that was promised") {
    Random random;
    for (int round = 0; round < 300; ++round) {
        const Json value = any_json(random, 4);
        for (const JsonStyle style : {json_style::line, json_style::pretty, json_style::javascript}) {
            CHECK(json(to_text(value, style)) == value);
            CHECK(text_size(value, style) == to_text(value, style).size());
        }
    }
}

TEST_CASE("a value knows its line, and its column in characters") {
    Findings findings;
    const Document document =
        *parse_document(make_source("a.json", "\xEF\xBB\xBF{\r\n \"ключ\": [10, {\"b\": null}]}", findings), findings);
    const auto where = [&](const Json& value) {
        return std::pair(document.at(value).locate().line, document.at(value).locate().column);
    };
    const Json& list = document.root["ключ"];
    CHECK(where(document.root) == std::pair<std::size_t, std::size_t>(1, 1));
    CHECK(where(list) == std::pair<std::size_t, std::size_t>(2, 10));
    CHECK(where(list.items()[1]["b"]) == std::pair<std::size_t, std::size_t>(2, 21));
}

TEST_CASE("each common mistake in JSON is named where it is") {
    for (const auto& [text, place, cause] :
         std::vector<std::array<std::string, 3>>{{"", "1:1", "empty"},
                                                 {"[1,\n]", "2:1", "remove the comma"},
                                                 {"{\n  // why\n}", "2:3", "comments"},
                                                 {"{'a': 1}", "1:2", "double quotes"},
                                                 {"{“a”: 1}", "1:2", "straight"},
                                                 {"{\"a\": [1", "1:9", "ends too soon"}}) {
        CHECK(places(parsing(text)) == Texts{"json-syntax " + place});
        CHECK(has(messages(parsing(text)), cause));
    }
}

TEST_CASE("a repeated key is a warning, and the later value wins in the earlier's place") {
    CHECK(places(parsing(R"({"a":1,"b":2,"a":3})")) == Texts{"duplicate-key 1:18"});
    CHECK(to_text(json(R"({"a":1,"b":2,"a":3})")) == R"({"a":3,"b":2})");
}

TEST_CASE("JSON may be 512 deep and have 10,000 keys, and no more") {
    const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
    const auto keyed = [](int keys) {
        std::string text = "{\"0\":0";
        for (int key = 1; key < keys; ++key) text += fmt::format(",\"{}\":0", key);
        return text + "}";
    };
    CHECK(parsing(nested(512)).empty());
    CHECK(places(parsing(nested(513))) == Texts{"too-large 1:513"});
    CHECK(rules_of(parsing(nested(1'000'000))) == Texts{"too-large"});
    CHECK(parsing(keyed(10'000)).empty());
    CHECK(has(messages(parsing(keyed(10'001))), "10,000 keys"));
}

TEST_CASE("changing a copy leaves the original") {
    const Json original = json(R"({"a":[1]})");
    Json copy = original;
    copy.set("a", Json(copy["a"]).push(2));
    CHECK(to_text(original) == R"({"a":[1]})");
    CHECK(to_text(copy) == R"({"a":[1,2]})");
}

TEST_CASE("the first difference is the smallest part that differs") {
    const Json left = json(R"({"a":1,"n":[{"x":1},{"x":2}]})"), right = json(R"({"n":[{"x":1.0},{"x":3}],"a":1})");
    CHECK(first_difference(left, right)->way() == "n[1].x");
    CHECK_FALSE(first_difference(left, left));
}

}  // namespace
}  // namespace mazekit::test
