// The WebAssembly module is the runtime's C API, and these few things that JavaScript cannot do, or does slowly.
#include "c_api.cpp"

#define IMPORT(name) __attribute__((import_module("game"), import_name(name)))
#define EXPORT(name) __attribute__((export_name(name)))

IMPORT("start") int start(void* host, int index, void* data);
IMPORT("tick") int tick(void* host, int index, void* data);
IMPORT("stop") int stop(void* host, int index, void* data);

/// Binds the imported functions, which get the kind as their `data`.
EXPORT("bind")
int bind(mazekit_brain* brain, mazekit_kind kind, const char* name, bool has_start, bool has_tick, bool has_stop,
         mazekit_error* error) {
    const mazekit_code code{has_start ? start : nullptr, has_tick ? tick : nullptr, has_stop ? stop : nullptr,
                            reinterpret_cast<void*>(kind)};
    return mazekit_bind(brain, kind, name, &code, error);
}

/// Where its values are, until it is restored. Any number but NaN is kept as itself, so JavaScript can write one there
/// in a fraction of the time of a call.
EXPORT("blackboard") Value* blackboard(mazekit_agent* agent) {
    Blackboard& values = agent->agent.blackboard;
    return values.size() > 0 ? &values[0] : nullptr;
}

/// A recorder must hear of such a write before the next tick.
EXPORT("note_write") void note_write(mazekit_agent* agent) { agent->is_written = true; }

// A time in microseconds would be a BigInt, which is slow to make.
EXPORT("tick_at") int tick_at(mazekit_agent* agent, double seconds) {
    return mazekit_tick(agent, mazekit_time(seconds));
}
EXPORT("halt_at") int halt_at(mazekit_agent* agent, double seconds) {
    return mazekit_halt(agent, mazekit_time(seconds));
}

// The standard library's own would print a message, and so need an operating system.
void std::__libcpp_verbose_abort(const char* /*format*/, ...) { __builtin_trap(); }
extern "C" void abort_message(const char* /*format*/, ...) { __builtin_trap(); }
