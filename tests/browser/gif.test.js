// A GIF's frames hold only what changed, so a mistake in any of them shows in the last.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch, run, scratch, source } from "./support.js";

const folder = scratch();
run(folder, "mazekit-replay", "record", join(source, "samples/pacman/levels/level1.txt"), "-o", "a.replay.json");

/** In the page: how many frames there are, and the colours of the last. */
async function decode(bytes) {
  const decoder = new ImageDecoder({ data: new Uint8Array(bytes), type: "image/gif" });
  await Promise.all([decoder.tracks.ready, decoder.completed]);
  const frames = decoder.tracks.selectedTrack.frameCount;
  const { image } = await decoder.decode({ frameIndex: frames - 1 });
  const canvas = new OffscreenCanvas(image.displayWidth, image.displayHeight).getContext("2d");
  canvas.drawImage(image, 0, 0);
  const colours = new Uint32Array(canvas.getImageData(0, 0, image.displayWidth, image.displayHeight).data.buffer);
  return { frames, kinds: new Set(colours).size, pixels: colours.join() };
}

await test("a GIF's last frame is that tick, as it is drawn alone", async (t) => {
  const browser = await launch();
  t.after(() => browser.close());
  const page = await browser.newPage();
  writeFileSync(join(folder, "blank.html"), "");
  await page.goto(pathToFileURL(join(folder, "blank.html")).href);
  const exported = (from) => {
    run(folder, "mazekit-replay", "export", "a.replay.json", "--from", from, "--to", "200", "-o", "a.gif");
    return page.evaluate(decode, [...readFileSync(join(folder, "a.gif"))]);
  };
  const [played, alone] = [await exported("1"), await exported("200")];
  assert.deepEqual([played.frames, alone.frames], [200, 1]);
  assert.ok(alone.kinds > 10);
  assert.ok(played.pixels === alone.pixels);
});
