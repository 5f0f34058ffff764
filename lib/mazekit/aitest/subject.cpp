#include "mazekit/aitest/subject.hpp"

#include <algorithm>
#include <set>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/fsm/names.hpp"

namespace mazekit::aitest {
namespace {

template <class Visit>
void each_step(const Document& file, Visit visit) {
    for (const Json& test : file.root["cases"].items()) {
        for (const Json& step : test["steps"].items()) visit(step);
    }
}

bool takes_a_stub(const bt::Item& item) {
    using enum bt::BuiltIn;
    if (item.kind == bt::Kind::node) return item.children.empty() || item.built_in() == none;
    return item.kind == bt::Kind::decorator &&
           !contains(std::array{invert, success, failure, loop, retry, time_limit}, item.built_in());
}

/// A misspelt stub would leave a built-in running in silence.
std::set<std::string> find_stubs(const Document& file, const fsm::Machine& machine, Findings& findings) {
    std::set<std::string> known, stubbable, stubs;
    for (const bt::Item* item : machine.forest.items()) {
        known.insert({item->title(), item->type});
        if (takes_a_stub(*item)) stubbable.insert({item->title(), item->type});
    }
    each_step(file, [&](const Json& step) {
        for (const Json::Member& stub : step["stub"].members()) {
            if (!stubs.insert(stub.key).second || stubbable.contains(stub.key)) continue;
            findings.add_lazily(rules::unknown_name.at(Severity::warning), file.path(), [&] {
                return std::pair(
                    file.at(stub.value),
                    known.contains(stub.key)
                        ? quote(stub.key) +
                              " is not a leaf or a condition, so its stub does nothing; stub what is inside it"
                        : "nothing here has the label or type " + quote(stub.key) +
                              suggest(stub.key, {known.begin(), known.end()}));
            });
        }
    });
    return stubs;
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

fsm::Behaviour compile_for_stubs(const Document& file, const fsm::MachinePtr& machine, Findings& findings) {
    const std::set<std::string> stubs = find_stubs(file, *machine, findings);
    const auto is_stubbed = [&](const bt::Item& item) {
        return stubs.contains(item.title()) || stubs.contains(item.type);
    };
    return {machine, {}, {}, {.is_stubbed = is_stubbed}};
}

}  // namespace

Subject::Subject(const Document& file, const fsm::MachinePtr& machine, Findings& findings)
    : document(file), behaviour(compile_for_stubs(file, machine, findings)), coverage(*machine) {
    if (!machine->forest.trees().empty()) check_aliases(file, *machine->forest.trees().front()->types, findings);
    const expr::Scope& scope = behaviour.scope();
    const std::vector<std::string> used = collect(scope.names(), &expr::Scope::Name::text);
    fsm::NearMisses near(used);  // A game's own leaves may read any name, so only a near miss is worth a word.
    each_step(file, [&](const Json& step) {
        for (const Json* values : {&step["set"], &step["expect"]["blackboard"]}) {
            for (const auto& [name, value] : values->members()) {
                if (!scope.find(name) && near.find(name, file.at(value), findings) != nullptr) {
                    findings.add(rules::unknown_name.at(Severity::warning), file.at(value),
                                 "nothing here uses " + quote(name) + suggest(name, used));
                }
                behaviour.add_slot(name);
            }
        }
    });
}

}  // namespace mazekit::aitest
