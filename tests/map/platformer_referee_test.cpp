#include <fmt/format.h>

#include <map>

#include "map/body_levels.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/moves/reach.hpp"
#include "mazekit/map/solve/solve.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test::bodies {
namespace {

/// Both searches round, so the library must lie between a weaker referee and a stronger one.
constexpr double weaker = 0.95, stronger = 1.05, rounding = 2;

/// Holds the library to the referee on one level.
class Trial {
public:
    explicit Trial(const Sample& sample) : sample_(sample), stage_(sample.stage), world_(sample.world()) {}

    /// Gives what kind of level it is.
    std::string run() {
        const std::unique_ptr<map::MoveGraph> graph = map::make_graph(world_);
        compare_reach(*graph);
        const map::Verdict verdict = map::solve(*graph, {.wants_steps = true});
        if (std::holds_alternative<map::Undecided>(verdict.problem)) faults.emplace_back("it is not proven");
        if (verdict.result == map::Verdict::Result::unwinnable) {
            if (always(&Ruling::can_win)) faults.emplace_back("it can be won, but is said not to be");
            return "unwinnable";
        }
        if (verdict.result != map::Verdict::Result::solved) return "not proven";
        if (!ever(&Ruling::can_win)) faults.emplace_back("it cannot be won, but is said to be");
        check_steps(verdict.steps);

        const auto* softlock = std::get_if<map::Softlock>(&verdict.problem);
        const bool has_softlock = softlock != nullptr;
        const auto differs = [&](const Ruling& ruling) {
            return ruling.can_win && ruling.has_softlock != has_softlock;
        };
        if (always(differs) && !(has_softlock && ends_in_trap(softlock->steps)) && !ever(std::not_fn(differs)))
            faults.emplace_back(has_softlock ? "its softlock is none" : "a softlock is missed");
        return has_softlock ? "softlock" : "sound";
    }

    Texts faults;

private:
    const Ruling& ruling(double strength, double slack, int fineness, bool has_key) {
        const std::tuple terms(strength, slack, fineness, has_key);
        if (!rulings_.contains(terms)) rulings_[terms] = judge(stage_, {strength, slack, fineness, has_key});
        return rulings_[terms];
    }

    /// More speed is not always better, as for a jump that cannot be cut short. So each of these goes on to other
    /// speeds, and the second to finer searches, before it finds fault.
    template <class Holds>
    bool always(Holds holds) {
        return std::ranges::all_of(std::array{weaker, 1.0, stronger}, [&](double strength) {
            return std::invoke(holds, ruling(strength, -rounding, 1, false));
        });
    }

    template <class Holds>
    bool ever(Holds holds, bool has_key = false) {
        for (const int fineness : {1, 2, 4}) {
            for (const double strength : {stronger, 1.0, weaker, (1 + stronger) / 2, (1 + weaker) / 2}) {
                if (std::invoke(holds, ruling(strength, rounding, fineness, has_key))) return true;
            }
        }
        return false;
    }

    [[nodiscard]] const Piece& room_of(std::size_t level) const {
        return sample_.rooms.at(world_.levels()[level]->name.ends_with("0.tmx") ? 0 : 1);
    }

    /// By piece.
    [[nodiscard]] std::vector<bool> touched_in(const map::MoveGraph& graph) const {
        const map::Reach reach(graph);
        std::vector<bool> is_touched(stage_.pieces.size());
        const auto any = [](const map::Symbol&) { return true; };
        world_.each_thing(any, [&](std::size_t level, const map::Thing& thing) {
            if (!reach.has_any(graph.touching(level, thing))) return;
            const map::Box box = thing.object->outline.shape.bounds();
            for (std::size_t i = 0; i < is_touched.size(); ++i) {
                const Piece& piece = stage_.pieces[i];
                if (piece.kind >= Kind::key && piece.left == room_of(level).left + box.x * 16 &&
                    piece.top == room_of(level).top + box.y * 16)
                    is_touched[i] = true;
            }
        });
        return is_touched;
    }

    void compare_reach(const map::MoveGraph& graph) {
        const std::vector<bool> is_touched = touched_in(graph);
        // A Reach opens every door once it has been to its keys, even if there is no way back from there.
        const auto fits = [](const Piece& piece) { return piece.kind == Kind::key && piece.number < 2; };
        int keys = 0;
        for (std::size_t i = 0; i < is_touched.size(); ++i) keys += fits(stage_.pieces[i]) && is_touched[i] ? 1 : 0;
        const bool has_key = keys >= stage_.door_price;
        for (std::size_t i = 0; i < is_touched.size(); ++i) {
            const Piece& piece = stage_.pieces[i];
            if (piece.kind < Kind::key) continue;
            const auto touches = [&](const Ruling& ruling) -> bool { return ruling.is_touched[i]; };
            // The door cannot be opened without such a key, unless there is one to spare.
            const bool comes_first = fits(piece) && keys == stage_.door_price;
            if (is_touched[i] ? !ever(touches, has_key && !comes_first) : always(touches)) {
                faults.push_back(fmt::format("the thing at {}, {} is {}", piece.left / 16, piece.top / 16,
                                             is_touched[i] ? "wrongly reached" : "missed"));
            }
        }
    }

    /// In the referee's pixels.
    [[nodiscard]] std::vector<map::Corner> path_of(const map::Step& step) const {
        const Piece& room = room_of(world_.find(step.from).first);
        std::vector<map::Corner> path;
        path.reserve(step.path.size());
        for (const map::Corner point : step.path) path.push_back({room.left + point.x * 16, room.top + point.y * 16});
        return path;
    }

    /// By taking states for one, the referee can find a way out of a trap that no player has. It cannot if it starts
    /// there.
    [[nodiscard]] bool ends_in_trap(const std::vector<map::Step>& steps) const {
        if (steps.empty()) return false;
        Stage trapped = stage_;
        trapped.start_x = path_of(steps.back()).back().x;
        trapped.start_y = path_of(steps.back()).back().y;
        // It may have taken anything on the way.
        trapped.moves = stage_.gifted;
        std::erase_if(trapped.pieces, [](const Piece& piece) { return piece.kind == Kind::gem; });
        const Ruling from_there = judge(trapped, {.strength = weaker, .has_key = true});
        return !from_there.can_win && !from_there.can_die;
    }

    void check_steps(const std::vector<map::Step>& steps) {
        map::Corner at{stage_.start_x, stage_.start_y};
        for (const map::Step& step : steps) {
            const std::vector<map::Corner> path = path_of(step);
            // A move within one tile is not shown, nor is the lift to the top of a spring, or of a pile of them.
            const auto springs = static_cast<double>(std::ranges::count(stage_.pieces, Kind::spring, &Piece::kind));
            const double lift = springs * stage_.body_height;
            if (std::abs(path.at(0).x - at.x) > 16 || path[0].y > at.y + 16 || path[0].y < at.y - 16 - lift)
                fault(step, path[0], "begins away from the last step's end");
            check_path(step, path);
            at = path.back();
            if (step.name != "link") continue;
            const Piece& link = *std::ranges::find(stage_.pieces, Kind::link, &Piece::kind);
            at = {link.to_x, link.to_y};
        }
        const Piece& exit = *std::ranges::find(stage_.pieces, Kind::exit, &Piece::kind);
        if (at.x < exit.left - 32 || at.x > exit.right + 32 || at.y < exit.top - 16 || at.y > exit.bottom + 40)
            faults.emplace_back("the steps do not end at the exit");
    }

    void check_path(const map::Step& step, const std::vector<map::Corner>& path) {
        constexpr double error = 0.02;
        const Moves& moves = stage_.gifted;
        const bool may_be_in_shaft =
            step.name == "climb" && std::ranges::count(stage_.pieces, Kind::shaft, &Piece::kind) > 0;
        // The way up or down a wall is given only by its ends.
        const bool is_by_frames = step.name != "walk" && step.name != "climb" && step.name != "ride" && path.size() > 2;
        const double across = std::max({moves.run, moves.dash, moves.wall_push});
        const double up = std::max({moves.jump, moves.wall_jump, stage_.launch});
        for (std::size_t i = 0; i < path.size(); ++i) {
            const map::Corner to = path[i], from = path[i == 0 ? 0 : i - 1];
            if (!may_be_in_shaft && stage_.is_in_wall(to.x, to.y, error)) return fault(step, to, "is in a wall");
            if (step.name == "walk" && stage_.is_in_wall((from.x + to.x) / 2, (from.y + to.y) / 2, rounding))
                return fault(step, to, "cuts through a wall");
            if (is_by_frames && (std::abs(to.x - from.x) > across + error || from.y - to.y > up + error ||
                                 to.y - from.y > moves.fall_speed + error))
                return fault(step, to, "is too fast");
        }
    }

    void fault(const map::Step& step, map::Corner at, std::string_view what) {
        faults.push_back(fmt::format("a {} {} at {}, {}", step.name, what, at.x / 16, at.y / 16));
    }

    const Sample& sample_;
    const Stage& stage_;
    map::World world_;
    std::map<std::tuple<double, double, int, bool>, Ruling> rulings_;
};

int number_from(const char* variable, int usual) {
    const char* text = std::getenv(variable);
    return text == nullptr ? usual : std::stoi(text);
}

/// Gives what kind of level it is.
std::string check_level(int seed, Keys keys = Keys::plain) {
    const Sandbox sandbox;
    const Sample sample(seed, keys);
    INFO("seed ", seed, ": ", sample.movement, sample.gift, "\n", sample.picture());
    Trial trial(sample);
    std::string kind;
    CHECK_NOTHROW(kind = trial.run());
    CHECK(join(trial.faults, "; ") == "");
    return kind;
}

TEST_CASE("a spring throws the player only from where it is touched") {
    for (const int seed : {932, 1049, 1077, 1188, 2606, 2811}) check_level(seed);
}

TEST_CASE("the referee finds what is only just in reach") {
    for (const int seed : {1387, 1580, 2058, 2103}) check_level(seed);
}

TEST_CASE("a rise can end under a locked door") {
    for (const int seed : {1045, 2097, 3498}) check_level(seed);
}

TEST_CASE("no flight passes a lone goal by") {
    for (const int seed : {1187, 2522}) check_level(seed);
}

TEST_CASE("a spring lifts nobody into a ceiling") {
    for (const int seed : {2452}) check_level(seed);
}

TEST_CASE("a dash can begin on a spring") {
    for (const int seed : {770}) check_level(seed);
}

TEST_CASE("a player with a size opens a door only with enough keys of its colour") {
    for (int seed = 0; seed < number_from("MAZEKIT_LEVELS", rounds(26)); ++seed) check_level(seed, Keys::several);
}

// MAZEKIT_LEVELS says how many levels to try, and MAZEKIT_SEED at which to begin. A few levels in a thousand differ.
TEST_CASE("a player with a size does what a frame-by-frame referee does") {
    const int first = number_from("MAZEKIT_SEED", 0), count = number_from("MAZEKIT_LEVELS", rounds(91));
    std::map<std::string, int> kinds;
    for (int seed = first; seed < first + count; ++seed) ++kinds[check_level(seed)];
    for (const char* kind : {"unwinnable", "softlock", "sound"}) {
        INFO(kind);
        CHECK(kinds[kind] >= count / 25);
    }
}

}  // namespace
}  // namespace mazekit::test::bodies
