// The commands that read and write the tree's file, with the questions that they ask.
/** @import {OpenTree} from "./open_tree.js" */
/** @import {Command} from "./types.js" */
import { Conflict, getDisk, getView, pageOf, reasonOf } from "./api.js";
import { ask } from "./dialog.js";
import { make } from "./dom.js";

/** @param {OpenTree} tree */
async function acceptsErrors(tree) {
  const { findings } = await getView(tree.name, tree.draft.root);
  const errors = findings.filter(({ severity, file }) => severity === "error" && !file);
  // A tree with a bad shape is refused whatever the answer.
  if (errors.length === 0 || errors.some(({ rule }) => rule === "bad-shape")) return true;
  const title = errors.length === 1 ? "This tree has an error" : `This tree has ${errors.length} errors`;
  return (await ask(title, errors[0].message, ["Cancel", "Save anyway"])) === "Save anyway";
}

/** @type {(tree: OpenTree, title: string, risk: string, keep: string) => Promise<boolean>} Or it loads the file. */
async function choosesDraft(tree, title, risk, keep) {
  const text = `${risk} If you load the file instead, Undo brings your edits back.`;
  const answer = await ask(title, text, ["Cancel", "Load from disk", keep]);
  if (answer === "Load from disk") await tree.reload();
  return answer === keep;
}

/** @param {OpenTree} tree No answer saves a value that was not edited as the old plugin read it. */
async function acceptsPlugin(tree) {
  const { otherReading, draft } = tree;
  const { origin } = draft;
  if (!otherReading) return true;
  const risk = "It now reads this tree differently. If you keep your edits, what you typed is saved as you typed it.";
  const keeps = await choosesDraft(tree, "The plugin has changed", risk, "Keep my edits");
  if (keeps) draft.rebase(origin, otherReading);
  return keeps;
}

/** @type {(tree: OpenTree, version: string) => Promise<boolean>} */
async function acceptsReplacing(tree, version) {
  if (version === tree.draft.origin.version) return true;
  if (version === "") {
    return (await ask(`${tree.name} has been deleted`, "Saving puts it back.", ["Cancel", "Save"])) === "Save";
  }
  return choosesDraft(tree, `${tree.name} has changed on disk`, "Saving would replace those changes.", "Overwrite");
}

/** @type {(tree: OpenTree) => Promise<boolean>} Whether it was saved. */
async function saveOnce(tree) {
  await tree.prepareToSave();
  if (!(await acceptsPlugin(tree))) return false;
  const { origin } = tree.draft;
  if (!(await acceptsErrors(tree))) return false;
  const { version } = await getDisk(tree.name);
  if (!(await acceptsReplacing(tree, version))) return false;
  try {
    await tree.save(origin, version);
    return true;
  } catch (error) {
    if (error instanceof Conflict) return saveOnce(tree);
    throw error;
  }
}

/** @param {OpenTree} tree A save that is asked for during another follows it, if that leaves anything to save. */
function saver(tree) {
  let isAskedAgain = false;
  return async () => {
    isAskedAgain = tree.isSaving;
    if (tree.isSaving) return;
    tree.setSaving(true);
    try {
      while ((await saveOnce(tree)) && isAskedAgain && tree.isUnsaved) isAskedAgain = false;
    } finally {
      tree.setSaving(false);
    }
  };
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
  const save = saver(tree);
  return [
    { name: "Save", keys: ["Ctrl+S"], run: () => save().catch(failure("Not saved")) },
    { name: "Load from Disk", run: () => tree.reload().catch(failure("Not loaded")) },
    { name: "Download a Copy", run: () => download(tree) },
    { name: "Open Another Tree", keys: ["Ctrl+O"], run: () => location.assign(pageOf()) },
  ];
}
