// The commands that change the selection.
/** @import {OpenTree} from "./open_tree.js" */
/** @import {Address, Command, Item} from "./types.js" */
import { shown } from "./json.js";
import { above, below, beside } from "./navigation.js";
import { pick } from "./picker.js";
import { everyItem, rootAddress, titleOf, wayTo } from "./tree.js";

/** @param {OpenTree} tree */
async function goToPicked(tree) {
  const { draft } = tree;
  const { root } = draft;
  const found = await pick("Search this tree", everyItem(root), ({ item, address }) => ({
    name: titleOf(item),
    detail: [...(tree.factsOf(item)?.remarks ?? []), item.comment].filter(Boolean).join(" · "),
    hint: wayTo(root, address),
    unseen: item.properties?.map(({ value }) => shown(value)).join(" "),
  }));
  if (draft.root === root) draft.select(found?.address);
}

/** @type {(tree: OpenTree) => Command[]} */
export function selectCommands(tree) {
  const { draft, folds } = tree;
  /** @type {(way: string, next: (root: Item, from: Address) => Address | undefined) => Command} */
  const select = (way, next) => ({
    name: `Select ${way}`,
    keys: [`Arrow${way}`],
    run: () => draft.select(next(draft.root, draft.selection)),
  });
  return [
    { name: "Search", aliases: ["find", "go to item"], keys: ["/", "Ctrl+F"], run: () => goToPicked(tree) },
    { name: "Select Root", keys: ["Home"], run: () => draft.select(rootAddress) },
    select("Up", above),
    select("Down", below),
    select("Left", (root, from) => beside(root, from, -1, folds)),
    select("Right", (root, from) => beside(root, from, 1, folds)),
  ];
}
