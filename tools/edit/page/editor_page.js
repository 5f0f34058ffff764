/** @import {Address, Command, Project} from "./types.js" */
import { createTree, getDisk, getTree, pageOf } from "./api.js";
import { confirm, failure } from "./dialog.js";
import { byId, make, span } from "./dom.js";
import { bindEditor } from "./editor.js";
import { restore } from "./kept_drafts.js";
import { bindKeys } from "./keys.js";
import { OpenTree } from "./open_tree.js";
import { dropSavedDrafts } from "./saved_drafts.js";
import { keptDrafts, noteRecent, onStorageChange, treesWithDrafts } from "./storage.js";

/** @typedef {{tree: OpenTree, element: Element, commands: Command[]}} Editor */

const notOpened = failure("Not opened");

/**
 * The trees that one tab has open, each with its edits, history and view. One shows at a time. The trail of subtrees
 * that leads to it is in the browser's history.
 */
export class EditorPage {
  /** @type {Map<string, Editor>} */
  #editors = new Map();
  /** @type {Editor | undefined} */
  #shown;
  /** @type {string[]} */
  #trail = [];
  /** What the toolbar's links were made from. They stay while that does, so that no click is lost. */
  #linked = "";

  /** @param {Project} project */
  constructor(project) {
    this.project = project;
  }

  get canGoBack() {
    return this.#trail.length > 1;
  }

  /** @param {string} name */
  async start(name) {
    await this.#show(history.state ?? [name]);
    history.replaceState(this.#trail, "");
    bindKeys(() => this.#shown?.commands ?? []);
    window.addEventListener("popstate", ({ state }) => this.#show(state).catch(notOpened));
    window.addEventListener("focus", () => this.#shown?.tree.recheck());
    window.addEventListener("beforeunload", (event) => this.#unsaved().length > 0 && event.preventDefault());
    onStorageChange(() => this.#showTrail());
    for (const other of treesWithDrafts(this.project).filter((each) => !this.#editors.has(each))) {
      if (await dropSavedDrafts(this.project, other)) this.#showTrail();
    }
  }

  /** @type {(name: string, address?: Address) => Promise<void>} Opens a subtree, and offers to make a missing one. */
  async follow(name, address) {
    try {
      if (!this.#editors.has(name) && keptDrafts(this.project, name).length === 0 && !(await getDisk(name)).version) {
        if (!(await confirm(`There is no ${name}`, "You can start it now.", "Create"))) return;
        await createTree(name);
      }
      if (this.#shown?.tree.name === name) return;
      await this.#show([...this.#trail, name]);
      history.pushState(this.#trail, "", pageOf(name));
      this.#shown?.tree.draft.select(address);
    } catch (error) {
      await notOpened(error);
    }
  }

  #unsaved() {
    return [...this.#editors.values()].filter(({ tree }) => tree.isUnsaved).map(({ tree }) => tree.name);
  }

  /** @param {string[]} trail */
  async #show(trail) {
    const name = trail[trail.length - 1];
    const editor = this.#editors.get(name) ?? (await this.#open(name));
    byId("shown").replaceChildren(editor.element);
    [this.#shown, this.#trail] = [editor, trail];
    noteRecent(this.project, name);
    this.#showTrail();
    editor.tree.recheck();
    byId("canvas").focus();
  }

  /** @type {(name: string) => Promise<Editor>} If its file cannot be read, the browser may still have a draft. */
  async #open(name) {
    const [kept] = keptDrafts(this.project, name);
    const file = await getTree(name).catch((error) => (kept ? undefined : Promise.reject(error)));
    const openedMeanwhile = this.#editors.get(name);
    if (openedMeanwhile) return openedMeanwhile;
    const tree = new OpenTree(name, this.#shown?.tree.project ?? this.project, file ?? kept.origin);
    byId("shown").replaceChildren(/** @type {HTMLTemplateElement} */ (byId("blank-editor")).content.cloneNode(true));
    const editor = { tree, element: byId("editor"), commands: bindEditor(tree, this) };
    this.#editors.set(name, editor);
    tree.addEventListener("status", () => this.#showTrail());
    if (!file) {
      restore(tree, kept);
      tree.reread().catch(() => {}); // saving tries again, and says why it failed
    }
    return editor;
  }

  /** The way back, and then the other trees that have unsaved edits, in this tab or kept by the browser. */
  #showTrail() {
    const unsaved = [...new Set([...this.#unsaved(), ...treesWithDrafts(this.project)])];
    const linked = JSON.stringify([this.#trail, unsaved.filter((name) => name !== this.#shown?.tree.name)]);
    if (linked === this.#linked) return;
    this.#linked = linked;
    /** @type {(name: string, onclick: () => void) => HTMLElement} */
    const link = (name, onclick) => {
      const mark = unsaved.includes(name) && { className: "edited", title: `${name} has unsaved edits` };
      return make("button", { ...mark, onclick }, name);
    };
    const parents = this.#trail.slice(0, -1);
    const steps = parents.flatMap((name, i) => [link(name, () => history.go(i - parents.length)), span("hint", "/")]);
    const others = unsaved.filter((name) => !this.#trail.includes(name));
    byId("home").setAttribute("href", pageOf());
    byId("trail").replaceChildren(...steps);
    byId("also-edited").replaceChildren(...others.map((name) => link(name, () => this.follow(name))));
  }
}
