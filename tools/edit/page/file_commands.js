// The commands that read and write the tree's file, with the questions that they ask.
/** @import {OpenTree} from "./open_tree.js" */
/** @import {Command} from "./types.js" */
import { Conflict, getTree, getView, pageOf, reasonOf } from "./api.js";
import { ask, confirm, failure } from "./dialog.js";
import { differenceList } from "./difference_list.js";
import { differences } from "./differences.js";
import { div, make } from "./dom.js";
import { identified } from "./identity.js";

/** @param {OpenTree} tree */
async function acceptsErrors(tree) {
  const { findings } = await getView(tree.name, tree.draft.root);
  const errors = findings.filter(({ severity, file }) => severity === "error" && !file);
  // A tree with a bad shape is refused whatever the answer.
  if (errors.length === 0 || errors.some(({ rule }) => rule === "bad-shape")) return true;
  const title = errors.length === 1 ? "This tree has an error" : `This tree has ${errors.length} errors`;
  return confirm(title, errors[0].message, "Save anyway");
}

/** @param {OpenTree} tree */
const ownEdits = ({ draft }) => differenceList("Your edits", differences(draft.origin.root, draft.root));

/** @type {(tree: OpenTree, version: string) => Promise<boolean>} It loads the file if that is chosen. */
async function acceptsReplacing(tree, version) {
  const { origin } = tree.draft;
  if (version === origin.version) return true;
  if (version === "") return confirm(`${tree.name} has been deleted`, "Saving puts it back.", "Save");
  const theirs = await getTree(tree.name).then(
    ({ root }) => differences(origin.root, identified(root, origin.root)),
    reasonOf,
  );
  const sides = div("differences", differenceList("On disk", theirs), ownEdits(tree));
  const text = "Saving would replace those changes. If you load the file instead, Undo brings your edits back.";
  const answer = await ask(`${tree.name} has changed on disk`, text, ["Cancel", "Load from disk", "Overwrite"], sides);
  if (answer === "Load from disk") await tree.reload();
  return answer === "Overwrite";
}

/** @param {OpenTree} tree */
async function loadFromDisk(tree) {
  const text = "Loading the file replaces your edits. Undo brings them back.";
  const asks = () => confirm("Replace your edits?", text, "Load from disk", div("differences", ownEdits(tree)));
  if (!tree.draft.isEdited || (await asks())) await tree.reload();
}

/**
 * Says whether it was saved.
 * @param {OpenTree} tree
 * @param {number} timesSetAside The tree's, when the user asked to save it.
 * @returns {Promise<boolean>}
 */
async function saveOnce(tree, timesSetAside = tree.timesSetAside) {
  const version = await tree.follow();
  const editedVersion = tree.draft.origin.version;
  if (!(await acceptsReplacing(tree, version))) return false;
  await tree.reread();
  if (tree.timesSetAside !== timesSetAside) {
    throw new Error("The plugin has changed. Your edits are listed above the tree, for you to make again.");
  }
  const { origin } = tree.draft;
  if (origin.version !== editedVersion) return saveOnce(tree);
  if (!(await acceptsErrors(tree))) return false;
  try {
    await tree.save(origin, version);
    return true;
  } catch (error) {
    if (error instanceof Conflict) return saveOnce(tree, timesSetAside);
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

/** @type {(tree: OpenTree) => Command[]} */
export function fileCommands(tree) {
  const save = saver(tree);
  const load = () => loadFromDisk(tree).catch(failure("Not loaded"));
  const isWritable = () => !tree.draft.isReadOnly;
  return [
    { name: "Save", keys: ["Ctrl+S"], can: isWritable, run: () => save().catch(failure("Not saved")) },
    { name: "Load from Disk", aliases: ["reload", "revert"], run: load },
    { name: "Download a Copy", aliases: ["export", "save as"], run: () => download(tree) },
    { name: "Open Another Tree", keys: ["Ctrl+O"], run: () => location.assign(pageOf()) },
  ];
}
