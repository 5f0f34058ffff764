// JSON whose numbers keep every digit. One that JavaScript would round is held as its text, by JSON.rawJSON().

/** @type {{rawJSON: (text: string) => object, isRawJSON: (value: unknown) => boolean}} TypeScript lacks them. */
const raw = /** @type {any} */ (JSON);

/** @type {(text: string) => any} The server spells every other number as JavaScript does. */
export const parse = (text) =>
  JSON.parse(text, (_, value, /** @type {{source: string} | undefined} */ context = undefined) =>
    typeof value === "number" && context && String(value) !== context.source ? raw.rawJSON(context.source) : value,
  );

/** @type {(text: string) => unknown} A number as a person types it. Nothing for other text. */
export function typedNumber(text) {
  if (!Number.isFinite(Number(text))) return undefined;
  const [, sign, whole, fraction = "", exponent = ""] = /^(?:\+|(-))?0*(\d*)\.?(\d+)?(e.*)?$/i.exec(text.trim()) ?? [];
  const mayBeRounded = whole !== undefined && whole.length + fraction.length > 15;
  if (!mayBeRounded) return Number(text);
  return raw.rawJSON(`${sign ?? ""}${whole || 0}${fraction && "."}${fraction}${exponent}`);
}

/** @type {(value: unknown) => boolean} */
export const isNumber = (value) => typeof value === "number" || raw.isRawJSON(value);

/** @type {(value: unknown) => value is Record<string, unknown>} An object or a list. */
export const isContainer = (value) => typeof value === "object" && value !== null && !raw.isRawJSON(value);

/** @type {(one: unknown, other: unknown) => boolean} */
export const same = (one, other) => one === other || JSON.stringify(one) === JSON.stringify(other);

/** @type {(value: unknown) => string} Text as it is, and nothing for no value. */
export const shown = (value) => (typeof value === "string" ? value : (JSON.stringify(value ?? undefined) ?? ""));
