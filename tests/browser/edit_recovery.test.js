// No edit is lost to a restart, a closed tab or somebody else's change.
import assert from "node:assert/strict";
import { realpathSync, rmSync } from "node:fs";
import { test } from "node:test";
import { answer, browser, doubleClick, enter, listed, open, pick, press, row, save, set } from "./edit_page.js";
import { state, visit } from "./edit_page.js";
import { project, saved, serve, start, walker } from "./edit_support.js";

const mine = saved({ ...walker, label: "Mine" });

for (const [what, change, reply] of [
  ["is as it was", () => {}],
  ["has gone", (files) => rmSync(files.path("tree.json")), "Save"],
  ["has merge markers", (files) => files.write("tree.json", `<<<<<<< ours\n${saved(walker)}\n=======\n`), "Overwrite"],
]) {
  await test(`after a restart, the old tab saves a file that ${what}, and its links work`, async (t) => {
    const files = project({ "other.json": walker });
    const address = await serve(t, files, "tree.json");
    const page = await visit(t, address);
    await address.stop();
    await enter(page, "Mine");
    await page.locator("#notice", { hasText: `mazekit-edit --port ${address.port} ` }).waitFor();
    change(files);
    const list = await visit(t, await start(t, files, ["--no-open", "--port", address.port]));
    await list.locator("section", { hasText: "Unsaved edits" }).getByRole("link", { name: "tree.json" }).waitFor();
    await page.bringToFront();
    await row(page, "Mine").waitFor();
    await press(page, "Control+s");
    if (reply) await answer(page, reply);
    await state(page, "Saved");
    assert.equal(files.read(), mine);
    await page.reload();
    await row(page, "Mine").waitFor();
    await page.getByRole("link", { name: "Trees" }).click();
    await page.getByRole("link", { name: "other.json" }).waitFor();
    assert.equal(await page.getByText("Unsaved edits").count(), 0);
  });
}

await test("any tab offers the edits of a closed one back, also if the file has changed or gone", async (t) => {
  const files = project();
  const address = await serve(t, files, "tree.json");
  const first = await visit(t, address);
  await enter(first, "Mine");
  await first.close();
  files.write("tree.json", { ...walker, label: "Theirs" });
  const second = await visit(t, address);
  await second.getByRole("button", { name: "Restore" }).click();
  await row(second, "Mine").waitFor();
  await press(second, "Control+s");
  await answer(second, "Cancel");
  await second.close();
  rmSync(files.path("tree.json"));
  const third = await visit(t, address);
  await press(third, "Control+s");
  await answer(third, "Save");
  await state(third, "Saved");
  assert.equal(files.read(), mine);
  assert.equal(await (await visit(t, address)).locator("#offers").textContent(), "");
});

await test("a conflict shows what differs on each side, in one dialog", async (t) => {
  const files = project({ "owl-bt.js": "exports.onTreeLoad = () => {};" });
  const page = await open(t, files, "tree.json", "--plugins");
  await enter(page, "Mine");
  files.write("tree.json", { ...walker, childNodes: [{ type: "Shoot" }, { type: "Walk", ...set("Speed", 2) }] });
  await doubleClick(page.getByRole("button", { name: "Save" }));
  await page.getByRole("dialog").waitFor();
  const theirs = ["Shoot in Selector added first", "Walk in Selector Speed not set → 2"];
  assert.deepEqual(await listed(page, "On disk"), theirs);
  assert.deepEqual(await listed(page, "Your edits"), ['Mine label not set → "Mine"']);
  await answer(page, "Overwrite");
  await state(page, "Saved");
  await save(page);
  assert.deepEqual([await page.getByRole("dialog").count(), files.read()], [0, mine]);
});

await test("two different edits never read the same in a conflict", async (t) => {
  const long = "The guard walks to the gate, looks both ways, waits for the bell, and then turns";
  const walks = (...speeds) => speeds.map((speed) => ({ type: "Walk", ...set("Speed", speed) }));
  const files = project({ "tree.json": { type: "Selector", childNodes: walks(1, 2) } });
  const page = await open(t, files, "tree.json");
  await page.getByLabel("Comment", { exact: true }).fill(`${long} left`);
  await press(page, "Escape", "ArrowDown", "Shift+ArrowRight");
  files.write("tree.json", { type: "Selector", childNodes: walks(1, 2, 3), comment: `${long} right` });
  await press(page, "Control+s");
  const comment = (way) => `Selector comment not set → "${long} ${way}"`;
  const added = "Walk #3 in Selector added after Walk #2 Speed 3";
  const reordered = "Selector children reordered: Walk #2, Walk #1";
  assert.deepEqual(await listed(page, "On disk"), [comment("right"), added]);
  assert.deepEqual(await listed(page, "Your edits"), [comment("left"), reordered]);
});

await test("edits that a load replaced outlast later changes to the file and to the plugin", async (t) => {
  const files = project({ "owl-bt.js": "" });
  const page = await open(t, files, "tree.json", "--plugins");
  await enter(page, "Mine");
  await pick(page, "F1", "load from disk");
  await answer(page, "Load from disk");
  await state(page, "Saved");
  for (const label of ["First", "Second"]) {
    files.write("tree.json", { ...walker, label });
    await row(page, label).waitFor();
  }
  await press(page, "Control+z");
  await row(page, "Mine").waitFor();
  await press(page, "Control+y");
  await row(page, "Second").waitFor();
  files.write("owl-bt.js", "exports.onTreeLoad = () => {};");
  assert.deepEqual(await listed(page, "Unsaved edits"), ['Mine label not set → "Mine"']);
});

/** A new tab, after one that was closed with the label "Mine" unsaved. */
async function afterClosedTab(t, files, meanwhile = () => {}) {
  const address = await serve(t, files, "tree.json");
  const first = await visit(t, address);
  await enter(first, "Mine");
  await first.close();
  meanwhile();
  return visit(t, address);
}

const offered = (page, name) => page.locator("#offers").getByRole("button", { name });

await test("Discard asks first, and so does a Restore that would replace edits", async (t) => {
  const page = await afterClosedTab(t, project());
  await enter(page, "Newer");
  await offered(page, "Discard").click();
  await answer(page, "Cancel");
  await offered(page, "Restore").click();
  assert.deepEqual(await listed(page, "In this tab"), ['Newer label not set → "Newer"']);
  await answer(page, "Restore");
  await row(page, "Mine").waitFor();
  await press(page, "Control+z");
  await row(page, "Newer").waitFor();

  const other = await visit(t, new URL(page.url()));
  await offered(other, "Discard").click();
  await answer(other, "Discard");
  await offered(other, "Discard").waitFor({ state: "detached" });
});

for (const label of [undefined, "Theirs"]) {
  await test(`after Restore, Save and Undo, the ${label ? "changed" : "same"} file is not "Saved"`, async (t) => {
    const files = project();
    const page = await afterClosedTab(t, files, () => files.write("tree.json", { ...walker, label }));
    await offered(page, "Restore").click();
    await row(page, "Mine").waitFor();
    await press(page, "Control+s");
    if (label) await answer(page, "Overwrite");
    await state(page, "Saved");
    await press(page, "Control+z");
    assert.deepEqual([await page.locator("#state").textContent(), files.read()], ["Edited", mine]);
    await press(page, "Control+s");
    if (label) await answer(page, "Overwrite");
    await state(page, "Saved");
    assert.equal(files.read(), saved({ ...walker, label }));
  });
}

await test("the command that starts the editor again has its choices about the plugin", async (t) => {
  const files = project({ "owl-bt.js": "" });
  for (const flags of [["--plugins", "--plugin-timeout", "30"], ["--no-plugins"]]) {
    const address = await serve(t, files, "tree.json", ...flags);
    const page = await visit(t, address);
    await address.stop();
    const notice = await page.locator("#notice", { hasText: "no longer running" }).textContent();
    const command = ["mazekit-edit", "--port", address.port, ...flags, realpathSync(files.folder)];
    assert.equal(/“(.*)”/.exec(notice)[1], command.join(" "));
  }
});

await test("kept edits are forgotten once the file has them all, whoever saved them", async (t) => {
  const files = project({ "other.json": walker });
  const address = await serve(t, files, "tree.json");
  const pageOf = (tree) => visit(t, new URL(`?token=${address.searchParams.get("token")}${tree}`, address));
  const [first, other] = [await pageOf("&tree=tree.json"), await pageOf("&tree=other.json")];
  await enter(other, "Mine");
  await other.close();
  await enter(first, "Mine");
  await first.close();
  files.write("other.json", { ...walker, label: "Theirs" });
  files.write("tree.json", { ...walker, label: "Mine", comment: "And more" });
  const list = await pageOf("");
  const unsaved = list.locator("section", { hasText: "Unsaved edits" });
  await unsaved.getByRole("link", { name: "tree.json" }).waitFor({ state: "detached" });
  assert.equal(await unsaved.getByRole("link", { name: "other.json" }).count(), 1);
  const again = await pageOf("&tree=other.json");
  await enter(again, "Mine");
  await save(again);
  await unsaved.waitFor({ state: "detached" });
});

await test("a tab whose edits another tab has restored and saved is saved too", async (t) => {
  const address = await serve(t, project(), "tree.json");
  const first = await visit(t, address);
  await enter(first, "Mine");
  const second = await visit(t, address);
  await offered(second, "Restore").click();
  await row(second, "Mine").waitFor();
  await save(second);
  await state(first, "Saved");
  assert.equal(await first.locator("#banners").innerText(), "");
});

await test("a subtree's kept edits show in its parent, until their save has ended", async (t) => {
  const plugin = `exports.onTreeSave = async () => {
    while (!require("fs").existsSync("go")) await new Promise((resolve) => setTimeout(resolve, 10));
  };`;
  const parent = { type: "SubTree", ...set("Tree", "inner.json") };
  const files = project({ "tree.json": parent, "inner.json": walker, "owl-bt.js": plugin });
  const address = await serve(t, files, "tree.json", "--plugins");
  const first = await visit(t, address);
  await press(first, "o");
  await row(first, "Walk").waitFor();
  await enter(first, "Mine");
  await first.close();
  const page = await visit(t, address);
  const marked = page.locator("#also-edited").getByRole("button", { name: "inner.json" });
  await marked.click();
  await offered(page, "Restore").click();
  await row(page, "Mine").waitFor();
  await press(page, "Control+s", "b");
  await marked.waitFor();
  files.write("go", "");
  await marked.waitFor({ state: "detached" });
  assert.equal(files.read("inner.json"), mine);
});

await browser.close();
