// Usage: node bench.js   Times a tree's tick from JavaScript beside npm's mistreevous, turn about, in CPU time.
// The tree is a Selector over six Sequences of three conditions and an action, and 10,000 agents are ticked in turn.
import assert from "node:assert/strict";
import { BehaviourTree, State } from "mistreevous";
import { Brain } from "mazekit-runtime";
import { Chance } from "./chance.js";
import { Project } from "./project.js";

const [AGENTS, NUMBERS, THRESHOLD, RUNS] = [10_000, 18, 60, 7];
const range = (count) => Array.from({ length: count }, (_, index) => index);
const branches = range(NUMBERS / 3).map((which) => range(3).map((offset) => 3 * which + offset));
const chance = new Chance(1);
const actors = range(AGENTS).map(() => range(NUMBERS).map(() => chance.below(100)));

/** Each of these gives a function that ticks every agent once, and counts in `counts` which actions they took. */
function mazekit(counts) {
  const project = new Project({
    nodes: [{ name: "Act", properties: [{ name: "Which", type: "number" }] },
      { name: "Check", properties: [{ name: "Expression", type: "string" }] },
      { name: "Selector", isComposite: true }, { name: "Sequence", isComposite: true }],
  });
  const check = (number) => ({ type: "Check", properties: { Expression: `n${number} < ${THRESHOLD}` } });
  const childNodes = branches.map((numbers, which) => (
    { type: "Sequence", childNodes: [...numbers.map(check), { type: "Act", properties: { Which: which } }] }));
  const brain = new Brain(project.compile("tree.json", { type: "Selector", childNodes }));
  brain.leaf("Act", {
    forEachItem(item) {
      const which = item.number("Which");
      return () => {
        counts[which] += 1;
        return "success";
      };
    },
  });
  const slots = range(NUMBERS).map((number) => brain.slot(`n${number}`));
  const agents = actors.map((actor) => brain.agent(actor));
  return () => {
    for (let index = 0; index < AGENTS; ++index) {
      const agent = agents[index];
      const numbers = actors[index];
      for (let number = 0; number < NUMBERS; ++number) agent.set(slots[number], numbers[number]);
      agent.tick(0);
    }
  };
}

function mistreevous(counts) {
  class Actor {
    constructor(numbers) {
      this.numbers = numbers;
    }

    IsLow(number) {
      return this.numbers[number] < THRESHOLD;
    }

    Act(which) {
      counts[which] += 1;
      return State.SUCCEEDED;
    }
  }
  const sequences = branches.map((numbers, which) =>
    `sequence { ${numbers.map((number) => `condition [IsLow, ${number}]`).join(" ")} action [Act, ${which}] }`);
  const definition = `root { selector { ${sequences.join(" ")} } }`;
  const trees = actors.map((numbers) => new BehaviourTree(definition, new Actor(numbers)));
  return () => {
    for (const tree of trees) tree.step();
  };
}

function contender(prepare, rounds) {
  const counts = branches.map(() => 0);
  return { tickAll: prepare(counts), counts, rounds, best: Infinity };
}

const [ours, theirs] = [contender(mazekit, 100), contender(mistreevous, 2)];
for (let run = 0; run < RUNS; ++run) {
  for (const each of [ours, theirs]) {
    const before = process.cpuUsage();
    for (let round = 0; round < each.rounds; ++round) each.tickAll();
    const { user, system } = process.cpuUsage(before);
    each.best = Math.min(each.best, 1000 * (user + system) / (each.rounds * AGENTS));
  }
}
const countsARound = ({ counts, rounds }) => counts.map((count) => count / rounds);
assert.deepEqual(countsARound(ours), countsARound(theirs));
console.log(`a tick from JavaScript, with ${NUMBERS} inputs: ${ours.best.toFixed(0)} ns; mistreevous: ` +
  `${theirs.best.toFixed(0)} ns; ${(theirs.best / ours.best).toFixed(0)}x its speed`);
