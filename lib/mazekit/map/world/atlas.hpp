#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "mazekit/map/load/maps.hpp"
#include "mazekit/map/world/world.hpp"

namespace mazekit::map {

/// How the levels of one legend join up into worlds.
class Atlas {
public:
    /// A level, by its file and its place among that file's.
    struct Index {
        std::size_t file;
        std::size_t level;

        auto operator<=>(const Index&) const = default;
    };

    /// The maps must outlive it.
    explicit Atlas(const std::vector<MapFile>& maps);

    [[nodiscard]] const Level& level(Index index) const { return *maps_[index.file].levels[index.level]; }
    [[nodiscard]] bool is_wanted(Index index) const { return maps_[index.file].wants(level(index)); }

    /// The levels of each world, the one with the player first. Every level is in at least one: where no player gets
    /// to it, with just those that it shares an edge with.
    [[nodiscard]] std::vector<std::vector<Index>> worlds() const;

    [[nodiscard]] World build(const std::vector<Index>& members) const;

private:
    /// Where a link turns out to lead.
    struct LinkEnd {
        std::optional<Index> level;
        std::optional<Tile> tile;
        std::string problem;
        bool is_known = true;
        bool names_place = false;
        Corner feet;
        Misspelling misspelt;
    };

    using SharedNames = std::shared_ptr<const Names>;

    /// Of one level's.
    struct LandmarkNames {
        SharedNames names;
        Names ids;
    };

    struct Joins {
        std::vector<std::pair<const Object*, LinkEnd>> links;
        std::vector<Index> neighbours;
        std::vector<std::pair<Index, std::optional<Tile>>> arrivals;  ///< of links from other levels
    };

    void index_names();
    [[nodiscard]] const Landmark* find_landmark(Index in, const Json& object, std::optional<Point> except) const;
    [[nodiscard]] LinkEnd follow(Index from, const Object& link) const;
    [[nodiscard]] LinkEnd find_level(Index from, const std::string& name) const;
    [[nodiscard]] std::optional<std::size_t> find_file(const std::vector<std::string>& paths) const;
    [[nodiscard]] LinkEnd find_in_file(Index from, std::size_t file, const std::string& identifier) const;
    [[nodiscard]] std::vector<Index> gather(Index first) const;
    void follow_from_starts();
    [[nodiscard]] World::Entry entry_of(const World& world, Index first, bool is_linked_to) const;
    [[nodiscard]] std::string find_unread_beside(const std::vector<Index>& members) const;

    const std::vector<MapFile>& maps_;
    std::vector<std::size_t> unread_;  ///< the files that are not whole
    std::map<std::string, std::size_t> by_path_;
    SharedNames file_names_, file_stems_;  ///< by file: with and without the extension
    bool are_stems_unique_ = true;
    std::vector<SharedNames> identifiers_;  ///< by file, those of its levels
    std::map<Index, LandmarkNames> landmarks_;
    std::map<std::pair<std::size_t, std::string>, Index> by_id_;  ///< with its file
    std::map<Index, Joins> joins_;
    std::set<Index> led_to_;          ///< the levels with a start, and those that their links and edges lead on to
    bool may_lead_anywhere_ = false;  ///< a bad link among those, or a file with errors, may hide the way to any other
};

/// A level that has nothing to do with any other, such as a text level.
World world_of(LevelPtr level);

}  // namespace mazekit::map
