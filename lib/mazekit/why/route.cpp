#include "mazekit/why/route.hpp"

#include <cmath>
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

/// Its `always` are one for each state, which holds until that is entered, and then the goal's.
aitest::TestFile file_for(const Script& script, const fsm::Machine& machine, const Goal& goal, double dt) {
    aitest::TestFile file = script.file();
    file.dt = dt;
    for (const fsm::State& state : machine.states) {
        const std::string text = machine.is_lone_tree ? "true" : '!' + aitest::name_for("in.", state.name);
        file.always.push_back({text, expr::parse(text), state.spot});
    }
    if (goal.broken) file.always.push_back(*goal.broken);
    return file;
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
          subject_(file_for(script, machine_, goal, dt), recorded.machine, ignored_) {}

    std::optional<Route> find(Likeness likeness) {
        constexpr std::uint64_t most_ticks = 400'000;
        constexpr std::uint32_t styles = 8, most_rounds = 400;
        likeness_ = likeness;
        const std::uint64_t last_tick = ticks_ + most_ticks;
        const std::vector<std::size_t> anchors = find_anchors();
        for (std::uint32_t round = 0; round < styles; ++round) {
            use_style(round);
            if (Case test = joined({}, script_.steps(0, dt_, style_)); reaches(test)) return route_of(test, false);
        }
        // The brain's own values are set only if it cannot be led to give them to itself.
        for (const bool sets_memory : {false, true}) {
            const std::uint64_t until = sets_memory ? last_tick + most_ticks : last_tick;
            for (std::uint32_t round = 0; round < most_rounds && (ticks_ < until || round == 0); ++round) {
                use_style(round % styles);
                for (const std::size_t anchor : anchors) {
                    const std::optional<Case> test = by_way_of(anchor, round, sets_memory);
                    if (test && reaches(*test)) return route_of(*test, true);
                }
            }
        }
        return std::nullopt;
    }

private:
    void use_style(std::uint32_t number) {
        style_ = {
            .writes_early = (number & 1U) != 0, .stubs_chance = (number & 4U) == 0, .keeps_time = (number & 2U) != 0};
        last_ = script_.step(goal_.moments.size() - 1, style_);
        if (goal_.broken) last_.always = {machine_.states.size()};
    }

    /// Moments from which the recording can take over: the first, those after its last few transitions, and the goal.
    [[nodiscard]] std::vector<std::size_t> find_anchors() const {
        constexpr std::size_t most = 5;
        std::vector<std::size_t> anchors{0, goal_.moments.size() - 1};
        for (std::size_t index = anchors.back(); index > 0 && anchors.size() < most; --index) {
            if (goal_.moments[index - 1].transition != nullptr) anchors.push_back(index);
        }
        sort_and_drop_repeats(anchors);
        return anchors;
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

    /// Steps that end as that state is entered. There are a few such for each, and `round` chooses.
    const std::optional<Case>& lead_in(const fsm::State* state, std::uint32_t round) {
        constexpr std::uint32_t kinds = 3;
        const auto [entry, is_new] = lead_ins_.try_emplace({state, round % kinds});
        if (!is_new) return entry->second;
        if (state == nullptr) return entry->second = Case();
        Case search{.seed = 1 + round % kinds,
                    .always = {static_cast<std::size_t>(state - machine_.states.data())},
                    .explore = script_.choices()};
        search.explore->ticks = 200'000;
        const aitest::Explored explored = aitest::explore(subject_, search);
        if (!explored.failing) return entry->second;
        const Case found = aitest::shrink(subject_, *explored.failing, 1);
        return entry->second = Case{.seed = found.seed, .steps = found.steps};
    }

    /// Leads in to the anchor's state, waits there, and goes on as the recording does.
    std::optional<Case> by_way_of(std::size_t anchor, std::uint32_t round, bool sets_memory) {
        const Moment& moment = goal_.moments[anchor];
        std::optional<Case> test = lead_in(moment.from, round);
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
        double ticks = in_ticks(moment.time_in_from) - 1;
        if (round % 5 == 1) {
            ticks = in_ticks(moment.time);
            for (const Step& step : lead.steps) ticks -= step.repeat;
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
        return likeness_ > Likeness::memory || std::ranges::all_of(moment_.read, [&](expr::Slot slot) {
                   if (!rerun_.is_brains(slot) || rerun_.is_clock(slot)) return true;
                   const auto set = index_of(last.set, slot, &aitest::Entry::name);
                   return (set ? last.set[*set].value : player.value_of(slot)) == moment_.before[slot];
               });
    }

    Route route_of(const Case& found, bool has_lead_in) {
        Case test = aitest::shrink_while(subject_, found, 1, [&](Case& smaller) { return reaches(smaller); });
        test.steps.back() = last_step(test);
        script_.tidy(test.steps);
        if (!goal_.broken) expect_what_happens(test);
        Route route{subject_.file, likeness_, has_lead_in};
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
    double dt_;
    Findings ignored_;  ///< the test that is written is checked as a whole
    aitest::Subject subject_;
    std::map<std::pair<const fsm::State*, std::uint32_t>, std::optional<Case>> lead_ins_;
    Random random_;
    std::uint64_t ticks_ = 0;  ///< a measure of the effort so far

    Likeness likeness_ = Likeness::timing;
    Script::Style style_;
    Step last_;
};

}  // namespace

std::optional<Route> find_route(const Recorded& recorded, const Rerun& rerun, const Goal& goal) {
    const Script script(recorded, rerun, goal.moments);
    std::map<double, RouteFinder> finders;
    for (const Likeness likeness : {Likeness::timing, Likeness::memory, Likeness::trees, Likeness::states}) {
        // A test that fails must pass once the fault is mended, and the mending may read anything that was so then.
        if (!goal.broken && likeness < Likeness::trees) continue;
        for (const double dt : paces_of(goal.moments)) {
            RouteFinder& finder = finders.try_emplace(dt, recorded, rerun, script, goal, dt).first->second;
            if (std::optional<Route> route = finder.find(likeness)) return route;
        }
    }
    return std::nullopt;
}

}  // namespace mazekit::why
