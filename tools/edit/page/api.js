// The requests that api.cpp answers.
/** @import {Address, Item, Origin, Project, Reading, View} from "./types.js" */
import { parse } from "./json.js";
import { lastToken, noteToken, onStorageChange } from "./storage.js";

let token = new URLSearchParams(location.search).get("token") ?? "";
let restartArguments = "";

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
    const command = `mazekit-edit --port ${location.port} ${restartArguments}`.trim();
    throw new Error(`mazekit-edit is no longer running. Run “${command}” and open its address, and this tab can save`);
  });
  if (response.ok) return parse(await response.text());
  throw new (response.status === 409 ? Conflict : Error)(await response.text());
}

/** @returns {Promise<Project>} */
export async function getProject() {
  const project = await request("GET", "project");
  restartArguments = project.restartArguments;
  return project;
}

/** The first request. Tabs pass each new token on, so that they and their links outlive a restart of the program. */
export async function connect() {
  const project = await getProject().catch((error) => {
    const last = lastToken();
    if (!last || last.token === token) throw error;
    token = last.token;
    return getProject();
  });
  const { folder } = project;
  noteToken(folder, token);
  // Another project may get this port, and must not get this tab's edits.
  onStorageChange(() => {
    const last = lastToken();
    if (last?.folder === folder) token = last.token;
  });
  return project;
}

/** @type {() => Promise<string[]>} */
export const getTreeNames = () => request("GET", "trees");

/** @type {(tree: string) => Promise<Origin>} */
export const getTree = (tree) => request("GET", "tree", { tree });

/** @type {(tree: string) => Promise<string>} Gives its name. */
export const createTree = (tree) => request("POST", "tree", { tree }, {});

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
