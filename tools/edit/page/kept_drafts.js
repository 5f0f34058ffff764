// Unsaved edits are kept in the browser, and any tab that opens their tree offers them back.
/** @import {OpenTree} from "./open_tree.js" */
/** @import {KeptDraft} from "./storage.js" */
/** @import {Item} from "./types.js" */
import { confirm, failure } from "./dialog.js";
import { differenceList } from "./difference_list.js";
import { differences } from "./differences.js";
import { byId, div, make, span } from "./dom.js";
import { identified } from "./identity.js";
import { same } from "./json.js";
import { fitsPlugin } from "./plugin.js";
import { dropSavedDrafts, isSavedIn } from "./saved_drafts.js";
import { draftKey, dropDraft, keepDraft, keptDrafts, onStorageChange } from "./storage.js";

/** @typedef {KeptDraft & {key: string}} Kept */

/** @param {KeptDraft} kept */
export const timeOf = ({ time }) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** @type {(heading: string, edits: Pick<KeptDraft, "origin" | "root">) => HTMLElement} */
function editList(heading, { origin, root }) {
  const before = identified(origin.root);
  return differenceList(heading, differences(before, identified(root, before)));
}

/** @type {(kept: Kept) => Promise<boolean>} It asks first, and says whether it did. */
export async function discard(kept) {
  const text = `These edits to ${kept.name} were never saved, and Undo cannot bring them back.`;
  const list = div("differences", editList(timeOf(kept), kept));
  const agrees = await confirm("Discard these edits?", text, "Discard", list);
  if (agrees) dropDraft(kept.key);
  return agrees;
}

/** @type {(tree: OpenTree, kept: Kept) => void} The tree then keeps it under its own key. */
export function restore({ draft }, { key, origin, root }) {
  dropDraft(key);
  draft.load(origin, root);
}

/** @type {(tree: OpenTree, key: string, warning: HTMLElement) => void} */
function keepEdits({ name, draft }, key, warning) {
  /** @type {{root?: Item, origin?: unknown}} */
  let last = {};
  const keep = () => {
    const { root, origin } = draft;
    last = { root, origin };
    dropDraft(key);
    warning.hidden = !draft.isEdited || keepDraft(key, { name, time: Date.now(), origin, root });
  };
  draft.addEventListener("change", () => (draft.root !== last.root || draft.origin !== last.origin) && keep());
  window.addEventListener("pagehide", keep); // another tab may have discarded it
}

/** Keeps a tree's edits, and has a banner for each other draft. One of another plugin is listed, to be made again. */
export class KeptDrafts {
  #place = byId("offers");
  #canvas = byId("canvas");
  /** @type {Map<string, HTMLElement>} They last, so that a list stays where it was scrolled to. */
  #banners = new Map();
  #tree;
  #ownKey;

  /** @param {OpenTree} tree */
  constructor(tree) {
    this.#tree = tree;
    this.#ownKey = draftKey(tree.project, tree.name);
    keepEdits(tree, this.#ownKey, byId("no-room"));
    onStorageChange(() => this.#review());
    let { origin } = tree.draft;
    tree.draft.addEventListener("change", () => {
      if (tree.draft.origin.version !== origin.version) this.#review();
      origin = tree.draft.origin;
    });
    tree.addEventListener("view", () => this.#show());
    tree.addEventListener("status", () => this.#show());
    this.#review();
  }

  /** For when the drafts or the file have changed. The page may be behind the file, so only the file can drop one. */
  async #review() {
    const { project, name, draft } = this.#tree;
    this.#show();
    const seemsSaved = keptDrafts(project, name).some((kept) => isSavedIn(kept, draft.origin));
    if (seemsSaved && (await dropSavedDrafts(project, name))) this.#show();
  }

  #show() {
    const { project, name, draft } = this.#tree;
    const isShown = (/** @type {Kept} */ { origin, root }) =>
      origin.plugin === draft.origin.plugin && same(root, draft.root);
    const others = keptDrafts(project, name).filter((kept) => kept.key !== this.#ownKey && !isShown(kept));
    const old = this.#banners;
    this.#banners = new Map();
    for (const kept of others) {
      const id = [kept.key, kept.time, project.stamp, draft.origin.plugin].join();
      this.#banners.set(id, old.get(id) ?? this.#offer(kept));
    }
    if (!same([...old.keys()], [...this.#banners.keys()])) this.#place.replaceChildren(...this.#banners.values());
  }

  /** @param {Kept} kept */
  #offer(kept) {
    const banner = div(
      "banner",
      span("", `This browser has unsaved edits to this tree from ${timeOf(kept)}.`),
      this.#button("Restore", () => this.#restore(kept, banner).catch(failure("Not restored"))),
      this.#button("Discard", () => discard(kept)),
    );
    // Restoring tries again, and says why it failed.
    this.#fits(kept, banner).catch(() => {});
    return banner;
  }

  /** @type {(kept: Kept, banner: HTMLElement) => Promise<boolean>} If it does not, its banner lists it. */
  async #fits(kept, banner) {
    const { project, name } = this.#tree;
    if (await fitsPlugin(project, name, kept.origin)) return true;
    const reason = project.isReadOnly
      ? "A read-only project cannot take these edits, so this browser keeps them."
      : "These edits were made before the plugin changed, so their values may mean something else. Make them again.";
    banner.replaceChildren(
      span("", reason),
      this.#button("Discard", () => discard(kept)),
      div("differences", editList(`Unsaved edits from ${timeOf(kept)}`, kept)),
    );
    return false;
  }

  /** @type {(kept: Kept, banner: HTMLElement) => Promise<void>} */
  async #restore(kept, banner) {
    const { draft } = this.#tree;
    if (draft.isEdited) {
      const text = "Restoring replaces the edits in this tab. Undo brings them back.";
      const sides = div("differences", editList(`From ${timeOf(kept)}`, kept), editList("In this tab", draft));
      if (!(await confirm("Replace your edits?", text, "Restore", sides))) return;
    }
    if (await this.#fits(kept, banner)) restore(this.#tree, kept);
  }

  /** @type {(label: string, act: () => Promise<unknown>) => HTMLElement} */
  #button(label, act) {
    const onclick = async () => {
      await act();
      this.#show();
      this.#canvas.focus();
    };
    return make("button", { onclick }, label);
  }
}
