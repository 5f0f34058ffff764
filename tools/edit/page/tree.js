// Reading and editing a tree by address. An edit gives a new root, which shares what did not change; keys keep their
// order, and new ones go last, as in owl-bt.
/** @import {Address, Item, Kind, List, Place, State} from "./types.js" */
import { identified, identityOf } from "./identity.js";

export const rootAddress = "root";

/** They belong to the tree, and not to the node that is its root. */
export const rootKeys = ["name", "params"];

/** @type {Record<Kind, List>} */
export const listOf = { decorator: "decorators", service: "services", node: "childNodes" };

/** @type {(place: Place) => Address} */
export const addressAt = ({ owner, list, index }) => `${owner}.${list}[${index}]`;

/** @type {(address: Address) => Place | undefined} Nothing for the root. */
export function placeOf(address) {
  const [, owner, list, index] = /^(.*)\.(\w+)\[(\d+)\]$/.exec(address) ?? [];
  return owner ? { owner, list: /** @type {List} */ (list), index: Number(index) } : undefined;
}

/** @type {(address: Address) => Kind} */
export function kindAt(address) {
  const list = placeOf(address)?.list;
  return list === "decorators" ? "decorator" : list === "services" ? "service" : "node";
}

/** @type {(address: Address) => Address} The node itself, or the one that a decorator or service sits on. */
export const nodeOf = (address) => address.replace(/\.(decorators|services)\[\d+\]$/, "");

/** @type {(address: Address) => Address[]} The nodes that an item is in or on, from the root down. */
export function ancestorsOf(address) {
  const owner = placeOf(address)?.owner;
  return owner ? [...ancestorsOf(owner), owner] : [];
}

/** @type {(item: Item) => string} */
export const titleOf = ({ label, type }) => String(label || type);

/** @type {(root: Item, address: Address, most?: number) => string} The titles of the nearest nodes above an item. */
export const wayTo = (root, address, most = 3) =>
  ancestorsOf(address)
    .slice(-most)
    .map((node) => titleOf(/** @type {Item} */ (itemAt(root, node))))
    .join(" › ");

/** @type {(part: string) => Address | undefined} The item that a finding's part is in. */
export const itemOfPart = (part) => /^root(\.(childNodes|decorators|services)\[\d+\])*/.exec(part)?.[0];

/** @type {(root: Item, address: Address) => Item | undefined} */
export function itemAt(root, address) {
  const place = placeOf(address);
  return place ? itemAt(root, place.owner)?.[place.list]?.[place.index] : root;
}

/** @type {(root: Item, owner: Address, list: List) => Address[]} */
export function addressesIn(root, owner, list) {
  return (itemAt(root, owner)?.[list] ?? []).map((_, index) => addressAt({ owner, list, index }));
}

/** @type {(item: Item, address?: Address) => {item: Item, address: Address}[]} In the order of the tree. */
export function everyItem(item, address = rootAddress) {
  const inner = Object.values(listOf).flatMap((list) =>
    (item[list] ?? []).flatMap((each, index) => everyItem(each, addressAt({ owner: address, list, index }))),
  );
  return [{ item, address }, ...inner];
}

/** @type {(root: Item, item: Item) => Address | undefined} Where an item is now, however it was edited. */
export const addressOf = (root, item) =>
  everyItem(root).find((each) => identityOf(each.item) === identityOf(item))?.address;

/** @type {(item: Item, key: string, value: unknown) => Item} No value, or an empty list, removes the key. */
export function withKey(item, key, value) {
  const changed = { ...item, [key]: value };
  if (value === undefined || (Array.isArray(value) && value.length === 0)) delete changed[key];
  return changed;
}

/** @type {(item: Item, name: string) => number} Of two with one name, the later counts. */
export const propertyIndex = (item, name) => (item.properties ?? []).findLastIndex((each) => each.name === name);

/** @type {(item: Item, name: string, value: unknown) => Item} No value unsets the property. */
export function withProperty(item, name, value) {
  const all = item.properties ?? [];
  const others = all.filter((each) => each.name !== name);
  if (value === undefined) return withKey(item, "properties", others);
  const index = propertyIndex(item, name);
  return withKey(item, "properties", index < 0 ? [...all, { name, value }] : all.with(index, { ...all[index], value }));
}

/** @type {(root: Item, address: Address, change: (item: Item) => Item) => Item} */
export function updated(root, address, change) {
  const place = placeOf(address);
  if (!place) return change(root);
  return withList(root, place, (items) => items.with(place.index, change(items[place.index])));
}

/** @type {(root: Item, place: Place, change: (items: Item[]) => Item[]) => Item} */
function withList(root, { owner, list }, change) {
  return updated(root, owner, (node) => withKey(node, list, change(node[list] ?? [])));
}

/** @type {(root: Item, place: Place, item: Item) => State} With the new item selected. */
export function inserted(root, place, item) {
  const grown = withList(root, place, (items) => items.toSpliced(place.index, 0, identified(item)));
  return { root: grown, selection: addressAt(place) };
}

/** @type {(root: Item, node: Address, type: string) => State} In a new composite, which is selected. */
export function wrapped(root, node, type) {
  const wrap = (/** @type {Item} */ child) => {
    let composite = identified({ type });
    for (const key of node === rootAddress ? rootKeys : []) {
      [composite, child] = [withKey(composite, key, child[key]), withKey(child, key, undefined)];
    }
    return { ...composite, childNodes: [child] };
  };
  return { root: updated(root, node, wrap), selection: node };
}

/** @type {(root: Item, place: Place) => State} With a neighbour selected, or else the owner. */
export function removed(root, place) {
  const rest = withList(root, place, (items) => items.toSpliced(place.index, 1));
  const neighbours = addressesIn(rest, place.owner, place.list);
  return { root: rest, selection: neighbours[place.index] ?? neighbours.at(-1) ?? place.owner };
}

/** @type {(root: Item, from: Address, to: Place) => State} `to` is as before the move, and not inside the item. */
export function moved(root, from, to) {
  /** @type {(within: Item, item: Item) => Address} */
  const find = (within, item) => everyItem(within).find((each) => each.item === item)?.address ?? rootAddress;
  const original = /** @type {Item} */ (itemAt(root, from));
  const copy = { ...original };
  const withBoth = withList(root, to, (items) => items.toSpliced(to.index, 0, copy));
  const withCopy = removed(withBoth, /** @type {Place} */ (placeOf(find(withBoth, original)))).root;
  return { root: withCopy, selection: find(withCopy, copy) };
}
