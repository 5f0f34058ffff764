#include "mazekit/aitest/always.hpp"

#include <fmt/format.h>

#include <set>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/fsm/names.hpp"

namespace mazekit::aitest {
namespace {

bool is_name_of(const bt::Item& item, std::string_view prefix, const std::string& name) {
    return name.starts_with(prefix) && (name == name_for(prefix, item.title()) || name == name_for(prefix, item.type));
}

std::string hint_for(const std::string& name, const fsm::Behaviour& behaviour, const std::vector<bool>& is_stubbed) {
    const fsm::Machine& machine = behaviour.machine();
    std::set<std::string> known;
    for (const expr::Scope::Name& each : behaviour.scope().names()) known.insert(each.text);
    for (const fsm::State& state : machine.states) {
        if (!machine.is_lone_tree) known.insert(name_for("in.", state.name));
    }
    for (const bt::Item* item : machine.forest.items()) {
        for (const std::string_view prefix : {"answered.", "stub."}) {
            if (item->kind != bt::Kind::decorator) continue;
            if (is_name_of(*item, prefix, name))
                return "; nothing in this file stubs that condition, so give it a stub";
            if (is_stubbed[item->id]) known.insert({name_for(prefix, item->title()), name_for(prefix, item->type)});
        }
        if (item->kind == bt::Kind::decorator && is_name_of(*item, "", name))
            return fmt::format("; for a stubbed condition, read answered.{0} or stub.{0}", name);
        known.insert({name_for("ran.", item->title()), name_for("ran.", item->type)});
    }
    for (const std::string& longer : {"in." + name, "ran." + name}) {
        if (known.contains(longer)) return suggest(longer, {longer});
    }
    return suggest(name, {known.begin(), known.end()});
}

}  // namespace

std::string name_for(std::string_view prefix, std::string_view title) {
    std::string name(prefix);
    for (; !title.empty(); title.remove_prefix(first_grapheme(title).size()))
        name += is_alphanumeric_or(title[0], "_.") || is_letter(title) ? first_grapheme(title) : "_";
    return name;
}

Always::Always(const std::vector<expr::Formula>& formulas, const fsm::Behaviour& behaviour, expr::Constants constants,
               const std::vector<bool>& is_stubbed, Findings& findings)
    : by_state_(behaviour.machine().states.size()),
      by_item_(is_stubbed.size()),
      answers_(is_stubbed.size()),
      stubs_(is_stubbed.size()) {
    expr::Scope scope;
    scope.constants = std::move(constants);
    expressions_ = collect(formulas, [&](const expr::Formula& formula) { return expr::Expression(formula, scope); });
    for (expr::Slot slot = 0; slot < scope.names().size(); ++slot) {
        const expr::Scope::Name& name = scope.names()[slot];
        bool is_answer = false;
        for (const bt::Item* item : behaviour.machine().forest.items())
            is_answer |= is_stubbed[item->id] && bind_condition(name.text, slot, *item);
        if (is_answer || bind(name.text, slot, behaviour)) continue;
        findings.add_lazily(rules::unknown_name, name.first_read, [&] {
            return "nothing here is called " + quote(name.text) + hint_for(name.text, behaviour, is_stubbed);
        });
    }
    blackboard_ = scope.blackboard();
}

bool Always::bind_condition(const std::string& name, expr::Slot slot, const bt::Item& item) {
    if (item.kind != bt::Kind::decorator) return false;
    if (is_name_of(item, "answered.", name)) {
        answers_[item.id].push_back(slot);
        all_answers_.push_back(slot);
    } else if (is_name_of(item, "stub.", name)) {
        stubs_[item.id].push_back(slot);
        conditions_.push_back(item.id);
    } else {
        return false;
    }
    return true;
}

bool Always::bind(const std::string& name, expr::Slot slot, const fsm::Behaviour& behaviour) {
    const fsm::Machine& machine = behaviour.machine();
    bool is_known = false;
    const auto add_to = [&](Slots& slots) {
        slots.push_back(slot);
        is_known = true;
    };
    for (std::size_t state = 0; name.starts_with("in.") && !machine.is_lone_tree && state < by_state_.size(); ++state) {
        if (name == name_for("in.", machine.states[state].name)) add_to(by_state_[state]);
    }
    for (std::size_t id = 0; name.starts_with("ran.") && id < by_item_.size(); ++id) {
        if (is_name_of(*machine.forest.items()[id], "ran.", name)) add_to(by_item_[id]);
    }
    if (is_known && name.starts_with("ran.")) all_ran_.push_back(slot);
    if (is_known) return true;

    const std::optional<expr::Slot> own = behaviour.scope().find(name);
    const bool may_be_built_in = !machine.is_lone_tree || !own;
    if (may_be_built_in && name == fsm::succeeded) {
        add_to(succeeded_);
    } else if (may_be_built_in && name == fsm::failed) {
        add_to(failed_);
    } else if (!machine.is_lone_tree && name == fsm::state_time) {
        state_time_ = slot;
    } else if (name == fsm::clock_time && fsm::tells_time(machine)) {
        time_ = slot;
        brains_time_ = own;
    } else if (own) {
        (contains(machine.events, name) ? events_ : others_).push_back({*own, slot});
    } else {
        return false;
    }
    return true;
}

void Always::restart() {
    for (const Slots& slots : by_state_) mark(slots, false);
    mark(all_answers_, {});
}

void Always::before_tick(const bt::Agent& agent) {
    mark(all_ran_, false);
    copy(events_, agent);
}

void Always::after_tick(const bt::Agent& agent, bt::Time now, bt::Time time_in_state,
                        std::optional<bt::Status> status) {
    copy(others_, agent);
    if (time_) blackboard_[*time_] = runtime::to_seconds(now);
    if (brains_time_ && agent.blackboard[*brains_time_].is_set()) copy({{*brains_time_, *time_}}, agent);
    if (state_time_) blackboard_[*state_time_] = static_cast<double>(time_in_state) / 1e6;
    mark(succeeded_, status == bt::Status::success);
    mark(failed_, status == bt::Status::failure);
}

void Always::copy(const std::vector<Copy>& copies, const bt::Agent& agent) {
    for (const auto [from, to] : copies) {
        const expr::Value value = agent.blackboard[from];
        if (value.is_text()) {
            blackboard_.set_text(to, agent.blackboard.text(value));
        } else {
            blackboard_[to] = value;
        }
    }
}

std::string Always::breach(std::size_t index) const {
    const std::string values = expressions_[index].describe(blackboard_);
    return fmt::format("{} does not hold{}{}", quote(expressions_[index].text()), values.empty() ? "" : " with ",
                       values);
}

}  // namespace mazekit::aitest
