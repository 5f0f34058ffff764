#include "mazekit/why/story.hpp"

#include <fmt/format.h>

#include <set>

#include "mazekit/core/error.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/runtime/brain.hpp"
#include "mazekit/why/reasons.hpp"

namespace mazekit::why {
namespace {

using Line = fsm::Trace::Line;

std::string seconds_text(bt::Time time) { return number_text(static_cast<double>(time) / 1e6) + " s"; }

bool is_routine(const Line& line) { return line.result == "not taken" || line.result == "ran"; }

std::string heading_end(const Moment& moment) {
    std::string text = moment.is_halt ? ", a halt" : "";
    if (moment.state != nullptr) text += (moment.transition != nullptr ? ", to " : ", in ") + moment.state->name;
    return printable(text + (moment.is_unfinished ? ", as far as it was recorded" : ""));
}

/// Folds ticks that are alike into runs, and runs that go round in a circle into one line.
class Summary {
public:
    void add(const Moment& moment) {
        std::string key = heading_end(moment) + outline(moment.lines);
        if (runs_.empty() || runs_.back().key != key) {
            const bool is_news = seen_.insert(key).second || moment.transition != nullptr;
            runs_.push_back({std::move(key), brief_text(moment), is_news, {moment.tick, moment.time}});
        }
        runs_.back().last = {moment.tick, moment.time};
    }

    [[nodiscard]] std::string text() const {
        std::string text;
        for (std::size_t index = 0; index < runs_.size();) {
            const auto [period, count] = repeat_at(index);
            const std::size_t stale = stale_at(index);
            if (stale > count + period) {
                text += span_text(runs_[index], runs_[index + stale - 1]) + ": each like some tick above\n";
                index += stale;
                continue;
            }
            if (count == 0) {
                text += span_text(runs_[index], runs_[index]) + runs_[index].text;
            } else {
                text += fmt::format("{}: as from tick {}, {}\n", span_text(runs_[index], runs_[index + count - 1]),
                                    runs_[index - period].first.tick, counted(count / period, "more time"));
            }
            index += std::max<std::size_t>(count, 1);
        }
        return text;
    }

private:
    struct Stamp {
        std::uint64_t tick = 0;
        bt::Time time = 0;
    };

    struct Run {
        std::string key;
        std::string text;      ///< of its first tick
        bool is_news = false;  ///< it is the first of its kind, or has a transition
        Stamp first;
        Stamp last;
    };

    static std::string brief_text(const Moment& moment) {
        std::vector<Line> lines;
        std::vector<std::string> leaves;
        for (const Line& line : moment.lines) {
            if (is_routine(line)) continue;
            lines.push_back(line);
            if (line.item != nullptr && line.item->kind == bt::Kind::node && !is_composite(line.item->built_in()))
                leaves.push_back(line.item->title());
        }
        const bool only_runs = std::ranges::all_of(lines, [](const Line& line) { return line.result == "running"; });
        if (!only_runs || leaves.empty()) return heading_end(moment) + '\n' + fsm::trace_text(lines, 2);
        return heading_end(moment) + ": running " + printable(join(leaves, ", ")) + '\n';
    }

    static std::string span_text(const Run& from, const Run& to) {
        if (from.first.tick == to.last.tick)
            return fmt::format("tick {}, at {}", from.first.tick, seconds_text(from.first.time));
        return fmt::format("ticks {} to {}, from {} to {}", from.first.tick, to.last.tick,
                           seconds_text(from.first.time), seconds_text(to.last.time));
    }

    /// The period at which the runs from here repeat those before, and how many do. The last round is left to be told,
    /// since the end of a recording is what matters most.
    [[nodiscard]] std::pair<std::size_t, std::size_t> repeat_at(std::size_t index) const {
        constexpr std::size_t longest_period = 12;
        for (std::size_t period = 2; period <= std::min(index, longest_period); ++period) {
            std::size_t end = index;
            while (end + period < runs_.size() && runs_[end].key == runs_[end - period].key) ++end;
            if (const std::size_t rounds = (end - index) / period; rounds > 0) return {period, rounds * period};
        }
        return {0, 0};
    }

    /// How many runs from here tell nothing new, in whatever order they come, if that is many. The last few are told.
    [[nodiscard]] std::size_t stale_at(std::size_t index) const {
        constexpr std::size_t many = 12, last_few = 3;
        std::size_t end = index;
        while (end + last_few < runs_.size() && !runs_[end].is_news) ++end;
        return end - index >= many ? end - index : 0;
    }

    std::set<std::string> seen_;
    std::vector<Run> runs_;
};

std::string cooldown_text(const expr::Literal& end, bt::Time now) {
    return end.is_number() && end.number() > runtime::to_seconds(now) ? time_left(end.number(), now) : "ready";
}

std::string in_full(const Moment& moment, const Rerun& rerun) {
    std::string text = when(moment) + heading_end(moment) + '\n';
    if (moment.from != nullptr)
        text += fmt::format("  it had been in {} for {}\n", printable(moment.from->name),
                            seconds_text(moment.time_in_from));
    text += fsm::trace_text(moment.lines, 2);
    const fsm::Machine& machine = rerun.behaviour().machine();
    if (moment.transition != nullptr && moment.from != nullptr) {
        const auto in_order = machine.tried_in(moment.from - machine.states.data());
        for (std::size_t i = index_of(in_order, moment.transition).value_or(in_order.size()) + 1; i < in_order.size();
             ++i)
            text += printable("  " + machine.name_of(*in_order[i])) + ": not tried, since an earlier one was taken\n";
    }
    for (expr::Slot slot = 0; slot < rerun.names().size(); ++slot) {
        if (slot == 0) text += "the blackboard afterwards\n";
        const bool is_given = moment.after[slot].is_set();
        if (rerun.names()[slot].starts_with(runtime::cooldown_prefix))
            text +=
                printable("  " + rerun.names()[slot] + ": " + cooldown_text(moment.after[slot], moment.time)) + '\n';
        if (rerun.is_clock(slot) || rerun.names()[slot].starts_with("{{")) continue;
        const runtime::Program& program = rerun.agent().brain->program();
        if (!is_given && (rerun.is_parameter(slot) || slot == program.time || slot >= program.names.size())) continue;
        const bool has_changed = moment.before[slot] != moment.after[slot];
        text += printable(fmt::format("  {}: {}{}", rerun.names()[slot], value_in_words(moment.after[slot]),
                                      has_changed ? " (was " + value_in_words(moment.before[slot]) + ')' : ""));
        text += '\n';
    }
    return text;
}

}  // namespace

std::optional<std::uint64_t> Choice::tick_in(const Recorded& recorded) const {
    if (!tick && !seconds) return std::nullopt;
    if (tick && seconds) throw UsageError("give --at or --tick, and not both");
    const auto& ticks = recorded.recording.ticks;
    const std::uint64_t first = recorded.recording.first_tick;
    if (ticks.empty()) throw UsageError(recorded.path + " has no ticks");
    if (tick && *tick >= first && *tick - first < ticks.size()) return tick;
    if (const bt::Time time = bt::from_seconds(seconds.value_or(0)); seconds && time <= ticks.back().time) {
        for (std::size_t index = ticks.size(); index-- > 0;) {
            if (ticks[index].time <= time) return first + index;
        }
    }
    throw UsageError(fmt::format("{} has only ticks {} to {}, from {} to {}", recorded.path, first,
                                 first + ticks.size() - 1, seconds_text(ticks[0].time),
                                 seconds_text(ticks.back().time)));
}

Story tell(const Recorded& recorded, std::optional<std::uint64_t> tick) {
    const std::string source = printable(recorded.machine->path());
    std::string text;
    Summary summary;
    for (Rerun rerun(recorded); const std::optional<Moment> moment = rerun.next();) {
        if (!moment->difference.empty()) {
            text += summary.text() + in_full(*moment, rerun);
            for (const std::string& loss : rerun.dropped())
                text += "at the recording's start, " + printable(loss) + '\n';
            text += fmt::format("{} first differs from the recording at {}: {}\n", source, when(*moment),
                                printable(moment->difference));
            if (tick > moment->tick) text += fmt::format("So it cannot tell of tick {}.\n", *tick);
            return {text, false};
        }
        if (!tick) summary.add(*moment);
        if (tick == moment->tick) text = in_full(*moment, rerun);
    }
    return {fmt::format("{}{}{} plays the recording's {} exactly{}\n", text, summary.text(), source,
                        counted(recorded.recording.ticks.size(), "tick"),
                        recorded.is_same_brain ? "" : ", though it is not the very brain that was recorded"),
            true};
}

std::string when(const Moment& moment) { return fmt::format("tick {}, at {}", moment.tick, seconds_text(moment.time)); }

std::string outline(const std::vector<Line>& lines) {
    std::string text;
    for (const Line& line : lines) {
        if (is_routine(line)) continue;
        std::string what = line.item != nullptr ? std::to_string(line.item->id) : line.text;
        if (line.transition != nullptr) what = std::to_string(line.transition->id);
        text += fmt::format("\n{} {}", what, line.result);
    }
    return text;
}

}  // namespace mazekit::why
