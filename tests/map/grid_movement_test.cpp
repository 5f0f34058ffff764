#include <fmt/format.h>

#include <map>
#include <set>

#include "map/levels.hpp"
#include "map/solving.hpp"
#include "mazekit/runtime/random.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test::grid_movement {
namespace {

using map::Point;
using map::Tiling;
using Result = map::Verdict::Result;

std::string legend_with(int directions = 4, const std::string& more = "") {
    return R"({"rules": {"open-edge": "off"}, "movement": {"kind": "grid", "directions": )" +
           std::to_string(directions) + R"(},
        "symbols": {"#": "wall", ".": "floor", "@": "player", "E": "exit", "g": "goal", "~": "ice", "^": "hazard",
                    "o": {"role": "goal", "optional": true}, "k": "floor", "j": "floor",
                    "K": {"role": "floor", "needs": "k", "spends": true}, "J": {"role": "floor", "needs": "j"},
                    "T": {"role": "floor", "needs": "k", "spends": 2}, "O": {"role": "floor", "needs": "k", "spends": 0},
                    "W": {"role": "floor", "needs": ["k", "j"], "spends": true},
                    "U": {"role": "floor", "needs": ["k", "j"]},
                    "a": {"role": "floor", "after": "j"})" +
           more + "}}";
}

const std::string boots = R"(, "b": {"role": "floor", "gives": {"directions": 8}})";

/// Plays every game of a small level, by the rules as the manual gives them.
struct PlainGrid {
    static constexpr int width = 5, height = 4;

    struct State {
        int at = 0;
        std::set<int> used;  ///< the things taken and the doors opened
        auto operator<=>(const State&) const = default;
    };

    std::string tiles;
    int directions = 4;
    Tiling tiling = Tiling::square;
    map::Stagger stagger;
    Point origin;

    [[nodiscard]] State start() const { return {static_cast<int>(tiles.find('@'))}; }
    [[nodiscard]] char tile(int at) const { return at < 0 ? '#' : tiles[at]; }
    [[nodiscard]] auto count(const State& state, char symbol) const {
        return std::ranges::count_if(state.used, [&](int at) { return tiles[at] == symbol; });
    }
    [[nodiscard]] bool is_won(const State& state) const {
        return tiles[state.at] == 'E' && count(state, 'g') == std::ranges::count(tiles, 'g');
    }

    /// In half tiles along a staggered line, and otherwise in whole ones.
    [[nodiscard]] Point centre(int at) const {
        const int x = at % width, y = at / width;
        if (tiling == Tiling::square) return {x, y};
        const int shift = ((stagger.shifts_columns ? x + origin.x : y + origin.y) & 1) ^ (stagger.shifts_even ? 1 : 0);
        return stagger.shifts_columns ? Point{x, 2 * y + shift} : Point{2 * x + shift, y};
    }

    [[nodiscard]] int neighbour(int at, Point way) const {
        if (tiling != Tiling::square && way.x * way.y == 0) {
            if (tiling == Tiling::staggered || (way.x == 0) != stagger.shifts_columns) return -1;
            way = {2 * way.x, 2 * way.y};
        }
        for (int other = 0; other < width * height; ++other) {
            if (centre(other) == Point{centre(at).x + way.x, centre(at).y + way.y}) return other;
        }
        return -1;
    }

    [[nodiscard]] bool can_enter(const State& state, Point way, bool is_sliding) const {
        if (tiling == Tiling::square && way.x * way.y != 0) {
            if (directions == 4 && count(state, 'b') == 0) return false;
            for (const Point side : {Point{way.x, 0}, Point{0, way.y}}) {
                if (std::string_view("#KJTOWU").find(tile(neighbour(state.at, side))) != std::string::npos)
                    return false;
            }
        }
        const int to = neighbour(state.at, way);
        if (tile(to) == 'J') return count(state, 'j') > 0;
        if (tile(to) == 'U') return count(state, 'j') > 0 && count(state, 'k') > 0;
        if (std::string_view("KTW").find(tile(to)) == std::string::npos) return tile(to) != '#';
        if (state.used.contains(to)) return true;
        if (is_sliding || (tile(to) == 'W' && count(state, 'j') == count(state, 'W'))) return false;
        const auto keys = count(state, 'k') - count(state, 'K') - 2 * count(state, 'T') - count(state, 'W');
        return keys >= (tile(to) == 'T' ? 2 : 1);
    }

    /// A step that cannot be made, or a death that is not allowed, changes nothing.
    [[nodiscard]] State after(const State& before, char letter, bool may_die) const {
        static const std::map<char, Point> ways{{'l', {-1, 0}},  {'r', {1, 0}},  {'u', {0, -1}}, {'d', {0, 1}},
                                                {'q', {-1, -1}}, {'e', {1, -1}}, {'z', {-1, 1}}, {'c', {1, 1}}};
        State state = before;
        for (bool is_sliding = false; can_enter(state, ways.at(letter), is_sliding); is_sliding = true) {
            state.at = neighbour(state.at, ways.at(letter));
            if (std::string_view("gkjbKTW").find(tiles[state.at]) != std::string::npos) state.used.insert(state.at);
            if (tiles[state.at] != '~') break;
        }
        if (tiles[state.at] != '^') return state;
        return may_die ? State{start().at, state.used} : before;
    }

    [[nodiscard]] State play(const std::vector<map::Step>& steps, bool may_die) const {
        State state = start();
        for (const map::Step& step : steps) state = after(state, step.letter, may_die);
        return state;
    }

    /// Every state that can be reached without going on from one that `is_last`, and those that lead to it.
    template <class Last>
    [[nodiscard]] std::map<State, std::vector<State>> explore(bool may_die, Last is_last) const {
        std::map<State, std::vector<State>> previous{{start(), {}}};
        for (std::vector<State> open{start()}; !open.empty();) {
            const State state = open.back();
            open.pop_back();
            for (const char letter : std::string_view(is_last(state) ? "" : "lrudqezc")) {
                const auto [next, is_new] = previous.try_emplace(after(state, letter, may_die));
                next->second.push_back(state);
                if (is_new) open.push_back(next->first);
            }
        }
        return previous;
    }

    /// The states that can be reached, and from which there is no win.
    [[nodiscard]] std::set<State> lost_states(bool may_die) const {
        const auto previous = explore(may_die, [&](const State& state) { return is_won(state); });
        std::set<State> lost;
        std::vector<State> open;
        for (const auto& [state, before] : previous) is_won(state) ? open.push_back(state) : void(lost.insert(state));
        for (std::size_t done = 0; done < open.size(); ++done) {
            std::ranges::copy_if(previous.at(open[done]), std::back_inserter(open),
                                 [&](const State& state) { return lost.erase(state) > 0; });
        }
        return lost;
    }

    [[nodiscard]] bool has_sequence_break() const {
        const auto states = explore(true, [&](const State& state) { return count(state, 'j') > 0; });
        return std::ranges::any_of(states, [&](const auto& each) { return tiles[each.first.at] == 'a'; });
    }

    /// Doors that spend a key would be one.
    [[nodiscard]] bool has_joined_doors() const {
        const int first = static_cast<int>(tiles.find('K'));
        for (int way = 0; first >= 0 && way < 9; ++way) {
            if (way != 4 && tile(neighbour(first, {way % 3 - 1, way / 3 - 1})) == 'K') return true;
        }
        return false;
    }

    [[nodiscard]] map::World world(const map::LegendPtr& legend) const {
        std::string text;
        for (std::size_t row = 0; row < height; ++row) text += tiles.substr(row * width, width) + '\n';
        map::Level level = *solving::world_from(text, legend).levels().front();
        std::tie(level.tiling, level.stagger, level.origin) = std::tie(tiling, stagger, origin);
        return map::world_of(std::make_shared<map::Level>(std::move(level)));
    }
};

PlainGrid random_grid(Random& random) {
    PlainGrid grid;
    grid.directions = random.pick(3) == 0 ? 8 : 4;
    if (random.pick(3) == 0) grid.tiling = random.pick(3) == 0 ? Tiling::staggered : Tiling::hexagonal;
    grid.stagger = {random.pick(2) == 0, random.pick(2) == 0};
    grid.origin = {-static_cast<int>(random.pick(2)), -static_cast<int>(random.pick(2))};
    grid.tiles = "@E";
    for (const char* things : {"g", "o", "kK", "K", "k", "jJ", "a", "b"})
        grid.tiles += random.pick(2) == 0 ? things : "";
    if (random.pick(2) == 0) grid.tiles += std::array{"kT", "kkT", "kjW", "kU", "O"}[random.pick(5)];
    // A hazard is a way out of most traps, so many levels have none.
    const std::string_view ground = random.pick(2) == 0 ? "..~~~~#^" : ".~~~~~##";
    while (std::ssize(grid.tiles) < PlainGrid::width * PlainGrid::height) grid.tiles += ground[random.pick(8)];
    for (std::uint32_t i = 1; i < grid.tiles.size(); ++i) std::swap(grid.tiles[i], grid.tiles[random.pick(i + 1)]);
    return grid;
}

TEST_CASE("verdicts on ice, hazards, diagonals and hexagons are those of playing every game") {
    const std::map<int, map::LegendPtr> legends{{4, solving::legend_from(legend_with(4, boots))},
                                                {8, solving::legend_from(legend_with(8, boots))}};
    const map::LegendPtr plain = solving::legend_from(legend_with());
    Random random(7);
    std::map<std::string, int> seen;
    for (int i = 0; i < rounds(600); ++i) {
        const PlainGrid grid = random_grid(random);
        if (grid.has_joined_doors()) continue;
        INFO(i, ": ", grid.tiles);
        const bool is_plain = grid.directions == 4 && !has(grid.tiles, "b");
        const map::LegendPtr& legend = is_plain ? plain : legends.at(grid.directions);
        const map::World world = grid.world(legend);
        const auto graph = map::make_graph(world);

        const map::Verdict order = map::find_sequence_break(*graph, legend->symbols[legend->find("a")], {});
        const auto* found = std::get_if<map::SequenceBreak>(&order.problem);
        REQUIRE((found != nullptr) == grid.has_sequence_break());
        if (found != nullptr) {
            const PlainGrid::State end = grid.play(found->steps, true);
            REQUIRE((grid.tiles[end.at] == 'a' && grid.count(end, 'j') == 0));
            ++seen["sequence break"];
        }

        const map::Verdict verdict = map::solve(*graph, {.wants_steps = true});
        const bool can_win = !grid.lost_states(false).contains(grid.start());
        REQUIRE(verdict.result == (can_win ? Result::solved : Result::unwinnable));
        ++seen[can_win ? "won" : "lost"];
        if (!can_win) continue;
        REQUIRE(grid.is_won(grid.play(verdict.steps, false)));
        const std::set<PlainGrid::State> lost = grid.lost_states(true);
        const auto* softlock = std::get_if<map::Softlock>(&verdict.problem);
        REQUIRE((softlock != nullptr) == !lost.empty());
        if (softlock == nullptr) continue;
        REQUIRE(lost.contains(grid.play(softlock->steps, true)));
        ++seen["softlock"];
    }
    for (const char* kind : {"won", "lost", "softlock", "sequence break"}) CHECK(seen[kind] > rounds(5));
}

TEST_CASE("a slide takes what is on the ice, and stops at a door only while that is locked") {
    const std::string legend = legend_with(4, R"(, "*": {"role": ["ice", "goal"]})");
    CHECK(Checked("@~*~E\n", legend).places().empty());
    CHECK(Checked("@~~J.j\n##E###\n", legend).places().empty());
    CHECK(Checked("@j~~J.\n###E##\n", legend).says("cannot be reached"));
}

TEST_CASE("a diagonal step crosses the edge between two levels, but no wall's corner") {
    const map::LegendPtr legend = solving::legend_from(legend_with(8));
    const auto solve_beside = [&](const std::string& right) {
        std::vector<map::LevelPtr> levels;
        for (const std::string& text : {std::string(".@\n.^\n"), right}) {
            map::Level level = *solving::world_from(text, legend).levels().front();
            level.placements.push_back({"both", {levels.empty() ? 0.0 : 2.0, 0, 2, 2}});
            levels.push_back(std::make_shared<map::Level>(std::move(level)));
        }
        return solving::solve_graph(map::World(levels), {.wants_steps = true});
    };
    CHECK(letters_of(solve_beside("^.\nE.\n").steps) == "c");
    CHECK(solve_beside("#.\nE.\n").result == Result::unwinnable);
}

TEST_CASE_FIXTURE(Sandbox, "Pac-Man cannot play ice or hazards") {
    write("a.txt", "#####\n#@.~#\n#####\n");
    for (const std::string role : {"ice", "hazard"}) {
        write("legend.json", R"({"symbols": {"#": "wall", "@": "player", ".": "pellet", "~": ")" + role + "\"}}");
        CHECK(run("mazekit-sim run a.txt").says("[unplayable]"));
    }
}

TEST_CASE("too many doors on ice leave a level unchecked") {
    std::string row = "@k";
    for (int i = 0; i < 20; ++i) row += "~K";
    CHECK(Checked(row + "E\n", legend_with()).says("too many doors"));
}

TEST_CASE("an optional goal must be in reach, though a win does not need it") {
    const std::string legend = legend_with(4, R"(, "v": {"role": "floor", "one_way": "down"})");
    CHECK(Checked(".@.\nv#v\no#o\nv#v\n.E.\n", legend).places().empty());
    CHECK(Checked("@E#o\n", legend).says("cannot be reached"));
}

TEST_CASE("a sequence break is told with its way, and keys that are spent count") {
    const Checked broken("j@.aE\n", legend_with());
    CHECK(broken.says(R"(can be reached without the floor "j")"));
    REQUIRE(broken.marks.size() == 1);
    CHECK(broken.findings.sorted().front().location.in_level->moves == "rr");
    CHECK(Checked("@jaE\n", legend_with()).places().empty());
    CHECK(Checked("Ekj@kK.Ka\n", legend_with()).places().empty());
}

TEST_CASE("crates do not go with ice, hazards or gifts") {
    CHECK(Checked("@E\n", legend_with(4, R"(, "$": "crate")")).says("no rules for crates"));
}

TEST_CASE("a way that only crates block is no proof of a sequence") {
    const std::string legend = R"({"rules": {"open-edge": "off"}, "symbols": {"#": "wall", ".": "floor", "@": "player",
        "$": "crate", "j": "floor", "a": {"role": "floor", "after": "j"}}})";
    CHECK(Checked("j@$a.\n", legend).says("only crates keep the player"));
    CHECK(Checked("j@$a.\n.....\n", legend).says("can be reached without"));
}

/// Another graph, with all of its moves one-way, and which owns up to lacking some.
class OneWayGraph final : public map::MoveGraph {
public:
    explicit OneWayGraph(const MoveGraph& inner) : MoveGraph(inner.world), inner_(inner) { starts = inner.starts; }

    [[nodiscard]] map::Node size() const override { return inner_.size(); }
    [[nodiscard]] std::span<const map::Move> moves(map::Node from, map::MoveBuffer& buffer) const override {
        const std::span<const map::Move> all = inner_.moves(from, buffer);
        for (map::Move& move : buffer) move.is_two_way = false;
        return all;
    }
    [[nodiscard]] bool may_miss(const map::Symbol& symbol) const override { return symbol.text == "g"; }
    [[nodiscard]] map::Place place(map::Node node) const override { return inner_.place(node); }
    [[nodiscard]] map::Nodes at(map::Place place) const override { return inner_.at(place); }
    [[nodiscard]] map::Nodes touching(std::size_t level, const map::Thing& thing) const override {
        return inner_.touching(level, thing);
    }
    [[nodiscard]] map::Nodes barred_by(const map::Door& door) const override { return inner_.barred_by(door); }
    [[nodiscard]] std::vector<map::Step> show(map::Node start, const std::vector<map::Move>& game) const override {
        return inner_.show(start, game);
    }

private:
    const MoveGraph& inner_;
};

map::Verdict solve_one_way(const std::string& text) {
    static const map::LegendPtr legend = solving::legend_from(
        legend_with(4, R"(, ">": {"role": "floor", "one_way": "right"}, "<": {"role": "floor", "one_way": "left"})"));
    const map::World world = solving::world_from(text, legend);
    return map::solve(OneWayGraph(*map::make_graph(world)), {});
}

TEST_CASE("a large room of one-way moves is searched as one region") {
    std::string text = "@" + std::string(148, '.') + "E\n";
    for (int row = 0; row < 150; ++row) text += std::string(150, '.') + '\n';
    const map::Verdict verdict = solve_one_way(text);
    CHECK(verdict.result == Result::solved);
    CHECK(std::holds_alternative<std::monostate>(verdict.problem));
}

TEST_CASE("a finding that rests on goals which the graph may miss is undecided") {
    CHECK(solve_one_way("g<@>E\n").result == Result::not_proven);
    CHECK(solve_one_way("g@#E\n").result == Result::unwinnable);
    CHECK(std::holds_alternative<map::Undecided>(solve_one_way("g@>E\n").problem));
    CHECK(std::holds_alternative<map::Softlock>(solve_one_way(".<@gE\n").problem));
}

}  // namespace
}  // namespace mazekit::test::grid_movement
