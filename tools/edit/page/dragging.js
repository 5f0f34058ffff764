// Dragging a type or an item onto a row of the tree.
/** @import {Address, Place} from "./types.js" */

/** @typedef {{target: Address, across: number, down: number}} Pointer A row, and how far into it, from 0 to 1. */
/** @typedef {{side: "before" | "after" | "above" | "below" | "inside", place?: Place}} Drop No place: a leaf root. */
/** @typedef {{dropAt: (pointer: Pointer) => Drop | undefined, drop: (place?: Place) => void}} Dragged */

/** @type {Dragged | undefined} */
let dragged;

/** @type {(event: DragEvent, what: Dragged) => void} */
export function startDrag(event, what) {
  dragged = what;
  event.dataTransfer?.setData("application/x-mazekit", ""); // some browsers start no drag without data
}

/** @type {(row?: Element | null, drop?: Drop) => void} */
function highlight(row, drop) {
  document.querySelector("[data-drop]")?.removeAttribute("data-drop");
  if (drop) row?.setAttribute("data-drop", drop.side);
}

/** @type {(frame: HTMLElement, addressOf: (target: EventTarget | null) => Address | undefined) => void} */
export function acceptDrops(frame, addressOf) {
  const rowUnder = (/** @type {DragEvent} */ event) => /** @type {Element} */ (event.target).closest(".row");
  const dropUnder = (/** @type {DragEvent} */ event) => {
    const [target, row] = [addressOf(event.target), rowUnder(event)?.getBoundingClientRect()];
    if (!target || !row) return undefined;
    return dragged?.dropAt({ target, across: (event.x - row.x) / row.width, down: (event.y - row.y) / row.height });
  };
  frame.ondragenter = frame.ondragover = (event) => {
    const drop = dropUnder(event);
    if (drop) event.preventDefault();
    highlight(rowUnder(event), drop);
  };
  frame.ondrop = (event) => {
    event.preventDefault();
    const drop = dropUnder(event);
    frame.focus();
    highlight();
    if (drop) dragged?.drop(drop.place);
  };
  document.ondragend = () => {
    dragged = undefined;
    highlight();
  };
}
