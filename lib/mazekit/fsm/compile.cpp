#include "mazekit/fsm/compile.hpp"

#include <map>

#include "mazekit/core/error.hpp"
#include "mazekit/fsm/first_version.hpp"
#include "mazekit/fsm/names.hpp"
#include "mazekit/runtime/program_file.hpp"

namespace mazekit::fsm {
namespace {

using runtime::Index;
using runtime::none;
using runtime::Slice;

class MachineCompiler {
public:
    MachineCompiler(const Machine& machine, bt::Compilation& out) : machine_(machine), out_(out) {}

    void compile(const bt::Properties& settings) {
        const Resolved resolved = machine_.resolve(settings, out_.findings, out_.sets_parameters);
        if (out_.findings.errors() > 0) return;
        declare_names(resolved.params());
        if (out_.sets_parameters) declare_parameters(resolved);
        for (const Transition& each : machine_.transitions) add_expression(each.guard);
        if (machine_.is_lone_tree) {
            program_.states.push_back({.tree = add_tree(resolved.trees[0])});
            infer_inputs();
        } else {
            add_states(resolved);
            program_.state_time = provide_if_read(state_time);
            program_.succeeded = provide_if_read(succeeded);
            program_.failed = provide_if_read(failed);
        }
        if (out_.scope.find(clock_time) && tells_time(machine_)) program_.time = *out_.scope.find(clock_time);
        list_names(resolved.params());
        out_.code.states.resize(program_.states.size());
    }

private:
    /// In a test, the parameters are ordinary names, so that a step can set them.
    void declare_names(const bt::Properties& params) {
        const auto declare = [&](const std::string& name) { return out_.scope.read(name, {}, -expr::infinity); };
        for (const std::string& input : machine_.inputs) program_.inputs.push_back(declare(input));
        for (const std::string& event : machine_.events) program_.events.push_back(declare(event));
        for (const bt::Property& param : params) {
            if (out_.options.is_stubbed) {
                out_.scope.provide(param.name);
            } else {
                out_.scope.constants[param.name] = param.value;
            }
        }
    }

    void declare_parameters(const Resolved& resolved) {
        out_.parameters.declare(machine_.settable(), resolved.params());
        for (const bt::Tree* tree : with_subtrees(resolved.trees))
            bt::Item::each(tree->root, [&](const bt::Item& item) { out_.parameters.note_uses(item); });
    }

    Index add_expression(const expr::Formula& formula) {
        return out_.add(out_.parameters.expression(formula, {}, out_.scope));
    }

    /// A lone tree declares none, so they are the names that it reads and never writes.
    void infer_inputs() {
        for (expr::Slot slot = 0; slot < out_.scope.names().size(); ++slot) {
            if (!out_.scope.names()[slot].is_written) program_.inputs.push_back(slot);
        }
    }

    void list_names(const bt::Properties& params) {
        out_.parameters.finish(out_.scope, program_);
        for (const bt::Property& param : params) {
            if (const auto slot = out_.scope.find(param.name))
                program_.names[*slot].initial = out_.scope.value_of(param.value);
        }
        program_.texts = out_.scope.texts();
    }

    void add_states(const Resolved& resolved) {
        program_.states.push_back({.initial = in_program(machine_.initial),
                                   .transitions = add_transitions(machine_.listed_by(std::nullopt)),
                                   .assignments = add_assignments(machine_.set)});
        for (std::size_t index = 0; index < machine_.states.size(); ++index) {
            const State& state = machine_.states[index];
            program_.states.push_back({.name = state.name,
                                       .parent = state.parent ? in_program(*state.parent) : 0,
                                       .initial = state.initial ? in_program(*state.initial) : none,
                                       .has_history = state.has_history,
                                       .tree = add_tree(resolved.trees[index]),
                                       .transitions = add_transitions(machine_.listed_by(index)),
                                       .assignments = add_assignments(state.set)});
        }
    }

    /// States that run the same tree share its steps, and each has its own memory.
    Index add_tree(const bt::Tree* tree) {
        if (tree == nullptr) return none;
        const auto [entry, is_new] = trees_.try_emplace(tree);
        if (is_new) entry->second = out_.add(*tree);
        return entry->second;
    }

    Slice add_transitions(const std::vector<std::size_t>& ids) {
        const Slice slice{static_cast<Index>(program_.transitions.size()), static_cast<Index>(ids.size())};
        for (const std::size_t id : ids) {
            const Transition& each = machine_.transitions[id];
            program_.transitions.push_back({in_program(each.to), each.is_any, program_.expressions[id],
                                            add_assignments(each.set), static_cast<Index>(id)});
        }
        return slice;
    }

    Slice add_assignments(const std::vector<Assignment>& set) {
        const Slice slice{static_cast<Index>(program_.assignments.size()), static_cast<Index>(set.size())};
        for (const Assignment& each : set)
            program_.assignments.push_back({out_.scope.provide(each.name), add_expression(each.value)});
        return slice;
    }

    expr::Slot provide_if_read(std::string_view name) {
        return out_.scope.find(name) ? out_.scope.provide(name) : none;
    }

    const Machine& machine_;
    bt::Compilation& out_;
    runtime::Program& program_ = out_.program;
    std::map<const bt::Tree*, Index> trees_;
};

}  // namespace

void compile(const Machine& machine, const bt::Properties& settings, bt::Compilation& out) {
    MachineCompiler(machine, out).compile(settings);
}

std::string compile_to_file(const Machine& machine, const bt::Properties& settings) {
    const bt::Registry no_code;
    const bt::CompileOptions options{.for_file = true};
    Findings findings;
    bt::Compilation out{no_code, options, findings};
    compile(machine, settings, out);
    throw_if_errors(findings);
    bt::Compilation first{.registry = no_code, .options = options, .findings = findings, .sets_parameters = false};
    compile(machine, settings, first);
    throw_if_errors(findings);
    add_first_version(std::move(first.program), out.program);
    if (!is_valid(out.program))
        findings.add(rules::too_large, {machine.source}, "an agent of this brain would be over the limit of 64 MiB");
    throw_if_errors(findings);
    return write_program(std::move(out.program));
}

}  // namespace mazekit::fsm
