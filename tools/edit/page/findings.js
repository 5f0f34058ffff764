// The list of findings: those in the tree, its subtrees and its project.
/** @import {OpenTree} from "./open_tree.js" */
/** @import {Command, Finding} from "./types.js" */
import { byId, div, make, span } from "./dom.js";
import { itemAt, itemOfPart } from "./tree.js";

const mostListed = 100;

/** @type {(tree: OpenTree, finding: Finding) => HTMLElement} */
function entry({ draft }, { rule, severity, message, part, file, line }) {
  const address = file ? undefined : itemOfPart(part);
  const item = address ? itemAt(draft.root, address) : undefined;
  const where = item ? String(item.label || item.type) : part ? file : `${file}:${line}`;
  const onclick = () => {
    draft.select(address);
    byId("canvas").focus();
  };
  const properties = { className: `finding ${severity}`, disabled: !item, onclick };
  return make("button", properties, div("where", span("name", where), span("hint", rule)), div("message", message));
}

/** @param {OpenTree} tree */
export function showFindings(tree) {
  tree.addEventListener("view", () => {
    if (!tree.isViewCurrent) return;
    const all = [...tree.project.findings, ...(tree.view?.findings ?? [])];
    all.sort((a, b) => a.severity.localeCompare(b.severity));
    byId("finding-count").textContent = all.length > 0 ? String(all.length) : "";
    byId("findings").replaceChildren(...all.slice(0, mostListed).map((finding) => entry(tree, finding)));
  });
}

/** @type {(tree: OpenTree) => Command} */
export function nextFindingCommand(tree) {
  const marked = () => [...new Set(tree.ownFindings.flatMap(({ part }) => itemOfPart(part) ?? []))];
  const next = () => marked()[(marked().indexOf(tree.draft.selection) + 1) % marked().length];
  return { name: "Next Finding", keys: ["F8"], can: next, run: () => tree.draft.select(next()) };
}
