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
    bool has_outside_trees = false;  ///< subtrees that are excluded, or in another folder
};

/// Most trees are the same in both copies. The old copy of such a tree tells nothing new, unless there are errors to
/// match, a plugin may change it, or it includes trees that a walk does not find.
void find_twins(const Side& newer, owl::Workspace& workspace, owl::Snapshot& older, owl::ReadOptions& options) {
    if (newer.trees.findings.errors() > 0 || newer.has_outside_trees) return;
    for (const auto& tree : newer.trees.forest.trees()) {
        std::string name = newer.trees.name_of(tree->path());
        std::string path = older.folder.empty() ? name : older.folder + '/' + name;
        Findings ignored;
        const SourcePtr source = read_source(path, ignored);
        if (!source || source->text != tree->source->text) continue;
        const owl::Workspace::Home& home = workspace.home_of(path);
        if (!home.catalogue || home.has_plugin) continue;
        older.unread_twins.emplace(std::move(name), home.catalogue);
        options.skipped.insert(std::move(path));
    }
}

/// `newer` is the other side, if that has been read.
Side read_side(std::string folder, const std::vector<std::string>& exclude, owl::Workspace& workspace, unsigned jobs,
               const Side* newer) {
    constexpr std::size_t most_compared = 1'000;  // errors of one rule in one file; further ones are only counted
    require_path(folder);
    if (name_of(folder) == owl::project_file) folder = folder_of(folder);
    if (!is_folder(folder))
        throw UsageError(folder + " is not a folder; diff compares two copies of a project's folder");
    const Selection selection{{folder}, exclude};
    Side side{{path_in("", folder), workspace.forest(), Findings(most_compared)}};
    owl::ReadOptions options{most_compared};
    if (newer != nullptr) find_twins(*newer, workspace, side.trees, options);
    owl::TreeFiles found = owl::read_tree_files(selection, workspace, jobs, side.trees.findings, options);
    found.paths.insert(found.paths.end(), found.machines.begin(), found.machines.end());
    require_matches(selection, found.paths, "tree, machine or owl-bt.json", side.trees.findings);
    side.trees.forest = std::move(found.forest);
    const auto& trees = side.trees.forest.trees();
    side.has_outside_trees = !trees.empty() && !contains(found.paths, trees.back()->path());  // They come last.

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
    const Side is = read_side(after, exclude, workspace, jobs, nullptr);
    const Side was = read_side(before, exclude, workspace, jobs, &is);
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
