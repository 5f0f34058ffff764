import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

/** The Makefile copies these scripts into its output, beside what it built for each platform. */
export const built = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const env = {
  ...process.env, LD_LIBRARY_PATH: built("native"),
  WINEPREFIX: built("wine"), WINEDEBUG: "-all", WINEDLLOVERRIDES: "mscoree,mshtml=",
};

/** The command that runs a program, which is `player` or `boss`, on each platform. */
const COMMANDS = {
  native: (program) => [built(`native/${program}`)],
  Windows: (program) => ["wine", built(`windows/${program}.exe`)],
  Arm: (program) => ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", built(`arm/${program}`)],
  node: (program) => ["node", built(program === "boss" ? "js/boss/main.js" : `js/${program}.js`)],
  "C#": (program) => ["mono", built(`csharp/${program}.exe`)],
  LÖVE: (program) => ["love", built(`love/${program}`)],
};

const CROSS = { windows: "Windows", arm: "Arm" };
const asked = process.env.MAZEKIT_CROSS?.match(/\S+/g) ?? [];

/** Those that the Makefile built for. */
export const platforms = ["native", "node", "C#", "LÖVE", ...asked.map((name) => CROSS[name])];

/** Gives the lines that it prints. */
export function run(platform, program, words, cwd) {
  const [command, ...first] = COMMANDS[platform](program);
  const output = execFileSync(command, [...first, ...words], { cwd, env, encoding: "utf8", maxBuffer: 1 << 28 });
  return output.trimEnd().split(/\r?\n/);
}
