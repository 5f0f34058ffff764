#include <fmt/format.h>

#include "mazekit/core/error.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/draw/mind_data.hpp"
#include "mazekit/draw/recording_page.hpp"
#include "mazekit/runtime/brain.hpp"
#include "mazekit/why/story.hpp"

namespace mazekit::draw {
namespace {

constexpr std::uint64_t most_recorded_ticks = 20'000;

/// The leaf that was left running, or else the last that ran.
std::string leaf_of(const why::Moment& moment) {
    const fsm::Trace::Line* found = nullptr;
    for (const fsm::Trace::Line& line : moment.lines) {
        const bool is_leaf = line.item != nullptr && line.item->kind == bt::Kind::node && line.item->children.empty();
        if (is_leaf && line.result != "halted" && (found == nullptr || found->result != "running")) found = &line;
    }
    return found != nullptr ? found->item->title() : "";
}

replay::Thought thought_of(const why::Moment& moment) {
    replay::Thought thought{0, moment.state != nullptr ? moment.state->name : "", moment.lines};
    if (moment.is_halt) thought.lines.insert(thought.lines.begin(), {0, "the game halts it"});
    if (moment.is_unfinished) thought.lines.push_back({0, "the recording was taken here"});
    return thought;
}

/// Keeps a frame for each moment, and each value on the blackboard only when it changes.
class Chronicle {
public:
    explicit Chronicle(const why::Rerun& rerun) : rerun_(rerun), values_(rerun.names().size()) {}

    void add(const why::Moment& moment) {
        constexpr std::size_t most_bytes = 100'000'000;
        if (frames.empty()) note_values(static_cast<std::int64_t>(moment.tick) - 1, moment.before);
        note_values(static_cast<std::int64_t>(moment.tick), moment.after);
        frames.push_back(Json::array(
            {static_cast<double>(moment.time) / 1e6, thoughts.position_of(thought_of(moment)), leaf_of(moment)}));
        if (moment.transition != nullptr)
            transitions.push(Json::array({moment.tick, rerun_.behaviour().machine().name_of(*moment.transition)}));
        if (thoughts.bytes() > most_bytes)
            throw UsageError("the recording's reasons are over a page's limit of 100 MB; record fewer seconds");
    }

    [[nodiscard]] Json blackboard() const {
        Json rows = Json::array();
        for (expr::Slot slot = 0; slot < values_.size(); ++slot) {
            const bool was_never_set = values_[slot].size() == 1 && !latest_[slot].is_set();
            if (is_inner(slot) || (was_never_set && is_optional(slot))) continue;
            rows.push(Json::array({rerun_.names()[slot], values_[slot]}));
        }
        return rows;
    }

    Json::Array frames;
    Json transitions = Json::array();
    ThoughtTable thoughts;

private:
    [[nodiscard]] bool is_inner(expr::Slot slot) const {
        return rerun_.is_clock(slot) || rerun_.names()[slot].starts_with("{{");
    }

    [[nodiscard]] bool is_optional(expr::Slot slot) const {
        return rerun_.is_parameter(slot) || slot == rerun_.agent().brain->program().time;
    }

    void note_values(std::int64_t tick, const std::vector<expr::Literal>& now) {
        for (expr::Slot slot = 0; slot < values_.size(); ++slot) {
            if (is_inner(slot) || (!latest_.empty() && latest_[slot] == now[slot])) continue;
            values_[slot].push_back(Json::array({tick, now[slot].is_set() ? now[slot].brief() : "unset"}));
        }
        latest_ = now;
    }

    const why::Rerun& rerun_;
    std::vector<Json::Array> values_;  ///< by slot
    std::vector<expr::Literal> latest_;
};

/// Of a recording that is too long, a page has the last ticks that can be played, or those around the chosen one.
std::uint64_t first_tick_shown(const why::Recorded& recorded, std::optional<std::uint64_t> chosen) {
    const std::uint64_t first = recorded.recording.first_tick;
    if (recorded.recording.ticks.size() <= most_recorded_ticks) return first;
    std::uint64_t count = 0;
    for (why::Rerun rerun(recorded); rerun.next();) ++count;
    if (chosen) count = std::min(count, *chosen - first + most_recorded_ticks / 2);
    return first + count - std::min(count, most_recorded_ticks);
}

}  // namespace

Json recording_data(const why::Recorded& recorded, std::optional<std::uint64_t> chosen) {
    const runtime::Recording& recording = recorded.recording;
    if (recording.ticks.empty()) throw UsageError(recorded.path + " has no ticks");
    const std::uint64_t first = first_tick_shown(recorded, chosen);
    why::Rerun rerun(recorded);
    Chronicle chronicle(rerun);
    Json departure;
    while (const std::optional<why::Moment> moment = rerun.next()) {
        if (moment->tick >= first && chronicle.frames.size() < most_recorded_ticks) chronicle.add(*moment);
        if (moment->difference.empty()) continue;
        departure =
            Json::array({moment->tick, fmt::format("{} first differs from the recording at {}: {}",
                                                   recorded.machine->path(), why::when(*moment), moment->difference)});
    }

    const std::uint64_t last = first + chronicle.frames.size() - 1;
    Json notes = Json::array();
    if (chronicle.frames.size() < recording.ticks.size()) {
        notes.push(fmt::format("The recording has ticks {} to {}. {}", recording.first_tick,
                               recording.first_tick + recording.ticks.size() - 1,
                               chronicle.frames.size() == most_recorded_ticks
                                   ? "A page shows " + grouped(most_recorded_ticks) + " of them; --tick chooses which."
                                   : fmt::format("These sources cannot tell of those after {}.", last)));
    }
    const Json actor = Json::object({{"name", "agent"}, {"brainName", recorded.machine->path()}, {"brain", 0}});
    return Json::object({{"first", first},
                         {"start", std::min(chosen.value_or(last), last)},
                         {"actor", 0},
                         {"actors", Json::array({actor})},
                         {"states", Json::array({states_data(recorded.machine)})},
                         {"departure", departure},
                         {"notes", notes},
                         {"transitions", chronicle.transitions},
                         {"blackboard", chronicle.blackboard()},
                         {"thoughts", chronicle.thoughts.data()},
                         {"frames", chronicle.frames}});
}

}  // namespace mazekit::draw
