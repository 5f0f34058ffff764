/** @import {Address, Box, Finding, Layout, Rectangle, Row} from "./types.js" */
import { div, dressed, make } from "./dom.js";
import { addressAt, itemOfPart, listOf, rootAddress } from "./tree.js";

/** @typedef {{element: HTMLElement, area: Rectangle}} DrawnRow */

/** @type {(parent: Box, child: Box) => string} */
function edgePath(parent, child) {
  const [from, to, bend] = [parent.x + parent.width / 2, child.x + child.width / 2, child.y - 22];
  const turn = Math.min(Math.max(to - from, -20), 20) / 2;
  const drop = Math.abs(turn);
  const start = `M${from} ${parent.y + parent.height}V${bend - drop}`;
  return `${start}q0 ${drop} ${turn} ${drop}H${to - turn}q${turn} 0 ${turn} ${drop}V${child.y}`;
}

/** @param {Row} row */
function rowElement(row) {
  const lines = [
    ...row.lines.map((line) => div("line", line)),
    ...row.comment.map((line) => div("line comment", line)),
  ];
  const element = make("div", { className: "row", draggable: true }, div("title", row.title), ...lines);
  element.style.height = `${row.height}px`;
  return dressed(element, row);
}

/** @type {(boxes: Box[]) => Address[]} Parents come before their children, and children in their order. */
function nodeAddresses(boxes) {
  const childrenSeen = boxes.map(() => 0);
  /** @type {Address[]} */
  const addresses = [];
  for (const { parent } of boxes) {
    if (parent === null) addresses.push(rootAddress);
    else addresses.push(addressAt({ owner: addresses[parent], list: "childNodes", index: childrenSeen[parent]++ }));
  }
  return addresses;
}

/** @type {(box: Box, node: Address) => Address[]} */
function rowAddresses({ rows }, node) {
  return rows.map(({ kind }, i) => {
    const index = i - rows.findIndex((row) => row.kind === kind);
    return kind === "node" ? node : addressAt({ owner: node, list: listOf[kind], index });
  });
}

/** The server's layout as elements. A box that looks the same after an edit is moved, not made again. */
export class Drawing {
  /** @type {Map<string, HTMLElement[]>} By what they show. */
  #boxes = new Map();
  /** @type {Map<Address, DrawnRow>} */
  #rows = new Map();
  /** @type {HTMLElement[]} */
  #marked = [];

  /**
   * @param {HTMLElement} world
   * @param {Element} edges An SVG path.
   */
  constructor(world, edges) {
    this.world = world;
    this.edges = edges;
  }

  /** @param {Address} address */
  rowAt(address) {
    return this.#rows.get(address);
  }

  /** @param {EventTarget | null} target */
  addressOf(target) {
    const row = /** @type {Element} */ (target).closest(".row");
    return [...this.#rows].find(([, { element }]) => element === row)?.[0];
  }

  /** @param {Layout} layout */
  draw({ boxes }) {
    const spare = this.#boxes;
    [this.#boxes, this.#rows] = [new Map(), new Map()];
    nodeAddresses(boxes).forEach((node, i) => this.#place(boxes[i], node, spare));
    for (const element of [...spare.values()].flat()) element.remove();
    const paths = boxes.map((box) => (box.parent === null ? "" : edgePath(boxes[box.parent], box)));
    this.edges.setAttribute("d", paths.join(""));
  }

  /** @param {Finding[]} findings */
  mark(findings) {
    for (const element of this.#marked.splice(0)) {
      element.classList.remove("error", "warning");
      element.title = "";
    }
    for (const { part, severity, message } of findings) {
      const element = this.#rows.get(itemOfPart(part) ?? "")?.element;
      if (!element) continue;
      element.classList.add(severity);
      element.title = `${element.title}\n${message}`.trim();
      this.#marked.push(element);
    }
  }

  /**
   * @param {Box} box
   * @param {Address} node
   * @param {Map<string, HTMLElement[]>} spare
   */
  #place(box, node, spare) {
    const key = JSON.stringify(box.rows);
    const element = spare.get(key)?.shift() ?? this.world.appendChild(div("box", ...box.rows.map(rowElement)));
    if (!this.#boxes.get(key)?.push(element)) this.#boxes.set(key, [element]);
    Object.assign(element.style, { left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px` });
    rowAddresses(box, node).forEach((address, i) => {
      this.#rows.set(address, { element: /** @type {HTMLElement} */ (element.children[i]), area: box });
    });
  }
}
