#include "mazekit/map/init/trial.hpp"

#include <fmt/format.h>

#include <utility>

#include "mazekit/core/text.hpp"
#include "mazekit/map/checks/check.hpp"
#include "mazekit/map/legend/reader.hpp"
#include "mazekit/map/model/rules.hpp"
#include "mazekit/map/world/each_world.hpp"

namespace mazekit::map::init {
namespace {

/// The first finding that shows the draft to be wrong, in words.
std::optional<std::string> objection_to(const Draft& draft, const std::string& path, std::vector<LevelFile> maps) {
    Findings findings;
    const LegendPtr legend = read_legend(made_document(path, draft.legend()), findings);
    if (!legend) return findings.sorted().front().message;

    for (LevelFile& map : maps) {
        map.legend = legend;
        map.worlds = std::make_shared<const std::vector<std::string>>();
    }
    each_world(maps, 1, findings, [](std::size_t, const World& world, Findings& found) {
        check_world(world, found, nullptr, {.wants_softlock = false});
    });
    for (const Diagnostic& finding : findings.sorted()) {
        if (finding.rule.id == rules::buried.id || finding.rule.id == rules::bad_legend.id)
            return finding.location.file + ": " + finding.message;
    }
    return std::nullopt;
}

}  // namespace

void drop_failing_guesses(Draft& draft, const std::string& path, const std::vector<LevelFile>& maps) {
    if (!objection_to(draft, path, maps)) return;

    // They are put back with the surest first, so of two that clash it is the other that goes.
    for (const Guess& guess : std::exchange(draft.guesses, {})) {
        draft.guesses.push_back(guess);
        const std::optional<std::string> objection = objection_to(draft, path, maps);
        if (!objection) continue;
        draft.guesses.pop_back();
        draft.ask(fmt::format("Is this right? It was left out, since check then says \"{}\". If so, mend that and add:",
                              *objection),
                  guess.key, guess.symbol);
    }
}

}  // namespace mazekit::map::init
