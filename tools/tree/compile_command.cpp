#include "commands.hpp"
#include "mazekit/cli/console.hpp"
#include "mazekit/cli/shared_options.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/input.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/fsm/check.hpp"
#include "mazekit/fsm/compile.hpp"

namespace mazekit::tools {
namespace {

struct Compile {
    std::string path;
    cli::Output output;
    std::vector<std::string> assignments;
    bool only_checks = false;
    bool lists_sources = false;
    bool strict = false;
    bt::PluginPolicy plugins;

    void declare(cli::Options& options) {
        options.text("file", "FILE", path, "A tree or machine").required();
        output.declare(options, "The brain to write, such as boss.brain");
        options.required();
        options.texts("--set", "NAME=VALUE", assignments, "Give a parameter another value");
        options.flag("--check", only_checks, "Write nothing, and fail if the brain is missing or out of date");
        options.flag("--list-sources", lists_sources, "Print the path of each file that the brain is made from");
        options.flag("--strict", strict, "Fail on warnings too");
        cli::declare_plugins(options, plugins);
    }

    [[nodiscard]] cli::Exit run() const {
        require_file(path);
        Findings findings;
        owl::Workspace workspace(plugins);
        const auto machine = fsm::read_machine_or_tree(path, workspace, findings);
        throw_if_errors(findings);
        if (!machine->is_lone_tree) fsm::check_machine(*machine, findings);
        cli::print_findings(findings);
        if (strict && !findings.empty()) return cli::Exit::failed;

        const std::string brain = fsm::compile_to_file(*machine, collect(assignments, [&](const std::string& each) {
            return fsm::read_assignment(*machine, each);
        }));
        if (lists_sources) {
            for (const std::string& source : input_paths()) cli::print(source + "\n");
        }
        if (only_checks) return check(brain);
        output.deliver(cli::kinds::brain, brain);
        return cli::Exit::ok;
    }

    [[nodiscard]] cli::Exit check(const std::string& brain) const {
        const bool exists = path_exists(output.path);
        if (exists && InputFile(output.path).read_all(brain.size()) == brain) return cli::Exit::ok;
        cli::say(output.path + (exists ? " is out of date" : " is missing") + "; run this again without --check");
        return cli::Exit::failed;
    }
};

}  // namespace

void add_compile_command(cli::Program& program) {
    program.add<Compile>("compile", "Compile a tree or machine into one file, for a game to run",
                         "boss.fsm.json -o boss.brain");
}

}  // namespace mazekit::tools
