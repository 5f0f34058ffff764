#include "mazekit/fsm/read.hpp"

#include <fmt/format.h>

#include <map>

#include "mazekit/bt/description.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/limits.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/schema.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/fsm/names.hpp"
#include "mazekit/fsm/rules.hpp"

namespace mazekit::fsm {
namespace {

class MachineReader {
public:
    MachineReader(const Document& document, const std::string& folder, Machine& machine, Findings& findings)
        : document_(document), folder_(folder), machine_(machine), findings_(findings) {}

    void read() {
        const Json& root = document_.root;
        const std::size_t errors = findings_.errors();
        machine_.inputs = root["inputs"].texts();
        machine_.events = root["events"].texts();
        machine_.params = owl::read_values(root["params"], document_);
        for (bt::Property& param : machine_.params) param.placeholder.clear();
        read_states(root, std::nullopt);
        machine_.forest.link(findings_);
        const bool trees_are_whole = findings_.errors() == errors;
        if (trees_are_whole) check_size();

        check_declarations();
        machine_.set = read_set(root["set"]);
        machine_.initial = find_child(root["initial"], std::nullopt);
        machine_.any = read_transitions(root["any"], std::nullopt, true);
        for (std::size_t i = 0; i < machine_.states.size(); ++i) link_state(i);
        if (trees_are_whole) check_names(machine_, findings_);  // A tree that is missing may be what sets a name.
    }

private:
    [[nodiscard]] Spot at(const Json& value) const { return document_.at(value); }

    void read_states(const Json& outer, std::optional<std::size_t> parent) {
        for (const auto& [name, written] : outer["states"].members()) {
            const std::size_t index = machine_.states.size();
            if (const auto [earlier, is_new] = positions_.emplace(name, index); !is_new) {
                findings_.add(
                    rules::duplicate_state, at(written),
                    fmt::format("{} is already a state, on line {}; names are unique in a machine, so rename one",
                                quote(name), machine_.states[earlier->second].spot.locate().line));
            }
            check_shape(name, written);
            State state{.name = name,
                        .spot = at(written),
                        .parent = parent,
                        .has_history = written["history"].boolean(),
                        .with = owl::read_values(written["with"], document_),
                        .set = read_set(written["set"])};
            if (const Json* tree = written.find("tree"))
                state.tree = machine_.forest.add(path_in(folder_, tree->text()), at(*tree), findings_);
            machine_.states.push_back(std::move(state));
            written_.push_back(&written);
            read_states(written, index);
            machine_.states[index].end = machine_.states.size();
        }
    }

    void check_shape(const std::string& name, const Json& state) {
        const auto needs = [&](std::string_view key, std::string_view other) {
            if (!state.has(key) || state.has(other) || state[key] == Json(false) || state[key] == Json::array()) return;
            findings_.add(rules::bad_shape, at(state[key]),
                          fmt::format("{} has {}, so it needs {} too", quote(name), quote(key), quote(other)));
        };
        for (const std::string_view key : {"initial", "any", "history"}) needs(key, "states");
        needs("states", "initial");
        needs("with", "tree");
        if (!state.has("tree") || !state.has("states")) return;
        findings_.add(rules::bad_shape, at(state["tree"]),
                      quote(name) + R"( has both a "tree" and "states"; give the tree to a state inside it)");
    }

    void link_state(std::size_t index) {
        const Json& written = *written_[index];
        State& state = machine_.states[index];
        if (written.has("states") && written.has("initial")) state.initial = find_child(written["initial"], index);
        state.transitions = read_transitions(written["transitions"], index, false);
        state.any = read_transitions(written["any"], index, true);
    }

    void check_size() {
        std::size_t nodes = 0;
        for (const State& state : machine_.states)
            nodes += state.tree != nullptr ? machine_.forest.size_of(*state.tree) : 0;
        if (nodes <= limits::tree_nodes) return;
        findings_.add(rules::too_large, at(document_.root["states"]),
                      "the trees of these states are together over the limit of 1,000,000 nodes");
    }

    void check_declarations() {
        std::map<std::string_view, std::string_view> roles{
            {state_time, "built in"}, {succeeded, "built in"}, {failed, "built in"}};
        const auto declare = [&](const std::string& name, std::string_view role, const Json& where) {
            if (const auto [earlier, is_new] = roles.emplace(name, role); !is_new) {
                findings_.add(rules::bad_shape, at(where),
                              fmt::format("{} is already {}; rename one", quote(name), earlier->second));
            }
        };
        for (const std::string& input : machine_.inputs) roles.emplace(input, "an input");
        for (const Json& event : document_.root["events"].items()) declare(event.text(), "an event", event);
        for (const auto& [name, value] : document_.root["params"].members()) declare(name, "a parameter", value);
    }

    std::vector<Assignment> read_set(const Json& written) {
        return collect(written.members(), [&](const Json::Member& entry) {
            return Assignment{entry.key,
                              expr::read_formula(bt::shown(entry.value), at(entry.value), machine_.origin, findings_)};
        });
    }

    std::vector<std::size_t> read_transitions(const Json& list, std::optional<std::size_t> from, bool is_any) {
        return collect(list.items(), [&](const Json& written) {
            Transition transition{machine_.transitions.size(), from, is_any, find_state(written["to"])};
            const Json* when = written.find("when");
            transition.guard = when != nullptr ? expr::read_formula(when->text(), at(*when), machine_.origin, findings_)
                                               : expr::Formula{.spot = at(written["to"])};
            transition.set = read_set(written["set"]);
            return machine_.transitions.emplace_back(std::move(transition)).id;
        });
    }

    std::size_t find_state(const Json& name) {
        if (const auto found = positions_.find(name.text()); found != positions_.end()) return found->second;
        findings_.add_lazily(rules::unknown_state, at(name), [&] {
            return brief(name) + " is not a state" + suggest(name.text(), collect(machine_.states, &State::name));
        });
        return 0;
    }

    /// A state directly inside `parent`, or inside the machine.
    std::size_t find_child(const Json& name, std::optional<std::size_t> parent) {
        const std::vector<State>& states = machine_.states;
        const std::size_t end = parent ? states[*parent].end : states.size();
        std::vector<std::string> children;
        for (std::size_t child = parent ? *parent + 1 : 0; child < end; child = states[child].end) {
            if (states[child].name == name.text()) return child;
            children.push_back(states[child].name);
        }
        const bool is_elsewhere = positions_.contains(name.text());
        findings_.add(rules::unknown_state, at(name),
                      fmt::format("{} is not a state{}{}", brief(name),
                                  !is_elsewhere ? ""
                                  : parent      ? " directly inside " + quote(states[*parent].name)
                                                : " at the top of the machine",
                                  suggest(name.text(), children)));
        return 0;
    }

    const Document& document_;
    const std::string& folder_;
    Machine& machine_;
    Findings& findings_;
    std::vector<const Json*> written_;  ///< by state
    std::map<std::string, std::size_t> positions_;
};

}  // namespace

std::unique_ptr<Machine> read_machine(const Document& document, bt::Forest forest, const std::string& folder,
                                      Findings& findings, expr::Origin origin) {
    static const Schema schema("fsm/machine.schema.json");
    if (!schema.check(document, findings)) return nullptr;
    const std::size_t errors = findings.errors();
    auto machine = std::make_unique<Machine>(Machine{document.source, origin, std::move(forest)});
    MachineReader(document, folder, *machine, findings).read();
    return findings.errors() == errors ? std::move(machine) : nullptr;
}

std::unique_ptr<Machine> read_machine(const std::string& path, owl::Workspace& workspace, Findings& findings) {
    const std::optional<Document> document = read_document(path, findings);
    return document ? read_machine(*document, workspace.forest(), folder_of(path), findings) : nullptr;
}

std::unique_ptr<Machine> read_lone_tree(const std::string& path, bt::Forest forest, const Spot& referrer,
                                        Findings& findings) {
    const std::size_t errors = findings.errors();
    const bt::Tree* tree = forest.add(path, referrer, findings);
    forest.link(findings);
    if (findings.errors() > errors) return nullptr;
    auto machine = std::make_unique<Machine>(Machine{.source = tree->source,
                                                     .origin = tree->origin,
                                                     .forest = std::move(forest),
                                                     .states = {{.spot = tree->root.spot(), .end = 1, .tree = tree}},
                                                     .is_lone_tree = true});
    static_cast<void>(machine->resolve({}, findings));
    return findings.errors() == errors ? std::move(machine) : nullptr;
}

std::unique_ptr<Machine> read_machine_or_tree(const std::string& path, owl::Workspace& workspace, Findings& findings) {
    const auto looks_like_machine = [&] {
        Findings ignored;
        const std::optional<Document> document = read_document(path, ignored);
        return document && document->root.has("states") && !document->root.has("type");
    };
    if (path.ends_with(".fsm.json") || looks_like_machine()) return read_machine(path, workspace, findings);
    return read_lone_tree(path, workspace.forest(), whole_file(path), findings);
}

bt::Property read_assignment(const Machine& machine, const std::string& assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos) throw UsageError("--set needs NAME=VALUE, not " + quote(assignment));
    const std::string name = assignment.substr(0, equals);
    const bt::Properties parameters = machine.settable();
    const bt::Property* parameter = find_property(parameters, name);
    if (parameter == nullptr)
        throw NotFound(quote(name) + " is not a parameter" + suggest(name, collect(parameters, &bt::Property::name)));
    return {name, read_setting(*parameter, assignment.substr(equals + 1))};
}

expr::Literal read_setting(const bt::Property& parameter, const std::string& text) {
    const expr::Literal& standard = parameter.value;
    if (standard.is_text()) return text;
    if (const auto number = parse_number(text); number && standard.is_number()) return *number;
    if (!standard.is_number() && (text == "true" || text == "false")) return text == "true";
    throw UsageError(fmt::format("{} must be {}, not {}", parameter.name,
                                 standard.is_number() ? "a number" : "true or false", quote(text)));
}

}  // namespace mazekit::fsm
