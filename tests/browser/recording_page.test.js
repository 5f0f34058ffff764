// The page of a recording, stored and live, as a person meets it.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { browser, folder, isInView, markup, open, read, tool, write } from "./pages_support.js";
import { bin, source } from "./support.js";

cpSync(join(source, "samples/arena"), join(folder, "arena"), { recursive: true });
write("arena/attack.json", read("arena/attack.json").replace("In reach", markup));
const machine = read("arena/enemy.fsm.json");
const changeMachine = (from, to) => write("arena/enemy.fsm.json", machine.replace(from, to));
tool("mazekit-tree compile arena/enemy.fsm.json -o boss.brain");

/** The game plays from its start, at 20 ticks a second, and writes its last seconds. */
const play = (name, ticks, seconds = 60) =>
  execFileSync("python3", ["-B", join(source, "tests/scripts/duel.py"), name, ticks, seconds], { cwd: folder });
const seeTick = (page, tick) => page.locator("#status", { hasText: `tick ${tick} ` }).waitFor();
const textsOf = (page, selector) => page.locator(selector).allTextContents();

play("a.recording", 300);
tool("mazekit-fsm why a.recording arena -o a.html");

await test("the bands, the machine, the trees and the blackboard tell what `why` tells", async (t) => {
  const page = await open(t, "a.html");
  await seeTick(page, 299);
  assert.deepEqual((await textsOf(page, "#bands .states:first-child span")).slice(0, 3), ["Idle", "Fighting", "Idle"]);

  await page.locator("#scrub").fill("0");
  await page.getByRole("button", { name: "Next transition" }).click();
  await seeTick(page, 21); // the distance is first below 6
  assert.match((await textsOf(page, '#machine g[data-result="taken"]')).join(), /^→ Fighting[^,]*$/);
  assert.equal(await page.locator('#machine [data-result="active"]').count(), 3);
  assert.match(await page.locator("#machine .deciding").textContent(), /^Chase/);
  assert.deepEqual(await textsOf(page, ".changed :is(th, td:not(.soft), span)"), ["distance", "5.8", "was 6"]);

  await page.locator("#transitions").selectOption({ label: "41: Chase -> Swipe" });
  assert.match(await page.locator("#trees .deciding").textContent(), /^Wait/);
  await page.locator("#scrub").fill("45");
  const reasons = await page.locator("#thought").textContent();
  assert.ok(reasons.includes(markup));
  assert.ok(tool("mazekit-fsm why a.recording arena --tick 45").includes(reasons.replace(/^State: .*\n/, "")));
  for (const part of ["#play", "#bands", "#command", "#machine .deciding > text", "#blackboard", "#trees .deciding"])
    assert.ok(await isInView(page.locator(part)), part);
  await page.getByRole("button", { name: "Previous transition" }).click();
  await seeTick(page, 41);

  await page.locator("#scrub").fill("120");
  await page.locator("#values tr", { hasText: "health" }).getByRole("button").click();
  await seeTick(page, 55);
  await page.locator("#bands .states:first-child span", { hasText: "Idle" }).nth(1).click();
  assert.match(await page.locator("#thought").textContent(), /^State: Idle/);
});

await test("its command makes a test of the moment in view", async (t) => {
  const page = await open(t, "a.html");
  await page.locator("#scrub").fill("41");
  tool(await page.locator("#command").textContent());
  assert.match(read("tick-41.test.json"), /Swipe/);
  tool("mazekit-fsm test tick-41.test.json");
});

await test("it opens at a chosen time, and plays", async (t) => {
  tool("mazekit-fsm why a.recording arena --at 14.5 -o at.html");
  const page = await open(t, "at.html");
  await seeTick(page, 290);
  await page.getByRole("button", { name: "Play" }).click();
  await seeTick(page, 299);
});

await test("it shows where changed sources first act otherwise", async (t) => {
  changeMachine("distance < DetectionRange", "distance < 4");
  tool("mazekit-fsm why a.recording arena -o changed.html", { status: 1 });
  write("arena/enemy.fsm.json", machine);
  const page = await open(t, "changed.html");
  await page.locator("#scrub").fill("3");
  await page.getByRole("button", { name: /first differs from the recording at tick 21,/ }).click();
  await seeTick(page, 21);
  assert.match(await page.locator("#notes").textContent(), /ticks 0 to 299/);
});

await test("a lone tree has bands of its leaves, and no machine", async (t) => {
  write("lone/owl-bt.json", read("arena/owl-bt.json"));
  write("lone/attack.json", read("arena/attack.json").replace("AttackRange", "2"));
  tool("mazekit-tree compile lone/attack.json -o boss.brain");
  play("lone.recording", 50);
  tool("mazekit-tree compile arena/enemy.fsm.json -o boss.brain");
  tool("mazekit-fsm why lone.recording lone -o lone.html");
  const page = await open(t, "lone.html");
  assert.deepEqual((await textsOf(page, "#bands span")).slice(0, 3), ["Wait", markup, "Wait"]);
  assert.deepEqual(await textsOf(page, "#values th"), ["distance"]);
  assert.match(await page.locator("#thought").textContent(), /Strike.*: success/);
  assert.equal(await page.locator("#machine").count(), 0);
});

await test("an open page follows the game, unless the user has gone back", async (t) => {
  const words = "why live.recording arena -o live.html --follow".split(" ");
  const follower = spawn(join(bin, "mazekit-fsm"), words, { cwd: folder, stdio: "ignore" });
  t.after(() => follower.kill("SIGKILL"));
  while (follower.exitCode === null && !existsSync(join(folder, "live.html"))) await pause(20);
  const page = await open(t, "live.html");
  play("live.recording", 50);
  await seeTick(page, 49);
  await page.evaluate(() => (window.wasNotReloaded = true));
  play("live.recording", 80);
  await seeTick(page, 79);

  await page.locator("#scrub").fill("41");
  play("live.recording", 110, 5);
  await page.locator('#scrub[max="109"]').waitFor();
  await seeTick(page, 41);
  play("live.recording", 300, 5);
  await page.locator("#gone").waitFor();
  assert.match(await page.locator("#thought").textContent(), /^State: Swipe/);
  await page.getByRole("button", { name: "Go live" }).click();
  await seeTick(page, 299);
  play("live.recording", 310, 5);
  await seeTick(page, 309);
  assert.ok(await page.evaluate(() => window.wasNotReloaded));

  await page.locator("#scrub").fill("305");
  changeMachine("state_time >= 0.2", "state_time >= 0.75");
  await page.locator("#machine", { hasText: "0.75" }).waitFor();
  await seeTick(page, 305);
  rmSync(join(folder, "live.recording"));
  await page.locator("#notes", { hasText: "out of date" }).waitFor();

  follower.kill("SIGINT");
  assert.deepEqual(await once(follower, "exit"), [0, null]);
  await page.locator("#newest").waitFor({ state: "hidden" });
});

await browser.close();
