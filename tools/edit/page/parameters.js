// A tree's parameters: its root declares them, and a property takes one's value as `{{ Name }}`.
/** @import {OpenTree} from "./open_tree.js" */
/** @import {Command, Item, Property} from "./types.js" */
import { isPlaceholder, placeholderFor } from "./controls.js";
import { askText } from "./dialog.js";
import { propertiesOf, withParameter } from "./fields.js";
import { shown } from "./json.js";
import { problemWithName, problemWithSpelling, readsName, withParameterRenamed } from "./parameter_names.js";
import { pick } from "./picker.js";
import { propertyIndex, rootAddress, updated, withProperty } from "./tree.js";

/** @type {(tree: OpenTree) => Promise<string | undefined>} */
const askNewName = (tree) =>
  askText("New parameter", "Its name, such as Damage", "Add", { problemWith: (name) => problemWithName(tree, name) });

const askMachinesName = () =>
  askText("A parameter of the machine", "Its name", "Use", { problemWith: problemWithSpelling });

/** @param {OpenTree} tree */
export async function addParameter(tree) {
  const { draft } = tree;
  const name = await askNewName(tree);
  if (name) draft.edit({ root: withParameter(draft.root, name, 0), selection: rootAddress });
}

/** @type {(tree: OpenTree, title: string) => Promise<string | undefined>} */
const pickParameter = ({ draft }, title) => pick(title, Object.keys(draft.root.params ?? {}), (name) => ({ name }));

/** @param {OpenTree} tree */
async function removeParameter(tree) {
  const { draft } = tree;
  const name = await pickParameter(tree, "Remove parameter");
  if (name) draft.edit({ root: withParameter(draft.root, name, undefined), selection: rootAddress });
}

/** @type {(tree: OpenTree, from: string) => Promise<void>} */
export async function renameParameter(tree, from) {
  const problemWith = (/** @type {string} */ name) => {
    if (name === from) return "";
    return problemWithName(tree, name) || (readsName(tree, name) ? `This tree reads another ${name} already.` : "");
  };
  const label = "Its new name. This tree's uses of it follow; change other files that pass it yourself.";
  const to = await askText(`Rename ${from}`, label, "Rename", { value: from, problemWith });
  if (to) tree.draft.edit({ root: withParameterRenamed(tree, from, to), selection: tree.draft.selection });
}

/** @type {(item: Item, property: Property) => unknown} What a parameter that takes this property's place starts as. */
function startingValue(item, { name, default: standard, basicType, values }) {
  const own = item.properties?.[propertyIndex(item, name)]?.value;
  const blank = basicType === "number" ? 0 : basicType === "bool" ? false : "";
  return [own, standard, values?.[0], blank].find((value) => (value ?? null) !== null && !isPlaceholder(value));
}

/** @type {(tree: OpenTree, property: Property) => Promise<void>} For a property of the selected item. */
export async function useParameter(tree, property) {
  const { draft } = tree;
  const { root, selection, selected } = draft;
  const start = startingValue(selected, property);
  const choices = [
    ...Object.entries(root.params ?? {}).map(([name, value]) => ({ name, hint: shown(value), askName: () => name })),
    { name: "A new parameter…", hint: shown(start), askName: () => askNewName(tree), isNew: true },
    { name: "A parameter of the machine…", askName: askMachinesName },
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
  const rename = async () => {
    const name = await pickParameter(tree, "Rename parameter");
    if (name !== undefined) await renameParameter(tree, name);
  };
  const can = () => tree.draft.root.params;
  return [
    { name: "Use a Parameter", keys: ["P"], inMenu: true, can: () => properties().length, run: use },
    { name: "Add a Parameter", aliases: ["new parameter"], run: () => addParameter(tree) },
    { name: "Rename a Parameter", can, run: rename },
    { name: "Remove a Parameter", aliases: ["delete a parameter"], can, run: () => removeParameter(tree) },
  ];
}
