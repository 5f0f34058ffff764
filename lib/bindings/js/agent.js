import { Caller, STATUSES } from "./calls.js";
import { collected, release } from "./ownership.js";
import {
  FAILED, checked, error, readBytes, readTexts, readValue, setParameter, value, wasm, withBytes, withValue,
  writeNumber,
} from "./wasm.js";

/** @import { Code } from "./calls.js" */
/** @import { Brain, Slot, Status, Value } from "./index.js" */
/** @import { Owned } from "./ownership.js" */

/**
 * All that one actor's brain remembers. If the game's code throws, it counts as having failed, the tick is finished,
 * and the first such exception is then thrown again.
 * @template [Host=any]
 */
export class Agent {
  #brain;
  #owned;
  #blackboard;
  #caller;
  #isRecording = false;
  /** Whether a number has been written straight to the blackboard, and the recorder has not heard of it. */
  #hasUntoldWrite = false;

  /**
   * For `brain.agent` alone.
   * @param {Brain<Host>} brain
   * @param {Owned} owned
   * @param {Code[][]} code
   * @param {Host} host
   */
  constructor(brain, owned, code, host) {
    this.#brain = brain;
    this.#owned = owned;
    this.#blackboard = wasm.blackboard(owned.agent);
    this.#caller = new Caller(code, host, this);
    collected.register(this, owned, this);
  }

  /**
   * Writes an input, or any other name of the brain's. `undefined`, `null` and `NaN` unset it.
   * @param {string | Slot} name
   * @param {Value | null} given
   */
  set(name, given) {
    const isPlain = typeof given === "number" && !Number.isNaN(given) && this.#blackboard !== 0;
    // A recorder has to be told what the game's code writes during a tick.
    const isWatched = this.#isRecording && this.#caller.isRunning;
    if (isPlain && !isWatched) {
      writeNumber(this.#blackboard + 8 * this.#indexOf(name), given);
      this.#hasUntoldWrite = this.#isRecording;
    } else {
      this.#write(wasm.mazekit_set, name, given);
    }
  }

  /**
   * @param {string | Slot} name
   * @returns {Value}
   */
  get(name) {
    wasm.mazekit_get(this.#pointer(), this.#indexOf(name), value);
    return readValue();
  }

  /**
   * Gives it a value of its own, which is saved with it. Throws, and says why, if the parameter cannot have the value.
   * @param {string} name
   * @param {Value} given with `undefined`, it follows its brain again
   */
  setParameter(name, given) {
    setParameter(wasm.mazekit_set_agent_parameter, this.#pointer(), name, given);
    return this;
  }

  /**
   * Sets an event for the next tick.
   * @param {string | Slot} event
   * @param {number | boolean | string} payload
   */
  send(event, payload = true) {
    if (this.#write(wasm.mazekit_send, event, payload) !== FAILED) return;
    throw new Error(`"${typeof event === "string" ? event : event.name}" is not an event`);
  }

  /**
   * @param {number} now the game's time, in seconds from 0
   * @returns {Status | undefined} that of the active state's tree, if it has one
   */
  tick(now) {
    this.#requireRest("ticked");
    return STATUSES[this.#run(wasm.tick_at, now)];
  }

  /**
   * Stops whatever is running in its tree, which the next tick starts afresh.
   * @param {number} now
   */
  halt(now) {
    this.#requireRest("halted");
    this.#run(wasm.halt_at, now);
  }

  /** The active states, from the outside in. There are none before the first tick. */
  get states() {
    const names = [];
    for (let state; (state = wasm.mazekit_state(this.#pointer(), names.length)) !== -1; ) {
      names.push(this.#brain.states[state]);
    }
    return names;
  }

  /** A number from 0 up to 1, from the agent's own stream, which is saved with it. */
  random() {
    return wasm.mazekit_random(this.#pointer());
  }

  /**
   * Bytes that restore it on any platform. Its times are by the clock that it was ticked with, so save that too.
   * @returns {Uint8Array}
   */
  save() {
    this.#requireRest("saved");
    const size = wasm.mazekit_save(this.#pointer(), 0, 0);
    return readBytes(size, (pointer) => wasm.mazekit_save(this.#pointer(), pointer, size));
  }

  /**
   * Makes it the agent that was saved, without calling the game's code. If this throws, it is as it was.
   * @param {ArrayBuffer | ArrayBufferView} bytes
   * @returns {"exact" | "brain-changed"} on a changed brain, it keeps what still fits; see `dropped`
   */
  restore(bytes) {
    const agent = this.#pointer();
    const result = checked(withBytes(bytes, (start, size) => wasm.mazekit_restore(agent, start, size, error)));
    this.#blackboard = wasm.blackboard(agent);
    return result === 0 ? "exact" : "brain-changed";
  }

  /**
   * Keeps its last ticks from now on, for `mazekit-fsm why`. Restoring it starts afresh.
   * @param {number} seconds 0 stops
   * @param {number} mostBytes a ring that is full keeps fewer seconds; 0 is room for 120 ticks a second, up to 16 MiB
   */
  record(seconds, mostBytes = 0) {
    this.#requireRest("told to record");
    const isValid = typeof seconds === "number" && Number.isInteger(mostBytes) && mostBytes >= 0;
    if (!isValid || wasm.mazekit_record(this.#pointer(), seconds, Math.min(mostBytes, 2 ** 31 - 1)) === FAILED) {
      throw new RangeError("recording needs a number of seconds from 0 up, and enough bytes for eight ticks");
    }
    this.#isRecording = seconds > 0;
  }

  /**
   * The bytes of a `.recording` file. Inside its own tick, it ends with that tick so far.
   * @returns {Uint8Array}
   */
  recording() {
    const size = wasm.mazekit_recording(this.#pointer(), 0, 0);
    if (size !== FAILED) return readBytes(size, (pointer) => wasm.mazekit_recording(this.#pointer(), pointer, size));
    throw new Error("this agent is not recording, or one tick has filled its ring");
  }

  /**
   * A sentence for each thing that the last `restore` did not keep, as the brain had changed.
   * @returns {string[]}
   */
  get dropped() {
    return readTexts((index) => wasm.mazekit_dropped(this.#pointer(), index));
  }

  /** Frees it without waiting for the garbage collector, and without calling the game's code. */
  free() {
    this.#requireRest("freed");
    if (collected.unregister(this)) release(this.#owned);
    this.#owned.agent = this.#blackboard = 0;
  }

  #pointer() {
    if (this.#owned.agent === 0) throw new Error("this agent has been freed");
    return this.#owned.agent;
  }

  /** @param {string | Slot} name */
  #indexOf(name) {
    const slot = typeof name === "string" ? this.#brain.slot(name) : name;
    if (slot.brain !== this.#brain) throw new TypeError("expected a name, or a slot of this agent's own brain");
    return slot.index;
  }

  /** @type {(call: typeof wasm[string], name: string | Slot, given: Value | null) => number} */
  #write(call, name, given) {
    const index = this.#indexOf(name);
    return withValue(given, (pointer) => call(this.#pointer(), index, pointer));
  }

  /** @param {string} done */
  #requireRest(done) {
    if (this.#caller.isRunning) throw new Error(`an agent cannot be ${done} during its own tick`);
  }

  /** @type {(enter: typeof wasm[string], now: number) => number} */
  #run(enter, now) {
    if (this.#hasUntoldWrite) wasm.note_write(this.#pointer());
    this.#hasUntoldWrite = false;
    const result = typeof now === "number" ? this.#caller.run(enter, this.#pointer(), now) : FAILED;
    if (result === FAILED) throw new RangeError(`the time must be a number of seconds from 0 to 1e12, not ${now}`);
    return result;
  }
}
