#include "mazekit/why/route.hpp"

#include <cmath>
#include <list>
#include <map>

#include "mazekit/aitest/explore.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/runtime/brain.hpp"
#include "mazekit/why/script.hpp"
#include "mazekit/why/story.hpp"

namespace mazekit::why {
namespace {

using aitest::Case;
using aitest::Step;
using Likeness = Goal::Likeness;

/// The usual time between ticks, and then the last and the longest if they are far from it, since some faults need a
/// slow frame.
std::vector<double> paces_of(const std::vector<Moment>& moments) {
    std::vector<bt::Time> gaps;
    for (std::size_t index = 1; index < moments.size(); ++index) {
        const bt::Time gap = moments[index].time - moments[index - 1].time;
        if (gap > 0) gaps.push_back(std::min<bt::Time>(gap, 1'000'000'000'000));
    }
    if (gaps.empty()) return {0.1};
    const bt::Time last = gaps.back();
    std::ranges::sort(gaps);
    const bt::Time usual = gaps[gaps.size() / 2];
    // Of an even pace that was rounded both ways, the longer has its timers run out on the same ticks.
    std::vector<bt::Time> paces{contains(gaps, usual + 1) ? usual + 1 : usual};
    for (const bt::Time gap : {last, gaps.back()}) {
        if (2 * gap > 3 * paces.back()) paces.push_back(gap);
    }
    return collect(paces, [](bt::Time pace) { return static_cast<double>(pace) / 1e6; });
}

/// Moments from which the recording can take over: the first, those after its last few transitions, and the goal.
std::vector<std::size_t> find_anchors(const std::vector<Moment>& moments) {
    constexpr std::size_t most = 5;
    std::vector<std::size_t> anchors{0, moments.size() - 1};
    for (std::size_t index = anchors.back(); index > 0 && anchors.size() < most; --index) {
        if (moments[index - 1].transition != nullptr) anchors.push_back(index);
    }
    sort_and_drop_repeats(anchors);
    return anchors;
}

/// A rule that holds until an agent is in the moment's state, with the counts and flags that it had in those slots.
expr::Formula until_like(const Moment& moment, const std::vector<expr::Slot>& slots, const Rerun& rerun) {
    std::string alike = moment.from != nullptr ? aitest::name_for("in.", moment.from->name) : "true";
    for (const expr::Slot slot : slots) {
        const expr::Literal& value = moment.before[slot];
        const bool is_count = value.is_number() && std::abs(value.number()) < 1e6 && std::fmod(value.number(), 1) == 0;
        if (is_count || value.is_boolean()) alike += " && " + rerun.names()[slot] + " == " + value.brief();
    }
    const std::string text = "!(" + alike + ')';
    return {text, expr::parse(text), {rerun.behaviour().machine().source}};
}

/// The slots that the moment read, of those that the brain gives values to.
std::vector<expr::Slot> memory_read(const Moment& moment, const Rerun& rerun) {
    std::vector<expr::Slot> slots = moment.read;
    std::erase_if(slots, [&](expr::Slot slot) { return !rerun.is_brains(slot) || rerun.is_clock(slot); });
    sort_and_drop_repeats(slots);
    return slots;
}

bool shuffles(const fsm::Machine& machine) {
    return contains(machine.forest.items(), bt::BuiltIn::random_selector, &bt::Item::built_in);
}

std::string transition_in(const std::vector<fsm::Trace::Line>& lines) {
    const auto taken = std::ranges::find(lines, "taken", &fsm::Trace::Line::result);
    return taken != lines.end() ? outline({*taken}) : "";
}

/// Looks for a route at one pace. While it works, a case's last step holds only what the goal's own is laid over.
class RouteFinder {
public:
    RouteFinder(const Recorded& recorded, const Rerun& rerun, const Script& script, const Goal& goal, double dt)
        : machine_(*recorded.machine),
          rerun_(rerun),
          script_(script),
          goal_(goal),
          dt_(dt),
          subject_(test_file(), recorded.machine, ignored_) {}

    std::optional<Route> find(Likeness likeness) {
        constexpr std::uint64_t most_ticks = 400'000;
        constexpr std::uint32_t styles = 8, most_rounds = 400;
        likeness_ = likeness;
        const std::uint64_t last_tick = ticks_ + most_ticks;
        for (std::uint32_t round = 0; round < styles; ++round) {
            use_style(round);
            if (Case test = joined({}, script_.steps(0, dt_, style_)); reaches(test)) return route_of(test, false);
        }
        // The brain's own values are set only if it cannot be led to give them to itself.
        for (const bool sets_memory : {false, true}) {
            const std::uint64_t until = sets_memory ? last_tick + most_ticks : last_tick;
            for (std::uint32_t round = 0; round < most_rounds && (ticks_ < until || round == 0); ++round) {
                use_style(round % styles);
                for (std::size_t number = 0; number < anchors_.size(); ++number) {
                    const std::optional<Case> test = by_way_of(number, round, sets_memory);
                    if (test && reaches(*test)) return route_of(*test, true);
                }
            }
        }
        return std::nullopt;
    }

private:
    /// Its `always` are two for each anchor, with the brain's own values and without, and then the goal's.
    [[nodiscard]] aitest::TestFile test_file() const {
        aitest::TestFile file = script_.file();
        file.dt = dt_;
        for (const std::size_t anchor : anchors_) {
            file.always.push_back(until_like(goal_.moments[anchor], memory_, rerun_));
            file.always.push_back(until_like(goal_.moments[anchor], {}, rerun_));
        }
        if (goal_.broken) file.always.push_back(*goal_.broken);
        return file;
    }

    void use_style(std::uint32_t number) {
        style_ = {
            .writes_early = (number & 1U) != 0, .stubs_chance = (number & 4U) == 0, .keeps_time = (number & 2U) != 0};
        last_ = script_.step(goal_.moments.size() - 1, style_);
        if (goal_.broken) last_.always = {subject_.file.always.size() - 1};
    }

    /// Those steps, begun with the script's opening and followed by the goal's.
    [[nodiscard]] Case joined(Case test, const std::vector<Step>& steps) const {
        test.steps.insert(test.steps.end(), steps.begin(), steps.end());
        test.steps.emplace_back();
        Step first = script_.opening();
        overlay(first.set, test.steps[0].set);
        overlay(first.stubs, test.steps[0].stubs);
        test.steps[0].set = std::move(first.set);
        test.steps[0].stubs = std::move(first.stubs);
        script_.tidy(test.steps);
        return test;
    }

    /// Steps that end in the state of the anchor with that number. There are a few such, and `round` chooses.
    const std::optional<Case>& lead_in(std::size_t number, std::uint32_t round) {
        const std::uint32_t kind = round % 3;
        const bool needs_memory = kind == 0 && !memory_.empty();
        const std::size_t rule = 2 * number + (needs_memory ? 0 : 1);
        const auto [entry, is_new] = lead_ins_.try_emplace({subject_.file.always[rule].text, kind});
        if (!is_new) return entry->second;
        const bool has_state = goal_.moments[anchors_[number]].from != nullptr;
        if (!has_state && !(needs_memory && machine_.is_lone_tree)) return entry->second = Case();
        Case search{.seed = 1 + kind, .always = {rule}, .explore = script_.choices()};
        search.explore->ticks = 200'000;
        const aitest::Explored explored = aitest::explore(subject_, search);
        if (!explored.failing) return entry->second;
        const Case found = aitest::shrink(subject_, *explored.failing, 1);
        return entry->second = Case{.seed = found.seed, .steps = found.steps};
    }

    /// Leads in to the anchor's state, waits there, and goes on as the recording does.
    std::optional<Case> by_way_of(std::size_t number, std::uint32_t round, bool sets_memory) {
        const std::size_t anchor = anchors_[number];
        const Moment& moment = goal_.moments[anchor];
        std::optional<Case> test = lead_in(number, round);
        if (!test) return std::nullopt;
        if (test->seed == 1) test->seed += round;
        Step wait = script_.step(anchor > 0 ? anchor - 1 : 0, style_);
        std::erase_if(wait.set, [&](const aitest::Entry& entry) { return script_.is_event(entry.name); });
        wait.repeat = ticks_to_wait(moment, *test, round);
        if (wait.repeat > 0) test->steps.push_back(std::move(wait));
        const std::size_t taken_over = test->steps.size();
        std::vector<Step> steps = script_.steps(anchor, dt_, style_);
        if (!sets_memory) return joined(*test, steps);

        if (taken_over == 0 && moment.from != nullptr) return std::nullopt;
        if (!steps.empty()) overlay(steps[0].set, script_.memory(anchor));
        Case whole = joined(*test, steps);
        if (steps.empty()) overlay(whole.steps.back().set, script_.memory(anchor));
        return whole;
    }

    /// As long as the game's brain had been in the state, or until the game's time, or by chance.
    std::uint32_t ticks_to_wait(const Moment& moment, const Case& lead, std::uint32_t round) {
        constexpr double longest = 100'000;
        const auto in_ticks = [&](bt::Time time) { return std::round(static_cast<double>(time) / 1e6 / dt_); };
        double played = 0;
        for (const Step& step : lead.steps) played += step.repeat;
        double ticks = in_ticks(moment.time_in_from) - played;
        if (!lead.steps.empty() && !aitest::play_case(subject_, lead))
            ticks += in_ticks(subject_.player_for(lead.steps.front()).entered_at());
        if (round % 5 == 1) {
            ticks = in_ticks(moment.time) - played;
        } else if (round % 5 == 2) {
            ticks += static_cast<double>(random_.pick(3)) - 1;
        } else if (round % 5 > 2) {
            ticks = random_.pick(2U << random_.pick(10));
        }
        return static_cast<std::uint32_t>(std::clamp(ticks, 0.0, longest));
    }

    [[nodiscard]] Step last_step(const Case& test) const {
        Step step = test.steps.back();
        std::erase_if(step.set, [&](const aitest::Entry& entry) { return script_.is_event(entry.name); });
        overlay(step.set, last_.set);
        overlay(step.stubs, last_.stubs);
        step.always = last_.always;
        return step;
    }

    bool reaches(const Case& test) {
        if (test.steps.back().repeat != 1) return false;
        aitest::Player& player = subject_.player_for(test.steps.front());
        player.start(test.seed);
        std::uint64_t ticks = 0;
        for (const Step& step : std::span(test.steps).first(test.steps.size() - 1)) {
            if (player.play(step, {})) return false;
            ticks += step.repeat;
        }
        ticks_ += ticks + goal_.moments.size();
        const Step last = last_step(test);
        if (!is_ready(player, ticks, last)) return false;

        player.trace_from_here();
        const std::optional<aitest::Miss> miss = player.play(last, {});
        if (miss.has_value() != goal_.broken.has_value() || (miss && !miss->breaks_always)) return false;
        if (moment_.state != nullptr && &player.state() != moment_.state) return false;
        std::vector<fsm::Trace::Line> lines = player.take_trace();
        if (ticks == 0 && moment_.from != nullptr)
            lines.erase(lines.begin(), std::ranges::find(lines, moment_.transition, &fsm::Trace::Line::transition));
        if (likeness_ == Likeness::states || moment_.is_unfinished)
            return transition_in(lines) == transition_in(moment_.lines);
        return outline(lines) == outline_;
    }

    /// Whether the player, after that many ticks, stands where the game's brain did before the goal.
    [[nodiscard]] bool is_ready(const aitest::Player& player, std::uint64_t ticks, const Step& last) const {
        if (machine_.is_lone_tree) return has_memory(player, last);
        if (moment_.from == nullptr) return ticks == 0;
        if (&player.state() != moment_.from) return false;
        // A new agent enters its first state and may leave it in one tick.
        if (ticks == 0) return likeness_ > Likeness::memory && moment_.transition != nullptr;
        if (!has_memory(player, last)) return false;
        const double stayed = static_cast<double>(ticks) * dt_ - static_cast<double>(player.entered_at()) / 1e6;
        return likeness_ > Likeness::timing ||
               std::abs(stayed - static_cast<double>(moment_.time_in_from) / 1e6) <= 0.75 * dt_;
    }

    [[nodiscard]] bool has_memory(const aitest::Player& player, const Step& last) const {
        return likeness_ > Likeness::memory || std::ranges::all_of(memory_, [&](expr::Slot slot) {
                   const auto set = index_of(last.set, slot, &aitest::Entry::name);
                   return (set ? last.set[*set].value : player.value_of(slot)) == moment_.before[slot];
               });
    }

    /// Ticks that are there only to move the random stream on can go, with a luckier seed.
    Case shrunk(const Case& found) {
        constexpr std::uint64_t seeds = 32;
        const aitest::Shows shows = [&](Case& smaller) { return reaches(smaller); };
        Case best = aitest::shrink_while(subject_, found, 1, shows);
        for (std::uint64_t seed = 1; seed <= seeds && best.steps.size() > 1 && shuffles(machine_); ++seed) {
            Case other = best;
            other.seed = seed;
            other = aitest::shrink_while(subject_, other, seed, shows);
            if (other.steps.size() < best.steps.size()) best = std::move(other);
        }
        return best;
    }

    Route route_of(const Case& found, bool has_lead_in) {
        Case test = shrunk(found);
        test.steps.back() = last_step(test);
        script_.tidy(test.steps);
        if (!goal_.broken) expect_what_happens(test);
        Route route{subject_.file, likeness_, has_lead_in, false, std::nullopt};
        route.file.cases = {std::move(test)};
        return route;
    }

    void expect_what_happens(Case& test) {
        test.steps.back().expect.events.emplace();  // so that the player keeps them
        aitest::play_case(subject_, test);
        aitest::Expectation& expect = test.steps.back().expect;
        expect.events = subject_.player_for(test.steps.front()).events();
        if (moment_.state != nullptr) expect.state = moment_.state->name;
        if (moment_.status) expect.status = bt::status_names[static_cast<int>(*moment_.status)];
        const Step last = test.steps.back();
        if (test.steps.size() == 1 || !last.set.empty() || !last.stubs.empty()) return;
        if (test.steps[test.steps.size() - 2].repeat == aitest::longest_repeat) return;
        test.steps.pop_back();
        ++test.steps.back().repeat;
        test.steps.back().expect = last.expect;
    }

    const fsm::Machine& machine_;
    const Rerun& rerun_;
    const Script& script_;
    const Goal& goal_;
    const Moment& moment_ = goal_.moments.back();
    const std::string outline_ = outline(moment_.lines);
    const std::vector<std::size_t> anchors_ = find_anchors(goal_.moments);
    const std::vector<expr::Slot> memory_ = memory_read(moment_, rerun_);
    double dt_;
    Findings ignored_;  ///< the test that is written is checked as a whole
    aitest::Subject subject_;
    std::map<std::pair<std::string, std::uint32_t>, std::optional<Case>> lead_ins_;
    Random random_;
    std::uint64_t ticks_ = 0;  ///< a measure of the effort so far

    Likeness likeness_ = Likeness::timing;
    Script::Style style_;
    Step last_;
};

/// As if the game had given `time` its values. A test can then be late in a session at once, and has the very times of
/// the game's frames. Nothing if the brain does not read the clock.
std::optional<Goal> with_clock_given(const Goal& goal, const Rerun& rerun) {
    const expr::Slot time = rerun.agent().brain->program().time;
    if (time == runtime::none || goal.moments.back().before[time].is_set()) return std::nullopt;
    Goal given = goal;
    for (Moment& moment : given.moments) {
        if (!moment.before[time].is_set()) moment.before[time] = runtime::to_seconds(moment.time);
        if (!moment.after[time].is_set()) moment.after[time] = moment.before[time];
    }
    return given;
}

/// The goal, and the moments before the game's last few changes of a parameter. A test sets a tree's parameters only
/// once, and a timer that is running keeps the length that it began with.
std::vector<std::size_t> find_settlings(const std::vector<Moment>& moments, const Rerun& rerun) {
    constexpr std::size_t most = 3;
    std::vector<expr::Slot> slots;
    for (expr::Slot slot = 0; slot < rerun.names().size(); ++slot) {
        if (rerun.is_parameter(slot)) slots.push_back(slot);
    }
    std::vector<std::size_t> found{moments.size() - 1};
    for (std::size_t index = found[0]; index > 0 && found.size() < most; --index) {
        const auto differs = [&](expr::Slot slot) {
            return moments[index - 1].before[slot] != moments[index].before[slot];
        };
        if (std::ranges::any_of(slots, differs)) found.push_back(index - 1);
    }
    return found;
}

/// One way to put the recording into a test's terms, with a finder for each pace that has been tried.
struct Approach {
    const Goal* goal = nullptr;
    std::size_t settled = 0;
    Script script;
    std::map<double, RouteFinder> finders;
};

}  // namespace

std::optional<Route> find_route(const Recorded& recorded, const Rerun& rerun, const Goal& goal) {
    const std::optional<Goal> clocked = with_clock_given(goal, rerun);
    std::list<Approach> approaches;
    for (const std::size_t settled : find_settlings(goal.moments, rerun)) {
        for (const Goal* each : {&goal, clocked ? &*clocked : nullptr}) {
            if (each != nullptr)
                approaches.push_back({each, settled, Script(recorded, rerun, each->moments, settled), {}});
        }
    }
    for (const Likeness likeness : {Likeness::timing, Likeness::memory, Likeness::trees, Likeness::states}) {
        // A test that fails must pass once the fault is mended, and the mending may read anything that was so then.
        if (!goal.broken && likeness < Likeness::trees) continue;
        for (Approach& way : approaches) {
            for (const double dt : paces_of(goal.moments)) {
                RouteFinder& finder =
                    way.finders.try_emplace(dt, recorded, rerun, way.script, *way.goal, dt).first->second;
                std::optional<Route> route = finder.find(likeness);
                if (!route) continue;
                route->sets_clock = way.goal != &goal;
                if (way.settled + 1 < goal.moments.size()) route->parameters_from = goal.moments[way.settled].tick;
                return route;
            }
        }
    }
    return std::nullopt;
}

}  // namespace mazekit::why
