// What the browser remembers, for all of the editor's tabs.
/** @import {Item, Kind, Project} from "./types.js" */
import { parse } from "./json.js";

/** @typedef {{kind: Kind, item: Item, plugin: string}} Clip The item is as that version of the plugin read it. */

const mostRecent = 8;

/** @param {string} key */
const recall = (key) => parse(localStorage.getItem(`mazekit:${key}`) ?? "null");

/** @type {(key: string, value: unknown) => void} */
const remember = (key, value) => localStorage.setItem(`mazekit:${key}`, JSON.stringify(value));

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
