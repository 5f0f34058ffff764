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
});

Implementation own_implementation(const Type& type, Kind kind, const Implemented& implemented) {
    if (const auto alias = implemented.aliases.find(type.name()); alias != implemented.aliases.end()) {
        const BuiltInSpec* spec = find_built_in(kind, alias->second.built_in);
        if (spec != nullptr) return {std::string(spec->name), spec->id, 0, alias->second.renames};
    }
    if (implemented.is_registered(kind, type.name())) return {type.name()};
    const BuiltInSpec* spec = find_built_in(kind, type.name());
    const auto is_declared = [&](std::string_view need) {
        return need.empty() || contains(type.properties(), need, &Json::Member::key);
    };
    if (spec == nullptr || !std::ranges::all_of(spec->needs, is_declared)) return {};
    return {std::string(spec->name), spec->id};
}

}  // namespace

const BuiltInSpec* find_built_in(Kind kind, std::string_view name) {
    const auto* found = std::ranges::find_if(built_ins, [&](const BuiltInSpec& spec) {
        return spec.kind == kind && spec.name.size() == name.size() && lowercase(spec.name) == lowercase(name);
    });
    return found == built_ins.end() ? nullptr : found;
}

std::vector<std::string> built_in_names() {
    return collect(built_ins, [](const BuiltInSpec& spec) { return std::string(spec.name); });
}

std::vector<Implementation> find_implementations(const TypeList& list, Kind kind, const Implemented& implemented) {
    std::vector<Implementation> found(list.types.size());
    for (const std::size_t index : list.bases_first) {
        Implementation& best = found[index] = own_implementation(list.types[index], kind, implemented);
        if (best.exists()) continue;
        for (const std::size_t base : list.types[index].bases) {
            if (!found[base].exists() || (best.exists() && found[base].generations_up >= best.generations_up)) continue;
            best = found[base];
            ++best.generations_up;
        }
    }
    return found;
}

}  // namespace mazekit::bt
