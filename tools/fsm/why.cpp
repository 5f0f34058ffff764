#include "commands.hpp"
#include "mazekit/cli/console.hpp"
#include "mazekit/cli/shared_options.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/why/story.hpp"

namespace mazekit::tools {
namespace {

struct WhyRecording {
    std::string path;
    why::Sources sources;
    why::Choice choice;

    void declare(cli::Options& options) {
        options.text("recording", "RECORDING", path, "What a game wrote with mazekit_recording()").required();
        options.text("source", "SOURCE", sources.path,
                     "Its machine or tree, or a folder to look in (default: this one)");
        options.custom(
            "--at", "SECONDS", [this](const std::string& given) { read_time(given); },
            "Tell in full of the last tick at or before this time");
        options.count("--tick", choice.tick, 0, UINT64_MAX, "Tell in full of this tick");
        options.texts("--set", "NAME=VALUE", sources.assignments, "A value that the brain was compiled with");
        cli::declare_plugins(options, sources.plugins);
    }

    void read_time(const std::string& given) {
        choice.seconds = parse_number(given);
        if (!choice.seconds) throw UsageError("--at needs a number of seconds, not " + quote(given));
    }

    [[nodiscard]] cli::Exit run() const {
        const why::Recorded recorded = why::read_recorded(path, sources);
        const why::Story story = why::tell(recorded, choice.tick_in(recorded));
        cli::print(story.text);
        return cli::exit_for(!story.is_exact);
    }
};

}  // namespace

void add_why_command(cli::Program& program) {
    program.add<WhyRecording>("why", "Say why a brain did what it did in a recorded game", "boss.recording --at 12.5");
}

}  // namespace mazekit::tools
