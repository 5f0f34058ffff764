#include "mazekit/pacman/steering.hpp"

#include <algorithm>

namespace mazekit::pacman {
namespace {

/// For a brain that was just ticked.
void plan_sleep(View& view) {
    Mind& mind = *view.mind;
    mind.sleep.until = 0;
    if (view.needs == View::Needs::a_tick || view.tick < mind.plans_at || !mind.script->may_sleep) return;
    // A spawn tile is left for good, which may change any distance, and even whether there is a way on.
    if (view.leg->exits == 0 || view.maze.grid.has(view.tile(), map::Role::spawn)) return;
    view.needs = View::Needs::own_tile;
    mind.script->behaviour.plan_sleep(mind.agent, mind.sleep, view.tick * microseconds_a_tick, &view);
    // The player eats at every tile, so the way that it walks alone has no turns spent standing.
    mind.sleeps_alone = view.needs == View::Needs::own_tile && !(view.is_player() && mind.sleep.leaves.empty());
    // Planning costs as much as a tick, so a brain that cannot sleep is left alone for a few tiles.
    if (mind.sleep.until == 0) mind.plans_at = view.tick + 4 * quarters;
}

/// The first tick on which its sleep may have ended, so that its sensors must be read again.
Tick next_look(View& view) {
    const Mind& mind = *view.mind;
    Tick tick = (mind.sleep.until + microseconds_a_tick - 1) / microseconds_a_tick;
    for (const runtime::Range& range : mind.sleep.watched) {
        if (tick > view.tick + 1) tick = std::min(tick, view.tick + 1 + mind.script->ticks_within(range, view));
    }
    return tick;
}

Direction ask_script(View& view, Random& stream, const Stage& stage) {
    Mind& mind = *view.mind;
    for (const Script::Reading& reading : mind.script->readings) {
        view.sight = std::max(reading.sight, stage.least_sight);
        mind.agent.blackboard[reading.slot] = reading.sensor->sense(view);
    }
    bt::Context context{mind.agent.blackboard, view.tick * microseconds_a_tick, &stream, &view};
    Direction answer = Direction::none;
    if (mind.sleep.lasts(context.now, context.blackboard)) {
        answer = ask_sleeper(view, stream);
    } else {
        view.answer = Direction::none;
        view.needs = View::Needs::own_tile;
        sim::think(stage.watcher, mind.actor, mind.script->behaviour, mind.agent, context);
        answer = view.answer;
        plan_sleep(view);
    }
    // A sleep of a tile or two saves less than it costs, unless the actor stands and so is asked on every turn.
    const Tick look = next_look(view);
    mind.wakes_at = look - view.tick > 3 * quarters || mind.sleep.leaves.empty() ? look : 0;
    return answer;
}

Direction ask(View& view, Random& stream, const Stage& stage) {
    const Mind& mind = *view.mind;
    if (mind.kind == Mind::Kind::keys) return mind.wanted;
    if (mind.kind == Mind::Kind::greedy) return view.seek_pellet(stream);
    return view.tick < mind.wakes_at ? ask_sleeper(view, stream) : ask_script(view, stream, stage);
}

/// Cuts the stride to end before the first turn, `asleep_for` ticks from now or later, on which the actor is centred.
int until_asked(const Motion& motion, int asleep_for, bool stands, int stride) {
    if (motion.speed == 0) return stride;
    const int between_centres = stands ? full_speed : tile_cost;
    const int slack = (motion.slack - motion.speed * asleep_for) % between_centres;
    return std::min(stride, asleep_for + (slack < 0 ? slack + between_centres : slack) / motion.speed);
}

}  // namespace

int steer(World& world, Stage& stage, int stride) {
    View view = stage.view(world);
    const auto steer_one = [&](Motion& motion, Mind& mind, Random& stream, const Timers* timers) {
        if (!mind.sees_board) return;
        const auto is_asleep = [&] { return view.tick < mind.wakes_at; };
        if (!is_asleep() && motion.slack >= tile_cost) motion.stop_at_next_tile(stage.tracks);

        if (motion.slack < motion.speed && !(is_asleep() && mind.sleeps_alone)) {
            view.look_from(mind, *motion.leg, timers);
            const Direction answer = ask(view, stream, stage);
            // A sleeper goes on through a corridor if its leaves give a way, but the player stops at each tile to eat.
            const bool runs = is_asleep() && !mind.sleep.leaves.empty() && !view.is_player();
            obey(answer, motion, stage.tracks, runs ? Tracks::Reach::to_next_choice : Tracks::Reach::one_tile);
        }
        if (!(is_asleep() && mind.sleeps_alone) && motion.speed * stride > motion.slack)
            stride = motion.speed == full_speed ? motion.turns_ahead() : motion.slack / motion.speed;
        if (is_asleep() && mind.wakes_at - view.tick < stride)
            stride =
                until_asked(motion, static_cast<int>(mind.wakes_at - view.tick), mind.sleep.leaves.empty(), stride);
    };
    const auto player = world.first<Player>();
    steer_one(get<Motion>(player), get<Mind>(player), get<Random>(player), nullptr);
    world.each<Motion, Mind, Random, Timers>([&](Motion& motion, Mind& mind, Random& stream, const Timers& timers) {
        steer_one(motion, mind, stream, &timers);
    });
    return stride;
}

void wake_everybody(World& world) {
    world.each<Mind>([](Mind& mind) { mind.wakes_at = 0; });
}

}  // namespace mazekit::pacman
