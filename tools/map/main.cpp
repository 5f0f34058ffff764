#include "commands.hpp"

int main(int argc, char** argv) {
    using namespace mazekit;
    cli::Program program("mazekit-map", "Checks, measures, draws and generates grid levels.", "check levels/");
    program.add<tools::MapCheck>("check", "Check levels against their legend", "levels/ --format github");
    program.add<tools::MapStats>("stats", "Count each level's things, junctions, dead ends and more",
                                 "levels/ --format json");
    program.add<tools::MapDraw>("draw", "Draw levels with their findings marked", "level1.txt -o level1.svg");
    program.add<tools::MapGenerate>("generate", "Make Pac-Man mazes", "--size 28x32 --count 100 -o levels/");
    return program.run(argc, argv);
}
