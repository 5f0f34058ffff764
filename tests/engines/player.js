// Usage: node player.js SCRIPT   As player.c, through the JavaScript module.
import { readFileSync } from "node:fs";
import { Brain } from "mazekit-runtime";
import { readValue, toHex, writeValue } from "./script.js";

const STATUSES = ["success", "failure", "running", undefined];
const lines = [];
let agent;

const draw = (count) => Math.floor(agent.random() * count);
const printing = (line, act) => () => {
  lines.push(line);
  return act?.();
};

function load(path, seed) {
  const brain = new Brain(readFileSync(path));
  const bind = (items, method, makeCode) => {
    for (const type of new Set(items.map((item) => item.type))) brain[method](type, { forEachItem: makeCode });
    for (const [name, value] of items.flatMap((item) => Object.entries(item.properties))) {
      lines.push(`${name} = ${writeValue(value)}`);
    }
  };
  bind(brain.leaves, "leaf", ({ label }) => ({
    start: printing(`start ${label}`),
    tick: printing(`tick ${label}`, () => (draw(2) === 0 ? "running" : STATUSES[draw(2)])),
    stop: printing(`stop ${label}`),
  }));
  bind(brain.conditions, "condition", ({ label }) => printing(`tick ${label}`, () => draw(4) > 0));
  bind(brain.services, "service", ({ label }) => printing(`tick ${label}`, () => agent.set("n", draw(4))));
  for (const name of brain.states) {
    const update = printing(`tick ${name}`, () => draw(30) === 0 && agent.send("hit"));
    brain.state(name, { enter: printing(`start ${name}`), update, exit: printing(`stop ${name}`) });
  }
  agent = brain.agent(null, BigInt(seed));
}

const commands = {
  load,
  set: (name, value) => agent.set(name, readValue(value)),
  send: (name, value) => agent.send(name, readValue(value)),
  get: (name) => lines.push(`${name} = ${writeValue(agent.get(name))}`),
  tick: (now) => lines.push(["status", STATUSES.indexOf(agent.tick(readValue(now))), ...agent.states].join(" ")),
  halt: (now) => agent.halt(readValue(now)),
  save: () => lines.push(`saved ${toHex(agent.save())}`),
  restore: (hex) => lines.push(`restored ${agent.restore(Buffer.from(hex, "hex")) === "exact" ? 0 : 1}`),
  record: (seconds, bytes) => agent.record(Number(seconds), Number(bytes)),
  recording: () => lines.push(`recorded ${toHex(agent.recording())}`),
  "#": (word) => lines.push(`# ${word}`),
};

for (const line of readFileSync(process.argv[2], "utf8").trimEnd().split("\n")) {
  const [command, ...words] = line.split(" ");
  commands[command](...words);
}
console.log(lines.join("\n"));
