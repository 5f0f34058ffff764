// The editor with a large tree, and with many trees.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  answer,
  browser,
  doubleClick,
  drawn,
  enter,
  open,
  pick,
  press,
  row,
  save,
  selected,
  set,
  state,
} from "./edit_page.js";
import { project, saved, walker } from "./edit_support.js";
import { textSizeOf } from "./support.js";

/** 305 nodes: four plans of five steps of fourteen walks. */
function largeTree() {
  const many = (length, make) => Array.from({ length }, (_, i) => make(i));
  const step = (i) => ({ type: "Sequence", label: `Step ${i}`, childNodes: many(14, () => ({ type: "Walk" })) });
  const plan = (i) => ({ type: "Selector", label: `Plan ${i}`, childNodes: many(5, step) });
  const tree = { type: "Selector", childNodes: many(4, plan) };
  const walk = (a, b, c) => tree.childNodes[a].childNodes[b].childNodes[c];
  Object.assign(walk(3, 4, 13), set("Speed", 7.25), { comment: "out of ammo" });
  Object.assign(walk(0, 1, 2), set("Speed", 10), { label: "First" });
  Object.assign(walk(0, 1, 10), { label: "Second" }, set("Sped", 1));
  Object.assign(walk(2, 0, 0), set("Speed", 12), { label: "Third" });
  return tree;
}

async function assertReadable(page) {
  await drawn(page);
  const [item, frame] = await Promise.all([".selected", "#canvas"].map((each) => page.locator(each).boundingBox()));
  assert.ok(item.x >= frame.x && item.x + item.width <= frame.x + frame.width);
  assert.ok(item.y >= frame.y && item.y + item.height <= frame.y + frame.height);
  assert.ok((await page.locator(".selected .title").evaluate(textSizeOf)) >= 9.5);
}

await test("a search covers all that a node shows, says where each is, and shows the choice readably", async (t) => {
  const page = await open(t, project({ "tree.json": largeTree() }), "tree.json");
  await press(page, ...Array(12).fill("-"), "Shift+Space");
  await drawn(page);
  for (const query of ["ammo", "7.25 m/s"]) {
    await press(page, "Escape", "/");
    await page.keyboard.type(query);
    const [option, ...others] = await page.getByRole("option").all();
    assert.deepEqual(others, []);
    const parts = ["Walk", "Selector › Plan 3 › Step 4", "At 7.25 m/s · out of ammo"];
    assert.deepEqual(await option.locator("span").allTextContents(), parts);
  }
  await press(page, "Enter");
  await assertReadable(page);
  assert.match(await page.locator(".selected").textContent(), /out of ammo/);
});

await test("Fit folds a large tree until it can be read, and a fold is no edit", async (t) => {
  const page = await open(t, project({ "tree.json": largeTree() }), "tree.json");
  await press(page, "f");
  await page.locator(".folded").first().waitFor();
  assert.deepEqual(await page.locator(".folded").allTextContents(), Array(4).fill("+75"));
  assert.equal(await page.locator(".folded.error").count(), 2);
  await assertReadable(page);
  assert.ok(await page.locator("#overview").isHidden());
  await page.locator(".folded").first().click();
  await drawn(page);
  assert.equal(await page.locator(".box").count(), 10);
  await press(page, "Space");
  await drawn(page);
  assert.deepEqual([await page.locator(".box").count(), await page.locator("#state").textContent()], [5, "Saved"]);
  await press(page, "u");
  await drawn(page);
  assert.equal(await page.locator(".box").count(), 305);
});

await test("the overview moves the view, and F8 goes on from the selection in the tree's order", async (t) => {
  const page = await open(t, project({ "tree.json": largeTree() }), "tree.json");
  const { width, height } = await page.locator("#overview").boundingBox();
  await page.locator("#overview").click({ position: { x: width - 4, y: height / 2 } });
  const last = await row(page, "out of ammo").boundingBox();
  assert.ok(last.x > 0 && last.x < 1366);
  await pick(page, "/", "second");
  for (const [key, title] of [
    ["F8", "Third"],
    ["F8", "First"],
    ["F8", "Second"],
    ["Shift+F8", "First"],
  ]) {
    await press(page, key);
    assert.equal(await selected(page), title);
    await assertReadable(page);
  }
});

const including = (...names) => ({
  type: "Sequence",
  childNodes: names.map((name) => ({ type: "SubTree", ...set("Tree", name) })),
});

await test("a subtree is followed and left with no edit lost, and its findings lead into it", async (t) => {
  const inner = { type: "Selector", childNodes: [{ type: "Shoot" }, { type: "Walk", ...set("Speed", 10) }] };
  const files = project({ "tree.json": including("./npc/inner.json"), "npc/inner.json": inner });
  const page = await open(t, files, "tree.json");
  await enter(page, "Outer");
  await doubleClick(row(page, "inner.json"));
  await row(page, "Shoot").waitFor();
  await enter(page, "Inner");
  await press(page, "b");
  await row(page, "Outer").waitFor();
  await page.locator("#also-edited", { hasText: "npc/inner.json" }).waitFor();
  await page.locator("#findings").getByRole("button", { name: "npc/inner.json" }).click();
  await page.locator(".selected", { hasText: "Walk" }).waitFor();
  await enter(page, "2");
  await save(page);
  assert.match(files.read("npc/inner.json"), /"value": 2[^]*"label": "Inner"/);
  await page.locator("#trail").getByRole("button", { name: "tree.json" }).click();
  await page.locator("#findings", { hasText: "None" }).waitFor();
  await press(page, "Control+z");
  await state(page, "Saved");
});

await test("a tree is made from the list, or where a subtree is missing, and replaces nothing", async (t) => {
  const files = project({ "tree.json": including("gone.json"), "a.json": walker });
  const page = await open(t, files, "tree.json");
  const fresh = saved({ type: "Selector", name: "rootNode" });
  await press(page, "ArrowDown", "o");
  await answer(page, "Create");
  await page.locator("#tree-name", { hasText: "gone.json" }).waitFor();
  await press(page, "Control+o");
  for (const name of ["a", "npc/new"]) {
    await page.getByRole("button", { name: "New tree" }).click();
    await page.keyboard.type(`${name}\n`);
    if (name === "a") await answer(page, "Close");
  }
  await page.locator("#tree-name", { hasText: "npc/new.json" }).waitFor();
  assert.deepEqual(["gone.json", "npc/new.json", "a.json"].map(files.read), [fresh, fresh, saved(walker)]);
});

await browser.close();
