/** @import {Address, Item, State} from "./types.js" */
import { itemAt, rootAddress, updated } from "./tree.js";

/** The tree as it is being edited, with its selection and its history. It sends "change" when any of them does. */
export class Draft extends EventTarget {
  /** @type {{before: State, after: State}[]} */
  #steps = [];
  #stepsDone = 0;
  /** @type {unknown} What the last step was typed into, while more typing there may still join it. */
  #source;

  /** @param {Item} root */
  constructor(root) {
    super();
    this.root = root;
    this.selection = rootAddress;
  }

  get selected() {
    return itemAt(this.root, this.selection) ?? this.root;
  }

  get canUndo() {
    return this.#stepsDone > 0;
  }

  get canRedo() {
    return this.#stepsDone < this.#steps.length;
  }

  /** @param {Address | undefined} address It is ignored unless an item is there. */
  select(address) {
    if (address && itemAt(this.root, address)) this.#enter({ root: this.root, selection: address });
  }

  /**
   * @param {State} after
   * @param {unknown} [source] Edits in a row from one source are undone together.
   */
  edit(after, source) {
    const joins = source !== undefined && source === this.#source;
    const before = joins ? this.#steps[--this.#stepsDone].before : { root: this.root, selection: this.selection };
    this.#steps.splice(this.#stepsDone++, Infinity, { before, after });
    this.#enter(after, source);
  }

  /**
   * @param {(item: Item) => Item} change
   * @param {unknown} [source] As for edit().
   */
  editSelected(change, source) {
    this.edit({ root: updated(this.root, this.selection, change), selection: this.selection }, source);
  }

  /** Keeps the next edit from joining the last. */
  endStep() {
    this.#source = undefined;
  }

  undo() {
    this.#enter(this.#steps[--this.#stepsDone].before);
  }

  redo() {
    this.#enter(this.#steps[this.#stepsDone++].after);
  }

  /**
   * @param {State} state
   * @param {unknown} [source]
   */
  #enter({ root, selection }, source) {
    this.root = root;
    this.selection = selection;
    this.#source = source;
    this.dispatchEvent(new Event("change"));
  }
}
