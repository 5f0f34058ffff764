// The commands that read and write the tree's file, with the questions that they ask.
/** @import {OpenTree} from "./open_tree.js" */
/** @import {Command, Item} from "./types.js" */
import { Conflict, getTree, getView, pageOf, reasonOf } from "./api.js";
import { ask } from "./dialog.js";
import { differences } from "./differences.js";
import { div, make, span } from "./dom.js";
import { identified } from "./identity.js";

const mostDifferences = 100;

/** @param {OpenTree} tree */
async function acceptsErrors(tree) {
  const { findings } = await getView(tree.name, tree.draft.root);
  const errors = findings.filter(({ severity, file }) => severity === "error" && !file);
  // A tree with a bad shape is refused whatever the answer.
  if (errors.length === 0 || errors.some(({ rule }) => rule === "bad-shape")) return true;
  const title = errors.length === 1 ? "This tree has an error" : `This tree has ${errors.length} errors`;
  return (await ask(title, errors[0].message, ["Cancel", "Save anyway"])) === "Save anyway";
}

/** @type {(heading: string, before: Item, after: Item | string) => HTMLElement} Text says why there is no tree. */
function differenceList(heading, before, after) {
  const section = make("section", {}, make("h3", {}, heading));
  const found = typeof after === "string" ? [] : differences(before, after);
  for (const { item, way, change } of found.slice(0, mostDifferences)) {
    section.append(div("difference", make("b", {}, item), " ", span("hint", way && `in ${way}`), div("", change)));
  }
  if (typeof after === "string") section.append(div("note error", after));
  else if (found.length === 0) section.append(div("empty", "No item differs"));
  else if (found.length > mostDifferences) section.append(div("empty", `${found.length - mostDifferences} more`));
  return section;
}

/**
 * Shows what changed on either side, and loads the file if that is chosen.
 * @param {OpenTree} tree
 * @param {{title: string, risk: string, keep: string, heading: string, theirs: Item | string}} question
 */
async function choosesDraft(tree, { title, risk, keep, heading, theirs }) {
  const { root, origin } = tree.draft;
  const sides = div(
    "differences",
    differenceList(heading, origin.root, typeof theirs === "string" ? theirs : identified(theirs, origin.root)),
    differenceList("Your edits", origin.root, root),
  );
  const text = `${risk} If you load the file instead, Undo brings your edits back.`;
  const answer = await ask(title, text, ["Cancel", "Load from disk", keep], sides);
  if (answer === "Load from disk") await tree.reload();
  return answer === keep;
}

/** @param {OpenTree} tree No answer saves a value that was not edited as the old plugin read it. */
async function acceptsPlugin(tree) {
  const { otherReading, draft } = tree;
  const { origin } = draft;
  if (!otherReading) return true;
  const keeps = await choosesDraft(tree, {
    title: "The plugin has changed",
    risk: "It now reads this tree differently. If you keep your edits, what you typed is saved as you typed it.",
    keep: "Keep my edits",
    heading: "As it is read now",
    theirs: otherReading.root,
  });
  if (keeps) draft.rebase(origin, otherReading);
  return keeps;
}

/** @type {(tree: OpenTree, version: string) => Promise<boolean>} */
async function acceptsReplacing(tree, version) {
  if (version === tree.draft.origin.version) return true;
  if (version === "") {
    return (await ask(`${tree.name} has been deleted`, "Saving puts it back.", ["Cancel", "Save"])) === "Save";
  }
  return choosesDraft(tree, {
    title: `${tree.name} has changed on disk`,
    risk: "Saving would replace those changes.",
    keep: "Overwrite",
    heading: "On disk",
    theirs: await getTree(tree.name).then(({ root }) => root, reasonOf),
  });
}

/** @type {(tree: OpenTree) => Promise<boolean>} Whether it was saved. */
async function saveOnce(tree) {
  const version = await tree.follow();
  const editedVersion = tree.draft.origin.version;
  if (!(await acceptsReplacing(tree, version))) return false;
  await tree.reread();
  if (!(await acceptsPlugin(tree))) return false;
  const { origin } = tree.draft;
  if (origin.version !== editedVersion) return saveOnce(tree);
  if (!(await acceptsErrors(tree))) return false;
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
