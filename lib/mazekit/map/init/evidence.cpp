#include "mazekit/map/init/evidence.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::map::init {
namespace {

using Source = Group::Source;

bool can_quote(const std::string& text) { return text.size() < 100 && text.find('\'') == std::string::npos; }

/// A name that cannot be quoted is left as the empty one, which tells nothing.
std::string quotable(const std::string& text) { return can_quote(text) ? text : ""; }

std::string equals(std::string_view name, const std::string& text) { return fmt::format("{} == '{}'", name, text); }

struct Test {
    std::string text;
    std::string name;
    Meaning meaning = Meaning::none;
};

Test test_by(std::string_view key, const std::string& name) { return {equals(key, name), name, meaning_of(name)}; }

std::string property_name(const std::string& key) { return std::string(property_prefix) + as_name(key); }

/// A property that stands in for a class, as in `kind: player`, or that gives a body which never moves.
std::optional<Test> sorting_property(const Json& properties) {
    for (const auto& [key, value] : properties.members()) {
        const std::string word = join(words_in(key), "");
        Test test = test_by(property_name(key), quotable(value.text()));
        if ((word == "body" || word == "bodytype") && lowercase(test.name) == "static")
            return Test{test.text, test.name, Meaning::solid};
        if ((word == "kind" || word == "type") && test.meaning != Meaning::none && test.meaning != Meaning::ground)
            return test;
    }
    return std::nullopt;
}

/// A property that is true, and says how its thing is met. A spike that is solid too is a spike.
std::optional<Test> telling_property(const Json& properties) {
    for (const Meaning meaning : {Meaning::hazard, Meaning::ladder, Meaning::one_way, Meaning::solid, Meaning::wall}) {
        for (const auto& [key, value] : properties.members()) {
            if ((!value.boolean() && value.text() != "true") || meaning_of(key) != meaning) continue;
            const std::string name = property_name(key);
            return Test{value.is_string() ? equals(name, "true") : name, key, meaning};
        }
    }
    return std::nullopt;
}

/// The most telling thing that is known of it.
Test test_for(const Traits& traits, Meaning of_layer, Source source, std::uint32_t tile) {
    Test by_class = test_by("class", quotable(traits.class_name));
    Test by_name = test_by("name", quotable(traits.name));
    const bool has_class = !by_class.name.empty();
    if (source == Source::values && has_class) return by_class;
    if (source == Source::values) return {fmt::format("tile == {}", tile)};

    // A class such as "spawn" or "event" may leave it to the name to say whose it is.
    const bool is_vague = by_class.meaning == Meaning::none || by_class.meaning == Meaning::spawn;
    if (is_vague && (by_name.meaning == Meaning::player || by_name.meaning == Meaning::start)) return by_name;
    // A tile's "dirt" or "stone" is only what its picture shows.
    const bool is_material = source == Source::tiles && by_class.meaning == Meaning::ground;
    if (by_class.meaning != Meaning::none && !is_material) return by_class;
    // In a layer of "Walls", the names "wall1" and "wall2" add nothing.
    const bool is_numbered = by_name.name.find_first_of("0123456789") != std::string::npos;
    if (!has_class && by_name.meaning != Meaning::none && (!is_numbered || by_name.meaning != of_layer)) return by_name;
    if (const std::optional<Test> property = telling_property(traits.properties)) return *property;
    if (const std::optional<Test> property = sorting_property(traits.properties)) return *property;
    if (traits.collides) return {"collides", "collides", Meaning::solid};
    return has_class && source == Source::objects ? by_class : Test();
}

/// A node is told by its scene or its script's class, but not by a mere type such as "Area2D".
Test test_for_node(const Traits& node) {
    const bool is_plain = is_type(node.class_name);
    Test by_class = test_by("class", quotable(node.class_name));
    if (!is_plain && by_class.meaning != Meaning::none) return by_class;

    // Godot calls the copies of a "Coin" "Coin2" and "Coin3".
    Test by_name = test_by("name", quotable(node.name));
    const std::string stem = by_name.name.substr(0, by_name.name.find_first_of("0123456789"));
    if (!stem.empty() && by_name.meaning != Meaning::player) by_name = test_by("part(name, '0123456789', 1)", stem);
    // Its picture, or the node that gathers it, may have its name.
    if (is_plain) by_name.text = by_class.text + " && " + by_name.text;
    if (by_name.meaning != Meaning::none) return by_name;

    for (const std::string& tag : node.tags) {
        const Meaning meaning = meaning_of(tag);
        if (meaning != Meaning::none) return {std::string(tag_prefix) + as_name(tag), tag, meaning};
    }
    return is_plain ? by_name : by_class;
}

/// "!=" is false for a property that is not set, so that needs brackets.
std::string negated(std::string test) {
    const std::size_t sign = test.find(" == ");
    if (sign == std::string::npos) return '!' + test;
    const bool needs_brackets = test.starts_with(property_prefix) || test.find(" && ") != std::string::npos;
    return needs_brackets ? "!(" + test + ')' : test.replace(sign, 4, " != ");
}

/// For those of a layer's groups that are chosen, where `others` are not.
std::string when_in_layer(const Groups& chosen, const Groups& others) {
    std::string when = equals("layer", chosen.front()->layer);
    if (others.empty()) return when;
    if (contains(chosen, "", &Group::test)) {
        for (const Group* other : others) {
            // A layer of tiles and one of shapes may share a name.
            const char* by_source = other->source == Source::tiles ? "tileset == ''" : "tileset != ''";
            when += " && " + (other->test.empty() ? by_source : negated(other->test));
        }
        return when;
    }
    const std::string any = join(collect(chosen, &Group::test), " || ");
    return when + " && " + (chosen.size() > 1 ? '(' + any + ')' : any);
}

}  // namespace

std::map<std::size_t, std::size_t> Group::counts() const {
    std::map<std::size_t, std::size_t> by_room;
    for (const auto& [room, points] : cells) by_room[room] = points.size();
    for (const Sighting& object : objects) ++by_room[object.room];
    return by_room;
}

std::vector<Sighting> things_of(const Groups& groups) {
    std::vector<Sighting> things;
    for (const Group* group : groups) {
        things.insert(things.end(), group->objects.begin(), group->objects.end());
        for (const auto& [room, points] : group->cells) {
            for (const Point point : points) things.push_back({room, {double(point.x), double(point.y)}});
        }
    }
    return things;
}

void Evidence::add(const EditorLevel& level) {
    const std::string stem(stem_of(level.file()));
    rooms_.push_back(
        {level.identifier.empty() ? stem : level.identifier, level.width, level.height, level.tile_size, level.tiling});
    level_names_.insert({rooms_.back().name, std::string(name_of(level.name))});
    for (const EditorLayer& layer : level.layers) add_layer(layer, level.origin);
    for (const EditorObject& object : level.objects) add_object(object, level.origin);
}

void Evidence::add_layer(const EditorLayer& layer, Point origin) {
    if (!can_quote(layer.name)) return;
    const std::optional<Test> property = telling_property(layer.properties);
    std::unordered_map<std::uint32_t, Group*> by_number;
    const auto group_of = [&](std::uint32_t number) {
        const auto [known, is_new] = by_number.try_emplace(number);
        const TileKind kind = is_new ? layer.kind_of(number) : TileKind();
        if (kind.traits != nullptr) {
            const Source source = kind.traits->tileset.empty() ? Source::values : Source::tiles;
            known->second = &group_for(layer.name, *kind.traits, source, kind.tile);
            if (property) known->second->layer_meaning = property->meaning;
        }
        return known->second;
    };
    for (const Patch& patch : layer.patches) {
        for (int i = 0; i < std::ssize(patch.numbers.values); ++i) {
            const std::uint32_t number = patch.numbers.values[i];
            Group* group = number != 0 ? group_of(number) : nullptr;
            const Point at{patch.corner.x + i % patch.width - origin.x, patch.corner.y + i / patch.width - origin.y};
            if (group != nullptr) group->cells[rooms_.size() - 1].push_back(at);
        }
    }
}

void Evidence::add_object(const EditorObject& object, Point origin) {
    const Traits& traits = *object.traits;
    if (!traits.name.empty()) object_names_.insert(traits.name);
    if (!can_quote(traits.layer)) return;
    std::vector<Shape> shapes = object.collision.empty() ? std::vector{object.outline.shape} : object.collision;
    for (Shape& shape : shapes) shape = shape.moved({double(-origin.x), double(-origin.y)});
    const Box box = frame_of(shapes).bounds();

    // A layer's tile that is off the grid comes as an object with no id.
    Source source = Source::objects;
    if (object.id.empty() && traits.tile) source = traits.tileset.empty() ? Source::values : Source::tiles;
    group_for(traits.layer, traits, source, traits.tile.value_or(0))
        .objects.push_back({rooms_.size() - 1, box, std::move(shapes), object.traits, !object.track.empty()});
}

Group& Evidence::group_for(const std::string& layer, const Traits& traits, Source source, std::uint32_t tile) {
    const Meaning of_layer = meaning_of(layer);
    const bool is_node = is_of_scenes_ && source == Source::objects;
    Test test = is_node ? test_for_node(traits) : test_for(traits, of_layer, source, tile);
    if (is_node) test.meaning = meaning_of_node(traits);
    // No expression tells a tile from an object that passes the same test.
    const auto [known, is_new] = groups_.try_emplace({layer, test.text, test.text.empty() ? source : Source::objects});
    if (is_new)
        known->second = {layer, test.text, test.name.empty() ? layer : test.name, test.meaning, of_layer, source};
    known->second.collides |= traits.collides;
    has_one_way_ |= traits.is_one_way;
    return known->second;
}

Meaning Evidence::meaning_of_node(const Traits& node) const {
    return player_scripts_.contains(node.properties["script"].text()) ? Meaning::player : test_for_node(node).meaning;
}

Groups Evidence::groups() const {
    return collect(groups_, [](const auto& each) { return &each.second; });
}

bool Evidence::names_level(const std::string& text) const { return level_names_.contains(std::string(name_of(text))); }

std::string Evidence::when(const Groups& chosen) const {
    const Groups all = groups();
    const std::set<const Group*> wanted(chosen.begin(), chosen.end());
    const auto is_chosen = [&](const Group* group) { return wanted.contains(group); };
    // A test needs no layer if it picks out nothing that is not chosen.
    const auto stands_alone = [&](const Group& group) {
        return !group.test.empty() && !group.is_bare_value() && std::ranges::all_of(all, [&](const Group* other) {
            return other->test != group.test || is_chosen(other);
        });
    };
    std::set<std::string> parts;
    for (const Group* group : chosen) {
        Groups taken, others;
        for (const Group* each : all) {
            if (each->layer == group->layer) (is_chosen(each) ? taken : others).push_back(each);
        }
        constexpr std::size_t most_listed = 3;
        const bool are_many = !is_of_scenes_ && others.empty() && taken.size() > most_listed;
        const bool goes_by_layer = contains(taken, "", &Group::test) || are_many;
        parts.insert(!goes_by_layer && stands_alone(*group) ? group->test : when_in_layer(taken, others));
    }
    return join({parts.begin(), parts.end()}, " || ");
}

}  // namespace mazekit::map::init
