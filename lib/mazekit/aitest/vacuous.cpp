#include "mazekit/aitest/vacuous.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "mazekit/bt/rules.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/fsm/names.hpp"

namespace mazekit::aitest {
namespace {

bool is_value_in_quotes(const std::string& text) {
    return parse_number(trim(text)) || contains(std::array{"true", "false"}, lowercase(text));
}

/// Calls `visit(name, op, other)` for each name that is an operand of a comparison or a sum.
template <class Visit>
void each_operand(const expr::Syntax& syntax, Visit visit) {
    for (const expr::Term& term : syntax.terms) {
        if (!is_comparison(term.op) && !is_arithmetic(term.op)) continue;
        const expr::Term& left = syntax.terms[term.left];
        const expr::Term& right = syntax.terms[term.right];
        if (left.op == expr::Operator::name) visit(syntax.names[left.left], term.op, right);
        if (right.op == expr::Operator::name) visit(syntax.names[right.left], term.op, left);
    }
}

/// How the expressions of a brain and its test read a name.
struct Reading {
    bool as_number = false;
    bool as_text = false;  ///< or as what could be one
};

std::map<std::string, Reading> readings_of(const TestFile& file, const fsm::Machine& machine) {
    const bt::Properties params = machine.settable();
    std::map<std::string, Reading> readings;
    const auto note = [&](const expr::Formula& formula) {
        for (const std::string& name : formula.syntax.names) readings.try_emplace(name);
        each_operand(formula.syntax, [&](const std::string& name, expr::Operator op, const expr::Term& other) {
            bool is_text = other.value.is_text();
            if (other.op == expr::Operator::name) {
                const bt::Property* param = find_property(params, formula.syntax.names[other.left]);
                if (param == nullptr && is_ordering(op)) return;  // texts can be put in order too
                is_text = param == nullptr || param->value.is_text();
            }
            Reading& reading = readings[name];
            (is_text && is_comparison(op) ? reading.as_text : reading.as_number) = true;
        });
    };
    std::ranges::for_each(file.always, note);
    for (const fsm::Transition& transition : machine.transitions) note(transition.guard);
    machine.each_assignment([&](const fsm::Assignment& each) { note(each.value); });
    Findings ignored;
    fsm::each_used_item(machine, ignored, [&](const bt::Item&, const bt::Arguments& given) { note(given.expression); });
    return readings;
}

/// All that the file's cases set, by name.
std::map<std::string, std::vector<Entry>> entries_of(const TestFile& file) {
    std::map<std::string, std::vector<Entry>> all;
    const auto add = [&](const std::vector<Entry>& entries) {
        for (const Entry& entry : entries) all[file.names[entry.name].text].push_back(entry);
    };
    for (const Case& test : file.cases) {
        for (const Step& step : test.steps) add(step.set);
        if (test.explore) std::ranges::for_each(test.explore->set, add);
    }
    return all;
}

bool is_text_entry(const Entry& entry) { return entry.value.is_text(); }

void check_set_texts(const std::string& name, const std::vector<Entry>& entries, Reading reading, Findings& findings) {
    for (const Entry& entry : entries) {
        if (!is_text_entry(entry)) continue;
        const bool is_quoted = is_value_in_quotes(entry.value.text());
        const bool is_mistake =
            is_quoted ? reading.as_number || !reading.as_text : reading.as_number && !reading.as_text;
        if (!is_mistake) continue;
        findings.add(rules::bad_value, entry.spot,
                     fmt::format("{} is not read as a text, so it cannot be the text {}{}", quote(name),
                                 entry.value.brief(), is_quoted ? "; remove the quotes" : ""));
    }
}

}  // namespace

void check_explored_names(const TestFile& file, const fsm::Machine& machine, const std::vector<std::string>& own_names,
                          Findings& findings) {
    std::set<std::string> needed(own_names.begin(), own_names.end());
    for (const TestFile::Name& name : file.names) needed.insert(name.text);
    for (const std::string& name : fsm::known_names(machine)) needed.erase(name);
    for (const bt::Property& param : machine.settable()) needed.erase(param.name);
    if (fsm::tells_time(machine)) needed.erase(std::string(fsm::clock_time));
    needed.insert(machine.inputs.begin(), machine.inputs.end());
    needed.insert(machine.events.begin(), machine.events.end());

    for (const Case& test : file.cases) {
        if (!test.explore) continue;
        std::set<std::string> given;
        for (const std::vector<Entry>& choices : test.explore->set) {
            for (const Entry& entry : choices) {
                if (entry.value.is_set()) given.insert(file.names[entry.name].text);
            }
        }
        for (const std::size_t rule : test.always) {
            for (const std::string& name : file.always[rule].syntax.names) {
                if (!needed.contains(name) || given.contains(name)) continue;
                const bool is_event = contains(machine.events, name);
                findings.add(rules::unknown_name, file.always[rule].spot,
                             fmt::format(R"(this reads the {} {}, which its case never {}; give it values in "set")",
                                         is_event ? "event" : "input", quote(name), is_event ? "sends" : "sets"));
            }
        }
    }
}

void check_quoted_values(const TestFile& file, const fsm::Machine& machine, Findings& findings) {
    std::map<std::string, std::vector<Entry>> entries = entries_of(file);
    const bt::Properties params = machine.settable();
    for (const auto& [name, reading] : readings_of(file, machine)) {
        // A parameter's values are held to the kind of its default instead.
        if (find_property(params, name) == nullptr) check_set_texts(name, entries[name], reading, findings);
    }
    for (const expr::Formula& rule : file.always) {
        each_operand(rule.syntax, [&](const std::string& name, expr::Operator op, const expr::Term& other) {
            if (!other.value.is_text() || std::ranges::any_of(entries[name], is_text_entry)) return;
            const std::string& text = rule.syntax.texts[other.value.text_index()];
            if (!is_value_in_quotes(text) || (entries[name].empty() && !is_ordering(op))) return;
            findings.add(
                rules::bad_value, rule.spot,
                fmt::format("{} is never set to a text, so it cannot be compared with the text {}; remove the quotes",
                            quote(name), quote(text)));
        });
    }
}

}  // namespace mazekit::aitest
