#include "mazekit/map/world/doors.hpp"

#include <functional>
#include <map>

#include "mazekit/map/world/sides.hpp"

namespace mazekit::map {
namespace {

/// Each thing that needs a key, as a door of its own.
void add_parts(const Level& level, std::size_t index, Place first, std::vector<Door>& parts) {
    for (const Thing& thing : level.things(std::mem_fn(&Symbol::is_door))) {
        Door& part = parts.emplace_back(Door{thing.symbol, thing.terms(), first + thing.tile, {}, {{index, thing}}});
        for (const Tile tile : thing.tiles()) part.places.push_back(first + tile);
    }
}

std::vector<Door> join_parts(const std::vector<Door>& parts, const std::function<Neighbours(Place)>& around) {
    // The places of parts that spend, and whose they are.
    std::multimap<std::tuple<SymbolId, Place, KeyTerms>, std::size_t> unmet;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (!parts[i].symbol->spends) continue;
        for (const Place place : parts[i].places)
            unmet.emplace(std::tuple(parts[i].symbol->id, place, parts[i].terms), i);
    }
    std::vector<Door> doors;
    std::vector<bool> is_joined(parts.size());
    for (std::size_t first = 0; first < parts.size(); ++first) {
        if (is_joined[first]) continue;
        Door& door = doors.emplace_back(Door{parts[first].symbol, parts[first].terms, parts[first].place});
        const auto add = [&](std::size_t i) {
            if (is_joined[i]) return;
            is_joined[i] = true;
            std::ranges::copy(parts[i].places, std::back_inserter(door.places));
            door.things.push_back(parts[i].things.front());
        };
        const auto add_those_at = [&](Place place) {
            while (auto met = unmet.extract(std::tuple(door.symbol->id, place, door.terms))) add(met.mapped());
        };
        add(first);
        for (std::size_t done = 0; done < door.places.size();) {  // It grows meanwhile.
            const Place place = door.places[done++];
            add_those_at(place);
            std::ranges::for_each(around(place), add_those_at);
        }
    }
    return doors;
}

std::vector<Door> with_groups(std::vector<Door> doors) {
    std::map<std::tuple<std::size_t, SymbolId, KeyTerms>, std::uint32_t> groups;  // of those that spend nothing
    std::uint32_t count = 0;
    for (Door& door : doors) {
        const std::tuple likeness(door.things.front().first, door.symbol->id, door.terms);
        door.group = door.symbol->spends ? count : groups.try_emplace(likeness, count).first->second;
        if (door.group == count) ++count;
    }
    return doors;
}

}  // namespace

std::vector<Door> find_doors(const Level& level) {
    std::vector<Door> parts;
    add_parts(level, 0, 0, parts);
    return with_groups(join_parts(parts, [&](Tile tile) { return sides(level, tile); }));
}

std::vector<Door> find_doors(const World& world) {
    std::vector<Door> parts;
    for (std::size_t i = 0; i < world.levels().size(); ++i) add_parts(*world.levels()[i], i, world.place(i, 0), parts);
    return with_groups(join_parts(parts, [&](Place place) { return sides(world, place); }));
}

std::vector<std::size_t> count_symbols(const Level& level) {
    std::vector<std::size_t> counts(level.legend->symbols.size());
    level.each_thing([](const Symbol& symbol) { return !symbol.is_door(); },
                     [&](const Thing& thing) { ++counts[thing.symbol->counts_as]; });
    for (const Door& door : find_doors(level)) ++counts[door.symbol->counts_as];
    return counts;
}

}  // namespace mazekit::map
