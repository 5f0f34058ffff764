// What the browser remembers, for all of the editor's tabs.
/** @import {Item, Kind, Origin, Project} from "./types.js" */
import { parse } from "./json.js";

/**
 * @typedef {{kind: Kind, item: Item, plugin: string, from?: {name: string, origin: Origin}}} Clip Under a plugin it
 *   says where it is from, to tell whether that still reads the same.
 */
/** @typedef {{name: string, time: number, origin: Origin, root: Item}} KeptDraft */

const mostRecent = 8;

/** @type {Map<string, KeptDraft>} Those that the browser has no room for, which last as long as the tab. */
const unstored = new Map();

/** @param {string} key */
const recall = (key) => parse(localStorage.getItem(`mazekit:${key}`) ?? "null");

/** @type {(key: string, value: unknown) => void} */
const remember = (key, value) => localStorage.setItem(`mazekit:${key}`, JSON.stringify(value));

/** @param {() => void} listener It is called when another tab changes anything here. */
export const onStorageChange = (listener) => window.addEventListener("storage", listener);

/** @type {() => {folder: string, token: string} | null} That of the program which was last seen on this port. */
export const lastToken = () => recall("token");

/** @type {(folder: string, token: string) => void} */
export const noteToken = (folder, token) => remember("token", { folder, token });

/** @type {(project: Project, name: string) => string} A new one, since two tabs may edit one tree. */
export const draftKey = ({ folder }, name) => `draft:${folder}\n${name}\n${crypto.randomUUID()}`;

/** @type {(key: string, draft: KeptDraft) => boolean} Whether the browser had room for it. */
export function keepDraft(key, draft) {
  try {
    remember(key, draft);
  } catch {
    unstored.set(key, draft);
  }
  return !unstored.has(key);
}

/** @param {string} key */
export function dropDraft(key) {
  unstored.delete(key);
  localStorage.removeItem(`mazekit:${key}`);
}

/** @type {(project: Project, name?: string) => string[]} */
function draftKeys({ folder }, name) {
  return Object.keys(localStorage)
    .map((key) => key.replace("mazekit:", ""))
    .concat([...unstored.keys()])
    .filter((key) => key.startsWith(`draft:${folder}\n${name ? `${name}\n` : ""}`));
}

/** @type {(project: Project) => string[]} The names of those that have kept drafts, in order. */
export const treesWithDrafts = (project) =>
  [...new Set(draftKeys(project).map((key) => key.split("\n").slice(1, -1).join("\n")))].sort();

/** @type {(project: Project, name?: string) => (KeptDraft & {key: string})[]} Of one tree or all, the latest first. */
export function keptDrafts(project, name) {
  return draftKeys(project, name)
    .map((key) => ({ ...(unstored.get(key) ?? recall(key)), key }))
    .sort((a, b) => b.time - a.time);
}

/** @type {() => Clip | null} */
export const copied = () => recall("clipboard");

/** @param {Clip} clip */
export const copy = (clip) => remember("clipboard", clip);

/** @type {(project: Project) => string[]} The latest first. */
export const recentTrees = (project) => recall(`recent:${project.folder}`) ?? [];

/** @type {(project: Project, name: string) => void} */
export function noteRecent(project, name) {
  remember(`recent:${project.folder}`, [...new Set([name, ...recentTrees(project)])].slice(0, mostRecent));
}

/** @type {(project: Project, name: string) => void} */
export function forgetRecent(project, name) {
  const others = recentTrees(project).filter((each) => each !== name);
  remember(`recent:${project.folder}`, others);
}
