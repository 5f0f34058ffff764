import { div, make } from "./dom.js";

/**
 * Shows a modal dialog until its content finishes it. Escape, or a click outside, gives nothing.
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
    dialog.onclick = (event) => event.target === dialog && finish(undefined);
    dialog.append(div("content", ...content(finish, dialog)));
    document.body.append(dialog);
    dialog.showModal();
  });
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string[]} answers The first has the focus, so it should be the harmless one.
 * @returns {Promise<string | undefined>}
 */
export function ask(title, text, answers) {
  return modal("question", (finish, dialog) => {
    dialog.ariaLabel = title;
    const buttons = answers.map((answer) => make("button", { onclick: () => finish(answer) }, answer));
    return [make("h2", {}, title), make("p", {}, text), div("answers", ...buttons)];
  });
}
