// Where the arrow keys lead. Each function gives nothing at the edge of the tree.
/** @import {Folds} from "./folding.js" */
/** @import {Address, Item} from "./types.js" */
import { addressesIn, nodeOf, placeOf } from "./tree.js";

/** @type {(root: Item, node: Address) => Address[]} From top to bottom, as they are drawn. */
function rowsOf(root, node) {
  return [...addressesIn(root, node, "decorators"), node, ...addressesIn(root, node, "services")];
}

/** @type {(root: Item, from: Address) => Address | undefined} */
export function above(root, from) {
  const rows = rowsOf(root, nodeOf(from));
  const parent = placeOf(nodeOf(from))?.owner;
  return rows[rows.indexOf(from) - 1] ?? (parent && rowsOf(root, parent).at(-1));
}

/** @type {(root: Item, from: Address) => Address | undefined} Past a node's last row is its middle child. */
export function below(root, from) {
  const rows = rowsOf(root, nodeOf(from));
  const children = addressesIn(root, nodeOf(from), "childNodes");
  return rows[rows.indexOf(from) + 1] ?? children[Math.floor((children.length - 1) / 2)];
}

/** @type {(root: Item, from: Address, step: -1 | 1, folds: Folds) => Address | undefined} At the same depth. */
export function beside(root, from, step, folds) {
  const level = levelOf(root, nodeOf(from), folds);
  return level[level.indexOf(nodeOf(from)) + step];
}

/** @type {(root: Item, node: Address, folds: Folds) => Address[]} */
function levelOf(root, node, folds) {
  const parent = placeOf(node)?.owner;
  if (!parent) return [node];
  return levelOf(root, parent, folds).flatMap((each) => (folds.has(each) ? [] : addressesIn(root, each, "childNodes")));
}
