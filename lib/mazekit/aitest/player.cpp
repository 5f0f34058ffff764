#include "mazekit/aitest/player.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "mazekit/core/error.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"

namespace mazekit::aitest {
namespace {

using bt::Status;
using expr::Literal;
using runtime::Index;

std::vector<std::vector<std::size_t>> stubs_by_item(const TestFile& file, const fsm::Machine& machine) {
    std::map<std::string_view, std::size_t> positions;
    for (const TestFile::Name& stub : file.stubs) positions.emplace(stub.text, positions.size());
    return collect(machine.forest.items(), [&](const bt::Item* item) {
        std::vector<std::size_t> own;
        for (const std::string& name : {item->title(), item->type}) {
            if (positions.contains(name)) own.push_back(positions[name]);
        }
        return own;
    });
}

fsm::Behaviour compile_for_stubs(const TestFile& file, const fsm::MachinePtr& machine, const Json& settings) {
    const auto stubs = stubs_by_item(file, *machine);
    return {machine, {}, settings, {.is_stubbed = [stubs](const bt::Item& item) { return !stubs[item.id].empty(); }}};
}

Always compile_always(const TestFile& file, const fsm::Behaviour& behaviour, const Json& settings) {
    const fsm::Machine& machine = behaviour.machine();
    expr::Constants constants;
    for (const bt::Property& param : machine.is_lone_tree ? machine.states[0].tree->params : bt::Properties())
        constants[param.name] = settings.has(param.name) ? Literal::of(settings[param.name]) : param.value;
    Findings findings;
    const std::vector<bool> is_stubbed =
        collect(stubs_by_item(file, machine), [](const std::vector<std::size_t>& own) { return !own.empty(); });
    Always always(file.always, behaviour, std::move(constants), is_stubbed, findings);
    throw_if_errors(findings);
    return always;
}

std::optional<Status> status_for(const Literal& stub) {
    if (stub.is_boolean()) return bt::status_of(stub.boolean());
    const std::optional<std::size_t> named = index_of(bt::status_names, stub.text());
    return named ? std::optional(static_cast<Status>(*named)) : std::nullopt;
}

/// Empty for what a test does not see.
std::string_view verb_for(runtime::Observer::Event event) {
    using enum runtime::Observer::Event;
    switch (event) {
        case entered: return "start";
        case succeeded: return "success";
        case failed: return "failure";
        case halted: return "halt";
        default: return {};
    }
}

/// Numbers may differ by rounding, so that 0.1 + 0.2 is 0.3.
bool is_alike(const Literal& expected, const Literal& got) {
    if (!expected.is_number() || !got.is_number()) return expected == got;
    return std::abs(expected.number() - got.number()) <= 1e-12 * std::abs(expected.number());
}

}  // namespace

Player::Player(const TestFile& file, const fsm::MachinePtr& machine, const Json& settings, fsm::Coverage& coverage)
    : file_(file),
      machine_(*machine),
      coverage_(coverage),
      behaviour_(compile_for_stubs(file, machine, settings)),
      own_names_(collect(behaviour_.scope().names(), &expr::Scope::Name::text)),
      slots_(collect(file.names, [&](const TestFile::Name& name) { return behaviour_.add_slot(name.text); })),
      item_stubs_(stubs_by_item(file, *machine)),
      always_(compile_always(file, behaviour_, settings)) {}

void Player::start(std::uint64_t seed, std::string* trace) {
    agent_ = behaviour_.agent(Random::of(seed, 0, 0));
    stubs_.assign(file_.stubs.size(), std::nullopt);
    steps_ = 0;
    ticks_ = 0;
    problem_.clear();
    always_.restart();
    trace_text_ = trace;
    trace_.reset();
    if (trace != nullptr) trace_.emplace(behaviour_);
}

std::optional<Miss> Player::play(const Step& step, const std::vector<std::size_t>& always) {
    ++steps_;
    for (const Entry& entry : step.set) expr::write(agent_.blackboard, slots_[entry.name], entry.value);
    for (const Entry& entry : step.stubs) stubs_[entry.name] = status_for(entry.value);
    for (const std::size_t condition : always_.conditions()) {
        const std::optional<Status> stub = stub_of(condition);
        always_.note_stub(condition, stub ? expr::Value(stub == Status::success) : expr::Value());
    }
    events_.reset();
    for (std::uint32_t number = 1; number <= step.repeat; ++number) {
        if (number == step.repeat && step.expect.events) events_.emplace();
        always_.before_tick(agent_);
        tick();
        if (!problem_.empty()) return Miss{problem_, number};
        always_.after_tick(agent_, now_, now_ - entered_at_, status_);
        for (const std::vector<std::size_t>* list : {&always, &step.always}) {
            for (const std::size_t index : *list) {
                if (!always_.holds(index)) return Miss{always_.breach(index), number, true};
            }
        }
    }
    const Expectation& expect = step.expect;
    if (!expect.status && !expect.state && !expect.events && expect.blackboard.empty()) return std::nullopt;
    std::string text = unmet(expect);
    return text.empty() ? std::nullopt : std::optional(Miss{std::move(text), step.repeat});
}

void Player::tick() {
    now_ = bt::from_seconds(ticks_++ * file_.dt);  // and not a sum, in which rounding would add up
    bt::Context context = agent_.at(now_);
    context.observer = this;
    status_ = behaviour_.tick(agent_, context);
    if (trace_text_ == nullptr) return;
    *trace_text_ += fmt::format("  step {}, at {} s{}{}\n", steps_, number_text(static_cast<double>(now_) / 1e6),
                                machine_.is_lone_tree ? "" : ", ending in ", printable(state().name));
    *trace_text_ += fsm::trace_text(trace_->take(), 4);
}

std::string Player::unmet(const Expectation& expect) const {
    std::vector<std::string> misses;
    const auto compare = [&](std::string_view what, const Json& expected, const Json& got) {
        if (expected == got) return;
        misses.push_back(fmt::format("expected {} {}, but got {}", what, shortened(to_text(expected), 600),
                                     shortened(to_text(got), 600)));
    };
    if (expect.status)
        compare("status", *expect.status, status_ ? Json(bt::status_names[static_cast<int>(*status_)]) : Json());
    if (expect.state) compare("state", *expect.state, machine_.is_lone_tree ? Json() : Json(state().name));
    if (expect.events && events_) compare("events", Json::array_of(*expect.events), Json::array_of(*events_));
    for (const Entry& expected : expect.blackboard) {
        const Literal held = value_of(expected.name);
        if (!is_alike(expected.value, held))
            compare(file_.names[expected.name].text + " to be", expected.value.json(), held.json());
    }
    return join(misses, "; ");
}

void Player::note(Index id, Event event, bool is_leaf) {
    ++work_;
    coverage_.note(id, event, is_leaf);
    if (event == Event::entered || event == Event::resumed) always_.note_ran(id);
    if (trace_) trace_->note(id, event, is_leaf);
    if (!events_) return;
    const bt::Item& item = *machine_.forest.items()[id];
    if (item.kind == bt::Kind::service) {
        events_->push_back("service " + item.title());
    } else if (is_leaf && !verb_for(event).empty()) {
        events_->push_back(fmt::format("{} {}", verb_for(event), item.title()));
    }
}

void Player::testing(Index expression, const expr::Blackboard& blackboard) {
    if (trace_) trace_->testing(expression, blackboard);
}

void Player::tried(Index transition, const expr::Blackboard& blackboard, bool held) {
    ++work_;
    coverage_.tried(transition, blackboard, held);
    if (trace_) trace_->tried(transition, blackboard, held);
}

void Player::entered(Index state) {
    entered_at_ = now_;
    coverage_.entered(state);
    always_.note_active(state, true);
    if (trace_) trace_->entered(state);
    if (events_) events_->push_back("enter " + machine_.states[state].name);
}

void Player::exited(Index state) {
    always_.note_active(state, false);
    if (trace_) trace_->exited(state);
    if (events_) events_->push_back("exit " + machine_.states[state].name);
}

std::optional<Status> Player::stub_of(std::size_t item) const {
    for (const std::size_t own : item_stubs_[item]) {
        if (stubs_[own]) return stubs_[own];
    }
    return std::nullopt;
}

std::optional<Status> Player::stub(Index id, bool has_code) {
    const bt::Item& item = *machine_.forest.items()[id];
    const bool is_leaf = item.kind == bt::Kind::node;
    if (const std::optional<Status> answer = stub_of(id)) {
        if (!is_leaf && answer == Status::running)
            problem_ = quote(item.title()) + " is a condition; stub it with true or false";
        always_.note_answer(id, answer == Status::success);
        return answer;
    }
    if (!has_code && problem_.empty() && !item.children.empty()) {
        problem_ = fmt::format(
            "it reached the composite {} ({}), which has no implementation; add \"as\": {} to run it as a built-in",
            quote(item.title()), item.spot().brief(), to_text(Json::object({{item.type, "Selector"}})));
    } else if (!has_code && problem_.empty()) {
        problem_ =
            fmt::format("it reached the {} {} ({}), which has neither a stub nor an implementation; add \"stub\": {}",
                        noun(item.kind), quote(item.title()), item.spot().brief(),
                        to_text(Json::object({{item.title(), is_leaf ? Json("success") : Json(true)}})));
    }
    return std::nullopt;
}

}  // namespace mazekit::aitest
