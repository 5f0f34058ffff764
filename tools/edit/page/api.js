// The requests that api.cpp answers.
/** @import {Address, Item, Origin, Project, Reading, View} from "./types.js" */
import { parse } from "./json.js";

let token = new URLSearchParams(location.search).get("token") ?? "";

/** The file, or the process of the plugin, is no longer the one that the page knows. */
export class Conflict extends Error {}

/**
 * @param {string} method
 * @param {string} path
 * @param {Record<string, string>} [query]
 * @param {unknown} [content]
 */
async function request(method, path, query, content) {
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  const body = JSON.stringify(content);
  const response = await fetch(`/api/${path}?${new URLSearchParams(query)}`, { method, headers, body }).catch(() => {
    throw new Error("mazekit-edit is no longer running; start it again and open its address, and this tab can save");
  });
  if (response.ok) return parse(await response.text());
  throw new (response.status === 409 ? Conflict : Error)(await response.text());
}

/** @param {Project} project Its tabs pass a new token on, so that their edits outlive a restart of the program. */
export function shareToken({ folder }) {
  const key = `mazekit:token:${folder}`;
  localStorage.setItem(key, token);
  window.addEventListener("storage", (event) => event.key === key && (token = event.newValue ?? token));
}

/** @type {() => Promise<Project>} */
export const getProject = () => request("GET", "project");

/** @type {() => Promise<string[]>} */
export const getTreeNames = () => request("GET", "trees");

/** @type {(tree: string) => Promise<Origin>} */
export const getTree = (tree) => request("GET", "tree", { tree });

/** @type {(tree: string) => Promise<{stamp: string, version: string}>} The project's stamp and the tree's version. */
export const getDisk = (tree) => request("GET", "disk", { tree });

/** @type {(tree: string, written: unknown) => Promise<Reading>} */
export const getReading = (tree, written) => request("POST", "reading", { tree }, written);

/** @type {(tree: string, root: Item, folded?: Address[]) => Promise<View>} */
export const getView = (tree, root, folded = []) => request("POST", "view", { tree }, { root, folded });

/** @type {(tree: string, root: Item, version: string, process: string) => Promise<{version: string, written: Item}>} */
export const putTree = (tree, root, version, process) => request("PUT", "tree", { tree, version, process }, root);

/** @type {(tree?: string) => string} The page that edits a tree, or that lists them all. */
export const pageOf = (tree) => `/?${new URLSearchParams(tree ? { token, tree } : { token })}`;

/** @type {(error: unknown) => string} */
export const reasonOf = (error) => (error instanceof Error ? error.message : String(error));
