// Seeded trees and machines that use all that a brain can do, and what a game might do to them.
import { Chance } from "./chance.js";
import { Project } from "./project.js";
import { writeValue } from "./script.js";

const COMPOSITES = ["Sequence", "Selector", "ReactiveSequence", "ReactiveSelector", "RandomSelector"];
const INPUTS = ["n", "x", "word"];
const VARIABLES = ["count", "sum", "mood"];
const TEXTS = ["", "calm", "angry", "Zoë", "怒", "🙂"];
const NUMBERS = [0, -0, 1, 2.5, -3, 0.1, 1 / 3, 1e300, -1e-310, 2 ** 53, Infinity, NaN];
const SECONDS = [0, 0.1, 0.25, 0.3, 1];

const type = (name, properties = {}) => (
  { name, properties: Object.entries(properties).map(([property, kind]) => ({ name: property, type: kind })) });
const setting = type("SetBlackboardValue", { Field: "string", Expression: "string" });
const weight = type("RandomWeight", { Weight: "number" });
const TYPES = {
  nodes: [
    ...COMPOSITES.map((name) => ({ ...type(name), isComposite: true })),
    { ...type("Parallel", { Policy: "string" }), isComposite: true },
    type("Act", { Power: "number", Say: "string", Loud: "bool" }), type("Rest"), type("Wait", { Seconds: "number" }),
    type("Check", { Expression: "string" }), setting,
  ],
  decorators: [
    type("Sees"), type("Condition", { Expression: "string" }), type("IsBlackboardValueSet", { Field: "string" }),
    type("RandomChance", { Probability: "number" }), type("Invert"), type("Success"), type("Failure"),
    type("Cooldown", { Seconds: "number", Name: "string" }), type("TimeLimit", { Seconds: "number" }),
    type("Loop", { Count: "number" }), type("Retry", { Count: "number" }),
  ],
  services: [type("Listen"), setting],
};

class Author {
  #labels = 0;

  constructor(seed, isMachine) {
    this.chance = new Chance(seed);
    this.isMachine = isMachine;
  }

  arithmetic(depth = 2) {
    const { chance } = this;
    if (depth === 0 || chance.oneIn(4)) return chance.pick(["n", "x", "x", "count", "sum", "0.1", "3", "0.7"]);
    const [left, right] = [this.arithmetic(depth - 1), this.arithmetic(depth - 1)];
    const operator = chance.pick(["+", "-", "*", "/", "%"]);
    if (!chance.oneIn(4)) return `(${left} ${operator} ${right})`;
    return chance.pick([`min(${left}, ${right})`, `max(${left}, ${right})`, `abs(${left})`, `-(${left})`]);
  }

  guard() {
    const { chance } = this;
    const comparison = chance.pick(["<", "<=", ">", ">=", "==", "!="]);
    return chance.pick([
      () => `n ${comparison} ${chance.below(4)}`,
      () => `time % 2 ${comparison} 0.7`,
      () => `x ${comparison} ${chance.pick([0, 0.1, 2.5])}`,
      () => `${this.arithmetic()} ${comparison} sum`,
      () => `word ${comparison} ${chance.oneIn(3) ? "mood" : `'${chance.pick(TEXTS)}'`}`,
      () => `(${this.guard()}) ${chance.pick(["&&", "||"])} !(${this.guard()})`,
      () => (this.isMachine ? chance.pick(["hit", "hit > 1", "hit == 'calm'", "succeeded", "failed"]) : "x"),
      () => (this.isMachine ? `state_time >= ${chance.pick(SECONDS)}` : "word"),
    ])();
  }

  /** A variable and its new value. */
  assignment() {
    const { chance } = this;
    const text = chance.oneIn(2) ? "word" : `'${chance.pick(TEXTS)}'`;
    return chance.pick([["count", "count + 1"], ["sum", this.arithmetic(3)], ["mood", text]]);
  }

  item(definition) {
    const { chance } = this;
    const [Field, assigned] = this.assignment();
    const values = {
      Field, Expression: definition === setting ? assigned : this.guard(), Seconds: chance.pick(SECONDS),
      Count: chance.below(4), Probability: 0.7, Policy: chance.pick(["RequireOne", "RequireAll"]),
      Power: chance.below(100) / 7, Say: chance.pick(TEXTS), Loud: chance.oneIn(2),
      Name: chance.pick(["", "", "big", "small"]), Weight: chance.pick([0, 0.1, 2, 7]),
    };
    const properties = Object.fromEntries(definition.properties.map(({ name }) => [name, values[name]]));
    return { type: definition.name, label: `${definition.name}${++this.#labels}`, properties };
  }

  tree(depth) {
    const { chance } = this;
    const isComposite = depth > 0 && (depth > 2 || !chance.oneIn(3));
    const node = this.item(chance.pick(TYPES.nodes.filter((each) => Boolean(each.isComposite) === isComposite)));
    if (isComposite) node.childNodes = chance.some(2, 4, () => this.tree(depth - 1));
    for (const child of node.type === "RandomSelector" ? node.childNodes : []) {
      if (chance.oneIn(3)) child.decorators.push(this.item(weight));
    }
    node.decorators = chance.some(0, chance.below(3), () => {
      const decorator = this.item(chance.pick(TYPES.decorators));
      const isCondition = ["Sees", "Condition", "IsBlackboardValueSet"].includes(decorator.type);
      if (!isCondition) return decorator;
      return { ...decorator, periodic: chance.oneIn(2), inverseCheckCondition: chance.oneIn(4) };
    });
    node.services = chance.some(0, chance.below(2), () => (
      { ...this.item(chance.pick(TYPES.services)), timeBetweenTicks: chance.pick(SECONDS) }));
    return node;
  }

  /** A brain has only the names that it uses, so this one uses them all. */
  loneTree() {
    const Expression = [...INPUTS, ...VARIABLES, "true"].join(" || ");
    return { type: "Sequence", childNodes: [{ type: "Check", properties: { Expression } }, this.tree(3)] };
  }

  machine(trees) {
    const { chance } = this;
    const set = () => Object.fromEntries(chance.some(0, 2, () => this.assignment()));
    const transitions = (least, most, from) => chance.some(least, most, () => {
      const targets = ["Outer", "Inner", "Deep", "Deeper", "Beside", "Away"].filter((name) => name !== from);
      // The outer transitions are tried first, so they must be rare if the inner ones are to be reached.
      const when = least > 0 ? this.guard() : `n == 3 && (${this.guard()})`;
      return { to: chance.pick(targets), when, set: set() };
    });
    const plain = (name) => (
      { ...(chance.oneIn(5) ? {} : { tree: chance.pick(trees) }), set: set(), transitions: transitions(1, 2, name) });
    const around = (name, states) => ({
      states, initial: chance.pick(Object.keys(states)), history: !chance.oneIn(3), set: set(),
      transitions: transitions(0, 1, name), any: transitions(0, 1),
    });
    const Inner = around("Inner", { Deep: plain("Deep"), Deeper: plain("Deeper") });
    return {
      inputs: INPUTS, events: ["hit"], set: { count: "0", sum: "0.5", mood: "'calm'" }, initial: "Outer",
      any: transitions(0, 1),
      states: { Outer: around("Outer", { Inner, Beside: plain("Beside") }), Away: plain("Away") },
    };
  }

  /** The commands of one tick. It ends by saving, so any difference shows on the tick that it begins. */
  tick(number) {
    const { chance } = this;
    const now = writeValue(number * 0.05 + 1 / 3);
    const anyValue = () => chance.pick([chance.pick(NUMBERS), chance.pick(TEXTS), chance.oneIn(2), chance.below(4)]);
    const values = { n: chance.below(4), x: chance.pick(NUMBERS), word: chance.pick([...TEXTS, `new ${number}`]) };
    const commands = INPUTS.filter(() => chance.oneIn(3)).map((name) =>
      `set ${name} ${writeValue(chance.oneIn(8) ? chance.pick([anyValue(), undefined]) : values[name])}`);
    if (this.isMachine && chance.oneIn(6)) commands.push(`send hit ${writeValue(anyValue())}`);
    if (chance.oneIn(30)) commands.push(`halt ${now}`);
    return [...commands, `tick ${now}`, `get ${chance.pick([...INPUTS, ...VARIABLES])}`, "save"];
  }
}

/** Compiles `count` brains, trees and machines in turn. Each has its file's name, and `ticks` lists of commands. */
export function randomBrains(count, ticks) {
  const project = new Project({ ...TYPES, decorators: [...TYPES.decorators, weight] });
  const brains = Array.from({ length: count }, (_, seed) => {
    const author = new Author(seed, seed % 2 === 1);
    const name = author.isMachine ? `${seed}.fsm.json` : `${seed}.json`;
    const trees = author.isMachine ? [`${seed}a.json`, `${seed}b.json`] : [];
    for (const tree of trees) project.write(tree, author.tree(2));
    project.compile(name, author.isMachine ? author.machine(trees) : author.loneTree());
    return { file: `${name}.brain`, ticks: Array.from({ length: ticks }, (_, number) => author.tick(number)) };
  });
  return { folder: project.folder, brains };
}
