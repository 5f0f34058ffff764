// What differs between two trees, in words.
/** @import {Item} from "./types.js" */
import { identityOf } from "./identity.js";
import { same } from "./json.js";
import { everyItem, listOf, placeOf, titleOf, wayTo } from "./tree.js";

/** @type {(value: unknown) => string} */
const brief = (value) => JSON.stringify(value)?.replace(/^(.{60}).+/s, "$1…") ?? "not set";

/** @type {(item: Item) => Map<string, unknown>} Its own keys and its properties. */
function valuesOf({ properties = [], ...item }) {
  const keys = Object.entries(item).filter(([key]) => !Object.values(listOf).some((list) => list === key));
  return new Map([...keys, ...properties.map(({ name, value }) => /** @type {const} */ ([`${name} `, value]))]);
}

/** @param {Item} root Each item by its identity, with that of its owner. */
function indexOf(root) {
  const all = everyItem(root);
  const identities = new Map(all.map(({ item, address }) => [address, identityOf(item)]));
  return new Map(
    all.map((each) => [identityOf(each.item), { ...each, owner: identities.get(placeOf(each.address)?.owner ?? "") }]),
  );
}

/** @type {(was: Item, is: Item) => string[]} */
function changesIn(was, is) {
  const [old, now] = [valuesOf(was), valuesOf(is)];
  const changes = [...new Set([...old.keys(), ...now.keys()])]
    .filter((key) => !same(old.get(key), now.get(key)))
    .map((key) => `${key.trimEnd()} ${brief(old.get(key))} → ${brief(now.get(key))}`);
  for (const list of Object.values(listOf)) {
    const [before, after] = [was, is].map((item) => new Set(item[list]?.map(identityOf)));
    const kept = [...after].filter((each) => before.has(each));
    const isReordered = [...before].filter((each) => after.has(each)).some((each, i) => each !== kept[i]);
    if (isReordered) changes.push(`${list === "childNodes" ? "children" : list} reordered`);
  }
  return changes;
}

/** @type {(before: Item, after: Item) => {item: string, way: string, change: string}[]} They share identities. */
export function differences(before, after) {
  const [old, now] = [indexOf(before), indexOf(after)];
  const changed = [...now].flatMap(([identity, { item, address, owner }]) => {
    const was = old.get(identity);
    const isTopOfNew = !was && (!owner || old.has(owner));
    const changes = was ? changesIn(was.item, item) : isTopOfNew ? ["added"] : [];
    if (was && was.owner !== owner) changes.push("moved here");
    return changes.map((change) => ({ item: titleOf(item), way: wayTo(after, address), change }));
  });
  const removed = [...old]
    .filter(([identity, { owner }]) => !now.has(identity) && (!owner || now.has(owner)))
    .map(([, { item, address }]) => ({ item: titleOf(item), way: wayTo(before, address), change: "removed" }));
  return [...changed, ...removed];
}
