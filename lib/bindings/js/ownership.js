// The runtime's memory is freed by `free()`, or else once the garbage collector has taken its owner.
import { wasm } from "./wasm.js";

/** A brain's memory in the runtime, which lasts until the brain and all its agents have let go of it. */
export class SharedBrain {
  #owners = 1;

  /** @param {number} pointer */
  constructor(pointer) {
    this.pointer = pointer;
  }

  retain() {
    this.#owners += 1;
  }

  release() {
    this.#owners -= 1;
    if (this.#owners === 0) wasm.mazekit_free_brain(this.pointer);
  }
}

/** @typedef {{brain: SharedBrain, agent: number}} Owned What a Brain or an Agent must free. `agent` may be null. */

/** @param {Owned} owned */
export function release({ brain, agent }) {
  wasm.mazekit_free_agent(agent);
  brain.release();
}

export const collected = new FinalizationRegistry(release);
