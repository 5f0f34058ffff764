// The requests that api.cpp answers.
/** @import {Item, Project, View} from "./types.js" */

let token = new URLSearchParams(location.search).get("token") ?? "";

/** The file is no longer the version that was read. */
export class Conflict extends Error {}

/**
 * @param {string} method
 * @param {string} path
 * @param {Record<string, string>} [query]
 * @param {Item} [root]
 */
async function request(method, path, query, root) {
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  const body = root && JSON.stringify(root);
  const response = await fetch(`/api/${path}?${new URLSearchParams(query)}`, { method, headers, body }).catch(() => {
    throw new Error("mazekit-edit is no longer running; start it again and open its address, and this tab can save");
  });
  if (response.ok) return response.json();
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

/** @type {(tree: string) => Promise<{version: string, root: Item}>} */
export const getTree = (tree) => request("GET", "tree", { tree });

/** @type {(tree: string) => Promise<{stamp: string, version: string}>} The project's stamp and the tree's version. */
export const getDisk = (tree) => request("GET", "disk", { tree });

/** @type {(tree: string, root: Item) => Promise<View>} */
export const getView = (tree, root) => request("POST", "view", { tree }, root);

/** @type {(tree: string, root: Item, version: string) => Promise<string>} Gives the new version. */
export const putTree = (tree, root, version) => request("PUT", "tree", { tree, version }, root);

/** @type {(tree?: string) => string} The page that edits a tree, or that lists them all. */
export const pageOf = (tree) => `/?${new URLSearchParams(tree ? { token, tree } : { token })}`;

/** @type {(error: unknown) => string} */
export const reasonOf = (error) => (error instanceof Error ? error.message : String(error));
