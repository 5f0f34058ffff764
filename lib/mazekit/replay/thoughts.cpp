#include "mazekit/replay/thoughts.hpp"

#include <fmt/format.h>

#include "mazekit/core/error.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"

namespace mazekit::replay {
namespace {

/// A touch may place actors anew, which is no move of theirs. So this keeps the state as it was at the touch.
class MoveReader final : public ThoughtReader {
public:
    MoveReader(const sim::Game& game, const Script& script, const std::string& name)
        : playback(game, script, this), actor(parse_actor(name, playback)) {}

    void killed(std::size_t killer) override {
        note_touch(playback.actor_name(static_cast<int>(killer)) + " kills the player");
    }

    void defeated(std::size_t loser) override {
        if (loser == actor) note_touch("the player defeats " + playback.actor_name(static_cast<int>(loser)));
    }

    void step() {
        touch.clear();
        playback.step();
    }

    /// The state when the last tick's move ended.
    [[nodiscard]] const std::vector<sim::Field>& after_move() const {
        return touch.empty() ? playback.fields() : at_touch_;
    }

    Playback playback;
    std::size_t actor;
    std::string touch;

private:
    void note_touch(const std::string& what) {
        if (!touch.empty()) return;
        touch = what;
        at_touch_.clear();
        playback.match().describe(at_touch_);
    }

    std::vector<sim::Field> at_touch_;
};

}  // namespace

std::string Thought::text() const {
    return (state.empty() ? "" : "State: " + printable(state) + '\n') + fsm::trace_text(lines, 2);
}

Json choice_json(const sim::Choice& choice) {
    const auto pair = [](sim::Choice::Place place) { return Json::array({place.x, place.y}); };
    return Json::object({{"from", pair(choice.from)},
                         {"step", pair(choice.step)},
                         {"way", choice.way},
                         {"aim", choice.aim ? pair(*choice.aim) : Json()}});
}

fsm::Observer* ThoughtReader::observe(std::size_t actor, const fsm::Behaviour& brain, const bt::Agent& agent) {
    return &asked_.try_emplace(actor, Asked{fsm::Trace(brain), brain.state(agent).name}).first->second.trace;
}

void ThoughtReader::chose(std::size_t actor, const sim::Choice& choice) {
    if (const auto asked = asked_.find(actor); asked != asked_.end()) asked->second.choice = choice;
}

std::map<std::size_t, Thought> ThoughtReader::take(sim::Tick tick) {
    std::map<std::size_t, Thought> thoughts;
    for (auto& [actor, asked] : asked_) {
        thoughts[actor] = {tick, asked.trace.last_entered != nullptr ? asked.trace.last_entered->name : asked.state,
                           asked.trace.take(), asked.choice};
    }
    asked_.clear();
    return thoughts;
}

std::size_t parse_actor(const std::string& text, const Playback& playback) {
    const std::string& noun = playback.info().other_noun;
    int last = 0;
    for (const sim::Field& field : playback.fields()) last = std::max(last, field.actor);
    const auto number =
        text == "player" ? 0 : parse_integer<int>(trim(text.substr(text.starts_with(noun) ? noun.size() : 0)));
    if (number && *number >= 0 && *number <= last) return *number;
    throw UsageError(fmt::format("--actor must be player (or 0){}, not {}",
                                 last > 0 ? fmt::format(", or a {}'s number from 1 to {}", noun, last) : "",
                                 quote(text)));
}

Reasons explain_move(const sim::Game& game, const Replay& replay, sim::Tick tick, const std::string& actor) {
    if (tick < 1 || tick > replay.ticks)
        throw UsageError(fmt::format("--tick must be from 1 to {}, the game's last", replay.ticks));
    MoveReader reader(game, replay.script, actor);
    const Playback& playback = reader.playback;
    const std::size_t number = reader.actor;
    const sim::Brain& brain = replay.script.setup.brain_of(number);
    Reasons reasons{playback.actor_name(static_cast<int>(number)), brain.name, brain.machine != nullptr};

    std::vector<sim::Field> before;
    while (playback.tick() < tick) {
        if (playback.tick() == tick - 1) before = playback.fields();
        reader.step();
        if (auto thought = reader.take(playback.tick()).extract(number)) reasons.thought = std::move(thought.mapped());
    }
    reasons.touch = reader.touch;
    for (const sim::Field& field : reader.after_move()) {
        if (field.actor != static_cast<int>(number) || field.is_luck) continue;
        const auto old = std::ranges::find_if(
            before, [&](const sim::Field& each) { return each.actor == field.actor && each.name == field.name; });
        reasons.move.push_back({std::string(field.name), (old != before.end() ? *old : field).shown(), field.shown()});
    }
    return reasons;
}

}  // namespace mazekit::replay
