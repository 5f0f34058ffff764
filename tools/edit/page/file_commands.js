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
  // A tree with a bad shape is refused whatever the answer.
  if (errors.length === 0 || errors.some(({ rule }) => rule === "bad-shape")) return true;
  const title = errors.length === 1 ? "This tree has an error" : `This tree has ${errors.length} errors`;
  return (await ask(title, errors[0].message, ["Cancel", "Save anyway"])) === "Save anyway";
}

/** @type {(tree: OpenTree, title: string, risk: string) => Promise<boolean>} It loads the file if that is chosen. */
async function choosesDraft(tree, title, risk) {
  const text = `${risk} If you load the file instead, Undo brings your edits back.`;
  const answer = await ask(title, text, ["Cancel", "Load from disk", "Overwrite"]);
  if (answer === "Load from disk") await tree.reload();
  return answer === "Overwrite";
}

/** @type {(tree: OpenTree, version?: string) => Promise<void>} */
async function saveOrAsk(tree, version) {
  try {
    await tree.save(version);
  } catch (error) {
    if (!(error instanceof Conflict)) throw error;
    const onDisk = await getDisk(tree.name);
    const overwrites =
      onDisk.version === ""
        ? (await ask(`${tree.name} has been deleted`, "Saving puts it back.", ["Cancel", "Save"])) === "Save"
        : await choosesDraft(tree, `${tree.name} has changed on disk`, "Saving would replace those changes.");
    if (overwrites) await saveOrAsk(tree, onDisk.version);
  }
}

/** @param {OpenTree} tree */
async function save(tree) {
  await tree.follow();
  const risk = "Your edits are to the tree as the old one read it, and saving them could change other values.";
  if (tree.isReadDifferently && !(await choosesDraft(tree, "The plugin has changed", risk))) return;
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
