#include "mazekit/aitest/subject.hpp"

#include <fmt/format.h>

#include <set>

#include "mazekit/aitest/vacuous.hpp"
#include "mazekit/bt/rules.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/fsm/names.hpp"

namespace mazekit::aitest {
namespace {

bool takes_a_stub(const bt::Item& item) {
    using enum bt::BuiltIn;
    if (item.kind == bt::Kind::node) return item.children.empty() || item.built_in() == none;
    return item.kind == bt::Kind::decorator &&
           !contains(std::array{invert, success, failure, loop, retry, time_limit, random_weight}, item.built_in());
}

/// A misspelt stub would leave a built-in running in silence.
void check_stubs(const TestFile& file, const fsm::Machine& machine, Findings& findings) {
    std::set<std::string> known, stubbable;
    for (const bt::Item* item : machine.forest.items()) {
        known.insert({item->title(), item->type});
        if (takes_a_stub(*item)) stubbable.insert({item->title(), item->type});
    }
    for (const TestFile::Name& stub : file.stubs) {
        if (stubbable.contains(stub.text)) continue;
        findings.add_lazily(rules::unknown_name.at(Severity::warning), stub.first_use, [&] {
            if (known.contains(stub.text))
                return quote(stub.text) +
                       " is not a leaf or a condition, so its stub does nothing; stub what is inside it";
            return "nothing here has the label or type " + quote(stub.text) +
                   suggest(stub.text, {known.begin(), known.end()});
        });
    }
}

std::vector<Subject::Role> roles_of(const TestFile& file, const fsm::Machine& machine) {
    using Role = Subject::Role;
    std::map<std::string, Role> roles;
    const std::set<std::string> machines_own = fsm::known_names(machine);
    for (const auto& tree : machine.forest.trees()) {
        for (const bt::Property& param : tree->params) {
            if (!machines_own.contains(param.name)) roles[param.name] = Role::fixed;
        }
    }
    const auto note_placeholders = [&](const bt::Properties& values, const bt::Properties& hiding) {
        for (const bt::Property& value : values) {
            if (!value.placeholder.empty() && find_property(hiding, value.placeholder) == nullptr)
                roles[value.placeholder] = Role::fixed;
        }
    };
    for (const bt::Item* item : machine.forest.items()) note_placeholders(item->properties, item->tree->params);
    for (const fsm::State& state : machine.states) note_placeholders(state.with, {});
    for (const std::string& event : machine.events) roles[event] = Role::event;
    return collect(file.names, [&](const TestFile::Name& name) { return roles[name.text]; });
}

}  // namespace

Subject::Subject(TestFile cases, fsm::MachinePtr tested, Findings& findings)
    : file(std::move(cases)), machine(std::move(tested)), roles(roles_of(file, *machine)), coverage(*machine) {
    check_stubs(file, *machine, findings);
    check_values(findings);
    check_quoted_values(file, *machine, findings);
    const std::vector<std::string>& own = player_for({}).own_names();
    check_explored_names(file, *machine, own, findings);
    const std::set<std::string_view> used(own.begin(), own.end());
    fsm::NearMisses near(own);  // A game's own leaves may read any name, so only a near miss is worth a word.
    for (std::size_t i = 0; i < file.names.size(); ++i) {
        const auto& [name, spot] = file.names[i];
        if (used.contains(name) || roles[i] != Role::plain || near.find(name, spot, findings) == nullptr) continue;
        findings.add(rules::unknown_name.at(Severity::warning), spot,
                     "nothing here uses " + quote(name) + suggest(name, own));
    }
}

void Subject::check_values(Findings& findings) const {
    const bt::Properties params = machine->settable();
    const auto check = [&](const std::vector<Entry>& entries, bool is_at_start) {
        for (const Entry& entry : entries) {
            const std::string& name = file.names[entry.name].text;
            const bool is_fixed = roles[entry.name] == Role::fixed;
            const bt::Property* param = find_property(is_fixed ? params : machine->params, name);
            if (is_fixed && (!is_at_start || !entry.value.is_set())) {
                findings.add(
                    rules::bad_value, entry.spot,
                    quote(name) + " is compiled into a tree, so only a case's first step can set it, to a value");
            } else if (param != nullptr && entry.value.is_text() && !param->value.is_text()) {
                findings.add(rules::bad_value, entry.spot,
                             fmt::format("the parameter {} is {}, so it cannot be the text {}", quote(name),
                                         param->value.brief(), entry.value.brief()));
            }
        }
    };
    for (const Case& test : file.cases) {
        for (const Step& step : test.steps) check(step.set, &step == test.steps.data());
        if (!test.explore) continue;
        for (const std::vector<Entry>& choices : test.explore->set) check(choices, true);
    }
}

Player& Subject::player_for(const Step& first) {
    Json settings = Json::object();
    for (const Entry& entry : first.set) {
        if (roles[entry.name] == Role::fixed) settings.set(file.names[entry.name].text, entry.value.json());
    }
    return players_.try_emplace(to_text(settings), file, machine, settings, coverage).first->second;
}

std::optional<Failure> play_case(Subject& subject, const Case& test, std::string* trace) {
    Player& player = subject.player_for(test.steps.front());
    player.start(test.seed, trace);
    for (std::size_t step = 0; step < test.steps.size(); ++step) {
        if (std::optional<Miss> miss = player.play(test.steps[step], test.always))
            return Failure{step, std::move(*miss)};
    }
    return std::nullopt;
}

void check_aliases(const Document& file, const bt::Types& types, Findings& findings) {
    const auto warn = [&](const Json& at, const std::string& message) {
        findings.add(rules::unknown_name.at(Severity::warning), file.at(at), message);
    };
    for (const auto& [type, written] : file.root["as"].members()) {
        bool is_declared = false;
        std::vector<std::string> names, properties;
        for (const std::vector<bt::Type>& list : types) {
            for (const bt::Type& each : list) {
                names.push_back(each.name);
                if (each.name != type) continue;
                is_declared = true;
                for (const bt::Property& property : each.defaults) properties.push_back(property.name);
            }
        }
        if (!is_declared) warn(written, quote(type) + " is not a type of the project" + suggest(type, names));
        for (const auto& [theirs, ours] : written.members()) {
            if (is_declared && theirs != "type" && !contains(properties, ours.text()))
                warn(ours, quote(type) + " has no property " + brief(ours) + suggest(ours.text(), properties));
        }
    }
}

}  // namespace mazekit::aitest
