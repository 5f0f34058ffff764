#include "mazekit/owl/read_tree.hpp"

#include <fmt/format.h>

#include <unordered_set>

#include "mazekit/bt/arguments.hpp"
#include "mazekit/bt/description.hpp"
#include "mazekit/bt/reachability.hpp"
#include "mazekit/bt/weights.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/schema.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/owl/keys.hpp"
#include "mazekit/owl/rules.hpp"

namespace mazekit::owl {
namespace {

const Schema& tree_schema() {
    static const Schema schema("owl/tree.schema.json");
    return schema;
}

class TreeReader {
public:
    TreeReader(const Document& document, const CataloguePtr& catalogue, expr::Origin origin, Findings& findings)
        : document_(document), catalogue_(*catalogue), findings_(findings), is_source_(origin == expr::Origin::source) {
        tree_->source = document.source;
        tree_->origin = origin;
        tree_->folder = folder_of(catalogue->project->document.path());
        tree_->types = {catalogue, &catalogue->types};
    }

    std::unique_ptr<bt::Tree> read() {
        tree_->params = read_values(document_.root["params"], document_);
        tree_->has_parameters = document_.root.has("params");
        for (bt::Property& param : tree_->params) param.placeholder.clear();
        read_item(document_.root, Kind::node, tree_->root);
        if (is_source_) check_reachability(tree_->root, findings_);
        if (is_source_) check_weights(tree_->root, findings_);
        return std::move(tree_);
    }

private:
    void read_item(const Json& written, Kind kind, bt::Item& item) {
        item.kind = kind;
        item.tree = tree_.get();
        item.offset = (written.has("type") ? written["type"] : written).offset();
        item.type = written["type"].text();
        item.label = written["label"].text();
        item.comment = written["comment"].text();
        item.own_description = written["description"].text();
        item.own_colour = written["color"].text();
        item.definition = catalogue_.find(kind, item.type);
        read_properties(written, item);
        if (kind == Kind::decorator) {
            item.is_periodic = written["periodic"].boolean();
            item.is_inverted = written["inverseCheckCondition"].boolean();
        } else if (kind == Kind::service) {
            item.period_seconds = seconds(written, "timeBetweenTicks");
            item.first_tick_seconds = seconds(written, "firstTickTime");
        }
        if (is_source_) check(written, item);
        if (kind != Kind::node) return;
        read_items(written["decorators"], Kind::decorator, item.decorators);
        read_items(written["services"], Kind::service, item.services);
        read_items(written["childNodes"], Kind::node, item.children);
    }

    void read_items(const Json& list, Kind kind, std::vector<bt::Item>& items) {
        items.resize(list.items().size());
        for (std::size_t i = 0; i < items.size(); ++i) read_item(list.items()[i], kind, items[i]);
    }

    void read_properties(const Json& written, bt::Item& item) {
        item.properties.reserve(written["properties"].items().size());
        each_property(written, [&](const std::string& name, const Json& value) {
            if (value.is_null()) return;
            bt::Property& property = item.properties.emplace_back(read_property(name, value, document_));
            // A replay gives "params" to every tree that has a placeholder. In its other trees, braces are only text.
            if (!is_source_ && !tree_->has_parameters) property.placeholder.clear();
            tree_->has_parameters |= !property.placeholder.empty();
        });
    }

    double seconds(const Json& service, std::string_view key) {
        const Json& value = service[key];
        if (value.number() < 0 && is_source_) {
            report(rules::bad_value, value, [&] {
                return fmt::format("{} cannot be {}; it must be 0 or more seconds", quote(key), brief(value));
            });
        }
        return value.number();
    }

    void check(const Json& written, const bt::Item& item) {
        check_item_keys(written, item.kind);
        if (item.definition == nullptr)
            return report(rules::unknown_type, written["type"], [&] { return unknown_type(item); });
        if (item.definition->is_abstract) {
            return report(rules::abstract_type, written["type"],
                          [&] { return quote(item.type) + " is abstract; use a type that is based on it"; });
        }
        if (item.kind == Kind::node) check_children(written, item);
        const std::size_t errors = findings_.errors();
        check_properties(written, item);
        if (findings_.errors() == errors && item.built_in() != bt::BuiltIn::none) read_arguments(item, findings_);
    }

    void check_item_keys(const Json& item, Kind kind) {
        const auto among = [&](auto... own) {
            check_keys(item, {"type", "properties", "label", "comment", "name", "description", "color", own...},
                       document_, findings_);
        };
        switch (kind) {
            case Kind::node: among("childNodes", "decorators", "services", "params"); break;
            case Kind::decorator: among("periodic", "inverseCheckCondition"); break;
            case Kind::service: among("timeBetweenTicks", "firstTickTime"); break;
        }
        for (const Json& property : item["properties"].items())
            check_keys(property, {"name", "value"}, document_, findings_);
        if (&item != &document_.root && item.has("params")) {
            report(rules::misspelt_key, item["params"],
                   [] { return std::string(R"("params" is ignored here; move it to the tree's root)"); });
        }
    }

    [[nodiscard]] std::string unknown_type(const bt::Item& item) const {
        for (const Kind other : kinds) {
            if (catalogue_.find(other, item.type) == nullptr) continue;
            return fmt::format("{} is a {}, not a {}; move it, or declare it under \"{}\" too", quote(item.type),
                               noun(other), noun(item.kind), list_key(item.kind));
        }
        const std::string hint = catalogue_.suggest(item.kind, item.type);
        return fmt::format("{} is not a {} type of {}{}", quote(item.type), noun(item.kind),
                           catalogue_.project->document.path(), hint.empty() ? "; declare it there" : hint);
    }

    void check_children(const Json& written, const bt::Item& node) {
        const Json& children = written["childNodes"];
        const bt::BuiltIn id = node.built_in();
        if (children.items().empty()) {
            if (!node.definition->is_composite || id == bt::BuiltIn::subtree) return;
            report(rules::empty_composite, written["type"],
                   [&] { return "this " + quote(node.type) + " has no children; add some or remove it"; });
        } else if (!node.definition->is_composite) {
            report(rules::leaf_has_children, children, [&] {
                return quote(node.type) + R"( cannot have children; move them, or give its type "isComposite": true)";
            });
        } else if (id == bt::BuiltIn::subtree || (id != bt::BuiltIn::none && !is_composite(id))) {
            report(id == bt::BuiltIn::subtree ? rules::unreachable_node : rules::leaf_has_children, children, [&] {
                return fmt::format("{} runs as the built-in {}, so its children would never run; move them",
                                   quote(node.type), node.implementation().name);
            });
        }
    }

    void check_properties(const Json& written, const bt::Item& item) {
        const Json::Array& listed = written["properties"].items();
        const Json::Object& declared = catalogue_.properties_of(item.kind, *item.definition);
        std::unordered_set<std::string_view> seen;
        std::size_t position = 0;
        each_property(written, [&](const std::string& name, const Json& value) {
            const Json& at = listed.empty() ? value : listed[position++]["name"];
            if (listed.size() > 1 && !seen.insert(name).second) {
                report(rules::duplicate_key, at,
                       [&] { return quote(name) + " is set twice, and this later value wins; remove one"; });
            }
            const auto found = item.definition->positions.find(name);
            if (found == item.definition->positions.end()) {
                // Only a Forest can tell whether a subtree takes it as a parameter.
                if (item.built_in() != bt::BuiltIn::subtree)
                    bt::report_unknown_property(item, name, document_.at(at), findings_);
            } else if (!value.is_null() && bt::placeholder_in(value.text()).empty()) {
                catalogue_.values.check(declared[found->second].value, value, rules::bad_value, document_.at(value),
                                        findings_);
            }
        });
    }

    template <class Describe>
    void report(const Rule& rule, const Json& value, Describe describe) {
        findings_.add_lazily(rule, document_.at(value), describe);
    }

    const Document& document_;
    const Catalogue& catalogue_;
    Findings& findings_;
    bool is_source_;
    std::unique_ptr<bt::Tree> tree_ = std::make_unique<bt::Tree>();
};

}  // namespace

std::unique_ptr<bt::Tree> read_tree(const Document& document, const CataloguePtr& catalogue, Findings& findings,
                                    expr::Origin origin) {
    return tree_schema().check(document, findings) ? TreeReader(document, catalogue, origin, findings).read() : nullptr;
}

std::unique_ptr<bt::Tree> read_any_tree(const Document& document, const CataloguePtr& catalogue, Findings& findings) {
    tree_schema().check(document, findings);
    return TreeReader(document, catalogue, expr::Origin::source, findings).read();
}

Json written_form(const bt::Tree& tree) {
    Findings ignored;
    return parse_document(tree.source, ignored).value().root;
}

bool looks_like_tree(const Json& root, const Catalogue* catalogue) {
    if (root.has("childNodes")) return true;
    return catalogue != nullptr && root["type"].is_string() &&
           catalogue->find(Kind::node, root["type"].text()) != nullptr;
}

Json in_saved_form(Json item) {
    if (item["properties"].is_object()) {
        item.set("properties", Json::array_of(item["properties"].members(), [](const Json::Member& property) {
                     return Json::object({{"name", property.key}, {"value", property.value}});
                 }));
    }
    if (item["properties"].items().empty()) item.erase("properties");
    for (const std::string_view key : {"childNodes", "decorators", "services"}) {
        if (!item[key].items().empty()) {
            item.set(key, collect(item[key].items(), in_saved_form));
        } else if (item[key].is_array() || item[key].is_null()) {
            item.erase(key);
        }
    }
    return item;
}

bt::Property read_property(const std::string& name, const Json& value, const Document& document) {
    return {name, expr::Literal::of(value), document.at(value), std::string(bt::placeholder_in(value.text()))};
}

bt::Properties read_values(const Json& object, const Document& document) {
    return collect(object.members(),
                   [&](const Json::Member& member) { return read_property(member.key, member.value, document); });
}

}  // namespace mazekit::owl
