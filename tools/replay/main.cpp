#include "commands.hpp"
#include "mazekit/cli/replay_commands.hpp"
#include "mazekit/pacman/game.hpp"

int main(int argc, char** argv) {
    using namespace mazekit;
    const cli::GameTool tool{&pacman::game(), {"mazekit-replay", "record"}};
    cli::Program program("mazekit-replay", "Records, verifies, explains and shows single games.", "verify replays/");
    cli::add_replay_commands(program, tool);
    program.add("export", "Make an animated GIF or an HTML page of a replay", "game.replay.json -o game.html",
                tools::Export{tool});
    program.add("play", "Play in the terminal, or watch a replay there", "levels/ -o my.replay.json",
                tools::Play{tool});
    return program.run(argc, argv);
}
