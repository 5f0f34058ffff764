#include "mazekit/report/unplayed.hpp"

#include "mazekit/report/figures.hpp"

namespace mazekit::report {

std::string unplayed_line(const batch::Unplayed& unplayed) {
    return unplayed.name + " could not be played: " + unplayed.reason.substr(0, unplayed.reason.find('\n'));
}

std::string unplayed_text(const std::vector<batch::Unplayed>& unplayed, bool as_markdown) {
    std::string text;
    for (const batch::Unplayed& each : unplayed) text += list_line(unplayed_line(each), as_markdown);
    return text;
}

void add_unplayed_tests(const std::vector<batch::Unplayed>& unplayed, std::vector<TestCase>& tests) {
    for (const batch::Unplayed& each : unplayed)
        tests.push_back({each.name, {}, unplayed_line(each), "unplayed", each.reason});
}

}  // namespace mazekit::report
