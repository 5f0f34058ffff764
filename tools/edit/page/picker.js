import { modal } from "./dialog.js";
import { div, make, span } from "./dom.js";
import { matches } from "./fuzzy.js";

/**
 * The name, its `aliases`, the detail below it and what is `unseen` are searched.
 * @typedef {{name: string, hint?: string, mark?: Node | string, detail?: string, unseen?: string, aliases?: string[],
 *   isDisabled?: boolean}} Entry
 */

const mostShown = 200;

/** @type {(entry: Entry, positions: number[], onclick: () => void) => HTMLElement} */
function option({ name, hint = "", mark = "", detail, isDisabled }, positions, onclick) {
  const letters = name.split("").map((letter, at) => (positions.includes(at) ? make("b", {}, letter) : letter));
  const text = span("name", ...letters);
  text.normalize();
  const below = detail ? [span("detail", detail)] : [];
  const properties = { className: "choice", role: "option", ...(isDisabled ? { ariaDisabled: "true" } : { onclick }) };
  return make("div", properties, mark, text, span("hint", hint), ...below);
}

/**
 * Lets the user choose by typing a few letters.
 * @template Choice
 * @param {string} title
 * @param {Choice[]} choices
 * @param {(choice: Choice) => Entry} describe
 * @param {string} [none] What to say if there are no choices at all.
 * @returns {Promise<Choice | undefined>}
 */
export function pick(title, choices, describe, none = "There is nothing to choose from") {
  const entries = choices.map((choice) => ({ ...describe(choice), value: choice }));
  return modal("picker", (finish) => {
    const input = make("input", { placeholder: `${title}…`, ariaLabel: title, spellcheck: false });
    const list = make("div", { className: "choices", role: "listbox" });
    /** @type {HTMLElement[]} */
    let options = [];
    let current = 0;

    const highlight = (/** @type {number} */ index) => {
      current = (index + options.length) % options.length;
      options.forEach((each, i) => (each.ariaSelected = String(i === current)));
      options[current]?.scrollIntoView({ block: "nearest" });
    };
    const filter = () => {
      const textOf = (/** @type {Entry} */ { name, detail, unseen }) => [name, detail, unseen].join(" ");
      const found = matches(input.value, entries, ({ name }) => name, textOf, ({ aliases = [] }) => aliases);
      options = found
        .slice(0, mostShown)
        .map(({ choice, positions }) => option(choice, positions, () => finish(choice.value)));
      list.replaceChildren(...options);
      if (found.length === 0) list.append(div("empty", entries.length > 0 ? "Nothing matches" : none));
      if (found.length > mostShown) list.append(div("empty", `${found.length - mostShown} more; type to narrow them`));
      highlight(0);
    };
    input.oninput = filter;
    input.onkeydown = (event) => {
      if (event.key === "Enter") options[current]?.click();
      else if (event.key === "ArrowDown") highlight(current + 1);
      else if (event.key === "ArrowUp") highlight(current - 1);
      else return;
      event.preventDefault();
    };
    filter();
    return [input, list];
  });
}
