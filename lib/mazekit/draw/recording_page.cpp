#include "mazekit/draw/recording_page.hpp"

#include "mazekit/core/hash.hpp"
#include "mazekit/draw/html.hpp"
#include "mazekit/draw/machine.hpp"
#include "mazekit/draw/replay_page.hpp"

namespace mazekit::draw {
namespace {

constexpr std::string_view recording_layout = R"(<div class="replay recording">
<section id="timeline">
{}<button id="newest" title="Stay at the newest tick" hidden></button>
<div id="jumps" class="controls">
<button id="earlier" aria-label="Previous transition">&#171;</button>
<select id="transitions" aria-label="Transition" autocomplete="off"></select>
<button id="later" aria-label="Next transition">&#187;</button>
</div>
<div id="bands"></div>
<button id="departure"></button>
<p id="notes" class="marginal" role="status"></p>
<div id="test" class="controls">
<span class="soft">Make a test of this tick:</span><code id="command"></code><button id="copy">Copy</button>
</div>
<p id="gone" class="marginal" hidden>The file has moved on, and no longer has this tick.</p>
</section>
{}{}<section id="blackboard" tabindex="0"><table aria-label="Blackboard"><tbody id="values"></tbody></table></section>
</div>
)";

Xml machine_html(const fsm::Machine& machine) {
    if (machine.is_lone_tree) return {};
    return xml(R"(<section id="machine">{}</section>)", html_viewer(machine_svg(fsm::outline_of(machine))));
}

/// It must come first in the page.
Xml follow_html(std::string_view content) {
    return html_data("edition", hex(hash(content))) + html_script("draw/replay_follow.js");
}

}  // namespace

RecordingPage::RecordingPage(const why::Recorded& recorded, std::optional<std::uint64_t> chosen,
                             const std::string& command)
    : title_(recorded.path + " on " + recorded.machine->path()), data_(recording_data(recorded, chosen)) {
    layout_ = xml(recording_layout, player_controls(), machine_html(*recorded.machine), mind_html({recorded.machine}));
    data_.set("drawings", hex(hash(title_ + layout_.str())));
    data_.set("command", Json::array({command + " --tick ", " --test tick-", ".test.json"}));
}

std::string RecordingPage::departure() const {
    return data_["departure"].is_null() ? "" : data_["departure"].items()[1].text();
}

std::string RecordingPage::html(const Following& following) const {
    if (data_.is_null()) {
        const std::string note = !following.is_followed      ? "There was no recording to show."
                                 : following.problem.empty() ? "Waiting for the recording."
                                                             : "Nothing to show yet: " + following.problem;
        const Xml follow = following.is_followed ? xml("<script>if (!isCopy) followFile();</script>\n") : Xml();
        return html_page(title_, follow_html(note) + xml("<p id=\"notes\">{}</p>\n", note) + follow, {},
                         following.is_followed);
    }
    Json notes = data_["notes"];
    if (!following.problem.empty()) notes.push("This page is out of date: " + following.problem);
    Json data = data_;
    data.set("notes", notes).set("isFollowed", following.is_followed);
    return player_page(title_, follow_html(to_text(data)) + layout_, data, "draw/replay_timeline.js",
                       following.is_followed);
}

}  // namespace mazekit::draw
