#include "mazekit/map/legend/census.hpp"

#include <fmt/format.h>

#include "mazekit/core/text.hpp"
#include "mazekit/map/model/rules.hpp"

namespace mazekit::map {
namespace {

std::vector<std::string> without_blank(const std::set<std::string>& words) {
    return {words.upper_bound(""), words.end()};
}

std::string explain_disuse(const Symbol& symbol, const Census& census) {
    if (!symbol.when) return R"(give it a "when")";
    for (const auto& [name, text] : symbol.when->texts_sought()) {
        const auto known = census.texts.find(name);
        if (known != census.texts.end() && !known->second.contains(text))
            return fmt::format("no {} is {}{}", name, quote(text), suggest(text, without_blank(known->second)));
    }
    for (const std::string& name : symbol.when->names()) {
        const std::string whole = name.substr(0, name.find('.', property_prefix.size()));
        if ((name.starts_with(property_prefix) || name.starts_with(tag_prefix)) && !census.properties.contains(name) &&
            !census.properties.contains(whole))
            return fmt::format("nothing has {}{}", name, suggest(name, without_blank(census.properties)));
    }
    return R"(its "when" never holds, or an earlier symbol's holds first)";
}

}  // namespace

void Census::add(const Traits& traits) {
    texts["layer"].insert(traits.layer);
    texts["tileset"].insert(traits.tileset);
    texts["class"].insert(traits.class_name);
    texts["name"].insert(traits.name);
    for (const Json::Member& property : traits.properties.members())
        properties.insert(std::string(property_prefix) + as_name(property.key));
    for (const std::string& tag : traits.tags) properties.insert(std::string(tag_prefix) + as_name(tag));
}

void Census::add(const Census& other) {
    for (const auto& [name, values] : other.texts) texts[name].insert(values.begin(), values.end());
    properties.insert(other.properties.begin(), other.properties.end());
    levels += other.levels;
    levels_with_walls += other.levels_with_walls;
    used.insert(other.used.begin(), other.used.end());
    started.insert(started.end(), other.started.begin(), other.started.end());
}

void check_unused_symbols(const Legend& legend, const Census& census, Findings& findings) {
    for (const Symbol& symbol : legend.symbols) {
        if (symbol.id == Legend::nothing || census.levels == 0 || census.used.contains(symbol.id)) continue;
        if (legend.start && legend.start->symbol == symbol.id) continue;
        findings.add(legend.rule(rules::unused_symbol), symbol.spot,
                     fmt::format("nothing in the legend's maps is a {}: {}", quote(symbol.text),
                                 explain_disuse(symbol, census)));
    }
}

void check_coded_start(const Legend& legend, const Census& census, Findings& findings) {
    if (!legend.start || legend.start->level.empty() || census.levels == 0 || census.started.size() == 1) return;
    const std::string& level = legend.start->level;
    const std::string problem =
        census.started.empty()
            ? "is none of the legend's levels" + suggest(level, without_blank(census.texts.at("level")))
            : fmt::format("could be {} or {}; give more of its path", census.started[0], census.started[1]);
    findings.add(rules::bad_legend, legend.symbols[legend.start->symbol].spot,
                 fmt::format("the start's level {} {}", quote(level), problem));
}

void check_walls(const Legend& legend, const Census& census, const std::vector<Spot>& bare, Findings& findings) {
    const std::size_t others = census.levels - 1;
    if (bare.empty() || 2 * census.levels_with_walls <= others) return;
    const Symbol& wall = *legend.with_role(Role::wall);
    for (const Spot& top : bare) {
        findings.add(legend.rule(rules::no_walls), top,
                     fmt::format("this map has no {}, though {} of the legend's {} do, so nothing stops the player "
                                 "here; a {} is where {}",
                                 wall.describe(), grouped(census.levels_with_walls), counted(census.levels, "map"),
                                 wall.describe(), wall.when ? wall.when->text() : "the legend says"));
    }
}

}  // namespace mazekit::map
