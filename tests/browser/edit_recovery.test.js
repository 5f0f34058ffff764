// No edit is lost to a restart, a closed tab or somebody else's change.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { test } from "node:test";
import { answer, browser, doubleClick, enter, open, press, row, save, set, state, visit } from "./edit_page.js";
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
  const side = (heading) =>
    page.locator("dialog section", { hasText: heading }).locator(".difference").allTextContents();
  assert.deepEqual(await side("On disk"), ["Shoot in Selectoradded", "Walk in SelectorSpeed not set → 2"]);
  assert.deepEqual(await side("Your edits"), ['Mine label not set → "Mine"']);
  await answer(page, "Overwrite");
  await state(page, "Saved");
  await save(page);
  assert.deepEqual([await page.getByRole("dialog").count(), files.read()], [0, mine]);
});

await browser.close();
