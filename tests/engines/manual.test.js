// The programs of docs/engines.md do what it says.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { built } from "./platforms.js";

const { MAZEKIT_BIN, MAZEKIT_SOURCE, PATH } = process.env;
const cwd = built("js/manual");
const env = { ...process.env, PATH: `${MAZEKIT_BIN}:${PATH}`, NATIVE: built("native") };
const shell = (command) => execSync(command, { cwd, env, encoding: "utf8" });

mkdirSync(join(cwd, "ai"), { recursive: true });
const page = readFileSync(join(MAZEKIT_SOURCE, "docs/engines.md"), "utf8");
for (const [, name, text] of page.matchAll(/^`([\w./-]+)`:\n\n```\w+\n(.*?)^```/gms)) {
  writeFileSync(join(cwd, name), text);
}
shell(page.match(/^```sh\n(.*?)^```/ms)[1]);

const commands = {
  JavaScript: "node guard.js",
  "C#": 'mcs Guard.cs "$MAZEKIT_SOURCE/lib/bindings/csharp/Mazekit.cs" && LD_LIBRARY_PATH="$NATIVE" mono Guard.exe',
  Lua: 'LUA_PATH="$MAZEKIT_SOURCE/lib/bindings/lua/?.lua" LD_LIBRARY_PATH="$NATIVE" luajit guard.lua',
  C: 'cc -std=c99 guard.c -I "$NATIVE/sample/runtime/include" "$NATIVE/libmazekit-runtime.so" && ' +
    'LD_LIBRARY_PATH="$NATIVE" ./a.out',
};
for (const [language, command] of Object.entries(commands)) {
  test(`the manual's guard runs in ${language}`, () => assert.equal(shell(command), "alarm at 4\n"));
}
