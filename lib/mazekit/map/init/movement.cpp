#include <cmath>

#include "mazekit/core/ranges.hpp"
#include "mazekit/map/init/guesses.hpp"

namespace mazekit::map::init {
namespace {

using enum Meaning;

Groups groups_meaning(const Evidence& evidence, std::initializer_list<Meaning> meanings) {
    Groups groups = evidence.groups();
    std::erase_if(groups, [&](const Group* group) { return !contains(meanings, group->says()); });
    return groups;
}

/// The things that gravity would pull to the ground.
std::vector<Sighting> standing_things(const Game& game) {
    Groups groups = groups_meaning(game.evidence, {enemy, goal, exit, crate, spring});
    groups.insert(groups.end(), game.starts.begin(), game.starts.end());
    return things_of(groups);
}

bool has_square_tiles(const Evidence& evidence) {
    return std::ranges::all_of(evidence.rooms(), [](const Room& room) { return room.tiling == Tiling::square; });
}

/// Whether some wall is not made of whole tiles, which no game on a grid would have.
bool has_free_walls(const Game& game) {
    const auto is_free = [](const Sighting& wall) {
        return wall.box.x != std::round(wall.box.x) || wall.box.y != std::round(wall.box.y);
    };
    return std::ranges::any_of(game.walls,
                               [&](const Group* group) { return std::ranges::any_of(group->objects, is_free); });
}

}  // namespace

std::optional<Corner> start_size(const Game& game) {
    std::optional<Corner> smallest;
    for (const Sighting& start : things_of(game.starts)) {
        const Corner tile = game.evidence.rooms()[start.room].tile_size;
        const Corner size{std::round(start.box.width * tile.x), std::round(start.box.height * tile.y)};
        if (size.x > 0 && size.y > 0 && (!smallest || size.x * size.y < smallest->x * smallest->y)) smallest = size;
    }
    return smallest;
}

Corner usual_size(const Game& game) {
    const Corner tile = game.evidence.rooms().front().tile_size;
    return {std::ceil(0.75 * tile.x), std::ceil(0.75 * tile.y)};
}

Json sized_movement(std::string_view kind, Corner size) {
    return Json::object({{"kind", kind}, {"size", Json::array({size.x, size.y})}});
}

bool is_side_on(const Game& game) {
    if (game.walls.empty() || !has_square_tiles(game.evidence)) return false;
    const Terrain terrain(game.evidence, game.walls);
    const std::vector<Sighting> things = standing_things(game);
    const bool is_start_caught = terrain.catches(things_of(game.starts)) > 0.5;
    const bool has_platforms = !groups_meaning(game.evidence, {ledge, one_way, spring}).empty();
    const bool has_ladders = !groups_meaning(game.evidence, {ladder}).empty();
    const bool has_solid_ground = contains(game.walls, ground, &Group::layer_meaning);

    // Any one of these can happen by chance in a game that is seen from above.
    const std::array signs{terrain.lies_low(), has_platforms,   has_ladders,
                           has_solid_ground,   is_start_caught, things.size() >= 3 && terrain.bears(things) > 0.6};
    return std::ranges::count(signs, true) >= 2;
}

void guess_movement(const Game& game, Draft& draft) {
    const std::optional<Corner> measured = start_size(game);
    const Corner size = measured.value_or(usual_size(game));
    const Json jumper = sized_movement("platformer", size).set("jump_height", 4).set("jump_length", 6);

    if (game.is_side_on) {
        draft.settings.set("movement", jumper);
        draft.ask(std::string("How high and how far does the player jump, in tiles? The 4 and the 6 are made up, ") +
                      (measured ? "and the size is only the start's" : "as is the size") +
                      ". Trust no finding about a jump until you correct:",
                  "movement", jumper);
    } else if (!has_square_tiles(game.evidence)) {
        return;
    } else if (measured && has_free_walls(game)) {
        draft.settings.set("movement", sized_movement("top-down", size));
        draft.ask("How large is the player's collision box, in pixels? This is only the start's size, so correct:",
                  "movement", sized_movement("top-down", size));
    } else {
        draft.ask(
            R"(Does the player jump? If so, add this beside "symbols", with your own numbers for these made-up ones:)",
            "movement", jumper);
    }
}

}  // namespace mazekit::map::init
