// The rules of a tick, as systems. They are played a stride at a time: as many ticks as can pass with nobody touching,
// no timer running out and no brain needing to see the board. Until then each actor can walk on its own, and what comes
// after moving happens once, on the stride's last tick. A single tick is the same code with a stride of one.
#include "mazekit/pacman/play.hpp"

#include <algorithm>
#include <utility>

namespace mazekit::pacman {
namespace {

/// With no ghost about, a stride still ends before `slack` could overflow.
constexpr int far_apart = 1 << 20;

using PlayerRow = decltype(std::declval<World&>().first<Player>());

template <class Row>
void place(const Row& actor, const Leg* at, int speed) {
    get<Motion>(actor) = {.leg = at, .speed = speed};
    Mind& mind = get<Mind>(actor);
    mind.wanted = Direction::left;
    mind.route.steps.clear();
    mind.fed_at = 0;
    if (mind.script != nullptr) mind.agent = mind.script->fresh;
}

template <class Row>
void place_ghost(const Row& ghost, const Leg* at, Tick waits_until, const Stage& stage) {
    place(ghost, at, waits_until > 0 ? 0 : stage.rules.ghost_speed);
    get<Timers>(ghost) = {0, waits_until};
}

/// Finds how near the nearest ghost that can touch is, and the first timer to run out.
void look_ahead(World& world, const Stage& stage) {
    auto& clock = world.singleton<Clock>();
    const Lanes player = get<Motion>(world.first<Player>()).place();
    clock.steps_to_touch = far_apart;
    clock.next_deadline = stage.rules.max_ticks;
    world.each<Motion, Timers>([&](const Motion& motion, const Timers& timers) {
        const Tick deadline = std::max(timers.frightened_until, timers.waits_until);
        if (deadline > 0) clock.next_deadline = std::min(clock.next_deadline, deadline);
        if (timers.waits_until == 0)
            clock.steps_to_touch =
                std::min(clock.steps_to_touch, steps_to_touch(motion.place(), player, lanes(stage.size)));
    });
}

void place_everybody(World& world, const Stage& stage) {
    const Rules& rules = stage.rules;
    const Tick now = world.singleton<Clock>().life_began = world.singleton<Clock>().tick;
    place(world.first<Player>(), get<Berths>(world.first<Player>()).start, rules.player_speed);
    world.each_of<Ghost>([&](const auto& ghost) {
        const Berths& berths = get<Berths>(ghost);
        const Tick released = rules.release_caged ? now + berths.cage_order * rules.release_ticks : Timers::for_ever;
        place_ghost(ghost, berths.start, berths.cage_order > 0 ? released : 0, stage);
    });
    look_ahead(world, stage);
}

Direction ask(View& view, const Stage& stage) {
    Mind& mind = *view.mind;
    if (mind.script == nullptr) return mind.kind == Mind::Kind::keys ? mind.wanted : view.seek_pellet();
    bt::Context context{mind.agent.blackboard, view.tick * microseconds_a_tick, view.stream, &view};
    for (const Script::Reading& reading : mind.script->readings) {
        view.sight = std::max(reading.sight, stage.least_sight);
        context.blackboard[reading.slot] = reading.sense(view);
    }
    view.answer = Direction::none;
    sim::think(stage.watcher, mind.actor, mind.script->behaviour, mind.agent, context);
    return view.answer;
}

/// A direction that is an exit becomes the heading. The actor spends its turn staying put if there was none, or if its
/// heading is not an exit.
void obey(Direction answer, Motion& motion, Tracks& tracks) {
    const Leg& leg = *motion.leg;
    if (leg.has_exit(answer)) [[likely]] {
        motion.take(tracks.after(leg, answer), tile_cost);
    } else if (answer != Direction::none && leg.has_exit(leg.heading)) {
        motion.take(tracks.after(leg, leg.heading), tile_cost);
    } else {
        motion.slack += full_speed;
    }
}

/// 1. Steer: asks each brain that sees the board, if its actor is centred and has a turn on the coming tick. Gives the
/// stride, cut to end before any must be asked again. Other brains are asked as their actors walk.
[[gnu::noinline, gnu::flatten]] int steer(World& world, Stage& stage, PlayerRow player, int stride) {
    View view{world,
              stage.maze,
              stage.rules,
              stage.navigator,
              world.singleton<Clock>().tick + 1,
              get<Motion>(player).tile(stage.maze.grid),
              get<Motion>(player).leg->heading};
    const auto steer_one = [&](Motion& motion, Mind& mind, Random& stream, const Timers* timers) {
        if (!mind.sees_board) return;
        if (motion.slack < motion.speed) {
            view.mind = &mind;
            view.stream = &stream;
            view.timers = timers;
            view.leg = motion.leg;
            obey(ask(view, stage), motion, stage.steps);
        }
        if (motion.speed * stride > motion.slack)
            stride = motion.speed == full_speed ? motion.turns_ahead() : motion.slack / motion.speed;
    };
    steer_one(get<Motion>(player), get<Mind>(player), get<Random>(player), nullptr);
    world.each<Motion, Mind, Random, Timers>([&](Motion& motion, Mind& mind, Random& stream, const Timers& timers) {
        steer_one(motion, mind, stream, &timers);
    });
    return stride;
}

/// 2 and 3. Move and eat: the player goes first, since a power pellet or the last one cuts the stride short for
/// everybody. Gives what it ate then.
template <class Brain>
Food move_player(Motion& in_place, Board& board, Stage& stage, int& stride, Brain brain) {
    Motion motion = in_place;
    Food last_meal = Food::none;
    for (motion.slack -= motion.speed * stride; motion.is_centred();
         motion.take(stage.steps.after(*motion.leg, brain(*motion.leg)), tile_cost)) {
        // Whether there is a pellet is hard to predict, so eating does not branch on it.
        const Food food = std::exchange(board.food[motion.leg->tile], Food::none);
        board.eaten[board.pellets_eaten] = motion.leg->tile;
        board.pellets_eaten += (static_cast<unsigned>(food) + 1) / 2;
        if (food == Food::power || board.pellets_eaten == stage.maze.pellets) [[unlikely]] {
            const int ticks_since = (full_speed - 1 - motion.slack) / motion.speed;
            stride -= ticks_since;
            motion.slack += ticks_since * motion.speed;
            last_meal = food;
        }
        if (motion.slack >= 0) break;
    }
    in_place = motion;
    return last_meal;
}

/// 2. Move, for the ghosts. Gives how near to touching they come.
int move_ghosts(World& world, Stage& stage, Lanes player, int stride) {
    int nearest = far_apart;
    const Lanes size = lanes(stage.size);
    world.each<Motion, Random, Timers>([&](Motion& motion, Random& stream, const Timers& timers) {
        if (timers.waits_until != 0) return;
        for (motion.slack -= motion.speed * stride; motion.slack < 0;) {
            const Leg& next = stage.runs.after(*motion.leg, motion.leg->wander(stream));
            motion.take(next, next.cost);
        }
        nearest = std::min(nearest, steps_to_touch(motion.place(), player, size));
    });
    return nearest;
}

/// 3. Eat, for what a power pellet does.
[[gnu::noinline]] void frighten(World& world, const Stage& stage) {
    auto& score = world.singleton<Score>();
    score.bonus += power_points - pellet_points;
    score.streak = 0;
    world.each<Motion, Timers>([&](Motion& motion, Timers& timers) {
        if (timers.waits_until != 0) return;
        timers.frightened_until = world.singleton<Clock>().tick + stage.rules.frightened_ticks - 1;
        motion.speed = stage.rules.frightened_speed;
    });
    look_ahead(world, stage);
}

/// 4. Touch: a ghost that is not frightened kills, and otherwise each that touches is eaten.
[[gnu::noinline]] void touch(World& world, const Stage& stage, const Motion& player) {
    auto& score = world.singleton<Score>();
    const auto touches = [&](const auto& ghost) {
        return get<Timers>(ghost).waits_until == 0 &&
               steps_to_touch(get<Motion>(ghost).place(), player.place(), lanes(stage.size)) == 0;
    };
    bool dies = false;
    world.each_of<Ghost>(
        [&](const auto& ghost) { dies |= touches(ghost) && get<Timers>(ghost).frightened_until == 0; });
    if (dies) {
        if (stage.watcher != nullptr && stage.watcher->wants_places())
            stage.watcher->mark("Where the player dies", player.leg->tile);
        ++score.deaths < stage.rules.lives ? place_everybody(world, stage)
                                           : static_cast<void>(score.outcome = Outcome::loss);
        return;
    }
    world.each_of<Ghost>([&](const auto& ghost) {
        if (!touches(ghost)) return;
        score.bonus += first_ghost_points << std::min(score.streak++, most_doublings);
        ++score.ghosts_eaten;
        place_ghost(ghost, get<Berths>(ghost).home, world.singleton<Clock>().tick + stage.rules.respawn_ticks - 1,
                    stage);
    });
    look_ahead(world, stage);
}

/// 5 and 6. Count down: ends the frights and waits whose last tick this is, and the game if it has run out of time.
[[gnu::noinline]] void count_down(World& world, const Stage& stage) {
    const Tick now = world.singleton<Clock>().tick;
    world.each_of<Ghost>([&](const auto& ghost) {
        Timers& timers = get<Timers>(ghost);
        if (timers.waits_until == now) place_ghost(ghost, get<Berths>(ghost).home, 0, stage);
        if (timers.frightened_until != now) return;
        timers.frightened_until = 0;
        get<Motion>(ghost).speed = stage.rules.ghost_speed;
    });
    if (now == stage.rules.max_ticks) world.singleton<Score>().outcome = Outcome::timeout;
    look_ahead(world, stage);
}

/// `player_brain` is asked as the player walks, which happens only if it does not see the board.
template <class Brain>
bool play_strides(World& world, Stage& stage, PlayerRow player, Tick until, Brain player_brain) {
    auto& clock = world.singleton<Clock>();
    auto& board = world.singleton<Board>();
    Motion& motion = get<Motion>(player);
    Outcome& outcome = world.singleton<Score>().outcome;
    while (outcome == Outcome::undecided && clock.tick < until) {
        // Two actors close in by at most two steps a tick.
        const Tick before_a_touch = std::max((clock.steps_to_touch + 1) >> 1, 1);
        int stride = static_cast<int>(std::min(before_a_touch, std::min(clock.next_deadline, until) - clock.tick));

        if (stage.anybody_sees_board) stride = steer(world, stage, player, stride);
        const Food meal = move_player(motion, board, stage, stride, player_brain);
        clock.steps_to_touch = move_ghosts(world, stage, motion.place(), stride);
        clock.tick += stride;
        if (meal == Food::power) frighten(world, stage);
        if (board.pellets_eaten == stage.maze.pellets) outcome = Outcome::win;
        if (outcome == Outcome::undecided && clock.steps_to_touch == 0) touch(world, stage, motion);
        if (outcome == Outcome::undecided && clock.tick == clock.next_deadline) count_down(world, stage);
    }
    return outcome == Outcome::undecided;
}

}  // namespace

World make_world(Stage& stage, const std::vector<Mind>& minds) {
    const Maze& maze = stage.maze;
    World world;
    world.add<Player>(minds[0], Berths{&stage.steps.standing_at(maze.player_start)});
    for (std::size_t actor = 1; actor < minds.size(); ++actor) {
        const GhostStart& ghost = maze.ghost_starts[actor - 1];
        Tracks& tracks = minds[actor].sees_board ? stage.steps : stage.runs;
        world.add<Ghost>(minds[actor],
                         Berths{&tracks.standing_at(ghost.start), &tracks.standing_at(ghost.home), ghost.cage_order});
    }
    stage.anybody_sees_board = std::ranges::any_of(minds, &Mind::sees_board);
    world.singleton<Board>() = {maze.food, std::vector<Tile>(maze.pellets + 1)};
    return world;
}

void start_game(World& world, Stage& stage, std::uint64_t seed, std::uint64_t game) {
    auto& board = world.singleton<Board>();
    // Copying the whole board is quicker than putting pellets back one by one, unless it is huge.
    if (const std::uint32_t eaten = std::exchange(board.pellets_eaten, 0);
        board.food.size() < 64 * std::size_t{eaten}) {
        board.food = stage.maze.food;
    } else {
        for (const Tile tile : std::span(board.eaten.data(), eaten)) board.food[tile] = stage.maze.food[tile];
    }
    world.singleton<Clock>() = {};
    world.singleton<Score>() = {};
    world.each<Random, Mind>([&](Random& stream, const Mind& mind) { stream = Random::of(seed, game, mind.actor); });
    place_everybody(world, stage);
}

bool play(World& world, Stage& stage, Tick until) {
    const PlayerRow player = world.first<Player>();
    Mind& mind = get<Mind>(player);
    Random& stream = get<Random>(player);
    if (mind.kind != Mind::Kind::greedy)
        return play_strides(world, stage, player, until, [&](const Leg& leg) { return leg.wander(stream); });
    return play_strides(world, stage, player, until, [&](const Leg& leg) {
        return seek_pellet(stage.navigator, world.singleton<Board>(), leg, mind.route, stream);
    });
}

}  // namespace mazekit::pacman
