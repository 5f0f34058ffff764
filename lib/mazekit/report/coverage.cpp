#include "mazekit/report/coverage.hpp"

#include <fmt/format.h>

#include "mazekit/core/json.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::report {

Json coverage_json(const std::vector<fsm::Covered>& parts) {
    return Json::array_of(parts, [](const fsm::Covered& part) {
        return Json::object({{"kind", part.kind},
                             {"name", part.name},
                             {"file", part.file},
                             {"line", part.line},
                             {"count", part.count}});
    });
}

Table coverage_table(const std::vector<fsm::Covered>& parts) {
    const auto row = [](const fsm::Covered& part) {
        return std::vector{fmt::format("{}:{}", part.file, part.line), part.kind, part.name,
                           part.count > 0 ? grouped(part.count) : "never"};
    };
    return {{"where", "part", "name", "ran"}, collect(parts, row), 3};
}

std::vector<std::string> never_ran(const std::vector<fsm::Covered>& parts, std::string_view verb) {
    constexpr std::size_t most_listed = 50;
    std::vector<std::string> lines;
    std::size_t count = 0;
    for (const fsm::Covered& part : parts) {
        if (part.count > 0 || ++count > most_listed) continue;
        lines.push_back(fmt::format("{}:{}: {} the {} {}", part.file, part.line, verb, part.kind, quote(part.name)));
    }
    if (count > most_listed) lines.push_back(fmt::format("and {} {} more", verb, grouped(count - most_listed)));
    return lines;
}

}  // namespace mazekit::report
