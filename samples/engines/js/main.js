// Usage: node main.js BRAIN SEED
import { readFileSync } from "node:fs";
import { loadBoss, play } from "./game.js";

const [path, seed] = process.argv.slice(2);
const { outcome, ticks, health, last_state } = play(loadBoss(readFileSync(path)), Number(seed));
console.log(`The hero ${outcome} after ${ticks} ticks, with ${health} health. The boss was in ${last_state}.`);
