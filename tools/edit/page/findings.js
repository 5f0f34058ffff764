// The list of findings: those in the tree, its subtrees and its project.
/** @import {OpenTree} from "./open_tree.js" */
/** @import {Address, Command, Finding, Trail} from "./types.js" */
import { byId, div, make, span } from "./dom.js";
import { everyItem, itemAt, itemOfPart, titleOf, wayTo } from "./tree.js";

const mostListed = 100;

/** @type {(tree: OpenTree) => Map<Address | undefined, number>} Where each item comes in the tree's order. */
const ranksIn = ({ draft }) => new Map(everyItem(draft.root).map(({ address }, i) => [address, i]));

/** @type {(tree: OpenTree, trail: Trail, finding: Finding) => HTMLElement} */
function entry({ draft }, trail, { rule, severity, message, file, line, part }) {
  const address = itemOfPart(part);
  const item = address && !file ? itemAt(draft.root, address) : undefined;
  const owner = address && item ? wayTo(draft.root, address, 1) : "";
  const where = item ? titleOf(item) + (owner && ` in ${owner}`) : address ? file : `${file}:${line}`;
  const onclick = () => {
    byId("canvas").focus();
    if (file) trail.follow(file, address);
    else draft.select(address);
  };
  const properties = { className: `finding ${severity}`, disabled: !address, onclick };
  return make("button", properties, div("where", span("name", where), span("hint", rule)), div("message", message));
}

/** @type {(tree: OpenTree, trail: Trail) => void} Errors come first, and within each severity this tree's. */
export function showFindings(tree, trail) {
  const [count, list] = [byId("finding-count"), byId("findings")];
  tree.addEventListener("view", () => {
    if (!tree.isViewCurrent) return;
    const all = [...tree.project.findings, ...(tree.view?.findings ?? [])];
    const ranks = ranksIn(tree);
    const rank = (/** @type {Finding} */ { file, part }) => (file ? ranks.size : (ranks.get(itemOfPart(part)) ?? 0));
    all.sort((a, b) => a.severity.localeCompare(b.severity) || rank(a) - rank(b));
    count.textContent = all.length > 0 ? String(all.length) : "";
    list.replaceChildren(...all.slice(0, mostListed).map((finding) => entry(tree, trail, finding)));
    if (all.length === 0) list.append(div("empty", "None"));
    if (all.length > mostListed)
      list.append(div("empty", `${all.length - mostListed} more; F8 goes through this tree's`));
  });
}

/** @type {(tree: OpenTree) => Command[]} They go on from the selection, in the tree's order. */
export function findingCommands(tree) {
  const go = (/** @type {-1 | 1} */ step) => {
    const marked = new Set(tree.ownFindings.map(({ part }) => itemOfPart(part)));
    const items = [...ranksIn(tree).keys()];
    if (step < 0) items.reverse();
    const next = items.indexOf(tree.draft.selection) + 1;
    tree.draft.select([...items.slice(next), ...items.slice(0, next)].find((address) => marked.has(address)));
  };
  const can = () => tree.ownFindings.length;
  return [
    { name: "Next Finding", aliases: ["next error", "next warning"], keys: ["F8"], can, run: () => go(1) },
    { name: "Previous Finding", keys: ["Shift+F8"], can, run: () => go(-1) },
  ];
}
