#include "tools.hpp"

int main(int argc, char** argv) { return mazekit::tools::TOOL_MAIN(argc, argv); }
