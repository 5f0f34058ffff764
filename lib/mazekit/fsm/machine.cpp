#include "mazekit/fsm/machine.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "mazekit/bt/rules.hpp"
#include "mazekit/bt/standalone.hpp"
#include "mazekit/core/limits.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/schema.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/fsm/rules.hpp"

namespace mazekit::fsm {
namespace {

class MachineReader {
public:
    MachineReader(Machine& machine, Findings& findings) : machine_(machine), findings_(findings) {}

    void read(const std::string& folder) {
        const Json& root = machine_.document.root;
        const std::size_t errors = findings_.errors();
        if (root.has("params")) machine_.params = root["params"];
        for (const auto& [name, written] : root["states"].members()) {
            positions_.emplace(name, machine_.states.size());
            State& state = machine_.states.emplace_back(State{name, at(written)});
            if (const Json* tree = written.find("tree"))
                state.tree = machine_.forest.add(path_in(folder, tree->text()), at(*tree), findings_);
        }
        machine_.forest.link(findings_);
        trees_are_whole_ = findings_.errors() == errors;
        if (trees_are_whole_) check_size();
        declare_names();

        machine_.initial = find_state(root["initial"]);
        machine_.any = read_transitions(root["any"], std::nullopt);
        for (std::size_t i = 0; i < machine_.states.size(); ++i) {
            machine_.states[i].transitions = read_transitions(root["states"].members()[i].value["transitions"], i);
        }
    }

private:
    [[nodiscard]] Spot at(const Json& value) const { return machine_.document.at(value); }

    void check_size() {
        std::size_t nodes = 0;
        for (const State& state : machine_.states)
            nodes += state.tree != nullptr ? machine_.forest.size_of(*state.tree) : 0;
        if (nodes <= limits::tree_nodes) return;
        findings_.add(rules::too_large, at(machine_.document.root["states"]),
                      "the trees of these states are together over the limit of 1,000,000 nodes");
    }

    void declare_names() {
        names_ = {std::string(state_time), std::string(succeeded), std::string(failed)};
        const auto declare = [&](const std::string& name, const Json& where) {
            if (names_.insert(name).second) return;
            findings_.add(rules::bad_shape, at(where),
                          quote(name) + " is already an input, a parameter or built in; rename one");
        };
        for (const std::string& input : machine_.document.root["inputs"].texts()) names_.insert(input);
        for (const auto& [name, value] : machine_.params.members()) declare(name, value);
        for (const bt::Item* item : machine_.forest.items()) {
            if (item->built_in() != bt::BuiltIn::set_value) continue;
            const bt::Setting field = item->setting("Field");
            if (names_.insert(field.value.text()).second || !machine_.params.has(field.value.text())) continue;
            findings_.add(rules::bad_value, field.spot,
                          fmt::format("{} is a parameter of {}, which a tree cannot change; set another name",
                                      brief(field.value), machine_.document.path()));
        }
    }

    std::vector<std::size_t> read_transitions(const Json& list, std::optional<std::size_t> from) {
        return collect(list.items(), [&](const Json& written) {
            Transition transition{machine_.transitions.size(), from, find_state(written["to"]), written["when"].text()};
            transition.spot = at(written[written.has("when") ? "when" : "to"]);
            if (written.has("when")) transition.guard = expr::parse(transition.when, transition.spot, findings_);
            for (const std::string& name : transition.guard.names) check_name(name, transition.spot);
            return machine_.transitions.emplace_back(std::move(transition)).id;
        });
    }

    void check_name(const std::string& name, const Spot& spot) {
        if (names_.contains(name) || !trees_are_whole_) return;  // A tree that is missing may be what sets it.
        findings_.add_lazily(rules::unknown_name, machine_.document.path(), [&] {
            return std::pair(spot, fmt::format(R"({} is not among the "inputs" or "params"{})", quote(name),
                                               suggest(name, {names_.begin(), names_.end()})));
        });
    }

    std::size_t find_state(const Json& name) {
        if (const auto found = positions_.find(name.text()); found != positions_.end()) return found->second;
        findings_.add_lazily(rules::unknown_state, machine_.document.path(), [&] {
            return std::pair(at(name), brief(name) + " is not a state" +
                                           suggest(name.text(), collect(machine_.states, &State::name)));
        });
        return 0;
    }

    Machine& machine_;
    Findings& findings_;
    std::map<std::string, std::size_t> positions_;
    std::set<std::string> names_;
    bool trees_are_whole_ = true;
};

}  // namespace

std::string Machine::name_of(const Transition& transition) const {
    return fmt::format("{} -> {}", transition.from ? states[*transition.from].name : "any", states[transition.to].name);
}

std::unique_ptr<Machine> read_machine(Document document, bt::Forest forest, const std::string& folder,
                                      Findings& findings) {
    static const Schema schema("fsm/machine.schema.json");
    if (!schema.check(document, findings)) return nullptr;
    const std::size_t errors = findings.errors();
    auto machine = std::make_unique<Machine>(Machine{std::move(document), std::move(forest)});
    MachineReader(*machine, findings).read(folder);
    return findings.errors() == errors ? std::move(machine) : nullptr;
}

std::unique_ptr<Machine> read_machine(const std::string& path, bt::Workspace& workspace, Findings& findings) {
    std::optional<Document> document = read_document(path, findings);
    return document ? read_machine(std::move(*document), bt::Forest(workspace), folder_of(path), findings) : nullptr;
}

std::unique_ptr<Machine> read_lone_tree(const std::string& path, bt::Forest forest, const Spot& referrer,
                                        Findings& findings) {
    const std::size_t errors = findings.errors();
    const bt::Tree* tree = forest.add(path, referrer, findings);
    forest.link(findings);
    if (findings.errors() > errors) return nullptr;
    return std::make_unique<Machine>(Machine{.document = tree->document,
                                             .forest = std::move(forest),
                                             .states = {{"", tree->root.spot(), tree}},
                                             .is_lone_tree = true});
}

Json to_standalone(const Machine& machine) {
    Json saved = Json::object({{"trees", bt::to_standalone(machine.forest)}});
    if (machine.is_lone_tree) return saved;
    Json::Object states = machine.document.root["states"].members();
    for (std::size_t i = 0; i < states.size(); ++i) {
        const auto position =
            index_of(machine.forest.trees(), machine.states[i].tree, [](const auto& tree) { return tree.get(); });
        if (position) states[i].value.set("tree", std::to_string(*position));
    }
    return saved.set("machine", Json(machine.document.root).erase("$schema").set("states", std::move(states)));
}

std::unique_ptr<Machine> from_standalone(const Document& document, const Json& saved,
                                         const bt::Implemented& implemented, Findings& findings) {
    bt::Forest forest = bt::standalone_forest(document, saved["trees"], implemented);
    if (!saved.has("machine")) return read_lone_tree("0", std::move(forest), document.at(saved), findings);
    return read_machine({document.source, saved["machine"]}, std::move(forest), "", findings);
}

}  // namespace mazekit::fsm
