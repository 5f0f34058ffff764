#include "program_file.hpp"

#include "bytes.hpp"

namespace mazekit::runtime {

// Any change to these lists, or to what a step does, needs a new version.
constexpr Format brain_format{"mazekit brain\n", 2};

void fields(auto& io, Slice& slice) { io(slice.first, slice.count); }
void fields(auto& io, Name& name) { io(name.text, name.initial); }
void fields(auto& io, Term& term) { io(term.op, term.left, term.right, term.value); }
void fields(auto& io, Range& range) { io(range.slot, range.low, range.width); }
void fields(auto& io, Expression& expression) { io(expression.terms, expression.range); }
void fields(auto& io, Assignment& assignment) { io(assignment.slot, assignment.expression); }
void fields(auto& io, Step& step) { io(step.op, step.at, step.value, step.next[0], step.next[1], step.next[2]); }
void fields(auto& io, Haltable& each) {
    io(each.running_at, each.leaf, each.ready_at, each.rest, each.rest_by, each.shared);
}
void fields(auto& io, Transition& each) { io(each.to, each.is_any, each.guard, each.assignments); }
void fields(auto& io, Call::Property& property) {
    io(property.name, property.value, property.text, property.parameter);
}
void fields(auto& io, Setting& setting) { io(setting.value, setting.text); }
void fields(auto& io, Call& call) { io(call.types, call.label, call.properties); }

void fields(auto& io, Layout& each) {
    io(each.role, each.at, each.running_at, each.shared, each.rounds, each.enter, each.resume, each.skip, each.draw);
}

void fields(auto& io, Tree& tree) {
    io(tree.steps, tree.haltables, tree.enter, tree.resume, tree.memory_size, tree.weights, tree.items, tree.layouts);
    io(tree.first_layouts, tree.first_memory_size);
}

void fields(auto& io, State& state) {
    io(state.name, state.parent, state.initial, state.has_history, state.tree, state.transitions, state.assignments);
}

void fields(auto& io, Parameter& each) {
    io(each.name, each.why_fixed, each.read_once, each.demand, each.kind, each.least, each.most, each.is_whole);
    io(each.choices, each.slots, each.of_brain, each.of_agent);
}

void fields(auto& io, Program& program) {
    io(program.names, program.texts, program.inputs, program.events);
    io(program.state_time, program.succeeded, program.failed, program.time, program.first_fingerprint);
    io(program.terms, program.expressions, program.ranges, program.assignments);
    io(program.states, program.transitions, program.trees);
    io(program.leaves, program.conditions, program.services, program.parameters);
}

std::string write_program(Program program) { return Writer::write(brain_format, program); }

const char* read_program(std::string_view bytes, Program& program) {
    const Reader::Result result = Reader::read(brain_format, bytes, program);
    if (result == Reader::Result::other_kind) return "this is not a compiled brain; make one with mazekit-tree compile";
    if (result == Reader::Result::other_version)
        return "this brain is from another version of mazekit; compile it again with this runtime's version";
    if (result == Reader::Result::damaged || !is_valid(program)) return "this brain is damaged; compile it again";
    return nullptr;
}

}  // namespace mazekit::runtime
