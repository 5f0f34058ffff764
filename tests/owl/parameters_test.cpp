#include "mazekit/core/ranges.hpp"
#include "mazekit/fsm/read.hpp"
#include "mazekit/owl/resolve.hpp"
#include "mazekit/owl/tree_files.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

/// attack.json waits for its Windup, and then hits for the machine's Power.
struct Attacks : Sandbox {
    Attacks() {
        write("owl-bt.json", R"({"nodes": [{"name": "Sequence", "isComposite": true},
            {"name": "Wait", "properties": [{"name": "Seconds", "type": "number"}]},
            {"name": "Check", "properties": [{"name": "Expression", "type": "string"}]},
            {"name": "Hit", "properties": [{"name": "Damage", "type": "number", "max": 20}]},
            {"name": "SubTree", "properties": [{"name": "Tree", "type": "string"}]},
            {"name": "Attack", "base": "SubTree",
             "properties": [{"name": "Tree", "default": "attack.json"}, {"name": "Windup", "type": "number"}]}]})");
        write("attack.json", R"({"type": "Sequence", "params": {"Windup": 1}, "childNodes": [
            {"type": "Wait", "properties": {"Seconds": "{{ Windup }}"}}, {"type": "Hit", "properties": {"Damage": "{{Power}}"}}]})");
        machine(R"("A": {"tree": "attack.json"})");
    }

    /// The states are on line 2.
    static void machine(const std::string& states, int power = 5) {
        write("a.fsm.json", R"({"params": {"Power": )" + std::to_string(power) +
                                "}, \"initial\": \"A\", \"states\": {\n" + states + "}}");
    }

    static fsm::MachinePtr read_it() {
        Findings findings;
        owl::Workspace workspace;
        fsm::MachinePtr read = fsm::read_machine("a.fsm.json", workspace, findings);
        REQUIRE(messages(findings) == "");
        return read;
    }

    /// For each state, the value that its tree's first leaf gets.
    static Texts windups(const fsm::Machine& read, const bt::Properties& settings = {}) {
        Findings findings;
        const fsm::Resolved resolved = read.resolve(settings, findings);
        CHECK(findings.empty());
        return collect(resolved.trees, [](const bt::Tree* tree) {
            while (tree->root.subtree != nullptr) tree = tree->root.subtree;
            return tree->root.children.at(0).property("Seconds")->value.shown();
        });
    }

    static Texts found_by(const std::string& tool) { return run(tool + " check . --format json").findings(); }
};

TEST_CASE_FIXTURE(Attacks,
                  "a parameter is what was passed, or else its setting, or else its default; also in a replay") {
    write("derived.json", R"({"type": "Attack", "properties": {"Windup": 3}})");
    write("plain.json",
          R"({"type": "SubTree", "params": {"Own": 4}, "properties": {"Tree": "attack.json", "Windup": "{{ Own }}"}})");
    machine(
        R"("A": {"tree": "attack.json"}, "B": {"tree": "attack.json", "with": {"Windup": 2}}, "C": {"tree": "derived.json"},
               "D": {"tree": "plain.json"}, "E": {"tree": "plain.json", "with": {"Own": "{{ Power }}"}})");
    const fsm::MachinePtr source = read_it();
    const Document saved = made_document("replay", fsm::to_standalone(*source));
    Findings findings;
    const fsm::MachinePtr stored = fsm::from_standalone(
        saved, saved.root, {[](bt::Kind, const std::string& type) { return type == "Hit"; }}, findings);
    REQUIRE(messages(findings) == "");
    for (const fsm::MachinePtr& each : {source, stored}) {
        CHECK(windups(*each) == Texts{"1", "2", "3", "4", "5"});
        CHECK(windups(*each, {{"Windup", 7.0}, {"Power", 9.0}}) == Texts{"7", "2", "3", "4", "9"});
    }
    CHECK(found_by("mazekit-tree") == Texts{});
}

TEST_CASE_FIXTURE(Attacks, "a value that its property or built-in refuses is an error where it is passed") {
    machine(R"("A": {"tree": "attack.json", "with": {"Windup": -1}})");
    CHECK(found_by("mazekit-fsm") == Texts{"bad-value a.fsm.json:2:49"});
    machine(R"("A": {"tree": "attack.json"})", 21);
    CHECK(found_by("mazekit-fsm") == Texts{"bad-value a.fsm.json:1:22"});
    write("use.json", R"({"type": "SubTree", "properties": {"Tree": "attack.json", "Windup": "long"}})");
    CHECK(found_by("mazekit-tree") == Texts{"bad-value use.json:1:69"});
}

TEST_CASE_FIXTURE(Attacks, "what is passed must be declared, and a placeholder must name something") {
    machine(R"("A": {"tree": "attack.json", "with": {"Windpu": 1}})");
    CHECK(run("mazekit-fsm check .").says(R"(did you mean "Windup"? [unknown-name])"));
    write("use.json", R"({"type": "SubTree", "properties": {"Tree": "attack.json", "Windpu": 1}})");
    CHECK(run("mazekit-tree check .").says(R"(did you mean "Windup"? [unknown-property])"));

    write("a.fsm.json", R"({"initial": "A", "states": {"A": {"tree": "attack.json"}}})");
    CHECK(found_by("mazekit-fsm") == Texts{"unknown-name attack.json:2:115"});
    CHECK(contains(found_by("mazekit-tree"), "unknown-name attack.json:2:115"));
}

TEST_CASE_FIXTURE(Attacks, "an inlined subtree has its values spelled out, in expressions too") {
    write("near.json", R"({"type": "Check", "params": {"Range": 1, "Mood": "calm"},
                           "properties": {"Expression": "d-Range < Ranges && mood == Mood && 'Range' != x.Range"}})");
    write("use.json", R"({"type": "SubTree", "properties": {"Tree": "near.json", "Range": -2}})");
    owl::Workspace workspace;
    CHECK(owl::resolve(owl::read_whole_tree("use.json", workspace), true) == json(R"({"type": "Check", "properties":
        [{"name": "Expression", "value": "d-(-2) < Ranges && mood == 'calm' && 'Range' != x.Range"}]})"));
}

TEST_CASE("in a replay's tree without parameters, braces are only text") {
    const Document saved =
        made_document("replay", json(R"({"trees": [{"type": "Say", "properties": {"Line": "{{ Power }}"}}],
        "machine": {"params": {"Power": 1}, "initial": "A", "states": {"A": {"tree": "0"}}}})"));
    Findings findings;
    const fsm::MachinePtr stored = fsm::from_standalone(saved, saved.root, {}, findings);
    CHECK(stored->resolve({}, findings).trees[0]->root.property("Line")->value.text() == "{{ Power }}");
}

}  // namespace
}  // namespace mazekit::test
