#include "mazekit/bt/compile.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "mazekit/bt/assembler.hpp"
#include "mazekit/bt/rules.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::bt {
namespace {

using code::Assembler;
using code::Do;
using code::Step;
using Label = Assembler::Label;
using Mark = Assembler::Mark;
using Event = Observer::Event;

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

class Compiler {
public:
    Compiler(code::Code& code, const Registry& registry, expr::Scope& scope, Findings& findings,
             const CompileOptions& options)
        : code_(code), out_(code), registry_(registry), scope_(scope), findings_(findings), options_(options) {}

    void compile(const Item& root) {
        const auto finish = [&](Status status) { return out_.add({Do::finish, 0, static_cast<int>(status)}, {}); };
        const Ports ports = inside(finish(Status::success), finish(Status::failure), finish(Status::running));
        for (tasks_.push_back({&root, ports}); !tasks_.empty();) {
            const Task task = tasks_.back();
            tasks_.pop_back();
            const std::size_t older = tasks_.size();
            task.node != nullptr ? node(*task.node, task.ports) : out_.place(task.mark);
            std::reverse(tasks_.begin() + static_cast<std::ptrdiff_t>(older), tasks_.end());
        }
        out_.link(ports.enter, ports.resume);
    }

private:
    /// A node to compile, or else a mark to place. They are done in the tree's order.
    struct Task {
        const Item* node;
        Ports ports;
        Mark mark = 0;
    };

    void node(const Item& item, Ports ports) {
        end_ = out_.mark();
        for (const Item& each : item.decorators) ports = decorator(each, observed(each, ports, false));
        for (const Item& each : item.services) ports = service(each, ports);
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
        const std::uint32_t cursor = out_.reserve(word);
        Ports as_leaf = inside(ports.success, ports.failure, 0), whole = inside(ports.success, ports.failure, 0);
        const Label stubbed = halting(as_leaf.enter);
        const auto unless_stubbed = [&](Label own) { return stubbable(item, own, stubbed, stubbed, stubbed); };
        as_leaf.running = out_.remember(cursor, as_leaf.resume, ports.running);
        whole.running = out_.remember(cursor, unless_stubbed(whole.resume), ports.running);
        join(ports, unless_stubbed(whole.enter), out_.add({Do::jump, cursor}, {}));
        leaf(item, observed(item, as_leaf, true));
        composite(item, observed(item, whole, false));
    }

    void composite(const Item& item, const Ports& ports) {
        switch (item.built_in()) {
            case BuiltIn::sequence: return sequence(item, ports, false);
            case BuiltIn::selector: return sequence(item, ports.mirrored(), true);
            case BuiltIn::reactive_sequence: return reactive_sequence(item, ports, false);
            case BuiltIn::reactive_selector: return reactive_sequence(item, ports.mirrored(), true);
            case BuiltIn::random_selector: return random_selector(item, ports);
            case BuiltIn::subtree: return tasks_.push_back({&item.subtree->root, ports});
            default: break;
        }
        const bool needs_one = arguments(item).requires_one;
        parallel(item, ports.mirrored(needs_one), needs_one);
    }

    /// With `mirror`, and mirrored ports, each of these is its own mirror image: a sequence becomes a selector.
    void sequence(const Item& item, const Ports& ports, bool mirror) {
        const std::uint32_t cursor = out_.reserve(word);
        out_.keep(ports.resume, out_.add({Do::jump, cursor}, {}));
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
        const std::uint32_t was_running = out_.reserve(word);  // that child's number, from 1
        out_.keep(ports.enter, out_.add({Do::set_word, was_running}, {ports.resume}));
        Label turn = ports.resume;
        for (std::uint32_t number = 1; number <= item.children.size(); ++number) {
            const Mark later = out_.mark();
            const auto halting_later = [&](Label next) {
                return out_.add({Do::is_above, was_running, number}, {out_.halt(later, end_, next), next});
            };
            const Label running = halting_later(out_.add({Do::set_word, was_running, number}, {ports.running}));
            const Ports child = inside(out_.promise(), halting_later(ports.failure), running);
            out_.keep(std::exchange(turn, child.success),
                      out_.add({Do::is_equal, was_running, number}, {child.resume, child.enter}));
            tasks_.push_back({&item.children[number - 1], child.mirrored(mirror)});
            tasks_.push_back({nullptr, {}, later});
        }
        out_.keep(turn, ports.success);
    }

    void parallel(const Item& item, const Ports& ports, bool mirror) {
        const std::uint32_t unfinished = out_.reserve(word);
        const Label failure = halting(ports.failure);
        Label enter = item.children.empty() ? ports.success : ports.resume;
        Label turn = ports.resume;
        for (const Item& each : item.children) {
            const std::uint32_t cursor = out_.reserve(word);
            const Label next = out_.promise();
            const Label done = out_.add({Do::count_down, unfinished}, {ports.success, next});
            Ports child = inside(out_.remember(cursor, next, done), failure, 0);
            child.running = out_.remember(cursor, child.resume, next);
            enter = out_.remember(cursor, child.enter, enter);
            out_.keep(std::exchange(turn, next), out_.add({Do::jump, cursor}, {}));
            tasks_.push_back({&each, child.mirrored(mirror)});
        }
        out_.keep(turn, ports.running);
        out_.keep(ports.enter, out_.add({Do::set_word, unfinished, std::ssize(item.children)}, {enter}));
    }

    void random_selector(const Item& item, const Ports& ports) {
        const std::uint32_t cursor = out_.reserve(word), order = out_.reserve(word);
        const Label draw = out_.add({Do::jump_to_drawn, order, std::ssize(item.children)}, {ports.failure});
        Label enter = out_.add({Do::shuffle, order, std::ssize(item.children)}, {draw});
        for (const Item& each : item.children) {
            Ports child = inside(ports.success, draw, 0);
            child.running = out_.remember(cursor, child.resume, ports.running);
            enter = out_.remember(out_.reserve(word), child.enter, enter);
            tasks_.push_back({&each, child});
        }
        join(ports, enter, out_.add({Do::jump, cursor}, {}));
    }

    void leaf(const Item& item, Ports ports) {
        Binding binding = bind(item);
        const bool is_registered =
            item.built_in() == BuiltIn::none && item.implementation().exists() && item.children.empty();
        const Leaf* own = is_registered
                              ? &code_.leaves.emplace_back(registry_.leaves.at(item.implementation().name)(binding))
                              : nullptr;
        const Action* halt = own != nullptr && own->halt ? &own->halt : nullptr;
        if (halt != nullptr || is_observed())
            ports = haltable({.observed = is_observed() ? &item : nullptr, .halt = halt}, ports);

        Label enter = ports.resume;
        std::optional<Label> tick;
        if (own != nullptr) {
            if (own->start) enter = out_.add({Do::act, 0, 0, &own->start}, {enter});
            tick = out_.add({Do::leaf, 0, 0, own}, {ports.success, ports.failure, ports.running});
        } else if (item.built_in() == BuiltIn::wait) {
            const std::uint32_t due = out_.reserve(sizeof(Time));
            enter = out_.add({Do::set_due, due, duration_of(arguments(item).seconds)}, {enter});
            tick = out_.add({Do::is_due, due}, {ports.success, ports.running});
        } else if (item.built_in() == BuiltIn::succeed || item.built_in() == BuiltIn::fail) {
            tick = item.built_in() == BuiltIn::succeed ? ports.success : ports.failure;
        } else if (item.built_in() == BuiltIn::check) {
            tick = guard(binding, ports.success, ports.failure);
        } else if (item.built_in() == BuiltIn::set_value) {
            tick = assignment(binding, ports.success);
        }
        join(ports, enter, stubbable(item, tick, ports.success, ports.failure, ports.running));
    }

    /// Gives the ports of what is inside.
    Ports decorator(const Item& item, const Ports& ports) {
        switch (item.built_in()) {
            case BuiltIn::invert: return ports.mirrored();
            case BuiltIn::success: return {ports.enter, ports.resume, ports.success, ports.success, ports.running};
            case BuiltIn::failure: return {ports.enter, ports.resume, ports.failure, ports.failure, ports.running};
            case BuiltIn::loop: return loop(item, ports);
            case BuiltIn::retry: return loop(item, ports.mirrored()).mirrored();
            case BuiltIn::time_limit: return time_limit(item, ports);
            default: return condition(item, ports);
        }
    }

    Ports loop(const Item& item, const Ports& ports) {
        const std::int64_t count = arguments(item).count;
        const std::uint32_t left = out_.reserve(word), cursor = out_.reserve(word);
        Ports inner = inside(0, ports.failure, 0);
        const Label again = out_.remember(cursor, inner.enter, ports.running);
        inner.success = count == 0 ? again : out_.add({Do::count_down, left}, {ports.success, again});
        inner.running = out_.remember(cursor, inner.resume, ports.running);
        join(ports, out_.add({Do::set_word, left, count}, {inner.enter}), out_.add({Do::jump, cursor}, {}));
        return inner;
    }

    Ports time_limit(const Item& item, const Ports& ports) {
        const std::uint32_t due = out_.reserve(sizeof(Time));
        const Ports inner = inside(ports.success, ports.failure, ports.running);
        join(ports, out_.add({Do::set_due, due, duration_of(arguments(item).seconds)}, {inner.enter}),
             out_.add({Do::is_due, due}, {halting(ports.failure), inner.resume}));
        return inner;
    }

    Ports condition(const Item& item, const Ports& ports) {
        Binding binding = bind(item);
        const Label cut_short = halting(ports.failure);
        Ports inner = inside(ports.success, ports.failure, ports.running);
        std::uint32_t ready_at = 0;
        if (item.built_in() == BuiltIn::cooldown) {
            const Time rest = duration_of(arguments(item).seconds);
            ready_at = out_.reserve(sizeof(Time));
            inner.success = out_.add({Do::set_due, ready_at, rest}, {inner.success});
            inner.failure = out_.add({Do::set_due, ready_at, rest}, {inner.failure});
            inner = haltable({.ready_at = ready_at, .rest = rest}, inner);
        }
        const auto test = [&](Label pass, Label fail) {
            if (item.is_inverted) std::swap(pass, fail);
            return stubbable(item, own_test(binding, ready_at, pass, fail), pass, fail, pass);
        };
        join(ports, test(inner.enter, ports.failure), item.is_periodic ? test(inner.resume, cut_short) : inner.resume);
        return inner;
    }

    std::optional<Label> own_test(Binding& binding, std::uint32_t ready_at, Label pass, Label fail) {
        const Implementation& implementation = binding.item().implementation();
        switch (implementation.built_in) {
            case BuiltIn::condition: return guard(binding, pass, fail);
            case BuiltIn::is_set: return out_.add({Do::is_set, binding.reads("Field")}, {pass, fail});
            case BuiltIn::cooldown: return out_.add({Do::is_due, ready_at}, {pass, fail});
            case BuiltIn::random_chance:
                return out_.add({Do::chance, 0, std::bit_cast<std::int64_t>(arguments(binding.item()).probability)},
                                {pass, fail});
            default: break;
        }
        if (!implementation.exists()) return std::nullopt;
        const Test* test = &code_.tests.emplace_back(registry_.conditions.at(implementation.name)(binding));
        return out_.add({Do::condition, 0, 0, test}, {pass, fail});
    }

    Ports service(const Item& item, const Ports& ports) {
        const Ports inner = inside(ports.success, ports.failure, ports.running);
        const std::uint32_t due = out_.reserve(sizeof(Time));
        Binding binding = bind(item);
        const Action* own = nullptr;
        if (item.built_in() == BuiltIn::none && item.implementation().exists()) {
            own = &code_.actions.emplace_back(registry_.services.at(item.implementation().name)(binding));
        } else if (item.built_in() == BuiltIn::none && !options_.is_stubbed) {
            report_missing(item);
        }
        const auto if_due = [&](Label next) {
            Label run = out_.add({Do::set_due, due, duration_of(item.period_seconds)}, {next});
            if (own != nullptr) run = out_.add({Do::act, 0, 0, own}, {run});
            if (item.built_in() == BuiltIn::set_value) run = assignment(binding, run);
            return out_.add({Do::is_due, due}, {note(item, Event::entered, false, run), next});
        };
        join(ports, out_.add({Do::set_due, due, duration_of(item.first_tick_seconds)}, {if_due(inner.enter)}),
             if_due(inner.resume));
        return inner;
    }

    Label guard(Binding& binding, Label pass, Label fail) {
        const expr::Expression* expression =
            &code_.expressions.emplace_back(binding.expression(arguments(binding.item()).expression));
        const Label test = out_.add({Do::test, 0, 0, expression}, {pass, fail});
        return is_observed() ? out_.add({Do::note_test, 0, 0, expression}, {test}) : test;
    }

    Label assignment(Binding& binding, Label next) {
        const expr::Expression* value =
            &code_.expressions.emplace_back(binding.expression(arguments(binding.item()).expression));
        return out_.add({Do::assign, binding.writes("Field"), 0, value}, {next});
    }

    /// `own` is the item's code, if it has any.
    Label stubbable(const Item& item, std::optional<Label> own, Label success, Label failure, Label running) {
        if (options_.is_stubbed) {
            return out_.add({Do::stub, 0, own ? 1 : 0, &item}, {success, failure, running, own.value_or(failure)});
        }
        if (!own) report_missing(item);
        return own.value_or(failure);
    }

    void report_missing(const Item& item) {
        findings_.add_lazily(rules::not_implemented, item.tree->path(), [&] {
            const std::string hint = suggest(item.type, registry_.names(item.kind));
            return std::pair(item.spot(),
                             item.implementation().exists()
                                 ? quote(item.type) + " runs as a leaf, so its children would never run; move them"
                                 : fmt::format("the {} {} has no implementation, and nor has any of its bases{}",
                                               noun(item.kind), quote(item.type), hint));
        });
    }

    /// Keeps a flag of whether what is inside is running, so that a halt can find it.
    Ports haltable(code::Haltable what, const Ports& ports) {
        what.active_at = out_.reserve(1);
        code_.haltables.push_back(what);
        const auto flagging = [&](int active, Label next) {
            return out_.add({Do::set_flag, what.active_at, active}, {next});
        };
        return {ports.enter, ports.resume, flagging(0, ports.success), flagging(0, ports.failure),
                flagging(1, ports.running)};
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
        join(ports, noting(Event::entered, inner.enter), noting(Event::resumed, inner.resume));
        return inner;
    }

    Label note(const Item& item, Event event, bool is_leaf, Label next) {
        return is_observed() ? out_.add({Do::note, is_leaf ? 1U : 0U, static_cast<int>(event), &item}, {next}) : next;
    }

    Ports inside(Label success, Label failure, Label running) {
        return {out_.promise(), out_.promise(), success, failure, running};
    }

    void join(const Ports& ports, Label enter, Label resume) {
        out_.keep(ports.enter, enter);
        out_.keep(ports.resume, resume);
    }

    Arguments arguments(const Item& item) { return read_arguments(item, findings_); }
    Binding bind(const Item& item) { return {item, scope_, findings_}; }
    [[nodiscard]] bool is_observed() const { return options_.observed || options_.is_stubbed; }

    code::Code& code_;
    Assembler out_;
    const Registry& registry_;
    expr::Scope& scope_;
    Findings& findings_;
    const CompileOptions& options_;
    std::vector<Task> tasks_;
    Mark end_ = 0;  ///< of the node being compiled
};

}  // namespace

std::shared_ptr<const code::Code> compile(const Tree& tree, const Registry& registry, expr::Scope& scope,
                                          Findings& findings, const CompileOptions& options) {
    auto code = std::make_shared<code::Code>();
    Compiler(*code, registry, scope, findings, options).compile(tree.root);
    return code;
}

}  // namespace mazekit::bt
