// Which item is which. An item keeps its identity through edits and moves, and no file ever holds it.
/** @import {Item} from "./types.js" */
import { same } from "./json.js";

const identity = Symbol("identity");
const lists = /** @type {const} */ (["decorators", "services", "childNodes"]);

/** @type {(item: Item) => symbol} */
export const identityOf = (item) => /** @type {any} */ (item)[identity];

/** @type {(earlier: Item, item: Item) => Item} */
export const standingFor = (earlier, item) => ({ ...item, [identity]: identityOf(earlier) });

/**
 * An item that was just read or made, in which all that `earlier` also has keeps its identity. The rest get new ones.
 * @type {(item: Item, earlier?: Item) => Item}
 */
export function identified(item, earlier) {
  /** @type {Item} */
  const result = earlier ? standingFor(earlier, item) : { ...item, [identity]: Symbol() };
  for (const list of lists) {
    const items = item[list];
    if (!items) continue;
    const partners = earlier?.[list] ? partnersAmong(earlier[list], items) : [];
    result[list] = items.map((each, i) => identified(each, partners[i]));
  }
  return result;
}

/** @type {(item: Item) => string} */
const typeAndLabel = ({ type, label }) => JSON.stringify([type, label]);

/** @type {(earlier: Item[], items: Item[]) => (Item | undefined)[]} For each item, its earlier self. */
function partnersAmong(earlier, items) {
  const unchanged = pairedBy([(item) => JSON.stringify(item)], earlier, items);
  if (unchanged.every(Boolean)) return unchanged;
  // Values that were all scaled may equal their neighbours' old ones, so here the position counts for more.
  if (same(earlier.map(typeAndLabel), items.map(typeAndLabel))) return earlier;
  return pairedBy([(item) => JSON.stringify(item), typeAndLabel, (item) => item.type], earlier, items);
}

/** @type {(keys: ((item: Item) => string)[], earlier: Item[], items: Item[]) => (Item | undefined)[]} */
function pairedBy(keys, earlier, items) {
  /** @type {(Item | undefined)[]} */
  let partners = items.map(() => undefined);
  for (const keyOf of keys) {
    const taken = new Set(partners);
    const free = Map.groupBy(
      earlier.filter((item) => !taken.has(item)),
      keyOf,
    );
    partners = items.map((item, i) => partners[i] ?? free.get(keyOf(item))?.shift());
  }
  return partners;
}
