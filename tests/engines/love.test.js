import assert from "node:assert/strict";
import { test } from "node:test";
import { compileGuard } from "./guard.js";
import { run } from "./platforms.js";

test("mazekit.lua passes binding-test.lua", () => {
  const brains = ["guard.fsm.json.brain", "changed.fsm.json.brain"];
  assert.deepEqual(run("LÖVE", "binding-test", brains, compileGuard().project.folder), ["passed"]);
});
