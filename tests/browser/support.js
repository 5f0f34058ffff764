import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const source = fileURLToPath(new URL("../..", import.meta.url));
export const bin = process.env.MAZEKIT_BIN ?? join(source, "build/bin");

/** A new folder, which is removed when the process ends. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "mazekit-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs one of the built tools, and gives what it printed. It throws unless the tool exits with 0. */
export function run(cwd, tool, ...args) {
  return execFileSync(join(bin, tool), args, { cwd, encoding: "utf8", stdio: "pipe" });
}

/** Headless Chromium: the one in $CHROMIUM, or else the one on PATH. */
export function launch() {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
}
