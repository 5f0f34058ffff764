#include <algorithm>

#include "program_file.hpp"

namespace mazekit::runtime {
namespace {

// None of these can be reached by a file within mazekit's own limits, but for an agent's memory.
constexpr Index most_terms = 4096;
constexpr Index deepest_state = 256;
constexpr std::uint64_t most_memory = 64 << 20;

bool fits(Slice slice, std::size_t size) { return std::uint64_t{slice.first} + slice.count <= size; }

/// In bytes of its tree's memory.
std::uint64_t size_of(const Layout& layout, std::uint64_t children) {
    switch (layout.role) {
        case Role::plain:
        case Role::leaf:
        case Role::subtree: return 0;
        case Role::sequence:
        case Role::reactive: return sizeof(Index);
        case Role::parallel: return sizeof(Index) * (1 + children);
        case Role::random: return sizeof(Index) * (2 + children);
        case Role::loop: return sizeof(Index) * 2;
        case Role::cooldown: return layout.shared != none ? 0 : sizeof(Time);
        default: return sizeof(Time);
    }
}

class Validator {
public:
    explicit Validator(const Program& program) : program_(program) {}

    [[nodiscard]] bool all() const {
        const auto is_slot_or_none = [&](Slot slot) { return slot == none || is_slot(slot); };
        const auto is_slot = [&](Slot slot) { return this->is_slot(slot); };
        return !program_.texts.empty() && program_.texts[0].empty() && each(program_.names) &&
               std::ranges::all_of(program_.inputs, is_slot) && std::ranges::all_of(program_.events, is_slot) &&
               is_slot_or_none(program_.state_time) && is_slot_or_none(program_.succeeded) &&
               is_slot_or_none(program_.failed) && is_slot_or_none(program_.time) && each(program_.expressions) &&
               each(program_.ranges) && each(program_.assignments) && each(program_.trees) &&
               each(program_.transitions) && states() && each(program_.leaves) && each(program_.conditions) &&
               each(program_.services) && each(program_.parameters);
    }

private:
    template <class Row>
    [[nodiscard]] bool each(const std::vector<Row>& rows) const {
        return std::ranges::all_of(rows, [&](const Row& row) { return check(row); });
    }

    [[nodiscard]] bool is_slot(Slot slot) const { return slot < program_.names.size(); }

    [[nodiscard]] bool check(Value value) const {
        return !value.is_text() || value.text_index() < program_.texts.size();
    }

    [[nodiscard]] bool check(const Name& name) const { return check(name.initial); }
    [[nodiscard]] bool check(const Range& range) const { return is_slot(range.slot); }

    [[nodiscard]] bool check(const Call& call) const {
        return !call.types.empty() && std::ranges::all_of(call.properties, [&](const Call::Property& property) {
            return property.parameter == none || property.parameter < program_.parameters.size();
        });
    }

    [[nodiscard]] bool check(const Parameter& parameter) const {
        return is_slot(parameter.of_brain) && is_slot(parameter.of_agent) &&
               std::ranges::all_of(parameter.slots, [&](Slot slot) { return is_slot(slot); });
    }

    [[nodiscard]] bool check(const Assignment& assignment) const {
        return is_slot(assignment.slot) && assignment.expression < program_.expressions.size();
    }

    [[nodiscard]] bool check(const Expression& expression) const {
        const Slice slice = expression.terms;
        if (slice.count == 0 || slice.count > most_terms || !fits(slice, program_.terms.size())) return false;
        std::vector<Index> work(slice.count);  // the terms that evaluating each one visits
        for (Index index = 0; index < slice.count; ++index) {
            const Term& term = program_.terms[slice.first + index];
            if (term.op > Operator::logical_or || !check(term.value)) return false;
            if (term.op == Operator::name && !is_slot(term.left)) return false;
            const int operands = count_operands(term.op);
            if (operands > 0 && (term.left >= index || term.right >= index)) return false;
            work[index] = 1 + (operands > 0 ? work[term.left] : 0) + (operands > 1 ? work[term.right] : 0);
            if (work[index] > most_terms) return false;
        }
        return expression.range.slot == none || check(expression.range);
    }

    [[nodiscard]] bool check(const Transition& transition) const {
        return transition.to > 0 && transition.to < program_.states.size() && check(transition.guard) &&
               fits(transition.assignments, program_.assignments.size());
    }

    /// Where steps lead is checked as they run, since a saved agent can name one too.
    [[nodiscard]] bool check(const Tree& tree) const {
        const auto is_haltable = [&](const Haltable& each) {
            return each.running_at < tree.memory_size && (each.leaf == none || each.leaf < program_.leaves.size()) &&
                   (each.ready_at == none || std::uint64_t{each.ready_at} + sizeof(Time) <= tree.memory_size) &&
                   is_time(each.rest) && (each.rest_by == none || is_slot(each.rest_by)) &&
                   (each.shared == none || is_slot(each.shared));
        };
        return std::ranges::all_of(tree.haltables, is_haltable) && is_outline(tree.items) &&
               check(tree.items, tree.layouts, tree.memory_size) &&
               check(tree.items, tree.first_layouts, tree.first_memory_size) &&
               std::ranges::all_of(tree.steps, [&](const Step& step) { return check(step, tree); });
    }

    [[nodiscard]] bool check(const std::vector<Identity>& items, const std::vector<Layout>& layouts,
                             Index memory_size) const {
        if (layouts.size() != items.size()) return false;
        std::vector<std::uint64_t> children(items.size());
        for (const Identity& item : items) {
            if (item.kind == Identity::Kind::node && item.owner != none) ++children[item.owner];
        }
        for (Index item = 0; item < items.size(); ++item) {
            const Layout& layout = layouts[item];
            if (layout.role > Role::service || layout.at + size_of(layout, children[item]) > memory_size) return false;
            if (layout.running_at != none && layout.running_at >= memory_size) return false;
            if (layout.shared != none && !is_slot(layout.shared)) return false;
        }
        return true;
    }

    [[nodiscard]] bool check(const Step& step, const Tree& tree) const {
        const auto has_room = [&](std::uint64_t bytes) { return step.at + bytes <= tree.memory_size; };
        const auto is_below = [&](std::uint64_t end) { return static_cast<std::uint64_t>(step.value) < end; };
        switch (step.op) {
            case Op::test: return is_below(program_.expressions.size());
            case Op::test_ranges: return fits({step.at, ranges_at_once}, program_.ranges.size());
            case Op::is_set: return is_slot(step.at);
            case Op::chance: return true;
            case Op::condition: return is_below(program_.conditions.size());
            case Op::is_due: return has_room(sizeof(Time));
            case Op::is_equal:
            case Op::is_above:
            case Op::count_down:
            case Op::set_word:
            case Op::jump: return has_room(sizeof(std::uint32_t));
            case Op::start_leaf:
            case Op::resume_leaf: return has_room(1) && is_below(program_.leaves.size());
            case Op::service: return is_below(program_.services.size());
            case Op::assign: return is_slot(step.at) && is_below(program_.expressions.size());
            case Op::set_due: return has_room(sizeof(Time)) && is_time(step.value);
            case Op::set_flag: return has_room(1);
            case Op::set_due_by: return has_room(sizeof(Time)) && is_below(program_.names.size());
            case Op::set_word_by: return has_room(sizeof(std::uint32_t)) && is_below(program_.names.size());
            case Op::chance_by: return is_below(program_.names.size());
            // Each child has a step of its own, so a short file cannot ask for a long shuffle.
            case Op::shuffle:
            case Op::jump_to_drawn:
                return is_below(tree.steps.size()) &&
                       has_room(sizeof(std::uint32_t) * static_cast<std::uint64_t>(step.value + 1));
            case Op::halt: return is_below(tree.haltables.size() + 1) && step.at <= step.value;
            case Op::finish: return is_below(3);
            case Op::is_rested: return is_slot(step.at);
            case Op::rest_by: return is_slot(step.at) && is_below(program_.names.size());
            case Op::rest: return is_slot(step.at) && is_time(step.value);
            case Op::shuffle_by_weight:
                return is_below(tree.weights.size()) && tree.weights[step.value].size() <= most_weights &&
                       has_room(sizeof(std::uint32_t) * (tree.weights[step.value].size() + 1));
            default: return false;
        }
    }

    [[nodiscard]] bool states() const {
        const std::vector<State>& states = program_.states;
        if (states.empty() || states[0].parent != none) return false;
        std::vector<Index> depths(states.size());
        std::uint64_t memory = 0;
        for (Index index = 0; index < states.size(); ++index) {
            const State& state = states[index];
            if (index > 0) {
                if (state.parent >= index || states[state.parent].initial == none) return false;
                depths[index] = depths[state.parent] + 1;
            }
            if (state.initial != none && (state.initial >= states.size() || states[state.initial].parent != index))
                return false;
            if (state.tree != none && (state.tree >= program_.trees.size() || state.initial != none)) return false;
            if (state.tree != none) memory += program_.trees[state.tree].memory_size;
            if (depths[index] > deepest_state || memory > most_memory ||
                !fits(state.transitions, program_.transitions.size()) ||
                !fits(state.assignments, program_.assignments.size())) {
                return false;
            }
        }
        return true;
    }

    const Program& program_;
};

}  // namespace

bool is_valid(const Program& program) { return Validator(program).all(); }

}  // namespace mazekit::runtime
