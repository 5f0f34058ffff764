// The two lists of commands: the palette and the context menu.
/** @import {Command} from "./types.js" */
import { modal } from "./dialog.js";
import { make, span, stepFocus } from "./dom.js";
import { isEnabled, keyHint } from "./keys.js";
import { pick } from "./picker.js";

/** @param {Command[]} commands Those that cannot run now are there too, greyed, so that each can be found. */
export async function showCommandPalette(commands) {
  const describe = (/** @type {Command} */ command) => {
    const { name, aliases } = command;
    return { name, aliases, hint: keyHint(command), isDisabled: !isEnabled(command) };
  };
  const enabledFirst = commands.toSorted((a, b) => Number(isEnabled(b)) - Number(isEnabled(a)));
  const chosen = await pick("Run a command", enabledFirst, describe);
  if (chosen && isEnabled(chosen)) chosen.run();
}

/**
 * @param {Command[]} commands
 * @param {{x: number, y: number}} at In the window.
 */
export async function showContextMenu(commands, at) {
  /** @type {Command | undefined} */
  const chosen = await modal("menu", (finish, dialog) => {
    const buttons = commands
      .filter((command) => command.inMenu && isEnabled(command))
      .map((command) => {
        const properties = { className: "choice", role: "menuitem", onclick: () => finish(command) };
        return make("button", properties, span("name", command.name), span("hint", keyHint(command)));
      });
    dialog.style.setProperty("--x", `${at.x}px`);
    dialog.style.setProperty("--y", `${at.y}px`);
    dialog.style.setProperty("--choices", String(buttons.length));
    dialog.onkeydown = (event) => stepFocus(event, buttons);
    dialog.oncontextmenu = (event) => event.preventDefault();
    return buttons;
  });
  chosen?.run();
}
