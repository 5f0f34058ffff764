#include "mazekit/map/moves/tile_graph.hpp"

#include <algorithm>

namespace mazekit::map {

namespace {

/// For each point of the compass. The diagonals are the keys at the corners of a keyboard's S.
constexpr std::string_view step_letters = "lrudqcez";

}  // namespace

TileGraph::TileGraph(const World& of, std::uint8_t headings)
    : MoveGraph(of), headings_(headings), ground_(world.size()) {
    starts = world.starts;
    for (std::size_t level = 0; level < world.levels().size(); ++level) {
        std::ranges::transform(world.levels()[level]->grid.roles(), &ground_[world.place(level, 0)],
                               [](Roles roles) { return roles.has(solid) ? Ground::closed : Ground::plain; });
    }
    const auto mark = [&](Place place) {
        if (ground_[place] == Ground::plain) ground_[place] = Ground::special;
    };
    // Where two levels' tiles differ in size, the step back across their edge may lead elsewhere.
    std::ranges::for_each(world.border_places(), mark);

    const auto is_one_way = [](const Symbol& symbol) { return symbol.one_way != Direction::none; };
    world.each_thing(is_one_way, [&](std::size_t level, const Thing& thing) {
        for (const Tile tile : thing.tiles()) {
            one_way_.emplace(world.place(level, tile), unit_steps[index(thing.one_way())]);
            mark(world.place(level, tile));
        }
    });

    std::map<Entrance, Place> arrivals;  // of two links on one tile, the first counts
    for (const Link& link : world.links()) {
        for (const Tile tile : link.object->tiles)
            arrivals.emplace(Entrance(world.place(link.level, tile), link.object->beyond), link.arrival);
    }
    for (Place place = 0, end = world.has({Role::hazard, Role::ice}) ? world.size() : 0; place < end; ++place) {
        if (ground_[place] == Ground::closed) continue;
        if (world.roles(place).has(Role::hazard)) {
            ground_[place] = Ground::deadly;
        } else if (world.roles(place).has(Role::ice) && !arrivals.contains({place, Direction::none})) {
            ice_.push_back(place);
            mark(place);
        }
    }
    const Node outside = world.size() + static_cast<Node>(arrivals.size() + ice_.size() * headings_);
    for (const auto& [entrance, arrival] : arrivals) {
        links_.emplace_back(entrance, arrival == nowhere ? outside : arrival);
        links_to_.emplace(arrival, entrance);
        mark(entrance.first);
    }
}

std::span<const Move> TileGraph::moves(Node from, MoveBuffer& buffer) const {
    if (from >= world.size()) {
        if (from == outside()) return {};
        buffer[0] = {from < first_slide() ? links_[from - world.size()].second : slide_on(from)};
        return {buffer.data(), 1};
    }
    if (ground_[from] == Ground::deadly) return {};
    const Neighbours around = neighbours(from);
    const bool is_from_plain = ground_[from] == Ground::plain;
    std::size_t count = 0;
    for (std::uint8_t action = 0, headings = headings_; action < headings; ++action) {
        const Place to = around[action];
        const Ground ground = to == nowhere ? Ground::closed : ground_[to];
        if (is_from_plain && ground < Ground::special) {
            // No processor can guess a maze's walls, so this keeps or drops the move without a branch.
            buffer[count] = {to, action, true};
            count += static_cast<std::size_t>(ground == Ground::plain);
        } else if (const Node link = link_past(from, action); link != no_node) {
            if (allows(from, compass[action])) buffer[count++] = {link, action};
        } else if (const std::optional<Move> move = ground == Ground::closed ? std::nullopt : step(from, to, action)) {
            buffer[count++] = *move;
        }
    }
    return {buffer.data(), count};
}

Node TileGraph::find_link(Entrance entrance) const {
    const auto link = std::ranges::lower_bound(links_, std::pair(entrance, Node{0}));
    if (link == links_.end() || link->first != entrance) return no_node;
    return world.size() + static_cast<Node>(link - links_.begin());
}

Node TileGraph::link_past(Place from, unsigned action) const {
    return action < directions.size() ? find_link({from, directions[action]}) : no_node;
}

std::optional<Move> TileGraph::step(Place from, Place to, std::uint8_t action) const {
    const Point towards = compass[action];
    if (!allows(from, towards) || !allows(to, towards)) return std::nullopt;
    const auto is_usual = [&](Place place) {
        return ground_[place] != Ground::closed && ground_[place] != Ground::deadly && !one_way_.contains(place) &&
               entering(place, action) == place;
    };
    const unsigned opposite_action = action ^ 1U;
    const bool leads_back = neighbours(to)[opposite_action] == from && link_past(to, opposite_action) == no_node;
    return Move{entering(to, action), action, is_usual(from) && is_usual(to) && leads_back};
}

bool TileGraph::allows(Place place, Point towards) const {
    const auto [first, last] = one_way_.equal_range(place);
    return std::all_of(first, last,
                       [&](const auto& only) { return only.second.x * towards.x + only.second.y * towards.y > 0; });
}

/// To the next tile, or to a stop on this one.
Node TileGraph::slide_on(Node from) const {
    const auto action = static_cast<std::uint8_t>((from - first_slide()) % headings_);
    const Place here = place(from), next = neighbours(here)[action];
    if (const Node link = link_past(here, action); link != no_node) return link;
    if (next == nowhere || ground_[next] == Ground::closed) return here;
    const std::optional<Move> move = step(here, next, action);
    return move ? move->to : here;
}

Node TileGraph::entering(Place place, std::uint8_t action) const {
    if (ground_[place] != Ground::special) return place;
    if (const Node link = find_link({place, Direction::none}); link != no_node) return link;
    const auto ice = std::ranges::lower_bound(ice_, place);
    if (ice == ice_.end() || *ice != place) return place;
    return first_slide() + static_cast<Node>(ice - ice_.begin()) * headings_ + action;
}

Place TileGraph::place(Node node) const {
    if (node < world.size()) return node;
    if (node < first_slide()) return links_[node - world.size()].first.first;
    return node == outside() ? nowhere : ice_[(node - first_slide()) / headings_];
}

Nodes TileGraph::at(Place place) const {
    Nodes nodes;
    nodes.push_back(place);
    for (std::uint8_t action = 0; ground_[place] == Ground::special && action < headings_; ++action) {
        if (const Node node = entering(place, action); node != nodes.back()) nodes.push_back(node);
    }
    for (const Direction way : directions) {
        if (const Node link = find_link({place, way}); link != no_node) nodes.push_back(link);
    }
    return nodes;
}

/// Nothing is taken by dying on it.
Nodes TileGraph::touching(std::size_t level, const Thing& thing) const {
    Nodes nodes;
    const auto add = [&](Place place) {
        if (place == nowhere || ground_[place] == Ground::deadly) return;
        if (ground_[place] != Ground::special) return nodes.push_back(place);
        std::ranges::copy(at(place), std::back_inserter(nodes));
    };
    for (const Tile tile : thing.tiles()) {
        const Place place = world.place(level, tile);
        ground_[place] == Ground::plain ? nodes.push_back(place) : add(place);
        // What needs a key must be entered.
        if (!thing.symbol->beside || thing.symbol->is_door()) continue;
        const Neighbours around = neighbours(place);
        for (std::uint8_t action = 0; action < headings_; ++action) {
            if (!is_gift(place, action)) add(around[action]);
        }
    }
    return nodes;
}

/// A link to a door is barred too, so that nobody is left halfway through it.
Nodes TileGraph::barred_by(const Door& door) const {
    Nodes nodes;
    for (const Place place : door.places) {
        std::ranges::copy(at(place), std::back_inserter(nodes));
        for (auto [link, last] = links_to_.equal_range(place); link != last; ++link) {
            if (ground_[link->second.first] == Ground::special) nodes.push_back(find_link(link->second));
        }
    }
    return nodes;
}

std::vector<Step> TileGraph::show(Node start, const std::vector<Move>& game) const {
    std::vector<Step> steps;
    Node from = start;
    for (const Move& move : game) {
        if (move.action != Move::onward)
            steps.push_back({from, compass[move.action], step_letters[move.action], move.pushes});
        from = move.to;
    }
    return steps;
}

}  // namespace mazekit::map
