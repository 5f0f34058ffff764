// What the browser remembers, for all of the editor's tabs.
/** @import {Item, Kind, Project} from "./types.js" */

const mostRecent = 8;

/** @param {string} key */
const recall = (key) => JSON.parse(localStorage.getItem(`mazekit:${key}`) ?? "null");

/** @type {(key: string, value: unknown) => void} */
const remember = (key, value) => localStorage.setItem(`mazekit:${key}`, JSON.stringify(value));

/** @type {() => {kind: Kind, item: Item} | null} */
export const copied = () => recall("clipboard");

/** @type {(kind: Kind, item: Item) => void} */
export const copy = (kind, item) => remember("clipboard", { kind, item });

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
