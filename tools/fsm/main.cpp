#include "commands.hpp"
#include "mazekit/cli/test_command.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/draw/machine.hpp"
#include "mazekit/fsm/check.hpp"
#include "tools.hpp"

namespace {

using namespace mazekit;

struct Check {
    Selection selection;
    cli::VerdictOptions reporting;
    bt::PluginPolicy plugins;

    void declare(cli::Options& options) {
        cli::declare_paths(options, selection, "Machines (*.fsm.json), or folders of them");
        reporting.declare(options);
        cli::declare_plugins(options, plugins);
    }

    [[nodiscard]] cli::Exit run() const {
        Findings findings;
        owl::Workspace workspace(plugins);
        const std::vector<std::string> paths = fsm::check_machine_files(selection, workspace, reporting.jobs, findings);
        return reporting.deliver(reporting.verdict(paths, findings));
    }
};

struct Draw {
    std::string path;
    cli::Output output;
    bt::PluginPolicy plugins;

    void declare(cli::Options& options) {
        options.text("machine", "MACHINE", path, "A *.fsm.json").required();
        output.declare(options);
        cli::declare_plugins(options, plugins);
    }

    [[nodiscard]] cli::Exit run() const {
        require_file(path);
        if (output.wants_svg({})) throw UsageError("a machine is drawn as Mermaid text; call the file *.mmd");
        Findings findings;
        owl::Workspace workspace(plugins);
        const auto machine = fsm::read_machine(path, workspace, findings);
        throw_if_errors(findings);
        output.deliver(cli::kinds::mermaid, draw::machine_mermaid(*machine));
        return cli::Exit::ok;
    }
};

}  // namespace

int mazekit::tools::fsm_main(int argc, char** argv) {
    cli::Program program("mazekit-fsm", "Checks, tests and draws state machines.", "check enemy.fsm.json");
    program.add<Check>("check", "Find mistakes, dead transitions and flip-flops", "ai/ --format github");
    program.add<cli::TestCommand>("test", "Run tests of machines and trees", "enemy.test.json --trace");
    program.add<Draw>("draw", "Draw a machine as a Mermaid diagram", "enemy.fsm.json -o enemy.mmd");
    add_why_command(program);
    return program.run(argc, argv);
}
