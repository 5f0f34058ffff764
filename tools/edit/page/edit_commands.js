// The commands that change the tree or the selection.
/** @import {OpenTree} from "./open_tree.js" */
/** @import {Clip} from "./storage.js" */
/** @import {Address, Command, Item, Kind, Place, Type} from "./types.js" */
import { ask, failure } from "./dialog.js";
import { differenceList } from "./difference_list.js";
import { contentsOf } from "./differences.js";
import { div, dressed, span } from "./dom.js";
import { same, shown } from "./json.js";
import { isEnabled } from "./keys.js";
import { pick } from "./picker.js";
import { placeAbove, placeAlong, placeBelow, placeFor } from "./placing.js";
import { fitsPlugin } from "./plugin.js";
import { copied, copy } from "./storage.js";
import { inserted, kindAt, moved, nodeOf, placeOf, removed, rootAddress, rootKeys } from "./tree.js";
import { titleOf, withKey, withProperty, wrapped } from "./tree.js";

/** @param {Type} type */
const isComposite = (type) => type.kind === "node" && type.isComposite;

/** @type {(tree: OpenTree, kind: Kind, item: Item) => Promise<void>} At the selection. */
export async function add(tree, kind, item) {
  const { draft } = tree;
  const place = placeFor(tree, kind, draft.selection);
  if (place) return draft.edit(inserted(draft.root, place, item));
  // The root is a leaf. A new composite goes around it, and any other node needs one to share with it.
  const isNewComposite = Object.keys(item).length === 1 && tree.typeOf(kind, item.type)?.isComposite;
  if (isNewComposite) return draft.edit(wrapped(draft.root, rootAddress, item.type));
  const around = await pickType(tree, `${titleOf(draft.root)} takes no children. Wrap both in`, isComposite);
  if (!around) return;
  const { root } = wrapped(draft.root, rootAddress, around.name);
  draft.edit(inserted(root, { owner: rootAddress, list: "childNodes", index: 1 }, item));
}

/** @type {(tree: OpenTree, title: string, fits: (type: Type) => unknown) => Promise<Type | undefined>} */
async function pickType(tree, title, fits) {
  const types = tree.project.types.filter((type) => !type.isAbstract && fits(type));
  const { root } = tree.draft;
  const mark = (/** @type {Type} */ type) => dressed(span("mark"), type);
  const picked = await pick(
    title,
    types,
    (type) => ({ name: type.name, hint: type.kind, mark: mark(type) }),
    "This project has no such type",
  );
  // If the file was loaded again meanwhile, the selection may be another item.
  return tree.draft.root === root ? picked : undefined;
}

/** @param {OpenTree} tree */
async function addPicked(tree) {
  const type = await pickType(tree, "Add", () => true);
  if (type) add(tree, type.kind, { type: type.name });
}

/** @param {OpenTree} tree */
async function wrap(tree) {
  const { draft } = tree;
  const type = await pickType(tree, "Wrap in", isComposite);
  if (type) draft.edit(wrapped(draft.root, nodeOf(draft.selection), type.name));
}

/** @param {OpenTree} tree Its selected item keeps all but the properties that the new type lacks. */
async function setType(tree) {
  const { selection, selected } = tree.draft;
  const fits = (/** @type {Type} */ each) =>
    each.kind === kindAt(selection) && (each.isComposite || !selected.childNodes);
  const type = await pickType(tree, "Set type", fits);
  if (!type || type.name === selected.type) return;
  const declares = (/** @type {Type | undefined} */ owner, /** @type {string} */ name) =>
    owner?.properties.some((each) => each.name === name);
  // No type declares the values that a SubTree gives to its tree, so they stay as long as its Tree does.
  const keepsTree = tree.factsOf(selected)?.subtree && declares(type, "Tree");
  const isKept = (/** @type {string} */ name) =>
    declares(type, name) || (keepsTree && !declares(tree.typeAt(selection), name));
  const kept = selected.properties?.filter(({ name }) => isKept(name));
  tree.draft.editSelected((item) => withKey({ ...item, type: type.name }, "properties", kept));
}

/** @param {OpenTree} tree */
async function resetPicked({ draft }) {
  const { root, selected } = draft;
  const picked = await pick("Reset", selected.properties ?? [], ({ name, value }) => ({ name, hint: shown(value) }));
  if (picked && draft.root === root) draft.editSelected((item) => withProperty(item, picked.name, undefined));
}

/** @type {(tree: OpenTree, clip: Clip) => Promise<boolean>} Whether the two have the same plugin. */
async function canTake(tree, { from }) {
  await tree.reread();
  return from !== undefined && fitsPlugin(tree.project, from.name, from.origin);
}

/** @param {OpenTree} tree */
async function paste(tree) {
  const clip = copied();
  if (!clip) return;
  const { origin } = tree.draft;
  const isSameReading = clip.plugin === origin.plugin && (!clip.plugin || same(clip.from?.origin, origin));
  if (isSameReading || (await canTake(tree, clip))) return add(tree, clip.kind, clip.item);
  const text = "This was copied before the plugin changed, so its values may mean something else. Make it again.";
  await ask("Not pasted", text, ["Close"], div("differences", differenceList("The copy", contentsOf(clip.item))));
}

/** @type {(tree: OpenTree, commands: Command[]) => Command[]} The same, but not for a read-only project. */
export const editing = ({ draft }, commands) =>
  commands.map((command) => ({ ...command, can: () => !draft.isReadOnly && isEnabled(command) }));

/** @type {(tree: OpenTree) => Command[]} */
export function editCommands(tree) {
  const { draft } = tree;
  const isNotRoot = () => placeOf(draft.selection);
  const hasValues = () => draft.selected.properties?.length;
  const remove = () => draft.edit(removed(draft.root, /** @type {Place} */ (placeOf(draft.selection))));
  // A copy of the root is not a root.
  const copySelected = () => {
    const item = (isNotRoot() ? [] : rootKeys).reduce((rest, key) => withKey(rest, key, undefined), draft.selected);
    const { origin } = draft;
    const from = origin.plugin ? { name: tree.name, origin } : undefined;
    copy({ kind: kindAt(draft.selection), item, plugin: origin.plugin, from });
  };
  const cut = () => {
    copySelected();
    remove();
  };
  const pasteOrSayWhy = () => paste(tree).catch(failure("Not pasted"));
  return [
    ...editing(tree, [
      { name: "Add", aliases: ["insert", "new node"], keys: ["Insert", "A"], inMenu: true, run: () => addPicked(tree) },
      { name: "Wrap in a Composite", keys: ["W"], inMenu: true, run: () => wrap(tree) },
      { name: "Set Node Type", aliases: ["change type"], keys: ["T"], inMenu: true, run: () => setType(tree) },
      { name: "Reset a Property", aliases: ["default"], keys: ["R"], can: hasValues, run: () => resetPicked(tree) },
      { name: "Cut", keys: ["Ctrl+X"], inMenu: true, can: isNotRoot, run: cut },
    ]),
    { name: "Copy", keys: ["Ctrl+C"], inMenu: true, run: copySelected },
    ...editing(tree, [
      { name: "Paste", keys: ["Ctrl+V"], inMenu: true, can: copied, run: pasteOrSayWhy },
      ...moveCommands(tree),
      { name: "Remove", aliases: ["delete"], keys: ["Delete", "Backspace"], inMenu: true, can: isNotRoot, run: remove },
      { name: "Undo", keys: ["Ctrl+Z"], can: () => draft.canUndo, run: () => draft.undo() },
      { name: "Redo", keys: ["Ctrl+Y", "Ctrl+Shift+Z"], can: () => draft.canRedo, run: () => draft.redo() },
    ]),
  ];
}

/** @type {(tree: OpenTree) => Command[]} */
function moveCommands(tree) {
  const { draft } = tree;
  /** @type {(way: string, from: () => Address, to: (from: Address) => Place | undefined) => Command} */
  const move = (way, from, to) => ({
    name: `Move ${way}`,
    keys: [`Shift+Arrow${way}`],
    inMenu: true,
    can: () => to(from()),
    run: () => draft.edit(moved(draft.root, from(), /** @type {Place} */ (to(from())))),
  });
  const item = () => draft.selection;
  const node = () => nodeOf(draft.selection);
  return [
    move("Left", node, (from) => placeAlong(tree, from, -1)),
    move("Right", node, (from) => placeAlong(tree, from, 1)),
    move("Up", item, (from) => placeAbove(tree, from)),
    move("Down", item, (from) => placeBelow(tree, from)),
  ];
}
