#pragma once

#include <memory>
#include <string>

#include "mazekit/fsm/machine.hpp"
#include "mazekit/owl/workspace.hpp"

/// Machine files, and the form in which a replay stores them.
namespace mazekit::fsm {

/// Null, with findings, if it or its trees have errors. Its trees are added to `forest` by their paths from `folder`.
std::unique_ptr<Machine> read_machine(const Document& document, bt::Forest forest, const std::string& folder,
                                      Findings& findings, expr::Origin origin = expr::Origin::source);

std::unique_ptr<Machine> read_machine(const std::string& path, owl::Workspace& workspace, Findings& findings);

/// The tree at `path` in `forest` as a machine. Null, with findings, if it has errors.
std::unique_ptr<Machine> read_lone_tree(const std::string& path, bt::Forest forest, const Spot& referrer,
                                        Findings& findings);

/// A machine file, or else a lone tree's.
std::unique_ptr<Machine> read_machine_or_tree(const std::string& path, owl::Workspace& workspace, Findings& findings);

/// What `--set` gives for a parameter, as the kind of value that its default is. Throws UsageError if it is not one.
expr::Literal read_setting(const bt::Property& parameter, const std::string& text);

/// What `--set NAME=VALUE` gives. Throws NotFound if there is no such parameter, and UsageError for a bad value.
bt::Property read_assignment(const Machine& machine, const std::string& assignment);

/// A machine or a lone tree, in the form of owl/standalone.hpp, and back.
Json to_standalone(const Machine& machine);
std::unique_ptr<Machine> from_standalone(const Document& document, const Json& saved,
                                         const bt::Implemented& implemented, Findings& findings,
                                         expr::Origin origin = expr::Origin::replay);

}  // namespace mazekit::fsm
