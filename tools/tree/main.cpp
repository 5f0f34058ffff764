#include "compile_command.hpp"
#include "project_commands.hpp"
#include "tree_commands.hpp"

int main(int argc, char** argv) {
    using namespace mazekit;
    cli::Program program("mazekit-tree", "Checks, flattens, tests and draws owl-bt projects and their trees.",
                         "check ai/");
    tools::add_tree_commands(program);
    tools::add_compile_command(program);
    tools::add_project_commands(program);
    return program.run(argc, argv);
}
