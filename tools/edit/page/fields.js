// Which fields an item has, and where in the item each keeps its value.
/** @import {Control} from "./controls.js" */
/** @import {OpenTree} from "./open_tree.js" */
/** @import {Item, Kind, Property} from "./types.js" */
import {
  controlFor,
  isPlaceholder,
  linesControl,
  literalControl,
  secondsControl,
  switchControl,
  textControl,
} from "./controls.js";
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
 * @property {Property} [property] The one that it edits, if any.
 * @property {boolean} [isParameter] It edits the default of one of the tree's.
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
    property,
    label: name,
    hint: hintFor(property),
    control: controlFor(property),
    get: (item) => item.properties?.[propertyIndex(item, name)]?.value,
    set: (item, value) => withProperty(item, name, value),
    part: (item) => `.properties[${propertyIndex(item, name)}]`,
  };
}

/** @type {(root: Item, name: string, value: unknown) => Item} No value removes the parameter. */
export function withParameter(root, name, value) {
  const kept = Object.entries({ ...root.params, [name]: value }).filter(([, each]) => each !== undefined);
  return withKey(root, "params", kept.length > 0 ? Object.fromEntries(kept) : undefined);
}

/** @type {(name: string) => Field} */
const parameterField = (name) => ({
  label: name,
  hint: "default",
  isParameter: true,
  control: literalControl(undefined, ""),
  get: (root) => root.params?.[name],
  set: (root, value) => withParameter(root, name, value),
  part: () => `.params.${name}`,
});

/** @type {(value: unknown) => string} */
function basicTypeOf(value) {
  if (isPlaceholder(value)) return "literal";
  return isNumber(value) ? "number" : typeof value === "boolean" ? "bool" : "string";
}

/** @type {(property: Property, value: unknown) => Property} With a control that can hold the value that it has. */
function fitted(property, value) {
  if (property.basicType === "bool" && isPlaceholder(value))
    return { ...property, basicType: "enum", values: [true, false] };
  const hasLines = property.basicType === "string" && typeof value === "string" && value.includes("\n");
  return hasLines ? { ...property, basicType: "lines" } : property;
}

/**
 * Of the selected item: those that its type declares, its subtree's parameters, and any others that it sets.
 * @param {OpenTree} tree
 * @param {Property[]} inUse They keep their fields.
 * @returns {Property[]}
 */
export function propertiesOf(tree, inUse) {
  const { selected, selection } = tree.draft;
  const declared = tree.typeAt(selection)?.properties ?? [];
  const parameters = tree.factsOf(selected)?.parameters ?? [];
  const others = [
    ...parameters.map((parameter) => ({ ...parameter, type: "parameter", basicType: "literal" })),
    ...inUse,
    ...(selected.properties ?? []).map(({ name, value }) => ({
      name,
      type: "undeclared",
      basicType: basicTypeOf(value),
    })),
  ];
  const all = new Map(declared.map((property) => [property.name, property]));
  for (const property of others) if (!all.has(property.name)) all.set(property.name, property);
  return [...all.values()].map((property) => {
    const hadLines = inUse.some(({ name, basicType }) => name === property.name && basicType === "lines");
    return fitted(property, hadLines ? "\n" : selected.properties?.[propertyIndex(selected, property.name)]?.value);
  });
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

/** @type {(kind: Kind, properties: Property[], parameters: string[]) => [string, Field[]][]} Under headings. */
export function fieldGroups(kind, properties, parameters) {
  /** @type {[string, Field[]][]} */
  const groups = [
    ["Properties", properties.map(propertyField)],
    [kind === "service" ? "Timing" : "Condition", runningFields[kind]()],
    ["Parameters", parameters.map(parameterField)],
    ["Notes", [keyField("label", "Label", textControl()), keyField("comment", "Comment", linesControl())]],
  ];
  return groups.filter(([, fields]) => fields.length > 0);
}
