// A brain does the same on every platform, tick for tick, and an agent that one saved goes on in another.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { built, platforms, run } from "./platforms.js";
import { randomBrains } from "./random_brains.js";

const [BRAINS, TICKS] = [100, 100];
const { folder, brains } = randomBrains(BRAINS, TICKS);

/** Plays some commands for each brain, and gives what each printed, split at its `#` lines. */
function play(platform, commandsOf) {
  const commands = brains.flatMap((brain, index) => ["# brain", ...commandsOf(brain, index)]);
  writeFileSync(join(folder, "script"), `${commands.join("\n")}\n`);
  const output = run(platform, "player", ["script"], folder).join("\n");
  return `\n${output}`.split("\n# brain").slice(1).map((printed) => printed.split("\n# tick"));
}

const ticksFrom = (brain, first) => brain.ticks.slice(first).flatMap((commands) => ["# tick", ...commands]);
const savedIn = (printed) => printed.match(/^saved (\w+)/m)[1];

/** Only the first difference is shown, since all after it follow from it. */
function assertSame(actual, expected) {
  assert.equal(actual.length, BRAINS);
  for (const [index, parts] of expected.entries()) {
    assert.equal(actual[index].length, parts.length);
    for (const [part, printed] of parts.entries()) {
      const where = `${brains[index].file}, part ${part}:`;
      assert.equal(where + actual[index][part], where + printed);
    }
  }
}

/** By platform and brain: what loading it printed, and then each tick. */
const logs = Object.fromEntries(platforms.map((platform) => [platform,
  play(platform, (brain, index) => [`load ${brain.file} ${2n ** 64n - 1n - BigInt(index)}`, ...ticksFrom(brain, 0)])]));

test("the brains do all that is to be compared", () => {
  const printed = logs.native.flat().join("\n");
  const kinds = ["start Act", "stop Act", "tick Sees", "tick Listen", "start Deep", "stop Outer",
    "status 0", "status 1", "status 2", "status 3", "sum = 2", "sum = 0", "mood = 3", "x = 1"];
  for (const kind of kinds) assert.ok(printed.split(`\n${kind}`).length > 10, kind);
});

for (const platform of platforms.slice(1)) {
  test(`${platform} gives the native events, tick for tick`, () => assertSame(logs[platform], logs.native));
}

for (const platform of platforms) {
  test(`an agent that any other platform saved goes on in ${platform}`, () => {
    const others = platforms.filter((other) => other !== platform);
    // Trees and machines alternate, so each platform hands over both.
    const logOf = (index) => logs[others[Math.floor(index / 2) % others.length]][index];
    const ticksBefore = (index) => 1 + (37 * index) % (TICKS - 10);
    const resumed = play(platform, (brain, index) => [
      `load ${brain.file} 0`, `restore ${savedIn(logOf(index)[ticksBefore(index)])}`,
      ...ticksFrom(brain, ticksBefore(index))]);
    assertSame(resumed, brains.map((_, index) => (
      [`${logOf(index)[0]}\nrestored 0`, ...logOf(index).slice(1 + ticksBefore(index))])));
  });
}

test("an agent goes on in a changed brain in the same way everywhere", () => {
  const [native, ...others] = platforms.map((platform) => play(platform, (brain, index) => [
    `load ${brain.file} 0`, `restore ${savedIn(logs[platform][(index + 2) % BRAINS].at(-1))}`,
    ...ticksFrom(brain, TICKS - 10)]));
  for (const parts of native) assert.match(parts[0], /restored 1$/);
  for (const other of others) assertSame(other, native);
});

const runTool = (tool, words, cwd) => String(execFileSync(join(process.env.MAZEKIT_BIN, tool), words, { cwd }));

/** Some keep all their ticks, some their last two seconds, and some what a small ring has room for. */
const record = (platform) => play(platform, (brain, index) => [
  `load ${brain.file} ${index}`, `record ${["60 0", "2 0", "60 8000"][index % 3]}`,
  ...ticksFrom(brain, 0), "recording"]);
const recorded = record("native");

for (const platform of platforms.slice(1)) {
  test(`${platform} makes the native recordings, byte for byte`, () => assertSame(record(platform), recorded));
}

test("each recording plays again exactly on its sources", () => {
  for (const [index, { file }] of brains.entries()) {
    writeFileSync(join(folder, "one.recording"), recorded[index].at(-1).match(/^recorded (\w+)/m)[1], "hex");
    const source = file.replace(/\.brain$/, "");
    assert.doesNotThrow(() => runTool("mazekit-fsm", ["why", "one.recording", source], folder), source);
  }
});

const boss = join(process.env.MAZEKIT_SOURCE, "samples/arena/enemy.fsm.json");
const compileBoss = (cwd) => runTool("mazekit-tree", ["compile", boss, "-o", "boss.brain"], cwd);

test("the four samples play the same duels", () => {
  compileBoss(folder);
  const seeds = ["1", "2", "3", "4", "5", "6", "7", "8"];
  const duels = (platform, ...more) =>
    seeds.flatMap((seed) => run(platform, "boss", ["boss.brain", seed, ...more], folder));
  const native = duels("native");
  for (const outcome of ["won", "lost"]) assert.match(native.join(), new RegExp(`The hero ${outcome} after`));
  for (const platform of ["node", "C#"]) assert.deepEqual(duels(platform), native);
  assert.deepEqual(duels("LÖVE", "--no-window"), native);
});

test("the JavaScript sample passes its gates as a worker", () => {
  compileBoss(built("js/boss"));
  assert.match(runTool("mazekit-sim", ["run", "boss.sim.json"], built("js/boss")), /won_rate/);
});

test("the WebAssembly module is under 110 kB", () => {
  assert.ok(statSync(process.env.MAZEKIT_WASM).size < 110_000);
});
