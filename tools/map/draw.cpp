#include "commands.hpp"
#include "mazekit/cli/console.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/draw/level.hpp"
#include "mazekit/draw/terminal.hpp"

namespace mazekit::tools {

void MapDraw::declare(cli::Options& options) {
    cli::declare_levels(options, search);
    options.choice("--format", std::array<std::string_view, 2>{"text", "svg"}, format,
                   "Default: svg into a folder or a *.svg file, and otherwise text");
    output.declare(options, "Write the drawing here, or an SVG of each level into this folder", "FILE|DIR/");
}

cli::Exit MapDraw::run() const {
    Findings findings;
    const std::vector<map::LevelFile> files = map::find_levels(search, findings).files;
    const bool into_folder = output.names_folder();
    const bool as_svg = into_folder || output.wants_svg(format);
    if (as_svg && !into_folder && files.size() > 1)
        throw UsageError("an SVG holds one level; give -o DIR/ for several");
    std::vector<std::string> targets;
    if (into_folder)
        targets = output.claim_files(
            collect(files, [](const map::LevelFile& file) { return std::string(stem_of(file.path)) + ".svg"; }));

    std::string text;
    for (std::size_t i = 0; i < files.size(); ++i) {
        const std::optional<map::Level> level = files[i].read(findings);
        if (!level) continue;
        std::vector<map::Mark> marks;
        map::check_level(*level, findings, &marks);
        if (into_folder) {
            write_file(targets[i], draw::level_svg(*level, marks));
        } else if (as_svg) {
            text = draw::level_svg(*level, marks);
        } else {
            text += (files.size() > 1 ? printable(files[i].path) + '\n' : "") +
                    draw::level_text(*level, marks, output.wants_colour());
        }
    }
    if (!text.empty()) output.deliver(as_svg ? cli::kinds::svg : cli::kinds::drawing, text);
    cli::print_findings(findings);
    return cli::exit_for(findings.errors() > 0);
}

}  // namespace mazekit::tools
