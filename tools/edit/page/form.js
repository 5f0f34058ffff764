/** @import {Field} from "./fields.js" */
/** @import {OpenTree} from "./open_tree.js" */
/** @import {Finding, Property} from "./types.js" */
import { byId, div, dressed, make, setChildren, span } from "./dom.js";
import { fieldGroups, propertiesOf } from "./fields.js";
import { addParameter, renameParameter, useParameter } from "./parameters.js";
import { itemOfPart, kindAt, propertyIndex, rootAddress } from "./tree.js";

/** @typedef {{key: string, field: Field, element: HTMLElement, reset: HTMLElement, notes: HTMLElement}} Row */

/** @type {(finding: Finding) => HTMLElement} */
const note = ({ severity, message }) => div(`note ${severity}`, message);

/** @type {(text: string, onclick: () => void, title?: string) => HTMLElement} Tab passes it by, to the next field. */
const link = (text, onclick, title = text) =>
  make("button", { className: "link", tabIndex: -1, title, ariaLabel: title, onclick }, text);

/** @type {(from: Element, to: Element) => void} Between fields, if both are for text. */
function copyCaret(from, to) {
  const [{ selectionStart, selectionEnd }, input] = /** @type {HTMLInputElement[]} */ ([from, to]);
  const haveCarets = [selectionStart, input.selectionStart].every(Number.isInteger);
  if (haveCarets) input.setSelectionRange(selectionStart, selectionEnd);
}

/** The form of the selected item. A field stays as it is while others come and go, so typing is never disturbed. */
export class Form {
  #panel = byId("form");
  #shape = "";
  #selection = "";
  /** @type {Property[]} */
  #properties = [];
  /** For the findings that are about no one field. */
  #notes = div("notes");
  /** @type {Row[]} */
  #rows = [];
  #rowsMade = 0;
  /** @type {Map<string, HTMLElement>} By their headings. */
  #sections = new Map();

  /** @param {OpenTree} tree */
  constructor(tree) {
    this.tree = tree;
    tree.draft.addEventListener("change", () => this.#update());
    tree.addEventListener("project", () => this.#update());
    tree.addEventListener("view", () => this.#update());
    this.#panel.onkeydown = (event) => {
      if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
      event.stopPropagation();
      byId("canvas").focus();
    };
    this.#update();
  }

  focus() {
    byId("inspector").hidden = false;
    const { element } = this.#rows[0].field.control;
    element.focus();
    if ("select" in element) element.select();
  }

  /** The tree's own, which show on its root. */
  get #parameters() {
    const { root, selection } = this.tree.draft;
    return selection === rootAddress ? Object.keys(root.params ?? {}) : [];
  }

  /** Those that keep their fields. One must not vanish while it is typed in, or the next keys would act on the tree. */
  #propertiesInUse() {
    const { selected, selection } = this.tree.draft;
    const focused = this.#rows.find(({ element }) => element.contains(document.activeElement));
    if (!focused || selection !== this.#selection) return [];
    return this.#properties.filter(({ name }) => name === focused.field.label || propertyIndex(selected, name) >= 0);
  }

  #update() {
    const { selected, selection, isReadOnly } = this.tree.draft;
    const type = this.tree.typeAt(selection);
    this.#properties = propertiesOf(this.tree, this.#propertiesInUse());
    this.#selection = selection;
    const shape = JSON.stringify([selection, selected.type, type, this.#properties, this.#parameters]);
    if (shape !== this.#shape) this.#build();
    this.#shape = shape;
    for (const { field, reset } of this.#rows) {
      field.control.show(field.get(selected));
      field.control.element.disabled = isReadOnly;
      reset.hidden = field.get(selected) === undefined;
    }
    this.#panel.classList.toggle("read-only", isReadOnly);
    this.#showFindings();
  }

  #build() {
    const { selected, selection } = this.tree.draft;
    const [kind, type] = [kindAt(selection), this.tree.typeAt(selection)];
    const focused = this.#rows.find(({ field }) => field.control.element === document.activeElement)?.field;
    const hadFocus = this.#panel.contains(document.activeElement);
    const mark = dressed(span("mark"), type ?? { kind, icon: "question", colour: "", isComposite: false });
    const header = make("header", {}, mark, div("", make("h2", {}, selected.type), span("hint", kind)));
    const old = new Map(this.#rows.map((row) => [row.key, row]));
    this.#rows = [];
    this.#notes.replaceChildren();
    const sections = fieldGroups(kind, this.#properties, this.#parameters).map(([heading, fields]) => {
      const rows = fields.map((field) => {
        const key = JSON.stringify([selection, heading, field.label, field.property]);
        return old.get(key) ?? this.#makeRow(key, field);
      });
      this.#rows.push(...rows);
      return this.#section(heading, rows);
    });
    if (selection === rootAddress) {
      const add = link("Add a parameter", () => addParameter(this.tree));
      sections.push(make("section", {}, add));
    }
    setChildren(this.#panel, [header, this.#notes, ...sections]);
    if (hadFocus && !this.#panel.contains(document.activeElement)) this.#refocus(focused);
  }

  /** @type {(heading: string, rows: Row[]) => HTMLElement} */
  #section(heading, rows) {
    const section = this.#sections.get(heading) ?? make("section");
    this.#sections.set(heading, section);
    setChildren(section, [make("h3", {}, heading), ...rows.map(({ element }) => element)]);
    return section;
  }

  /** @param {Field} [lost] It had the focus, which goes to the field that has taken its place. */
  #refocus(lost) {
    const again = this.#rows.find(({ field }) => field.label === lost?.label)?.field;
    if (!lost || !again) return byId("inspector").focus();
    again.control.show(again.get(this.tree.draft.selected));
    again.control.element.focus();
    copyCaret(lost.control.element, again.control.element);
  }

  /** @type {(key: string, field: Field) => Row} */
  #makeRow(key, field) {
    const { draft } = this.tree;
    const { element, read } = field.control;
    const isTyped = element.matches("textarea, input:not([type=checkbox])");
    element.id = `field-${this.#rowsMade++}`;
    element.oninput = () => {
      if (element.isConnected) draft.editSelected((item) => field.set(item, read()), isTyped ? field : undefined);
    };
    // Nothing has been typed since an Undo, so the field's own history could only make an edit that wipes Redo.
    element.onbeforeinput = (event) => {
      if (event.inputType.startsWith("history") && draft.canRedo) event.preventDefault();
    };
    element.onblur = () => draft.endStep();
    const onclick = () => {
      element.focus();
      draft.editSelected((item) => field.set(item, undefined));
    };
    const { property, label, isParameter } = field;
    // Where it has no text to delete, the key resets the field. One that is held down stops at the empty text.
    element.onkeydown = ({ key: pressed, repeat }) => {
      const hasText = isTyped && element.value !== "";
      if (["Delete", "Backspace"].includes(pressed) && !repeat && !hasText && !isParameter) onclick();
    };
    const resetLabel = isParameter ? "Remove" : "Reset";
    const reset = link(resetLabel, onclick, `${resetLabel} ${label}`);
    if (!isParameter) reset.title += isTyped ? " (Del, once it is empty)" : " (Del)";
    const links = div("links", reset);
    if (isParameter) links.prepend(link("Rename", () => renameParameter(this.tree, label), `Rename ${label}`));
    if (property)
      links.append(link("{{ }}", () => useParameter(this.tree, property), `Take ${label} from a parameter`));
    const notes = div("notes");
    const name = make("label", { htmlFor: element.id }, label);
    return { key, field, reset, notes, element: div("field", name, span("hint", field.hint), element, links, notes) };
  }

  #showFindings() {
    if (!this.tree.isViewCurrent) return;
    const { selected, selection } = this.tree.draft;
    const left = new Set(this.tree.ownFindings.filter(({ part }) => itemOfPart(part) === selection));
    for (const { field, notes } of this.#rows) {
      const own = [...left].filter(({ part }) => `${part}.`.startsWith(`${selection}${field.part(selected)}.`));
      for (const finding of own) left.delete(finding);
      notes.replaceChildren(...own.map(note));
      field.control.element.ariaInvalid = String(own.some(({ severity }) => severity === "error"));
    }
    this.#notes.replaceChildren(...[...left].map(note));
  }
}
