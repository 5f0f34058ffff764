import { Agent } from "./agent.js";
import { CONDITION, EVENT, INPUT, LEAF, PARAMETER, SERVICE, STATE, toCode } from "./calls.js";
import { SharedBrain, collected } from "./ownership.js";
import {
  checked, error, readText, readTexts, readValue, setParameter, value, wasm, withBytes, withText,
} from "./wasm.js";

export { Agent };

/** @typedef {"success" | "failure" | "running"} Status */
/** @typedef {number | boolean | string | undefined} Value What a blackboard holds. `undefined` is not set. */
/** @typedef {{readonly brain: object, readonly index: number, readonly name: string}} Slot From `brain.slot`. */

/**
 * A leaf, condition or service, as one place in a tree uses it.
 * @typedef {object} Item
 * @property {string} type
 * @property {string} label its own, or else its type
 * @property {Readonly<Record<string, Value>>} properties those that have a value
 * @property {(name: string) => number} number reads a property, and throws if it is missing or of another type
 * @property {(name: string) => string} string the same; a list or an object is its JSON text
 * @property {(name: string) => boolean} boolean the same
 */

/**
 * @template Host, [Result=void]
 * @typedef {(host: Host, agent: Agent<Host>) => Result} Callback
 */

/**
 * `start` comes before the first tick of each run, and `stop` if the run is cut short.
 * @template Host
 * @typedef {Callback<Host, Status> | {start?: Callback<Host>, tick: Callback<Host, Status>, stop?: Callback<Host>}
 * } Leaf
 */

/**
 * Code, or a function that makes it for each item when the first agent is made: the place to read properties.
 * @template Code
 * @typedef {Code | {forEachItem: (item: Item) => Code}} Binding
 */

/**
 * A compiled tree or machine. Bind the game's code to it, and then make agents.
 * @template [Host=any] the game's object for one agent, which its code gets
 */
export class Brain {
  #shared;
  #isFreed = false;
  /** @type {Map<string, any>[]} what was bound, by kind and name */
  #bindings = [new Map(), new Map(), new Map(), new Map()];
  /** @type {import("./calls.js").Code[][] | undefined} by kind and index, once there is an agent */
  #code;
  /** @type {Map<string, Slot>} */
  #slots = new Map();
  #agentsMade = 0;

  /** @param {ArrayBuffer | ArrayBufferView} bytes a file from `mazekit-tree compile` */
  constructor(bytes) {
    const pointer = checked(withBytes(bytes, (start, size) => wasm.mazekit_load(start, size, error)), 0);
    this.#shared = new SharedBrain(pointer);
    collected.register(this, { brain: this.#shared, agent: 0 }, this);

    /** @readonly */ this.leaves = readItems(pointer, LEAF);
    /** @readonly */ this.conditions = readItems(pointer, CONDITION);
    /** @readonly */ this.services = readItems(pointer, SERVICE);
    /** @readonly */ this.states = readNames(pointer, STATE);
    /** @readonly */ this.inputs = readNames(pointer, INPUT);
    /** @readonly */ this.events = readNames(pointer, EVENT);
    /** @readonly */ this.parameters = readNames(pointer, PARAMETER);
  }

  /**
   * Does what `mazekit-tree compile --set` would have done, for every agent that has no value of its own. Throws, and
   * says why, if the parameter cannot have the value. One that gives an item a property must be set before the first
   * agent is made.
   * @param {string} name
   * @param {Value} given `undefined` takes the setting back
   */
  setParameter(name, given) {
    const pointer = this.#pointer();
    setParameter(wasm.mazekit_set_parameter, pointer, name, given);
    if (this.#code !== undefined) return this;
    for (const [kind, items] of [this.leaves, this.conditions, this.services].entries()) {
      for (const [index, item] of items.entries()) readProperties(pointer, kind, index, item.properties);
    }
    return this;
  }

  /**
   * Gives code to a type of leaf, and to its heirs that have no nearer code.
   * @param {string} type
   * @param {Binding<Leaf<Host>>} code
   */
  leaf(type, code) {
    return this.#bind(LEAF, type, code);
  }

  /**
   * @param {string} type
   * @param {Binding<Callback<Host, boolean>>} code
   */
  condition(type, code) {
    return this.#bind(CONDITION, type, code);
  }

  /**
   * @param {string} type
   * @param {Binding<Callback<Host>>} code
   */
  service(type, code) {
    return this.#bind(SERVICE, type, code);
  }

  /**
   * Gives code to a state, which needs none. `update` runs on each tick, before any tree.
   * @param {string} name
   * @param {{enter?: Callback<Host>, update?: Callback<Host>, exit?: Callback<Host>}} code
   */
  state(name, code) {
    return this.#bind(STATE, name, code);
  }

  /**
   * Finds a name on the blackboard, or throws. Agents take a slot wherever they take a name, and it is faster.
   * @param {string} name
   * @returns {Slot}
   */
  slot(name) {
    let slot = this.#slots.get(name);
    if (slot === undefined) {
      const index = checked(withText(name, (text) => wasm.mazekit_slot(this.#pointer(), text, error)));
      slot = { brain: this, index, name };
      this.#slots.set(name, slot);
    }
    return slot;
  }

  /**
   * Throws if a leaf, condition or service has no code.
   * @param {Host} host
   * @param {number | bigint} [seed] of its random stream; by default, the number of agents made before it
   * @returns {Agent<Host>}
   */
  agent(host, seed = this.#agentsMade) {
    const code = this.#code ?? this.#gatherCode();
    const agent = checked(wasm.mazekit_new_agent(this.#pointer(), BigInt(seed), 0, error), 0);
    this.#code = code;
    this.#agentsMade += 1;
    this.#shared.retain();
    return new Agent(this, { brain: this.#shared, agent }, code, host);
  }

  /** Frees it without waiting for the garbage collector. Free its agents too. */
  free() {
    this.#isFreed = true;
    if (collected.unregister(this)) this.#shared.release();
  }

  #pointer() {
    if (this.#isFreed) throw new Error("this brain has been freed");
    return this.#shared.pointer;
  }

  /** @type {(kind: number, name: string, code: any) => this} */
  #bind(kind, name, code) {
    const isMadeLater = kind !== STATE && typeof code?.forEachItem === "function";
    const mayHave = { start: kind === LEAF, tick: true, stop: kind === LEAF };
    const { start, tick, stop } = isMadeLater ? mayHave : toCode(kind, name, code);
    checked(withText(name, (text) => wasm.bind(this.#pointer(), kind, text, !!start, !!tick, !!stop, error)));
    this.#bindings[kind].set(name, code);
    return this;
  }

  /** What has no code is left for the runtime to name. */
  #gatherCode() {
    const ofItems = [this.leaves, this.conditions, this.services].map((items, kind) =>
      items.map((item, index) => {
        const type = wasm.mazekit_runs_as(this.#pointer(), kind, index);
        if (type === 0) return { label: item.label };
        const code = this.#bindings[kind].get(readText(type));
        return toCode(kind, item.label, code.forEachItem ? code.forEachItem(item) : code);
      }));
    return [...ofItems, this.states.map((name) => toCode(STATE, name, this.#bindings[STATE].get(name) ?? {}))];
  }
}

/** @type {(brain: number, kind: number) => readonly string[]} */
function readNames(brain, kind) {
  return readTexts((index) => wasm.mazekit_name(brain, kind, index));
}

/** @type {(brain: number, kind: number, index: number, properties: Record<string, Value>) => void} */
function readProperties(brain, kind, index, properties) {
  for (const name of readTexts((number) => wasm.mazekit_property_name(brain, kind, index, number))) {
    withText(name, (text) => wasm.mazekit_property(brain, kind, index, text, value, error));
    properties[name] = readValue();
  }
}

/** @type {(brain: number, kind: number) => readonly Item[]} */
function readItems(brain, kind) {
  return readNames(brain, kind).map((type, index) => {
    const label = readText(wasm.mazekit_label(brain, kind, index));
    /** @type {Record<string, Value>} */
    const properties = Object.create(null);
    readProperties(brain, kind, index, properties);
    /** @type {(wanted: string) => (name: string) => any} */
    const reader = (wanted) => (name) => {
      if (!(name in properties)) throw new Error(`"${label}" has no property "${name}"`);
      if (typeof properties[name] !== wanted) throw new TypeError(`"${name}" of "${label}" is not a ${wanted}`);
      return properties[name];
    };
    return { type, label, properties, number: reader("number"), string: reader("string"), boolean: reader("boolean") };
  });
}
