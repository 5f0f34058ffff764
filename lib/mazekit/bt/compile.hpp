#pragma once

#include <vector>

#include "mazekit/bt/parameter_table.hpp"
#include "mazekit/bt/registry.hpp"
#include "mazekit/runtime/program.hpp"

namespace mazekit::bt {

/// A program as it is put together from a machine and its trees.
struct Compilation {
    const Registry& registry;
    const CompileOptions& options;
    Findings& findings;

    expr::Scope scope;
    runtime::Program program;
    runtime::Code code;
    std::vector<expr::Expression> expressions;  ///< the program's, with their words, if it is to be observed
    ParameterTable parameters;
    bool sets_parameters = options.for_file || options.keeps_parameters;  ///< or else they are constants

    /// Each adds to the program, and gives the new row's index. The tree must be one use of a linked tree, with its
    /// parameters' values.
    runtime::Index add(const expr::Expression& expression);
    runtime::Index add(const Tree& tree);
};

}  // namespace mazekit::bt
