/* mazekit's runtime for any language: it runs a brain that `mazekit-tree compile` made.
 *
 * Load a brain, bind the game's code to it, make agents, and tick them. A tick allocates nothing and reads no clock.
 * Once its first agent is made, a brain can be shared between threads; an agent is used by one thread at a time.
 * Texts are UTF-8. A text that a function gives lasts as long as the brain, unless it says otherwise. */
#ifndef MAZEKIT_RUNTIME_H
#define MAZEKIT_RUNTIME_H

#include <stddef.h>
#include <stdint.h>

/* Define MAZEKIT_RUNTIME_EXPORTS to build the runtime as a shared library. */
#if !defined(MAZEKIT_RUNTIME_EXPORTS)
#define MAZEKIT_RUNTIME_API
#elif defined(_WIN32)
#define MAZEKIT_RUNTIME_API __declspec(dllexport)
#else
#define MAZEKIT_RUNTIME_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mazekit_brain mazekit_brain;
typedef struct mazekit_agent mazekit_agent;

/* A function that takes one says here why it failed. It may be null. */
typedef struct mazekit_error {
    char message[256];
} mazekit_error;

/* What every function that gives an int gives if it fails. */
#define MAZEKIT_FAILED (-1)

/* NOLINTBEGIN(performance-enum-size): C99 cannot say an enum's size. */
typedef enum mazekit_status { MAZEKIT_SUCCESS, MAZEKIT_FAILURE, MAZEKIT_RUNNING, MAZEKIT_NO_TREE } mazekit_status;

/* What a brain has lists of. There is a leaf, condition or service for each item of a tree that uses one. */
typedef enum mazekit_kind {
    MAZEKIT_LEAF,
    MAZEKIT_CONDITION,
    MAZEKIT_SERVICE,
    MAZEKIT_STATE,
    MAZEKIT_INPUT,
    MAZEKIT_EVENT,
    MAZEKIT_PARAMETER
} mazekit_kind;

typedef enum mazekit_type { MAZEKIT_UNSET, MAZEKIT_BOOLEAN, MAZEKIT_NUMBER, MAZEKIT_TEXT } mazekit_type;

typedef enum mazekit_restored { MAZEKIT_EXACT, MAZEKIT_BRAIN_CHANGED } mazekit_restored;
/* NOLINTEND(performance-enum-size) */

typedef struct mazekit_value {
    int type;         /* a mazekit_type */
    double number;    /* 1 or 0 for a boolean */
    const char* text; /* for a text */
} mazekit_value;

/* The game's code. `host` is the agent's, `index` is in the brain's list of that kind, and `data` is the binding's.
 * A leaf's tick gives success, failure or running, and anything else counts as failure. A condition's gives 0 if it
 * does not hold. Other results are ignored. It may read and write the agent's blackboard. It must return: no exception
 * or longjmp may leave it, and it must not free the agent or the brain. */
typedef int (*mazekit_callback)(void* host, int index, void* data);

typedef struct mazekit_code {
    mazekit_callback start; /* optional: before a leaf's first tick of each run, or on entering a state */
    mazekit_callback tick;  /* optional only for a state, where it runs before the tree */
    mazekit_callback stop;  /* optional: when a leaf is cut short, or on leaving a state */
    void* data;
    int is_pure; /* optional: a leaf's promise that its tick does nothing but give one status; see mazekit_sleep */
} mazekit_code;

/* ---- Brains ---- */

/* Null if the bytes are not a whole brain of this version. They are not needed afterwards. */
MAZEKIT_RUNTIME_API mazekit_brain* mazekit_load(const void* bytes, size_t size, mazekit_error* error);

/* Free its agents first. Null is ignored. */
MAZEKIT_RUNTIME_API void mazekit_free_brain(mazekit_brain* brain);

/* The name at that index of a list, or null past its end. For a leaf, condition or service it is the type's. */
MAZEKIT_RUNTIME_API const char* mazekit_name(const mazekit_brain* brain, mazekit_kind kind, int index);

/* The label of a leaf, condition or service, or else its type; null if there is none at that index. */
MAZEKIT_RUNTIME_API const char* mazekit_label(const mazekit_brain* brain, mazekit_kind kind, int index);

/* The name of its property number `number`, from 0, or null past the last. Only those with a value are listed. */
MAZEKIT_RUNTIME_API const char* mazekit_property_name(const mazekit_brain* brain, mazekit_kind kind, int index,
                                                      int number);

/* Reads one of its properties. Gives 0, or fails if it has none of that name. A list or object is its JSON text. */
MAZEKIT_RUNTIME_API int mazekit_property(const mazekit_brain* brain, mazekit_kind kind, int index, const char* name,
                                         mazekit_value* value, mazekit_error* error);

/* Gives code to a state, or to a type and to its heirs that have no nearer code. Gives 0, or fails if the brain has no
 * use for it, if it is bound already, or if an agent has been made. A condition or service has only a `tick`. */
MAZEKIT_RUNTIME_API int mazekit_bind(mazekit_brain* brain, mazekit_kind kind, const char* name,
                                     const mazekit_code* code, mazekit_error* error);

/* The name that was bound for a leaf, condition or service: its type's or a base's. Null if it has no code yet. */
MAZEKIT_RUNTIME_API const char* mazekit_runs_as(const mazekit_brain* brain, mazekit_kind kind, int index);

/* Where an input, an event or any other name is on the blackboard. Fails if the brain does not have the name. */
MAZEKIT_RUNTIME_API int mazekit_slot(const mazekit_brain* brain, const char* name, mazekit_error* error);

/* Reads the value that a parameter was compiled with. Gives 0, or fails and says why, if a game cannot set it. */
MAZEKIT_RUNTIME_API int mazekit_parameter_default(const mazekit_brain* brain, const char* name, mazekit_value* value,
                                                  mazekit_error* error);

/* Does what `mazekit-tree compile --set` would have done, for every agent that has no value of its own, from its next
 * tick on. An unset value takes that back. Gives 0, or fails and says why the parameter cannot have the value. No other
 * thread may be using the brain or its agents. One that gives a property to the game's code can be set only before the
 * first agent is made; read that property afterwards, since its old text does not last. */
MAZEKIT_RUNTIME_API int mazekit_set_parameter(mazekit_brain* brain, const char* name, const mazekit_value* value,
                                              mazekit_error* error);

/* ---- Agents ---- */

/* Null if a leaf, condition or service has no code. With a test's `seed`, it draws the numbers that the test drew. */
MAZEKIT_RUNTIME_API mazekit_agent* mazekit_new_agent(mazekit_brain* brain, uint64_t seed, void* host,
                                                     mazekit_error* error);

/* It calls none of the game's code. Null is ignored. */
MAZEKIT_RUNTIME_API void mazekit_free_agent(mazekit_agent* agent);

/* These give 0, or fail if the brain has no such slot. A text is copied, and NaN is unset. */
MAZEKIT_RUNTIME_API int mazekit_set(mazekit_agent* agent, int slot, const mazekit_value* value);
MAZEKIT_RUNTIME_API int mazekit_set_number(mazekit_agent* agent, int slot, double number);

/* As mazekit_set_parameter, for this agent alone, and saved with it. With an unset value it follows its brain again. */
MAZEKIT_RUNTIME_API int mazekit_set_agent_parameter(mazekit_agent* agent, const char* name, const mazekit_value* value,
                                                    mazekit_error* error);

/* A text lasts until the agent is next changed. */
MAZEKIT_RUNTIME_API int mazekit_get(const mazekit_agent* agent, int slot, mazekit_value* value);

/* Sets an event until the end of the next tick: to the payload, or to true if that is null. One that is sent during the
 * agent's own tick waits for that to end. Fails if the slot is not an event's. */
MAZEKIT_RUNTIME_API int mazekit_send(mazekit_agent* agent, int slot, const mazekit_value* payload);

/* Seconds as microseconds, rounded as in a test. Fails if they are not from 0 to 10^12. */
MAZEKIT_RUNTIME_API int64_t mazekit_time(double seconds);

/* `now` is in microseconds, from 0 to 10^18. Gives a mazekit_status. Like halting, saving and restoring, it fails from
 * inside the agent's own tick. */
MAZEKIT_RUNTIME_API int mazekit_tick(mazekit_agent* agent, int64_t now);

/* Stops whatever is running in its tree, which the next tick starts afresh. Gives 0. */
MAZEKIT_RUNTIME_API int mazekit_halt(mazekit_agent* agent, int64_t now);

/* For a game with many idle agents: after a tick, this gives the time before which more ticks would change nothing, for
 * as long as mazekit_is_asleep says so. That is 0 if the next tick would call any code but pure leaves. It may
 * allocate. */
MAZEKIT_RUNTIME_API int64_t mazekit_sleep(mazekit_agent* agent, int64_t now);

/* 1 if a tick at that time can be left out. It is 0 once the sleep is over, or a value has been written that matters,
 * or the agent has been ticked, halted or restored. */
MAZEKIT_RUNTIME_API int mazekit_is_asleep(const mazekit_agent* agent, int64_t now);

/* The index of the active state at that depth, from 0 for the outermost, or -1 if there is none so deep. None is active
 * before the first tick. */
MAZEKIT_RUNTIME_API int mazekit_state(const mazekit_agent* agent, int depth);

/* A number from 0 up to 1, from the agent's own stream, which is saved with it. */
MAZEKIT_RUNTIME_API double mazekit_random(mazekit_agent* agent);

/* Keeps the agent's last `seconds` of ticks from now on, for `mazekit-fsm why`, in a ring of at most `most_bytes`. If
 * that is 0, there is room for 120 ticks a second, up to 16 MiB. A ring that is full keeps fewer seconds. 0 seconds
 * stops, and restoring the agent starts afresh. Gives 0, or fails and changes nothing if the seconds are negative, if
 * the bytes would not hold eight ticks, or inside the agent's own tick. */
MAZEKIT_RUNTIME_API int mazekit_record(mazekit_agent* agent, double seconds, size_t most_bytes);

/* Gives the size of a `.recording` file of those ticks, and writes it if that is at most `capacity`. It allocates.
 * Inside the agent's own tick, it ends with that tick so far. Fails if the agent is not recording, or if that one tick
 * has filled the ring. */
MAZEKIT_RUNTIME_API int mazekit_recording(const mazekit_agent* agent, void* bytes, size_t capacity);

/* Gives the size of the saved agent, and writes it if that is at most `capacity`. */
MAZEKIT_RUNTIME_API int mazekit_save(const mazekit_agent* agent, void* bytes, size_t capacity);

/* Makes the agent the one that was saved, on any platform and by any earlier version. Its times are by the clock that
 * it was ticked with, so save that too. Gives a mazekit_restored: on a brain that has changed, it keeps its blackboard
 * and its states by name, and its running nodes, timers and cooldowns wherever their items are still there. It calls
 * none of the game's code, not even for what was running. If this fails, the agent is as it was. */
MAZEKIT_RUNTIME_API int mazekit_restore(mazekit_agent* agent, const void* bytes, size_t size, mazekit_error* error);

/* What the last restore on a changed brain did not keep: a sentence for each index, and null past the last. It lasts
 * until the agent is next restored. */
MAZEKIT_RUNTIME_API const char* mazekit_dropped(const mazekit_agent* agent, int index);

#ifdef __cplusplus
}
#endif

#endif
