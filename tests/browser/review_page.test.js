// The page of `mazekit-map diff`, as a reviewer meets it.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { browser, folder, isInView, markup, open, read, tool, write } from "./pages_support.js";

for (const side of ["old", "new"])
  cpSync(new URL("../../samples/dungeon", import.meta.url), join(folder, side), { recursive: true });
const name = markup.replaceAll("<", "&lt;");
write("new/cellar.tmx", read("old/cellar.tmx").replace(/.*gid="4".*\n/, ""));
write("new/yard.tmx", read("old/yard.tmx").replace(/(<layer [^>]*name=")[^"]*/, `$1${name}`));

await test("the verdict comes first, and names stay text", async (t) => {
  tool("mazekit-map diff old new --report review.html", { status: 1 });
  const page = await open(t, "review.html");
  assert.match(await page.locator("#verdict h2").innerText(), /^Failed: 1 new error/);
  assert.ok(await isInView(page.locator("#level-1 li.worse").first()));
  assert.ok((await page.locator("body").innerText()).includes(markup));
  assert.equal(await page.locator("img").count(), 0);
});

await test("the slider and a drag uncover the level as it was", async (t) => {
  const page = await open(t, "review.html");
  const cellar = page.locator("section", { has: page.locator("h2", { hasText: "cellar.tmx" }) });
  const pictures = cellar.locator(".pictures");
  const boxOf = (selector) => pictures.locator(selector).boundingBox();
  assert.deepEqual(await boxOf("> svg"), await boxOf(".before > svg"));
  const shown = async (value) => {
    await cellar.locator("input").fill(value);
    return pictures.screenshot();
  };
  const [after, before] = [await shown("0"), await shown("100")];
  assert.notDeepEqual(after, before);
  assert.deepEqual(await shown("0"), after);

  const { width } = await pictures.boundingBox();
  await pictures.click({ position: { x: width / 4, y: 10 } });
  assert.equal(await cellar.locator("input").inputValue(), "25");
  assert.match((await pictures.locator("title").allTextContents()).join(), /removed at/);
});

await browser.close();
