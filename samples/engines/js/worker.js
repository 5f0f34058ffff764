// Usage: node worker.js BRAIN
// The duel as a worker for mazekit-sim: it reads a request a line, and answers each with a line.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { loadBoss, play } from "./game.js";

const bytes = readFileSync(process.argv[2]);
/** @type {{key: string, brain: ReturnType<typeof loadBoss>} | undefined} */
let loaded;

/**
 * A leaf reads its properties once, so each set of values gets a new brain. A name that the brain lacks is an error.
 * @param {Record<string, import("mazekit-runtime").Value>} parameters
 */
function bossWith(parameters) {
  const key = JSON.stringify(parameters);
  if (loaded?.key !== key) {
    loaded?.brain.free();
    loaded = { key, brain: loadBoss(bytes) };
    for (const [name, value] of Object.entries(parameters)) loaded.brain.setParameter(name, value);
  }
  return loaded.brain;
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, seed, set: { hero_health, boss_health, ...parameters } } = JSON.parse(line);
  console.log(JSON.stringify({ id, ...play(bossWith(parameters), seed, { hero_health, boss_health }) }));
}
