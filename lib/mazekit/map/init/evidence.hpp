#pragma once

#include <map>
#include <set>

#include "mazekit/map/formats/editor_level.hpp"
#include "mazekit/map/init/words.hpp"

namespace mazekit::map::init {

/// What is kept of a level.
struct Room {
    std::string name;  ///< as a legend's `start` gives it
    int width = 1;
    int height = 1;
    Corner tile_size;
    Tiling tiling = Tiling::square;
};

/// An object. Its shapes are placed as the grid numbers tiles.
struct Sighting {
    std::size_t room = 0;
    Box box;
    std::vector<Shape> shapes;
    TraitsPtr traits;
    bool moves = false;
};

/// The things of one layer that one test tells from the rest of it. Each thing is in one group.
struct Group {
    enum class Source : std::uint8_t {
        tiles,   ///< which may be only pictures
        values,  ///< cells with no tileset, such as an IntGrid's
        objects,
    };

    std::string layer;
    std::string test;                 ///< such as "class == 'Door'". Empty for all of the layer that no test picks out
    std::string name;                 ///< the one in its test, or else the layer's
    Meaning meaning = Meaning::none;  ///< of its test
    Meaning layer_meaning = Meaning::none;
    Source source = Source::tiles;
    std::map<std::size_t, std::vector<Point>> cells;  ///< by room
    std::vector<Sighting> objects;
    bool collides = false;  ///< some of it does

    /// Its own meaning, or its layer's if it is the rest of the layer.
    [[nodiscard]] Meaning says() const { return test.empty() ? layer_meaning : meaning; }
    /// Whether it is a value that has no name, which means nothing in another layer.
    [[nodiscard]] bool is_bare_value() const { return test.starts_with("tile "); }
    /// Whether its test is for a collision shape or a property, which a tile has in whatever layer it is used.
    [[nodiscard]] bool is_flagged() const { return test == "collides" || test.starts_with(property_prefix); }
    /// How many things it has in each room that has any.
    [[nodiscard]] std::map<std::size_t, std::size_t> counts() const;
};

using Groups = std::vector<const Group*>;

/// What a game's levels have in them and where, whatever their format.
class Evidence {
public:
    Evidence() = default;
    /// For Godot's scenes. A node that has one of those scripts is the player, whatever it is called.
    explicit Evidence(std::set<std::string> player_scripts)
        : is_of_scenes_(true), player_scripts_(std::move(player_scripts)) {}

    void add(const EditorLevel& level);

    [[nodiscard]] const std::vector<Room>& rooms() const { return rooms_; }
    [[nodiscard]] Groups groups() const;
    [[nodiscard]] bool is_of_scenes() const { return is_of_scenes_; }
    [[nodiscard]] bool has_one_way() const { return has_one_way_; }
    /// What its own names say that a scene's node is.
    [[nodiscard]] Meaning meaning_of_node(const Traits& node) const;
    [[nodiscard]] bool names_level(const std::string& text) const;
    [[nodiscard]] bool names_object(const std::string& text) const { return object_names_.contains(text); }

    /// An expression that picks out just those groups' things.
    [[nodiscard]] std::string when(const Groups& chosen) const;

private:
    void add_layer(const EditorLayer& layer, Point origin);
    void add_object(const EditorObject& object, Point origin);
    Group& group_for(const std::string& layer, const Traits& traits, Group::Source source, std::uint32_t tile);

    bool is_of_scenes_ = false;
    bool has_one_way_ = false;
    std::set<std::string> player_scripts_;
    std::vector<Room> rooms_;
    std::map<std::tuple<std::string, std::string, Group::Source>, Group> groups_;  ///< by layer, test and source
    std::set<std::string> level_names_;
    std::set<std::string> object_names_;
};

/// Their objects, and their cells as if those were objects.
std::vector<Sighting> things_of(const Groups& groups);

}  // namespace mazekit::map::init
