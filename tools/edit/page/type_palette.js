// The panel of types. A click adds one at the selection, and a drag adds it where it is dropped.
/** @import {OpenTree} from "./open_tree.js" */
/** @import {Type} from "./types.js" */
import { byId, dressed, make, span } from "./dom.js";
import { startDrag } from "./dragging.js";
import { add } from "./edit_commands.js";
import { matches } from "./fuzzy.js";
import { placeFor } from "./placing.js";
import { inserted } from "./tree.js";

/** @type {[string, (type: Type) => boolean][]} */
const groups = [
  ["Composites", (type) => type.kind === "node" && type.isComposite],
  ["Actions", (type) => type.kind === "node" && !type.isComposite],
  ["Decorators", (type) => type.kind === "decorator"],
  ["Services", (type) => type.kind === "service"],
];

/** @type {(tree: OpenTree, type: Type) => HTMLElement} */
function typeButton(tree, type) {
  const button = make("button", { className: "choice", draggable: true, title: type.name });
  button.append(dressed(span("mark"), type), span("name", type.name));
  button.onclick = () => {
    add(tree, type.kind, { type: type.name });
    byId("canvas").focus();
  };
  button.ondragstart = (event) =>
    startDrag(event, {
      placeAt: (target) => placeFor(tree, type.kind, target),
      drop: (place) => tree.draft.edit(inserted(tree.draft.root, place, { type: type.name })),
    });
  return button;
}

/** @param {OpenTree} tree */
export function showTypePalette(tree) {
  const filter = /** @type {HTMLInputElement} */ (byId("type-filter"));
  const show = () => {
    const concrete = tree.project.types.filter((type) => !type.isAbstract);
    const found = matches(filter.value, concrete, (type) => type.name).map(({ choice }) => choice);
    const sections = groups.flatMap(([heading, belongs]) => {
      const buttons = found.filter(belongs).map((type) => typeButton(tree, type));
      return buttons.length > 0 ? [make("section", {}, make("h3", {}, heading), ...buttons)] : [];
    });
    byId("types").replaceChildren(...sections);
  };
  filter.oninput = show;
  tree.addEventListener("project", show);
  show();
}
