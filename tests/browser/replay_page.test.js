// The replay page and the GIF, as a person meets them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { browser, folder, isInView, markup, open, read, tool, write } from "./pages_support.js";
import { textSizeOf } from "./support.js";

/** Records and exports a game, and gives its result. */
function record(name, line) {
  tool(`mazekit-replay record ${line} -o ${name}.replay.json`);
  tool(`mazekit-replay export ${name}.replay.json -o ${name}.html`);
  return JSON.parse(read(`${name}.replay.json`)).result;
}

const result = record("a", "scenarios/enemy.sim.json --player greedy");
const why = (name, actor, tick, more) =>
  tool(`mazekit-replay why ${name}.replay.json --actor ${actor} --tick ${tick}`, { more });
const tickOf = async (page) => Number(await page.locator("#scrub").inputValue());

await test("a replay's page plays, pauses and scrubs", async (t) => {
  const page = await open(t, "a.html");
  await page.getByRole("button", { name: "Play" }).click();
  await page.waitForFunction(() => document.getElementById("scrub").valueAsNumber > 3);
  await page.getByRole("button", { name: "Pause" }).click();
  const paused = await tickOf(page);
  await page.waitForTimeout(150);
  assert.equal(await tickOf(page), paused);

  await page.locator("#scrub").fill(String(result.ticks));
  assert.match(await page.locator("#status").innerText(), new RegExp(`score ${result.score} .* ${result.outcome}$`));
  assert.equal(await page.locator('.pieces > use[display="none"]').count(), result.pellets);
});

await test("one click shows each kill: who it was, where they touched, and its reason as `why` gives it", async (t) => {
  const page = await open(t, "a.html");
  const deaths = await page.locator("#deaths button").all();
  assert.ok(deaths.length > 0);
  assert.equal(deaths.length, result.deaths);
  for (const death of deaths) {
    const [, killer, tick] = /^Killed by ghost (\d) at tick (\d+)$/.exec(await death.innerText());
    await death.click();
    assert.equal(await tickOf(page), Number(tick));
    assert.equal(await page.locator("#actor").evaluate((list) => list.selectedIndex), Number(killer));
    const reason = await page.locator("#thought").textContent();
    assert.match(reason, /^State: /);
    assert.ok(why("a", killer, tick).includes(reason));
    const [player, ghost] = await Promise.all(
      [".sprite >> nth=0", ".killer"].map((each) => page.locator(each).locator(".ring").boundingBox()),
    );
    assert.ok(Math.hypot(player.x - ghost.x, player.y - ghost.y) < player.width);
  }
});

await test("the chosen actor's state and tree are what `why` says, tick by tick", async (t) => {
  const page = await open(t, "a.html");
  await page.locator("#actor").selectOption({ index: 1 });
  const states = new Set();
  for (let tick = 2; tick < result.ticks; tick += 23) {
    const { state, path } = JSON.parse(why("a", 1, tick, ["--format", "json"]));
    await page.locator("#scrub").fill(String(tick));
    assert.equal(await page.locator("#states .now").innerText(), state);
    const ran = path.filter((line) => ["success", "failure", "running"].includes(line.result));
    assert.equal(await page.locator("#trees figure:visible .item[data-result]").count(), ran.length);
    states.add(state);
    if (states.size === 3) break;
  }
  assert.ok(states.has("Idle") && states.has("Chase"));
});

await test("ghosts have numbers, headings and colours of their own, and a click chooses one", async (t) => {
  write("six.txt", read("levels/level4.txt").replace("_____&______", "_&_&_&______"));
  record("six", "six.txt --player greedy");
  const page = await open(t, "six.html");
  assert.deepEqual(await page.locator(".sprite text").allTextContents(), ["1", "2", "3", "4", "5", "6"]);
  const bodyColour = (use) => document.querySelector(`${use.getAttribute("href")} path`).getAttribute("fill");
  const colours = await Promise.all((await page.locator(".sprite use").all()).map((use) => use.evaluate(bodyColour)));
  assert.equal(new Set(colours).size, 7);
  await page.locator(".sprite", { hasText: "ghost 5" }).locator(".ring").click({ force: true });
  assert.match(await page.locator("#actor").inputValue(), /^ghost 5/);
  await page.locator("#scrub").fill("4");
  assert.equal(await page.locator('.heading[transform^="rotate"]').count(), 3); // the others wait in their cage
});

await test("a ghost's aim and way are drawn where `why` puts them, and its red node is green on success", async (t) => {
  record("shy", "levels/level4.txt --player greedy --ghosts brains/shy.fsm.json --set max_ticks=400");
  const page = await open(t, "shy.html");
  await page.locator("#actor").selectOption({ index: 1 });
  assert.equal(await page.locator(".intent:visible").count(), 0);
  for (const tick of [5, 22]) {
    const { from, step, way, aim } = JSON.parse(why("shy", 1, tick, ["--format", "json"])).choice;
    await page.locator("#scrub").fill(String(tick));
    const told = `At (${from.join(", ")}) it chose ${way}, aiming at (${aim.join(", ")}).`;
    assert.equal(await page.locator("#choice").innerText(), told);
    const placeOf = (shape) => {
      const { a, b, e, f } = shape.transform.baseVal.consolidate().matrix;
      const tile = shape.parentElement.querySelector(".aim").width.baseVal.value;
      return [e / tile, f / tile, Math.round(a) + 0, Math.round(b) + 0];
    };
    assert.deepEqual(await page.locator(".followed .way:visible").evaluate(placeOf), [...from, ...step]);
    assert.deepEqual(await page.locator(".followed .aim:visible").evaluate(placeOf), [...aim, 1, 0]);
  }
  const success = await page
    .locator('.key [data-result="success"]')
    .evaluate((key) => getComputedStyle(key, "::before").color);
  const node = page.locator('.deciding[data-result="success"]');
  assert.equal(await node.locator("rect").first().evaluate((box) => getComputedStyle(box).stroke), success);
  assert.equal(await node.locator(".mark").evaluate((mark) => getComputedStyle(mark).fill), success);
});

await test("after Back, the controls and the drawing agree", async (t) => {
  const page = await open(t, "a.html");
  await page.locator("#actor").selectOption({ index: 1 });
  await page.locator("#scrub").fill("32");
  await page.waitForFunction(() => location.hash === "#tick=32&actor=1");
  await page.goto(page.url().replace(/a\.html.*/, "a.html?elsewhere"));
  await page.evaluate(() => history.back());
  await page.locator("#status", { hasText: "tick 32 " }).waitFor();
  assert.equal(await tickOf(page), 32);
  assert.match(await page.locator("#actor").inputValue(), /^ghost 1/);
  assert.equal(await page.locator(".chosen title").textContent(), "ghost 1");
});

await test("at 1366 by 650 all is in view, with nested states and the deciding node of a large tree", async (t) => {
  record("boss", "levels/level4.txt --player greedy --ghosts brains/boss.fsm.json");
  const page = await open(t, "boss.html");
  await page.locator("#actor").selectOption({ index: 1 });
  await page.locator("#scrub").fill("12");
  for (const part of ["#play", "#scrub", "#deaths", "#board svg", "#thought", ".deciding"]) {
    assert.ok(await isInView(page.locator(part)), part);
  }
  assert.ok((await page.locator(".deciding text").last().evaluate(textSizeOf)) >= 11);
  assert.equal(await page.locator("#states > .state:has(> .now)").textContent(), "AliveRoamRush");
  assert.equal(await page.locator("#states .now").textContent(), "Roam");
  assert.ok((await page.locator("#thought").textContent()).includes(markup));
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

await browser.close();
