#include "mazekit/draw/axis.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/runtime/random.hpp"

namespace mazekit::test {
namespace {

std::string marks_text(stats::Interval range, bool as_percent = false) {
    return join(collect(draw::round_marks(range, 5, as_percent), &draw::AxisMark::text), " ");
}

TEST_CASE("an axis has round numbers") {
    CHECK(marks_text({0.013, 0.987}, true) == "0% 20% 40% 60% 80% 100%");
    CHECK(marks_text({0.1, 0.3}) == "0.1 0.15 0.2 0.25 0.3");
    CHECK(marks_text({-1234, 2391}) == "-2,000 -1,000 0 1,000 2,000 3,000");
    CHECK(marks_text({1000.21, 1000.58}) == "1000.2 1000.3 1000.4 1000.5 1000.6");
    CHECK(marks_text({7, 7}) == "7");
}

TEST_CASE("an axis of any size covers its range with a few marks that differ") {
    Random random{1};
    for (int trial = 0; trial < 2000; ++trial) {
        const double unit = std::pow(10, static_cast<int>(random.pick(14)) - 6);
        const double low = (random.pick(20'000) - 10'000.0) * unit, high = low + (1 + random.pick(5000)) * unit;
        const std::vector<draw::AxisMark> marks = draw::round_marks({low, high}, 5);
        const std::vector<std::string> texts = collect(marks, &draw::AxisMark::text);
        REQUIRE(marks.size() <= 7);
        REQUIRE(marks.front().value <= low + unit / 1000);
        REQUIRE(marks.back().value >= high - unit / 1000);
        REQUIRE(std::set(texts.begin(), texts.end()).size() == marks.size());
    }
}

TEST_CASE("labels that are too long keep what tells them apart") {
    const auto fitted = [](const std::vector<std::string>& labels) {
        return join(draw::fitted_labels(labels, 16), " ");
    };
    CHECK(fitted({"level1.txt", "level2.txt"}) == "level1.txt level2.txt");
    CHECK(fitted({"dark_forest_11_final.tmx", "dark_forest_12_final.tmx"}) == "11 12");
    CHECK(fitted({"first/a_long_way_down/one.txt", "second/two.txt"}) == "one.txt two.txt");
    CHECK(fitted({"first/a_long_way_down/one.txt", "second/one.txt"}) == "first…g_way_down second");
    CHECK(display_width(draw::fitted_labels({"森の奥深くにある古い城の地下室", "b"}, 16)[0]) <= 16);
}

}  // namespace
}  // namespace mazekit::test
