#pragma once

#include <cstddef>

namespace mazekit::test {

/// How often this thread has called operator new.
std::size_t allocations();

}  // namespace mazekit::test
