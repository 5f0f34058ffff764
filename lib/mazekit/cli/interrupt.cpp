#include "mazekit/cli/interrupt.hpp"

#include <csignal>

#include "mazekit/core/interrupt.hpp"

namespace mazekit::cli {
namespace {

std::atomic<int> caught_signal = SIGINT;

void note_signal(int signal) {
    caught_signal = signal;
    interrupt_flag() = true;
    if (!InterruptGuard::any()) die_of_interrupt();
}

}  // namespace

void handle_interrupts() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction action{};
        ::sigaction(signal, nullptr, &action);
        if (action.sa_handler == SIG_IGN) continue;  // as under nohup
        action.sa_handler = note_signal;
        action.sa_flags = SA_RESTART;
        ::sigaction(signal, &action, nullptr);
    }
}

const std::atomic<bool>& catch_interrupts() {
    static const InterruptGuard guard;
    return interrupt_flag();
}

void die_of_interrupt() {
    std::signal(caught_signal, SIG_DFL);
    std::raise(caught_signal);
}

}  // namespace mazekit::cli
