#include "commands.hpp"
#include "tools.hpp"

int mazekit::tools::map_main(int argc, char** argv) {
    cli::Program program("mazekit-map", "Checks, compares, solves, measures, draws and generates levels.",
                         "check levels/");
    program.add<MapCheck>("check", "Check levels against their legend", "levels/ --format github");
    program.add<MapDiff>("diff", "Say what changed in some levels, and what follows for the player",
                         "levels/ --since origin/main --report review.html");
    program.add<MapSolve>("solve", "Print a way to win each level", "puzzles.sok --format json");
    program.add<MapStats>("stats", "Count each level's things, junctions, dead ends and more", "levels/ --format json");
    program.add<MapDraw>("draw", "Draw levels with their findings marked", "level1.txt -o level1.svg");
    program.add<MapInit>("init", "Write a legend.json to start from, out of what the levels hold", "maps/");
    program.add<MapGenerate>("generate", "Make Pac-Man mazes", "--size 28x32 --count 100 -o levels/");
    return program.run(argc, argv);
}
