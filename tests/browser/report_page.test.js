// The reports of batches, sweeps and tunings, as a person meets them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { browser, isInView, markup, open, read, tool, write } from "./pages_support.js";
import { contrastOf, textSizeOf } from "./support.js";

const numbers = Array.from({ length: 120 }, (_, i) => i + 1);
for (const number of numbers) write(`many/level${number}.txt`, "");

// A game that only level 100 makes hard. Its gold is large, and it has loot only from a `guards` of 2.
write(
  "game.cjs",
  `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
    const { id, level, game, set } = JSON.parse(line);
    const guards = (set.guards ?? 1) + (set.dogs ?? 0);
    const isLost = level.endsWith("100.txt") || game % 10 < guards;
    const tags = isLost && { killed_by: game % 3 ? "turret" : ${JSON.stringify(markup)} };
    const loot = guards > 1 ? game : undefined;
    console.log(JSON.stringify({ id, outcome: isLost ? "caught" : "escaped", gold: 24532124 * guards, loot, ...tags }));
  });`,
);
const play = (line, status) =>
  tool(`mazekit-sim ${line} --games 100`, {
    status,
    more: ["--worker", "node game.cjs", "--outcomes", "caught,escaped"],
  });

const names = numbers.map((number) => `level${number}.txt`);
const levels = names.map((name) => `many/${name}`);
play(`run ${[...levels].sort().join(" ")} --set mode=night --expect escaped_rate>0.5 --report many.html`, 1);

const overflows = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

await test("with 120 levels, the first screen has the verdict, the failure, the setup and a chart", async (t) => {
  const page = await open(t, "many.html");
  assert.equal(await page.locator("#verdict h2").textContent(), "Failed: 1 of 120 gates, on 1 of 120 levels");
  assert.match(await page.locator("#played").innerText(), /node game\.cjs[^]*mode=night[^]*100 on each of 120 levels/);
  for (const part of ["#verdict", "#failures", "#played", "#chart"])
    assert.ok(await isInView(page.locator(part)), part);
  const points = await page.locator("#chart a title").allTextContents();
  assert.deepEqual(
    points.map((point) => point.split(":")[0]),
    names,
  );
  assert.equal(points[0], "level1.txt: 90.0% (82.6% to 94.5%)");
  assert.deepEqual(await page.locator(".level > summary > :first-child").allTextContents(), names);
  assert.match(await page.locator("#played").innerText(), /Levels are in many\/$/);
  assert.match(await page.locator("#failures").innerText(), /An example game: .*level100\.txt.* node game\.cjs/);
  assert.match(await page.locator("#tags").innerText(), /killed_by[^]*turret/);
  assert.ok((await page.locator("#tags").innerText()).includes(markup));

  assert.equal(await page.locator(".level[open]").count(), 0);
  await page.locator("#failures").getByRole("link", { name: "level100.txt" }).click();
  await page.locator(".level[open]").getByText("An example game").waitFor();
  assert.ok(await isInView(page.locator(".level[open] > summary")));
});

await test("a batch with no gates is not called a pass", async (t) => {
  play("run many/level100.txt --report plain.html");
  assert.match(await (await open(t, "plain.html")).locator("#verdict h2").textContent(), /^Not judged/);
});

await test("what never ran comes first, and machines and large trees are shaded, readable and zoom", async (t) => {
  tool("mazekit-sim run levels/level4.txt --player greedy --ghosts brains/boss.fsm.json --games 5 --report r.html");
  const page = await open(t, "r.html");
  assert.match(await page.locator("#played").innerText(), /greedy[^]*brains\/boss\.fsm\.json/);
  const never = await page.locator("#never li").allTextContents();
  assert.match(never[0], /^transition any -> Smug when lives > 99 brains\/boss\.fsm\.json:\d+$/);
  assert.equal(never.filter((line) => /^node Plan \d+ Selector · with the 14 items in it/.test(line)).length, 19);

  const box = (kind, text) => page.locator(`g.${kind}`, { hasText: text }).locator("> rect").boundingBox();
  const [outer, inner] = [await box("state", "Alive"), await box("state", "Rush")];
  assert.ok(inner.x > outer.x && inner.y > outer.y && inner.y + inner.height < outer.y + outer.height);
  assert.equal(await page.locator(".transition", { hasText: "when lives > 99" }).getAttribute("data-ran"), "never");
  assert.match(
    await page.locator(".transition", { hasText: "when distance < 4" }).locator(".badge").textContent(),
    /^\d+$/,
  );

  const bordersOf = (boxes) => [...new Set(boxes.map((each) => getComputedStyle(each).stroke))];
  const borders = (ran) => page.locator(`.item[data-ran="${ran}"] > rect:first-of-type`).evaluateAll(bordersOf);
  assert.deepEqual([await borders(""), await borders("never")], [["rgb(148, 163, 184)"], ["rgb(192, 36, 56)"]]);

  const viewer = page.locator(".viewer:has(.item)");
  const title = viewer.locator(".item", { hasText: "Plan 17" }).locator("text").first();
  await page.locator("#never").getByRole("link", { name: "Plan 17" }).click();
  assert.ok(await isInView(title));
  assert.equal(await title.evaluate(textSizeOf), 13);
  await viewer.getByRole("button", { name: "Zoom in" }).click();
  assert.ok((await title.evaluate(textSizeOf)) > 17);

  for (const caption of ["Where the player dies", "Which pellets are left"]) {
    assert.match(
      await page.locator("figure", { hasText: caption }).locator(".key").textContent(),
      /^A square's count: 1\d+$/,
    );
  }
  for (const text of ["#verdict p", "#never a >> nth=0"])
    assert.ok((await page.locator(text).evaluate(contrastOf)) >= 4.5);
});

await test("a tree of over 2,000 items is drawn, and one past the limit is named", async (t) => {
  const wide = (length) => ({ type: "Selector", childNodes: Array.from({ length }, () => ({ type: "Chase" })) });
  write("brains/wide.json", wide(2100));
  write("brains/wider.json", wide(20_000));
  const brains = "brains/wide.json,brains/wider.json";
  tool(`mazekit-sim run levels/level4.txt --player greedy --ghosts ${brains} --games 1 --report w.html`);
  const page = await open(t, "w.html");
  assert.equal(await page.locator(".item").count(), 2101);
  await page.getByText("brains/wider.json is not drawn: its 20,001 items are over the limit of 20,000").waitFor();
});

await test("a sweep's charts cut no label, and cover a metric that its first value lacks", async (t) => {
  play("sweep many/level1.txt many/level2.txt --vary guards=1..6 --expect escaped_rate>0.65 --report s.html", 1);
  const page = await open(t, "s.html");
  assert.equal(await page.locator("#verdict h2").textContent(), "3 of 6 values pass on every level");
  const chart = (name) => page.locator(".level[open] figure", { hasText: `${name} by guards` });
  assert.equal(await chart("escaped_rate").locator("circle").count(), 6);
  assert.equal(await chart("loot.mean").locator("circle").count(), 5);
  const marks = async (name) => (await chart(name).locator("text").allTextContents()).join(" ");
  assert.equal(await marks("gold.mean"), "1 2 3 4 5 6 0 50,000,000 100,000,000 150,000,000");
  assert.equal(await marks("escaped_rate"), "1 2 3 4 5 6 20% 40% 60% 80% 100%");
  const isCut = (text) =>
    text.getBBox().x < 0 || text.getBBox().x + text.getBBox().width > text.ownerSVGElement.viewBox.baseVal.width;
  for (const text of await chart("gold.mean").locator("text").all()) assert.ok(!(await text.evaluate(isCut)));
  assert.doesNotMatch(read("s.html"), /--sort/);
});

await test("two names make a heat map that marks what passes, a third makes more, and the table sorts", async (t) => {
  const values = `--vary dogs=2,0,1 --vary guards=1..4 --vary mode=day,${markup.replaceAll(/[ =]/g, "_")}`;
  play(`sweep many/level1.txt ${values} --expect escaped_rate>0.75 --report map.html`, 1);
  const page = await open(t, "map.html");
  const maps = page.locator("#chart .maps > div");
  assert.match((await maps.locator("h3").allTextContents()).join(), /^mode=day,mode=<\/script><img/);
  const textsOf = (rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent).join(" ").trim());
  assert.deepEqual(await maps.first().locator("tr").evaluateAll(textsOf), [
    "1 2 3 4",
    "0 90.0% 80.0% 70.0% 60.0%",
    "1 80.0% 70.0% 60.0% 50.0%",
    "2 70.0% 60.0% 50.0% 40.0%",
  ]);
  assert.deepEqual(await maps.first().locator(".met").allTextContents(), ["90.0%", "80.0%", "80.0%"]);
  assert.deepEqual(await maps.first().locator(".barely").allTextContents(), ["80.0%", "80.0%"]);
  assert.match(await page.locator("#chart .key").textContent(), /^40\.0%90\.0%passes escaped_rate>0\.75/);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    assert.ok((await maps.locator(".met").first().evaluate(contrastOf)) >= 4.5, colorScheme);
  }

  const column = () => page.locator('#outcomes [data-heading="gold"]').allTextContents();
  await page.locator("#outcomes").getByRole("button", { name: "gold" }).click();
  const rising = await column();
  assert.deepEqual([...new Set(rising)], [1, 2, 3, 4, 5, 6].map((n) => (24532124 * n).toLocaleString("en")));
  await page.locator("#outcomes").getByRole("button", { name: "gold" }).click();
  assert.deepEqual(await column(), rising.reverse());
  await page.setViewportSize({ width: 375, height: 650 });
  assert.ok(!(await overflows(page)));
});

await test("long names of levels do not overlap in the chart, at any width", async (t) => {
  const areas = ["forest", "caves", "castle", "sky", "sea"];
  const paths = areas.map((area, i) => `a/b/area_${i}/${area}_of_the_old_king_part_${i}.txt`);
  for (const path of paths) write(path, "");
  play(`run ${paths.join(" ")} --report long.html`);
  const page = await open(t, "long.html");
  for (const width of [1366, 930, 375]) {
    await page.setViewportSize({ width, height: 650 });
    const boxesOf = (texts) => texts.map((text) => text.getBoundingClientRect().toJSON());
    const boxes = await page.locator("#chart text[class]:visible").evaluateAll(boxesOf);
    assert.equal(boxes.length, width > 920 ? 5 : 2);
    boxes.forEach((box, i) => assert.ok(box.right < (boxes[i + 1]?.left ?? width), `${width}`));
  }
});

await test("a sweep's long values are shown whole, and its warnings name them", async (t) => {
  const long = "a_very_long_name_for_the_night_mode";
  play(`sweep many/level1.txt --vary mode=day,${long} --report modes.html`);
  assert.ok(await (await open(t, "modes.html")).locator(".bars").first().getByText(`mode=${long}`).isVisible());
  tool("mazekit-sim sweep levels/level1.txt --vary max_ticks=5,5000 --player greedy --games 20 --report short.html");
  assert.match(
    await (await open(t, "short.html")).locator("#warnings li").first().textContent(),
    /max_ticks=5\b.*timed out/,
  );
});

await test("a tuning's report leads with the values found and the targets", async (t) => {
  play("tune many/level1.txt --vary guards=1..9 --target escaped_rate=0.55..0.65 --report t.html");
  const page = await open(t, "t.html");
  assert.equal(await page.locator("#verdict h2").textContent(), "Reached with guards=4");
  assert.match(await page.locator("#verdict p").textContent(), /after a search of [\d,]+ games/);
  assert.match(await page.locator("#targets").textContent(), /escaped_rate = 0\.6 /);
});

await test("a tuning's answer stays in the headline when a gate fails", async (t) => {
  const aims = "--target escaped_rate=0.55..0.65 --expect gold.mean<5";
  play(`tune many/level1.txt --vary guards=3..5 ${aims} --report failed.html`, 1);
  const headline = (await open(t, "failed.html")).locator("#verdict.fail h2");
  assert.equal(await headline.textContent(), "Reached with guards=4, but failed: 1 of 2 gates, on 1 of 1 level");
});

await test("on a phone, nothing runs off the side", async (t) => {
  const scenario = "scenarios/a_scenario_with_a_name_that_is_much_wider_than_any_phone.sim.json";
  write(scenario, read("scenarios/enemy.sim.json"));
  tool(`mazekit-sim sweep ${scenario} --player greedy --games 5 --vary DetectionRange=2..3 --report phone.html`);
  for (const [name, rate] of [
    ["many.html", ".level .number"],
    ["phone.html", '#outcomes [data-heading="win"]'],
  ]) {
    const page = await open(t, name, { width: 375, height: 650 });
    assert.ok(!(await overflows(page)), name);
    const { x, width } = await page.locator(rate).first().boundingBox();
    assert.ok(x + width < 375, name);
  }
});

await browser.close();
