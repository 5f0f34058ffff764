#include <fmt/format.h>

#include "mazekit/core/text.hpp"
#include "mazekit/map/init/guesses.hpp"

namespace mazekit::map::init {
namespace {

using enum Meaning;

/// The role that a name's meaning gives by itself, in each kind of game. Empty for none.
struct UsualRole {
    Meaning meaning;
    std::string_view from_above;
    std::string_view from_the_side;
    bool may_be_tile_layer;  ///< a layer of "Coins" is coins, but one of "Doors" is as likely their pictures
};

constexpr UsualRole usual_roles[]{
    {enemy, "enemy", "enemy", false}, {exit, "exit", "exit", false},       {goal, "goal", "goal", false},
    {trinket, "goal", "goal", true},  {crate, "crate", "", false},         {target, "target", "", false},
    {ladder, "", "ladder", true},     {hazard, "", "hazard", true},        {ledge, "", "platform", true},
    {one_way, "", "platform", true},  {bridge, "floor", "platform", true},
};

/// The groups that have one name, in whatever layers and letter case.
struct Sort {
    std::string name;
    Meaning meaning = none;
    Groups groups;
};

bool is_tile_layer(const Group& group) { return group.test.empty() && group.source == Group::Source::tiles; }

/// Those that are neither wall nor start, and that could have a role.
std::vector<Sort> sorts_of(const Game& game) {
    std::map<std::string, Sort> by_name;
    for (const Group* group : game.evidence.groups()) {
        if (contains(game.walls, group) || contains(game.starts, group)) continue;
        const bool is_only_solid = group->is_flagged() && group->meaning == solid;
        // What has no telling name of its own in a layer of "Enemies" is an enemy.
        const bool takes_after_layer = group->meaning == none || is_only_solid;
        const Meaning meaning = takes_after_layer ? group->layer_meaning : group->meaning;
        const std::optional<std::size_t> usual = index_of(usual_roles, meaning, &UsualRole::meaning);
        const bool is_art = (is_tile_layer(*group) || is_only_solid) &&
                            !(usual && usual_roles[*usual].may_be_tile_layer) && group->source == Group::Source::tiles;
        if (is_art || group->layer_meaning == scenery) continue;
        const std::string& name = takes_after_layer && (usual || is_only_solid) ? group->layer : group->name;
        by_name.try_emplace(lowercase(name), Sort{name, meaning}).first->second.groups.push_back(group);
    }
    return collect(by_name, [](const auto& each) { return each.second; });
}

class ThingGuesser {
public:
    ThingGuesser(const Game& game, Draft& draft)
        : game_(game), draft_(draft), sorts_(sorts_of(game)), walls_(game.evidence, game.walls) {}

    void guess() {
        constexpr std::size_t most_symbols = 60;
        std::erase_if(sorts_, [&](const Sort& sort) { return draft_.guesses.size() < most_symbols && add_link(sort); });
        add_locks();
        const bool is_puzzle = contains(sorts_, crate, &Sort::meaning) && contains(sorts_, target, &Sort::meaning);
        std::erase_if(sorts_, [&](const Sort& sort) {
            if (!is_puzzle && (sort.meaning == crate || sort.meaning == target)) return false;
            return draft_.guesses.size() < most_symbols && add_usual(sort);
        });
        ask_about_the_rest();
    }

private:
    [[nodiscard]] Json symbol_of(const Sort& sort, std::string_view role) const {
        return symbol_for(role, game_.evidence.when(sort.groups));
    }

    /// Gives its key.
    std::string add(const Sort& sort, const Json& symbol, std::string in_words) {
        if (symbol.has("beside")) in_words += ", reached from a tile beside it too";
        draft_.guesses.push_back({draft_.free_key(sort.name), symbol, in_words});
        return draft_.guesses.back().key;
    }

    [[nodiscard]] bool is_on_wall(const Sort& sort) const { return walls_.buries(things_of(sort.groups)) > 0; }

    bool add_link(const Sort& sort) {
        const bool is_way_out = contains(std::array{link, door, exit, ladder}, sort.meaning);
        if (!is_way_out && (!game_.evidence.is_of_scenes() || sort.meaning != none)) return false;
        const std::vector<Sighting> things = things_of(sort.groups);
        const Json to = guess_destination(game_.evidence, things);
        const bool changes_scene = game_.evidence.is_of_scenes() && to.has("level") && to.members().size() == 1;
        if (to.is_null() || (!is_way_out && !changes_scene)) return false;

        Json symbol = symbol_of(sort, "link").set("to", to);
        // Where many lead nowhere, those are only places to arrive at.
        const std::string& lead = to[to.has("level") ? "level" : "object"].text();
        const auto leading = std::ranges::count_if(things, [&](const Sighting& thing) {
            return thing.traits && !value_of(lead, *thing.traits, thing.box).is_null();
        });
        const bool some_stay = changes_scene ? leading < std::ssize(things) : 10 * leading < 9 * std::ssize(things);
        if (!lead.empty() && some_stay) symbol.set("when", fmt::format("({}) && {}", symbol["when"].text(), lead));
        if (is_on_wall(sort)) symbol.set("beside", true);
        if (changes_scene) symbol.set("role", Json::array({"link", "exit"}));
        add(sort, symbol, changes_scene ? "exit, and link to a scene" : "link");
        // The last level's exit leads nowhere, and still needs its role.
        return !changes_scene || !some_stay;
    }

    /// With several sorts of key, which opens what is not guessed. If some doors are called locked, only those are.
    void add_locks() {
        if (std::ranges::count(sorts_, key, &Sort::meaning) != 1 || !contains(sorts_, door, &Sort::meaning)) return;
        const auto is_locked = [](const Sort& sort) {
            return sort.meaning == door &&
                   (contains(words_in(sort.name), "locked") || contains(words_in(sort.name), "lock"));
        };
        const bool some_are_locked = std::ranges::any_of(sorts_, is_locked);
        const Sort& keys = *std::ranges::find(sorts_, key, &Sort::meaning);
        const std::string needed = add(keys, symbol_of(keys, "floor"), "a key");
        std::erase_if(sorts_, [&](const Sort& sort) {
            if (sort.meaning != door || is_locked(sort) != some_are_locked) return sort.meaning == key;
            add(sort, symbol_of(sort, "floor").set("needs", needed).set("spends", true),
                "a door that uses up a " + needed);
            return true;
        });
    }

    bool add_usual(const Sort& sort) {
        const std::optional<std::size_t> usual = index_of(usual_roles, sort.meaning, &UsualRole::meaning);
        if (!usual) return false;
        const std::string role(game_.is_side_on ? usual_roles[*usual].from_the_side : usual_roles[*usual].from_above);
        if (role.empty()) return false;
        // In a scene only shapes say what can be stood on, and a hazard that moves can be got past.
        const bool moves = contains(things_of(sort.groups), true, &Sighting::moves);
        if (game_.evidence.is_of_scenes() && (role == "platform" || role == "floor" || (role == "hazard" && moves)))
            return false;

        Json symbol = symbol_of(sort, role);
        if ((role == "goal" || role == "exit") && is_on_wall(sort)) symbol.set("beside", true);
        if (sort.meaning == trinket && game_.is_side_on) symbol.set("optional", true);
        // A platformer's ladder opens a floor only up and down.
        if (role == "floor" || (role == "ladder" && is_on_wall(sort))) symbol.set("opens", true);
        add(sort, symbol, role == "floor" ? "a way over walls" : role);
        return true;
    }

    void ask_about_the_rest() {
        std::vector<const Sort*> unknown;
        for (const Sort& sort : sorts_) {
            const std::string name = quote(sort.name), key = draft_.free_key(sort.name);
            if (sort.meaning == spring && game_.is_side_on) {
                draft_.ask(fmt::format("How fast does {} throw the player? Add this, with its pixels a second:", name),
                           key, symbol_of(sort, "spring").set("launch", "SPEED"));
            } else if (sort.meaning == link && game_.evidence.is_of_scenes()) {
                draft_.ask(fmt::format("Does {} end the level? If so, add:", name), key, symbol_of(sort, "exit"));
            } else if (sort.meaning == link) {
                draft_.ask(
                    fmt::format("Where does {} lead? Add this, with the properties that say:", name), key,
                    symbol_of(sort, "link").set("to", Json::object({{"level", "prop.NAME"}, {"object", "prop.NAME"}})));
            } else if (sort.meaning == hazard) {
                draft_.ask(fmt::format("Is {} always death to touch? If so, add:", name), key,
                           symbol_of(sort, "hazard"));
            } else if (sort.groups.front()->source == Group::Source::objects && sort.meaning != scenery) {
                unknown.push_back(&sort);
            }
        }

        const bool has_aim = draft_.has_role("goal") || draft_.has_role("exit") || draft_.has_role("target");
        std::string question = has_aim ? "" : "What must the player get to? No path is checked until you say. ";
        if (unknown.empty()) {
            if (!has_aim) draft_.ask(question + "Add one such as:", "goal", symbol_for("goal", "class == 'NAME'"));
            return;
        }
        const std::vector<std::string> names = collect(unknown, [](const Sort* sort) { return quote(sort->name); });
        question += fmt::format("What part is played by {}? Add each that matters, with its role:",
                                shortened(join(names, ", "), 200));
        draft_.ask(question, draft_.free_key(unknown.front()->name), symbol_of(*unknown.front(), "ROLE"));
    }

    const Game& game_;
    Draft& draft_;
    std::vector<Sort> sorts_;  ///< those that have no symbol yet
    const Terrain walls_;
};

}  // namespace

void guess_things(const Game& game, Draft& draft) { ThingGuesser(game, draft).guess(); }

}  // namespace mazekit::map::init
