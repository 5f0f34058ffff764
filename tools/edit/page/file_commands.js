// The commands that read and write the tree's file, with the questions that they ask.
/** @import {OpenTree} from "./open_tree.js" */
/** @import {Command} from "./types.js" */
import { Conflict, getDisk, getView, pageOf, reasonOf } from "./api.js";
import { ask } from "./dialog.js";
import { make } from "./dom.js";

/** @param {OpenTree} tree */
async function acceptsErrors(tree) {
  const { findings } = await getView(tree.name, tree.draft.root);
  const errors = findings.filter(({ severity, part }) => severity === "error" && part);
  if (errors.length === 0) return true;
  const title = errors.length === 1 ? "This tree has an error" : `This tree has ${errors.length} errors`;
  return (await ask(title, errors[0].message, ["Cancel", "Save anyway"])) === "Save anyway";
}

/** @type {(tree: OpenTree, version?: string) => Promise<void>} */
async function saveOrAsk(tree, version) {
  try {
    await tree.save(version);
  } catch (error) {
    if (!(error instanceof Conflict)) throw error;
    const onDisk = await getDisk(tree.name);
    const text = "Saving would replace those changes. If you load the file instead, Undo brings your edits back.";
    const answer = await ask(`${tree.name} has changed on disk`, text, ["Cancel", "Load from disk", "Overwrite"]);
    if (answer === "Overwrite") await saveOrAsk(tree, onDisk.version);
    if (answer === "Load from disk") await tree.reload();
  }
}

/** @param {OpenTree} tree */
async function save(tree) {
  if (await acceptsErrors(tree)) await saveOrAsk(tree);
}

/** @param {OpenTree} tree It needs no server, so it rescues a draft whatever has gone wrong. */
function download({ name, draft }) {
  const href = `data:application/json,${encodeURIComponent(JSON.stringify(draft.root, null, "\t"))}`;
  make("a", { href, download: name.split("/").at(-1) }).click();
}

/** @type {(title: string) => (error: unknown) => unknown} */
const failure = (title) => (error) => ask(title, reasonOf(error), ["Close"]);

/** @type {(tree: OpenTree) => Command[]} */
export function fileCommands(tree) {
  return [
    { name: "Save", keys: ["Ctrl+S"], run: () => save(tree).catch(failure("Not saved")) },
    { name: "Load from Disk", run: () => tree.reload().catch(failure("Not loaded")) },
    { name: "Download a Copy", run: () => download(tree) },
    { name: "Open Another Tree", keys: ["Ctrl+O"], run: () => location.assign(pageOf()) },
  ];
}
