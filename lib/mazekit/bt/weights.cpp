#include "mazekit/bt/weights.hpp"

#include <fmt/format.h>

#include "mazekit/bt/arguments.hpp"
#include "mazekit/bt/rules.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/runtime/program.hpp"

namespace mazekit::bt {
namespace {

std::vector<const Item*> weights_on(const Item& node) {
    std::vector<const Item*> found;
    for (const Item& decorator : node.decorators) {
        if (decorator.built_in() == BuiltIn::random_weight) found.push_back(&decorator);
    }
    return found;
}

void check_weights_on(const Item& node, bool is_drawn, Findings& findings) {
    const std::vector<const Item*> weights = weights_on(node);
    if (!weights.empty() && !is_drawn) {
        findings.add(rules::bad_value, weights[0]->spot(),
                     fmt::format("{} has a weight, but is not a child of a RandomSelector; move or remove the weight",
                                 quote(node.title())));
    } else if (weights.size() > 1) {
        findings.add(rules::bad_value, weights[1]->spot(), quote(node.title()) + " has a weight already; remove one");
    }
}

}  // namespace

std::vector<double> weights_of(const Item& selector, Findings& findings) {
    std::vector<double> weights;
    bool has_any = false;
    for (const Item& child : selector.children) {
        const std::vector<const Item*> own = weights_on(child);
        Findings reported_with_the_item;
        weights.push_back(own.empty() ? 1 : read_arguments(*own[0], reported_with_the_item).weight);
        has_any |= !own.empty();
    }
    if (has_any && weights.size() > runtime::most_weights) {
        findings.add(rules::too_large, selector.spot(),
                     fmt::format("{} has {} children, and with weights the limit is {}; group some of them",
                                 quote(selector.title()), weights.size(), runtime::most_weights));
    }
    return has_any ? weights : std::vector<double>();
}

void check_weights(const Item& root, Findings& findings) {
    check_weights_on(root, false, findings);
    Item::each(root, [&](const Item& item) {
        if (item.built_in() == BuiltIn::random_selector) weights_of(item, findings);
        // A test may run a type that has no code as a RandomSelector.
        const bool draws = item.built_in() == BuiltIn::random_selector || item.built_in() == BuiltIn::none;
        for (const Item& child : item.children) check_weights_on(child, draws, findings);
    });
}

}  // namespace mazekit::bt
