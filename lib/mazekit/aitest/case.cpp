#include "mazekit/aitest/case.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/fsm/trace.hpp"

namespace mazekit::aitest {
namespace {

using bt::Status;
using expr::Literal;
using runtime::Index;

/// Stands in for the game: it answers for stubs, and logs each tick's events.
class Harness : public fsm::Observer {
public:
    Harness(const fsm::Machine& machine, std::vector<fsm::Observer*> others)
        : machine_(machine), others_(std::move(others)) {}

    std::map<std::string, Json> stubs;
    std::vector<std::string> events;
    std::string problem;

    void note(Index id, Event event, bool is_leaf) override {
        for (fsm::Observer* other : others_) other->note(id, event, is_leaf);
        const bt::Item& item = *machine_.forest.items()[id];
        constexpr std::array<std::string_view, 6> verbs{"start", "", "success", "failure", "", "halt"};
        const std::string_view verb = item.kind == bt::Kind::service ? "service"
                                      : is_leaf                      ? verbs[static_cast<int>(event)]
                                                                     : "";
        if (!verb.empty()) events.push_back(fmt::format("{} {}", verb, item.title()));
    }

    void testing(Index expression, const expr::Blackboard& blackboard) override {
        for (fsm::Observer* other : others_) other->testing(expression, blackboard);
    }

    void tried(Index transition, const expr::Blackboard& blackboard, bool held) override {
        for (fsm::Observer* other : others_) other->tried(transition, blackboard, held);
    }

    void entered(Index state) override {
        for (fsm::Observer* other : others_) other->entered(state);
        events.push_back("enter " + machine_.states[state].name);
    }

    void exited(Index state) override { events.push_back("exit " + machine_.states[state].name); }

    std::optional<Status> stub(Index id, bool has_code) override {
        const bt::Item& item = *machine_.forest.items()[id];
        auto found = stubs.find(item.title());
        if (found == stubs.end()) found = stubs.find(item.type);
        const bool is_leaf = item.kind == bt::Kind::node;
        if (found == stubs.end()) {
            if (has_code || !problem.empty()) return std::nullopt;
            problem = fmt::format(
                "it reached the {} {} ({}), which has neither a stub nor an implementation; add \"stub\": {}",
                noun(item.kind), quote(item.title()), item.spot().brief(),
                to_text(Json::object({{item.title(), is_leaf ? Json("success") : Json(true)}})));
            return std::nullopt;
        }
        if (found->second.is_boolean()) return bt::status_of(found->second.boolean());
        const auto status = static_cast<Status>(*index_of(bt::status_names, found->second.text()));
        if (!is_leaf && status == Status::running)
            problem = quote(item.title()) + " is a condition; stub it with true or false";
        return status;
    }

private:
    const fsm::Machine& machine_;
    std::vector<fsm::Observer*> others_;
};

/// Numbers may differ by rounding, so that 0.1 + 0.2 is 0.3.
bool is_alike(const Literal& expected, const Literal& got) {
    if (!expected.is_number() || !got.is_number()) return expected == got;
    return std::abs(expected.number() - got.number()) <= 1e-12 * std::abs(expected.number());
}

class CaseRun {
public:
    explicit CaseRun(Subject& subject)
        : subject_(subject), machine_(&subject.behaviour.machine()), scope_(subject.behaviour.scope()) {}

    /// Gives the step that missed and how, if any did.
    std::pair<const Json*, std::string> run(const Json& steps, std::string* trace_text) {
        fsm::Coverage& coverage = subject_.coverage;
        fsm::Trace trace(subject_.behaviour);
        Harness harness(*machine_, trace_text != nullptr ? std::vector<fsm::Observer*>{&coverage, &trace}
                                                         : std::vector<fsm::Observer*>{&coverage});
        const Json& file = subject_.document.root;
        agent_ = subject_.behaviour.agent(Random::of(static_cast<std::uint64_t>(file["seed"].number(1)), 0, 0));
        bt::Context context = agent_.at(0);
        context.observer = &harness;
        std::size_t number = 0;
        double ticks = 0;
        for (const Json& step : steps.items()) {
            ++number;
            set(step["set"]);
            for (const auto& [name, result] : step["stub"].members()) {
                result.is_null() ? static_cast<void>(harness.stubs.erase(name))
                                 : static_cast<void>(harness.stubs[name] = result);
            }
            std::optional<Status> status;
            for (double left = step["repeat"].number(1); left > 0 && harness.problem.empty(); --left) {
                harness.events.clear();
                status = subject_.behaviour.tick(agent_, context);
                if (trace_text != nullptr)
                    *trace_text += tick_heading(number, context.now) + fsm::trace_text(trace.take(), 4);
                context.now = bt::from_seconds(++ticks * file["dt"].number(0.1));
            }
            const std::string miss =
                harness.problem.empty() ? find_miss(step["expect"], status, harness.events) : harness.problem;
            if (!miss.empty()) return {&step, fmt::format("step {}: {}", number, miss)};
        }
        return {};
    }

private:
    void set(const Json& values) {
        for (const auto& [name, value] : values.members())
            expr::write(agent_.blackboard, *scope_.find(name), Literal::of(value));
    }

    [[nodiscard]] const std::string& state() const { return subject_.behaviour.state(agent_).name; }

    [[nodiscard]] std::string tick_heading(std::size_t step, bt::Time now) const {
        return fmt::format("  step {}, at {} s{}{}\n", step, number_text(static_cast<double>(now) / 1e6),
                           machine_->is_lone_tree ? "" : ", ending in ", printable(state()));
    }

    [[nodiscard]] std::string find_miss(const Json& expect, std::optional<Status> status,
                                        const std::vector<std::string>& events) const {
        std::vector<std::string> misses;
        const auto miss = [&](std::string_view what, const Json& expected, const Json& got) {
            misses.push_back(fmt::format("expected {} {}, but got {}", what, shortened(to_text(expected), 600),
                                         shortened(to_text(got), 600)));
        };
        const Json got = Json::object({{"status", status ? Json(bt::status_names[static_cast<int>(*status)]) : Json()},
                                       {"state", machine_->is_lone_tree ? Json() : Json(state())},
                                       {"events", Json::array_of(events)}});
        for (const auto& [key, value] : got.members()) {
            if (expect.has(key) && expect[key] != value) miss(key, expect[key], value);
        }
        for (const auto& [name, expected] : expect["blackboard"].members()) {
            const Literal held = expr::literal_of(agent_.blackboard[*scope_.find(name)], agent_.blackboard);
            if (!is_alike(Literal::of(expected), held)) miss(name + " to be", expected, held.json());
        }
        return join(misses, "; ");
    }

    Subject& subject_;
    const fsm::Machine* machine_;
    const expr::Scope& scope_;
    bt::Agent agent_;
};

}  // namespace

CaseResult run_case(Subject& subject, const Json& written, const std::string& name, Findings& findings,
                    std::string* trace) {
    if (trace != nullptr) *trace += printable(fmt::format("{}: {}", subject.document.path(), name)) + '\n';
    const auto [step, miss] = CaseRun(subject).run(written["steps"], trace);
    if (step == nullptr) return {name, {}};
    CaseResult result{name, fmt::format("{}, {}", quote(name), miss)};
    findings.add(rules::test_failed, subject.document.at(*step), result.failure, name);
    return result;
}

}  // namespace mazekit::aitest
