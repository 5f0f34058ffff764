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
#include "mazekit/process/file.hpp"

namespace mazekit::tools {
namespace {

struct Drawing {
    std::string level;
    std::string file_name;
    std::string bytes;
    bool names_its_levels = false;
    bool has_start = false;
};

/// "set-3" for set.sok#3.
std::string drawing_stem(const map::Level& level) {
    const std::string file = level.file();
    std::string part = level.name.substr(file.size());
    std::ranges::replace_if(part, [](char byte) { return !is_alphanumeric_or(byte, "_"); }, '-');
    return std::string(stem_of(file)) + part;
}

/// "text", "svg" or "png".
std::string drawing_format(const MapDraw& command) {
    const bool is_png = lowercase(extension_of(command.output.path)) == ".png";
    if (is_png && !command.format.empty() && command.format != "png")
        throw UsageError(fmt::format("{} is not a name for --format {}", command.output.path, command.format));
    if (is_png) return "png";
    const bool is_svg = command.output.wants_svg(command.format);
    if (command.format == "png") return "png";
    return is_svg || command.output.names_folder() ? "svg" : "text";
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
    options.flag("--plain", plain, "Show a map's walls and things, and not its own art");
    options.flag("--no-marks", no_marks, "Draw each level alone, as its editor does, and check nothing");
    declare_effort(options, effort);
    options.choice("--format", std::array<std::string_view, 3>{"text", "svg", "png"}, format,
                   "Default: svg into a folder or a *.svg file, png into a *.png file, and otherwise text");
    output.declare(options, "Write the drawing here, or a picture of each level into this folder", "FILE|DIR/");
}

cli::Exit MapDraw::run() const {
    if (solution && no_marks) throw UsageError("--no-marks would leave out the --solution; give one of them");
    const std::string form = drawing_format(*this);
    if (form == "png" && output.path.empty() && process::is_terminal(process::Stream::output))
        throw UsageError("a terminal cannot show a PNG; give -o FILE.png");
    const bool is_picture = form != "text";
    const bool into_folder = output.names_folder();
    const draw::ImageFormat image = form == "png" ? draw::ImageFormat::png : draw::ImageFormat::svg;
    const cli::FileKind& kind = form == "png" ? cli::kinds::png : cli::kinds::svg;
    const draw::RoleLooks looks = pacman::role_looks();

    Findings findings;
    map::LevelSearch wanted = search;
    wanted.wants_art = is_picture && !plain;
    const std::vector<map::LevelFile> files = map::find_levels(wanted, findings).files;

    std::vector<Drawing> drawings;
    // `make` gives the bytes, and is not called for a picture that there is no room for.
    const auto add = [&](const map::Level& first, bool is_world, const auto& make) {
        drawings.push_back({first.name, drawing_stem(first) + '.' + form, {}, is_world, !first.players.empty()});
        if (is_picture && !into_folder && drawings.size() > 1) {
            throw UsageError(
                fmt::format("a picture holds one level or world, but {}; give -o DIR/ to draw each",
                            no_marks ? "--no-marks joins no levels" : why_apart(drawings[0], drawings[1])));
        }
        drawings.back().bytes = make();
    };
    const auto add_alone = [&](const map::LevelPtr& level) {
        add(*level, false, [&] {
            if (is_picture) return draw::bare_picture(*level, looks, image);
            return draw::world_text(map::World({level}), {}, looks, output.wants_colour());
        });
    };
    SearchProgress progress;
    const map::Question question{.wants_steps = solution, .effort = progress.watch(effort)};
    const auto add_checked = [&](std::size_t, const map::World& world, Findings& found) {
        add(*world.levels().front(), world.levels().size() > 1, [&] {
            std::vector<map::Mark> marks;
            const map::Verdict verdict = map::check_world(world, found, &marks, question);
            const draw::Way way = solution ? draw::way_of(verdict) : draw::Way();
            if (is_picture) return draw::world_picture(world, marks, looks, way, image);
            return draw::world_text(world, marks, looks, output.wants_colour(), way);
        });
    };
    if (no_marks) {
        for (const map::LevelFile& file : files) file.read_wanted(add_alone, findings);
    } else {
        map::each_world(files, 1, findings, add_checked);
    }
    progress.clear();
    if (into_folder) {
        const std::vector<std::string> paths = output.claim_files(collect(drawings, &Drawing::file_name));
        for (std::size_t i = 0; i < paths.size(); ++i) write_file(paths[i], kind.marked(drawings[i].bytes));
        cli::say(paths.size() == 1 ? "wrote " + paths[0]
                                   : "wrote " + counted(paths.size(), "drawing") + " into " + output.path);
    } else if (!drawings.empty()) {
        const bool needs_names = !is_picture && std::max(drawings.size(), files.size()) > 1;
        std::string text;
        for (const Drawing& drawing : drawings)
            text += (needs_names && !drawing.names_its_levels ? printable(drawing.level) + '\n' : "") + drawing.bytes;
        output.deliver(is_picture ? kind : cli::kinds::drawing, text);
    }
    cli::print_findings(findings);
    return cli::exit_for(findings.errors() > 0);
}

}  // namespace mazekit::tools
