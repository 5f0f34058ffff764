#include "mazekit/bt/resolve.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "mazekit/core/error.hpp"
#include "mazekit/core/limits.hpp"
#include "mazekit/core/ranges.hpp"

namespace mazekit::bt {
namespace {

/// All its other keys, such as its label, pass from a subtree's node to what takes its place.
constexpr std::array<std::string_view, 6> keys_of_the_type{"type",       "properties", "description",
                                                           "childNodes", "decorators", "services"};

Json listed_settings(const Item& item) {
    std::map<std::string_view, const Json*> written;
    for (const Json& entry : item["properties"].items()) written[entry["name"].text()] = &entry;
    return Json::array_of(item.settings(), [&](const Json::Member& setting) {
        const auto own = written.find(setting.key);
        Json entry = own != written.end() ? *own->second : Json::object({{"name", setting.key}});
        return entry.set("value", setting.value);
    });
}

Json resolved_keys(const Item& item) {
    Json result = *item.written;
    if (item.kind == Kind::node) result.erase("childNodes").erase("decorators").erase("services");
    result.set("properties", listed_settings(item));
    if (item.entry != nullptr && item.entry->type->resolved["description"].is_string()) {
        result.set("description", item.description());
    }
    return result;
}

/// A node's own keys, under those of the subtree nodes that it replaces. The first of these is the outermost, and wins.
Json in_place_of(std::vector<const Item*> replaced, const Item& node) {
    Json result = resolved_keys(node);
    if (!replaced.empty()) result.erase("name");
    std::ranges::reverse(replaced);
    for (const Item* outer : replaced) {
        for (const auto& [key, value] : outer->written->members()) {
            const bool is_inner_name = key == "name" && outer != replaced.back();
            if (!contains(keys_of_the_type, key) && !is_inner_name && !value.is_null()) result.set(key, value);
        }
    }
    return result;
}

class Resolver {
public:
    Resolver(const Tree& tree, bool inline_subtrees) : tree_(tree), inline_(inline_subtrees) {}

    Json node(const Item& written, std::size_t depth) {
        if (depth + 4 > limits::json_depth && inline_) refuse("nested past the limit of 512 levels");
        Json::Array decorators, services;
        const Item* item = &written;
        std::vector<const Item*> replaced;
        // A subtree takes its node's place, inside that node's decorators. Only where the node's services would then
        // end up inside the subtree's decorators does the node stay, with the subtree as its child.
        while (true) {
            for (const Item& decorator : item->decorators)
                decorators.push_back(sized(resolved_keys(decorator), depth + 2));
            for (const Item& service : item->services) services.push_back(sized(resolved_keys(service), depth + 2));
            if (!expands(*item) || (!services.empty() && !item->subtree->root.decorators.empty())) break;
            replaced.push_back(std::exchange(item, &item->subtree->root));
        }
        Json result = sized(in_place_of(std::move(replaced), *item), depth);
        Json::Array children = collect(item->children, [&](const Item& child) { return node(child, depth + 2); });
        if (expands(*item)) children = {node(item->subtree->root, depth + 2)};
        if (!decorators.empty()) result.set("decorators", std::move(decorators));
        if (!services.empty()) result.set("services", std::move(services));
        if (!children.empty()) result.set("childNodes", std::move(children));
        return result;
    }

private:
    [[nodiscard]] bool expands(const Item& item) const { return inline_ && item.subtree != nullptr; }

    /// Everything that goes into the result passes through here.
    Json sized(Json keys, std::size_t depth) {
        size_ += text_size(keys, json_style::javascript, depth);
        if (size_ > 4 * limits::file_bytes) refuse("over the limit of 256 MiB");
        return keys;
    }

    [[noreturn]] void refuse(const std::string& why) const {
        Findings findings;
        findings.add(rules::too_large, tree_.root.spot(), "the resolved tree would be " + why);
        throw InputError(findings);
    }

    const Tree& tree_;
    bool inline_;
    std::size_t size_ = 0;
};

}  // namespace

Json resolve(const Tree& tree, bool inline_subtrees) { return Resolver(tree, inline_subtrees).node(tree.root, 0); }

}  // namespace mazekit::bt
