/** @import {Look} from "./types.js" */

/**
 * A new element. Children that are strings become text, which is the only way that text from files enters the page.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (element);
}

/** @type {(className: string, ...children: (Node | string)[]) => HTMLDivElement} */
export const div = (className, ...children) => make("div", { className }, ...children);

/** @type {(className: string, ...children: (Node | string)[]) => HTMLSpanElement} */
export const span = (className, ...children) => make("span", { className }, ...children);

/** @type {(heading: string, children: Node[]) => HTMLElement} */
export const section = (heading, children) => make("section", {}, make("h3", {}, heading), ...children);

/** @type {(parent: Element, children: Element[]) => void} One that holds the focus is not moved, so it keeps it. */
export function setChildren(parent, children) {
  const at = children.findIndex((child) => child.parentNode === parent && child.contains(document.activeElement));
  if (at < 0) return parent.replaceChildren(...children);
  for (const child of [...parent.children]) if (child !== children[at]) child.remove();
  parent.prepend(...children.slice(0, at));
  parent.append(...children.slice(at + 1));
}

/** @param {string} id An element of index.html. */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} name Font Awesome's. The style sheet gives an unknown one a placeholder. */
export function icon(name) {
  return make("i", { className: /^[a-z0-9-]+$/.test(name) ? `icon fa fa-${name}` : "icon fa", ariaHidden: "true" });
}

const plainIcons = { composite: "sitemap", node: "play", decorator: "filter", service: "gear" };

/**
 * Gives an element a type's colour, and its icon before what it holds.
 * @template {HTMLElement} Dressed
 * @param {Dressed} element
 * @param {Look} look
 */
export function dressed(element, look) {
  const family = look.kind === "node" && look.isComposite ? "composite" : look.kind;
  element.classList.add("dressed", family);
  if (CSS.supports("color", look.colour)) element.style.setProperty("--colour", look.colour);
  element.prepend(icon(look.icon || plainIcons[family]));
  return element;
}

/**
 * Takes the up and down arrows round some elements.
 * @param {KeyboardEvent} event
 * @param {HTMLElement[]} elements
 */
export function stepFocus(event, elements) {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const current = elements.findIndex((each) => each === document.activeElement);
  elements.at((current + step) % elements.length)?.focus();
}
