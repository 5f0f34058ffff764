#include "mazekit/core/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include "mazekit/core/findings.hpp"

namespace mazekit {

unsigned default_jobs() { return std::max(1U, std::thread::hardware_concurrency()); }

void parallel_for(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::exception_ptr failure;
    std::size_t failed_at = count;
    const auto drain = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            try {
                work(index);
            } catch (...) {
                const std::scoped_lock lock(mutex);
                if (index < failed_at) failure = std::current_exception();
                failed_at = std::min(failed_at, index);
                next = count;
            }
        }
    };

    std::vector<std::thread> helpers;
    while (helpers.size() + 1 < std::min<std::size_t>(jobs, count)) {
        try {
            helpers.emplace_back(drain);
        } catch (const std::system_error&) {
            break;  // The system allows no more threads; those that it did allow will do.
        }
    }
    drain();
    for (std::thread& helper : helpers) helper.join();
    if (failure) std::rethrow_exception(failure);
}

void parallel_for(std::size_t count, unsigned jobs, Findings& findings,
                  const std::function<void(std::size_t, Findings&)>& work) {
    std::vector<Findings> found(count, findings.blank());
    parallel_for(count, jobs, [&](std::size_t index) { work(index, found[index]); });
    for (const Findings& each : found) findings.merge(each);
}

}  // namespace mazekit
