#include "mazekit/cli/interrupt.hpp"

#include <csignal>

namespace mazekit::cli {
namespace {

std::atomic<bool> interrupted = false;
std::atomic<int> caught_signal = SIGINT;

void note_signal(int signal) {
    caught_signal = signal;
    interrupted = true;
}

}  // namespace

const std::atomic<bool>& catch_interrupts() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction action{};
        ::sigaction(signal, nullptr, &action);
        if (action.sa_handler == SIG_IGN) continue;  // as under nohup
        action.sa_handler = note_signal;
        action.sa_flags = SA_RESTART;
        ::sigaction(signal, &action, nullptr);
    }
    return interrupted;
}

void die_of_interrupt() {
    std::signal(caught_signal, SIG_DFL);
    std::raise(caught_signal);
}

}  // namespace mazekit::cli
