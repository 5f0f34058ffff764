#include "mazekit/why/script.hpp"

#include <cmath>

#include "mazekit/aitest/subject.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/runtime/brain.hpp"

namespace mazekit::why {
namespace {

using aitest::Entry;
using aitest::Step;
using expr::Literal;

Literal stub_value(const bt::Item& item, bt::Status status) {
    if (item.kind == bt::Kind::decorator) return status == bt::Status::success;
    return std::string(bt::status_names[static_cast<int>(status)]);
}

/// Keeps the entries that change what stands, and notes them there.
template <class Counts>
void keep_changes(std::vector<Entry>& entries, std::vector<Literal>& standing, Counts always_counts) {
    std::erase_if(entries, [&](const Entry& entry) {
        return !always_counts(entry) && std::exchange(standing[entry.name], entry.value) == entry.value;
    });
}

/// What the game had set it to by then, or else `otherwise`.
Literal setting_at(const Moment& moment, const runtime::Parameter& parameter, const Literal& otherwise) {
    for (const expr::Slot slot : {parameter.of_agent, parameter.of_brain}) {
        if (slot != runtime::none && moment.before[slot].is_set()) return moment.before[slot];
    }
    return otherwise;
}

}  // namespace

void overlay(std::vector<Entry>& entries, const std::vector<Entry>& over) {
    std::erase_if(entries, [&](const Entry& entry) { return contains(over, entry.name, &Entry::name); });
    entries.insert(entries.end(), over.begin(), over.end());
}

Script::Script(const Recorded& recorded, const Rerun& rerun, const std::vector<Moment>& moments, std::size_t settled)
    : rerun_(rerun), moments_(moments), program_(rerun.agent().brain->program()) {
    const Spot spot = whole_file(recorded.path);
    for (expr::Slot slot = 0; slot < rerun.names().size(); ++slot) {
        file_.names.push_back({rerun.names()[slot], spot});
        const bool is_runtimes = slot == program_.time && !moments.back().before[slot].is_set();
        const bool is_used = slot < program_.names.size() && !is_runtimes;
        if (is_used && !rerun.is_brains(slot) && !rerun.is_parameter(slot)) given_.push_back(slot);
    }
    for (const bt::Item* item : recorded.machine->forest.items()) {
        const bool is_games = item->built_in() == bt::BuiltIn::none && item->kind != bt::Kind::service;
        if (!is_games && item->built_in() != bt::BuiltIn::random_chance) continue;
        if (!stubs_.emplace(item->title(), stubs_.size()).second) continue;
        file_.stubs.push_back({item->title(), spot});
        if (is_games) first_stubs_.push_back({stubs_.size() - 1, stub_value(*item, bt::Status::running)});
    }
    for (std::size_t index = moments.size(); index-- > 0;) overlay(first_stubs_, step(index, {}).stubs);
    add_parameters(recorded, settled);
}

void Script::add_parameters(const Recorded& recorded, std::size_t settled) {
    if (program_.parameters.empty()) return;
    const Spot spot = whole_file(recorded.path);
    for (const runtime::Parameter& parameter : program_.parameters) {
        if (!contains(rerun_.names(), parameter.name)) file_.names.push_back({parameter.name, spot});
    }
    Findings ignored;
    const aitest::Subject subject(file_, recorded.machine, ignored);
    for (const runtime::Parameter& parameter : program_.parameters) {
        const std::size_t name = *index_of(file_.names, parameter.name, &aitest::TestFile::Name::text);
        const bt::Property* compiled = find_property(recorded.settings, parameter.name);
        const bt::Property* declared = find_property(recorded.machine->params, parameter.name);
        const Literal given = compiled != nullptr ? compiled->value : Literal();
        const bool is_fixed = declared == nullptr || subject.roles[name] == aitest::Subject::Role::fixed;
        const Literal first = setting_at(moments_[is_fixed ? settled : 0], parameter, given);
        if (first.is_set()) parameters_.push_back({name, first, spot});
        if (is_fixed) continue;
        std::size_t since = 0;
        while (since < moments_.size() && !setting_at(moments_[since], parameter, given).is_set()) ++since;
        tunables_.push_back({name, &parameter, given.is_set() ? given : declared->value, since});
    }
}

bool Script::is_event(std::size_t name) const { return contains(program_.events, name); }

Step Script::opening() const {
    Step first{.set = step(0, {}).set, .stubs = first_stubs_};
    std::erase_if(first.set, [&](const Entry& entry) { return is_event(entry.name); });
    overlay(first.set, parameters_);
    return first;
}

Step Script::step(std::size_t index, Style style) const {
    const Moment& moment = moments_[index];
    Step made;
    for (const expr::Slot slot : given_) {
        const Literal& value = (style.writes_early ? moment.after : moment.before)[slot];
        if (value.is_set() || !is_event(slot)) made.set.push_back({slot, value});
    }
    for (const Tunable& each : tunables_) {
        if (index >= each.since) made.set.push_back({each.name, setting_at(moment, *each.parameter, each.usual)});
    }
    for (const auto& [item, status] : moment.answers) {
        if (item->built_in() == bt::BuiltIn::none || style.stubs_chance)
            overlay(made.stubs, {{stubs_.at(item->title()), stub_value(*item, status)}});
    }
    return made;
}

std::vector<Entry> Script::memory(std::size_t index) const {
    std::vector<Entry> entries;
    for (expr::Slot slot = 0; slot < program_.names.size(); ++slot) {
        if (rerun_.is_brains(slot) && !rerun_.is_clock(slot)) entries.push_back({slot, moments_[index].before[slot]});
    }
    return entries;
}

std::vector<Step> Script::steps(std::size_t first, double dt, Style style) const {
    std::vector<Step> all;
    double ticks = 0;
    for (std::size_t index = first; index + 1 < moments_.size(); ++index) {
        all.push_back(step(index, style));
        const double due = std::round(static_cast<double>(moments_[index + 1].time - moments_[first].time) / 1e6 / dt);
        if (style.keeps_time)
            all.back().repeat = static_cast<std::uint32_t>(std::clamp<double>(due - ticks, 1, aitest::longest_repeat));
        ticks += all.back().repeat;
    }
    return all;
}

void Script::tidy(std::vector<Step>& steps) const {
    std::vector<Literal> values(file_.names.size()), stubs(file_.stubs.size());
    const auto is_fleeting = [&](const Entry& entry) {
        return is_event(entry.name) || (entry.name < program_.names.size() && rerun_.is_brains(entry.name));
    };
    std::vector<Step> kept;
    for (Step& each : steps) {
        keep_changes(each.set, values, is_fleeting);
        keep_changes(each.stubs, stubs, [](const Entry& /*entry*/) { return false; });
        const bool is_empty = each.set.empty() && each.stubs.empty() && &each != &steps.back();
        if (is_empty && !kept.empty() && kept.back().repeat + each.repeat <= aitest::longest_repeat) {
            kept.back().repeat += each.repeat;
        } else {
            kept.push_back(std::move(each));
        }
    }
    steps = std::move(kept);
}

/// Some that the game gave it, and those about the constants and parameters that it shares an expression with.
std::vector<Literal> Script::choices_for(expr::Slot slot) const {
    std::vector<Literal> values;
    const auto add = [&](const Literal& value) {
        if (!contains(values, value)) values.push_back(value);
    };
    for (std::size_t index = 0; index < moments_.size() && values.size() < 3; ++index) {
        if (moments_[index].before[slot].is_set()) add(moments_[index].before[slot]);
    }
    const bool may_be_number = values.empty() || values[0].is_number();
    for (const runtime::Expression& expression : program_.expressions) {
        const runtime::Terms terms = expression.terms.of(program_.terms);
        const auto is_slot = [&](const runtime::Term& term) {
            return term.op == runtime::Operator::name && term.left == slot;
        };
        if (std::ranges::none_of(terms, is_slot)) continue;
        runtime::each_use(terms, [&](expr::Slot used, expr::Value bound) {
            if (used == slot && bound.is_text()) add(expr::literal_of(bound, rerun_.agent().blackboard));
        });
        for (const runtime::Term& term : terms) {
            const bool is_parameter = term.op == runtime::Operator::name && rerun_.is_parameter(term.left);
            const expr::Value bound = is_parameter ? rerun_.agent().blackboard[term.left] : term.value;
            if (!may_be_number || !bound.is_number() || !std::isfinite(bound.number())) continue;
            for (const double near : {bound.number() - 1, bound.number(), bound.number() + 1}) add(near);
        }
    }
    if (values.empty() || values[0].is_boolean()) add(true);
    if (is_event(slot)) {
        add({});
    } else if (values[0].is_boolean()) {
        add(false);
    } else if (values[0].is_number()) {
        add(0.0);
    }
    return values;
}

aitest::Exploration Script::choices() const {
    aitest::Exploration all;
    for (const expr::Slot slot : given_)
        all.set.push_back(collect(choices_for(slot), [&](const Literal& value) { return Entry{slot, value}; }));
    for (const Entry& parameter : parameters_) all.set.push_back({parameter});
    for (const Entry& stub : first_stubs_) {
        std::vector<Literal> answers{true, false};
        if (!stub.value.is_boolean())
            answers = collect(bt::status_names, [](std::string_view name) { return Literal(std::string(name)); });
        all.stubs.push_back(collect(answers, [&](const Literal& value) { return Entry{stub.name, value}; }));
    }
    return all;
}

}  // namespace mazekit::why
