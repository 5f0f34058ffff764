import { getProject, pageOf, reasonOf, shareToken } from "./api.js";
import { byId } from "./dom.js";
import { showEditor } from "./editor_page.js";
import { showTreeList } from "./list_page.js";

const name = new URLSearchParams(location.search).get("tree");
for (const link of document.querySelectorAll("a.home")) link.setAttribute("href", pageOf());

try {
  const project = await getProject();
  shareToken(project);
  await (name ? showEditor(project, name) : showTreeList(project));
} catch (error) {
  byId("reason").textContent = reasonOf(error);
  byId("failure").hidden = false;
}
