#pragma once

#include "mazekit/cli/shared_options.hpp"

namespace mazekit::cli {

/// `test`, for trees and machines alike.
struct TestCommand {
    Selection selection;
    VerdictOptions reporting;
    bt::PluginPolicy plugins;
    bool trace = false;

    void declare(Options& options);
    [[nodiscard]] Exit run() const;
};

}  // namespace mazekit::cli
