// Where an item may go. Each function gives nothing if it can go nowhere.
/** @import {Drop, Pointer} from "./dragging.js" */
/** @import {OpenTree} from "./open_tree.js" */
/** @import {Address, Kind, List, Place} from "./types.js" */
import { addressAt, addressesIn, itemAt, kindAt, listOf, nodeOf, placeOf } from "./tree.js";

/** @type {(tree: OpenTree, owner: Address, list: List) => Place} */
const endOf = (tree, owner, list) => ({ owner, list, index: addressesIn(tree.draft.root, owner, list).length });

/** @type {(address: Address) => Place | undefined} */
function after(address) {
  const place = placeOf(address);
  return place && { ...place, index: place.index + 1 };
}

/** @type {(tree: OpenTree, node: Address) => boolean} */
const takesChildren = (tree, node) =>
  tree.typeAt(node)?.isComposite ?? "childNodes" in (itemAt(tree.draft.root, node) ?? {});

/** @type {(tree: OpenTree, kind: Kind, target: Address) => Place | undefined} Last in the target, or after a leaf. */
export function placeFor(tree, kind, target) {
  const node = nodeOf(target);
  return kind !== "node" || takesChildren(tree, node) ? endOf(tree, node, listOf[kind]) : after(node);
}

/**
 * For an item that is dropped on another. Nodes stand side by side, and decorators and services one above another.
 * @type {(tree: OpenTree, kind: Kind, pointer: Pointer) => Drop}
 */
export function dropAt(tree, kind, { target, across, down }) {
  const node = nodeOf(target);
  if (kind !== "node" && kindAt(target) === kind) {
    return down < 0.5 ? { side: "above", place: placeOf(target) } : { side: "below", place: after(target) };
  }
  if (kind === "node" && placeOf(node)) {
    if (across < 0.3) return { side: "before", place: placeOf(node) };
    if (across > 0.7 || !takesChildren(tree, node)) return { side: "after", place: after(node) };
  }
  return { side: "inside", place: placeFor(tree, kind, target) };
}

/** @type {(tree: OpenTree, from: Address, step: -1 | 1) => Place | undefined} Past its neighbour in its own list. */
export function placeAlong(tree, from, step) {
  const place = placeOf(from);
  const neighbour = place && addressAt({ ...place, index: place.index + step });
  if (!neighbour || !addressesIn(tree.draft.root, place.owner, place.list).includes(neighbour)) return undefined;
  return step < 0 ? placeOf(neighbour) : after(neighbour);
}

/** @type {(tree: OpenTree, from: Address) => Place | undefined} A node goes out of its parent, to stand after it. */
export function placeAbove(tree, from) {
  return kindAt(from) === "node" ? after(placeOf(from)?.owner ?? from) : placeAlong(tree, from, -1);
}

/** @type {(tree: OpenTree, from: Address) => Place | undefined} A node goes into a composite that is next to it. */
export function placeBelow(tree, from) {
  const place = placeOf(from);
  if (place?.list !== "childNodes") return placeAlong(tree, from, 1);
  const siblings = addressesIn(tree.draft.root, place.owner, place.list);
  const [left, right] = [siblings[place.index - 1], siblings[place.index + 1]];
  if (left && tree.typeAt(left)?.isComposite) return endOf(tree, left, place.list);
  return right && tree.typeAt(right)?.isComposite ? { owner: right, list: place.list, index: 0 } : undefined;
}
