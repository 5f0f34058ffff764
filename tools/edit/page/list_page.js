// The project's trees, with those that were opened lately first.
/** @import {Project} from "./types.js" */
import { getTreeNames, pageOf } from "./api.js";
import { byId, div, icon, make, span, stepFocus } from "./dom.js";
import { matches } from "./fuzzy.js";
import { forgetRecent, recentTrees } from "./storage.js";

/** @param {string} name */
function link(name) {
  const folder = name.slice(0, name.lastIndexOf("/") + 1);
  const text = span("name", span("hint", folder), name.slice(folder.length));
  return make("a", { className: "choice", href: pageOf(name) }, icon("sitemap"), text);
}

/** @type {(heading: string, entries: HTMLElement[]) => HTMLElement[]} */
const section = (heading, entries) =>
  entries.length > 0 ? [make("section", {}, make("h3", {}, heading), ...entries)] : [];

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
    byId("trees").replaceChildren(
      ...section("Recent", matching(recent).map(recentEntry)),
      ...section(recent.length > 0 ? "Other trees" : "Trees", matching(others).map(link)),
    );
  };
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
}
