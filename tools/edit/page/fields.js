// Which fields an item has, and where in the item each keeps its value.
/** @import {Control} from "./controls.js" */
/** @import {Item, Kind, Property, Type} from "./types.js" */
import { controlFor, linesControl, secondsControl, switchControl, textControl } from "./controls.js";
import { isNumber, shown } from "./json.js";
import { propertyIndex, withKey, withProperty } from "./tree.js";

/**
 * @typedef {object} Field
 * @property {string} label
 * @property {string} hint
 * @property {Control} control
 * @property {(item: Item) => unknown} get
 * @property {(item: Item, value: unknown) => Item} set
 * @property {(item: Item) => string} part What follows the item's address in a finding about this field.
 */

/** @type {(key: string, label: string, control: Control, hint?: string) => Field} */
function keyField(key, label, control, hint = "") {
  return {
    label,
    hint,
    control,
    get: (item) => item[key],
    set: (item, to) => withKey(item, key, to),
    part: () => `.${key}`,
  };
}

/** @type {(property: Property) => string} */
function hintFor({ type = "", min, max }) {
  if (isNumber(min)) return isNumber(max) ? `${shown(min)} to ${shown(max)}` : `${shown(min)} or more`;
  return isNumber(max) ? `${shown(max)} or less` : type;
}

/** @type {(property: Property) => Field} */
function propertyField(property) {
  const { name } = property;
  return {
    label: name,
    hint: hintFor(property),
    control: controlFor(property),
    get: (item) => item.properties?.[propertyIndex(item, name)]?.value,
    set: (item, value) => withProperty(item, name, value),
    part: (item) => `.properties[${propertyIndex(item, name)}]`,
  };
}

/** @type {(value: unknown) => string} */
const basicTypeOf = (value) => (isNumber(value) ? "number" : typeof value === "boolean" ? "bool" : "string");

/** @type {(item: Item, type: Type | undefined, kept: Property[]) => Property[]} Declared, kept, then others. */
export function propertiesOf(item, type, kept) {
  const declared = type?.properties ?? [];
  const set = (item.properties ?? []).map(({ name, value }) => ({ name, basicType: basicTypeOf(value) }));
  const all = new Map(declared.map((property) => [property.name, property]));
  for (const { name, basicType } of [...kept, ...set]) {
    if (!all.has(name)) all.set(name, { name, type: "undeclared", basicType });
  }
  return [...all.values()];
}

/** @type {Record<Kind, () => Field[]>} */
const runningFields = {
  node: () => [],
  decorator: () => [
    keyField("periodic", "Periodic", switchControl(), "test on every tick"),
    keyField("inverseCheckCondition", "Inverse condition", switchControl()),
  ],
  service: () => [
    keyField("timeBetweenTicks", "Time between ticks", secondsControl(), "seconds"),
    keyField("firstTickTime", "First tick time", secondsControl(), "seconds"),
  ],
};

/** @type {(kind: Kind, properties: Property[]) => [string, Field[]][]} Under their headings; none is empty. */
export function fieldGroups(kind, properties) {
  /** @type {[string, Field[]][]} */
  const groups = [
    ["Properties", properties.map(propertyField)],
    [kind === "service" ? "Timing" : "Condition", runningFields[kind]()],
    ["Notes", [keyField("label", "Label", textControl()), keyField("comment", "Comment", linesControl())]],
  ];
  return groups.filter(([, fields]) => fields.length > 0);
}
