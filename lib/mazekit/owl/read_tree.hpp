#pragma once

#include <memory>

#include "mazekit/owl/catalogue.hpp"

/// owl-bt's tree files, read into bt's trees.
namespace mazekit::owl {

/// Runs every rule that needs only this file and its project; a Forest runs those on subtrees. Null, with findings, if
/// the document does not have a tree's shape. A tree that only breaks rules is given all the same.
std::unique_ptr<bt::Tree> read_tree(const Document& document, const CataloguePtr& catalogue, Findings& findings,
                                    expr::Origin origin = expr::Origin::source);

/// The same, but a key whose value is of the wrong kind is reported and then taken to be missing.
std::unique_ptr<bt::Tree> read_any_tree(const Document& document, const CataloguePtr& catalogue, Findings& findings);

/// The JSON that a tree was read from, for a job that must keep keys that mean nothing to us.
Json written_form(const bt::Tree& tree);

/// Whether a JSON file that a walk came across is a tree. `catalogue` may be null.
bool looks_like_tree(const Json& root, const Catalogue* catalogue);

/// The item as owl-bt saves it: `properties` as lists, and no empty lists of items.
Json in_saved_form(Json item);

/// A value, which may be a `{{ }}`, under a name.
bt::Property read_property(const std::string& name, const Json& value, const Document& document);

/// An object of values, such as `params`.
bt::Properties read_values(const Json& object, const Document& document);

/// Calls `visit(name, value)` for each property as an item's JSON sets it, in either of the two forms.
template <class Visit>
void each_property(const Json& item, Visit visit) {
    for (const Json& property : item["properties"].items()) visit(property["name"].text(), property["value"]);
    for (const auto& [name, value] : item["properties"].members()) visit(name, value);
}

}  // namespace mazekit::owl
