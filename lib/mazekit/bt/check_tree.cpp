#include "mazekit/bt/check_tree.hpp"

#include <fmt/format.h>

#include <unordered_set>

#include "mazekit/bt/description.hpp"
#include "mazekit/bt/reachability.hpp"
#include "mazekit/bt/rules.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/expr/syntax.hpp"

namespace mazekit::bt {
namespace {

class TreeCheck {
public:
    TreeCheck(const Tree& tree, Findings& findings) : tree_(tree), catalogue_(*tree.catalogue), findings_(findings) {}

    void check(const Item& item) {
        if (item.kind == Kind::service) check_service_times(item);
        if (item.entry == nullptr) return report(rules::unknown_type, item["type"], [&] { return unknown_type(item); });
        if (item.entry->type->is_abstract()) {
            return report(rules::abstract_type, item["type"],
                          [&] { return quote(item.type()) + " is abstract; use a type that is based on it"; });
        }
        if (item.kind == Kind::node) check_children(item);
        const std::size_t errors = findings_.errors();
        check_properties(item);
        if (findings_.errors() == errors) check_expression(item);
    }

private:
    [[nodiscard]] std::string unknown_type(const Item& item) const {
        for (const Kind other : kinds) {
            if (catalogue_.find(other, item.type()) == nullptr) continue;
            return fmt::format("{} is a {}, not a {}; move it, or declare it under \"{}\" too", quote(item.type()),
                               noun(other), noun(item.kind), list_key(item.kind));
        }
        const std::string hint = suggest(item.type(), catalogue_.project->list(item.kind).names());
        return fmt::format("{} is not a {} type of {}{}", quote(item.type()), noun(item.kind),
                           catalogue_.project->document.path(), hint.empty() ? "; declare it there" : hint);
    }

    void check_children(const Item& node) {
        const bool is_composite = node.entry->type->is_composite();
        if (!is_composite && !node.children.empty()) {
            report(rules::leaf_has_children, node["childNodes"], [&] {
                return quote(node.type()) + R"( cannot have children; move them, or give its type "isComposite": true)";
            });
        } else if (is_composite && node.children.empty() && node.built_in() != BuiltIn::subtree) {
            report(rules::empty_composite, node["type"],
                   [&] { return "this " + quote(node.type()) + " has no children; add some or remove it"; });
        }
    }

    void check_properties(const Item& item) {
        const Json::Array& listed = item["properties"].items();
        std::unordered_set<std::string_view> seen;
        std::size_t position = 0;
        each_property(*item.written, [&](const std::string& name, const Json& value) {
            const Json& at = listed.empty() ? value : listed[position++]["name"];
            if (listed.size() > 1 && !seen.insert(name).second) {
                report(rules::duplicate_key, at,
                       [&] { return quote(name) + " is set twice, and this later value wins; remove one"; });
            }
            const std::optional<std::size_t> declared = item.entry->find(name);
            if (!declared) {
                report(rules::unknown_property, at, [&] {
                    const std::string hint = suggest(name, collect(item.entry->properties, &Json::Member::key));
                    return fmt::format("{} has no property {}{}", quote(item.type()), quote(name),
                                       hint.empty() ? "; remove it" : hint);
                });
            } else if (!value.is_null()) {
                catalogue_.values.check(item.entry->properties[*declared].value, value, rules::bad_value,
                                        tree_.document, findings_);
            }
        });
    }

    void check_service_times(const Item& service) {
        for (const std::string_view key : {"timeBetweenTicks", "firstTickTime"}) {
            if (service[key].number() >= 0) continue;
            report(rules::bad_value, service[key], [&] {
                return fmt::format("{} cannot be {}; it must be 0 or more seconds", quote(key), brief(service[key]));
            });
        }
    }

    void check_expression(const Item& item) {
        const BuiltIn id = item.built_in();
        if (id != BuiltIn::check && id != BuiltIn::condition && id != BuiltIn::set_value) return;
        const Setting expression = item.setting("Expression");
        if (expression.value.is_null()) {
            return findings_.add(rules::bad_expression, expression.spot,
                                 quote(item.type()) + R"( needs an "Expression"; set one)");
        }
        expr::parse(shown(expression.value), expression.spot, findings_);
    }

    template <class Describe>
    void report(const Rule& rule, const Json& value, Describe describe) {
        findings_.add_lazily(rule, tree_.path(), [&] { return std::pair(tree_.document.at(value), describe()); });
    }

    const Tree& tree_;
    const Catalogue& catalogue_;
    Findings& findings_;
};

}  // namespace

void check_tree(const Tree& tree, Findings& findings) {
    TreeCheck check(tree, findings);
    Item::each(tree.root, [&](const Item& item) { check.check(item); });
    check_reachability(tree.root, findings);
}

}  // namespace mazekit::bt
