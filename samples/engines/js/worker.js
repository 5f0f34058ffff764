// Usage: node worker.js BRAIN
// The duel as a worker for mazekit-sim: it reads a request a line, and answers each with a line.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { loadBoss, play } from "./game.js";

const brain = loadBoss(readFileSync(process.argv[2]));
for await (const line of createInterface({ input: process.stdin })) {
  const { id, seed, set } = JSON.parse(line);
  console.log(JSON.stringify({ id, ...play(brain, seed, set) }));
}
