#include "mazekit/bt/reachability.hpp"

#include <fmt/format.h>

#include <ranges>
#include "mazekit/bt/rules.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::bt {
namespace {

/// How a node might finish.
struct Endings {
    bool success = true;
    bool failure = true;

    [[nodiscard]] Endings mirrored(bool mirror = true) const { return mirror ? Endings{failure, success} : *this; }
};

BuiltIn by_own_name(const Item& item) {
    return item.implementation().generations_up == 0 ? item.built_in() : BuiltIn::none;
}

Endings through(const Item& decorator, Endings inner) {
    const auto is_endless = [&] {
        const Property* count = decorator.property("Count");
        return count != nullptr && count->value == expr::Literal(0.0);
    };
    switch (by_own_name(decorator)) {
        case BuiltIn::none: return {};
        case BuiltIn::invert: return inner.mirrored();
        case BuiltIn::success: return {inner.success || inner.failure, false};
        case BuiltIn::failure: return {false, inner.success || inner.failure};
        case BuiltIn::loop: return {inner.success && !is_endless(), inner.failure};
        case BuiltIn::retry: return {inner.success, inner.failure && !is_endless()};
        default: return {inner.success, true};
    }
}

Endings endings_of(const Item& node, Findings& findings);

/// For a node that succeeds when all its children do or, if `is_selector`, the mirror image.
Endings of_all_children(const Item& node, bool is_selector, bool in_order, Findings& findings) {
    if (node.children.empty()) return {};  // `empty-composite` has said all that is needed
    Endings all{true, false};
    for (const Item& child : node.children) {
        if (in_order && !all.success) {
            findings.add(rules::unreachable_node, child.spot(),
                         fmt::format("{} never runs, since {} before it in this {} cannot {}; move or remove it",
                                     quote(child.title()), quote((&child - 1)->title()), node.type,
                                     is_selector ? "fail" : "succeed"));
            break;
        }
        const Endings own = endings_of(child, findings).mirrored(is_selector);
        all = {all.success && own.success, all.failure || own.failure};
    }
    return all.mirrored(is_selector);
}

Endings undecorated_endings(const Item& node, Findings& findings) {
    const BuiltIn id = by_own_name(node);
    switch (id) {
        case BuiltIn::wait:
        case BuiltIn::succeed:
        case BuiltIn::set_value: return {true, false};
        case BuiltIn::fail: return {false, true};
        case BuiltIn::sequence:
        case BuiltIn::reactive_sequence: return of_all_children(node, false, true, findings);
        case BuiltIn::selector:
        case BuiltIn::reactive_selector: return of_all_children(node, true, true, findings);
        case BuiltIn::random_selector: return of_all_children(node, true, false, findings);
        case BuiltIn::parallel: {
            const Property* policy = node.property("Policy");
            if (policy != nullptr && !policy->placeholder.empty()) break;
            return of_all_children(node, policy != nullptr && policy->value.text() == "RequireOne", false, findings);
        }
        default: break;
    }
    for (const Item& child : node.children) endings_of(child, findings);
    return {};
}

Endings endings_of(const Item& node, Findings& findings) {
    Endings endings = undecorated_endings(node, findings);
    for (const Item& decorator : std::views::reverse(node.decorators)) endings = through(decorator, endings);
    return endings;
}

}  // namespace

void check_reachability(const Item& root, Findings& findings) { endings_of(root, findings); }

}  // namespace mazekit::bt
