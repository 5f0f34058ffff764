// Puts the editor's parts together.
/** @import {Command, Project} from "./types.js" */
import { getTree } from "./api.js";
import { Canvas } from "./canvas.js";
import { byId } from "./dom.js";
import { editCommands, selectCommands } from "./edit_commands.js";
import { fileCommands } from "./file_commands.js";
import { nextFindingCommand, showFindings } from "./findings.js";
import { Form } from "./form.js";
import { bindKeys } from "./keys.js";
import { showCommandPalette, showContextMenu } from "./menus.js";
import { OpenTree } from "./open_tree.js";
import { showStatus } from "./status.js";
import { noteRecent } from "./storage.js";
import { showTypePalette } from "./type_palette.js";

/** @type {(tree: OpenTree, canvas: Canvas, form: Form) => Command[]} */
function allCommands(tree, canvas, form) {
  /** @type {Command[]} */
  const commands = [
    { name: "Edit Properties", keys: ["Enter", "F2"], inMenu: true, run: () => form.focus() },
    ...editCommands(tree),
    ...fileCommands(tree),
    nextFindingCommand(tree),
    ...selectCommands(tree),
    ...canvas.commands(),
    { name: "Toggle Types", keys: ["["], run: () => byId("palette").toggleAttribute("hidden") },
    { name: "Toggle Properties", keys: ["]"], run: () => byId("inspector").toggleAttribute("hidden") },
    { name: "Context Menu", keys: ["Shift+F10", "M"], run: () => showContextMenu(commands, canvas.menuPoint()) },
    { name: "Command Palette", keys: ["Ctrl+Shift+P", "Ctrl+K", "F1"], run: () => showCommandPalette(commands) },
  ];
  return commands;
}

/** @type {(project: Project, name: string) => Promise<void>} */
export async function showEditor(project, name) {
  const tree = new OpenTree(name, project, await getTree(name));
  noteRecent(project, name);
  const commands = allCommands(tree, new Canvas(tree), new Form(tree));
  showTypePalette(tree);
  showFindings(tree);
  showStatus(tree, commands);
  bindKeys(commands);
  byId("canvas").oncontextmenu = (event) => {
    event.preventDefault();
    showContextMenu(commands, event);
  };
  window.addEventListener("focus", () => tree.recheck());
  window.addEventListener("beforeunload", (event) => tree.isUnsaved && event.preventDefault());
  byId("editor").hidden = false;
  byId("canvas").focus();
}
