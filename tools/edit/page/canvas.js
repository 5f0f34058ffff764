/** @import {OpenTree} from "./open_tree.js" */
/** @import {Command} from "./types.js" */
import { Camera } from "./camera.js";
import { byId } from "./dom.js";
import { acceptDrops, startDrag } from "./dragging.js";
import { Drawing } from "./drawing.js";
import { placeOnto } from "./placing.js";
import { moved } from "./tree.js";

/** The middle of the page: the drawn tree, its selection, and what the pointer does there. */
export class Canvas {
  #frame = byId("canvas");
  #camera = new Camera(this.#frame, byId("world"), byId("zoom"));
  #drawing = new Drawing(byId("world"), byId("edges"));
  /** @type {number | undefined} Across the world. The root keeps its place on the screen as the tree grows. */
  #rootCentre;
  /** @type {HTMLElement | undefined} */
  #selected;
  /** Set by the user's own steps alone: a change on disk must not move the view. */
  #mustReveal = false;

  /** @param {OpenTree} tree */
  constructor(tree) {
    this.tree = tree;
    tree.addEventListener("view", () => this.#draw());
    tree.draft.addEventListener("change", () => this.#revealSelection());
    this.#frame.onmousedown = (event) => tree.draft.select(this.#drawing.addressOf(event.target));
    this.#frame.ondragstart = (event) => this.#dragSelected(event);
    acceptDrops(this.#frame, (target) => this.#drawing.addressOf(target));
  }

  /** @returns {Command[]} */
  commands() {
    const camera = this.#camera;
    return [
      { name: "Zoom In", keys: ["+", "="], run: () => camera.zoom(1.25) },
      { name: "Zoom Out", keys: ["-"], run: () => camera.zoom(0.8) },
      { name: "Actual Size", keys: ["0"], run: () => this.#zoomToSelection() },
      { name: "Fit Tree", keys: ["F"], run: () => this.tree.view && camera.fit(this.tree.view.layout) },
      { name: "Back to the Tree", keys: ["Escape"], run: () => this.#frame.focus() },
    ];
  }

  /** Where in the window a menu for the selected item goes. */
  menuPoint() {
    const { left, bottom } = (this.#selected ?? byId("world")).getBoundingClientRect();
    return { x: left, y: bottom + 4 };
  }

  #zoomToSelection() {
    this.#camera.resetZoom();
    this.#revealSelection();
  }

  #revealSelection() {
    // Under a pressed button, the row must stay where the pointer is.
    this.#mustReveal = !this.#frame.matches(":active");
    this.#showSelection();
  }

  #draw() {
    if (!this.tree.view) return;
    const { layout } = this.tree.view;
    const [root] = layout.boxes;
    const centre = root.x + root.width / 2;
    if (this.#rootCentre === undefined) this.#camera.open(layout, root);
    else this.#camera.follow(centre - this.#rootCentre);
    this.#rootCentre = centre;
    this.#drawing.draw(layout);
    this.#drawing.mark(this.tree.ownFindings);
    this.#showSelection();
  }

  #showSelection() {
    this.#frame.ariaBusy = String(!this.tree.isViewCurrent);
    const row = this.#drawing.rowAt(this.tree.draft.selection);
    if (!row || !this.tree.isViewCurrent) return;
    this.#selected?.classList.remove("selected");
    this.#selected = row.element;
    this.#selected.classList.add("selected");
    if (this.#mustReveal) this.#camera.reveal(row.area);
    this.#mustReveal = false;
  }

  /** @param {DragEvent} event */
  #dragSelected(event) {
    const { draft } = this.tree;
    const { root, selection } = draft;
    startDrag(event, {
      placeAt: (target) => (draft.root === root ? placeOnto(this.tree, selection, target) : undefined),
      drop: (place) => draft.edit(moved(root, selection, place)),
    });
  }
}
