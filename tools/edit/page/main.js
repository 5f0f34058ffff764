import { connect, pageOf, reasonOf } from "./api.js";
import { byId } from "./dom.js";
import { EditorPage } from "./editor_page.js";
import { showTreeList } from "./list_page.js";
import { lastToken, onStorageChange } from "./storage.js";

const name = new URLSearchParams(location.search).get("tree");

try {
  const project = await connect();
  await (name ? new EditorPage(project).start(name) : showTreeList(project));
} catch (error) {
  const token = lastToken()?.token;
  onStorageChange(() => lastToken()?.token !== token && location.reload());
  byId("all-trees").setAttribute("href", pageOf());
  byId("reason").textContent = reasonOf(error);
  byId("failure").hidden = false;
}
