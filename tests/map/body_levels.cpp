#include "map/body_levels.hpp"

#include <fmt/format.h>

#include "mazekit/map/world/each_world.hpp"
#include "mazekit/runtime/random.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test::bodies {
namespace {

constexpr int tile = 16, columns = 10, rows = 8;
constexpr double second = 60;
/// The library's choice. Any would give the same arc, but not the same first step off a ledge.
constexpr int measured_frames_up = 20;

/// By kind.
constexpr std::array classes{"wall",   "wall",   "wall", "door", "platform", "lift", "ladder", "shaft",
                             "spring", "hazard", "link", "key",  "boots",    "gem",  "exit",   "coin"};
constexpr std::string_view letters = R"(#/\D-~HIS^LkbgE )";

enum class Feature : std::uint8_t {
    // A gift can be any of these.
    air_jumps,
    coyote_time,
    wall_jump,
    dash,
    drop_through,

    none,
    acceleration,
    fall_speed,
    fall_gravity,
    long_jumps,
    late_gravity,
    measured,
    top_down,
};
constexpr int gifts = 5, features = 13;

class Maker {
public:
    Maker(Sample& sample, int seed)
        : sample_(sample), stage_(sample.stage), random_(seed), feature_(static_cast<Feature>(seed % features)) {}

    void make(Keys keys) {
        stage_.width = columns * tile;
        stage_.height = rows * tile;
        choose_movement();
        choose_rooms();
        add_ground();
        const auto [x, y] = find_place(0, divider_ - 1);
        stage_.start_x = (x + 0.5) * tile;
        stage_.start_y = (y + 1.0) * tile;
        if (!sample_.rooms_adjoin || one_in(8)) add_link();
        add_item(Kind::exit);
        if (!sample_.gift.empty()) add_item(Kind::boots);
        if (one_in(4) || keys == Keys::several) add_door();
        if (keys == Keys::several) add_more_keys();
        if (one_in(8)) add_item(Kind::gem);
        for (int count = between(0, 4); count > 0; --count) add_furniture();
        add_coins();
    }

private:
    int between(int least, int most) { return least + static_cast<int>(random_.pick(most - least + 1)); }
    bool one_in(int count) { return between(1, count) == 1; }

    /// Gives its keys in a legend.
    std::string add_feature(Feature feature, Moves& moves) {
        switch (feature) {
            case Feature::air_jumps: moves.air_jumps = 1; return R"("air_jumps": 1)";
            case Feature::coyote_time:
                moves.coyote_frames = between(3, 6);
                return fmt::format(R"("coyote_time": {})", moves.coyote_frames / second);
            case Feature::wall_jump:
                moves.wall_push = between(2, 6);
                moves.wall_jump = between(3, 5);
                return fmt::format(R"("wall_jump": [{}, {}])", moves.wall_push * second, moves.wall_jump * second);
            case Feature::dash:
                moves.dash = between(5, 7);
                moves.dash_frames = between(3, 5);
                return fmt::format(R"("dash": {{"speed": {}, "seconds": {}}})", moves.dash * second,
                                   moves.dash_frames / second);
            case Feature::drop_through: moves.drop_through = true; return R"("drop_through": true)";
            case Feature::acceleration:
                moves.acceleration = moves.run / between(2, 6);
                return fmt::format(R"("acceleration": {})", moves.acceleration * second * second);
            case Feature::fall_speed:
                moves.fall_speed = between(4, 5);
                return fmt::format(R"("fall_speed": {})", moves.fall_speed * second);
            case Feature::fall_gravity:
                moves.fall_gravity = moves.gravity * between(15, 30) / 10;
                return fmt::format(R"("fall_gravity": {})", moves.fall_gravity * second * second);
            case Feature::long_jumps: moves.short_jumps = false; return R"("short_jumps": false)";
            case Feature::late_gravity: moves.gravity_on_takeoff = false; return R"("gravity_on_takeoff": false)";
            default: return "";
        }
    }

    void choose_movement() {
        Moves& moves = stage_.moves;
        stage_.body_width = feature_ == Feature::top_down ? 2 * between(5, 8) : between(8, 12);
        stage_.body_height = one_in(4) ? 22 : 2 * between(5, 6);
        std::string keys = R"("kind": "top-down")";
        if (feature_ != Feature::top_down) {
            // The speeds of its rise are n, n - 1 ... 1 times gravity.
            const double frames_up = feature_ == Feature::measured ? measured_frames_up : between(8, 11);
            const double height = between(18, 42), length = between(40, 64);
            moves.gravity = height / (frames_up * (frames_up + 1) / 2);
            moves.jump = moves.gravity * (frames_up + 1);
            moves.run = length / (2 * frames_up + 1);
            stage_.launch = moves.jump * between(11, 15) / 10;
            keys = feature_ == Feature::measured
                       ? fmt::format(R"("jump_height": {}, "jump_length": {})", height / tile, length / tile)
                       : fmt::format(R"("run_speed": {}, "gravity": {}, "jump_speed": {})", moves.run * second,
                                     moves.gravity * second * second, moves.jump * second);
            keys += R"(, "kind": "platformer")";
        }
        const bool can_mix = feature_ < Feature::measured;
        const auto other = can_mix && one_in(3) ? static_cast<Feature>(between(0, features - 3)) : Feature::none;
        for (const Feature feature : {feature_, other == feature_ ? Feature::none : other}) {
            if (const std::string more = add_feature(feature, moves); !more.empty()) keys += ", " + more;
        }
        sample_.movement = fmt::format(R"({{"size": [{}, {}], {}}})", stage_.body_width, stage_.body_height, keys);
        stage_.gifted = moves;
        const auto gift = static_cast<Feature>(between(0, gifts - 1));
        if (can_mix && gift != feature_ && gift != other && one_in(4))
            sample_.gift = '{' + add_feature(gift, stage_.gifted) + '}';
    }

    void choose_rooms() {
        const double x = between(3, columns - 3) * tile, y = between(3, rows - 3) * tile;
        const Piece whole{Kind::wall, 0, 0, stage_.width, stage_.height};
        sample_.rooms = {whole, whole};
        const int way = between(0, 5);
        if (way <= 1) {
            sample_.rooms[0].right = sample_.rooms[1].left = x;
        } else if (way == 2) {
            sample_.rooms[0].bottom = sample_.rooms[1].top = y;
        } else {
            sample_.rooms.pop_back();
        }
        // The referee has one plane, so a wall keeps such rooms apart.
        sample_.rooms_adjoin = way != 0;
        if (sample_.rooms_adjoin) return;
        divider_ = static_cast<int>(x / tile);
        add(Kind::wall, divider_, 0, 1, rows);
    }

    [[nodiscard]] bool is_free(int x, int y, int width = 1, int height = 1) const {
        if (x < 0 || y < 0 || x + width > columns || y + height > rows) return false;
        for (int i = 0; i < width * height; ++i) {
            if (used_[y + i / width][x + i % width]) return false;
        }
        return true;
    }

    Piece& add(Kind kind, int x, int y, int width = 1, int height = 1) {
        for (int i = 0; i < width * height; ++i) used_[y + i / width][x + i % width] = true;
        return stage_.pieces.emplace_back(
            Piece{kind, 1.0 * x * tile, 1.0 * y * tile, 1.0 * (x + width) * tile, 1.0 * (y + height) * tile});
    }

    /// Hills with pits and slopes, and some blocks over them.
    void add_ground() {
        // Up the sides of the sky, there would be too many states.
        if (stage_.gifted.wall_jump > 0 || one_in(2)) add(Kind::wall, 0, 0, columns, 1);
        for (int x = 0; x < columns;) {
            const int width = std::min(between(1, 3), columns - x), height = one_in(3) ? between(0, 4) : between(1, 2);
            if (height > 0) add(Kind::wall, x, rows - height, width, height);
            x += width;
        }
        for (int count = one_in(2) ? 12 : 0; count > 0; --count) {
            const int x = between(1, columns - 2), y = ground_at(x);
            if (y == rows - 1 || !is_free(x, y) || is_free(x - 1, y) == is_free(x + 1, y)) continue;
            add(is_free(x - 1, y) ? Kind::rising_slope : Kind::falling_slope, x, y);
        }
        for (int count = between(1, 5); count > 0; --count) {
            const bool is_upright = one_in(4);
            const int width = is_upright ? 1 : between(1, 4), height = is_upright ? between(2, 3) : 1;
            const int x = between(0, columns - width), y = between(1, rows - 3);
            if (is_free(x, y, width, height)) add(Kind::wall, x, y, width, height);
        }
    }

    /// The lowest free tile of a column.
    [[nodiscard]] int ground_at(int x) const {
        int y = rows - 1;
        while (y > 0 && !is_free(x, y)) --y;
        return y;
    }

    /// It takes two tiles within those columns, mostly on something, and gives the lower.
    std::pair<int, int> find_place(int first, int last) {
        for (int tries = 0;; ++tries) {
            const int x = between(first, last), y = between(1, rows - 2);
            if (tries == 10'000) FAIL("there is no room for the player");
            if (!is_free(x, y - 1, 1, 2) || (is_free(x, y + 1) && tries < 12)) continue;
            used_[y][x] = used_[y - 1][x] = true;
            return {x, y};
        }
    }

    Piece& add_item(Kind kind, int last_column = columns - 1) {
        for (int tries = 0;; ++tries) {
            const int x = between(0, last_column), y = between(0, rows - 2);
            if (is_free(x, y) && (!is_free(x, y + 1) || tries > 3)) return add(kind, x, y);
        }
    }

    void add_link() {
        const auto [x, y] = find_place(sample_.rooms_adjoin ? 0 : divider_ + 1, columns - 1);
        Piece& link = add_item(Kind::link, divider_ - 1);
        link.to_x = (x + 0.5) * tile;
        link.to_y = (y + 1.0) * tile;
    }

    void add_door() {
        add_item(Kind::key);
        const int x = between(1, columns - 2), bottom = ground_at(x);
        int top = bottom;
        while (is_free(x, top - 1)) --top;
        if (is_free(x, bottom)) add(Kind::door, x, top, 1, bottom - top + 1);
    }

    void add_more_keys() {
        stage_.door_price = between(1, 2);
        if (!one_in(4)) add_item(Kind::key).number = 1;
        add_item(Kind::key).number = 2;
    }

    void add_furniture() {
        constexpr std::array kinds{Kind::platform, Kind::platform, Kind::lift,  Kind::ladder,
                                   Kind::shaft,    Kind::spring,   Kind::hazard};
        const Kind kind = kinds[between(0, kinds.size() - 1)];
        const int x = between(0, columns - 1), y = between(1, rows - 3), length = between(2, 3), ground = ground_at(x);
        if (kind == Kind::platform && is_free(x, y, length)) {
            add(kind, x, y, length).bottom -= 12;
        } else if (kind == Kind::lift) {
            const int width = one_in(2) ? length + 1 : 1, height = width == 1 ? length : 1;
            if (!is_free(x, y, width, height)) return;
            Piece& lift = add(kind, x, y, width, height);
            lift = {
                kind, lift.left, lift.top, lift.left + tile, lift.top + 4, (width - 1.0) * tile, (height - 1.0) * tile};
        } else if (kind == Kind::ladder && is_free(x, y, 1, length)) {
            add(kind, x, y, 1, length);
        } else if (kind == Kind::shaft) {
            add_shaft();
        } else if ((kind == Kind::hazard || kind == Kind::spring) && is_free(x, ground)) {
            add(kind, x, ground).top += 8;
        }
    }

    /// Down through a block that has room over and under it.
    void add_shaft() {
        for (const Piece piece : stage_.pieces) {
            const int x = static_cast<int>(piece.left / tile), y = static_cast<int>(piece.top / tile);
            if (piece.kind != Kind::wall || piece.bottom - piece.top != tile || feature_ == Feature::top_down) continue;
            if (is_free(x, y - 2, 1, 2) && is_free(x, y + 1, 1, 2)) return void(add(Kind::shaft, x, y, 1, 3));
        }
    }

    /// They are the probes of where the player gets to.
    void add_coins() {
        for (int i = 0; i < columns * rows; ++i) {
            const int x = i % columns * tile + between(3, 7), y = i / columns * tile + between(3, 7);
            if (is_free(i % columns, i / columns))
                stage_.pieces.push_back({Kind::coin, 1.0 * x, 1.0 * y, x + 6.0, y + 6.0});
        }
    }

    Sample& sample_;
    Stage& stage_;
    Random random_;
    Feature feature_;
    int divider_ = columns;  ///< the column of the wall between rooms that only a link joins
    std::array<std::array<bool, columns>, rows> used_{};
};

bool is_in(const Piece& room, double x, double y) {
    return x >= room.left && x < room.right && y >= room.top && y < room.bottom;
}

std::string number_property(std::string_view name, double value) {
    return fmt::format(R"(<property name="{}" type="float" value="{}"/>)", name, value);
}

/// What a piece has besides its box.
std::string details_of(const Piece& piece, const std::vector<Piece>& rooms) {
    if (piece.kind == Kind::rising_slope) return R"(<polygon points="0,16 16,0 16,16"/>)";
    if (piece.kind == Kind::falling_slope) return R"(<polygon points="0,0 16,16 0,16"/>)";
    if (piece.kind == Kind::lift)
        return "<properties>" + number_property("x", piece.to_x) + number_property("y", piece.to_y) + "</properties>";
    if (piece.kind == Kind::key || piece.kind == Kind::door)
        return "<properties>" + number_property("colour", piece.number == 2 ? 1 : 0) + "</properties>";
    if (piece.kind != Kind::link) return "";
    const int room = is_in(rooms[0], piece.to_x, piece.to_y - 1) ? 0 : 1;
    return fmt::format(R"(<properties><property name="map" value="{}.tmx"/>{}{}</properties>)", room,
                       number_property("x", (piece.to_x - rooms[room].left) / tile - 0.5),
                       number_property("y", (piece.to_y - rooms[room].top) / tile - 1));
}

std::string map_of(const Sample& sample, const Piece& room) {
    const Stage& stage = sample.stage;
    std::string objects;
    const auto add = [&](std::string_view name, const Piece& box, const std::string& details) {
        objects +=
            fmt::format(R"(<object class="{}" x="{}" y="{}" width="{}" height="{}">{}</object>)", name,
                        box.left - room.left, box.top - room.top, box.right - box.left, box.bottom - box.top, details) +
            '\n';
    };
    for (const Piece& piece : stage.pieces) {
        const Piece part{piece.kind, std::max(piece.left, room.left), std::max(piece.top, room.top),
                         std::min(piece.right, room.right), std::min(piece.bottom, room.bottom)};
        if (part.left < part.right && part.top < part.bottom)
            add(classes[static_cast<int>(piece.kind)], part, details_of(piece, sample.rooms));
    }
    if (is_in(room, stage.start_x, stage.start_y - 1))
        add("start", {{}, stage.start_x - tile / 2.0, stage.start_y - tile, stage.start_x + tile / 2.0, stage.start_y},
            "");
    return fmt::format(
        R"(<map width="{}" height="{}" tilewidth="16" tileheight="16"><objectgroup>{}</objectgroup></map>)",
        (room.right - room.left) / tile, (room.bottom - room.top) / tile, objects);
}

std::string legend_of(const Sample& sample) {
    const std::string spends = sample.stage.door_price == 1 ? "" : R"(, "spends": 2)";
    const std::vector<std::pair<std::string, std::string>> symbols{
        {"start", R"("player")"},
        {"wall", R"("wall")"},
        {"door", R"("floor", "needs": "key", "match": "prop.colour")" + spends},
        {"platform", R"("platform")"},
        {"lift", R"("platform", "travels": {"x": "prop.x", "y": "prop.y"})"},
        {"ladder", R"("ladder")"},
        {"shaft", R"("ladder", "opens": true)"},
        {"spring", fmt::format(R"("spring", "launch": {})", std::max(sample.stage.launch, 1.0) * second)},
        {"hazard", R"("hazard")"},
        {"link", R"("link", "to": {"level": "prop.map", "x": "prop.x", "y": "prop.y"})"},
        {"key", R"("floor", "match": "prop.colour")"},
        {"boots", sample.gift.empty() ? R"("floor")" : R"("floor", "gives": )" + sample.gift},
        {"gem", R"("goal")"},
        {"exit", R"("exit")"},
        {"coin", R"("goal", "optional": true)"}};
    Texts entries;
    for (const auto& [name, role] : symbols)
        entries.push_back(fmt::format(R"("{0}": {{"when": "class == '{0}'", "role": {1}}})", name, role));
    return fmt::format(R"({{"movement": {}, "symbols": {{{}}}}})", sample.movement, fmt::join(entries, ",\n"));
}

}  // namespace

Sample::Sample(int seed, Keys keys) { Maker(*this, seed).make(keys); }

map::World Sample::world() const {
    Json maps = Json::array();
    for (std::size_t i = 0; i < rooms.size(); ++i) {
        const std::string file = fmt::format("{}.tmx", i);
        write(file, map_of(*this, rooms[i]));
        maps.push(Json::object({{"fileName", file}, {"x", rooms[i].left}, {"y", rooms[i].top}}));
    }
    if (rooms_adjoin) write("all.world", to_text(Json::object({{"maps", maps}})));
    write("legend.json", legend_of(*this));

    Findings findings;
    std::vector<map::World> worlds;
    map::each_world(map::find_levels({{{"."}}}, findings).files, 1, findings,
                    [&](std::size_t, const map::World& world, Findings&) {
                        if (world.entry == map::World::Entry::player) worlds.push_back(world);
                    });
    REQUIRE_MESSAGE(worlds.size() == 1, messages(findings));
    return worlds.front();
}

std::string Sample::picture() const {
    std::string text = repeated(std::string(columns, '.') + '\n', rows);
    const auto at = [&](double x, double y) -> char& {
        return text[static_cast<int>(y / tile) * (columns + 1) + static_cast<int>(x / tile)];
    };
    for (const Piece& piece : stage.pieces) {
        if (piece.kind == Kind::link) at(piece.to_x, piece.to_y - 1) = 'l';
        for (auto y = static_cast<int>(piece.top); y < piece.bottom && piece.kind != Kind::coin; y += tile) {
            for (auto x = static_cast<int>(piece.left); x < piece.right; x += tile)
                at(x, y) = letters[static_cast<int>(piece.kind)];
        }
    }
    at(stage.start_x, stage.start_y - 1) = '@';
    return text;
}

}  // namespace mazekit::test::bodies
