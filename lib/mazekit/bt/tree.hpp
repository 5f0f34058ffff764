#pragma once

#include <array>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "mazekit/bt/built_ins.hpp"
#include "mazekit/expr/literal.hpp"
#include "mazekit/expr/syntax.hpp"
#include "mazekit/runtime/api.hpp"

namespace mazekit::bt {

/// A value with a name: a property of an item, or a parameter.
struct Property {
    std::string name;
    expr::Literal value;
    Spot spot;                ///< where the value was written, which may be in another file
    std::string placeholder;  ///< "Damage" while the value is still "{{ Damage }}"
    std::string parameter;    ///< the one whose setting would change the value, if TreeUses has traced that
};

using Properties = std::vector<Property>;

/// The last of that name, or null.
MAZEKIT_API const Property* find_property(const Properties& properties, std::string_view name);

/// What a declared property allows, among the values of its kind.
struct Allowed {
    double least = std::numeric_limits<double>::lowest();
    double most = std::numeric_limits<double>::max();
    std::vector<expr::Literal> choices;  ///< none if any will do
    bool has_pattern = false;
};

/// A type of node, decorator or service, with its inheritance resolved.
struct Type {
    std::string name;
    Implementation implementation;
    Properties defaults;  ///< every property that it declares; the value is not set where there is no default
    std::unordered_map<std::string, std::size_t> positions;  ///< in `defaults`, by name
    /// Reports a value that the declared property at that position does not allow.
    std::function<void(std::size_t, const Property&, Findings&)> check_value;
    std::function<Allowed(std::size_t)> allowed;
    bool is_abstract = false;
    bool is_composite = false;
    std::string description;  ///< `{{ Speed }}` in it shows that property
    std::string colour;
    std::string icon;
};

/// The types of a project, by Kind.
using Types = std::array<std::vector<Type>, kinds.size()>;

struct Tree;

/// A node, decorator or service of a tree.
struct MAZEKIT_API Item {
    Kind kind = Kind::node;
    std::string type;
    const Type* definition = nullptr;  ///< null if its type is unknown
    const Tree* tree = nullptr;
    std::size_t offset = 0;  ///< in the tree's source
    std::string label;
    std::string comment;
    std::string own_description;  ///< these two count where its type has none, as in a tree that was resolved
    std::string own_colour;
    Properties properties;  ///< those that it sets itself

    bool is_periodic = false;  ///< of a condition, like the next
    bool is_inverted = false;
    double first_tick_seconds = 0;  ///< of a service, like the next
    double period_seconds = 0;

    std::vector<Item> decorators;
    std::vector<Item> services;
    std::vector<Item> children;
    const Tree* subtree = nullptr;  ///< set by a Forest, like `id`
    std::size_t id = 0;

    /// Its label, or else its type.
    [[nodiscard]] const std::string& title() const { return label.empty() ? type : label; }
    [[nodiscard]] Spot spot() const;

    [[nodiscard]] const Implementation& implementation() const;
    [[nodiscard]] BuiltIn built_in() const { return implementation().built_in; }

    /// Its own or its type's default, by the name that its implementation knows. Null if it has no value.
    [[nodiscard]] const Property* property(std::string_view name) const;
    /// Each property that has a value: those declared in their order, with defaults filled in, then any others.
    [[nodiscard]] std::vector<const Property*> all_properties() const;
    /// With the values filled in.
    [[nodiscard]] std::string description() const;
    /// It is the user's text, and may not be a colour at all.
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

/// One tree file, or one use of it with its parameters' values. Its items point to it, so it is kept by pointer.
struct Tree {
    SourcePtr source;
    expr::Origin origin = expr::Origin::source;
    std::string folder;  ///< where the paths of its subtrees start
    std::shared_ptr<const Types> types;
    Properties params;  ///< with their defaults; in a use of the tree, with their values
    /// It declares parameters or has a `{{ }}` or, once a Forest has linked it, one of its subtrees does.
    bool has_parameters = false;
    Item root;
    std::size_t id = 0;  ///< its place in Forest::trees()

    [[nodiscard]] const std::string& path() const { return source->path; }
};

/// These and all that they include, each once. A null is passed over.
MAZEKIT_API std::vector<const Tree*> with_subtrees(std::vector<const Tree*> trees);

}  // namespace mazekit::bt
