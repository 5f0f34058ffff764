#include "mazekit/why/test_writer.hpp"

#include <fmt/format.h>

#include "mazekit/aitest/runner.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/output.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/temporary_folder.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/why/expectation.hpp"
#include "mazekit/why/route.hpp"
#include "mazekit/why/story.hpp"

namespace mazekit::why {
namespace {

/// The last of each kind of moment that a test may be of, by its place among the ticks.
struct Landmarks {
    std::optional<std::size_t> asked_for;
    std::optional<std::size_t> transition;
    std::optional<std::size_t> change;  ///< in how the items end
    std::optional<std::size_t> breach;  ///< the first tick of the last stretch in which the expectation is broken
    std::vector<bool> is_broken;
    std::optional<std::uint64_t> different;
    bool reads_stub = false;  ///< the expectation has a `stub.X`
};

Landmarks survey(Rerun& rerun, const TestRequest& request, Expectation* expectation, std::vector<Moment>& moments) {
    Landmarks found;
    const auto is_stub = [](const std::string& name) { return name.starts_with("stub."); };
    found.reads_stub = expectation != nullptr && std::ranges::any_of(expectation->formula().syntax.names, is_stub);
    std::string earlier;
    while (std::optional<Moment> moment = rerun.next()) {
        if (!moment->difference.empty()) found.different = moment->tick;
        if (moment->is_halt || found.different) continue;
        const std::size_t index = moments.size();
        found.is_broken.push_back(expectation != nullptr && !expectation->holds_after(*moment));
        if (moment->tick == request.tick) found.asked_for = index;
        if (moment->transition != nullptr) found.transition = index;
        if (found.is_broken[index] && (index == 0 || !found.is_broken[index - 1])) found.breach = index;
        if (std::string now = outline(moment->lines); std::exchange(earlier, now) != now) found.change = index;
        moment->lines = {};  // they would be most of the memory
        moments.push_back(std::move(*moment));
    }
    return found;
}

/// Gives the moment's place, and what it is.
std::pair<std::size_t, std::string> choose(const Landmarks& found, const std::vector<Moment>& moments,
                                           const TestRequest& request) {
    if (found.different && !found.asked_for) {
        throw UsageError(
            fmt::format("the sources differ from the recording from tick {}; choose an earlier "
                        "one with --tick, or name the sources that the game had",
                        *found.different));
    }
    if (request.tick && !found.asked_for) throw UsageError("that is a halt, which a test cannot do; choose a tick");
    if (moments.empty()) throw UsageError("the recording has no ticks");
    const bool expects = !request.expect.empty();
    if (expects && !found.breach) {
        throw UsageError(quote(request.expect) +
                         " holds all through the recording; --expect takes what should have been so, and was not" +
                         (found.reads_stub ? ". A recording has only the answers that the brain asked for, so a stub.X "
                                             "does not follow the game in between"
                                           : ""));
    }
    if (found.asked_for && expects && !found.is_broken[*found.asked_for]) {
        throw UsageError(fmt::format("{} holds after {}; it last stops holding at {}", quote(request.expect),
                                     when(moments[*found.asked_for]), when(moments[*found.breach])));
    }
    if (found.asked_for) return {*found.asked_for, "the moment that you chose"};
    if (found.transition && (!expects || found.transition == found.breach))
        return {*found.transition, "the last transition"};
    if (expects) return {*found.breach, "the last moment at which " + request.expect + " stops holding"};
    return {found.change.value_or(0), "the last change, since there is no transition"};
}

std::vector<fsm::Trace::Line> lines_at(const Recorded& recorded, std::uint64_t tick) {
    Rerun rerun(recorded);
    std::optional<Moment> moment = rerun.next();
    while (moment->tick != tick) moment = rerun.next();
    return std::move(moment->lines);
}

Json last_step_json(Json step, const aitest::Step& last, const aitest::TestFile& file) {
    if (!last.always.empty()) return step.set("always", Json::array({file.always[last.always[0]].text}));
    Json expect = Json::object();
    if (last.expect.state) expect.set("state", *last.expect.state);
    if (last.expect.status) expect.set("status", *last.expect.status);
    return step.set("expect", expect.set("events", Json::array_of(*last.expect.events)));
}

/// With a line for each step.
std::string test_text(const aitest::TestFile& file, const fsm::Machine& machine, const std::string& source) {
    const aitest::Case& test = file.cases[0];
    Json::Array steps = steps_json(test.steps, file).items();
    steps.back() = last_step_json(steps.back(), test.steps.back(), file);
    return fmt::format(
        "{{\n  \"{}\": {},\n  \"dt\": {},\n  \"cases\": [{{\n    \"name\": {},\n{}    \"steps\": [\n      {}\n"
        "    ]\n  }}]\n}}\n",
        machine.is_lone_tree ? "tree" : "machine", to_text(source), number_text(file.dt), to_text(test.name),
        test.seed != 1 ? fmt::format("    \"seed\": {},\n", test.seed) : "",
        join(collect(steps, [](const Json& step) { return to_text(step); }), ",\n      "));
}

/// Runs it as `test` will. Gives how it fails, if it is meant to.
std::string verify(const aitest::TestFile& file, const fsm::Machine& machine, const TestRequest& request) {
    const TemporaryFolder folder;
    const std::string path = path_in(folder.path(), "draft.test.json");
    write_file(path, test_text(file, machine, real_path(machine.path())));
    const aitest::TestRun run = aitest::run_tests({{path}}, {request.plugins});
    const aitest::Case& test = file.cases[0];
    const std::string failure = run.files[0].was_run ? run.files[0].cases[0].failure : InputError(run.findings).what();
    const std::string at_last = fmt::format("{}, step {}: ", quote(test.name), test.steps.size());
    if (request.expect.empty() ? failure.empty() : failure.starts_with(at_last))
        return failure.substr(std::min(at_last.size(), failure.size()));
    throw UsageError("the test is not written, since it does not run as the game did: " + failure);
}

std::string caveats(const Route& route, const Rerun& rerun, bool expects) {
    std::string text;
    if (route.has_lead_in) text += "The recorded ticks do not bring a new agent there, so the test finds a way in.\n";
    if (route.sets_clock) text += "It sets \"time\", since a test's own clock does not get there as the game's did.\n";
    if (route.parameters_from) {
        text += fmt::format("A test sets a tree's parameters only once, so they stay as they were at tick {}.\n",
                            *route.parameters_from);
    }
    std::vector<std::string> own;
    for (const aitest::Step& step : route.file.cases[0].steps) {
        for (const aitest::Entry& entry : step.set) {
            if (entry.name < rerun.names().size() && rerun.is_brains(entry.name))
                own.push_back(quote(rerun.names()[entry.name]));
        }
    }
    sort_and_drop_repeats(own);
    if (!own.empty()) text += "It sets the brain's own " + printable(join(own, ", ")) + " as the recording has it.\n";
    constexpr std::array<std::string_view, 4> unlike{"", "the time in the state", "the brain's own values and timing",
                                                     "the brain's own values, timing and what its tree does"};
    if (route.likeness > (expects ? Goal::Likeness::timing : Goal::Likeness::trees))
        text +=
            fmt::format("At that moment, {} may not be as in the game.\n", unlike[static_cast<int>(route.likeness)]);
    return text;
}

}  // namespace

MadeTest make_test(const Recorded& recorded, const TestRequest& request) {
    const fsm::Machine& machine = *recorded.machine;
    Rerun rerun(recorded);
    std::optional<Expectation> expectation;
    if (!request.expect.empty()) expectation.emplace(request.expect, recorded, rerun);
    Goal goal;
    const Landmarks found = survey(rerun, request, expectation ? &*expectation : nullptr, goal.moments);
    const auto [index, chosen] = choose(found, goal.moments, request);
    goal.moments.resize(index + 1);
    Moment& moment = goal.moments.back();
    moment.lines = lines_at(recorded, moment.tick);
    if (expectation) {
        goal.broken = expectation->formula();
        for (const std::string& name : goal.broken->syntax.names) {
            if (const auto slot = rerun.behaviour().scope().find(name)) moment.read.push_back(*slot);
        }
    }

    const std::string what =
        when(moment) + (moment.transition != nullptr ? ", " + machine.name_of(*moment.transition) : "");
    std::optional<Route> route = find_route(recorded, rerun, goal);
    if (!route) {
        throw UsageError(fmt::format("no steps were found that bring a new agent to {}; {}choose another moment", what,
                                     recorded.recording.first_tick > 0 ? "record from earlier in the game, or " : ""));
    }
    aitest::Case& test = route->file.cases[0];
    test.name = fmt::format("{}, {}", name_of(recorded.path), what);
    const std::string failure = verify(route->file, machine, request);
    const std::string verdict = expectation ? "It fails there: " + failure
                                            : "It passes. To make it fail, say with --expect what should have been so.";
    return {test_text(route->file, machine, relative_path(machine.path(), folder_of(request.path))),
            fmt::format("{}\n{}{}\n",
                        printable(fmt::format("{} reaches {} in {}: {}", request.path, chosen,
                                              counted(test.steps.size(), "step"), what)),
                        caveats(*route, rerun, expectation.has_value()), printable(verdict))};
}

}  // namespace mazekit::why
