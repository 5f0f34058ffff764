import { reasonOf } from "./api.js";
import { div, make } from "./dom.js";

/**
 * Shows a modal dialog until its content finishes it. Escape, or a single click outside, gives nothing.
 * @template Result
 * @param {string} className
 * @param {(finish: (result?: Result) => void, dialog: HTMLDialogElement) => Node[]} content
 * @returns {Promise<Result | undefined>}
 */
export function modal(className, content) {
  return new Promise((resolve) => {
    const dialog = make("dialog", { className });
    const finish = (/** @type {Result | undefined} */ result) => {
      dialog.close();
      dialog.remove();
      resolve(result);
    };
    dialog.oncancel = () => finish(undefined);
    dialog.onclick = (event) => event.target === dialog && event.detail < 2 && finish(undefined);
    dialog.append(div("content", ...content(finish, dialog)));
    document.body.append(dialog);
    dialog.showModal();
  });
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string[]} answers The first has the focus, so it should be the harmless one.
 * @param {Node[]} details They go between the text and the answers.
 * @returns {Promise<string | undefined>}
 */
export function ask(title, text, answers, ...details) {
  return modal("question", (finish, dialog) => {
    dialog.ariaLabel = title;
    const buttons = answers.map((answer) => make("button", { onclick: () => finish(answer) }, answer));
    buttons[0].autofocus = true;
    return [make("h2", {}, title), make("p", {}, text), ...details, div("answers", ...buttons)];
  });
}

/** @type {(title: string, text: string, action: string, ...details: Node[]) => Promise<boolean>} */
export const confirm = async (title, text, action, ...details) =>
  (await ask(title, text, ["Cancel", action], ...details)) === action;

/** @type {(title: string) => (error: unknown) => unknown} */
export const failure = (title) => (error) => ask(title, reasonOf(error), ["Close"]);

/**
 * Asks for a line of text.
 * @param {string} title
 * @param {string} label
 * @param {string} action
 * @param {{value?: string, problemWith?: (text: string) => string}} [options] Text with a problem is not taken.
 * @returns {Promise<string | undefined>}
 */
export function askText(title, label, action, { value = "", problemWith = () => "" } = {}) {
  return modal("question", (finish, dialog) => {
    const input = make("input", { ariaLabel: label, spellcheck: false, value });
    const problem = make("div", { className: "note error", role: "alert", hidden: true });
    const check = () => {
      problem.textContent = input.value.trim() && problemWith(input.value.trim());
      problem.hidden = !problem.textContent;
      input.ariaInvalid = String(!problem.hidden);
      return problem.hidden;
    };
    const accept = () => {
      if (check() && input.value.trim()) finish(input.value.trim());
      else input.focus();
    };
    input.setSelectionRange(0, value.length);
    input.oninput = () => problem.hidden || check();
    input.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      accept();
    };
    dialog.ariaLabel = title;
    const buttons = [
      make("button", { onclick: () => finish() }, "Cancel"),
      make("button", { onclick: accept }, action),
    ];
    return [make("h2", {}, title), make("p", {}, label), input, problem, div("answers", ...buttons)];
  });
}
