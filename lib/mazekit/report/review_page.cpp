#include "mazekit/report/review_page.hpp"

#include "mazekit/core/text.hpp"
#include "mazekit/draw/html.hpp"
#include "mazekit/draw/level.hpp"

namespace mazekit::report {
namespace {

using draw::Xml;
using draw::xml;

/// What there is to say of one level.
struct LevelReview {
    std::string name;
    std::vector<const map::Change*> changes;
    std::vector<const Diagnostic*> findings;
};

/// How each sort of line is shown, in its list and on the pictures.
struct Tone {
    std::string_view name;
    std::uint32_t colour;
};
constexpr Tone edit_tone{"edit", 0xffb020}, better_tone{"better", 0x30d070}, worse_tone{"worse", 0xff4060};

Tone tone_of(const map::Change& change) {
    if (change.is_edit() || change.kind == map::Change::Kind::way) return edit_tone;
    return change.kind == map::Change::Kind::lost ? worse_tone : better_tone;
}

/// Those with new findings come first.
std::vector<LevelReview> level_reviews(const map::Comparison& comparison, const Verdict& verdict) {
    std::vector<LevelReview> reviews;
    std::map<std::string, std::size_t> places;
    const auto review_of = [&](const std::string& name) -> LevelReview& {
        const auto [place, is_new] = places.try_emplace(name, reviews.size());
        return is_new ? reviews.emplace_back(LevelReview{name}) : reviews[place->second];
    };
    for (const Diagnostic& found : verdict.diagnostics)
        review_of(found.location.in_level ? found.location.in_level->level : found.location.file)
            .findings.push_back(&found);
    for (const map::Change& change : comparison.changes) review_of(change.level).changes.push_back(&change);
    return reviews;
}

map::Box extent_of(const map::Level& level, map::Point shift) {
    return {1.0 * level.origin.x + shift.x, 1.0 * level.origin.y + shift.y, 1.0 * level.grid.width(),
            1.0 * level.grid.height()};
}

class ReviewPage {
public:
    ReviewPage(const map::Comparison& comparison, const Verdict& verdict, const draw::RoleLooks& looks)
        : comparison_(comparison), verdict_(verdict), looks_(looks) {
        for (const map::LevelPair& pair : comparison.pairs) pairs_[pair.name] = &pair;
        for (const map::LevelFile& file : comparison.files.files) files_[file.path] = &file;
    }

    std::string page() {
        constexpr std::size_t most_drawn = 40, most_bytes = 18'000'000;
        const std::vector<LevelReview> reviews = level_reviews(comparison_, verdict_);
        const std::size_t bytes_a_picture = most_bytes / (2 * std::clamp<std::size_t>(reviews.size(), 1, most_drawn));
        Xml body = xml("<section id=\"verdict\"><h2 class=\"{}\">{}: {}</h2>", verdict_.failed() ? "fail" : "pass",
                       verdict_.failed() ? "Failed" : "Passed", headline(comparison_, verdict_));
        for (const std::string& note : verdict_.notes) body += xml("<p class=\"soft\">{}</p>", note);
        if (reviews.size() > most_drawn) body += xml("<p class=\"soft\">The first {} are drawn.</p>", most_drawn);
        body += xml("</section>\n");
        for (std::size_t i = 0; i < reviews.size(); ++i) {
            const Xml pictures = i < most_drawn ? pictures_of(reviews[i], bytes_a_picture) : Xml();
            body += draw::html_section(fmt::format("level-{}", i + 1), reviews[i].name, list_of(reviews[i]) + pictures);
        }
        return draw::html_page("What changed in the levels", body + draw::html_script("report/review_page.js"),
                               "report/review_page.css");
    }

private:
    static Xml list_of(const LevelReview& review) {
        Xml items;
        for (const Diagnostic* found : review.findings) {
            items += xml("<li class=\"{}\"><b>new {}:</b> {} <span class=\"soft\">[{}]</span></li>\n", worse_tone.name,
                         to_string(found->rule.severity), found->message, found->rule.id);
        }
        for (const map::Change* change : review.changes)
            items += xml("<li class=\"{}\">{}</li>\n", tone_of(*change).name, change->text);
        return xml("<ul>\n{}</ul>\n", items);
    }

    static std::vector<draw::Highlight> highlights_of(const LevelReview& review) {
        constexpr std::size_t most = 300;
        std::vector<draw::Highlight> all;
        for (const Diagnostic* found : review.findings) {
            const auto tile = found->location.in_level ? found->location.in_level->tile : std::nullopt;
            if (tile)
                all.push_back(
                    {{1.0 * tile->first, 1.0 * tile->second}, worse_tone.colour, shortened(found->message, 200)});
        }
        for (const map::Change* change : review.changes) {
            for (const map::Box& box : change->boxes)
                all.push_back({box, tone_of(*change).colour, shortened(change->text, 200)});
        }
        all.resize(std::min(all.size(), most));
        return all;
    }

    /// Null if it cannot be read. A file's levels tend to come together, so its last reading is kept.
    map::LevelPtr level_in(const std::optional<map::LevelInFile>& place, bool is_old) {
        if (!place) return nullptr;
        auto& [path, levels] = last_read_[is_old ? 1 : 0];
        if (std::exchange(path, place->file.path) != place->file.path) {
            levels.clear();
            map::LevelFile file = place->file;
            file.wants_art = true;
            Findings ignored;
            file.read_wanted([&all = levels](const map::LevelPtr& level) { all[level->name] = level; }, ignored);
        }
        return levels[place->name];
    }

    Xml pictures_of(const LevelReview& review, std::size_t most_bytes) {
        map::LevelPair pair;
        if (pairs_.contains(review.name)) {
            pair = *pairs_[review.name];
        } else if (const auto file = files_.find(map::split_level_name(review.name).first); file != files_.end()) {
            pair.now = {*file->second, review.name};
        }
        const map::LevelPtr before = level_in(pair.before, true), now = level_in(pair.now, false);
        if (!before && !now) return {};
        const map::Point shift = pair.edits.shift;
        const map::Box was = before ? extent_of(*before, shift) : extent_of(*now, {});
        const map::Box area = map::box_round(was, now ? extent_of(*now, {}) : was);
        const auto picture = [&](const map::Level& level, map::Point moved) {
            const auto back = [&](map::Box box) {
                return map::Box{box.x - moved.x, box.y - moved.y, box.width, box.height};
            };
            std::vector<draw::Highlight> highlights = highlights_of(review);
            for (draw::Highlight& each : highlights) each.box = back(each.box);
            return draw::level_svg(level, back(area), highlights, looks_, most_bytes);
        };
        if (!before || !now)
            return xml("<div class=\"pictures\">{}</div>\n", before ? picture(*before, {}) : picture(*now, {}));
        return xml(
            R"(<div class="slider"><label>Before <input type="range" value="50" aria-label="How much of the level before is shown"> After</label>
<div class="pictures">{}<div class="before">{}</div></div></div>
)",
            picture(*now, {}), picture(*before, shift));
    }

    const map::Comparison& comparison_;
    const Verdict& verdict_;
    const draw::RoleLooks& looks_;
    std::map<std::string, const map::LevelPair*> pairs_;
    std::map<std::string, const map::LevelFile*> files_;
    /// For today's files and for the old: a path, and its levels by name.
    std::array<std::pair<std::string, std::map<std::string, map::LevelPtr>>, 2> last_read_;
};

}  // namespace

std::string review_page(const map::Comparison& comparison, const Verdict& verdict, const draw::RoleLooks& looks) {
    return ReviewPage(comparison, verdict, looks).page();
}

}  // namespace mazekit::report
