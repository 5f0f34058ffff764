#include "mazekit/aitest/explore.hpp"

#include <algorithm>
#include <cmath>

#include "mazekit/bt/arguments.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/fsm/names.hpp"

namespace mazekit::aitest {
namespace {

/// The lengths of time, in ticks, after which something may happen by itself while a state is the innermost.
class Timers {
public:
    Timers(const Subject& subject, const Exploration& choices)
        : subject_(subject), choices_(choices), by_state_(subject.machine->states.size()) {}

    const std::vector<std::uint32_t>& of(const fsm::State& state) {
        const fsm::Machine& machine = *subject_.machine;
        const auto index = static_cast<std::size_t>(&state - machine.states.data());
        std::vector<std::uint32_t>& ticks = by_state_[index];
        if (!ticks.empty()) return ticks;
        std::vector<double> seconds;
        for (const fsm::Transition* each : machine.tried_in(index)) add_clock(each->guard, {}, seconds);
        for (const std::vector<Entry>& entries : choices_.set) {
            if (subject_.roles[entries[0].name] != Subject::Role::fixed) continue;
            for (const Entry& entry : entries) seconds.push_back(entry.value.number());  // It may be a Wait's.
        }
        for (const bt::Tree* tree : bt::with_subtrees({resolved_.trees[index]})) {
            bt::Item::each(tree->root, [&](const bt::Item& item) {
                const bt::Arguments arguments = read_arguments(item, ignored_);
                seconds.insert(seconds.end(), {arguments.seconds, item.first_tick_seconds, item.period_seconds});
                add_clock(arguments.expression, tree->params, seconds);
            });
        }
        ticks = {16, 256};  // for what is counted or worked out, which the files do not show as a time
        for (const double each : seconds) {
            const double count = std::ceil(each / subject_.file.dt);
            if (count > 1 && count < longest_repeat / 2.0) ticks.push_back(static_cast<std::uint32_t>(count));
        }
        std::ranges::sort(ticks);
        ticks.erase(std::unique(ticks.begin(), ticks.end()), ticks.end());
        return ticks;
    }

private:
    /// Any number in an expression that reads `state_time` or `time` may be a time.
    void add_clock(const expr::Formula& formula, const bt::Properties& own, std::vector<double>& seconds) const {
        if (!contains(formula.syntax.names, fsm::state_time) && !contains(formula.syntax.names, fsm::clock_time))
            return;
        expr::Scope scope;
        for (const bt::Properties* params : {&subject_.machine->params, &own}) {
            for (const bt::Property& param : *params) scope.constants[param.name] = param.value;
        }
        const expr::Expression folded(formula, scope);
        for (const auto& term : folded.terms()) {
            if (term.value.is_number()) seconds.push_back(term.value.raw());
        }
        for (const std::vector<Entry>& entries : choices_.set) {
            if (!contains(formula.syntax.names, subject_.file.names[entries[0].name].text)) continue;
            for (const Entry& entry : entries) seconds.push_back(entry.value.number());
        }
    }

    const Subject& subject_;
    const Exploration& choices_;
    Findings ignored_;
    fsm::Resolved resolved_ = subject_.machine->resolve({}, ignored_);
    std::vector<std::vector<std::uint32_t>> by_state_;  ///< each is worked out when it is first needed
};

/// Each run has habits of its own: it leaves some values out, and changes some names often and others seldom. Runs
/// that chose evenly would all look alike, and most would soon choose whatever ends the story, such as no health.
class Explorer {
public:
    Explorer(Subject& subject, const Case& test, const Exploration& choices)
        : subject_(subject),
          test_(test),
          timers_(subject, choices),
          most_ticks_(choices.ticks.value_or(usual_ticks)),
          most_work_(choices.ticks ? UINT64_MAX : usual_work) {
        for (const auto& entries : choices.set)
            dials_.push_back({&entries, &Step::set, subject.roles[entries[0].name]});
        for (const auto& entries : choices.stubs) dials_.push_back({&entries, &Step::stubs, Role::plain});
    }

    Explored explore() {
        while (goes_on() && !result_.failing) run();
        return result_;
    }

private:
    using Role = Subject::Role;

    /// Either is spent in a fraction of a second.
    static constexpr std::uint64_t usual_ticks = 1'000'000, usual_work = 20'000'000;

    /// One name that a run chooses values for.
    struct Dial {
        const std::vector<Entry>* entries;
        std::vector<Entry> Step::* list;
        Role role;
        std::vector<const Entry*> allowed;  ///< in this run
        std::uint32_t turns_once_in = 1;    ///< so many steps
    };

    [[nodiscard]] bool goes_on() const { return result_.ticks < most_ticks_ && work_ < most_work_; }

    void run() {
        random_ = Random::of(test_.seed, ++result_.runs, 1);
        // The agent's own seed comes first, so that a failure needs another only if it depends on its luck.
        const bool keeps_seed = result_.ticks < most_ticks_ / 4 && work_ < most_work_ / 4;
        const std::uint64_t seed = keeps_seed ? test_.seed : result_.runs;
        choose_habits();
        const std::size_t length = std::size_t{4} << random_.pick(8);
        steps_.resize(std::max(steps_.size(), length));
        Player* player = nullptr;
        for (std::size_t number = 0; number < length && goes_on(); ++number) {
            Step& step = steps_[number];
            choose_values(step, number == 0);
            if (number == 0) {
                player = &subject_.player_for(step);
                player->start(seed);
            }
            step.repeat = static_cast<std::uint32_t>(
                std::min<std::uint64_t>(choose_repeat(*player), most_ticks_ - result_.ticks));
            const std::uint64_t work_before = player->work();
            const bool has_missed = player->play(step, test_.always).has_value();
            result_.ticks += step.repeat;
            work_ += player->work() - work_before;
            if (!has_missed && is_over(player->state()) && random_.pick(4) == 0) return;
            if (!has_missed) continue;
            steps_.resize(number + 1);
            result_.failing = {test_.name, test_.spot, seed, test_.always, steps_};
            return;
        }
    }

    /// Whether the machine can do no more in that state, so that a run is worth only a few more steps.
    [[nodiscard]] bool is_over(const fsm::State& state) const {
        const fsm::Machine& machine = *subject_.machine;
        if (state.tree != nullptr || !state.transitions.empty()) return false;
        return machine.tried_in(static_cast<std::size_t>(&state - machine.states.data())).empty();
    }

    void choose_habits() {
        for (Dial& dial : dials_) {
            const bool allows_all = random_.pick(2) == 0;
            dial.allowed.clear();
            while (dial.allowed.empty()) {
                for (const Entry& entry : *dial.entries) {
                    if (allows_all || random_.pick(2) == 0) dial.allowed.push_back(&entry);
                }
            }
            dial.turns_once_in = std::array{1U, 2U, 6U, 24U}[random_.pick(4)];
        }
        waits_once_in_ = std::array{2U, 4U, 16U, 256U}[random_.pick(4)];
    }

    void choose_values(Step& step, bool is_first) {
        step.set.clear();
        step.stubs.clear();
        for (const Dial& dial : dials_) {
            // What happens just as a timer runs out is where mistakes hide, so even a slow name may turn then.
            const std::uint32_t turns_once_in = is_at_timer_ ? std::min(dial.turns_once_in, 4U) : dial.turns_once_in;
            const bool turns = is_first || (dial.role != Role::fixed && random_.pick(turns_once_in) == 0);
            if (!turns) continue;
            const Entry& entry = *dial.allowed[random_.pick(static_cast<std::uint32_t>(dial.allowed.size()))];
            (step.*dial.list).push_back({entry.name, entry.value});
        }
    }

    std::uint32_t choose_repeat(const Player& player) {
        // A longer timer is waited for less often, so that each costs as much.
        constexpr std::uint32_t fair_share = 20;
        is_at_timer_ = false;
        if (random_.pick(waits_once_in_) != 0) return random_.pick(4) == 0 ? 2 + random_.pick(3) : 1;
        const std::vector<std::uint32_t>& timers = timers_.of(player.state());
        const std::uint32_t ticks = timers[random_.pick(static_cast<std::uint32_t>(timers.size()))];
        if (random_.pick(ticks) >= fair_share) return 1;
        switch (random_.pick(4)) {
            case 0: return 1 + random_.pick(2 * ticks);
            case 1: return ticks + 2;
            default: break;
        }
        is_at_timer_ = true;
        return std::max(ticks + random_.pick(4), 3U) - 2;  // about when it runs out
    }

    Subject& subject_;
    const Case& test_;
    Timers timers_;
    std::uint64_t most_ticks_;
    std::uint64_t most_work_;
    std::uint64_t work_ = 0;
    std::vector<Dial> dials_;
    Explored result_;

    Random random_;
    std::uint32_t waits_once_in_ = 1;  ///< so many steps
    bool is_at_timer_ = false;
    std::vector<Step> steps_;  ///< of this run; kept between runs, so that playing allocates little
};

}  // namespace

Explored explore(Subject& subject, const Case& test) { return Explorer(subject, test, test.explore.value()).explore(); }

}  // namespace mazekit::aitest
