// A tree's parameters: its root declares them, and a property takes one's value as `{{ Name }}`.
/** @import {OpenTree} from "./open_tree.js" */
/** @import {Command, Item, Property} from "./types.js" */
import { isPlaceholder, placeholderFor } from "./controls.js";
import { ask, askText } from "./dialog.js";
import { propertiesOf, withParameter } from "./fields.js";
import { shown } from "./json.js";
import { pick } from "./picker.js";
import { propertyIndex, rootAddress, updated, withProperty } from "./tree.js";

/** @type {(root: Item) => Promise<string | undefined>} */
async function askNewName(root) {
  const name = await askText("New parameter", "Its name, such as Damage", "Add");
  if (name === undefined || !Object.hasOwn(root.params ?? {}, name)) return name;
  await ask("Not added", `This tree has a parameter ${name} already.`, ["Close"]);
}

/** @param {OpenTree} tree */
export async function addParameter({ draft }) {
  const name = await askNewName(draft.root);
  if (name) draft.edit({ root: withParameter(draft.root, name, 0), selection: rootAddress });
}

/** @param {OpenTree} tree */
async function removeParameter({ draft }) {
  const name = await pick("Remove parameter", Object.keys(draft.root.params ?? {}), (each) => ({ name: each }));
  if (name) draft.edit({ root: withParameter(draft.root, name, undefined), selection: rootAddress });
}

/** @type {(item: Item, property: Property) => unknown} What a parameter that takes this property's place starts as. */
function startingValue(item, { name, default: standard, basicType, values }) {
  const own = item.properties?.[propertyIndex(item, name)]?.value;
  const blank = basicType === "number" ? 0 : basicType === "bool" ? false : "";
  return [own, standard, values?.[0], blank].find((value) => (value ?? null) !== null && !isPlaceholder(value));
}

/** @type {(tree: OpenTree, property: Property) => Promise<void>} For a property of the selected item. */
export async function useParameter({ draft }, property) {
  const { root, selection, selected } = draft;
  const start = startingValue(selected, property);
  const choices = [
    ...Object.entries(root.params ?? {}).map(([name, value]) => ({ name, hint: shown(value), askName: () => name })),
    { name: "A new parameter…", hint: shown(start), askName: () => askNewName(root), isNew: true },
    { name: "A parameter of the machine…", askName: () => askText("A parameter of the machine", "Its name", "Use") },
  ];
  const choice = await pick(`Take ${property.name} from`, choices, (each) => each);
  const name = await choice?.askName();
  if (!choice || !name || draft.root !== root) return;
  const using = updated(root, selection, (item) => withProperty(item, property.name, placeholderFor(name)));
  draft.edit({ root: "isNew" in choice ? withParameter(using, name, start) : using, selection });
}

/** @type {(tree: OpenTree) => Command[]} */
export function parameterCommands(tree) {
  const properties = () => propertiesOf(tree, []);
  const use = async () => {
    const all = properties();
    const property = all.length === 1 ? all[0] : await pick("Use a parameter for", all, ({ name }) => ({ name }));
    if (property) await useParameter(tree, property);
  };
  return [
    { name: "Use a Parameter", keys: ["P"], inMenu: true, can: () => properties().length, run: use },
    { name: "Add a Parameter", run: () => addParameter(tree) },
    { name: "Remove a Parameter", can: () => tree.draft.root.params, run: () => removeParameter(tree) },
  ];
}
