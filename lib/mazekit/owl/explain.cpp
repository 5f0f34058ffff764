#include "mazekit/owl/explain.hpp"

#include <map>
#include <ranges>

namespace mazekit::owl {
namespace {

/// The type and its ancestors, each before those that it overrides.
std::vector<const Type*> by_precedence(const TypeList& list, const Type& type) {
    std::vector<const Type*> order;
    std::vector<bool> seen(list.types.size());
    for (std::vector<std::size_t> pending{static_cast<std::size_t>(&type - list.types.data())}; !pending.empty();) {
        const std::size_t next = pending.back();
        pending.pop_back();
        if (seen[next]) continue;
        seen[next] = true;
        order.push_back(&list.types[next]);
        pending.insert(pending.end(), list.types[next].bases.begin(), list.types[next].bases.end());
    }
    return order;
}

}  // namespace

std::vector<Origin> explain(const TypeList& list, const Type& type) {
    std::vector<Origin> origins;
    std::map<std::pair<std::string, std::string>, std::size_t> positions;
    const auto expect = [&](const std::string& property, const Json& object) {
        for (const auto& [key, value] : object.members()) {
            if (key == "name" || (property.empty() && key == "properties")) continue;
            positions.emplace(std::pair(property, key), origins.size());
            origins.push_back({property, key, {}});
        }
    };
    expect({}, type.resolved);
    for (const auto& [name, property] : type.properties()) expect(name, property);

    for (const Type* writer : by_precedence(list, type)) {
        const auto credit = [&](const std::string& property, const Json& object) {
            for (const auto& [key, value] : object.members()) {
                const bool is_inherited = !property.empty() || (key != "base" && key != "isAbstract");
                const auto position = positions.find({property, key});
                if (position == positions.end() || (writer != &type && !is_inherited)) continue;
                origins[position->second].writers.push_back({writer, value});
            }
        };
        credit({}, writer->written);
        const Json::Array& properties = writer->written["properties"].items();
        for (const Json& each : std::views::reverse(properties)) credit(each["name"].text(), each);
    }
    return origins;
}

}  // namespace mazekit::owl
