// The project's trees, with those that have unsaved edits or were opened lately first.
/** @import {KeptDraft} from "./storage.js" */
/** @import {Project} from "./types.js" */
import { createTree, getTreeNames, pageOf } from "./api.js";
import { askText, failure } from "./dialog.js";
import { byId, div, icon, make, section, span, stepFocus } from "./dom.js";
import { matches } from "./fuzzy.js";
import { discard, timeOf } from "./kept_drafts.js";
import { dropSavedDrafts } from "./saved_drafts.js";
import { forgetRecent, keptDrafts, onStorageChange, recentTrees, treesWithDrafts } from "./storage.js";

/** @param {string} name */
function link(name) {
  const folder = name.slice(0, name.lastIndexOf("/") + 1);
  const text = span("name", span("hint", folder), name.slice(folder.length));
  return make("a", { className: "choice", href: pageOf(name) }, icon("sitemap"), text);
}

/** @type {(heading: string, entries: HTMLElement[]) => HTMLElement[]} */
const group = (heading, entries) => (entries.length > 0 ? [section(heading, entries)] : []);

async function startTree() {
  const name = await askText("New tree", "Its path from the project's folder, such as npc/guard.json", "Create");
  if (!name) return;
  try {
    location.assign(pageOf(await createTree(/\.json$/i.test(name) ? name : `${name}.json`)));
  } catch (error) {
    await failure("Not created")(error);
  }
}

/** @type {(kept: KeptDraft & {key: string}, onDiscarded: () => void) => HTMLElement} */
function draftEntry(kept, onDiscarded) {
  const onclick = async () => {
    if (await discard(kept)) onDiscarded();
  };
  const entry = link(kept.name);
  entry.append(span("hint", timeOf(kept)));
  const button = make("button", { ariaLabel: `Discard edits to ${kept.name}`, title: "Discard", onclick }, "×");
  return div("recent", entry, button);
}

/** @param {Project} project */
export async function showTreeList(project) {
  const names = [...new Set(await getTreeNames())];
  const filter = /** @type {HTMLInputElement} */ (byId("tree-filter"));
  const links = () => [...byId("trees").querySelectorAll("a")];
  const matching = (/** @type {string[]} */ all) => matches(filter.value, all, String).map(({ choice }) => choice);
  const recentEntry = (/** @type {string} */ name) => {
    const onclick = () => {
      forgetRecent(project, name);
      show();
    };
    return div("recent", link(name), make("button", { ariaLabel: `Forget ${name}`, title: "Forget", onclick }, "×"));
  };
  const show = () => {
    const recent = recentTrees(project).filter((name) => names.includes(name));
    const others = names.filter((name) => !recent.includes(name));
    const drafts = matches(filter.value, keptDrafts(project), ({ name }) => name);
    const draftEntries = drafts.map(({ choice }) => draftEntry(choice, show));
    byId("trees").replaceChildren(
      ...group("Unsaved edits", draftEntries),
      ...group("Recent", matching(recent).map(recentEntry)),
      ...group(recent.length > 0 ? "Other trees" : "Trees", matching(others).map(link)),
    );
    const none = names.length > 0 ? "No tree matches" : "This project has no trees yet. “New tree” starts one.";
    if (links().length === 0) byId("trees").append(div("empty", none));
  };
  byId("new-tree").onclick = startTree;
  byId("new-tree").hidden = project.isReadOnly;
  onStorageChange(show);
  filter.oninput = show;
  filter.onkeydown = (event) => {
    if (event.key === "Enter") links()[0]?.click();
  };
  byId("list").onkeydown = (event) => stepFocus(event, [filter, ...links()]);
  byId("project-name").textContent = project.folder.split("/").at(-1) ?? "";
  byId("project-folder").textContent = project.folder;
  byId("list").hidden = false;
  show();
  filter.focus();
  for (const name of treesWithDrafts(project)) if (await dropSavedDrafts(project, name)) show();
}
