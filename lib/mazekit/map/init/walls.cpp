#include <fmt/format.h>

#include "mazekit/core/text.hpp"
#include "mazekit/map/init/guesses.hpp"

namespace mazekit::map::init {
namespace {

using enum Meaning;
using Source = Group::Source;

/// How good a group's names make its claim to be a wall, from the worst.
enum class Claim : std::uint8_t { other, unnamed, material, drawn, stated };

/// A layer of these may have walls in it. One of coins or of shadows has none, whatever shapes its tiles have.
bool may_hold_walls(const Group& group) {
    return contains(std::array{none, solid, wall, ground, ledge, foreground}, group.layer_meaning) ||
           (group.source == Source::objects && group.layer_meaning != scenery && !group.is_flagged());
}

/// Nobody draws with values or with bare shapes, so a wall of those is meant as one.
bool is_picture(const Group& group) {
    const auto has_tile = [](const Sighting& each) { return each.traits->tile.has_value(); };
    return group.source == Source::tiles ||
           (group.source == Source::objects && std::ranges::any_of(group.objects, has_tile));
}

Claim claim_of(const Group& group) {
    if (!may_hold_walls(group)) return Claim::other;
    const Meaning meaning = group.meaning == none ? group.layer_meaning : group.meaning;
    if (group.is_flagged() && group.layer_meaning == foreground && meaning == solid) return Claim::drawn;
    if (meaning == solid) return Claim::stated;
    if (meaning == wall) return is_picture(group) && group.test.empty() ? Claim::drawn : Claim::stated;
    if (meaning == ground && (group.layer_meaning == solid || group.layer_meaning == wall)) return Claim::stated;
    if (meaning == ground || meaning == ledge) return Claim::material;
    return meaning == none || meaning == foreground ? Claim::unnamed : Claim::other;
}

std::size_t size_of(const Group* group) {
    std::size_t size = 0;
    for (const auto& [room, count] : group->counts()) size += count;
    return size;
}

/// Of a layer's values and classes whose names tell nothing, all but the commonest may be water, ladders or anything
/// else.
bool is_lesser_kind(const Group& group, const Groups& all) {
    const auto is_vague = [](const Group& each) { return !each.test.empty() && each.meaning == none; };
    const auto is_rival = [&](const Group* other) {
        if (other->layer != group.layer) return false;
        return is_vague(*other) ? size_of(other) > size_of(&group) : claim_of(*other) >= Claim::material;
    };
    return is_vague(group) && std::ranges::any_of(all, is_rival);
}

/// An object whose class is commoner in some other layer was put in this one by chance, so the layer says nothing of
/// it.
bool is_stray(const Group& group, const Groups& all) {
    const auto is_home = [&](const Group* other) {
        return other->test == group.test && claim_of(*other) < claim_of(group) && size_of(other) > size_of(&group);
    };
    return group.source == Source::objects && !group.test.empty() && group.meaning == none &&
           std::ranges::any_of(all, is_home);
}

/// Where nearly all of a layer's objects are called walls one by one, the game goes by that, and the rest are other
/// things.
bool is_left_over(const Group& group, const Groups& all) {
    const auto outweighs = [&](const Group* other) {
        return other->layer == group.layer && other->source == Source::objects && !other->test.empty() &&
               claim_of(*other) == Claim::stated && size_of(other) > 4 * size_of(&group);
    };
    const bool is_called_wall = group.meaning == solid || group.meaning == wall;
    return group.source == Source::objects && !is_called_wall && std::ranges::any_of(all, outweighs);
}

std::set<std::size_t> rooms_with(const Groups& groups) {
    std::set<std::size_t> rooms;
    for (const Group* group : groups) {
        for (const auto& [room, count] : group->counts()) rooms.insert(room);
    }
    return rooms;
}

/// Whether most of the group's rooms have some of those walls.
bool is_beside(const Group& group, const Groups& walls) {
    const std::set<std::size_t> walled = rooms_with(walls);
    const std::map<std::size_t, std::size_t> rooms = group.counts();
    return 2 * std::ranges::count_if(rooms, [&](const auto& each) { return walled.contains(each.first); }) >=
           std::ssize(rooms);
}

/// The objects that one would expect in the open.
std::vector<Sighting> inhabitants(const Evidence& evidence) {
    Groups groups = evidence.groups();
    std::erase_if(groups, [](const Group* group) {
        return group->source != Source::objects || !contains(std::array{enemy, key, goal, trinket}, group->says());
    });
    return things_of(groups);
}

class WallFinder {
public:
    WallFinder(const Evidence& evidence, const Groups& starts)
        : evidence_(evidence), starts_(things_of(starts)), inhabitants_(inhabitants(evidence)) {}

    /// A weaker claim counts only in rooms that have no better.
    [[nodiscard]] Groups find() const {
        Groups walls = believed(Claim::stated);
        const Groups drawn = believed(Claim::drawn), materials = believed(Claim::material);
        for (const Group* group : materials) {
            if (!is_picture(*group) && group->says() != ledge) walls.push_back(group);
        }

        // Tiles beside those are their pictures.
        const Groups shaped = walls;
        for (const Groups& groups : {drawn, materials}) {
            for (const Group* group : groups) {
                if (group->says() != ledge && !contains(walls, group) && !is_beside(*group, shaped))
                    walls.push_back(group);
            }
        }

        // With several that lie as walls do, some are the pictures of the others.
        const Groups unnamed = walls.empty() ? believed(Claim::unnamed) : Groups();
        const bool has_one_unnamed = unnamed.size() == 1;
        if (has_one_unnamed && !is_picture(*unnamed.front())) walls = unnamed;

        // Platforms are the walls where nothing else is, even if only some of them have collision shapes.
        const Groups firm = walls;
        for (const Group* group : materials) {
            Groups others = firm;
            std::erase_if(
                others, [&](const Group* other) { return other->layer == group->layer && other->test == "collides"; });
            if (group->says() == ledge && !is_beside(*group, others)) walls.push_back(group);
        }
        return walls.empty() && has_one_unnamed ? unnamed : walls;
    }

private:
    [[nodiscard]] Groups believed(Claim claim) const {
        const Groups all = evidence_.groups();
        Groups groups = all;
        std::erase_if(groups, [&](const Group* group) {
            return claim_of(*group) != claim || is_lesser_kind(*group, all) || is_stray(*group, all) ||
                   is_left_over(*group, all) || !lies_as_wall(*group, claim);
        });
        return groups;
    }

    [[nodiscard]] bool lies_as_wall(const Group& group, Claim claim) const {
        if (claim == Claim::unnamed && group.source == Source::objects) return false;
        // Where one layer of pictures is all there is, the scenery is in it too.
        if (claim < Claim::drawn && is_picture(group) && evidence_.groups().size() == 1) return false;
        const Terrain terrain(evidence_, {&group});
        if (terrain.fills() || terrain.buries(starts_) > 0.5) return false;
        if (claim == Claim::stated) return true;

        if (terrain.buries(starts_) > 0.2 || terrain.buries(inhabitants_) > 0.3) return false;
        if (claim == Claim::drawn || group.says() == ledge) return true;

        const bool is_stood_on = terrain.catches(starts_) > 0.5 || terrain.bears(inhabitants_) > 0.5;
        if (claim == Claim::material || group.source == Source::values)
            return is_stood_on || terrain.lies_low() || terrain.surrounds();
        return (is_stood_on && terrain.lies_low()) || (!starts_.empty() && terrain.surrounds());
    }

    const Evidence& evidence_;
    const std::vector<Sighting> starts_;
    const std::vector<Sighting> inhabitants_;
};

/// Those that may be walls, but are not taken for them. The likeliest come first.
Groups runners_up(const Game& game) {
    const auto shares_layer = [&](const Group* group) { return contains(game.walls, group->layer, &Group::layer); };
    Groups groups = game.evidence.groups();
    std::erase_if(groups, [&](const Group* group) {
        if (contains(game.walls, group)) return true;
        const Claim claim = claim_of(*group);
        if (group->says() == water) return group->source == Source::objects && !shares_layer(group);
        if (claim == Claim::other || (game.is_side_on && group->says() == ledge)) return true;
        if (game.walls.empty())
            return group->source == Source::objects && claim == Claim::unnamed && !group->test.empty();
        return claim < Claim::drawn &&
               (!shares_layer(group) || (group->source == Source::tiles && group->test.empty()));
    });
    std::ranges::stable_sort(groups, std::greater{},
                             [](const Group* group) { return std::pair(claim_of(*group), size_of(group)); });
    return groups;
}

}  // namespace

Groups find_walls(const Evidence& evidence, const Groups& starts) {
    Groups walls = WallFinder(evidence, starts).find();
    // Among many rooms, a few will have a layer that lies as walls do by chance.
    if (4 * rooms_with(walls).size() < evidence.rooms().size())
        std::erase_if(walls,
                      [](const Group* group) { return is_picture(*group) && claim_of(*group) != Claim::stated; });
    return walls;
}

void guess_walls(const Game& game, Draft& draft) {
    if (!game.walls.empty())
        draft.guesses.push_back({"wall", symbol_for("wall", game.evidence.when(game.walls)), "wall"});

    constexpr std::size_t most_asked = 4;
    Groups others = runners_up(game);
    others.resize(std::min(others.size(), most_asked));
    if (game.walls.empty() && others.empty())
        draft.ask("What is wall? Add this, with its layer:", "wall", symbol_for("wall", "layer == 'NAME'"));
    for (const Group* group : others) {
        const std::string name =
            group->is_bare_value() ? group->name + '_' + group->test.substr(group->test.rfind(' ') + 1) : group->name;
        const bool buries = Terrain(game.evidence, {group}).buries(things_of(game.starts)) > 0;
        draft.ask(fmt::format("Is {} wall{}? If so, add:", quote(name), buries ? ", though a start is in it" : ""),
                  draft.free_key(name), symbol_for("wall", game.evidence.when({group})));
    }
}

}  // namespace mazekit::map::init
