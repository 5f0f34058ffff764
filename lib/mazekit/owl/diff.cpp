#include "mazekit/owl/diff.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "mazekit/core/pairing.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/owl/read_tree.hpp"

namespace mazekit::owl {
namespace {

using bt::Item;

/// What an item's JSON says beside its properties and the items in it.
Json::Object own_keys(const Json& item) {
    Json::Object keys;
    for (const auto& [key, value] : item.members()) {
        if (!contains(std::array{"properties", "params", "childNodes", "decorators", "services"}, key))
            keys.push_back({key, value});
    }
    for (const auto& [name, value] : item["params"].members()) keys.push_back({"params." + name, value});
    return keys;
}

Json::Object values_of(const Item& item) {
    return collect(item.all_properties(),
                   [](const bt::Property* each) { return Json::Member{each->name, each->value.json()}; });
}

/// Something that differs in an item.
struct Remark {
    std::string what;
    bool is_from_project;
    std::optional<std::string> property;
};

std::vector<Remark> compare_values(const Item& before, const Item& after) {
    std::vector<Remark> remarks;
    each_difference(values_of(before), values_of(after), [&](auto key, const Json& was, const Json& is) {
        const bool is_default = !find_property(before.properties, key) && !find_property(after.properties, key);
        remarks.push_back({fmt::format("{}.{} {}", after.type, key, arrow(was, is)), is_default, std::string(key)});
    });
    const bt::Type *was = before.definition, *is = after.definition;
    if (before.type != after.type || was == is) return remarks;
    if (was == nullptr || is == nullptr) {
        remarks.push_back({after.type + (is == nullptr ? " no longer declared" : " now declared"), true});
        return remarks;
    }
    const auto described = [](const bt::Type* type) {
        return type->description.empty() ? Json() : Json(type->description);
    };
    const auto runs_as = [](const bt::Type* type) {
        return type->implementation.exists() ? type->implementation.name : "no built-in";
    };
    if (was->description != is->description)
        remarks.push_back({fmt::format("{}.description {}", after.type, arrow(described(was), described(is))), true});
    if (runs_as(was) != runs_as(is))
        remarks.push_back({fmt::format("{} runs as {} -> {}", after.type, runs_as(was), runs_as(is)), true});
    return remarks;
}

class TreeDiff {
public:
    explicit TreeDiff(Changes& changes) : changes_(changes) {}

    void trees(const bt::Tree* before, const bt::Tree* after) {
        if (before == nullptr || after == nullptr) {
            const Item& root = (after != nullptr ? after : before)->root;
            changes_.add(after != nullptr ? "added" : "removed", Change::From::tree, {}, {root.spot(), root.title()});
        } else if (before->source->text == after->source->text) {
            unedited(before->root, after->root);
        } else {
            edited(before->root, written_form(*before), after->root, written_form(*after));
        }
    }

    void twin(const Catalogue& before, const bt::Tree& after) {
        Item::each(after.root, [&](const Item& item) { retyped(before.find(item.kind, item.type), item); });
    }

private:
    void unedited(const Item& before, const Item& after) {
        retyped(before.definition, after);
        for (const auto list : {&Item::decorators, &Item::services, &Item::children}) {
            for (std::size_t i = 0; i < (after.*list).size(); ++i) unedited((before.*list)[i], (after.*list)[i]);
        }
    }

    /// An item that is written as it was has changed as its type has, except in what it sets itself.
    void retyped(const bt::Type* was, const Item& item) {
        const auto [known, is_new] = by_types_.try_emplace({was, item.definition});
        if (is_new)
            known->second = compare_values({.type = item.type, .definition = was},
                                           {.type = item.type, .definition = item.definition});
        for (const Remark& remark : known->second) {
            if (!remark.property || !find_property(item.properties, *remark.property)) note(remark.what, true, item);
        }
    }

    void edited(const Item& before, const Json& was, const Item& after, const Json& is) {
        each_difference(own_keys(was), own_keys(is), [&](auto key, const Json& old_value, const Json& value) {
            note(fmt::format("{}.{} {}", after.type, key, arrow(old_value, value)), false, after);
        });
        for (const Remark& remark : compare_values(before, after)) note(remark.what, remark.is_from_project, after);
        if (after.kind != Kind::node) return;
        lists(before.decorators, was["decorators"], after.decorators, is["decorators"]);
        lists(before.services, was["services"], after.services, is["services"]);
        lists(before.children, was["childNodes"], after.children, is["childNodes"]);
    }

    void lists(const std::vector<Item>& before, const Json& was, const std::vector<Item>& after, const Json& is) {
        const std::vector<const Json*> partners = pair_up(was, is);
        std::vector<bool> kept(before.size());
        std::size_t furthest = 0;
        for (std::size_t i = 0; i < after.size(); ++i) {
            if (partners[i] == nullptr) {
                note(after[i].type + " added", false, after[i]);
                continue;
            }
            const auto partner = static_cast<std::size_t>(partners[i] - was.items().data());
            if (partner < furthest) note(after[i].type + " moved later", false, after[i]);
            furthest = std::max(furthest, partner);
            kept[partner] = true;
            edited(before[partner], *partners[i], after[i], is.items()[i]);
        }
        for (std::size_t i = 0; i < before.size(); ++i) {
            if (!kept[i]) note(before[i].type + " removed", false, before[i]);
        }
    }

    void note(const std::string& what, bool is_from_project, const Item& item) {
        changes_.add(what, is_from_project ? Change::From::project : Change::From::tree, noun(item.kind),
                     {item.spot(), item.title()});
    }

    Changes& changes_;
    std::map<std::pair<const bt::Type*, const bt::Type*>, std::vector<Remark>> by_types_;
};

/// Notes, for the offset of each value in `after`, that of its old self.
void trace_back(const Json& before, const Json& after, std::map<std::size_t, std::size_t>& offsets) {
    offsets.emplace(after.offset(), before.offset());
    for (const auto& [key, value] : after.members()) {
        if (const Json* old_value = before.find(key)) trace_back(*old_value, value, offsets);
    }
    const std::vector<const Json*> partners = pair_up(before, after);
    for (std::size_t i = 0; i < partners.size(); ++i) {
        if (partners[i] != nullptr) trace_back(*partners[i], after.items()[i], offsets);
    }
}

/// The offset of the value at a finding's location.
std::size_t offset_of(const Location& location, const Document& document) {
    const Source& source = *document.source;
    std::size_t offset = 0;
    if (source.name_part) {
        while (offset < source.text.size() && source.name_part(offset) != location.part) ++offset;
        return offset;
    }
    for (std::size_t line = 1; line < location.line; ++line) offset = source.text.find('\n', offset) + 1;
    for (std::size_t column = 1; column < location.column && offset < source.text.size();)
        column += starts_character(source.text[++offset]) ? 1 : 0;
    return offset;
}

/// The errors of one copy, by file.
struct Errors {
    explicit Errors(const Snapshot& side) {
        for (Diagnostic& found : side.findings.sorted()) {
            if (found.rule.severity == Severity::error)
                by_file[side.name_of(found.location.file)].push_back(std::move(found));
        }
        for (const auto& tree : side.forest.trees()) trees.emplace(tree->path(), tree.get());
    }

    /// The file of that name, if it has errors and is JSON. A tree is taken as its plugin left it.
    [[nodiscard]] std::optional<Document> document(const std::string& name) const {
        if (!by_file.contains(name)) return std::nullopt;
        const std::string& path = by_file.at(name)[0].location.file;
        Findings ignored;
        return trees.contains(path) ? parse_document(trees.at(path)->source, ignored) : read_document(path, ignored);
    }

    std::map<std::string, std::vector<Diagnostic>> by_file;
    std::unordered_map<std::string_view, const bt::Tree*> trees;
};

/// A message starts with what is wrong, and may go on to name its side's folder.
auto cause_of(const Diagnostic& found, std::size_t offset) {
    const std::string_view message = found.message;
    const bool is_count_of_the_rest = message.starts_with("and ");
    return std::tuple(offset, found.rule.id, is_count_of_the_rest ? message : message.substr(0, message.find(' ')));
}

}  // namespace

void Changes::add(const std::string& what, Change::From from, std::string_view noun, Change::Place place) {
    const auto [position, is_new] = positions_.try_emplace({what, from, noun}, changes_.size());
    if (is_new) changes_.push_back({what, from, noun, {}});
    changes_[position->second].places.push_back(std::move(place));
}

std::vector<Change> Changes::take() {
    std::ranges::stable_sort(changes_, {}, &Change::from);
    positions_.clear();
    return std::move(changes_);
}

std::string arrow(const Json& before, const Json& after) {
    const auto show = [](const Json& value) { return value.is_null() ? "(not set)" : brief(value); };
    return fmt::format("{} -> {}", show(before), show(after));
}

std::vector<const Json*> pair_up(const Json& before, const Json& after) {
    const auto kind_of = [](const Json& each) {
        return each.has("to") ? each["to"].text() : each.has("type") ? each["type"].text() : each["name"].text();
    };
    const auto title_of = [&](const Json& each) {
        return fmt::format("{}\n{}\n{}", kind_of(each), each["label"].text(), each["name"].text());
    };
    return pair_by_keys(
        after.items(), before.items(), [](const Json& each) { return to_text(each); }, title_of, kind_of);
}

std::string Snapshot::name_of(const std::string& path) const {
    const std::string prefix = folder.empty() ? "" : folder + '/';
    const bool is_inside = path.starts_with(prefix) && path.find("..", prefix.size()) == std::string::npos;
    return is_inside ? path.substr(prefix.size()) : relative_path(path, folder);
}

void diff_trees(const Snapshot& before, const Snapshot& after, Changes& changes) {
    std::map<std::string, std::pair<const bt::Tree*, const bt::Tree*>> pairs;
    for (const auto& tree : before.forest.trees()) pairs[before.name_of(tree->path())].first = tree.get();
    for (const auto& tree : after.forest.trees()) pairs[after.name_of(tree->path())].second = tree.get();
    TreeDiff diff(changes);
    for (const auto& [name, pair] : pairs) {
        const auto twin = before.unread_twins.find(name);
        if (twin != before.unread_twins.end()) {
            diff.twin(*twin->second, *pair.second);
        } else {
            diff.trees(pair.first, pair.second);
        }
    }
}

Findings new_errors(const Snapshot& before, const Snapshot& after) {
    Findings fresh;
    const Errors was(before), is(after);
    for (const auto& [name, errors] : is.by_file) {
        const std::optional<Document> old_file = was.document(name), file = old_file ? is.document(name) : std::nullopt;
        std::map<std::size_t, std::size_t> offsets;
        std::set<std::tuple<std::size_t, std::string_view, std::string_view>> causes;
        if (old_file && file) {
            trace_back(old_file->root, file->root, offsets);
            for (const Diagnostic& found : was.by_file.at(name))
                causes.insert(cause_of(found, offset_of(found.location, *old_file)));
        }
        for (const Diagnostic& found : errors) {
            const auto old_offset = file ? offsets.find(offset_of(found.location, *file)) : offsets.end();
            if (old_offset == offsets.end() || !causes.contains(cause_of(found, old_offset->second))) fresh.add(found);
        }
    }
    return fresh;
}

}  // namespace mazekit::owl
