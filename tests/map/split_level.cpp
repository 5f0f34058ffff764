#include "map/split_level.hpp"

#include <fmt/format.h>

#include "map/referee.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/world/each_world.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test::solving {
namespace {

/// The keys and doors that have a colour, and what each is in a map.
struct Coloured {
    char symbol;
    std::string_view name, colour;
    int cost = 0;
};

constexpr std::array<Coloured, 7> coloured{{{'r', "gem", "red"},
                                            {'y', "gem", "yellow"},
                                            {'M', "ward", "red"},
                                            {'Z', "ward", "yellow"},
                                            {'R', "seal", "red", 1},
                                            {'N', "seal", "red", 2},
                                            {'Y', "seal", "yellow", 1}}};

constexpr std::string_view coloured_symbols = R"({
    "gem": {"role": "floor", "when": "prop.is == 'gem'", "match": "prop.colour"},
    "ward": {"role": "floor", "when": "prop.is == 'ward'", "match": "prop.colour", "needs": "gem"},
    "seal": {"role": "floor", "when": "prop.is == 'seal'", "match": "prop.colour", "needs": "gem",
             "spends": "prop.cost"}})";

std::string colour_properties(char symbol) {
    const auto found = std::ranges::find(coloured, symbol, &Coloured::symbol);
    if (found == coloured.end()) return "";
    return fmt::format(R"(<properties><property name="is" value="{}"/><property name="colour" value="{}"/>
        <property name="cost" type="int" value="{}"/></properties>)",
                       found->name, found->colour, found->cost);
}

/// The referee's legend, with each symbol as a class of object.
Json legend_for_maps() {
    const Json for_text = parse_json(referee_legend()).value();
    Json symbols = parse_json(std::string(coloured_symbols)).value();
    for (const auto& [name, given] : for_text["symbols"].members()) {
        if (contains(coloured, name.front(), &Coloured::symbol)) continue;
        Json symbol = given.is_object() ? given : Json::object({{"role", given}});
        symbol.set("when", fmt::format("class == '{}'", name));
        if (name == "x" || name == "X") {
            symbol.set("to", Json::object({{"level", "'top-left.tmx'"}}));
        } else if (symbol.has("to")) {
            symbol.set("to", Json::object({{"level", "prop.map"}, {"x", "prop.x"}, {"y", "prop.y"}}));
        }
        symbols.set(name, symbol);
    }
    return Json::object({{"files", Json::array({"*.tmx"})}, {"symbols", symbols}});
}

class Splitter {
public:
    Splitter(const std::string& text, map::Point corner) : text_(text), rows_(split(text, '\n')), corner_(corner) {}

    /// Writes the map whose first tile is this one, and gives its entry in a .world.
    [[nodiscard]] Json write_map(map::Point first) const {
        const int width = first.x == 0 ? corner_.x : static_cast<int>(rows_[0].size()) - corner_.x;
        const int height = first.y == 0 ? corner_.y : static_cast<int>(rows_.size()) - corner_.y;
        std::string objects;
        for (int tile = 0; tile < width * height; ++tile) {
            const int x = tile % width, y = tile / width;
            const char symbol = rows_[first.y + y][first.x + x];
            objects += fmt::format(R"(<object id="{}" class="&#{};" x="{}" y="{}" width="8" height="8">{}</object>)",
                                   tile + 1, int{symbol}, x * 8, y * 8,
                                   link_properties({first.x + x, first.y + y}) + colour_properties(symbol));
        }
        write(file_at(first), fmt::format(R"(<map orientation="orthogonal" width="{}" height="{}" tilewidth="8"
            tileheight="8"><objectgroup name="All">{}</objectgroup></map>)",
                                          width, height, objects));
        return Json::object({{"fileName", file_at(first)}, {"x", first.x * 8}, {"y", first.y * 8}});
    }

private:
    [[nodiscard]] map::Point first_of_map(map::Point tile) const {
        return {tile.x < corner_.x ? 0 : corner_.x, tile.y < corner_.y ? 0 : corner_.y};
    }
    [[nodiscard]] std::string file_at(map::Point tile) const {
        return fmt::format("{}-{}.tmx", tile.y < corner_.y ? "top" : "bottom", tile.x < corner_.x ? "left" : "right");
    }

    [[nodiscard]] std::string link_properties(map::Point from) const {
        const std::size_t line = rows_[0].size() + 1, at = from.y * line + from.x;
        const std::size_t kind = std::string_view("abpq").find(text_[at]);
        if (kind == std::string_view::npos) return "";
        const char end = "ABpq"[kind];
        const std::size_t other = text_.find(end) == at ? text_.rfind(end) : text_.find(end);
        const map::Point to{static_cast<int>(other % line), static_cast<int>(other / line)};
        return fmt::format(R"(<properties><property name="map" value="{}"/><property name="x" type="int" value="{}"/>
            <property name="y" type="int" value="{}"/></properties>)",
                           file_at(to), to.x - first_of_map(to).x, to.y - first_of_map(to).y);
    }

    std::string text_;
    Texts rows_;
    map::Point corner_;
};

}  // namespace

map::World split_into_world(const std::string& text, map::Point corner) {
    const Splitter splitter(text, corner);
    Json maps = Json::array();
    for (const map::Point first : {map::Point{}, {corner.x, 0}, {0, corner.y}, corner})
        maps.push(splitter.write_map(first));
    write("all.world", to_text(Json::object({{"maps", maps}})));
    write("legend.json", to_text(legend_for_maps()));

    Findings findings;
    std::vector<map::World> worlds;
    map::each_world(map::find_levels({{{"."}}}, findings).files, 1, findings,
                    [&](std::size_t, const map::World& world, Findings&) { worlds.push_back(world); });
    REQUIRE_MESSAGE(findings.errors() == 0, messages(findings));
    REQUIRE(worlds.size() == 1);
    return worlds.front();
}

}  // namespace mazekit::test::solving
