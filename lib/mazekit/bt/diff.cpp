#include "mazekit/bt/diff.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "mazekit/bt/tree_files.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/pairing.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::bt {
namespace {

std::string arrow(const Json& before, const Json& after) {
    const auto show = [](const Json& value) { return value.is_null() ? "(not set)" : brief(value); };
    return fmt::format("{} -> {}", show(before), show(after));
}

/// Calls `visit(key, before, after)` where two objects differ. A missing key counts as null.
template <class Visit>
void each_difference(const Json::Object& before, const Json::Object& after, Visit visit) {
    std::map<std::string_view, std::pair<Json, Json>> pairs;
    for (const auto& [key, value] : before) pairs[key].first = value;
    for (const auto& [key, value] : after) pairs[key].second = value;
    for (const auto& [key, pair] : pairs) {
        if (pair.first != pair.second) visit(key, pair.first, pair.second);
    }
}

Json::Object own_keys(const Item& item) {
    Json keys = *item.written;
    return keys.erase("properties").erase("childNodes").erase("decorators").erase("services").members();
}

/// For each new item, its old self or null: first those that are unchanged, then those with the same type and label,
/// then with the same type.
std::vector<const Item*> pair_up(const std::vector<Item>& before, const std::vector<Item>& after) {
    return pair_by_keys(
        after, before, [](const Item& item) { return to_text(*item.written); },
        [](const Item& item) { return item.type() + '\n' + item.title(); },
        [](const Item& item) { return item.type(); });
}

class Differ {
public:
    void trees(const Tree* before, const Tree* after) {
        if (before == nullptr || after == nullptr) {
            return note(after != nullptr ? "added" : "removed", false, (after != nullptr ? after : before)->root);
        }
        const auto is_same = [](const Document& one, const Document& other) {
            return one.source->text == other.source->text;
        };
        is_unedited_ = is_same(before->document, after->document);
        if (is_unedited_ && is_same(before->catalogue->project->document, after->catalogue->project->document)) return;
        items(before->root, after->root);
    }

    std::vector<Change> take() {
        std::ranges::stable_partition(changes_, &Change::is_from_project);
        return std::move(changes_);
    }

private:
    void items(const Item& before, const Item& after) {
        if (!is_unedited_ || !is_same_type(before, after)) values(before, after);
        lists(before.decorators, after.decorators);
        lists(before.services, after.services);
        lists(before.children, after.children);
    }

    bool is_same_type(const Item& before, const Item& after) {
        if (before.entry == nullptr || after.entry == nullptr) return before.entry == after.entry;
        const auto [known, is_new] = same_types_.try_emplace({before.entry, after.entry});
        if (is_new)
            known->second = before.entry->type->resolved == after.entry->type->resolved &&
                            before.implementation().name == after.implementation().name;
        return known->second;
    }

    void values(const Item& before, const Item& after) {
        const auto change_to = [&](std::string_view key, const Json& was, const Json& is, bool is_from_project) {
            note(fmt::format("{}.{} {}", after.type(), key, arrow(was, is)), is_from_project, after);
        };
        if (!is_unedited_)
            each_difference(own_keys(before), own_keys(after),
                            [&](auto key, const Json& was, const Json& is) { change_to(key, was, is, false); });
        each_difference(before.settings(), after.settings(), [&](auto key, const Json& was, const Json& is) {
            change_to(key, was, is, !sets(before, key) && !sets(after, key));
        });
        if (before.type() != after.type()) return;
        if ((before.entry == nullptr) != (after.entry == nullptr))
            note(after.type() + (after.entry == nullptr ? " no longer declared" : " now declared"), true, after);
        if (before.entry != nullptr && after.entry != nullptr) {
            const Json &was = before.entry->type->resolved["description"],
                       &is = after.entry->type->resolved["description"];
            if (was != is) change_to("description", was, is, true);
            if (before.implementation().name != after.implementation().name) {
                const auto runs_as = [](const Item& item) {
                    return item.implementation().exists() ? item.implementation().name : "no built-in";
                };
                note(fmt::format("{} runs as {} -> {}", after.type(), runs_as(before), runs_as(after)), true, after);
            }
        }
    }

    void lists(const std::vector<Item>& before, const std::vector<Item>& after) {
        if (is_unedited_) {
            for (std::size_t i = 0; i < after.size(); ++i) items(before[i], after[i]);
            return;
        }
        const std::vector<const Item*> partners = pair_up(before, after);
        const Item* furthest = nullptr;
        for (std::size_t i = 0; i < after.size(); ++i) {
            if (partners[i] == nullptr) {
                note(after[i].type() + " added", false, after[i]);
                continue;
            }
            if (furthest != nullptr && partners[i] < furthest) note(after[i].type() + " moved later", false, after[i]);
            furthest = furthest == nullptr ? partners[i] : std::max(furthest, partners[i]);
            items(*partners[i], after[i]);
        }
        const std::set<const Item*> kept(partners.begin(), partners.end());
        for (const Item& item : before) {
            if (!kept.contains(&item)) note(item.type() + " removed", false, item);
        }
    }

    static bool sets(const Item& item, std::string_view property) {
        bool found = false;
        each_property(*item.written, [&](const std::string& name, const Json& value) {
            found |= name == property && !value.is_null();
        });
        return found;
    }

    void note(const std::string& what, bool is_from_project, const Item& item) {
        const auto [position, is_new] = positions_.try_emplace({what, is_from_project, item.kind}, changes_.size());
        if (is_new) changes_.push_back({what, is_from_project, what == "added" || what == "removed", {}});
        changes_[position->second].items.push_back(&item);
    }

    bool is_unedited_ = false;  ///< the current tree's file
    std::map<std::pair<const Catalogue::Entry*, const Catalogue::Entry*>, bool> same_types_;
    std::vector<Change> changes_;
    std::map<std::tuple<std::string, bool, Kind>, std::size_t> positions_;
};

}  // namespace

Snapshot take_snapshot(Selection selection, Workspace& workspace, unsigned jobs) {
    std::string& folder = selection.paths.front();
    require_path(folder);
    if (name_of(folder) == project_file) folder = folder_of(folder);
    if (!is_folder(folder))
        throw UsageError(folder + " is not a folder; diff compares two copies of a project's folder");
    Findings findings;
    TreeFiles found = read_tree_files(selection, workspace, jobs, findings);
    require_matches(selection, found.paths, "tree or owl-bt.json", findings);
    if (!found.unread.empty()) throw InputError(findings);
    return {std::move(found.forest), folder, std::move(findings)};
}

Findings new_errors(const Snapshot& before, const Snapshot& after) {
    const auto cause_of = [](const Diagnostic& found, const Snapshot& side) {
        // A message starts with what is wrong, and may go on to name its side's folder.
        return std::tuple(relative_path(found.location.file, side.folder), found.rule.id,
                          found.message.substr(0, found.message.find(' ')));
    };
    const std::vector<Diagnostic> now = after.findings.sorted();
    const auto causes = collect(now, [&](const Diagnostic& found) { return cause_of(found, after); });
    std::map<std::tuple<std::string, std::string_view, std::string>, int> growth;
    for (const Diagnostic& found : before.findings.sorted()) --growth[cause_of(found, before)];
    for (const auto& cause : causes) ++growth[cause];
    Findings errors;
    for (std::size_t i = 0; i < now.size(); ++i) {
        if (now[i].rule.severity == Severity::error && growth[causes[i]] > 0) errors.add(now[i]);
    }
    return errors;
}

std::vector<Change> diff(const Snapshot& before, const Snapshot& after) {
    std::map<std::string, std::pair<const Tree*, const Tree*>> pairs;
    for (const auto& tree : before.forest.trees()) pairs[relative_path(tree->path(), before.folder)].first = tree.get();
    for (const auto& tree : after.forest.trees()) pairs[relative_path(tree->path(), after.folder)].second = tree.get();
    Differ differ;
    for (const auto& [path, pair] : pairs) differ.trees(pair.first, pair.second);
    return differ.take();
}

}  // namespace mazekit::bt
