#include "mazekit/owl/catalogue.hpp"

#include <algorithm>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/owl/rules.hpp"

namespace mazekit::owl {
namespace {

bt::Implementation own_implementation(const bt::Type& type, Kind kind, const bt::Implemented& implemented) {
    if (const auto alias = implemented.aliases.find(type.name); alias != implemented.aliases.end()) {
        const bt::BuiltInSpec* spec = find_built_in(kind, alias->second.built_in);
        if (spec != nullptr) return {std::string(spec->name), spec->id, 0, alias->second.renames};
    }
    if (implemented.is_registered(kind, type.name)) return {type.name};
    const bt::BuiltInSpec* spec = find_built_in(kind, type.name);
    const auto is_declared = [&](std::string_view need) {
        return need.empty() || type.positions.contains(std::string(need));
    };
    if (spec == nullptr || !std::ranges::all_of(spec->needs, is_declared)) return {};
    return {std::string(spec->name), spec->id};
}

/// What is implemented under each type's name, or else under its nearest base's, later bases first.
void find_implementations(const TypeList& list, Kind kind, const bt::Implemented& implemented,
                          std::vector<bt::Type>& types) {
    for (const std::size_t index : list.bases_first) {
        bt::Implementation& best = types[index].implementation = own_implementation(types[index], kind, implemented);
        if (best.exists()) continue;
        for (const std::size_t base : list.types[index].bases) {
            const bt::Implementation& inherited = types[base].implementation;
            if (!inherited.exists() || (best.exists() && inherited.generations_up >= best.generations_up)) continue;
            best = inherited;
            ++best.generations_up;
        }
        if (!best.exists()) best.bases = list.types[index].bases;
    }
}

bt::Type typed(const Type& type, const Json::Object& properties, const Document& project, const ValueRules& values) {
    bt::Type made{.name = type.name(),
                  .is_abstract = type.is_abstract(),
                  .is_composite = type.is_composite(),
                  .description = type.resolved["description"].text(),
                  .colour = type.resolved["color"].text(),
                  .icon = type.resolved["icon"].text()};
    for (const auto& [name, property] : properties) {
        made.positions.emplace(name, made.defaults.size());
        made.defaults.push_back({name, expr::Literal::of(property["default"]), project.at(property["default"])});
    }
    made.check_value = [&](std::size_t position, const bt::Property& given, Findings& findings) {
        values.check(properties[position].value, given.value.json(), rules::bad_value, given.spot, findings);
    };
    made.allowed = [&](std::size_t position) { return values.allowed(properties[position].value); };
    return made;
}

}  // namespace

Catalogue::Catalogue(ProjectPtr of, const bt::Implemented& implemented) : project(std::move(of)), values(*project) {
    for (const Kind kind : kinds) {
        const TypeList& list = project->list(kind);
        const auto& properties = declared[static_cast<int>(kind)] = collect(list.types, &Type::properties);
        std::vector<bt::Type>& made = types[static_cast<int>(kind)];
        for (const Type& type : list.types)
            made.push_back(typed(type, properties[made.size()], project->document, values));
        find_implementations(list, kind, implemented, made);
    }
}

const bt::Type* Catalogue::find(Kind kind, const std::string& name) const {
    const auto& by_name = project->list(kind).by_name;
    const auto found = by_name.find(name);
    return found == by_name.end() ? nullptr : &types[static_cast<int>(kind)][found->second];
}

const Json::Object& Catalogue::properties_of(Kind kind, const bt::Type& type) const {
    return declared[static_cast<int>(kind)][&type - types[static_cast<int>(kind)].data()];
}

std::string Catalogue::suggest(Kind kind, const std::string& name) const {
    constexpr std::size_t many = 200;  // among so many, a name that is further off is near to some by chance
    const TypeList& list = project->list(kind);
    if (list.types.size() < many) return mazekit::suggest(name, list.names());
    std::vector<std::string> near;
    for (const bt::Type& type : types[static_cast<int>(kind)]) {
        if (are_one_slip_apart(name, type.name)) near.push_back(type.name);
    }
    std::ranges::sort(near);
    return closest(name, near) != nullptr ? mazekit::suggest(name, near) : "";
}

bool are_one_slip_apart(std::string_view one, std::string_view other) {
    constexpr std::size_t longest = 80;
    if (one.size() > other.size() + 1 || other.size() > one.size() + 1) return false;
    const std::string ours = lowercase(one), theirs = lowercase(other);
    if (std::max(one.size(), other.size()) > longest) return ours == theirs;
    // What is left between the start and the end that they share.
    const auto [our_start, their_start] = std::ranges::mismatch(ours, theirs);
    std::string_view a(our_start, ours.end()), b(their_start, theirs.end());
    for (; !a.empty() && b.ends_with(a.back()); a.remove_suffix(1)) b.remove_suffix(1);
    if (a.empty() || b.empty()) return true;
    return a.size() == b.size() && (a.starts_with(b.substr(1)) || b.starts_with(a.substr(1)));
}

}  // namespace mazekit::owl
