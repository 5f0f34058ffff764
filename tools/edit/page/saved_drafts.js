// A kept draft is forgotten once its file has its edits, whoever saved them.
/** @import {KeptDraft} from "./storage.js" */
/** @import {Item, Origin, Project} from "./types.js" */
import { getTree } from "./api.js";
import { differences } from "./differences.js";
import { identified } from "./identity.js";
import { same } from "./json.js";
import { dropDraft, keptDrafts } from "./storage.js";

/** @type {(kept: KeptDraft, file: Origin) => boolean} Under another plugin, only the very same tree counts. */
export function isSavedIn({ origin, root }, file) {
  if (file.version === origin.version) return false;
  if (same(root, file.root)) return true;
  if (file.plugin !== origin.plugin) return false;
  const before = identified(origin.root);
  const editsTo = (/** @type {Item} */ after) =>
    differences(before, identified(after, before)).map((edit) => JSON.stringify(edit));
  const saved = new Set(editsTo(file.root));
  return editsTo(root).every((edit) => saved.has(edit));
}

/** @type {(project: Project, name: string) => Promise<boolean>} Whether it dropped any. */
export async function dropSavedDrafts(project, name) {
  // One that is made while the file is read may come from a later version, and undo what this one has.
  const asked = Date.now();
  const file = await getTree(name).catch(() => undefined);
  const saved = keptDrafts(project, name).filter((kept) => file && kept.time <= asked && isSavedIn(kept, file));
  for (const { key } of saved) dropDraft(key);
  return saved.length > 0;
}
