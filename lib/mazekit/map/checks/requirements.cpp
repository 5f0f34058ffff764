#include "mazekit/map/checks/steps.hpp"

#include <fmt/format.h>

#include "mazekit/core/text.hpp"
#include "mazekit/map/model/rules.hpp"
#include "mazekit/map/world/doors.hpp"

namespace mazekit::map {
namespace {

/// Gives `count.WORD`, and counts only when it is first asked.
class Counter {
public:
    explicit Counter(const Level& level) : level_(level) {}

    Json count(std::string_view name) {
        if (uses_.empty()) uses_ = count_symbols(level_);
        const std::vector<SymbolId> symbols = level_.legend->counted_as(name.substr(count_prefix.size())).value();
        std::size_t sum = 0;
        for (const SymbolId id : symbols) sum += uses_[id];
        return sum;
    }

private:
    const Level& level_;
    std::vector<std::size_t> uses_;
};

std::string describe_failure(const std::string& who, const Requirement& requirement, const Values& values) {
    const std::string details = requirement.test.describe(values);
    return fmt::format("{} fails \"{}\"{}{}", who, shortened(requirement.sentence, 200), details.empty() ? "" : ": ",
                       details);
}

void check_things(const Reporter& reporter, std::size_t index, Counter& counter) {
    const Level& level = *reporter.world.levels()[index];
    const Traits none;
    level.each_thing(
        [](const Symbol& symbol) { return !symbol.requirements.empty(); },
        [&](const Thing& thing) {
            const Point at = level.shown(thing.tile);
            const Box box =
                thing.object != nullptr ? thing.object->box : Box{static_cast<double>(at.x), static_cast<double>(at.y)};
            const Traits& traits = thing.object != nullptr && thing.object->traits ? *thing.object->traits : none;
            const Values values = [&](std::string_view name) {
                return name.starts_with(count_prefix) ? counter.count(name) : level.value_of(name, traits, box);
            };
            for (const Requirement& requirement : thing.symbol->requirements) {
                if (requirement.test.holds(values)) continue;
                reporter.report(rules::requirement, index, thing, [&] {
                    return describe_failure("this " + thing.symbol->describe(), requirement, values);
                });
            }
        });
}

}  // namespace

bool check_requirements(const Reporter& reporter) {
    bool all_hold = true;
    for (std::size_t index = 0; index < reporter.world.levels().size(); ++index) {
        const Level& level = *reporter.world.levels()[index];
        Counter counter(level);
        check_things(reporter, index, counter);
        for (const Requirement& requirement : level.legend->requirements) {
            const Box whole{0, 0, static_cast<double>(level.grid.width()), static_cast<double>(level.grid.height())};
            const Values values = [&](std::string_view name) {
                return name.starts_with(count_prefix) ? counter.count(name)
                                                      : level.value_of(name, {.properties = level.properties}, whole);
            };
            if (requirement.test.holds(values)) continue;
            const Rule rule = level.legend->rule(rules::requirement);
            const std::size_t errors = reporter.findings.errors();
            reporter.findings.add(rule, level.spot(), describe_failure("the level", requirement, values));
            all_hold &= reporter.findings.errors() == errors;
        }
    }
    return all_hold;
}

}  // namespace mazekit::map
