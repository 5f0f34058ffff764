// The sample worker passes a request's `set` on to its brain.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { built } from "./platforms.js";

const { MAZEKIT_BIN, MAZEKIT_SOURCE } = process.env;
const options = { cwd: built("js/boss"), encoding: "utf8", stdio: "pipe" };
const tool = (name, ...words) => execFileSync(join(MAZEKIT_BIN, name), words, options);
const compile = (file, ...words) =>
  tool("mazekit-tree", "compile", join(MAZEKIT_SOURCE, "samples/arena/enemy.fsm.json"), "-o", file, ...words);
const simulate = (command, file, ...words) => JSON.parse(tool("mazekit-sim", command,
  "--worker", `node worker.js ${file}`, "--outcomes", "won,lost", "--games", "100", "--format", "json", ...words));

test("a sweep plays the games that brains compiled with --set would", () => {
  compile("swept.brain");
  for (const [name, values] of [["Windup", [0.1, 0.6]], ["Damage", [0, 4]], ["Enrage", [2, 11]]]) {
    const swept = simulate("sweep", "swept.brain", "--vary", `${name}=${values}`);
    assert.notDeepEqual(swept.levels[0].outcomes, swept.levels[1].outcomes);
    for (const [index, value] of values.entries()) {
      compile("set.brain", "--set", `${name}=${value}`);
      const [{ outcomes, metrics }] = simulate("run", "set.brain").levels;
      assert.deepEqual([swept.levels[index].outcomes, swept.levels[index].metrics], [outcomes, metrics]);
    }
  }
});

test("a name that the brain lacks fails the batch", () => {
  compile("misspelt.brain");
  assert.throws(() => simulate("run", "misspelt.brain", "--set", "Wnidup=1"),
    ({ stdout, stderr }) => /no parameter \\?"Wnidup/.test(stdout + stderr));
});
