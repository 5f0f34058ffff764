#include "mazekit/core/ranges.hpp"
#include "mazekit/map/init/guesses.hpp"

namespace mazekit::map::init {
namespace {

/// A level's id and an object's, which are each five parts with dashes between.
bool is_reference(const std::string& text) { return std::ranges::count(text, '-') == 8 && contains(text, '/'); }

/// The key of `to` that a property could give, or "".
std::string key_for(const Evidence& evidence, const Json::Member& property) {
    const std::string& text = property.value.text();
    if (evidence.names_level(text)) return "level";
    if (is_reference(text) || evidence.names_object(text)) return "object";
    for (const char* axis : {"x", "y"}) {
        if (contains(words_in(property.key), axis)) return axis;
    }
    return "";
}

}  // namespace

Json guess_destination(const Evidence& evidence, const std::vector<Sighting>& objects) {
    std::map<std::string, std::map<std::string, std::size_t>> votes;  // by key of `to`, and then by expression
    for (const Sighting& object : objects) {
        if (!object.traits) continue;
        for (const Json::Member& property : object.traits->properties.members()) {
            const std::string key = key_for(evidence, property);
            const std::string name = std::string(property_prefix) + as_name(property.key);
            const bool needs_number = (key == "x" || key == "y") && property.value.is_string();
            ++votes[key][needs_number ? "number(" + name + ')' : name];
        }
    }

    // Among many objects, a caption or two may match a name by chance.
    for (auto& [key, counts] : votes)
        std::erase_if(counts, [&](const auto& each) { return 5 * each.second < objects.size(); });
    std::erase_if(votes, [](const auto& each) { return each.second.empty(); });

    Json to;
    const auto take = [&](const std::string& key) {
        to.set(key, std::ranges::max_element(votes[key], {}, [](const auto& each) { return each.second; })->first);
    };
    if (votes.contains("level")) take("level");
    if (votes.contains("x") && votes.contains("y")) {
        take("x");
        take("y");
    } else if (votes.contains("object")) {
        take("object");
    }
    return to;
}

}  // namespace mazekit::map::init
