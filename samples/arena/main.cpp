#include <mazekit/cli/game_main.hpp>

#include "game.hpp"

int main(int argc, char** argv) { return mazekit::cli::game_main(arena::Game(), argc, argv); }
