#include "mazekit/core/interrupt.hpp"

#include "mazekit/core/error.hpp"

namespace mazekit {
namespace {

std::atomic<bool> interrupted = false;

}  // namespace

std::atomic<int> InterruptGuard::count_ = 0;

std::atomic<bool>& interrupt_flag() { return interrupted; }

void throw_if_interrupted() {
    if (interrupted) throw Interrupted();
}

}  // namespace mazekit
