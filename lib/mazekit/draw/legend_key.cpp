#include "mazekit/draw/legend_key.hpp"

#include <set>

#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/draw/palette.hpp"

namespace mazekit::draw {
namespace {

using map::Role;

/// Whether its role does not say all that it is.
bool is_special(const map::Legend& legend, const map::Symbol& symbol) {
    if (symbol.is_door() || symbol.is_key || symbol.one_way != map::Direction::none) return true;
    if (symbol.gives || symbol.is_prerequisite || symbol.after) return true;
    const bool is_everywhere =
        symbol.roles == Role::wall || (symbol.roles == Role::floor && &symbol == legend.with_role(Role::floor));
    return !symbol.when && symbol.has_own_name && !is_everywhere;
}

std::uint32_t colour_of(const map::Symbol& symbol) {
    const map::Roles roles = symbol.roles;
    if (roles.has(Role::enemy)) return palette::enemy;
    if (roles.has(Role::player)) return palette::player;
    if (symbol.is_door()) return palette::door;
    if (roles.has({Role::exit, Role::target})) return palette::exit;
    if (roles.has(Role::link)) return palette::link;
    return roles.has({Role::goal, Role::crate}) ? palette::goal : palette::other;
}

const TerrainLook* terrain_look(const map::Symbol& symbol) {
    static constexpr std::array<TerrainLook, 4> looks{{{Role::hazard, palette::hazard, "▲"},
                                                       {Role::spring, palette::spring, "⇑"},
                                                       {Role::ladder, palette::ladder, "╫"},
                                                       {Role::platform, palette::platform, "▔"}}};
    const auto found =
        std::ranges::find_if(looks, [&](const TerrainLook& look) { return symbol.roles.has(look.role); });
    return found == looks.end() || map::is_sought(symbol) || symbol.is_door() ? nullptr : &*found;
}

const char* arrow_of(map::Direction way) { return std::array{"←", "→", "↑", "↓"}[index(way)]; }

/// A text symbol's own text. In a map, the first letter of its name that no other has.
std::string label_of(const map::Symbol& symbol, std::set<std::string>& taken) {
    if (!symbol.when && !symbol.text.empty())
        return std::string(count_characters(symbol.text) <= 3 ? symbol.text : first_grapheme(symbol.name));
    if (symbol.one_way != map::Direction::none) return arrow_of(symbol.one_way);
    const std::string choices =
        (symbol.roles.has(Role::player) ? "@" : "") + symbol.name + "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    for (std::string_view rest = choices; !rest.empty(); rest.remove_prefix(first_grapheme(rest).size())) {
        std::string letter(first_grapheme(rest));
        if (letter != " " && display_width(letter) == 1 && taken.insert(letter).second) return letter;
    }
    return "?";
}

}  // namespace

LegendKey::LegendKey(const map::Legend& legend, const RoleLooks& looks, bool with_ground) {
    const bool is_that_game = std::ranges::any_of(
        looks, [&](const auto& each) { return each.first != Role::player && legend.with_role(each.first) != nullptr; });
    needs_key_ = legend.is_for_maps || !is_that_game;
    std::set<std::string> taken;
    std::size_t grounds = 0;
    for (const map::Symbol& symbol : legend.symbols) {
        Style& style = styles_.emplace_back(Style{{&symbol}});
        style.is_drawn = is_special(legend, symbol) || (symbol.roles != Role::wall && symbol.roles != Role::floor);
        for (const auto& [role, dealt] : looks) {
            if (is_that_game && symbol.roles.has(role) && !is_special(legend, symbol)) style.looks = &dealt;
        }
        if (!style.is_drawn && with_ground && symbol.when) {
            style.is_drawn = true;
            style.looks = nullptr;
            style.sample.is_ground = true;
            style.sample.colour = palette::grounds[grounds++ % palette::grounds.size()];
            continue;
        }
        if (!style.is_drawn || style.looks != nullptr) continue;
        const TerrainLook* terrain = has_true_shapes(legend) ? terrain_look(symbol) : nullptr;
        style.sample.terrain = terrain;
        style.sample.label = terrain != nullptr ? terrain->glyph : label_of(symbol, taken);
        style.sample.colour = terrain != nullptr ? terrain->colour : colour_of(symbol);
    }
}

std::vector<Pieces> LegendKey::pieces(const map::Level& level) {
    constexpr std::size_t most_things = 250'000;  // of one group
    enum Depth : std::uint8_t { ground, still, moving };
    std::map<std::tuple<Depth, map::SymbolId, std::size_t, map::Direction>, Pieces> groups;
    const bool has_shapes = has_true_shapes(*level.legend) && level.tiling == map::Tiling::square;
    std::size_t dealt = 0;
    level.each_thing(
        [&](const map::Symbol& symbol) { return styles_[symbol.id].is_drawn; },
        [&](const map::Thing& thing) {
            Style& style = styles_[thing.symbol->id];
            const std::size_t look =
                style.looks != nullptr && style.looks->size() > 1 ? dealt++ % style.looks->size() : 0;
            const bool moves = thing.symbol->roles.has({Role::player, Role::enemy, Role::crate});
            const bool is_arrow = thing.symbol->when && style.sample.terrain == nullptr && !style.sample.is_ground;
            const map::Direction way = is_arrow ? thing.one_way() : map::Direction::none;
            const Depth depth = style.sample.is_ground ? ground : moves ? moving : still;
            const auto [entry, is_new] = groups.try_emplace({depth, thing.symbol->id, look, way}, style.sample);
            Pieces& group = entry->second;
            if (is_new) {
                if (way != map::Direction::none) group.label = arrow_of(way);
                if (style.looks != nullptr) group.look = &(*style.looks)[look];
                style.labels.insert(group.label);
            }
            std::ranges::copy(moves ? std::span(&thing.tile, 1) : thing.tiles(), std::back_inserter(group.tiles));
            if (has_shapes && group.things.size() <= most_things) group.things.push_back(thing);
        });
    std::vector<Pieces> all;
    all.reserve(groups.size());
    for (auto& [order, group] : groups) {
        if (group.things.size() > most_things) group.things = {};
        all.push_back(std::move(group));
    }
    return all;
}

std::vector<Pieces> LegendKey::entries() const {
    std::vector<Pieces> all;
    for (const Style& style : styles_) {
        if (!needs_key_ || style.looks != nullptr) continue;
        for (const std::string& label : style.labels) all.emplace_back(style.sample).label = label;
    }
    return all;
}

bool shows_fence(const map::Level& level, map::Tile tile, map::Direction way) {
    if (!level.is_fenced(tile, way) || level.grid.has(tile, Role::wall)) return false;
    const map::Point from = level.grid.point(tile), step = map::unit_steps[index(way)];
    const map::Point to{from.x + step.x, from.y + step.y};
    return !level.grid.contains(to) || !level.grid.has(level.grid.tile(to), Role::wall);
}

std::vector<map::Corner> track_of(const map::Object& object) {
    const map::Box box = map::frame_of(object.shapes()).bounds();
    return collect(object.track,
                   [&](map::Corner by) { return map::Corner{box.x + box.width / 2 + by.x, box.y + by.y}; });
}

std::string caption_of(const map::Level& level) {
    return level.identifier.empty() ? std::string(name_of(level.name)) : level.identifier;
}

}  // namespace mazekit::draw
