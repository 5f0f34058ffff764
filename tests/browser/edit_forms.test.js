// Typing is never disturbed, parameters keep usable names, and every command can be found.
import assert from "node:assert/strict";
import { test } from "node:test";
import { browser, drawn, open, pick, press, row, save, selected, set } from "./edit_page.js";
import { project, saved, types } from "./edit_support.js";

const text = (name, standard) => ({ name, type: "string", default: standard });
const nodes = [
  ...types.nodes.filter(({ name }) => name !== "SubTree"),
  { name: "SubTree", description: "Runs {{ Tree }}", properties: [text("Tree")] },
  {
    name: "Dash",
    base: "SubTree",
    description: "Dash at {{ Pace }}",
    properties: [text("Tree", "inner.json"), { name: "Pace", type: "number" }],
  },
  { name: "Check", properties: [text("Expression")] },
  { name: "IsFast", base: "Check", properties: [text("Expression", "Pace > 5")] },
  { name: "SetBlackboardValue", properties: [text("Field"), text("Expression")] },
  { name: "Face", properties: [text("Expression", "calm")] },
];
const inner = { type: "Walk", params: { Pace: 3, Reach: 1 }, ...set("Speed", "{{ Pace }}") };
const projectOf = (tree) => project({ "owl-bt.json": { ...types, nodes }, "tree.json": tree, "inner.json": inner });
const node = (type, values) => ({ type, properties: Object.entries(values).map(([name, value]) => ({ name, value })) });
const field = (page, label) => page.getByLabel(label, { exact: true });

await test("the caret stays where it is while fields come and go, and the typing is one step", async (t) => {
  const files = projectOf(node("SubTree", { Tree: "in.json" }));
  const page = await open(t, files, "tree.json");
  await press(page, "Enter", "Home", "ArrowRight", "ArrowRight", "n", "e", "r");
  await field(page, "Pace").waitFor();
  await press(page, "m");
  assert.equal(await field(page, "Tree").inputValue(), "innerm.json");
  await field(page, "Pace").waitFor({ state: "detached" });
  const SubTree = { name: "SubTree", properties: [text("Tree", "inner.json"), text("Why")] };
  files.write("owl-bt.json", { ...types, nodes: [SubTree] });
  await field(page, "Why").waitFor();
  await press(page, "o");
  assert.equal(await field(page, "Tree").inputValue(), "innermo.json");
  await press(page, "Escape", "Control+z", "Control+z");
  assert.equal(await field(page, "Tree").inputValue(), "in.json");
});

await test("the values that a SubTree passes are drawn once, and searched", async (t) => {
  const childNodes = [node("SubTree", { Tree: "inner.json", Pace: "{{ Own }}" }), node("Dash", { Pace: 4, Reach: 2 })];
  const page = await open(t, projectOf({ type: "Sequence", params: { Own: 2 }, childNodes }), "tree.json");
  const lines = async (title) => (await row(page, title).locator(".line").allTextContents()).join(" ");
  assert.equal(await lines("SubTree"), "Runs inner.json (Pace={{Own}})");
  assert.equal(await lines("Dash"), "Dash at 4 (Reach=2)");
  await pick(page, "/", "reach");
  assert.equal(await selected(page), "Dash");
});

/** Tries each name in the open dialog, which must say why it is refused. */
async function assertRefused(page, reasons) {
  const dialog = page.getByRole("dialog");
  for (const [name, reason] of Object.entries(reasons)) {
    await dialog.getByRole("textbox").fill(name);
    await press(page, "Enter");
    assert.match((await dialog.getByRole("alert").allTextContents()).join(), reason, name);
  }
}

await test("no parameter gets a name that cannot be used", async (t) => {
  const tree = { ...node("SetBlackboardValue", { Field: "ammo", Expression: "1" }), params: { Pace: 1 } };
  const files = projectOf(tree);
  const page = await open(t, files, "tree.json");
  await page.getByRole("button", { name: "Add a parameter" }).click();
  await assertRefused(page, { "Max speed": /only letters/, "2nd": /starts with/, "a-b": /only letters/ });
  await assertRefused(page, { true: /value/, Pace: /already/, Tree: /path/, ammo: /blackboard/ });
  await press(page, "Escape");
  for (const choice of ["machine", "new"]) {
    await page.getByRole("button", { name: "Take Expression from a parameter" }).click();
    await page.keyboard.type(`${choice}\n`);
    await assertRefused(page, { "Max speed": /only letters/ });
    if (choice === "machine") await press(page, "Escape");
  }
  await page.getByRole("dialog").getByRole("textbox").fill("Größe.max_2");
  await press(page, "Enter");
  await field(page, "Größe.max_2").waitFor();
  await save(page);
  assert.deepEqual(JSON.parse(files.read()).params, { Pace: 1, "Größe.max_2": "1" });
  assert.equal(await page.locator("#findings").textContent(), "None");
});

await test("a parameter is renamed with all its uses and nothing else, in one step", async (t) => {
  const treeWith = (name, isFast) => ({
    type: "Sequence",
    params: { [name]: 2, Test: `${name} < 9` },
    childNodes: [
      node("Walk", { Speed: `{{${name}}}` }),
      node("SubTree", { Tree: "inner.json", Pace: `{{ ${name} }}` }),
      node("Check", { Expression: `min(${name},Paces)>-${name} && a.Pace == 'Pace''s Pace'` }),
      node("Check", { Expression: "{{ Test }}" }),
      node("Face", { Expression: "Pace" }),
      isFast,
    ],
  });
  const before = treeWith("Pace", { type: "IsFast" });
  const files = projectOf(before);
  const page = await open(t, files, "tree.json");
  await page.getByRole("button", { name: "Rename Pace" }).click();
  await assertRefused(page, { Test: /already/, Paces: /reads another/, "a b": /only letters/ });
  await press(page, "Escape", "Escape");
  await pick(page, "F1", "rename a param");
  await page.keyboard.type("pace\nGait\n");
  await save(page);
  assert.equal(files.read(), saved(treeWith("Gait", node("IsFast", { Expression: "Gait > 5" }))));
  await press(page, "Control+z");
  await save(page);
  assert.equal(files.read(), saved(before));
});

await test("Search has a button, and the palette finds a command by its usual names", async (t) => {
  const page = await open(t, project(), "tree.json");
  for (const [word, name] of Object.entries({ search: "Search", find: "Search", delete: "Remove", redo: "Redo" })) {
    await press(page, "F1");
    await page.keyboard.type(word);
    assert.deepEqual((await page.locator(".picker .name").allTextContents()).slice(0, 1), [name]);
    await press(page, "Escape");
  }
  await pick(page, "F1", "delete");
  assert.equal(await page.getByRole("option").first().getAttribute("aria-disabled"), "true"); // the root cannot go
  await press(page, "Escape");
  await page.getByRole("button", { name: "Search" }).click();
  await page.keyboard.type("walk\n");
  await pick(page, "F1", "delete");
  await drawn(page);
  assert.deepEqual(await page.locator(".row .title").allTextContents(), ["Selector"]);
});

await test("keys reset a text to its default, but neither a held key nor a parameter's field does", async (t) => {
  const faces = (...values) => ({
    type: "Sequence",
    params: { Pace: "" },
    childNodes: values.map((Expression) => (Expression === null ? { type: "Face" } : node("Face", { Expression }))),
  });
  const files = projectOf(faces("a", "b", "c"));
  const page = await open(t, files, "tree.json");
  await press(page, "Enter", "Backspace", "Escape", "ArrowDown", "Enter", "Delete", "Delete", "Escape");
  await press(page, "ArrowLeft", "r", "Enter", "ArrowRight", "ArrowRight", "Enter");
  for (let i = 0; i < 3; ++i) await page.keyboard.down("Backspace");
  await page.keyboard.up("Backspace");
  await save(page);
  assert.equal(files.read(), saved(faces(null, null, "")));
});

await browser.close();
