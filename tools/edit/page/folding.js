// Nodes that are drawn without their children. Folding is a way of looking: it is neither saved nor undone.
/** @import {Draft} from "./draft.js" */
/** @import {OpenTree} from "./open_tree.js" */
/** @import {Address, Command, Item} from "./types.js" */
import { identityOf } from "./identity.js";
import { ancestorsOf, everyItem, itemAt, nodeOf } from "./tree.js";

/** It sends "change". Whatever is selected is never hidden. */
export class Folds extends EventTarget {
  /** @type {Set<symbol>} */
  #folded = new Set();

  /** @param {Draft} draft */
  constructor(draft) {
    super();
    this.draft = draft;
    draft.addEventListener("change", () => {
      for (const node of ancestorsOf(nodeOf(draft.selection))) this.#folded.delete(this.#identityAt(node));
    });
  }

  get addresses() {
    if (this.#folded.size === 0) return [];
    return everyItem(this.draft.root)
      .filter(({ item }) => item.childNodes && this.#folded.has(identityOf(item)))
      .map(({ address }) => address);
  }

  /** @param {Address[]} nodes A selection inside one of them moves out to it. */
  set addresses(nodes) {
    this.#folded = new Set(nodes.map((node) => this.#identityAt(node)));
    this.draft.select(ancestorsOf(nodeOf(this.draft.selection)).find((node) => this.has(node)));
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Address} node */
  has(node) {
    return this.#folded.has(this.#identityAt(node));
  }

  /** @param {Address} node */
  toggle(node) {
    this.addresses = this.has(node) ? this.addresses.filter((each) => each !== node) : [...this.addresses, node];
  }

  /** @param {Address} node */
  #identityAt(node) {
    return identityOf(/** @type {Item} */ (itemAt(this.draft.root, node)));
  }
}

/** @type {(root: Item, depth: number) => Address[]} What to fold so that just `depth` levels show below the root. */
export const foldsBelow = (root, depth) =>
  everyItem(root)
    .filter(({ item, address }) => item.childNodes && ancestorsOf(address).length >= depth)
    .map(({ address }) => address);

/** @type {(tree: OpenTree) => Command[]} */
export function foldCommands({ draft, folds }) {
  const node = () => nodeOf(draft.selection);
  const hasChildren = () => itemAt(draft.root, node())?.childNodes;
  const run = () => folds.toggle(node());
  return [
    { name: "Fold or Unfold", aliases: ["collapse", "expand"], keys: ["Space"], inMenu: true, can: hasChildren, run },
    { name: "Fold All", keys: ["Shift+Space"], run: () => (folds.addresses = foldsBelow(draft.root, 1)) },
    { name: "Unfold All", keys: ["U"], can: () => folds.addresses.length, run: () => (folds.addresses = []) },
  ];
}
