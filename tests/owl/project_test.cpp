#include <fmt/format.h>

#include "mazekit/core/text.hpp"
#include "mazekit/owl/check_project.hpp"
#include "mazekit/owl/explain.hpp"
#include "mazekit/owl/pattern.hpp"
#include "mazekit/owl/project.hpp"
#include "mazekit/runtime/random.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

struct Read {
    Findings findings;
    owl::ProjectPtr project;

    explicit Read(const std::string& text)
        : project(owl::read_project(*parse_document(make_source("owl-bt.json", text, findings), findings), findings)) {
        if (project) owl::check_project(*project, owl::ValueRules(*project), findings);
    }
};

std::string with_nodes(const std::string& types) { return R"({"nodes": [)" + types + "]}"; }

std::string last_flattened(const std::string& types) {
    return to_text(owl::flatten(*Read(with_nodes(types)).project)["nodes"].items().back());
}

TEST_CASE("bases are laid in order and then the type, unknown keys too, but never isAbstract") {
    const Json flat = json(
        last_flattened(R"({"name": "A", "isAbstract": true, "icon": "a", "x": 1.50, "y": 1}, {"name": "B", "icon": "b"},
                                             {"name": "C", "base": ["A", "B"], "y": 2})"));
    CHECK(flat == json(R"({"name": "C", "base": ["A", "B"], "icon": "b", "x": 1.5, "y": 2, "properties": []})"));
    CHECK(flat["x"].spelling() == "1.50");
}

TEST_CASE("properties merge by name and stay where they first appeared") {
    CHECK(
        json(last_flattened(
            R"({"name": "A", "properties": [{"name": "p", "type": "number", "default": 1}, {"name": "q", "type": "bool"}]},
                                 {"name": "B", "base": "A", "properties": [{"name": "r", "type": "bool"}, {"name": "p", "default": 2}]})"))
            ["properties"] ==
        json(
            R"([{"name": "p", "type": "number", "default": 2}, {"name": "q", "type": "bool"}, {"name": "r", "type": "bool"}])"));
}

TEST_CASE("a type with no base is unchanged, and of two with one name the later stands in the earlier's place") {
    CHECK(last_flattened(R"({"name":"A","base":[]})") == R"({"name":"A","base":[]})");
    const Read read(with_nodes(R"({"name": "A"}, {"name": "B"}, {"name": "A", "icon": "x"})"));
    CHECK(owl::flatten(*read.project) == json(with_nodes(R"({"name": "A", "icon": "x"}, {"name": "B"})")));
    CHECK(rules_of(read.findings) == Texts{"duplicate-type"});
}

TEST_CASE("concrete drops abstract types and bases") {
    const Read read(with_nodes(R"({"name": "B", "base": "A"}, {"name": "A", "isAbstract": true})"));
    CHECK(owl::flatten(*read.project, true) == json(with_nodes(R"({"name": "B", "properties": []})")));
}

TEST_CASE("flattening twice equals flattening once") {
    Random random;
    for (int round = 0; round < 200; ++round) {
        Json::Array types;
        for (std::uint32_t number = 0; number < 8; ++number) {
            Json type =
                Json::object({{"name", std::to_string(number)}, {"key" + std::to_string(random.pick(3)), number}});
            for (std::uint32_t left = number > 0 ? random.pick(4) : 0; left > 0; --left)
                type.set("base", Json(type["base"]).push(std::to_string(random.pick(number))));
            for (std::uint32_t left = random.pick(3); left > 0; --left) {
                type.set("properties", Json(type["properties"])
                                           .push(Json::object({{"name", std::to_string(random.pick(4))},
                                                               {left == 1 ? "min" : "default", number}})));
            }
            if (random.pick(3) == 0) type.set("isAbstract", true);
            types.insert(types.begin() + random.pick(number + 1), type);
        }
        const std::string once = to_text(owl::flatten(*Read(to_text(Json::object({{"services", types}}))).project));
        CHECK(to_text(owl::flatten(*Read(once).project)) == once);
    }
}

TEST_CASE("what stops a flatten is located, and a cycle is spelled out") {
    const Read missing(with_nodes(R"({"name": "Move"}, {"name": "B", "base": "Mvoe"})")),
        circular(with_nodes(R"({"name": "A", "base": "B"}, {"name": "B", "base": "A"})"));
    CHECK(missing.project == nullptr);
    CHECK(places(missing.findings) == Texts{"missing-base 1:52"});
    CHECK(has(messages(missing.findings), "did you mean \"Move\""));
    CHECK(rules_of(circular.findings) == Texts{"base-cycle"});
    CHECK(has(messages(circular.findings), "A -> B -> A"));
    CHECK(places(Read(with_nodes(R"({"name": 1})")).findings) == Texts{"bad-shape 1:21"});
    CHECK(rules_of(Read(R"({"nodes": [{"name": "A"}], "services": [{"name": "B", "base": "A"}]})").findings) ==
          Texts{"missing-base"});
}

TEST_CASE("each mistake in a property has its rule, and one that heirs inherit is reported once") {
    for (const auto& [property, rule] : std::vector<std::array<std::string, 2>>{
             {R"("type": "numbr")", "unknown-property-type"},
             {R"("type": "enum")", "missing-values"},
             {R"("type": "number", "default": "abc")", "bad-default"},
             {R"("type": "number", "max": 1, "default": 2)", "bad-default"},
             {R"("type": "enum", "values": ["a"], "default": "b")", "bad-default"}}) {
        CHECK(rules_of(Read(with_nodes(R"({"name": "A", "properties": [{"name": "p", )" + property +
                                       R"(}]}, {"name": "B", "base": "A"})"))
                           .findings) == Texts{rule});
    }
    CHECK(rules_of(Read(R"({"types": {"T": {"type": "string", "pattern": "("}}})").findings) == Texts{"bad-pattern"});
    CHECK(rules_of(Read(with_nodes(R"({"name": "A", "description": "{{ Sped }} {{ a | b }}"})")).findings) ==
          Texts{"unknown-placeholder"});
}

TEST_CASE("a chain of 100,000 bases overflows no stack") {
    std::string types = R"({"name": "100000", "icon": "last"})";
    for (int number = 0; number < 100'000; ++number)
        types += fmt::format(R"(,{{"name":"{}","base":"{}"}})", number, number + 1);
    const Read read(with_nodes(types));
    CHECK(read.findings.empty());
    CHECK(read.project->list(bt::Kind::node).find("0")->resolved["icon"] == Json("last"));
}

TEST_CASE("a flattened project may come to 64 MiB, and no more") {
    const auto heirs = [](int count) {
        std::string types = R"({"name": "A", "icon": ")" + std::string(1 << 20, 'x') + "\"}";
        for (int number = 0; number < count; ++number) types += fmt::format(R"(,{{"name":"{}","base":"A"}})", number);
        return rules_of(Read(with_nodes(types)).findings);
    };
    CHECK(heirs(62) == Texts{});
    CHECK(heirs(63) == Texts{"too-large"});
}

TEST_CASE("explain credits each value to the type that gave it, and lists what it overrode") {
    const Read read(with_nodes(
        R"({"name": "A", "icon": "a"}, {"name": "B", "base": "A", "icon": "b"}, {"name": "C", "base": "B"})"));
    const owl::TypeList& nodes = read.project->list(bt::Kind::node);
    const owl::Origin icon = owl::explain(nodes, *nodes.find("C")).front();
    CHECK(icon.key == "icon");
    REQUIRE(icon.writers.size() == 2);
    CHECK(icon.writers[0].type->name() + icon.writers[1].type->name() == "BA");
}

TEST_CASE("a missing base's hint offers neither the type nor its heirs") {
    const Read read(
        with_nodes(R"({"name": "Move", "base": "Mover"}, {"name": "Movers", "base": "Move"}, {"name": "Z"})"));
    CHECK(messages(read.findings).ends_with(R"(nodes; use "Z")"));
}

TEST_CASE("null stands for a missing base or list") {
    const Read read(
        R"({"nodes": [{"name": "A", "base": null, "properties": null}, {"name": "B", "base": "A"}], "services": null})");
    CHECK(read.findings.empty());
}

TEST_CASE("a custom type's limits count, and a key that is ignored by a slip is a warning") {
    const auto broken_by = [](const std::string& custom, const std::string& property) {
        return rules_of(Read(R"({"types": {"T": {)" + custom +
                             R"(}}, "nodes": [{"name": "A", "properties": [{"name": "p", "type": "T", )" + property +
                             "}]}]}")
                            .findings);
    };
    CHECK(broken_by(R"("type": "number", "min": 0, "max": 9)", R"("default": 9)") == Texts{});
    CHECK(broken_by(R"("type": "number", "max": 9)", R"("default": 10)") == Texts{"bad-default"});
    CHECK(broken_by(R"("type": "number", "min": 0)", R"("default": -1, "min": -5)") == Texts{"bad-default"});
    CHECK(broken_by(R"("type": "number")", R"("Max": 1)") == Texts{"misspelt-key"});
    CHECK(broken_by(R"("type": "string", "max": 3)", R"("default": "")") == Texts{"misspelt-key"});
    CHECK(broken_by(R"("type": "string", "patern": "a")", R"("default": "")") == Texts{"misspelt-key"});
}

TEST_CASE("a pattern that backtracks badly is a finding, and not a hang") {
    const Read read(R"({"types": {"T": {"type": "string", "pattern": "(a+)+[bc]"}},
                        "nodes": [{"name": "A", "properties": [{"name": "p", "type": "T", "default": ")" +
                    std::string(60, 'a') + "\"}]}]}");
    CHECK(places(read.findings) == Texts{"bad-pattern 1:47"});
}

}  // namespace
}  // namespace mazekit::test
