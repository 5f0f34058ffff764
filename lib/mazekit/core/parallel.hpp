#pragma once

#include <cstddef>
#include <functional>

namespace mazekit {

class Findings;

/// One for each core that this process may use.
unsigned default_jobs();

/// Calls `work` with each index below `count`, on up to `jobs` threads. If any call throws, no more are started, and
/// the exception of the lowest index is thrown here.
void parallel_for(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work);

/// The same, for work that has findings. They are added in the order of the indices, whatever the threads did.
void parallel_for(std::size_t count, unsigned jobs, Findings& findings,
                  const std::function<void(std::size_t, Findings&)>& work);

}  // namespace mazekit
