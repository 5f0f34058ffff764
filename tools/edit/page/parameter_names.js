// What a parameter may be called, and where a tree uses a name: as `{{ Name }}`, in an expression or as a field.
/** @import {OpenTree} from "./open_tree.js" */
/** @import {Item} from "./types.js" */
import { isPlaceholder } from "./controls.js";
import { everyItem, kindAt, updated, withProperty } from "./tree.js";

/** @typedef {{address: string, name: string, text: string, isExpression: boolean, isField: boolean}} TextValue */

/** In an expression: a text in quotes, a word, or a function's name with its bracket. */
const tokens = /'[^']*'?|[\p{L}\p{M}\w.]+(\s*\()?/gu;

/** @type {(name: string) => string} Why it cannot stand both in `{{ }}` and in an expression, if so. */
export function problemWithSpelling(name) {
  if (/^(true|false|null)$/.test(name)) return `${name} is a value, so it cannot be a name.`;
  if (!/^[\p{L}_]/u.test(name)) return "A name starts with a letter or _.";
  return /^[\p{L}\p{M}\w.]+$/u.test(name) ? "" : "A name has only letters, digits, _ and dots, as in Max_speed.";
}

/** @type {(text: string) => string | undefined} */
const placeholderIn = (text) => (isPlaceholder(text) ? text.trim().slice(2, -2).trim() : undefined);

/** @type {(tree: OpenTree) => TextValue[]} Every property that holds text, its own or its type's default. */
function textValuesOf(tree) {
  return everyItem(tree.draft.root).flatMap(({ item, address }) => {
    const { properties = [], needs = [] } = tree.typeOf(kindAt(address), item.type) ?? {};
    const values = new Map(properties.map((property) => [property.name, property.default]));
    for (const { name, value } of item.properties ?? []) values.set(name, value);
    return [...values].flatMap(([name, text]) => {
      const role = needs.includes(name) && name;
      if (typeof text !== "string") return [];
      return { address, name, text, isExpression: role === "Expression", isField: role === "Field" };
    });
  });
}

/** @type {(value: {text: string, isExpression: boolean}, from: string, to: string) => string} */
function renamedIn({ text, isExpression }, from, to) {
  if (isPlaceholder(text)) return placeholderIn(text) === from ? text.replace(from, () => to) : text;
  return isExpression ? text.replace(tokens, (token) => (token === from ? to : token)) : text;
}

/** @type {(tree: OpenTree, name: string) => string} Why the tree cannot have a new parameter of that name, if so. */
export function problemWithName(tree, name) {
  if (Object.hasOwn(tree.draft.root.params ?? {}, name)) return `This tree has a parameter ${name} already.`;
  if (name === "Tree") return "Tree is a SubTree's path, so no SubTree could pass this parameter.";
  const isField = textValuesOf(tree).some((value) => value.isField && value.text === name);
  return isField ? `This tree keeps ${name} on the blackboard.` : problemWithSpelling(name);
}

/** @type {(tree: OpenTree, name: string) => boolean} Whether a `{{ }}` or an expression has it. */
export const readsName = (tree, name) => textValuesOf(tree).some((value) => renamedIn(value, name, "") !== value.text);

/** @type {(tree: OpenTree, from: string, to: string) => Item} The draft's root, with every use of it renamed too. */
export function withParameterRenamed(tree, from, to) {
  const values = textValuesOf(tree);
  let { root } = tree.draft;
  for (const value of values) {
    const text = renamedIn(value, from, to);
    if (text !== value.text) root = updated(root, value.address, (item) => withProperty(item, value.name, text));
  }
  // A parameter that stands for a whole expression may name another.
  const expressions = values.filter(({ isExpression }) => isExpression).map(({ text }) => placeholderIn(text));
  const params = Object.entries(root.params ?? {}).map(([name, text]) => {
    const isExpression = typeof text === "string" && expressions.includes(name);
    return [name === from ? to : name, isExpression ? renamedIn({ text, isExpression }, from, to) : text];
  });
  return { ...root, params: Object.fromEntries(params) };
}
