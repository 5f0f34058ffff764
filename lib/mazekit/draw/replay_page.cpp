#include "mazekit/draw/replay_page.hpp"

#include <fmt/format.h>

#include <map>

#include "mazekit/core/embedded.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/draw/grid_svg.hpp"
#include "mazekit/draw/html.hpp"
#include "mazekit/draw/tree.hpp"
#include "mazekit/replay/thoughts.hpp"
#include "mazekit/sim/setup.hpp"

namespace mazekit::draw {
namespace {

constexpr std::string_view controls = R"(<input id="scrub" type="range" aria-label="Tick">
<div class="controls">
<button id="play">Play</button><button id="back" aria-label="One tick back">&#8249;</button><button id="on" aria-label="One tick on">&#8250;</button>
<select id="speed" aria-label="Speed"><option value="0.25">&#188;&#215;</option><option value="1" selected>1&#215;</option><option value="4">4&#215;</option></select>
<span id="status" class="soft"></span>
</div>
<div id="deaths" class="controls"></div>
)";

/// The data that replay_page.js describes. Thoughts repeat, so each different one is stored once.
class Recording {
public:
    explicit Recording(const replay::Playback& playback) : playback_(playback) {}

    void add(const std::map<std::size_t, replay::Thought>& thoughts, bool is_shown) {
        const sim::Picture picture = playback_.match().picture();
        last_thoughts_.resize(picture.sprites.size());
        for (const auto& [actor, thought] : thoughts) last_thoughts_[actor] = {position_of(thought), thought.tick};
        if (!is_shown) return;
        Json sprites = Json::array();
        for (std::size_t actor = 0; actor < picture.sprites.size(); ++actor) {
            const auto& [x, y, look] = picture.sprites[actor];
            sprites.push(Json::array({x, y, look, last_thoughts_[actor].first, last_thoughts_[actor].second}));
        }
        frames_.push(Json::array({picture.score, picture.lives, picture.cleared.size(), sprites}));
    }

    [[nodiscard]] Json data(const Board& board, sim::Tick first, std::size_t actor) const {
        const sim::Setup& setup = playback_.script().setup;
        Json actors = Json::array(), pieces = Json::array();
        const map::Grid& grid = board.grid;
        for (std::size_t each = 0; each < last_thoughts_.size(); ++each) {
            const sim::Brain& brain = setup.brain_of(each);
            const bool has_states = brain.machine && !brain.machine->is_lone_tree;
            actors.push(Json::object(
                {{"name", fmt::format("{}: {}", playback_.actor_name(static_cast<int>(each)), name_of(brain.name))},
                 {"brain", brain.machine ? Json(*index_of(machines_of(setup), brain.machine)) : Json()},
                 {"states", has_states ? Json::array_of(brain.machine->states, &fsm::State::name) : Json::array()}}));
        }
        for (map::Tile tile = 0; tile < grid.size(); ++tile) {
            if (const sim::Look* look = board.look(tile)) pieces.push(Json::array({tile, look - board.looks.data()}));
        }
        return Json::object({{"first", first},
                             {"width", grid.width()},
                             {"height", grid.height()},
                             {"tileSize", tile_size},
                             {"outcome", playback_.result()["outcome"]},
                             {"actor", actor},
                             {"actors", actors},
                             {"pieces", pieces},
                             {"cleared", Json::array_of(playback_.match().picture().cleared)},
                             {"thoughts", thoughts_},
                             {"frames", frames_}});
    }

private:
    std::size_t position_of(const replay::Thought& thought) {
        Json results = Json::object();
        for (const fsm::Trace::Line& line : thought.lines) {
            if (line.item != nullptr) results.set(std::to_string(line.item->id), line.result);
        }
        const Json json =
            Json::object({{"state", thought.state}, {"text", fsm::trace_text(thought.lines, 0)}, {"results", results}});
        const auto [known, is_new] = positions_.emplace(to_text(json), thoughts_.size());
        if (is_new) thoughts_.push_back(json);
        return known->second;
    }

    const replay::Playback& playback_;
    Json frames_ = Json::array();
    Json::Array thoughts_{Json()};
    std::map<std::string, std::size_t> positions_;
    std::vector<std::pair<std::size_t, sim::Tick>> last_thoughts_;  ///< by actor
};

std::string trees_html(const sim::Setup& setup) {
    std::string html;
    const std::vector<fsm::MachinePtr> machines = machines_of(setup);
    for (std::size_t brain = 0; brain < machines.size(); ++brain) {
        for (const auto& tree : machines[brain]->forest.trees()) {
            html += html_figure(tree->root.title(), tree_svg(*tree), fmt::format(R"(data-brain="{}")", brain));
        }
    }
    return html;
}

/// Inside a <script>, nothing may look like a tag.
std::string script_safe(const std::string& json) {
    std::string safe;
    for (const char& byte : json) safe += byte == '<' ? "\\u003c" : std::string_view(&byte, 1);
    return safe;
}

}  // namespace

std::string replay_page(const sim::Game& game, const replay::Replay& replay, Excerpt excerpt,
                        const std::string& actor) {
    constexpr sim::Tick most_sprites = 1'000'000;
    const Board board(*replay.script.level, longest_animated_side);
    replay::ThoughtReader reader;
    replay::Playback playback(game, replay.script, &reader);
    const std::size_t chosen = parse_actor(actor, playback);
    const sim::Tick last = std::min(excerpt.to, replay.ticks);
    if ((last - excerpt.from) * std::ssize(playback.match().picture().sprites) > most_sprites) {
        throw UsageError(
            "the ticks times the actors are over a page's limit of 1,000,000; choose some with --from and --to");
    }
    Recording recording(playback);
    for (recording.add({}, excerpt.from == 0); playback.tick() < last;) {
        playback.step();
        recording.add(reader.take(playback.tick()), playback.tick() >= excerpt.from);
    }
    const replay::Script& script = replay.script;
    return html_page(fmt::format("{}, seed {}, game {}", script.level_name, script.seed, script.game),
                     fmt::format(R"(<div class="replay">
<section><div id="board">{}</div>
{}</section>
<section><div class="controls"><select id="actor" aria-label="Actor"></select><span id="asked" class="soft"></span></div>
<div id="states" class="controls"></div><div id="trees">{}</div><pre id="thought"></pre></section>
</div>
<script type="application/json" id="data">{}</script>
<script>{}</script>
)",
                                 stage_svg(board), controls, trees_html(script.setup),
                                 script_safe(to_text(recording.data(board, excerpt.from, chosen))),
                                 embedded("draw/replay_page.js")));
}

}  // namespace mazekit::draw
