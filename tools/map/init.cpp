#include "commands.hpp"
#include "mazekit/cli/console.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/output.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/map/init/starter.hpp"

namespace mazekit::tools {
namespace {

void require_free(const std::string& path) {
    if (path_exists(path)) throw UsageError(path + " is there already; init overwrites nothing");
}

}  // namespace

void MapInit::declare(cli::Options& options) {
    options.text("folder", "DIR", folder, "Where the levels are (default: here)");
    options.texts("--exclude", "GLOB", exclude, "Skip the files and folders that match");
}

cli::Exit MapInit::run() const {
    require_path(folder);
    if (!is_folder(folder)) throw UsageError(folder + " is not a folder; name the one that holds the levels");
    require_free(path_in(folder, "legend.json"));
    Findings findings;
    const std::vector<map::Starter> starters = map::guess_legends({{folder}, exclude}, findings);
    for (const map::Starter& starter : starters) require_free(starter.path);
    for (const map::Starter& starter : starters) {
        write_file(starter.path, starter.text, Replace::nothing);
        std::string text = "Wrote " + printable(starter.path);
        if (name_of(starter.path) != "legend.json") text += ", for another project; name it with --legend";
        text += ". Go over what it guessed:\n";
        for (const std::string& line : starter.report) text += printable(line) + '\n';
        cli::print(text);
    }
    cli::print_findings(findings);
    return cli::exit_for(findings.errors() > 0);
}

}  // namespace mazekit::tools
