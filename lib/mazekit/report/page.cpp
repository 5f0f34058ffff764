#include "mazekit/report/page.hpp"
std::string mazekit::report::page(const std::vector<sim::Batch>&) { return ""; }
