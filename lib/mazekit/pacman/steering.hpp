#pragma once

#include "mazekit/pacman/stage.hpp"

/// Steer: asking brains which way to go, and obeying them.
///
/// After a tree or machine is ticked, it may sleep: until some tick, all that it would do is call the same few leaves.
/// Those have one answer in a corridor, so the actor runs to the next junction, and there they are called directly.
namespace mazekit::pacman {

/// Asks each brain that must see the board, if its actor is centred and has a turn on the coming tick. Gives the
/// stride, cut to end before any such brain must be asked again. Other brains are asked as their actors walk.
int steer(World& world, Stage& stage, int stride);

/// For when something has happened that any sensor may notice.
void wake_everybody(World& world);

/// What a sleeping brain would answer at the end of the view's leg.
inline Direction ask_sleeper(View& view, Random& stream) {
    Mind& mind = *view.mind;
    if (mind.sleep.leaves.empty()) return Direction::none;
    if (view.leg->choice_count < 2) return view.leg->choices[0];
    bt::Context context{mind.agent.blackboard, 0, &stream, &view};
    for (const bt::Leaf* leaf : mind.sleep.leaves) leaf->tick(context);
    return view.answer;
}

/// A direction that is an exit becomes the heading. The actor spends its turn staying put if there was none, or if its
/// heading is not an exit.
inline void obey(Direction answer, Motion& motion, Tracks& tracks, Tracks::Reach reach) {
    const Leg& leg = *motion.leg;
    if (answer != Direction::none && !leg.has_exit(answer)) [[unlikely]]
        answer = leg.heading;
    if (leg.has_exit(answer)) [[likely]] {
        motion.take(tracks.after(leg, answer, reach));
    } else {
        motion.slack += full_speed;
    }
}

}  // namespace mazekit::pacman
