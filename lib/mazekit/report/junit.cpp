#include "mazekit/report/junit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "mazekit/draw/xml.hpp"

namespace mazekit::report {

std::string junit(const std::string& suite, const std::vector<TestCase>& cases) {
    using draw::xml;
    draw::Xml tests;
    std::set<std::string> names;
    for (const TestCase& test : cases) {
        const std::string wanted =
            (test.title.empty() ? test.file : test.title) + (test.name.empty() ? "" : ": ") + test.name;
        std::string name = wanted;
        for (int copy = 2; !names.insert(xml_text(name)).second; ++copy) name = fmt::format("{} ({})", wanted, copy);
        tests += xml(R"(    <testcase classname="{}" name="{}" file="{}">)", suite, name, test.file);
        if (!test.failure.empty())
            tests += xml(R"(<failure message="{}" type="{}">{}</failure>)", test.failure, test.kind, test.details);
        if (test.skipped) tests += xml("<skipped/>");
        if (!test.output.empty()) tests += xml("<system-out>{}</system-out>", test.output);
        tests += xml("</testcase>\n");
    }
    const auto failures = std::ranges::count_if(cases, [](const TestCase& test) { return !test.failure.empty(); });
    const draw::Xml totals = xml(R"(name="{}" tests="{}" failures="{}" errors="0")", suite, cases.size(), failures);
    return xml(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites {0}>
  <testsuite {0}>
{1}  </testsuite>
</testsuites>
)",
               totals, tests)
        .str();
}

}  // namespace mazekit::report
