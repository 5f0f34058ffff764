// The replay page, the GIF and the batch report, as a person meets them.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch, run, scratch, source } from "./support.js";

const markup = "</script><img src=x onerror=alert(1)>";
const folder = scratch();
cpSync(join(source, "samples/pacman"), folder, { recursive: true });
const hunt = join(folder, "brains/trees/hunt.json");
writeFileSync(hunt, JSON.stringify({ ...JSON.parse(readFileSync(hunt, "utf8")), label: markup }));

const tool = (line) => run(folder, ...line.split(" "));
tool("mazekit-replay record scenarios/enemy.sim.json --player greedy -o a.replay.json");
const { result } = JSON.parse(readFileSync(join(folder, "a.replay.json"), "utf8"));
const browser = await launch();

/** The test fails if the page throws, opens a dialog or asks for any other file. */
async function open(t, name) {
  const address = pathToFileURL(join(folder, name)).href;
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  page.on("request", (request) => request.url() === address || faults.push(request.url()));
  t.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  await page.goto(address);
  return page;
}

await test("a replay's page plays, pauses, scrubs and jumps to each death", async (t) => {
  tool("mazekit-replay export a.replay.json -o a.html");
  const page = await open(t, "a.html");
  const tick = async () => Number(await page.locator("#scrub").inputValue());
  await page.getByRole("button", { name: "Play" }).click();
  await page.waitForFunction(() => document.getElementById("scrub").valueAsNumber > 3);
  await page.getByRole("button", { name: "Pause" }).click();
  const paused = await tick();
  await page.waitForTimeout(150);
  assert.equal(await tick(), paused);

  await page.locator("#scrub").fill(String(result.ticks));
  assert.match(await page.locator("#status").innerText(), new RegExp(`score ${result.score} .* ${result.outcome}$`));
  assert.equal(await page.locator('.pieces use[display="none"]').count(), result.pellets);

  const deaths = page.locator("#deaths button");
  assert.equal(await deaths.count(), result.deaths);
  await deaths.first().click();
  assert.equal(await deaths.first().innerText(), `Death at tick ${(await tick()) + 1}`);
});

await test("the chosen actor's state and tree are what `why` says, tick by tick", async (t) => {
  const page = await open(t, "a.html");
  await page.locator("#actor").selectOption({ index: 1 });
  const states = new Set();
  for (let tick = 2; tick < result.ticks; tick += 23) {
    const why = JSON.parse(tool(`mazekit-replay why a.replay.json --actor 1 --format json --tick ${tick}`));
    await page.locator("#scrub").fill(String(tick));
    assert.equal(await page.locator("#states .now").innerText(), why.state);
    const ran = why.path.filter((line) => ["success", "failure", "running"].includes(line.result));
    assert.equal(await page.locator("#trees figure:visible .item[data-result]").count(), ran.length);
    states.add(why.state);
  }
  assert.ok(states.has("Idle") && states.has("Chase"));
  assert.ok((await page.locator("#trees").textContent()).includes(markup));
});

await test("a GIF decodes, with a frame a tick", async (t) => {
  tool("mazekit-replay export a.replay.json --from 10 --to 40 -o a.gif");
  const page = await open(t, "a.html");
  const frames = await page.evaluate(
    async (bytes) => {
      const decoder = new ImageDecoder({ data: new Uint8Array(bytes), type: "image/gif" });
      await Promise.all([decoder.tracks.ready, decoder.completed]);
      await decoder.decode({ frameIndex: decoder.tracks.selectedTrack.frameCount - 1 });
      return decoder.tracks.selectedTrack.frameCount;
    },
    [...readFileSync(join(folder, "a.gif"))],
  );
  assert.equal(frames, 31);
});

await test("a report has outcomes, gates, distributions, heat maps and shaded trees", async (t) => {
  const batch = tool("mazekit-sim run scenarios/enemy.sim.json --games 100 --report r.html --format json");
  const page = await open(t, "r.html");
  const text = await page.locator("body").innerText();
  assert.ok(text.includes(`${JSON.parse(batch).levels[0].outcomes.win}.0%`));
  assert.ok(text.includes("win_rate > 0.6") && text.includes(markup));
  for (const caption of ["ticks", "score", "Where the player dies", "Which pellets are left", "trees/hunt.json"]) {
    const box = await page.locator(`figure:has(figcaption:has-text("${caption}")) > svg`).boundingBox();
    assert.ok(box.width > 100 && box.height > 50, caption);
  }
});

await test("a sweep's report has a chart with a point for each value", async (t) => {
  tool("mazekit-sim sweep scenarios/enemy.sim.json --games 20 --vary DetectionRange=2..6 --report s.html");
  const page = await open(t, "s.html");
  assert.equal(await page.locator("figure", { hasText: "win_rate by DetectionRange" }).locator("circle").count(), 5);
});

await browser.close();
