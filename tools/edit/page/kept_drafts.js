// Unsaved edits are kept in the browser, and any tab that opens their tree offers them back.
/** @import {OpenTree} from "./open_tree.js" */
/** @import {KeptDraft} from "./storage.js" */
/** @import {Item} from "./types.js" */
import { byId, div, make, span } from "./dom.js";
import { same } from "./json.js";
import { draftKey, dropDraft, keepDraft, keptDrafts, onStorageChange } from "./storage.js";

/** @param {KeptDraft} kept */
export const timeOf = ({ time }) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** @type {(tree: OpenTree, kept: KeptDraft & {key: string}) => void} The tree then keeps it under its own key. */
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
    try {
      if (draft.isEdited) keepDraft(key, { name, time: Date.now(), origin, root });
      warning.hidden = true;
    } catch {
      warning.hidden = false;
    }
  };
  draft.addEventListener("change", () => (draft.root !== last.root || draft.origin !== last.origin) && keep());
  window.addEventListener("pagehide", keep); // another tab may have discarded it
}

/** @param {OpenTree} tree */
export function keepAndOfferDrafts(tree) {
  const [offers, canvas] = [byId("offers"), byId("canvas")];
  const ownKey = draftKey(tree.project, tree.name);
  /** @type {(label: string, act: () => void) => HTMLElement} */
  const button = (label, act) => {
    const onclick = () => {
      act();
      show();
      canvas.focus();
    };
    return make("button", { onclick }, label);
  };
  const offer = (/** @type {KeptDraft & {key: string}} */ kept) =>
    div(
      "banner",
      span("", `This browser has unsaved edits to this tree from ${timeOf(kept)}.`),
      button("Restore", () => restore(tree, kept)),
      button("Discard", () => dropDraft(kept.key)),
    );
  const show = () => {
    const others = keptDrafts(tree.project, tree.name).filter(({ key }) => key !== ownKey);
    offers.replaceChildren(...others.filter(({ root }) => !same(root, tree.draft.root)).map(offer));
  };
  keepEdits(tree, ownKey, byId("no-room"));
  onStorageChange(show);
  tree.addEventListener("view", show);
  show();
}
