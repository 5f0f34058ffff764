#include "mazekit/bt/built_ins.hpp"

#include <algorithm>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::bt {
namespace {

constexpr auto built_ins = std::to_array<BuiltInSpec>({
    {BuiltIn::sequence, Kind::node, "Sequence", {}},
    {BuiltIn::selector, Kind::node, "Selector", {}},
    {BuiltIn::reactive_sequence, Kind::node, "ReactiveSequence", {}},
    {BuiltIn::reactive_selector, Kind::node, "ReactiveSelector", {}},
    {BuiltIn::parallel, Kind::node, "Parallel", {}},
    {BuiltIn::random_selector, Kind::node, "RandomSelector", {}},
    {BuiltIn::subtree, Kind::node, "SubTree", {"Tree"}},
    {BuiltIn::wait, Kind::node, "Wait", {"Seconds"}},
    {BuiltIn::succeed, Kind::node, "Succeed", {}},
    {BuiltIn::fail, Kind::node, "Fail", {}},
    {BuiltIn::check, Kind::node, "Check", {"Expression"}},
    {BuiltIn::set_value, Kind::node, "SetBlackboardValue", {"Field", "Expression"}},
    {BuiltIn::set_value, Kind::service, "SetBlackboardValue", {"Field", "Expression"}},
    {BuiltIn::is_set, Kind::decorator, "IsBlackboardValueSet", {"Field"}},
    {BuiltIn::condition, Kind::decorator, "Condition", {"Expression"}},
    {BuiltIn::random_chance, Kind::decorator, "RandomChance", {"Probability"}},
    {BuiltIn::cooldown, Kind::decorator, "Cooldown", {"Seconds"}},
    {BuiltIn::invert, Kind::decorator, "Invert", {}},
    {BuiltIn::success, Kind::decorator, "Success", {}},
    {BuiltIn::failure, Kind::decorator, "Failure", {}},
    {BuiltIn::loop, Kind::decorator, "Loop", {"Count"}},
    {BuiltIn::retry, Kind::decorator, "Retry", {"Count"}},
    {BuiltIn::time_limit, Kind::decorator, "TimeLimit", {"Seconds"}},
    {BuiltIn::random_weight, Kind::decorator, "RandomWeight", {"Weight"}},
});

}  // namespace

bool is_composite(BuiltIn id) {
    using enum BuiltIn;
    return contains(
        std::array{sequence, selector, reactive_sequence, reactive_selector, parallel, random_selector, subtree}, id);
}

const BuiltInSpec* find_built_in(Kind kind, std::string_view name) {
    const auto* found = std::ranges::find_if(built_ins, [&](const BuiltInSpec& spec) {
        return spec.kind == kind && spec.name.size() == name.size() && lowercase(spec.name) == lowercase(name);
    });
    return found == built_ins.end() ? nullptr : found;
}

std::vector<std::string> built_in_names() {
    return collect(built_ins, [](const BuiltInSpec& spec) { return std::string(spec.name); });
}

}  // namespace mazekit::bt
