#include "mazekit/bt/compile.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <ranges>
#include <utility>

#include "mazekit/bt/assembler.hpp"
#include "mazekit/bt/identity.hpp"
#include "mazekit/bt/rules.hpp"
#include "mazekit/bt/weights.hpp"
#include "mazekit/core/json.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/runtime/observer.hpp"

namespace mazekit::bt {
namespace {

using runtime::Index;
using runtime::none;
using runtime::Op;
using runtime::Role;
using Label = Assembler::Label;
using Mark = Assembler::Mark;
using Event = runtime::Observer::Event;

constexpr std::size_t word = sizeof(std::uint32_t);

/// How a part of the tree joins the rest. It promises `enter` and `resume`, and leaves by one of the other three.
/// Entering sets up all of a part's state, so finishing and halting need not clear any.
struct Ports {
    Label enter;
    Label resume;
    Label success;
    Label failure;
    Label running;

    [[nodiscard]] Ports mirrored(bool mirror = true) const {
        return mirror ? Ports{enter, resume, failure, success, running} : *this;
    }
};

/// The type and all its bases, in the order in which they are looked to for code.
std::vector<std::string> lineage_of(const Item& item) {
    const std::vector<Type>& types = (*item.tree->types)[static_cast<int>(item.kind)];
    std::vector<const Type*> lineage{item.definition};
    for (std::size_t next = 0; next < lineage.size(); ++next) {
        for (const std::size_t base : lineage[next]->implementation.bases | std::views::reverse) {
            if (!contains(lineage, &types[base])) lineage.push_back(&types[base]);
        }
    }
    return collect(lineage, &Type::name);
}

runtime::Call describe_call(const Item& item, const ParameterTable& parameters) {
    const auto describe = [&](const Property* property) -> runtime::Call::Property {
        const expr::Literal& value = property->value;
        const Index parameter = parameters.index_of(*property);
        if (value.is_number()) return {property->name, value.number(), {}, parameter};
        if (value.is_boolean()) return {property->name, value.boolean(), {}, parameter};
        return {property->name, expr::Value::of_text(0), value.is_text() ? value.text() : to_text(value.json()),
                parameter};
    };
    return {lineage_of(item), item.title(), collect(item.all_properties(), describe)};
}

/// Lays down a tree's steps. leaf(), composite() and decorator() know every built-in, and the longer ones have
/// functions of their own names. Each takes the ports that the item must join, and a decorator gives the ports of what
/// is inside it.
class TreeCompiler {
public:
    explicit TreeCompiler(Compilation& compilation) : compilation_(compilation) {}

    runtime::Tree compile(const Item& root) {
        const auto finish = [&](Status status) { return out_.add({Op::finish, 0, static_cast<int>(status)}, {}); };
        // In this order on every compiler, as a call's arguments would not be.
        const Label running = finish(Status::running);
        const Label failure = finish(Status::failure);
        const Ports ports = inside(finish(Status::success), failure, running);
        for (tasks_.push_back({&root, ports}); !tasks_.empty();) {
            const Task task = tasks_.back();
            tasks_.pop_back();
            const std::size_t older = tasks_.size();
            if (task.node != nullptr) {
                node(task);
                for (Task& child : tasks_ | std::views::drop(older)) child.owner = item_;
            } else {
                out_.place(task.mark);
            }
            std::reverse(tasks_.begin() + static_cast<std::ptrdiff_t>(older), tasks_.end());
        }
        return out_.link(ports.enter, ports.resume, compilation_.program);
    }

private:
    /// A node to compile, or else a mark to place. They are done in the tree's order.
    struct Task {
        const Item* node;
        Ports ports;
        Mark mark = 0;
        Label skip = none;
        Index owner = none;  ///< in the outline
    };

    void node(const Task& task) {
        const Item& item = *task.node;
        Ports ports = task.ports;
        end_ = out_.mark();
        const Index own = out_.outline(identity_of(item, task.owner));
        out_.layout(own) = {.enter = ports.enter, .resume = ports.resume, .skip = task.skip};
        for (const Item& each : item.decorators) {
            item_ = out_.outline(identity_of(each, own));
            ports = decorator(each, observed(each, ports, false));
        }
        for (const Item& each : item.services) {
            item_ = out_.outline(identity_of(each, own));
            ports = service(each, ports);
        }
        item_ = own;
        if (!is_composite(item.built_in())) {
            leaf(item, observed(item, ports, true));
        } else if (options_.is_stubbed && item.children.empty() && options_.is_stubbed(item)) {
            leaf_while_stubbed(item, ports);
        } else {
            composite(item, observed(item, ports, false));
        }
        tasks_.push_back({nullptr, {}, end_});
    }

    void leaf_while_stubbed(const Item& item, const Ports& ports) {
        const Index cursor = out_.reserve(word);
        Ports as_leaf = inside(ports.success, ports.failure, 0), whole = inside(ports.success, ports.failure, 0);
        const Label stubbed = halting(as_leaf.enter);
        const auto unless_stubbed = [&](Label own) { return stubbable(item, own, stubbed, stubbed, stubbed); };
        as_leaf.running = out_.remember(cursor, as_leaf.resume, ports.running);
        whole.running = out_.remember(cursor, unless_stubbed(whole.resume), ports.running);
        join(ports, {.resume = out_.add({Op::jump, cursor}, {}), .enter = unless_stubbed(whole.enter)});
        leaf(item, observed(item, as_leaf, true));
        composite(item, observed(item, whole, false));
        layout().role = Role::plain;  // A game never has it running, so there is nothing to restore.
    }

    void composite(const Item& item, const Ports& ports) {
        switch (item.built_in()) {
            case BuiltIn::sequence: return sequence(item, ports, false);
            case BuiltIn::selector: return sequence(item, ports.mirrored(), true);
            case BuiltIn::reactive_sequence: return reactive_sequence(item, ports, false);
            case BuiltIn::reactive_selector: return reactive_sequence(item, ports.mirrored(), true);
            case BuiltIn::random_selector: return random_selector(item, ports);
            case BuiltIn::subtree: layout().role = Role::subtree; return tasks_.push_back({&item.subtree->root, ports});
            default: break;
        }
        const bool needs_one = arguments(item).requires_one;
        parallel(item, ports.mirrored(needs_one), needs_one);
    }

    /// With `mirror`, and mirrored ports, each of these is its own mirror image: a sequence becomes a selector.
    void sequence(const Item& item, const Ports& ports, bool mirror) {
        const Index cursor = reserve_as(Role::sequence, word);
        out_.keep(ports.resume, out_.add({Op::jump, cursor}, {}));
        Label enter = ports.enter;
        for (const Item& child : item.children) {
            const Label next = out_.promise(), resume = out_.promise();
            const Label running = out_.remember(cursor, resume, ports.running);
            tasks_.push_back(
                {&child, Ports{std::exchange(enter, next), resume, next, ports.failure, running}.mirrored(mirror)});
        }
        out_.keep(enter, ports.success);
    }

    void reactive_sequence(const Item& item, const Ports& ports, bool mirror) {
        const Index was_running = reserve_as(Role::reactive, word);  // that child's number, from 1
        out_.keep(ports.enter, out_.add({Op::set_word, was_running}, {ports.resume}));
        Label turn = ports.resume;
        for (std::uint32_t number = 1; number <= item.children.size(); ++number) {
            const Mark later = out_.mark();
            const auto halting_later = [&](Label next) {
                return out_.add({Op::is_above, was_running, number}, {out_.halt(later, end_, next), next});
            };
            const Label running = halting_later(out_.add({Op::set_word, was_running, number}, {ports.running}));
            const Ports child = inside(out_.promise(), halting_later(ports.failure), running);
            out_.keep(std::exchange(turn, child.success),
                      out_.add({Op::is_equal, was_running, number}, {child.resume, child.enter}));
            tasks_.push_back({&item.children[number - 1], child.mirrored(mirror)});
            tasks_.push_back({nullptr, {}, later});
        }
        out_.keep(turn, ports.success);
    }

    void parallel(const Item& item, const Ports& ports, bool mirror) {
        const Index unfinished = reserve_as(Role::parallel, word);
        const Label failure = halting(ports.failure);
        Label enter = item.children.empty() ? ports.success : ports.resume;
        Label turn = ports.resume;
        for (const Item& each : item.children) {
            const Index cursor = out_.reserve(word);
            const Label next = out_.promise();
            const Label done = out_.add({Op::count_down, unfinished}, {ports.success, next});
            Ports child = inside(out_.remember(cursor, next, done), failure, 0);
            child.running = out_.remember(cursor, child.resume, next);
            enter = out_.remember(cursor, child.enter, enter);
            out_.keep(std::exchange(turn, next), out_.add({Op::jump, cursor}, {}));
            tasks_.push_back({.node = &each, .ports = child.mirrored(mirror), .skip = next});
        }
        out_.keep(turn, ports.running);
        out_.keep(ports.enter, out_.add({Op::set_word, unfinished, std::ssize(item.children)}, {enter}));
    }

    void random_selector(const Item& item, const Ports& ports) {
        const Index cursor = reserve_as(Role::random, word), order = out_.reserve(word);
        const Label draw = out_.add({Op::jump_to_drawn, order, std::ssize(item.children)}, {ports.failure});
        layout().draw = draw;
        const std::vector<double> weights = weights_of(item, findings_);
        Label enter = weights.empty() ? out_.add({Op::shuffle, order, std::ssize(item.children)}, {draw})
                                      : out_.add({Op::shuffle_by_weight, order, out_.add_weights(weights)}, {draw});
        for (const Item& each : item.children) {
            Ports child = inside(ports.success, draw, 0);
            child.running = out_.remember(cursor, child.resume, ports.running);
            enter = out_.remember(out_.reserve(word), child.enter, enter);
            tasks_.push_back({&each, child});
        }
        join(ports, {.resume = out_.add({Op::jump, cursor}, {}), .enter = enter});
    }

    void leaf(const Item& item, Ports ports) {
        const bool is_games = has_games_code(item) && item.children.empty();
        const Index own = is_games ? add_call(item, registry_.leaves, program_.leaves, code_.leaves) : none;
        const Index running_at = is_games || is_observed() ? out_.reserve(1) : 0;
        if (is_games || is_observed()) out_.add({running_at, own, is_observed() ? static_cast<Index>(item.id) : none});
        if (is_games || is_observed()) layout().running_at = running_at;
        if (item.built_in() == BuiltIn::none) layout().role = Role::leaf;
        if (is_games) {
            const auto ticking = [&](Op op) {
                const Label tick = out_.add({op, running_at, own}, {ports.success, ports.failure, ports.running});
                return stubbable(item, tick, ports.success, ports.failure, ports.running);
            };
            return join(ports, {.resume = ticking(Op::resume_leaf), .enter = ticking(Op::start_leaf)});
        }
        if (is_observed()) ports = flagging(running_at, ports);

        Label enter = ports.resume;
        std::optional<Label> tick;
        if (item.built_in() == BuiltIn::wait) {
            const Index due = reserve_as(Role::wait, sizeof(Time));
            enter = out_.add(set_due(item, due), {enter});
            tick = out_.add({Op::is_due, due}, {ports.success, ports.running});
        } else if (item.built_in() == BuiltIn::succeed) {
            tick = ports.success;
        } else if (item.built_in() == BuiltIn::fail) {
            tick = ports.failure;
        } else if (item.built_in() == BuiltIn::check) {
            tick = guard(item, ports.success, ports.failure);
        } else if (item.built_in() == BuiltIn::set_value) {
            tick = assignment(item, ports.success);
        }
        join(ports, {.resume = stubbable(item, tick, ports.success, ports.failure, ports.running), .enter = enter});
    }

    Ports decorator(const Item& item, const Ports& ports) {
        switch (item.built_in()) {
            case BuiltIn::invert: return ports.mirrored();
            case BuiltIn::success: return {ports.enter, ports.resume, ports.success, ports.success, ports.running};
            case BuiltIn::failure: return {ports.enter, ports.resume, ports.failure, ports.failure, ports.running};
            case BuiltIn::loop: return loop(item, ports);
            case BuiltIn::retry: return loop(item, ports.mirrored()).mirrored();
            case BuiltIn::time_limit: return time_limit(item, ports);
            case BuiltIn::random_weight: return random_weight(item, ports);
            default: return condition(item, ports);
        }
    }

    /// The RandomSelector reads the weight. All that is left to do here is to keep out what has none.
    Ports random_weight(const Item& item, const Ports& ports) {
        if (arguments(item).weight > 0) return ports;
        const Ports inner = inside(ports.success, ports.failure, ports.running);
        join(ports, {.resume = inner.resume, .enter = ports.failure});
        return inner;
    }

    Ports loop(const Item& item, const Ports& ports) {
        const std::int64_t count = arguments(item).count;
        const Index left = reserve_as(Role::loop, word), cursor = out_.reserve(word);
        Ports inner = inside(0, ports.failure, 0);
        layout().rounds = static_cast<Index>(count);
        layout().enter = inner.enter;
        layout().resume = inner.resume;
        const Label again = out_.remember(cursor, inner.enter, ports.running);
        inner.success = count == 0 ? again : out_.add({Op::count_down, left}, {ports.success, again});
        inner.running = out_.remember(cursor, inner.resume, ports.running);
        runtime::Step start{Op::set_word, left, count};
        if (const Index slot = parameter(item, "Count"); slot != none) {
            start = {Op::set_word_by, left, slot};
            layout().rounds_by = slot;
            const Label counting = out_.add({Op::count_down, left}, {ports.success, again});
            inner.success = out_.add({Op::is_equal, left, 0}, {again, counting});
        }
        join(ports, {.resume = out_.add({Op::jump, cursor}, {}), .enter = out_.add(start, {inner.enter})});
        return inner;
    }

    Ports time_limit(const Item& item, const Ports& ports) {
        const Index due = reserve_as(Role::time_limit, sizeof(Time));
        const Ports inner = inside(ports.success, ports.failure, ports.running);
        join(ports, {.resume = out_.add({Op::is_due, due}, {halting(ports.failure), inner.resume}),
                     .enter = out_.add(set_due(item, due), {inner.enter})});
        return inner;
    }

    Ports condition(const Item& item, const Ports& ports) {
        const Label cut_short = halting(ports.failure);
        Ports inner = inside(ports.success, ports.failure, ports.running);
        Index operand = none;  // a Cooldown's time, or the game's condition
        if (item.built_in() == BuiltIn::cooldown) {
            const std::string name = arguments(item).name;
            operand = reserve_as(Role::cooldown, name.empty() ? sizeof(Time) : 0);
            if (!name.empty())
                operand = layout().shared = compilation_.scope.provide(std::string(runtime::cooldown_prefix) + name);
            inner = cooldown(item, operand, inner);
        } else if (has_games_code(item)) {
            operand = add_call(item, registry_.conditions, program_.conditions, code_.conditions);
        }
        const auto test = [&](Label pass, Label fail) {
            if (item.is_inverted) std::swap(pass, fail);
            return stubbable(item, own_test(item, operand, pass, fail), pass, fail, pass);
        };
        join(ports, {.resume = item.is_periodic ? test(inner.resume, cut_short) : inner.resume,
                     .enter = test(inner.enter, ports.failure)});
        return inner;
    }

    /// Sets its time, which is at `ready_at` in memory or on the blackboard, when what is inside finishes or is halted.
    Ports cooldown(const Item& item, Index ready_at, Ports ports) {
        const Time rest = duration_of(arguments(item).seconds);
        const Index shared = layout().shared;
        runtime::Step start = set_due(item, ready_at);
        if (shared != none) start.op = start.op == Op::set_due ? Op::rest : Op::rest_by;
        ports.success = out_.add(start, {ports.success});
        ports.failure = out_.add(start, {ports.failure});
        const Index running_at = layout().running_at = out_.reserve(1);
        out_.add({.running_at = running_at,
                  .ready_at = shared != none ? none : ready_at,
                  .rest = rest,
                  .rest_by = parameter(item, "Seconds"),
                  .shared = shared});
        return flagging(running_at, ports);
    }

    std::optional<Label> own_test(const Item& item, Index operand, Label pass, Label fail) {
        switch (item.built_in()) {
            case BuiltIn::condition: return guard(item, pass, fail);
            case BuiltIn::is_set: return out_.add({Op::is_set, bind(item).reads("Field")}, {pass, fail});
            case BuiltIn::cooldown:
                return out_.add({layout().shared != none ? Op::is_rested : Op::is_due, operand}, {pass, fail});
            case BuiltIn::random_chance:
                if (const Index slot = parameter(item, "Probability"); slot != none)
                    return out_.add({Op::chance_by, 0, slot}, {pass, fail});
                return out_.add({Op::chance, 0, std::bit_cast<std::int64_t>(arguments(item).probability)},
                                {pass, fail});
            default: break;
        }
        if (operand == none) return std::nullopt;
        return out_.add({Op::condition, 0, operand}, {pass, fail});
    }

    Ports service(const Item& item, const Ports& ports) {
        const Ports inner = inside(ports.success, ports.failure, ports.running);
        const Index due = reserve_as(Role::service, sizeof(Time));
        Index own = none;
        if (has_games_code(item)) {
            own = add_call(item, registry_.services, program_.services, code_.services);
        } else if (item.built_in() == BuiltIn::none && !options_.is_stubbed) {
            report_missing(item);
        }
        const auto if_due = [&](Label next) {
            Label run = out_.add({Op::set_due, due, duration_of(item.period_seconds)}, {next});
            if (own != none) run = out_.add({Op::service, 0, own}, {run});
            if (item.built_in() == BuiltIn::set_value) run = assignment(item, run);
            return out_.add({Op::is_due, due}, {note(item, Event::entered, false, run), next});
        };
        join(ports,
             {.resume = if_due(inner.resume),
              .enter = out_.add({Op::set_due, due, duration_of(item.first_tick_seconds)}, {if_due(inner.enter)})});
        return inner;
    }

    Label guard(const Item& item, Label pass, Label fail) {
        const Index expression = add_expression(item);
        const Label test = out_.add({Op::test, 0, expression}, {pass, fail});
        return is_observed() ? out_.add({Op::note_test, 0, expression}, {test}) : test;
    }

    Label assignment(const Item& item, Label next) {
        const Index value = add_expression(item);
        return out_.add({Op::assign, bind(item).writes("Field"), value}, {next});
    }

    Index add_expression(const Item& item) {
        expr::Scope& scope = compilation_.scope;
        const expr::Formula formula = arguments(item).expression;
        // Where it is just "{{ Damage }}", and that is a number or a truth, it reads the parameter.
        const Property* whole = item.property("Expression");
        const Index slot = whole != nullptr && !whole->value.is_text() ? parameter(item, "Expression") : none;
        if (slot == none)
            return compilation_.add(compilation_.parameters.expression(formula, item.tree->params, scope));
        expr::Formula name{whole->parameter, expr::parse("name"), formula.spot};
        name.syntax.names[0] = name.text;
        return compilation_.add({name, scope, {}, {{name.text, slot}}});
    }

    /// The slot of the parameter that gives the property, or none if that is a constant.
    Index parameter(const Item& item, std::string_view property) {
        return compilation_.parameters.slot_of(item.property(property), compilation_.scope);
    }

    /// Sets the time at `at` to the item's Seconds from now.
    runtime::Step set_due(const Item& item, Index at) {
        if (const Index slot = parameter(item, "Seconds"); slot != none) return {Op::set_due_by, at, slot};
        return {Op::set_due, at, duration_of(arguments(item).seconds)};
    }

    [[nodiscard]] bool has_games_code(const Item& item) const {
        return item.built_in() == BuiltIn::none && (item.implementation().exists() || options_.for_file);
    }

    /// Has the game make its code for the item or, for a file, says what the game will need. Gives the call's index.
    template <class Makers, class Made>
    Index add_call(const Item& item, const Makers& makers, std::vector<runtime::Call>& calls, std::vector<Made>& code) {
        if (options_.for_file) {
            calls.push_back(describe_call(item, compilation_.parameters));
        } else {
            Binding binding = bind(item);
            code.push_back(makers.at(item.implementation().name)(binding));
            calls.push_back({{item.definition->name}, item.title()});
        }
        return static_cast<Index>(calls.size() - 1);
    }

    /// `own` is the item's code, if it has any.
    Label stubbable(const Item& item, std::optional<Label> own, Label success, Label failure, Label running) {
        if (options_.is_stubbed) {
            return out_.add({Op::stub, static_cast<Index>(item.id), own ? 1 : 0},
                            {success, failure, running, own.value_or(failure)});
        }
        if (!own) report_missing(item);
        return own.value_or(failure);
    }

    void report_missing(const Item& item) {
        findings_.add_lazily(rules::not_implemented, item.spot(), [&] {
            if (has_games_code(item))
                return quote(item.type) + " runs as a leaf, so its children would never run; move them";
            return fmt::format("the {} {} has no implementation, and nor has any of its bases{}", noun(item.kind),
                               quote(item.type), suggest(item.type, registry_.names(item.kind)));
        });
    }

    /// Keeps a flag of whether what is inside is running, so that a halt can find it.
    Ports flagging(Index running_at, const Ports& ports) {
        const auto setting = [&](int flag, Label next) { return out_.add({Op::set_flag, running_at, flag}, {next}); };
        return {ports.enter, ports.resume, setting(0, ports.success), setting(0, ports.failure),
                setting(1, ports.running)};
    }

    /// Halts all that is compiled from here to the end of the current node.
    Label halting(Label next) {
        const Mark from = out_.mark();
        out_.place(from);
        return out_.halt(from, end_, next);
    }

    Ports observed(const Item& item, const Ports& ports, bool is_leaf) {
        if (!is_observed()) return ports;
        const auto noting = [&](Event event, Label next) { return note(item, event, is_leaf, next); };
        const Ports inner = inside(noting(Event::succeeded, ports.success), noting(Event::failed, ports.failure),
                                   noting(Event::running, ports.running));
        join(ports, {.resume = noting(Event::resumed, inner.resume), .enter = noting(Event::entered, inner.enter)});
        return inner;
    }

    Label note(const Item& item, Event event, bool is_leaf, Label next) {
        if (!is_observed()) return next;
        const Op op = is_leaf ? Op::note_leaf : Op::note;
        return out_.add({op, static_cast<Index>(item.id), static_cast<int>(event)}, {next});
    }

    Ports inside(Label success, Label failure, Label running) {
        return {out_.promise(), out_.promise(), success, failure, running};
    }

    /// Braces fix the order in which their steps are added. That of a call's arguments differs between compilers, and
    /// so would a brain's bytes.
    struct FirstSteps {
        Label resume;
        Label enter;
    };

    void join(const Ports& ports, FirstSteps first) {
        out_.keep(ports.enter, first.enter);
        out_.keep(ports.resume, first.resume);
    }

    /// The first room that the current item takes in memory. What follows it must be as its role says.
    Index reserve_as(Role role, std::size_t bytes) {
        layout().role = role;
        return layout().at = out_.reserve(bytes);
    }

    runtime::Layout& layout() { return out_.layout(item_); }
    Arguments arguments(const Item& item) { return read_arguments(item, findings_); }
    Binding bind(const Item& item) { return {item, compilation_.scope, findings_}; }
    [[nodiscard]] bool is_observed() const { return options_.is_observed(); }

    Compilation& compilation_;
    const Registry& registry_ = compilation_.registry;
    const CompileOptions& options_ = compilation_.options;
    Findings& findings_ = compilation_.findings;
    runtime::Program& program_ = compilation_.program;
    runtime::Code& code_ = compilation_.code;
    Assembler out_;
    std::vector<Task> tasks_;
    Mark end_ = 0;    ///< of the node being compiled
    Index item_ = 0;  ///< the one being compiled, in the outline
};

}  // namespace

Index Compilation::add(const expr::Expression& expression) {
    const std::vector<expr::Term>& terms = expression.terms();
    const runtime::Slice slice{static_cast<Index>(program.terms.size()), static_cast<Index>(terms.size())};
    program.terms.insert(program.terms.end(), terms.begin(), terms.end());
    program.expressions.push_back({slice, expression.range()});
    if (options.is_observed()) expressions.push_back(expression);
    return static_cast<Index>(program.expressions.size() - 1);
}

Index Compilation::add(const Tree& tree) {
    program.trees.push_back(TreeCompiler(*this).compile(tree.root));
    return static_cast<Index>(program.trees.size() - 1);
}

}  // namespace mazekit::bt
