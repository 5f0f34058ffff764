#pragma once

#include <memory>

#include "mazekit/bt/code.hpp"
#include "mazekit/bt/program.hpp"

namespace mazekit::bt {

/// See Program's constructor.
std::shared_ptr<const code::Code> compile(const Tree& tree, const Registry& registry, expr::Scope& scope,
                                          Findings& findings, const CompileOptions& options);

}  // namespace mazekit::bt
