#include <fmt/format.h>

#include "mazekit/core/error.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/fsm/diff.hpp"
#include "mazekit/owl/owlbtrc.hpp"
#include "mazekit/owl/resolve.hpp"
#include "mazekit/owl/starter.hpp"
#include "mazekit/owl/tree_files.hpp"
#include "support/sketch.hpp"

namespace mazekit::test {
namespace {

/// The starting project, with a leaf Move and an abstract Base.
struct Project : Sandbox {
    Project() {
        Json project = json(read(owl::create_project("")));
        project.set(
            "nodes",
            Json(project["nodes"]).push(json(R"({"name": "Base", "isAbstract": true})")).push(json(R"({"name": "Move",
            "description": "To {{ Target }} at {{Speed}} {{ a | b }}",
            "properties": [{"name": "Target", "type": "string"}, {"name": "Speed", "type": "number", "min": 0, "default": 50}]})")));
        write("owl-bt.json", to_text(project));
    }

    static void plant(const std::string& path, const Sketch& tree) { write(path, to_text(tree.json)); }

    static Findings check_all() {
        Findings findings;
        owl::Workspace workspace;
        owl::check_tree_files({{"."}}, workspace, 2, findings);
        return findings;
    }

    static Texts broken_by(const Sketch& tree) {
        plant("tree.json", tree);
        return rules_of(check_all());
    }

    static Json resolved(const Sketch& tree, bool inline_subtrees) {
        plant("tree.json", tree);
        owl::Workspace workspace;
        return owl::resolve(owl::read_whole_tree("tree.json", workspace), inline_subtrees);
    }
};

Sketch subtree(const std::string& path) { return Sketch("SubTree").with("Tree", path); }
Sketch inside(const Sketch& child) { return {"Sequence", {child}}; }

TEST_CASE_FIXTURE(Project, "each mistake in a tree has its rule") {
    for (const auto& [tree, rule] : std::vector<std::pair<Sketch, std::string>>{
             {"Mvoe", "unknown-type"},
             {Sketch("Move").under("Move"), "unknown-type"},
             {"Base", "abstract-type"},
             {Sketch("Move", {"Move"}), "leaf-has-children"},
             {Sketch("Move").with("Speed", "fast"), "bad-value"},
             {Sketch("Move").with("Speed", -1), "bad-value"},
             {Sketch("Parallel", {"Move"}).with("Policy", "Any"), "bad-value"},
             {Sketch("Move").served_by(
                  Sketch("SetBlackboardValue").with("Field", "n").with("Expression", "1").key("firstTickTime", -1)),
              "bad-value"},
             {Sketch("Move").with("Sped", 1), "unknown-property"},
             {Sketch("Move").key("decorators", 1), "bad-shape"},
             {Sketch("Move").under(when("a = 1")), "bad-expression"},
             {Sketch("Move").under(when("2 < a <= 8")), "bad-expression"},
             {Sketch("Move").under(Sketch("Loop").with("Count", 2.5)), "bad-value"},
             {Sketch("Move").under("IsBlackboardValueSet"), "bad-value"},
             {Sketch("SetBlackboardValue").with("Expression", "1"), "bad-value"},
             {Sketch("Move").key("Decorators", Json::array()), "misspelt-key"},
             {Sketch("Move").key("children", Json::array()), "misspelt-key"},
             {Sketch("Move").under(when("a").key("periodc")), "misspelt-key"},
             {Sketch("Move").key("params", Json::object()), "misspelt-key"},
             {"Selector", "empty-composite"},
             {subtree("none.json"), "missing-subtree"},
             {subtree("owl-bt.json"), "missing-subtree"},
             {Sketch("SubTree").with("Tree", 5), "bad-value"},
             {Sketch("Sequence", {"Selector", "Move"}), "empty-composite"},
             {subtree("tree.json"), "subtree-cycle"},
             {Sketch("Selector", {Sketch("Move").under("Success"), "Move"}), "unreachable-node"},
             {Sketch("Sequence", {Sketch("Move").under("Loop"), "Move"}), "unreachable-node"}}) {
        INFO(to_text(tree.json));
        CHECK(broken_by(inside(tree)) == Texts{rule});
    }
}

TEST_CASE_FIXTURE(Project, "a null value is not set, and a condition makes a later child reachable") {
    CHECK(broken_by(Sketch("Move").with("Speed", nullptr)) == Texts{});
    CHECK(broken_by(Sketch("Selector", {Sketch("Succeed").under(when("a")), "Move"})) == Texts{});
}

TEST_CASE_FIXTURE(Project, "a bad value also points at the limit that it breaks") {
    write("tree.json", "{\"type\": \"Move\",\n \"properties\": [{\"name\": \"Speed\", \"value\": -1}]}");
    CHECK(places(check_all()) == Texts{"bad-value 2:44"});
    CHECK(has(messages(check_all()), "at least 0 (owl-bt.json:1)"));
}

TEST_CASE_FIXTURE(Project, "a walk passes over other JSON, but reports what does not parse") {
    write("package.json", R"({"type": "module"})");
    CHECK(check_all().empty());
    write(".notes.json", "{");
    plant("oddly.test.json", inside("Mvoe"));
    CHECK(rules_of(check_all()) == Texts{"json-syntax", "unknown-type"});
}

TEST_CASE_FIXTURE(Sandbox, "each tree belongs to its nearest project, and a broken one is reported without its trees") {
    write("a/owl-bt.json", R"({"nodes": [{"name": "A", "isComposite": true}]})");
    write("a/b/owl-bt.json", R"({"nodes": [{"name": "B", "base": "A"}]})");
    for (const char* path : {"tree.json", "a/tree.json", "a/b/tree.json"}) Project::plant(path, Sketch("A", {"Z"}));
    CHECK(rules_of(Project::check_all()) == Texts{"missing-base", "unknown-type", "no-project"});
}

TEST_CASE_FIXTURE(Project, "a tree with its subtrees may have 1,000,000 nodes, and no more") {
    plant("part.json", Sketch("Sequence", std::vector<Sketch>(999, "Move")));
    std::vector<Sketch> uses(999, subtree("part.json"));
    CHECK(broken_by(Sketch("Sequence", uses)) == Texts{});
    uses.emplace_back("Move");
    CHECK(broken_by(Sketch("Sequence", uses)) == Texts{"too-large"});
}

TEST_CASE_FIXTURE(Project, "subtrees that double 80 times are refused once") {
    for (int number = 0; number < 80; ++number)
        plant(fmt::format("{}.json", number),
              Sketch("Sequence", std::vector(2, subtree(fmt::format("{}.json", number + 1)))));
    plant("80.json", "Move");
    CHECK(rules_of(check_all()) == Texts{"too-large"});
}

TEST_CASE_FIXTURE(Project, "resolve fills in defaults in declared order, renders descriptions and keeps unknown keys") {
    CHECK(resolved(Sketch("Move").with("Target", "door").key("x", 1), false) ==
          json(R"({"type": "Move", "x": 1, "description": "To door at 50 {{ a | b }}",
        "properties": [{"name": "Target", "value": "door"}, {"name": "Speed", "value": 50}]})"));
}

TEST_CASE_FIXTURE(Project, "an inlined subtree takes its node's place, inside that node's decorators") {
    plant("parts/move.json", Sketch("Move").under("Success"));
    const Json child = resolved(inside(subtree("parts/move.json").under("Invert")), true)["childNodes"].items()[0];
    CHECK(child["type"] == Json("Move"));
    CHECK(collect(child["decorators"].items(), [](const Json& each) { return each["type"].text(); }) ==
          Texts{"Invert", "Success"});
}

TEST_CASE_FIXTURE(Project, "diff finds the nodes that an edit to the project changes, and edits to trees") {
    plant("old/tree.json", Sketch("Sequence", {"Move", Sketch("Move").with("Speed", 1), "Move"}));
    plant("new/tree.json", Sketch("Sequence", {"Fail", "Move", Sketch("Move").with("Speed", 1), "Move"}));
    run(R"(cp owl-bt.json old; sed 's/"default":50/"default":80/' owl-bt.json > new/owl-bt.json)");
    owl::Workspace workspace;
    const std::vector<owl::Change> changes = fsm::diff_folders("old", "new", {}, workspace, 1).changes;
    CHECK(collect(changes, &owl::Change::what) == Texts{"Move.Speed 50 -> 80", "Fail added"});
    CHECK(changes[0].places.size() == 2);
    CHECK(fsm::diff_folders("old", "old", {}, workspace, 1).changes.empty());
}

TEST_CASE_FIXTURE(Project, "keys of the user's own, and null for a list, are no mistake") {
    Sketch tree = "Move";
    for (const char* key :
         {"x", "id", "game", "note", "tags", "_comment", "childNodes", "decorators", "services", "properties"})
        tree = tree.key(key, nullptr);
    CHECK(broken_by(tree) == Texts{});
}

TEST_CASE_FIXTURE(Project, "JSON that is passed over is listed") {
    write("empty.json", "{}");
    write("capital.json", R"({"Type": "Move"})");
    CHECK(run("mazekit-tree check .").says("capital.json, empty.json"));
}

TEST_CASE_FIXTURE(Sandbox, "in a project too large to search, a slip in a type's name still gets its hint") {
    Json types = Json::array({json(R"({"name": "MoveTo"})")});
    for (int number = 0; number < 500; ++number) types.push(Json::object({{"name", fmt::format("Type{}", number)}}));
    write("owl-bt.json", to_text(Json::object({{"nodes", types}})));
    for (const char* slip : {"Moveto", "oveTo", "MvoeTo", "MoveToo", "NoveTo"}) {
        Project::plant("tree.json", Sketch(slip).key("childNodes", Json::array()));
        CHECK(has(messages(Project::check_all()), R"(did you mean "MoveTo")"));
    }
}

TEST_CASE_FIXTURE(Project,
                  "diff finds what the project changes in a tree whose file is the same, also through subtrees") {
    plant("old/tree.json", Sketch("Sequence", {"Move", Sketch("Move").with("Speed", 1), subtree("parts/move.json")}));
    plant("old/parts/move.json", "Move");
    run(R"(cp owl-bt.json old; cp -r old new; sed 's/"default":50/"default":80/' owl-bt.json > new/owl-bt.json)");
    for (const Texts& exclude : {Texts{}, Texts{"parts"}}) {
        owl::Workspace workspace;
        const std::vector<owl::Change> changes = fsm::diff_folders("old", "new", exclude, workspace, 1).changes;
        REQUIRE(collect(changes, &owl::Change::what) == Texts{"Move.Speed 50 -> 80"});
        CHECK(changes[0].places.size() == 2);
    }
}

TEST_CASE_FIXTURE(Project, "diff takes an error for new unless it was at the same place, wherever that has moved") {
    const auto speeds = [](const std::vector<Json>& values) {
        return Sketch("Sequence",
                      collect(values, [](const Json& value) { return Sketch("Move").with("Speed", value); }));
    };
    const auto new_errors = [&](const Sketch& after) {
        plant("new/tree.json", after);
        owl::Workspace workspace;
        return messages(fsm::diff_folders("old", "new", {}, workspace, 1).new_errors);
    };
    plant("old/tree.json", speeds({-12, 3}));
    CHECK(has(new_errors(speeds({7, -99})), "-99"));
    CHECK(new_errors(speeds({5, 3, -12})).empty());
    CHECK(has(new_errors(speeds({-12, 3, -12})), "-12"));
}

TEST_CASE_FIXTURE(Sandbox, "diff compares machines, however their states are nested") {
    write("old/a.fsm.json", R"({"inputs": ["d"], "params": {"Range": 8}, "initial": "A", "states": {
        "A": {"transitions": [{"to": "B", "when": "d < Range"}, {"to": "C", "when": "d > 20"}]}, "B": {}, "C": {}}})");
    write("new/a.fsm.json", R"({"inputs": ["d"], "params": {"Range": 3}, "initial": "A", "comment": "new", "states": {
        "A": {"transitions": [{"to": "C", "when": "d > 20"}, {"to": "B", "when": "d <= Range", "set": {"n": "1"}}]},
        "P": {"initial": "B", "states": {"B": {"transitions": []}}}, "C": {"tree": "none.json"}}})");
    owl::Workspace workspace;
    const auto [changes, new_errors] = fsm::diff_folders("old", "new", {}, workspace, 1);
    CHECK(collect(changes, &owl::Change::what) ==
          Texts{"params.Range 8 -> 3", "A -> B moved later", R"(A -> B set (not set) -> "n = 1")",
                R"(A -> B when "d < Range" -> "d <= Range")", R"(B.parent (not set) -> "P")",
                R"(C.tree (not set) -> "none.json")", "P added"});
    CHECK(rules_of(new_errors) == Texts{"missing-subtree"});
}

TEST_CASE_FIXTURE(Sandbox, "an .owlbtrc may have comments, or be lines of settings") {
    for (const char* text :
         {"{\n  // mine\n  \"x\": \"a//\\\"b\", /* or\n 80 */ \"port\": \"81\"}", "; mine\nport = 81 # or 80\n"}) {
        write(".owlbtrc", text);
        CHECK(owl::read_owlbtrc(".owlbtrc")["port"] == Json("81"));
    }
}

TEST_CASE("a text that runs past its line is reported there, whatever the next is indented by") {
    Findings findings;
    parse_document(make_source("a.json", "{\n\t\"type\": \"Move\n\t\t}", findings), findings);
    CHECK(places(findings) == Texts{"json-syntax 2:15"});
}

TEST_CASE_FIXTURE(Sandbox, "the starting project's icons are all in owl-bt's Font Awesome 5") {
    const Texts known = split(
        "arrow-right bars bolt check clock exchange-alt filter forward hourglass-half pencil-alt percent question "
        "random "
        "redo search sitemap snowflake sync table thumbs-down thumbs-up times",
        ' ');
    const Json project = json(read(owl::create_project("")));
    for (const auto& [list, types] : project.members()) {
        for (const Json& type : types.items()) CHECK(contains(known, type["icon"].text()));
    }
}

TEST_CASE("a tree is saved with its properties as a list, and without empty lists") {
    CHECK(
        owl::in_saved_form(json(
            R"({"type": "A", "properties": {"p": 1}, "services": [], "childNodes": [{"type": "B", "properties": []}]})")) ==
        json(R"({"type": "A", "properties": [{"name": "p", "value": 1}], "childNodes": [{"type": "B"}]})"));
}

}  // namespace
}  // namespace mazekit::test
