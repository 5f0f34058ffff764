#include "mazekit/process/invocation.hpp"

namespace mazekit::process {

Invocation invocation_of(const std::vector<std::string>& command, const std::string& /*folder*/) {
    return {command[0], command};
}

}  // namespace mazekit::process
