#include "mazekit/pacman/game.hpp"

#include "mazekit/core/embedded.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/map/check.hpp"
#include "mazekit/map/level_files.hpp"
#include "mazekit/pacman/leaves.hpp"
#include "mazekit/pacman/match.hpp"

namespace mazekit::pacman {
namespace {

sim::LevelPtr load_level(const map::LevelFile& file, Findings& findings) {
    std::optional<map::Level> level = file.read(findings);
    if (level) map::check_level(*level, findings);
    return level && findings.errors() == 0 ? Maze::from(std::move(*level), findings) : nullptr;
}

class PacMan final : public sim::Game {
public:
    [[nodiscard]] const sim::GameInfo& info() const override { return info_; }
    [[nodiscard]] const fsm::Registry& registry() const override { return leaves(); }

    [[nodiscard]] sim::MatchMaker prepare(const sim::Setup& setup) const override {
        return [cast = std::make_shared<const Cast>(setup)](const sim::LevelPtr& level) {
            return std::make_unique<Match>(cast, std::static_pointer_cast<const Maze>(level));
        };
    }

    [[nodiscard]] std::vector<sim::LevelSource> find_levels(const sim::LevelQuery& query,
                                                            Findings& findings) const override {
        return collect(map::find_levels({query.selection, query.legend, query.files}, findings).files,
                       [](const map::LevelFile& file) {
                           return sim::LevelSource{file.path,
                                                   [file](Findings& found) { return load_level(file, found); }};
                       });
    }

    [[nodiscard]] sim::LevelPtr restore_level(const Document& document, const Json& saved,
                                              Findings& findings) const override {
        Findings found;
        std::optional<map::Level> level = map::read_board(saved, found);
        sim::LevelPtr maze = level ? Maze::from(std::move(*level), found) : nullptr;
        if (!maze)
            findings.add(rules::bad_shape, document.at(saved),
                         "its level cannot be played: " + found.sorted().front().message);
        return maze;
    }

private:
    sim::GameInfo info_{.name = "pacman",
                        .outcomes = {"win", "loss", "timeout"},
                        .metrics = {"ticks", "score", "pellets", "deaths", "ghosts_eaten"},
                        .rules = Rules::specs(),
                        .brains = {{"random", {}}, {"greedy", {}}, {"careful", embedded("pacman/careful.json")}},
                        .default_player = "careful",
                        .default_others = "random",
                        .keys = {"L", "R", "U", "D"},
                        .has_levels = true};
};

}  // namespace

const sim::Game& game() {
    static const PacMan pacman;
    return pacman;
}

}  // namespace mazekit::pacman
