#include "mazekit/aitest/test_file.hpp"

#include <fmt/format.h>

#include <map>

#include "mazekit/core/ranges.hpp"

namespace mazekit::aitest {
namespace {

class TestReader {
public:
    TestReader(const Document& document, Findings& findings) : document_(document), findings_(findings) {}

    TestFile read() {
        file_.dt = document_.root["dt"].number(0.1);
        file_.seed = static_cast<std::uint64_t>(document_.root["seed"].number(1));
        for (const Json& written : document_.root["cases"].items()) file_.cases.push_back(read_case(written));
        return std::move(file_);
    }

private:
    /// Numbers the names of one of the file's lists as they are met.
    struct Names {
        std::vector<TestFile::Name>& list;
        std::map<std::string, std::size_t> positions;
    };

    Case read_case(const Json& written) {
        Case test{.name = written["name"].text(),
                  .spot = document_.at(written),
                  .seed = static_cast<std::uint64_t>(written["seed"].number(static_cast<double>(file_.seed))),
                  .always = read_always(written["always"]),
                  .steps = collect(written["steps"].items(), [&](const Json& step) { return read_step(step); })};
        if (test.name.empty()) test.name = fmt::format("case {}", file_.cases.size() + 1);
        if (const int use = ++uses_[test.name]; use > 1) test.name += fmt::format(" ({})", use);
        if (const Json* explore = written.find("explore")) {
            test.explore = {read_choices((*explore)["set"], names_), read_choices((*explore)["stub"], stubs_)};
            if (explore->has("ticks")) test.explore->ticks = static_cast<std::uint64_t>((*explore)["ticks"].number());
        }
        if (written.has("steps") == written.has("explore")) {
            findings_.add(rules::bad_shape, test.spot, R"(a case needs either "steps" or "explore")");
        } else if (test.explore && test.always.empty()) {
            findings_.add(rules::bad_shape, test.spot, R"(a case that explores needs an "always" to try to break)");
        }
        return test;
    }

    Step read_step(const Json& written) {
        Step step{.set = read_entries(written["set"], names_),
                  .stubs = read_entries(written["stub"], stubs_),
                  .repeat = static_cast<std::uint32_t>(written["repeat"].number(1)),
                  .always = read_always(written["always"]),
                  .spot = document_.at(written)};
        const Json& expect = written["expect"];
        if (expect.has("status")) step.expect.status = expect["status"].text();
        if (expect.has("state")) step.expect.state = expect["state"].text();
        if (expect.has("events")) step.expect.events = expect["events"].texts();
        step.expect.blackboard = read_entries(expect["blackboard"], names_);
        return step;
    }

    std::vector<std::size_t> read_always(const Json& list) {
        return collect(list.items(), [&](const Json& text) {
            file_.always.push_back(
                expr::read_formula(text.text(), document_.at(text), expr::Origin::source, findings_));
            return file_.always.size() - 1;
        });
    }

    Entry read_entry(const std::string& name, const Json& value, Names& names) {
        const auto [position, is_new] = names.positions.emplace(name, names.list.size());
        if (is_new) names.list.push_back({name, document_.at(value)});
        return {position->second, expr::Literal::of(value), document_.at(value)};
    }

    std::vector<Entry> read_entries(const Json& object, Names& names) {
        return collect(object.members(),
                       [&](const Json::Member& each) { return read_entry(each.key, each.value, names); });
    }

    std::vector<std::vector<Entry>> read_choices(const Json& object, Names& names) {
        return collect(object.members(), [&](const Json::Member& each) {
            return collect(each.value.items(), [&](const Json& value) { return read_entry(each.key, value, names); });
        });
    }

    const Document& document_;
    Findings& findings_;
    TestFile file_;
    Names names_{file_.names};
    Names stubs_{file_.stubs};
    std::map<std::string, int> uses_;  ///< of each case's name
};

}  // namespace

TestFile read_test_file(const Document& document, Findings& findings) { return TestReader(document, findings).read(); }

Json steps_json(const std::vector<Step>& steps, const TestFile& file) {
    const auto object_of = [](const std::vector<Entry>& entries, const std::vector<TestFile::Name>& names) {
        return collect(entries,
                       [&](const Entry& each) { return Json::Member{names[each.name].text, each.value.json()}; });
    };
    return Json::array_of(steps, [&](const Step& step) {
        Json json = Json::object();
        if (!step.set.empty()) json.set("set", object_of(step.set, file.names));
        if (!step.stubs.empty()) json.set("stub", object_of(step.stubs, file.stubs));
        return step.repeat > 1 ? json.set("repeat", step.repeat) : json;
    });
}

}  // namespace mazekit::aitest
