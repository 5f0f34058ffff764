#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "mazekit/bt/built_ins.hpp"
#include "mazekit/bt/values.hpp"

namespace mazekit::bt {

/// A project, with what reading its trees needs worked out once.
struct Catalogue {
    /// One type, ready to be looked up by name.
    struct Entry {
        const Type* type = nullptr;
        Implementation implementation;
        Json::Object properties;
        std::unordered_map<std::string_view, std::size_t> property_index;  ///< kept only where there are many

        [[nodiscard]] std::optional<std::size_t> find(std::string_view property) const;
    };

    Catalogue(ProjectPtr of, const Implemented& implemented);

    ProjectPtr project;
    ValueRules values;
    std::array<std::vector<Entry>, 3> entries;

    [[nodiscard]] const Entry* find(Kind kind, const std::string& name) const;
};

using CataloguePtr = std::shared_ptr<const Catalogue>;

/// A property's value, and where that was written: in the tree or, for a default, in the project.
struct Setting {
    const Json& value;
    Spot spot;
};

/// A node, decorator or service of a tree.
struct Item {
    Kind kind = Kind::node;
    const Json* written = nullptr;
    const Catalogue::Entry* entry = nullptr;  ///< null if its type is unknown
    const struct Tree* tree = nullptr;
    std::vector<Item> decorators;
    std::vector<Item> services;
    std::vector<Item> children;
    const struct Tree* subtree = nullptr;  ///< set by a Forest, like `id`
    std::size_t id = 0;

    [[nodiscard]] const Json& operator[](std::string_view key) const { return (*written)[key]; }
    [[nodiscard]] const std::string& type() const { return (*this)["type"].text(); }
    /// Its label, or else its type.
    [[nodiscard]] const std::string& title() const;
    [[nodiscard]] Spot spot() const;

    [[nodiscard]] const Implementation& implementation() const;
    [[nodiscard]] BuiltIn built_in() const { return implementation().built_in; }

    /// By the name that its implementation knows. The value is null, and the spot the item's, if it is not set.
    [[nodiscard]] Setting setting(std::string_view property) const;
    /// Each property that has a value: those declared in their order, with defaults filled in, then any others.
    [[nodiscard]] Json::Object settings() const;
    /// Its type's, with the values filled in; or its own, as in a tree that was resolved.
    [[nodiscard]] std::string description() const;
    /// Its type's, or its own. It is the user's text, and may not be a colour at all.
    [[nodiscard]] const std::string& colour() const;

    /// This and everything in it, without following subtrees: a node, its decorators, its services, its children.
    template <class Self, class Visit>
    static void each(Self& item, Visit&& visit) {
        visit(item);
        for (auto* items : {&item.decorators, &item.services, &item.children}) {
            for (auto& inner : *items) each(inner, visit);
        }
    }
};

/// Calls `visit(name, value)` for each property as an item's JSON sets it, in either of the two forms.
template <class Visit>
void each_property(const Json& item, Visit visit) {
    for (const Json& property : item["properties"].items()) visit(property["name"].text(), property["value"]);
    for (const auto& [name, value] : item["properties"].members()) visit(name, value);
}

/// One tree file. Its items point into it, so it does not move.
struct Tree {
    Tree(Document from, CataloguePtr with);
    Tree(const Tree&) = delete;
    Tree& operator=(const Tree&) = delete;
    ~Tree() = default;

    Document document;
    CataloguePtr catalogue;
    Item root;

    [[nodiscard]] const std::string& path() const { return document.path(); }
};

/// Null, with findings, if the document does not have a tree's shape. No other rule is run.
std::unique_ptr<Tree> read_tree(Document document, CataloguePtr catalogue, Findings& findings);

/// Whether a JSON file that a walk came across is a tree. `catalogue` may be null.
bool looks_like_tree(const Json& root, const Catalogue* catalogue);

/// The item as owl-bt saves it: `properties` as lists, and no empty lists of items.
Json in_saved_form(Json item);

}  // namespace mazekit::bt
