#include "mazekit/fsm/program.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "mazekit/bt/rules.hpp"
#include "mazekit/core/ranges.hpp"

namespace mazekit::fsm {

Program::Program(MachinePtr machine, Resolved resolved, const Registry& registry, expr::Scope& scope,
                 Findings& findings, const bt::CompileOptions& options)
    : machine_(std::move(machine)),
      resolved_(std::make_shared<Resolved>(std::move(resolved))),
      nodes_(1),
      is_observed_(options.observed || options.is_stubbed) {
    bool is_flat = machine_->events.empty() &&
                   !std::ranges::any_of(machine_->states, [](const State& state) { return state.parent.has_value(); });
    machine_->each_assignment([&](const Assignment&) { is_flat = false; });
    if (!is_flat)
        findings.add(rules::not_implemented, {machine_->source},
                     R"(nested states, events and "set" cannot be run yet)");
    const auto edges = [&](const std::vector<std::size_t>& transitions) {
        return collect(transitions, [&](std::size_t id) {
            const Transition& each = machine_->transitions[id];
            return Edge{{each.guard.text, each.guard.syntax, scope, each.guard.spot},
                        static_cast<std::uint32_t>(each.to + 1),
                        &each};
        });
    };
    any_ = edges(machine_->any);
    std::map<const bt::Tree*, bt::Program> compiled;
    for (const State& state : machine_->states) {
        Node& node = nodes_.emplace_back(Node{.edges = edges(state.transitions)});
        if (const auto code = registry.states.find(state.name); code != registry.states.end()) node.code = code->second;
        const bt::Tree* tree = resolved_->trees[nodes_.size() - 2];
        if (tree == nullptr) continue;
        node.tree = compiled.try_emplace(tree, *tree, registry, scope, findings, options).first->second;
        node.tree_at = state_size_;
        state_size_ += node.tree->state_size();
    }
    if (machine_->is_lone_tree) {
        lone_tree_ = nodes_.back().tree;
        return;
    }
    for (std::uint32_t number = 1; number < nodes_.size() && !is_observed_; ++number)
        nodes_[number].bands = find_bands(number);

    const auto provide_if_read = [&](std::string_view name) {
        return scope.find(name) ? std::optional(scope.provide(name)) : std::nullopt;
    };
    state_time_ = provide_if_read(state_time);
    succeeded_ = provide_if_read(succeeded);
    failed_ = provide_if_read(failed);
    reads_itself_ = state_time_ || succeeded_ || failed_;
    is_bare_ = !reads_itself_ && compiled.empty() && registry.states.empty();
}

template <class Test>
const Program::Edge* Program::find_edge(std::uint32_t number, Test test) const {
    for (const Edge& edge : any_) {
        if (edge.to != number && test(edge)) return &edge;
    }
    for (const Edge& edge : nodes_[number].edges) {
        if (test(edge)) return &edge;
    }
    return nullptr;
}

std::optional<Bands> Program::find_bands(std::uint32_t number) const {
    using expr::infinity;
    std::set<expr::Slot> slots;
    std::set<double> starts{-infinity};
    std::size_t edges = 0;
    const Edge* misfit = find_edge(number, [&](const Edge& edge) {
        const std::optional<expr::Interval>& interval = edge.guard.interval();
        if (!interval || ++edges > 2 * Bands::most) return true;
        slots.insert(interval->slot);
        starts.insert(interval->low);
        if (interval->high < infinity) starts.insert(std::nextafter(interval->high, infinity));
        return false;
    });
    if (misfit != nullptr || slots.size() != 1 || starts.size() > Bands::most) return std::nullopt;
    Bands bands{*slots.begin()};
    std::copy(std::next(starts.begin()), starts.end(), bands.starts.begin());
    std::ranges::transform(starts, bands.ways.begin(), [&](double start) {
        const Edge* open = find_edge(number, [&](const Edge& edge) { return edge.guard.interval()->has(start); });
        return Bands::Way{open != nullptr ? open->to : number, open != nullptr};
    });
    return bands;
}

const Program::Node& Program::try_each(std::uint8_t* memory, bt::Context& context) const {
    if (current(memory) == 0) change(static_cast<std::uint32_t>(machine_->initial + 1), memory, context);
    const Edge* open = find_edge(current(memory), [&](const Edge& edge) {
        const bool holds = edge.guard.holds(context.blackboard);
        if (is_observed_) observer(context).tried(*edge.transition, edge.guard, context.blackboard, holds);
        return holds;
    });
    return open != nullptr ? change(open->to, memory, context) : nodes_[current(memory)];
}

void Program::sense_self(const std::uint8_t* memory, const bt::Context& context) const {
    bt::Time entered = 0;
    std::memcpy(&entered, memory + entered_at, sizeof entered);
    const auto last_was = [&](bt::Status status) { return memory[last_status_at] == static_cast<int>(status) + 1; };
    if (state_time_) context.blackboard[*state_time_] = static_cast<double>(context.now - entered) / 1e6;
    if (succeeded_) context.blackboard[*succeeded_] = last_was(bt::Status::success);
    if (failed_) context.blackboard[*failed_] = last_was(bt::Status::failure);
}

const Program::Node& Program::change(std::uint32_t to, std::uint8_t* memory, bt::Context& context) const {
    const std::uint32_t from = current(memory);
    const Node& old = nodes_[from];
    if (old.tree) old.tree->halt(memory + old.tree_at, context);
    if (old.code.exit) old.code.exit(context);
    if (is_observed_ && from != 0) observer(context).exited(from - 1);

    std::memcpy(memory, &to, sizeof to);
    memory[last_status_at] = 0;
    std::memcpy(memory + entered_at, &context.now, sizeof context.now);
    if (reads_itself_) sense_self(memory, context);
    if (is_observed_) observer(context).entered(to - 1);
    if (nodes_[to].code.enter) nodes_[to].code.enter(context);
    return nodes_[to];
}

}  // namespace mazekit::fsm
