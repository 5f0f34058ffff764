#include "mazekit/map/world/atlas.hpp"

#include <fmt/format.h>

#include <functional>
#include <set>

#include "mazekit/core/limits.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/formats/formats.hpp"
#include "mazekit/map/model/placement.hpp"
#include "mazekit/map/world/destination.hpp"

namespace mazekit::map {
namespace {

/// A player with a size can stand in a tile that is only partly a wall, such as a slope's.
bool is_in_wall(const Level& level, Tile tile) {
    if (!level.grid.has(tile, solid)) return false;
    const auto is_whole = [](const Thing& thing) {
        return thing.symbol->roles.has(solid) && (thing.object != nullptr || thing.fills_tile());
    };
    return level.legend->movement.kind == Movement::Kind::grid || std::ranges::any_of(level.things_at(tile), is_whole);
}

}  // namespace

Atlas::Atlas(const std::vector<MapFile>& maps) : maps_(maps) {
    for (std::size_t file = 0; file < maps_.size(); ++file) {
        if (!maps_[file].is_whole) unread_.push_back(file);
        if (!maps_[file].file.path.empty())
            by_path_.insert({{maps_[file].file.path, file}, {real_path(maps_[file].file.path), file}});
        for (Index index{file, 0}; index.level < maps_[file].levels.size(); ++index.level) {
            joins_[index];
            if (!level(index).iid.empty()) by_id_.emplace(std::pair(file, level(index).iid), index);
        }
    }
    index_names();
    std::vector<const Placement*> placements;
    std::vector<Index> placed;
    for (auto& [index, joins] : joins_) {
        for (const Thing& link : level(index).things(Role::link)) {
            const LinkEnd end = follow(index, *link.object);
            joins.links.emplace_back(link.object, end);
            if (end.level && end.level != index) joins_.at(*end.level).arrivals.emplace_back(index, end.tile);
        }
        for (const Placement& own : level(index).placements) {
            placements.push_back(&own);
            placed.push_back(index);
        }
    }
    each_meeting(placements, [&](std::size_t a, std::size_t b) {
        if (!touch(*placements[a], *placements[b])) return;
        joins_.at(placed[a]).neighbours.push_back(placed[b]);
        joins_.at(placed[b]).neighbours.push_back(placed[a]);
    });
    follow_from_starts();
}

void Atlas::index_names() {
    const auto names_of = [](const auto& items, auto name) {
        return std::make_shared<const Names>(collect(items, name));
    };
    file_names_ = names_of(maps_, [](const MapFile& map) { return std::string(name_of(map.file.path)); });
    file_stems_ = names_of(maps_, [](const MapFile& map) { return std::string(stem_of(map.file.path)); });
    for (const std::string& stem : file_stems_->all()) are_stems_unique_ &= file_stems_->find(stem).size() == 1;
    for (const MapFile& map : maps_) identifiers_.push_back(names_of(map.levels, &Level::identifier));
    for (const auto& [index, joins] : joins_) {
        const std::vector<Landmark>& all = level(index).landmarks;
        landmarks_.emplace(index, LandmarkNames{names_of(all, &Landmark::name), Names(collect(all, &Landmark::id))});
    }
}

/// A number is an id, and a text a name or else an id. Of several with one name, `except` is taken last, so that two
/// links of one name lead to each other.
const Landmark* Atlas::find_landmark(Index in, const Json& object, std::optional<Point> except) const {
    const std::vector<Landmark>& all = level(in).landmarks;
    const auto& [names, ids] = landmarks_.at(in);
    if (const auto named = names->find(object.text()); !object.text().empty() && !named.empty()) {
        const auto other = std::ranges::find_if(named, [&](std::size_t at) { return all[at].middle != except; });
        return &all[other != named.end() ? *other : named.back()];
    }
    const std::string id = object.is_string() ? object.text() : to_text(object);
    const auto with_id = ids.find(id);
    return id.empty() || with_id.empty() ? nullptr : &all[with_id.front()];
}

void Atlas::follow_from_starts() {
    std::vector<Index> queue;
    const auto meet = [&](Index index) {
        if (led_to_.insert(index).second) queue.push_back(index);
    };
    may_lead_anywhere_ = !unread_.empty();
    for (const auto& [index, joins] : joins_) {
        if (!level(index).players.empty()) meet(index);
        may_lead_anywhere_ |= !level(index).broken_layout.empty();
    }
    for (std::size_t done = 0; done < queue.size();) {  // It grows meanwhile.
        const Joins& joins = joins_.at(queue[done++]);
        std::ranges::for_each(joins.neighbours, meet);
        for (const auto& [link, end] : joins.links) {
            if (end.level) meet(*end.level);
            may_lead_anywhere_ |= !end.is_known || !end.problem.empty();
        }
    }
}

Atlas::LinkEnd Atlas::find_in_file(Index from, std::size_t file, const std::string& identifier) const {
    std::optional<Index> found;
    const auto consider = [&](std::size_t at) {
        const Index index{file, at};
        const std::string& own = level(from).chapter;
        if (!found || (level(index).chapter == own && level(*found).chapter != own)) found = index;
    };
    for (std::size_t at = 0; identifier.empty() && at < maps_[file].levels.size(); ++at) consider(at);
    std::ranges::for_each(identifiers_[file]->find(identifier), consider);
    if (found || !maps_[file].is_whole) return {.level = found, .is_known = found.has_value()};
    return {.problem = fmt::format("leads to {}, but there is no such level", quote(identifier)),
            .misspelt = {identifier, identifiers_[file], level(from).identifier}};
}

std::optional<std::size_t> Atlas::find_file(const std::vector<std::string>& paths) const {
    for (const std::string& path : paths) {
        if (const auto file = by_path_.find(path); file != by_path_.end()) return file->second;
    }
    return std::nullopt;
}

Atlas::LinkEnd Atlas::find_level(Index from, const std::string& name) const {
    const std::string& own = maps_[from.file].file.path;
    if (name.empty()) return {.problem = "leads to a level with no name"};
    if (!level(from).identifier.empty()) return find_in_file(from, from.file, name);

    std::vector<std::string> endings{"", std::string(extension_of(own))};
    endings.insert(endings.end(), map_extensions().begin(), map_extensions().end());
    endings.emplace_back(".json");
    const auto is_there = [](const std::string& path) { return !file_identity(path).empty(); };
    constexpr std::string_view in_project = "res://";
    const bool is_in_project = level(from).project && name.starts_with(in_project);
    const std::string written = is_in_project ? name.substr(in_project.size()) : name;
    const auto folders = is_in_project ? std::vector{*level(from).project}
                                       : std::vector{folder_of(own), folder_of(level(from).legend->name)};
    for (const std::string& folder : folders) {
        const auto with_endings = [&](const std::string& path) {
            return collect(endings, [&](const std::string& ending) { return path + ending; });
        };
        // Each try asks more of the disk, and is seldom needed.
        const std::string path = path_in(folder, written);
        if (const auto file = find_file(with_endings(path))) return find_in_file(from, *file, "");
        if (const auto file = find_file(with_endings(real_path(path)))) return find_in_file(from, *file, "");
        std::vector<std::string> there = with_endings(path);
        std::erase_if(there, std::not_fn(is_there));
        if (const auto file = find_file(collect(there, real_path))) return find_in_file(from, *file, "");
        if (!there.empty()) return {.is_known = false};
    }
    if (const auto files = file_stems_->find(name); are_stems_unique_ && !files.empty())
        return find_in_file(from, files.front(), "");
    if (name.starts_with('"'))
        return {.problem = "leads to " + shortened(name, 80) + ", whose quotes are part of its value; remove them"};
    const SharedNames& known = extension_of(name).empty() ? file_stems_ : file_names_;
    for (const std::size_t file : known->find(name_of(name))) {
        if (file == from.file) continue;
        const std::string there =
            std::string(is_in_project ? in_project : "") + relative_path(maps_[file].file.path, folders.front());
        return {.problem = fmt::format("leads to {}, but that level is at {}", quote(name), quote(there))};
    }
    return {.problem = fmt::format("leads to {}, but there is no such level", quote(name)),
            .misspelt = {std::string(name_of(name)), known, known->all()[from.file]}};
}

Atlas::LinkEnd Atlas::follow(Index from, const Object& link) const {
    const Level& here = level(from);
    Destination to = destination_of(here, link);
    LinkEnd end = to.level ? find_level(from, *to.level) : LinkEnd{from};
    std::string_view within = to.object.text();
    const auto owner = by_id_.find({from.file, std::string(take_until(within, '/'))});
    const bool is_reference = owner != by_id_.end() && !within.empty();
    if (is_reference) end = {owner->second};
    end.names_place = here.thing_of(link).symbol->to.names_place();
    if (end.level) add_tile(to, here, link, level(*end.level));
    if (!to.problem.empty()) return {end.level, {}, to.problem, true, true};
    if (!end.level || !end.names_place) return end;

    const Level& there = level(*end.level);
    const std::string in_level = end.level == from ? "" : " in " + there.title();
    Point point = to.tile ? Point{to.tile->x - there.origin.x, to.tile->y - there.origin.y} : Point{};
    end.feet = {point.x + 0.5, point.y + 1.0};
    if (!to.tile) {
        const Landmark* object =
            find_landmark(*end.level, is_reference ? Json(within) : to.object,
                          end.level == from ? std::optional(here.grid.point(link.middle)) : std::nullopt);
        if (object == nullptr && !maps_[from.file].is_whole) return {.is_known = false};
        if (object == nullptr) {
            end.problem = fmt::format("leads to the object {}, but there is none{}", brief(to.object), in_level);
            end.misspelt = {to.object.text(), landmarks_.at(*end.level).names};
            return end;
        }
        point = object->middle;
        end.feet = object->feet;
    }
    const Movement::Kind kind = there.legend->movement.kind;
    // A point on the ground is in the tile above it, and the sky is as the top row is.
    if (kind != Movement::Kind::grid && point.y >= end.feet.y - 0.25) --point.y;
    if (kind == Movement::Kind::platformer && end.feet.y > -limits::sky_tiles) point.y = std::max(point.y, 0);
    const Point shown = there.numbered({point.x + there.origin.x, point.y + there.origin.y});
    const std::string leads = fmt::format("leads to {}, {}{}", shown.x, shown.y, in_level);
    if (!there.grid.contains(point)) {
        end.problem = fmt::format("{}, which is off the map; that is {} by {} tiles", leads, there.grid.width(),
                                  there.grid.height());
    } else if (is_in_wall(there, there.grid.tile(point))) {
        end.problem = leads + ", which is in a wall";
    } else {
        end.tile = there.grid.tile(point);
    }
    return end;
}

std::vector<Atlas::Index> Atlas::gather(Index first) const {
    std::vector<Index> members{first};
    std::set<Index> met{first};
    const auto meet = [&](Index index) {
        if (level(index).players.empty() && met.insert(index).second) members.push_back(index);
    };
    for (std::size_t done = 0; done < members.size();) {  // It grows meanwhile.
        const Joins& joins = joins_.at(members[done++]);
        std::ranges::for_each(joins.neighbours, meet);
        for (const auto& [link, end] : joins.links) {
            if (!level(first).players.empty() && end.level && end.names_place) meet(*end.level);
        }
    }
    std::sort(members.begin() + 1, members.end());
    return members;
}

std::vector<std::vector<Atlas::Index>> Atlas::worlds() const {
    std::vector<std::vector<Index>> all;
    std::set<Index> taken;
    for (const bool with_player : {true, false}) {
        for (const auto& [index, joins] : joins_) {
            if (level(index).players.empty() == with_player || taken.contains(index)) continue;
            all.push_back(gather(index));
            taken.insert(all.back().begin(), all.back().end());
        }
    }
    std::ranges::sort(all);
    return all;
}

std::string Atlas::find_unread_beside(const std::vector<Index>& members) const {
    std::set<std::string> layouts;
    for (const Index member : members) {
        for (const Placement& placement : level(member).placements) {
            if (!layouts.insert(placement.layout).second) continue;
            const auto is_beside = [&](std::size_t file) {
                return file == member.file || (placement.has_file && placement.has_file(maps_[file].file.path));
            };
            if (const auto file = std::ranges::find_if(unread_, is_beside); file != unread_.end())
                return maps_[*file].file.path;
        }
    }
    return {};
}

World Atlas::build(const std::vector<Index>& members) const {
    World world(collect(members, [&](Index member) { return maps_[member.file].levels[member.level]; }));
    if (world.unread_file.empty()) world.unread_file = find_unread_beside(members);
    std::map<Index, std::size_t> positions;
    for (const Index member : members) positions.emplace(member, positions.size());
    for (std::size_t i = 0; i < members.size(); ++i) {
        for (const auto& [link, end] : joins_.at(members[i]).links) {
            const bool stays = end.tile && positions.contains(*end.level);
            const Place arrival = stays ? world.place(positions.at(*end.level), *end.tile) : nowhere;
            world.add({i, link, arrival, end.problem, end.is_known, end.feet, end.misspelt});
        }
    }
    for (std::size_t i = 0; i < members.size(); ++i) {
        const Joins& joins = joins_.at(members[i]);
        const auto is_way_in = [&](Index other) { return !positions.contains(other) && led_to_.contains(other); };
        if (std::ranges::any_of(joins.neighbours, is_way_in) ||
            std::ranges::any_of(joins.arrivals, [&](const auto& arrival) { return is_way_in(arrival.first); }))
            world.shared_levels.insert(i);
    }
    if (world.entry == World::Entry::player) return world;

    bool is_linked_to = false;
    for (std::size_t i = 0; i < members.size(); ++i) {
        for (const auto& [from, tile] : joins_.at(members[i]).arrivals) {
            if (positions.contains(from)) continue;
            is_linked_to = true;
            if (tile) world.starts.push_back(world.place(i, *tile));
        }
    }
    world.has_start_elsewhere = !led_to_.empty();
    world.entry = entry_of(world, members.front(), is_linked_to);
    if (world.entry != World::Entry::links) world.starts.clear();
    return world;
}

/// For a world with no player, whose starts are where links from others arrive.
World::Entry Atlas::entry_of(const World& world, Index first, bool is_linked_to) const {
    const Legend& legend = *level(first).legend;
    const bool is_placed = !level(first).placements.empty();
    const bool is_cut_off = legend.with_role(Role::player) != nullptr && !led_to_.contains(first);
    if (!is_cut_off && !world.starts.empty()) return World::Entry::links;
    if (may_lead_anywhere_ && (is_placed || legend.with_role(Role::link) != nullptr)) return World::Entry::unknown;
    if (is_cut_off && (is_linked_to || (is_placed && world.has_start_elsewhere))) return World::Entry::stranded;
    return is_linked_to ? World::Entry::unknown : World::Entry::none;
}

World world_of(LevelPtr level) {
    if (level->objects.empty()) return World({std::move(level)});
    const std::vector<MapFile> alone{{.levels = {std::move(level)}}};
    return Atlas(alone).build({{0, 0}});
}

}  // namespace mazekit::map
