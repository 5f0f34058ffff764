import { modal } from "./dialog.js";
import { make, span } from "./dom.js";
import { matches } from "./fuzzy.js";

/** @typedef {{name: string, hint?: string, mark?: Node | string}} Entry */

const mostShown = 200;

/** @type {(entry: Entry, positions: number[], onclick: () => void) => HTMLElement} */
function option({ name, hint = "", mark = "" }, positions, onclick) {
  const letters = name.split("").map((letter, at) => (positions.includes(at) ? make("b", {}, letter) : letter));
  const text = span("name", ...letters);
  text.normalize();
  return make("div", { className: "choice", role: "option", onclick }, mark, text, span("hint", hint));
}

/**
 * Lets the user choose by typing a few letters.
 * @template Choice
 * @param {string} title
 * @param {Choice[]} choices
 * @param {(choice: Choice) => Entry} describe
 * @returns {Promise<Choice | undefined>}
 */
export function pick(title, choices, describe) {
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
      const found = matches(input.value, entries, ({ name }) => name).slice(0, mostShown);
      options = found.map(({ choice, positions }) => option(choice, positions, () => finish(choice.value)));
      list.replaceChildren(...options);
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
