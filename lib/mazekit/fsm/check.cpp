#include "mazekit/fsm/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "mazekit/core/graph.hpp"
#include "mazekit/core/parallel.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/fsm/rules.hpp"
#include "mazekit/fsm/solver.hpp"

namespace mazekit::fsm {
namespace {

using Answer = Solver::Answer;
using Path = std::vector<const Transition*>;

class MachineCheck {
public:
    MachineCheck(const Machine& machine, Findings& findings)
        : machine_(machine), findings_(findings), solver_(machine) {}

    void check() {
        const std::vector<bool> reachable = find_reachable();
        for (std::size_t state = 0; state < reachable.size(); ++state) {
            if (reachable[state]) continue;
            findings_.add(
                rules::unreachable_state, machine_.states[state].spot,
                fmt::format("no transitions lead from {} to {}; add one or remove the state",
                            quote(machine_.states[machine_.initial].name), quote(machine_.states[state].name)));
        }
        for (const Transition& transition : machine_.transitions) check_alive(transition);
        std::vector<bool> in_a_cycle(reachable.size());
        for (std::size_t state = 0; state < reachable.size(); ++state) {
            if (reachable[state] && !in_a_cycle[state]) check_flip_flop(state, in_a_cycle);
        }
    }

private:
    [[nodiscard]] std::vector<bool> find_reachable() const {
        std::vector<bool> reachable(machine_.states.size());
        std::vector<std::size_t> pending{machine_.initial};
        for (const std::size_t id : machine_.any) pending.push_back(machine_.transitions[id].to);
        while (!pending.empty()) {
            const std::size_t state = pending.back();
            pending.pop_back();
            if (reachable[state]) continue;
            reachable[state] = true;
            for (const std::size_t id : machine_.states[state].transitions)
                pending.push_back(machine_.transitions[id].to);
        }
        return reachable;
    }

    /// Asks `visit` about each transition that the state tries, in order, until it gives an answer.
    template <class Visit>
    std::optional<Answer> each_tried(std::size_t state, Visit visit) {
        for (const auto* list : {&machine_.any, &machine_.states[state].transitions}) {
            for (const std::size_t id : *list) {
                const Transition& each = machine_.transitions[id];
                if (!each.from && each.to == state) continue;
                if (const std::optional<Answer> answer = visit(each)) return answer;
            }
        }
        return std::nullopt;
    }

    Answer can_be_taken(const Transition& wanted, std::size_t state) {
        return solver_.search([&] {
            const Answer own = solver_.guard(wanted, false);
            if (own == Answer::no || own == Answer::undecided) return own;
            const auto rival = [&](const Transition& each) -> std::optional<Answer> {
                if (&each == &wanted) return Answer::yes;
                const Answer earlier = each.when == wanted.when ? Answer::yes : solver_.guard(each, false);
                if (earlier == Answer::undecided) return earlier;
                return earlier == Answer::yes ? std::optional(Answer::no) : std::nullopt;
            };
            return each_tried(state, rival).value_or(Answer::no);
        });
    }

    void check_alive(const Transition& transition) {
        const std::size_t last = transition.from.value_or(machine_.states.size() - 1);
        for (std::size_t state = transition.from.value_or(0); state <= last; ++state) {
            if (can_be_taken(transition, state) != Answer::no) return;
        }
        const bool never_holds = solver_.search([&] { return solver_.guard(transition, false); }) == Answer::no;
        findings_.add(rules::dead_transition, transition.spot,
                      fmt::format("{} is never taken: {}", machine_.name_of(transition),
                                  never_holds ? quote(transition.when) + " can never hold; correct it"
                                              : "an earlier transition always wins; reorder or narrow them"));
    }

    /// Whether, under the chosen inputs, the machine goes from `start` through later states and back, one a tick.
    Answer comes_round(std::size_t start, Path& path) {
        path.clear();
        std::set<std::size_t> seen;
        for (std::size_t state = start; state >= start && seen.insert(state).second; state = path.back()->to) {
            const std::optional<Answer> taken = each_tried(state, [&](const Transition& each) -> std::optional<Answer> {
                const Answer holds = solver_.guard(each, true);
                if (holds == Answer::yes) path.push_back(&each);
                return holds == Answer::no ? std::nullopt : std::optional(holds);
            });
            if (taken != Answer::yes) return taken == Answer::undecided ? *taken : Answer::no;
        }
        return path.size() > 1 && path.back()->to == start ? Answer::yes : Answer::no;
    }

    /// Whether it takes just those transitions. Every guard is asked before another input is chosen, so that a wrong
    /// choice shows at once.
    Answer follows(const Path& path) {
        const Transition* undecided = nullptr;
        for (const Transition* wanted : path) {
            const auto check = [&](const Transition& each) -> std::optional<Answer> {
                const bool is_wanted = &each == wanted;
                const Answer holds = solver_.guard(each, true);
                if (holds != Answer::undecided && holds != (is_wanted ? Answer::yes : Answer::no)) return Answer::no;
                if (holds == Answer::undecided && (is_wanted || undecided == nullptr)) undecided = &each;
                return is_wanted ? std::optional(Answer::yes) : std::nullopt;
            };
            if (each_tried(*wanted->from, check) != Answer::yes) return Answer::no;
        }
        return undecided != nullptr ? solver_.guard(*undecided, true) : Answer::yes;
    }

    /// Where there are too many inputs to try every cycle, the usual one, there and straight back, can still be found.
    bool find_pair(std::size_t start, Path& path) {
        for (const std::size_t out : machine_.states[start].transitions) {
            const Transition& there = machine_.transitions[out];
            for (const std::size_t back : machine_.states[there.to].transitions) {
                if (there.to <= start || machine_.transitions[back].to != start || pairs_left_ == 0) continue;
                --pairs_left_;
                path = {&there, &machine_.transitions[back]};
                if (solver_.search([&] { return follows(path); }) == Answer::yes) return true;
            }
        }
        return false;
    }

    void check_flip_flop(std::size_t start, std::vector<bool>& in_a_cycle) {
        Path path;
        const Answer found = solver_.search([&] { return comes_round(start, path); });
        if (found == Answer::no || (found != Answer::yes && !find_pair(start, path))) return;
        Cycle cycle{{start}, 0};
        for (std::size_t i = 0; i + 1 < path.size(); ++i) cycle.nodes.push_back(path[i]->to);
        for (const std::size_t state : cycle.nodes) in_a_cycle[state] = true;
        findings_.add(rules::flip_flop, path.back()->spot,
                      fmt::format("with {}, the state changes on every tick: {}; leave a gap between these guards",
                                  solver_.witness().empty() ? "any input" : solver_.witness(),
                                  cycle.spell([&](std::size_t state) { return machine_.states[state].name; })));
    }

    const Machine& machine_;
    Findings& findings_;
    Solver solver_;
    std::size_t pairs_left_ = 10'000;
};

}  // namespace

void check_machine(const Machine& machine, Findings& findings) { MachineCheck(machine, findings).check(); }

std::vector<std::string> check_machine_files(const Selection& selection, bt::Workspace& workspace, unsigned jobs,
                                             Findings& findings) {
    std::vector<std::string> paths = find_files(selection, ".fsm.json", findings);
    parallel_for(paths.size(), jobs, findings, [&](std::size_t i, Findings& found) {
        if (const auto machine = read_machine(paths[i], workspace, found)) check_machine(*machine, found);
    });
    return paths;
}

}  // namespace mazekit::fsm
