#include "mazekit/aitest/subject.hpp"

#include <set>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::aitest {
namespace {

template <class Visit>
void each_step(const Document& file, Visit visit) {
    for (const Json& test : file.root["cases"].items()) {
        for (const Json& step : test["steps"].items()) visit(step);
    }
}

/// A misspelt stub would leave a built-in running in silence.
std::set<std::string> find_stubs(const Document& file, const fsm::Machine& machine, Findings& findings) {
    std::set<std::string> known, stubs;
    for (const bt::Item* item : machine.forest.items()) known.insert({item->title(), item->type()});
    each_step(file, [&](const Json& step) {
        for (const Json::Member& stub : step["stub"].members()) {
            if (!stubs.insert(stub.key).second || known.contains(stub.key)) continue;
            findings.add_lazily(rules::unknown_name.at(Severity::warning), file.path(), [&] {
                return std::pair(file.at(stub.value), "nothing here has the label or type " + quote(stub.key) +
                                                          suggest(stub.key, {known.begin(), known.end()}));
            });
        }
    });
    return stubs;
}

fsm::Program compile_for_stubs(const Document& file, const fsm::MachinePtr& machine, expr::Scope& scope,
                               Findings& findings) {
    const std::set<std::string> stubs = find_stubs(file, *machine, findings);
    const auto is_stubbed = [&](const bt::Item& item) {
        return stubs.contains(item.title()) || stubs.contains(item.type());
    };
    return {machine, {}, scope, findings, {.is_stubbed = is_stubbed}};
}

}  // namespace

Subject::Subject(const Document& file, const fsm::MachinePtr& machine, Findings& findings)
    : document(file), program(compile_for_stubs(file, machine, scope, findings)), coverage(*machine) {
    // Parameters are ordinary names here, so that a step can set them.
    for (const auto& [name, value] : machine->params.members()) scope.provide(name);
    for (const std::string& name : machine->document.root["inputs"].texts()) scope.provide(name);
    const std::vector<std::string> used = collect(scope.names(), &expr::Scope::Name::text);
    each_step(file, [&](const Json& step) {
        for (const Json* values : {&step["set"], &step["expect"]["blackboard"]}) {
            for (const auto& [name, value] : values->members()) {
                // A game's own leaves may read any name, so only a near miss is worth a word.
                if (!scope.find(name) && closest(name, used) != nullptr) {
                    findings.add(rules::unknown_name.at(Severity::warning), file.at(value),
                                 "nothing here uses " + quote(name) + suggest(name, used));
                }
                scope.provide(name);
            }
        }
    });
}

}  // namespace mazekit::aitest
