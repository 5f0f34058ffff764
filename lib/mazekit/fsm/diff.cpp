#include "mazekit/fsm/diff.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "mazekit/bt/description.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/fsm/read.hpp"
#include "mazekit/owl/tree_files.hpp"

namespace mazekit::fsm {
namespace {

struct Side {
    owl::Snapshot trees;
    std::map<std::string, Document> machines;
};

Side read_side(std::string folder, const std::vector<std::string>& exclude, owl::Workspace& workspace, unsigned jobs) {
    constexpr std::size_t most_compared = 1'000;  // errors of one rule in one file; further ones are only counted
    require_path(folder);
    if (name_of(folder) == owl::project_file) folder = folder_of(folder);
    if (!is_folder(folder))
        throw UsageError(folder + " is not a folder; diff compares two copies of a project's folder");
    const Selection selection{{folder}, exclude};
    Findings findings(most_compared);
    owl::TreeFiles found = owl::read_tree_files(selection, workspace, jobs, findings, most_compared);
    found.paths.insert(found.paths.end(), found.machines.begin(), found.machines.end());
    require_matches(selection, found.paths, "tree, machine or owl-bt.json", findings);

    Side side{{path_in("", folder), std::move(found.forest), std::move(findings)}};
    for (const std::string& path : found.machines) {
        const std::optional<Document> document = read_document(path, side.trees.findings);
        if (!document) throw InputError(side.trees.findings);
        side.machines.emplace(side.trees.name_of(path), *document);
        Findings own(most_compared);
        read_machine(*document, workspace.forest(), folder_of(path), own);
        side.trees.findings.merge(own);
    }
    if (!found.unread.empty()) throw InputError(side.trees.findings);
    return side;
}

/// The keys of a machine, state or transition that change what it does, with each entry of an object on its own.
Json::Object behaviour_of(const Json& written) {
    Json::Object keys;
    for (const std::string key : {"initial", "tree", "history", "when"}) {
        if (written[key] != Json(false)) keys.push_back({key, written[key]});
    }
    for (const std::string key : {"params", "with"}) {
        for (const auto& [name, value] : written[key].members()) keys.push_back({key + '.' + name, value});
    }
    for (const std::string key : {"inputs", "events"}) {
        for (const std::string& name : written[key].texts()) keys.push_back({key + '.' + name, "declared"});
    }
    // The order of a `set` counts, so it is one value.
    const auto spell = [](const Json::Member& entry) { return entry.key + " = " + bt::shown(entry.value); };
    if (!written["set"].members().empty())
        keys.push_back({"set", join(collect(written["set"].members(), spell), "; ")});
    return keys;
}

class MachineDiff {
public:
    MachineDiff(const Document& before, const Document& after, owl::Changes& changes)
        : before_(before), after_(after), changes_(changes) {}

    void compare() {
        keys("", before_.root, after_.root, "machine", std::string(name_of(after_.path())));
        transitions("any", before_.root["any"], after_.root["any"]);
        States was, is;
        gather(before_.root, {}, was);
        gather(after_.root, {}, is);
        for (const auto& [name, state] : is) {
            const auto old = was.find(name);
            if (old == was.end()) {
                note(name + " added", "state", after_.at(state.written), name);
            } else if (old->second.parent != state.parent) {
                note(fmt::format("{}.parent {}", name, owl::arrow(old->second.parent, state.parent)), "state",
                     after_.at(state.written), name);
            }
            const Json& earlier = old == was.end() ? state.written : old->second.written;
            keys(name + '.', earlier, state.written, "state", name);
            transitions(name, earlier["transitions"], state.written["transitions"]);
            transitions("any in " + name, earlier["any"], state.written["any"]);
        }
        for (const auto& [name, state] : was) {
            if (!is.contains(name)) note(name + " removed", "state", before_.at(state.written), name);
        }
    }

private:
    struct Found {
        Json written;
        Json parent;
    };
    using States = std::map<std::string, Found>;

    static void gather(const Json& outer, const Json& name, States& states) {
        for (const auto& [inner, written] : outer["states"].members()) {
            states.try_emplace(inner, Found{written, name});
            gather(written, inner, states);
        }
    }

    void keys(const std::string& prefix, const Json& before, const Json& after, std::string_view noun,
              const std::string& name) {
        owl::each_difference(behaviour_of(before), behaviour_of(after), [&](auto key, const Json& was, const Json& is) {
            note(fmt::format("{}{} {}", prefix, key, owl::arrow(was, is)), noun,
                 after_.at(is.offset() > 0 ? is : after), name);
        });
    }

    void transitions(const std::string& from, const Json& before, const Json& after) {
        const auto title = [&](const Json& each) { return from + " -> " + each["to"].text(); };
        const std::vector<const Json*> partners = owl::pair_up(before, after);
        const Json* furthest = before.items().data();
        for (std::size_t i = 0; i < partners.size(); ++i) {
            const Json& each = after.items()[i];
            if (partners[i] == nullptr) {
                note(title(each) + " added", "transition", after_.at(each), title(each));
                continue;
            }
            if (partners[i] < furthest) note(title(each) + " moved later", "transition", after_.at(each), title(each));
            furthest = std::max(furthest, partners[i]);
            keys(title(each) + ' ', *partners[i], each, "transition", title(each));
        }
        const std::set<const Json*> kept(partners.begin(), partners.end());
        for (const Json& each : before.items()) {
            if (!kept.contains(&each)) note(title(each) + " removed", "transition", before_.at(each), title(each));
        }
    }

    void note(const std::string& what, std::string_view noun, const Spot& spot, const std::string& name) {
        changes_.add(what, owl::Change::From::machine, noun, {spot, name});
    }

    const Document& before_;
    const Document& after_;
    owl::Changes& changes_;
};

}  // namespace

Difference diff_folders(const std::string& before, const std::string& after, const std::vector<std::string>& exclude,
                        owl::Workspace& workspace, unsigned jobs) {
    const Side was = read_side(before, exclude, workspace, jobs), is = read_side(after, exclude, workspace, jobs);
    owl::Changes changes;
    owl::diff_trees(was.trees, is.trees, changes);
    const auto whole = [&](const std::string& what, const Document& machine) {
        changes.add(what, owl::Change::From::machine, {},
                    {machine.at(machine.root), std::string(name_of(machine.path()))});
    };
    for (const auto& [name, machine] : is.machines) {
        if (was.machines.contains(name)) {
            MachineDiff(was.machines.at(name), machine, changes).compare();
        } else {
            whole("added", machine);
        }
    }
    for (const auto& [name, machine] : was.machines) {
        if (!is.machines.contains(name)) whole("removed", machine);
    }
    return {changes.take(), owl::new_errors(was.trees, is.trees)};
}

}  // namespace mazekit::fsm
