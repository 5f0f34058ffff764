#include <fmt/format.h>

#include "commands.hpp"
#include "mazekit/cli/console.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/draw/level.hpp"
#include "mazekit/draw/terminal.hpp"
#include "mazekit/map/world/each_world.hpp"
#include "mazekit/pacman/looks.hpp"

namespace mazekit::tools {
namespace {

struct Drawing {
    std::string level;
    std::string file_name;
    std::string bytes;
    bool names_its_levels = false;
    bool has_start = false;
};

/// "set-3.svg" for set.sok#3.
std::string svg_name(const map::Level& level) {
    const std::string file = level.file();
    std::string part = level.name.substr(file.size());
    std::ranges::replace_if(part, [](char byte) { return !is_alphanumeric_or(byte, "_"); }, '-');
    return std::string(stem_of(file)) + part + ".svg";
}

/// Why these are not one world.
std::string why_apart(const Drawing& first, const Drawing& second) {
    if (first.has_start && second.has_start)
        return fmt::format("{} and {} each have a start", first.level, second.level);
    const Drawing& from = second.has_start ? second : first;
    const Drawing& to = second.has_start ? first : second;
    return fmt::format("no link or shared edge leads from {}{} to {}", from.level,
                       from.names_its_levels ? "'s world" : "", to.level);
}

}  // namespace

void MapDraw::declare(cli::Options& options) {
    cli::declare_levels(options, search);
    options.flag("--solution", solution, "Show a way into a softlock or, if there is none, a way to win");
    declare_effort(options, effort);
    options.choice("--format", std::array<std::string_view, 2>{"text", "svg"}, format,
                   "Default: svg into a folder or a *.svg file, and otherwise text");
    output.declare(options, "Write the drawing here, or an SVG of each level into this folder", "FILE|DIR/");
}

cli::Exit MapDraw::run() const {
    Findings findings;
    const std::vector<map::LevelFile> files = map::find_levels(search, findings).files;
    const bool into_folder = output.names_folder();
    const bool as_svg = into_folder || output.wants_svg(format);
    const draw::RoleLooks looks = pacman::role_looks();
    std::vector<Drawing> drawings;
    SearchProgress progress;
    const map::Question question{.wants_steps = solution, .effort = progress.watch(effort)};
    map::each_world(files, 1, findings, [&](std::size_t, const map::World& world, Findings& found) {
        std::vector<map::Mark> marks;
        const map::Verdict verdict = map::check_world(world, found, &marks, question);
        const draw::Way way = solution ? draw::way_of(verdict) : draw::Way();
        const map::Level& first = *world.levels().front();
        drawings.push_back({first.name, svg_name(first),
                            as_svg ? draw::world_svg(world, marks, looks, way)
                                   : draw::world_text(world, marks, looks, output.wants_colour(), way),
                            world.levels().size() > 1, !first.players.empty()});
        if (as_svg && !into_folder && drawings.size() > 1) {
            throw UsageError(fmt::format("an SVG holds one level or world, but {}; give -o DIR/ to draw each",
                                         why_apart(drawings[0], drawings[1])));
        }
    });
    progress.clear();
    if (into_folder) {
        const std::vector<std::string> paths = output.claim_files(collect(drawings, &Drawing::file_name));
        for (std::size_t i = 0; i < paths.size(); ++i) write_file(paths[i], cli::kinds::svg.marked(drawings[i].bytes));
        cli::say(paths.size() == 1 ? "wrote " + paths[0]
                                   : "wrote " + counted(paths.size(), "drawing") + " into " + output.path);
    } else if (!drawings.empty()) {
        const bool needs_names = !as_svg && std::max(drawings.size(), files.size()) > 1;
        std::string text;
        for (const Drawing& drawing : drawings)
            text += (needs_names && !drawing.names_its_levels ? printable(drawing.level) + '\n' : "") + drawing.bytes;
        output.deliver(as_svg ? cli::kinds::svg : cli::kinds::drawing, text);
    }
    cli::print_findings(findings);
    return cli::exit_for(findings.errors() > 0);
}

}  // namespace mazekit::tools
