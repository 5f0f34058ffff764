import assert from "node:assert/strict";
import { test } from "node:test";
import { compileGuard } from "./guard.js";
import { run } from "./platforms.js";

test("the C# file passes BindingTest.cs", () => {
  const brains = ["guard.fsm.json.brain", "changed.fsm.json.brain"];
  assert.deepEqual(run("C#", "binding-test", brains, compileGuard().project.folder), ["passed"]);
});
