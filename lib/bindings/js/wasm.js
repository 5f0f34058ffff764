// The one instance of the runtime, and how texts, bytes and values get into and out of its memory.
import { base64 } from "./binary.js";
import { imports } from "./calls.js";

/** @import { Value } from "./index.js" */

const binary = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
const { exports } = new WebAssembly.Instance(new WebAssembly.Module(binary), { game: imports });
const memory = /** @type {WebAssembly.Memory} */ (exports.memory);

/** The functions of runtime.h and glue.cpp. */
export const wasm = /** @type {Record<string, (...values: (number | bigint | boolean)[]) => number>} */ (exports);
wasm._initialize();

export const FAILED = -1;

// A mazekit_error and a mazekit_value, which every call shares.
export const error = wasm.malloc(256);
export const value = wasm.malloc(24);
const [TYPE_WORD, NUMBER_FIELD, TEXT_WORD] = [value >> 2, (value + 8) >> 3, (value + 16) >> 2];
const [UNSET, BOOLEAN, NUMBER, TEXT] = [0, 1, 2, 3];

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const views = { bytes: new Uint8Array(), words: new Int32Array(), numbers: new Float64Array() };

/** Growing the memory empties every view of it. */
function renewViews() {
  if (views.numbers.length > 0) return;
  views.bytes = new Uint8Array(memory.buffer);
  views.words = new Int32Array(memory.buffer);
  views.numbers = new Float64Array(memory.buffer);
}

/** @type {(pointer: number, number: number) => void} */
export function writeNumber(pointer, number) {
  renewViews();
  views.numbers[pointer >> 3] = number;
}

/**
 * Lends `use` some of the runtime's memory.
 * @template Result
 * @param {number} size
 * @param {(pointer: number) => Result} use
 */
function withRoom(size, use) {
  const pointer = wasm.malloc(size);
  if (pointer === 0) throw new RangeError("mazekit's runtime is out of memory");
  try {
    renewViews();
    return use(pointer);
  } finally {
    wasm.free(pointer);
  }
}

/**
 * @param {ArrayBuffer | ArrayBufferView} source
 * @param {(pointer: number, size: number) => number} use
 */
export function withBytes(source, use) {
  if (typeof source?.byteLength !== "number") throw new TypeError("expected bytes, as a Uint8Array or an ArrayBuffer");
  const isView = ArrayBuffer.isView(source);
  const given = isView ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength) : new Uint8Array(source);
  return withRoom(given.length, (pointer) => {
    views.bytes.set(given, pointer);
    return use(pointer, given.length);
  });
}

/**
 * @param {string} text
 * @param {(pointer: number) => number} use
 */
export function withText(text, use) {
  if (text.includes("\0")) throw new RangeError("a text cannot hold the character U+0000");
  return withBytes(encoder.encode(text + "\0"), use);
}

/**
 * @param {Value | null} given
 * @param {(pointer: number) => number} use
 */
export function withValue(given, use) {
  /** @type {(type: number, number?: number, text?: number) => number} */
  const pass = (type, number = 0, text = 0) => {
    renewViews();
    views.words[TYPE_WORD] = type;
    views.numbers[NUMBER_FIELD] = number;
    views.words[TEXT_WORD] = text;
    return use(value);
  };
  if (given === undefined || given === null) return pass(UNSET);
  if (typeof given === "boolean") return pass(BOOLEAN, Number(given));
  if (typeof given === "number") return pass(NUMBER, given);
  if (typeof given === "string") return withText(given, (text) => pass(TEXT, 0, text));
  throw new TypeError(`a value is a number, a boolean, a string or undefined, not of type ${typeof given}`);
}

/**
 * A copy of what `write` puts at the pointer.
 * @param {number} size
 * @param {(pointer: number) => void} write
 * @returns {Uint8Array}
 */
export function readBytes(size, write) {
  return withRoom(size, (pointer) => {
    write(pointer);
    renewViews();
    return views.bytes.slice(pointer, pointer + size);
  });
}

/** @param {number} pointer */
export function readText(pointer) {
  renewViews();
  return decoder.decode(views.bytes.subarray(pointer, views.bytes.indexOf(0, pointer)));
}

/**
 * The texts that `at` gives from 0 on, until it gives null.
 * @param {(index: number) => number} at
 */
export function readTexts(at) {
  const texts = [];
  for (let pointer = at(0); pointer !== 0; pointer = at(texts.length)) texts.push(readText(pointer));
  return texts;
}

/** @returns {Value} what a call left in `value` */
export function readValue() {
  renewViews();
  const type = views.words[TYPE_WORD];
  if (type === UNSET) return undefined;
  if (type === TEXT) return readText(views.words[TEXT_WORD]);
  const number = views.numbers[NUMBER_FIELD];
  return type === BOOLEAN ? number !== 0 : number;
}

/**
 * Gives the result of a call that took `error`, or throws its message.
 * @param {number} result
 * @param {number} failure what that call gives if it fails
 */
export function checked(result, failure = FAILED) {
  if (result === failure) throw new Error(readText(error));
  return result;
}

/** @type {(call: typeof wasm[string], owner: number, name: string, given: Value) => void} */
export function setParameter(call, owner, name, given) {
  checked(withText(name, (text) => withValue(given, (pointer) => call(owner, text, pointer, error))));
}
