#pragma once

#include "mazekit/map/checks/check.hpp"
#include "mazekit/map/moves/reach.hpp"

namespace mazekit::map {

/// Makes findings about places in a world, at the legend's severities, and marks to go with them.
struct Reporter {
    const World& world;
    Findings& findings;
    std::vector<Mark>* marks = nullptr;

    /// Whether a finding about a Thing or a Tile would not count. Ask before one finding is made to stand for several.
    template <class At>
    [[nodiscard]] bool excuses(const Rule& standard, std::size_t level, const At& at) const {
        const Level& own = *world.levels()[level];
        return findings.has_excuses() && findings.excuses(own.legend->rule(standard), own.spot(at));
    }

    /// `at` is a Thing or a Tile of the level. `describe` is called only if the message will be shown.
    template <class At, class Describe>
    void report(const Rule& standard, std::size_t level, const At& at, Describe describe,
                const std::vector<Tile>& tiles, bool is_area = false) const {
        constexpr std::size_t most_marks = 1000;
        const Level& own = *world.levels()[level];
        const Rule rule = own.legend->rule(standard);
        if (excuses(standard, level, at)) return;
        std::string message;
        findings.add_lazily(
            rule, own.source->path, [&] { return std::pair(own.spot(at), message = describe()); }, own.name);
        if (marks == nullptr || rule.severity == Severity::off || marks->size() >= most_marks) return;
        Mark& mark = marks->emplace_back(Mark{rule, {}, std::move(message), is_area});
        for (const Tile tile : tiles) mark.places.push_back(world.place(level, tile));
    }

    template <class Describe>
    void report(const Rule& standard, std::size_t level, const Thing& thing, Describe describe) const {
        report(standard, level, thing, describe, {thing.tile});
    }

    /// Adds it to the mark of the finding that was just made, if that has one.
    void show_jump(const Rule& rule, const Step& jump) const {
        if (marks != nullptr && !marks->empty() && marks->back().rule.id == rule.id) marks->back().jump = jump;
    }

    /// There must be marks. On a grid, the walls show well enough what is in reach.
    void shade(const Reach& reach) const {
        if (world.levels().front()->legend->movement.kind == Movement::Kind::grid) return;
        Mark& mark = marks->emplace_back(Mark{.rule = in_reach, .is_area = true});
        for (Place place = 0; place < world.size(); ++place) {
            if (reach.has_place(place)) mark.places.push_back(place);
        }
    }
};

}  // namespace mazekit::map
