// The inputs of the form. Each turns what the user enters into a value for the file, where `undefined` is "not set".
/** @import {Property} from "./types.js" */
import { make } from "./dom.js";
import { same, shown, typedNumber } from "./json.js";

/**
 * @typedef {object} Control
 * @property {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} element
 * @property {() => unknown} read
 * @property {(value: unknown) => void} show
 */

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} element
 * @param {(text: string) => unknown} parse
 * @param {unknown} [standard] It shows faintly while nothing is set.
 * @returns {Control}
 */
function typed(element, parse, standard, spell = shown) {
  const read = () => parse(element.value);
  const show = (/** @type {unknown} */ value) => {
    element.placeholder = (value ?? null) === null ? shown(standard) : "";
    if (!same(read(), value)) element.value = spell(value); // "1." stays while it is being typed
  };
  return { element, read, show };
}

/** @param {unknown} [standard] Where there is one, an empty text is a value too. */
export function textControl(standard) {
  return typed(make("input", { spellcheck: false }), (text) => text || (standard ? "" : undefined), standard);
}

export const linesControl = () => typed(make("textarea", { rows: 3 }), (text) => text || undefined);

/** @type {(standard: unknown, cleared?: null) => Control} Other text is kept, for the checks to find. */
function numberControl(standard, cleared) {
  const parse = (/** @type {string} */ text) => (text.trim() === "" ? cleared : (typedNumber(text) ?? text));
  return typed(make("input", { inputMode: "decimal", spellcheck: false }), parse, standard);
}

/** Cleared, it is null, as in owl-bt. */
export const secondsControl = () => numberControl(undefined, null);

/** @type {(standard?: unknown) => Control} */
export function switchControl(standard) {
  const element = make("input", { type: "checkbox" });
  return { element, read: () => element.checked, show: (value) => (element.checked = (value ?? standard) === true) };
}

/** @type {(values: unknown[], standard: unknown) => Control} A value that is not one of them is listed as well. */
function choiceControl(values, standard) {
  const element = make("select");
  const unset = (standard ?? null) === null ? "Not set" : `${shown(standard)} (default)`;
  /** @type {unknown[]} */
  let listed = [];
  const keyOf = (/** @type {unknown} */ value) => JSON.stringify(value);
  const show = (/** @type {unknown} */ value) => {
    const wanted = [...new Map([undefined, ...values, value ?? undefined].map((each) => [keyOf(each), each])).values()];
    if (!same(wanted, listed)) {
      element.replaceChildren(...wanted.map((each) => new Option(each === undefined ? unset : shown(each))));
    }
    listed = wanted;
    element.selectedIndex = listed.findIndex((each) => same(each, value ?? undefined));
  };
  return { element, read: () => listed[element.selectedIndex], show };
}

/** @param {string} text As a number, true or false if it is one. Quotes keep it text. */
function literalOf(text) {
  const word = text.trim();
  if (word === "true" || word === "false") return word === "true";
  return word === "" ? text : (typedNumber(word) ?? /^"(.*)"$/s.exec(word)?.[1] ?? text);
}

/** @type {(standard: unknown, cleared?: string) => Control} For a parameter, which may be of any kind. */
export function literalControl(standard, cleared) {
  const spell = (/** @type {unknown} */ value) =>
    typeof value === "string" && literalOf(value) !== value ? `"${value}"` : shown(value);
  return typed(make("input", { spellcheck: false }), (text) => (text ? literalOf(text) : cleared), standard, spell);
}

/** @param {unknown} value */
export const isPlaceholder = (value) => typeof value === "string" && /^\s*\{\{[^{}]*\}\}\s*$/.test(value);

/** @param {string} parameter */
export const placeholderFor = (parameter) => `{{ ${parameter} }}`;

/** @type {(property: Property) => Control} */
export function controlFor({ basicType, default: standard, values }) {
  if (basicType === "bool") return switchControl(standard);
  if (basicType === "number") return numberControl(standard);
  if (basicType === "literal") return literalControl(standard);
  if (basicType === "lines") return linesControl();
  return basicType === "enum" && values ? choiceControl(values, standard) : textControl(standard);
}
