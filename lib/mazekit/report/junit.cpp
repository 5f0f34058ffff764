#include "mazekit/report/junit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "mazekit/core/markup.hpp"

namespace mazekit::report {

std::string junit(const std::string& suite, const std::vector<TestCase>& cases) {
    const auto failures = std::ranges::count_if(cases, [](const TestCase& test) { return !test.failure.empty(); });
    const std::string totals =
        fmt::format(R"(name="{}" tests="{}" failures="{}" errors="0")", xml_text(suite), cases.size(), failures);
    std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
    xml += fmt::format("<testsuites {0}>\n  <testsuite {0}>\n", totals);

    std::set<std::string> names;
    for (const TestCase& test : cases) {
        const std::string wanted =
            xml_text((test.title.empty() ? test.file : test.title) + (test.name.empty() ? "" : ": ") + test.name);
        std::string name = wanted;
        for (int copy = 2; !names.insert(name).second; ++copy) name = fmt::format("{} ({})", wanted, copy);
        xml += fmt::format(R"(    <testcase classname="{}" name="{}" file="{}">)", xml_text(suite), name,
                           xml_text(test.file));
        if (!test.failure.empty()) {
            xml += fmt::format(R"(<failure message="{}" type="{}">{}</failure>)", xml_text(test.failure),
                               xml_text(test.kind), xml_text(test.details));
        }
        if (!test.output.empty()) xml += fmt::format("<system-out>{}</system-out>", xml_text(test.output));
        xml += "</testcase>\n";
    }
    return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace mazekit::report
