/** @import {Command} from "./types.js" */

/** They do nothing to the tree or its selection. In a side panel, every other key keeps its usual meaning. */
const keysThatWorkAnywhere = /^(Ctrl\+(Shift\+)?[SPKO]|F1|Escape)$/;

/** @type {Record<string, string>} */
const shortNames = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Insert: "Ins", Delete: "Del" };
if (navigator.platform.startsWith("Mac")) shortNames.Ctrl = "⌘";

/** @param {KeyboardEvent} event Gives a name such as "Ctrl+Shift+P". Cmd counts as Ctrl. */
function nameOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }) {
  // On a keyboard for another script, a letter goes by where it is.
  const isForeign = /^\P{ASCII}$/u.test(key) && code.startsWith("Key");
  const name = isForeign ? code.slice(3) : key.length === 1 ? key.toUpperCase().replace(" ", "Space") : key;
  const isSign = /^[^A-Z]$/.test(name);
  return [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && !isSign && "Shift", name]
    .filter(Boolean)
    .join("+");
}

/** @type {(command: Command) => string} Its first key, as people write it. */
export const keyHint = ({ keys = [""] }) => keys[0].replace(/\w+/g, (word) => shortNames[word] ?? word);

/** @type {(command: Command) => boolean} */
export const isEnabled = (command) => !command.can || Boolean(command.can());

/** @param {() => Command[]} commands Those of the tree that shows. */
export function bindKeys(commands) {
  // A browser may keep one history for all fields, and Ctrl+Z in one would then reach into another.
  document.addEventListener("beforeinput", (event) => {
    if (event.inputType.startsWith("history") && event.target !== document.activeElement) event.preventDefault();
  });
  document.addEventListener("keydown", (event) => {
    if (!event.key || event.isComposing) return;
    const key = nameOf(event);
    const command = commands().find(({ keys }) => keys?.includes(key));
    const target = /** @type {Element} */ (event.target);
    const isTaken = target.closest("aside") || (/^(Enter|Space)$/.test(key) && target.matches("a, button"));
    if (!command || target.closest("dialog") || (isTaken && !keysThatWorkAnywhere.test(key))) return;
    event.preventDefault();
    if (isEnabled(command)) command.run();
  });
}
