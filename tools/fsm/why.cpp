#include "commands.hpp"
#include "follow.hpp"
#include "mazekit/cli/console.hpp"
#include "mazekit/cli/shared_options.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/markup.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/why/story.hpp"
#include "mazekit/why/test_writer.hpp"

namespace mazekit::tools {
namespace {

struct WhyRecording {
    std::string path;
    why::Sources sources;
    why::Choice choice;
    cli::Output page;
    bool follows = false;
    std::string test;
    std::string expect;

    void declare(cli::Options& options) {
        options.text("recording", "RECORDING", path, "What a game wrote with mazekit_recording()").required();
        options.text("source", "SOURCE", sources.path,
                     "Its machine or tree, or a folder to look in (default: this one)");
        options.custom(
            "--at", "SECONDS", [this](const std::string& given) { read_time(given); },
            "Tell in full of the last tick at or before this time");
        options.count("--tick", choice.tick, 0, UINT64_MAX, "Tell in full of this tick");
        options.texts("--set", "NAME=VALUE", sources.assignments, "A value that the brain was compiled with");
        options.text("--test", "FILE.test.json", test, "Write a test that reaches that tick, or the last transition");
        options.text("--expect", "RULE", expect,
                     "What should have been so then, such as '!in.Stunned'; the test fails");
        cli::declare_plugins(options, sources.plugins);
        options.flag("--follow", follows, "Keep the page up to date while a game writes the recording, until Ctrl-C");
        page.declare(options, "Write a page with a timeline, in place of the text", "FILE.html");
    }

    void read_time(const std::string& given) {
        choice.seconds = parse_number(given);
        if (!choice.seconds) throw UsageError("--at needs a number of seconds, not " + quote(given));
    }

    /// The one that reads this recording as this one does.
    [[nodiscard]] std::string command() const {
        std::string line = "mazekit-fsm why " + shell_word(path);
        if (!sources.path.empty()) line += ' ' + shell_word(sources.path);
        for (const std::string& assignment : sources.assignments) line += " --set " + shell_word(assignment);
        if (sources.plugins.choice == bt::PluginPolicy::Choice::run) line += " --plugins";
        if (sources.plugins.choice == bt::PluginPolicy::Choice::ignore) line += " --no-plugins";
        return line;
    }

    [[nodiscard]] draw::RecordingPage read_page() const {
        const why::Recorded recorded = why::read_recorded(path, sources);
        return {recorded, choice.tick_in(recorded), command()};
    }

    [[nodiscard]] cli::Exit write_page() const {
        if (page.path.empty()) throw UsageError("--follow needs a page to keep up to date; add -o live.html");
        if (lowercase(extension_of(page.path)) != ".html")
            throw UsageError("-o must end in .html, not " + quote(page.path));
        if (follows) {
            if (choice.tick || choice.seconds) throw UsageError("--follow shows the newest tick, so it takes no other");
            if (!sources.path.empty()) require_path(sources.path);
            follow_recording(path, page, [this] { return read_page(); });
            return cli::Exit::ok;
        }
        const draw::RecordingPage drawn = read_page();
        page.deliver(cli::kinds::page, drawn.html());
        if (!drawn.departure().empty()) cli::say(drawn.departure());
        return cli::exit_for(!drawn.departure().empty());
    }

    [[nodiscard]] cli::Exit write_test() const {
        if (test.empty()) throw UsageError("--expect is for a test; add --test bug.test.json");
        if (follows || !page.path.empty()) throw UsageError("--test writes no page; ask for that by itself");
        if (!test.ends_with(".test.json")) throw UsageError("--test must end in .test.json, not " + quote(test));
        const why::Recorded recorded = why::read_recorded(path, sources);
        const why::MadeTest made = why::make_test(recorded, {test, choice.tick_in(recorded), expect, sources.plugins});
        cli::Output{test, page.force}.deliver(cli::kinds::source, made.file);
        cli::print(made.words);
        return cli::Exit::ok;
    }

    [[nodiscard]] cli::Exit run() const {
        if (!test.empty() || !expect.empty()) return write_test();
        if (follows || !page.path.empty()) return write_page();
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
