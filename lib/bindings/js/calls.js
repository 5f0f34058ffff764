// How the runtime calls the game's code. No exception may pass through the runtime, so the first of a tick is kept here
// until the runtime has returned.

/** @typedef {(host: any, agent: any) => unknown} Callback */
/** @typedef {{label: string, start?: Callback, tick?: Callback, stop?: Callback}} Code */

// As in runtime.h.
export const [LEAF, CONDITION, SERVICE, STATE, INPUT, EVENT, PARAMETER] = [0, 1, 2, 3, 4, 5, 6];
export const STATUSES = /** @type {const} */ (["success", "failure", "running", undefined]);
const [SUCCESS, FAILURE, RUNNING] = [0, 1, 2];

/**
 * The game's code in the runtime's terms. A misspelt part is an error, since it would never be called.
 * @type {(kind: number, label: string, code: any) => Code}
 */
export function toCode(kind, label, code) {
  if (kind !== STATE && typeof code === "function") return { label, tick: code };
  if (kind !== STATE && kind !== LEAF) throw new TypeError(`the code for "${label}" must be a function`);
  const parts = kind === LEAF ? ["start", "tick", "stop"] : ["enter", "update", "exit"];
  const isMisspelt = (/** @type {string} */ key) => typeof code[key] === "function" && !parts.includes(key);
  const isWhole = typeof code === "object" && code !== null && (kind === STATE || typeof code.tick === "function");
  if (!isWhole || Object.keys(code).some(isMisspelt)) {
    throw new TypeError(`the code for "${label}" must be an object of the functions ${parts.join(", ")}`);
  }
  const [start, tick, stop] = parts.map((part) => code[part]?.bind(code));
  return { label, start, tick, stop };
}

/** The agent that the runtime is running. A leaf may tick another, which takes its place meanwhile. */
let current = /** @type {Caller | undefined} */ (undefined);

/** What one agent's callbacks need. */
export class Caller {
  /** @type {{error: unknown} | undefined} */
  #thrown;
  #startThrew = false;
  isRunning = false;

  /**
   * @param {Code[][]} code by kind and index
   * @param {unknown} host
   * @param {unknown} agent
   */
  constructor(code, host, agent) {
    this.code = code;
    this.host = host;
    this.agent = agent;
  }

  /**
   * Calls into the runtime, and then throws what the game's code threw.
   * @param {(agent: number, seconds: number) => number} enter
   * @param {number} agent
   * @param {number} seconds
   */
  run(enter, agent, seconds) {
    const outer = current;
    current = this;
    this.isRunning = true;
    const result = enter(agent, seconds);
    this.isRunning = false;
    current = outer;
    const thrown = this.#thrown;
    if (thrown === undefined) return result;
    this.#thrown = undefined;
    throw thrown.error;
  }

  /** @type {(kind: number, index: number) => void} */
  start(kind, index) {
    try {
      this.code[kind][index].start?.(this.host, this.agent);
    } catch (error) {
      this.#thrown ??= { error };
      this.#startThrew = kind === LEAF;
    }
  }

  /** @type {(kind: number, index: number) => number} */
  tick(kind, index) {
    if (this.#startThrew) {
      this.#startThrew = false;
      return FAILURE;
    }
    try {
      const code = this.code[kind][index];
      const result = code.tick?.(this.host, this.agent);
      return kind === LEAF ? statusOf(result, code.label) : Number(Boolean(result));
    } catch (error) {
      this.#thrown ??= { error };
      return kind === LEAF ? FAILURE : 0;
    }
  }

  /** @type {(kind: number, index: number) => void} */
  stop(kind, index) {
    try {
      this.code[kind][index].stop?.(this.host, this.agent);
    } catch (error) {
      this.#thrown ??= { error };
    }
  }
}

/** @type {(result: unknown, label: string) => number} */
function statusOf(result, label) {
  if (result === "success") return SUCCESS;
  if (result === "failure") return FAILURE;
  if (result === "running") return RUNNING;
  throw new TypeError(`the leaf "${label}" must return "success", "failure" or "running", not ${String(result)}`);
}

/** @type {Record<string, (host: number, index: number, kind: number) => number | void>} */
export const imports = {
  start: (_, index, kind) => current?.start(kind, index),
  tick: (_, index, kind) => current?.tick(kind, index),
  stop: (_, index, kind) => current?.stop(kind, index),
};
