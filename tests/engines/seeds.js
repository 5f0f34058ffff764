// Usage: node seeds.js FOLDER   Writes inputs for the fuzz target `brain`: each a brain, and an agent that it saved.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "./platforms.js";
import { randomBrains } from "./random_brains.js";

const { folder, brains } = randomBrains(40, 15);
for (const { file, ticks } of brains) {
  writeFileSync(join(folder, "script"), `${[`load ${file} 1`, ...ticks.flat()].join("\n")}\n`);
  const saved = Buffer.from(run("native", "player", ["script"], folder).at(-1).replace("saved ", ""), "hex");
  writeFileSync(join(process.argv[2], file), Buffer.concat([readFileSync(join(folder, file)), saved]));
}
