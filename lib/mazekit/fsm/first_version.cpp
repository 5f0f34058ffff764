// These lists are version 1's, and never change.
#include "mazekit/fsm/first_version.hpp"

#include "mazekit/runtime/bytes.hpp"

namespace mazekit::fsm {
namespace {

struct FirstBrain {
    runtime::Program program;
};

void fields(runtime::Writer& io, FirstBrain& brain) {
    const auto list = [&](auto& rows, auto write) {
        auto count = static_cast<runtime::Index>(rows.size());
        io(count);
        for (auto& row : rows) write(row);
    };
    const auto slice = [&](runtime::Slice& each) { io(each.first, each.count); };
    const auto range = [&](runtime::Range& each) { io(each.slot, each.low, each.width); };
    const auto expression = [&](runtime::Expression& each) {
        slice(each.terms);
        range(each.range);
    };
    const auto call = [&](runtime::Call& each) {
        io(each.types, each.label);
        list(each.properties, [&](auto& property) { io(property.name, property.value, property.text); });
    };

    runtime::Program& program = brain.program;
    list(program.names, [&](auto& name) { io(name.text, name.initial); });
    io(program.texts, program.inputs, program.events, program.state_time, program.succeeded, program.failed);
    list(program.terms, [&](auto& term) { io(term.op, term.left, term.right, term.value); });
    list(program.expressions, expression);
    list(program.ranges, range);
    list(program.assignments, [&](auto& each) { io(each.slot, each.expression); });
    list(program.states, [&](auto& state) {
        io(state.name, state.parent, state.initial, state.has_history, state.tree);
        slice(state.transitions);
        slice(state.assignments);
    });
    list(program.transitions, [&](auto& each) {
        io(each.to, each.is_any);
        expression(each.guard);
        slice(each.assignments);
    });
    list(program.trees, [&](auto& tree) {
        list(tree.steps,
             [&](auto& step) { io(step.op, step.at, step.value, step.next[0], step.next[1], step.next[2]); });
        list(tree.haltables, [&](auto& each) { io(each.running_at, each.leaf, each.ready_at, each.rest); });
        io(tree.enter, tree.resume, tree.memory_size);
    });
    for (auto* calls : {&program.leaves, &program.conditions, &program.services}) list(*calls, call);
}

}  // namespace

void add_first_version(runtime::Program first, runtime::Program& program) {
    for (std::size_t state = 0; state < program.states.size(); ++state) {
        if (program.states[state].tree == runtime::none) continue;
        const runtime::Tree& then = first.trees[first.states[state].tree];
        runtime::Tree& now = program.trees[program.states[state].tree];
        now.first_layouts = then.layouts;
        now.first_memory_size = then.memory_size;
    }
    FirstBrain brain{std::move(first)};
    program.first_fingerprint = runtime::checksum(runtime::Writer::write({"mazekit brain\n", 1}, brain));
}

}  // namespace mazekit::fsm
