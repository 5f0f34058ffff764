#include "mazekit/pacman/asking.hpp"

#include <algorithm>
#include <string>

namespace mazekit::pacman {
namespace {

/// For a brain that was just ticked.
void plan_sleep(View& view) {
    Mind& mind = *view.mind;
    mind.sleep.until = 0;
    if (view.needs == View::Needs::a_tick || view.tick < mind.plans_at || !mind.script->may_sleep) return;
    // A spawn tile is left for good, which may change any distance, and even whether there is a way on.
    if (view.leg->exits == 0 || view.maze.grid.has(view.tile(), map::Role::spawn)) return;
    view.needs = View::Needs::the_player;
    mind.script->behaviour.plan_sleep(mind.agent, mind.sleep, view.tick * microseconds_a_tick, &view);
    // The player eats at every tile, so the way that it walks alone has no turns spent standing.
    mind.sleeps_alone = view.needs == View::Needs::the_player && !(view.is_player() && mind.sleep.leaves.empty());
    // Planning costs as much as a tick, so a brain that cannot sleep is left alone for a few tiles.
    if (mind.sleep.until == 0) mind.plans_at = view.tick + 4 * quarters;
}

void begin_nap(View& view) {
    Mind& mind = *view.mind;
    mind.script->plan_nap(view);
    mind.nap.runs = !mind.sleep.leaves.empty() && !view.is_player();  // The player stops at each tile to eat.
    if (mind.nap.watches_distance) {
        nap_lasts(view);
    } else {
        mind.nap.looks_at = mind.nap.until;
    }
}

[[gnu::noinline]] void tell_choice(const View& view, sim::Watcher& watcher) {
    if (view.answer == Direction::none) return;
    const map::Point from = view.end_of(*view.leg), step = map::unit_steps[map::index(view.answer)];
    sim::Choice choice{{from.x, from.y}, {step.x, step.y}, std::string(map::direction_names[map::index(view.answer)])};
    if (view.aim) choice.aim = sim::Choice::Place{view.aim->x, view.aim->y};
    watcher.chose(view.mind->actor, choice);
}

}  // namespace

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
        view.needs = View::Needs::the_player;
        sim::think(stage.watcher, mind.actor, mind.script->behaviour, mind.agent, context);
        if (stage.watcher != nullptr) tell_choice(view, *stage.watcher);
        answer = view.answer;
        plan_sleep(view);
    }
    mind.nap = {};
    if (mind.sleep.until != 0) begin_nap(view);
    return answer;
}

void wake_everybody(World& world, Tracks& tracks) {
    world.each<Motion, Mind>([&](Motion& motion, Mind& mind) {
        if (mind.kind != Mind::Kind::scripted) return;
        mind.nap = {};
        if (motion.slack >= tile_cost) motion.stop_at_next_tile(tracks);
    });
}

}  // namespace mazekit::pacman
