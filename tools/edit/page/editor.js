// Puts the parts of one tree's editor together.
/** @import {OpenTree} from "./open_tree.js" */
/** @import {Command, Trail} from "./types.js" */
import { Canvas } from "./canvas.js";
import { byId } from "./dom.js";
import { editCommands, editing } from "./edit_commands.js";
import { fileCommands } from "./file_commands.js";
import { findingCommands, showFindings } from "./findings.js";
import { foldCommands } from "./folding.js";
import { Form } from "./form.js";
import { KeptDrafts } from "./kept_drafts.js";
import { isEnabled } from "./keys.js";
import { showCommandPalette, showContextMenu } from "./menus.js";
import { parameterCommands } from "./parameters.js";
import { selectCommands } from "./select_commands.js";
import { showStatus } from "./status.js";
import { showTypePalette } from "./type_palette.js";

/**
 * Binds a tree to the editor's elements that are in the document now. They stay its own while they are taken out.
 * @type {(tree: OpenTree, trail: Trail) => Command[]}
 */
export function bindEditor(tree, trail) {
  const [canvas, form] = [new Canvas(tree), new Form(tree)];
  const subtree = () => tree.factsOf(tree.draft.selected)?.subtree ?? "";
  const follow = { name: "Open Subtree", keys: ["O"], inMenu: true, can: subtree, run: () => trail.follow(subtree()) };
  const aliases = ["rename", "label", "comment"];
  const edit = { name: "Edit Properties", aliases, keys: ["Enter", "F2"], inMenu: true, run: () => form.focus() };
  /** @type {Command[]} */
  const commands = [
    follow,
    { name: "Back to the Parent Tree", keys: ["B"], can: () => trail.canGoBack, run: () => history.back() },
    edit,
    ...editCommands(tree),
    ...editing(tree, parameterCommands(tree)),
    ...foldCommands(tree),
    ...fileCommands(tree),
    ...findingCommands(tree),
    ...selectCommands(tree),
    ...canvas.commands(),
    { name: "Toggle Types", keys: ["["], run: () => byId("palette").toggleAttribute("hidden") },
    { name: "Toggle Properties", keys: ["]"], run: () => byId("inspector").toggleAttribute("hidden") },
    { name: "Context Menu", keys: ["Shift+F10", "M"], run: () => showContextMenu(commands, canvas.menuPoint()) },
    { name: "Command Palette", keys: ["Ctrl+Shift+P", "Ctrl+K", "F1"], run: () => showCommandPalette(commands) },
  ];
  showTypePalette(tree);
  showFindings(tree, trail);
  showStatus(tree, commands);
  new KeptDrafts(tree);
  byId("canvas").oncontextmenu = (event) => {
    event.preventDefault();
    showContextMenu(commands, event);
  };
  byId("canvas").ondblclick = (event) => {
    if (/** @type {Element} */ (event.target).closest(".row")) (isEnabled(follow) ? follow : edit).run();
  };
  return commands;
}
