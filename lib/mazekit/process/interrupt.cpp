#include "mazekit/process/interrupt.hpp"

namespace mazekit::process {
namespace {

std::atomic<bool> interrupted = false;
std::atomic<int> guards = 0;

}  // namespace

InterruptGuard::InterruptGuard() { ++guards; }
InterruptGuard::~InterruptGuard() { --guards; }
bool InterruptGuard::any() { return guards > 0; }

std::atomic<bool>& interrupt_flag() { return interrupted; }

const std::atomic<bool>& catch_interrupts() {
    static const InterruptGuard guard;
    return interrupted;
}

void throw_if_interrupted() {
    if (interrupted) throw Interrupted();
}

}  // namespace mazekit::process
