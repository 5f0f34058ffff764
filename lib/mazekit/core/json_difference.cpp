#include "mazekit/core/json_difference.hpp"

#include <algorithm>

#include "mazekit/core/text.hpp"

namespace mazekit {
namespace {

bool narrow(JsonDifference& difference) {
    if (difference.left == nullptr || difference.right == nullptr ||
        difference.left->kind() != difference.right->kind())
        return false;
    const Json &left = *difference.left, &right = *difference.right;
    const auto descend_if_different = [&](std::string step, const Json* ours, const Json* theirs) {
        if (ours != nullptr && theirs != nullptr && *ours == *theirs) return false;
        difference.steps.push_back(std::move(step));
        difference = {std::move(difference.steps), ours, theirs, &left};
        return true;
    };
    for (const Json* side : {&left, &right}) {
        for (const auto& [key, value] : side->members()) {
            if (descend_if_different('.' + key, left.find(key), right.find(key))) return true;
        }
    }
    const auto item = [](const Json& list, std::size_t index) {
        return index < list.items().size() ? &list.items()[index] : nullptr;
    };
    for (std::size_t i = 0; i < std::max(left.items().size(), right.items().size()); ++i) {
        if (descend_if_different('[' + std::to_string(i) + ']', item(left, i), item(right, i))) return true;
    }
    return false;
}

}  // namespace

std::string JsonDifference::way() const {
    const std::string whole = join(steps, "");
    return whole.empty() ? "the whole" : whole.substr(whole.starts_with('.') ? 1 : 0);
}

std::optional<JsonDifference> first_difference(const Json& left, const Json& right) {
    if (left == right) return std::nullopt;
    JsonDifference difference{{}, &left, &right, &left};
    while (narrow(difference)) {
    }
    return difference;
}

}  // namespace mazekit
