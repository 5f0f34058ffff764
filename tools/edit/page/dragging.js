// Dragging a type or an item onto a row of the tree.
/** @import {Address, Place} from "./types.js" */

/** @typedef {{placeAt: (target: Address) => Place | undefined, drop: (place: Place) => void}} Dragged */

/** @type {Dragged | undefined} */
let dragged;

/** @type {(event: DragEvent, what: Dragged) => void} */
export function startDrag(event, what) {
  dragged = what;
  event.dataTransfer?.setData("application/x-mazekit", ""); // some browsers start no drag without data
}

/** @param {EventTarget | null} target */
function highlight(target) {
  document.querySelector(".target")?.classList.remove("target");
  if (target instanceof Element) target.closest(".row")?.classList.add("target");
}

/** @type {(frame: HTMLElement, addressOf: (target: EventTarget | null) => Address | undefined) => void} */
export function acceptDrops(frame, addressOf) {
  const placeUnder = (/** @type {DragEvent} */ event) => {
    const target = addressOf(event.target);
    return target ? dragged?.placeAt(target) : undefined;
  };
  frame.ondragenter = frame.ondragover = (event) => {
    const fits = placeUnder(event);
    if (fits) event.preventDefault();
    highlight(fits ? event.target : null);
  };
  frame.ondrop = (event) => {
    event.preventDefault();
    const place = placeUnder(event);
    if (place) dragged?.drop(place);
    frame.focus();
  };
  document.ondragend = () => {
    dragged = undefined;
    highlight(null);
  };
}
