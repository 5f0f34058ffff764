// The rules of a tick, as systems. They are played a stride at a time: as many ticks as can pass with nobody touching,
// no timer running out and no brain needing to see the board. Until then each actor can walk on its own, and what comes
// after moving happens once, on the stride's last tick. A single tick is the same code with a stride of one.
#include "mazekit/pacman/play.hpp"

#include <algorithm>
#include <utility>

namespace mazekit::pacman {
namespace {

/// With no ghost about, a stride still ends before `progress` could overflow.
constexpr int far_apart = 1 << 20;

void place(const Leg& at, int speed, Position& position, Motion& motion, Mind& mind) {
    position = at.end();
    motion = {.leg = at, .speed = speed};
    mind.wanted = Direction::left;
    mind.route.steps.clear();
    mind.fed_at = 0;
    if (mind.script != nullptr) mind.agent = mind.script->fresh;
}

template <class Row>
void place_ghost(const Row& ghost, const Leg& at, Tick waits_until, const Rules& rules) {
    place(at, waits_until > 0 ? 0 : rules.ghost_speed, get<Position>(ghost), get<Motion>(ghost), get<Mind>(ghost));
    get<Timers>(ghost) = {0, waits_until};
}

/// Finds how near the nearest ghost that can touch is, and the first timer to run out.
void look_ahead(World& world, const Stage& stage) {
    auto& clock = world.singleton<Clock>();
    const Position player = get<Position>(world.first<Player>());
    clock.steps_to_touch = far_apart;
    clock.next_deadline = stage.rules.max_ticks;
    world.each<Position, Timers>([&](const Position& at, const Timers& timers) {
        const Tick deadline = std::max(timers.frightened_until, timers.waits_until);
        if (deadline > 0) clock.next_deadline = std::min(clock.next_deadline, deadline);
        if (timers.waits_until == 0)
            clock.steps_to_touch = std::min(clock.steps_to_touch, stage.maze.steps_to_touch(at, player));
    });
}

void place_everybody(World& world, const Stage& stage) {
    const Rules& rules = stage.rules;
    const Tick now = world.singleton<Clock>().life_began = world.singleton<Clock>().tick;
    const auto player = world.first<Player>();
    place(stage.maze.player_start, rules.player_speed, get<Position>(player), get<Motion>(player), get<Mind>(player));
    world.each_of<Ghost>([&](const auto& ghost) {
        const GhostStart& start = get<GhostStart>(ghost);
        const Tick released = rules.release_caged ? now + start.cage_order * rules.release_ticks : Timers::for_ever;
        place_ghost(ghost, start.start, start.cage_order > 0 ? released : 0, rules);
    });
    look_ahead(world, stage);
}

Direction ask(View& view, sim::Watcher* watcher) {
    Mind& mind = *view.mind;
    if (mind.kind == Mind::Kind::keys) return mind.wanted;
    if (mind.kind == Mind::Kind::greedy) {
        return seek_pellet(view.maze, view.navigator, view.world.singleton<Board>(), view.tile, view.heading,
                           mind.route, *view.stream);
    }
    expr::Value* blackboard = mind.agent.blackboard.data();
    for (const Script::Reading& reading : mind.script->readings) blackboard[reading.slot] = reading.sense(view);
    view.answer = Direction::none;
    sim::think(watcher, mind.actor, mind.script->behaviour, mind.agent,
               {blackboard, view.tick * microseconds_a_tick, view.stream, &view});
    return view.answer;
}

/// 1. Steer: asks each brain that sees the board, if its actor is centred and has a turn on the coming tick. The stride
/// ends before any must be asked again. Other brains are asked as their actors walk.
void steer(World& world, Stage& stage) {
    auto& clock = world.singleton<Clock>();
    const auto player = world.first<Player>();
    View view{world,
              stage.maze,
              stage.rules,
              stage.navigator,
              clock.tick + 1,
              stage.maze.nearest_tile(get<Position>(player)),
              get<Motion>(player).leg.heading()};
    world.each_of<Player, Ghost>([&]<class Row>(const Row& actor) {
        Motion& motion = get<Motion>(actor);
        if (!get<Mind>(actor).sees_board || motion.speed == 0) return;
        if (motion.ahead == 0 && motion.progress + motion.speed >= full_speed) {
            view.mind = &get<Mind>(actor);
            view.stream = &get<Random>(actor);
            if constexpr (Row::Class::template has<Timers>) view.timers = &get<Timers>(actor);
            view.tile = stage.maze.tile(motion.leg.end());
            view.heading = motion.leg.heading();
            motion.leg = stage.maze.obey(motion.leg, ask(view, stage.watcher));
            motion.ahead = motion.leg.turns;
        }
        const int progress_allowed = (motion.ahead + 1) * full_speed - 1 - motion.progress;
        if (motion.speed * clock.stride > progress_allowed) clock.stride = progress_allowed / motion.speed;
    });
}

/// Eats whatever is on the tile, and says whether that ends the stride. It does not branch on whether there was any.
bool eat(Board& board, Tile tile, std::uint32_t pellets) {
    const Food food = std::exchange(board.food[tile], Food::none);
    board.eaten[board.pellets_eaten] = tile;
    board.pellets_eaten += food != Food::none ? 1 : 0;
    board.just_ate_power = food == Food::power;
    return board.just_ate_power || board.pellets_eaten == pellets;
}

/// 2 and 3. Move and eat: the player goes first, since a power pellet or the last one ends the stride for everybody.
void move_player(World& world, Stage& stage) {
    const Maze& maze = stage.maze;
    auto& board = world.singleton<Board>();
    int& stride = world.singleton<Clock>().stride;
    const auto player = world.first<Player>();
    Motion& motion = get<Motion>(player);
    const int progress = motion.progress, turns = motion.take_turns(stride);

    for (int left = turns; left > 0;) {
        if (motion.ahead == 0) {
            Mind& mind = get<Mind>(player);
            motion.leg =
                mind.kind == Mind::Kind::random
                    ? maze.wander(motion.leg, get<Random>(player))
                    : maze.obey(motion.leg, seek_pellet(maze, stage.navigator, board, maze.tile(motion.leg.end()),
                                                        motion.leg.heading(), mind.route, get<Random>(player)));
            motion.ahead = motion.leg.turns;
        }
        const int before = motion.ahead, after = std::max(before - left, 0);
        const Tile end = maze.tile(motion.leg.end());
        const Tile tile_step = maze.grid.tile({motion.leg.step().x, motion.leg.step().y});
        for (int centre = (before - 1) & -quarters; centre >= after; centre -= quarters) {
            if (!eat(board, end - tile_step * (centre / quarters), maze.pellets)) [[likely]]
                continue;
            const int turns_taken = turns - left + before - centre;
            stride = (turns_taken * full_speed - progress + motion.speed - 1) / motion.speed;
            motion.progress = progress;
            motion.take_turns(stride);
            get<Position>(player) = maze.along(motion.leg, motion.ahead = centre);
            return;
        }
        left -= before - after;
        motion.ahead = after;
    }
    get<Position>(player) = maze.along(motion.leg, motion.ahead);
}

/// 2. Move, for the ghosts. It notes how near they come, for touch() and for the length of the next stride.
void move_ghosts(World& world, const Stage& stage) {
    const Maze& maze = stage.maze;
    auto& clock = world.singleton<Clock>();
    const Position player = get<Position>(world.first<Player>());
    int nearest = far_apart;
    world.each<Position, Motion, Random, Timers>(
        [&, stride = clock.stride](Position& at, Motion& motion, Random& stream, const Timers& timers) {
            if (timers.waits_until != 0) return;
            int ahead = motion.ahead - motion.take_turns(stride);
            for (; ahead < 0; ahead += motion.leg.turns) motion.leg = maze.wander(motion.leg, stream);
            at = maze.along(motion.leg, motion.ahead = ahead);
            nearest = std::min(nearest, maze.steps_to_touch(at, player));
        });
    clock.steps_to_touch = nearest;
    clock.tick += clock.stride;
}

/// 3. Eat, for what a power pellet does.
void frighten(World& world, const Stage& stage) {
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
void touch(World& world, const Stage& stage) {
    auto& score = world.singleton<Score>();
    const Position player = get<Position>(world.first<Player>());
    const auto touches = [&](const auto& ghost) {
        return get<Timers>(ghost).waits_until == 0 && stage.maze.steps_to_touch(get<Position>(ghost), player) == 0;
    };
    bool dies = false;
    world.each_of<Ghost>(
        [&](const auto& ghost) { dies |= touches(ghost) && get<Timers>(ghost).frightened_until == 0; });
    if (dies) {
        if (stage.watcher != nullptr && stage.watcher->wants_places())
            stage.watcher->mark("Where the player dies", stage.maze.nearest_tile(player));
        ++score.deaths < stage.rules.lives ? place_everybody(world, stage)
                                           : static_cast<void>(score.outcome = Outcome::loss);
        return;
    }
    world.each_of<Ghost>([&](const auto& ghost) {
        if (!touches(ghost)) return;
        score.bonus += first_ghost_points << std::min(score.streak++, most_doublings);
        ++score.ghosts_eaten;
        place_ghost(ghost, get<GhostStart>(ghost).home, world.singleton<Clock>().tick + stage.rules.respawn_ticks - 1,
                    stage.rules);
    });
    look_ahead(world, stage);
}

/// 5 and 6. Count down: ends the frights and waits whose last tick this is, and the game if it has run out of time.
void count_down(World& world, const Stage& stage) {
    const Tick now = world.singleton<Clock>().tick;
    world.each_of<Ghost>([&](const auto& ghost) {
        Timers& timers = get<Timers>(ghost);
        if (timers.waits_until == now) place_ghost(ghost, get<GhostStart>(ghost).home, 0, stage.rules);
        if (timers.frightened_until != now) return;
        timers.frightened_until = 0;
        get<Motion>(ghost).speed = stage.rules.ghost_speed;
    });
    if (now == stage.rules.max_ticks) world.singleton<Score>().outcome = Outcome::timeout;
    look_ahead(world, stage);
}

}  // namespace

World make_world(const Maze& maze, const std::vector<Mind>& minds) {
    World world;
    world.add<Player>(minds[0]);
    for (std::size_t i = 0; i < maze.ghost_starts.size(); ++i) world.add<Ghost>(minds[i + 1], maze.ghost_starts[i]);
    world.singleton<Board>() = {maze.food, std::vector<Tile>(maze.pellets + 1)};
    return world;
}

void start_game(World& world, Stage& stage, std::uint64_t seed, std::uint64_t game) {
    auto& board = world.singleton<Board>();
    for (; board.pellets_eaten > 0; --board.pellets_eaten) {
        const Tile tile = board.eaten[board.pellets_eaten - 1];
        board.food[tile] = stage.maze.food[tile];
    }
    world.singleton<Clock>() = {};
    world.singleton<Score>() = {};
    stage.anybody_sees_board = false;
    world.each<Random, Mind>([&](Random& stream, const Mind& mind) {
        stream = Random::of(seed, game, mind.actor);
        stage.anybody_sees_board |= mind.sees_board;
    });
    place_everybody(world, stage);
}

bool play(World& world, Stage& stage, Tick until) {
    auto& clock = world.singleton<Clock>();
    auto& board = world.singleton<Board>();
    Outcome& outcome = world.singleton<Score>().outcome;
    while (outcome == Outcome::undecided && clock.tick < until) {
        // Two actors close in by at most two steps a tick.
        const Tick before_a_touch = std::max((clock.steps_to_touch + 1) / 2, 1);
        clock.stride = static_cast<int>(std::min(before_a_touch, std::min(clock.next_deadline, until) - clock.tick));

        if (stage.anybody_sees_board) steer(world, stage);
        move_player(world, stage);
        move_ghosts(world, stage);
        if (std::exchange(board.just_ate_power, false)) frighten(world, stage);
        if (board.pellets_eaten == stage.maze.pellets) outcome = Outcome::win;
        if (outcome == Outcome::undecided && clock.steps_to_touch == 0) touch(world, stage);
        if (outcome == Outcome::undecided && clock.tick == clock.next_deadline) count_down(world, stage);
    }
    return outcome == Outcome::undecided;
}

}  // namespace mazekit::pacman
