#include "mazekit/draw/replay_page.hpp"

#include "mazekit/draw/grid_svg.hpp"
#include "mazekit/draw/html.hpp"
#include "mazekit/draw/tree.hpp"
#include "mazekit/sim/setup.hpp"

namespace mazekit::draw {

// With autocomplete, a browser would put the controls back after Back, and they would then belie the drawing.
Xml player_controls() {
    return xml(R"(<div class="controls">
<button id="play">Play</button>
<button id="back" aria-label="One tick back">&#8249;</button><button id="on" aria-label="One tick on">&#8250;</button>
<input id="scrub" type="range" aria-label="Tick" autocomplete="off">
<select id="speed" aria-label="Speed" autocomplete="off">
<option value="0.25">&#188;&#215;</option><option value="1" selected>1&#215;</option><option value="4">4&#215;</option>
</select>
</div>
<div id="status" class="soft"></div>
)");
}

Xml mind_html(const std::vector<fsm::MachinePtr>& machines) {
    Xml trees = xml(R"(<p id="no-tree" class="soft" hidden>It ran no tree.</p>)");
    for (std::size_t brain = 0; brain < machines.size(); ++brain) {
        for (const auto& tree : machines[brain]->forest.trees())
            trees += html_figure(tree->root.title(), tree_svg(*tree), xml(R"(data-brain="{}")", brain));
    }
    return xml(R"(<section id="mind">
<div id="who" class="controls">
<select id="actor" aria-label="Actor" autocomplete="off"></select>
<b id="kill" class="fail"></b><span id="asked" class="soft"></span>
</div>
<p id="choice" hidden></p>
<div id="states" class="controls"></div>
<pre id="thought" tabindex="0"></pre>
{}
<div class="key">
<span data-result="success">success</span> <span data-result="running">running</span>
<span data-result="failure">failure or halted</span>
</div>
</section>
)",
               html_viewer(trees, xml(R"(id="trees")")));
}

std::string player_page(std::string_view title, const Xml& layout, const Json& data, std::string_view stage_script,
                        bool may_frame) {
    const Xml scripts = html_script("draw/viewer.js") + html_script("draw/replay_page.js") + html_script(stage_script);
    return html_page(title, layout + html_data("data", data) + scripts, "draw/replay_page.css", may_frame);
}

std::string replay_page(const sim::Game& game, const replay::Replay& replay, Excerpt excerpt,
                        const std::string& actor) {
    const replay::Script& script = replay.script;
    const Board board(*script.level, longest_animated_side);
    const Json data = replay_data(game, replay, board, excerpt, actor);
    const Xml layout = xml(R"(<div class="replay">
<section>{}
{}<div id="deaths" class="controls"></div>
</section>
{}</div>
)",
                           html_viewer(stage_svg(board), xml(R"(id="board" data-whole)")), player_controls(),
                           mind_html(machines_of(script.setup)));
    return player_page(fmt::format("{}, seed {}, game {}", script.level_name, script.seed, script.game), layout, data,
                       "draw/replay_board.js");
}

}  // namespace mazekit::draw
