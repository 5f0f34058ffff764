#include "effort.hpp"

#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"

namespace mazekit::tools {

void declare_effort(cli::Options& options, unsigned& effort) {
    options.count("--effort", effort, 1, 1000, "Multiply the work and memory that the search of a level may use");
}

map::Effort SearchProgress::watch(unsigned effort) {
    return {effort, [this](std::string_view level, double used) {
                const std::scoped_lock lock(mutex_);
                bar_.show(used, [&] { return "of the budget for " + printable(shortened(name_of(level), 28)); });
            }};
}

}  // namespace mazekit::tools
