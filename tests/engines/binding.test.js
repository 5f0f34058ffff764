// What the JavaScript module adds to the runtime. BindingTest.cs checks the same of the C# file.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Brain } from "mazekit-runtime";
import { compileGuard } from "./guard.js";

const { guard, changed } = compileGuard();

/** The guard, with code that logs into its host. `faults` are the lines of the log after which it throws. */
function loggingBrain(faults = new Set()) {
  const say = (line, result) => (log) => {
    log.push(line);
    if (faults.has(line)) throw new URIError(line);
    return result;
  };
  const leaf = ({ label }) => (
    { start: say(`start ${label}`), tick: say(label, "running"), stop: say(`stop ${label}`) });
  return new Brain(guard).leaf("Move", { forEachItem: leaf }).condition("Awake", say("Awake", true))
    .service("Listen", say("Listen"))
    .state("Patrol", { enter: say("enter"), update: say("update"), exit: say("exit") });
}

const bareBrain = (move, bytes = guard) =>
  new Brain(bytes).leaf("Move", move).condition("Awake", () => true).service("Listen", () => {});

test("a brain lists what it needs", () => {
  const brain = new Brain(guard);
  assert.deepEqual([brain.states, brain.inputs, brain.events], [["Patrol", "Alarm"], ["noise"], ["hit"]]);
  assert.deepEqual(brain.leaves.map(({ type, label }) => [type, label]), [["Move", "Stroll"], ["Run", "Run"]]);
  assert.deepEqual({ ...brain.leaves[0].properties }, { Speed: 1, Gait: "lämp", Loud: false });
  assert.equal(brain.leaves[1].number("Speed"), 5);
});

test("a parameter is set for the brain or for one agent, and a leaf's only before the first agent", () => {
  const speeds = [];
  const brain = bareBrain({ forEachItem: (item) => speeds.push(item.number("Speed")) && (() => "running") });
  assert.deepEqual(brain.parameters, ["Heeds", "Pace"]);
  const [plain, elite] = [brain.setParameter("Pace", 3).agent(), brain.agent().setParameter("Heeds", "fäint")];
  assert.deepEqual(speeds, [3, 5]);
  const hears = (agent, noise) => {
    agent.set("noise", noise);
    agent.tick(0);
    return agent.states[0] === "Alarm";
  };
  brain.setParameter("Heeds", "soft");
  assert.deepEqual([hears(plain, "loud"), hears(plain, "soft")], [false, true]);
  assert.deepEqual([hears(elite, "soft"), hears(elite, "fäint")], [false, true]);
  assert.throws(() => brain.setParameter("Pace", 4), /"Pace" can be set only for the brain, before its first agent/);
  assert.throws(() => elite.setParameter("Heeds", 1), /"Heeds" must be a text/);
  assert.throws(() => elite.setParameter("Heed", ""), /no parameter "Heed"/);
});

test("whatever is unbound or misspelt throws before the first tick", () => {
  const brain = new Brain(guard);
  assert.throws(() => new Brain(new Uint8Array()), /not a compiled brain/);
  assert.throws(() => new Brain("guard.brain"), /expected bytes/);
  assert.throws(() => brain.leaf("Mvoe", () => "success"), /no leaf "Mvoe"/);
  assert.throws(() => brain.leaf("Move", { tick: () => "success", halt() {} }), /start, tick, stop/);
  assert.throws(() => brain.state("Patrol", { tick() {} }), /enter, update, exit/);
  assert.throws(() => brain.state("Alram", {}), /no state "Alram"/);
  assert.throws(() => brain.slot("nois"), /no name "nois"/);
  assert.throws(() => brain.agent(null), /"Move" has no code/);
  assert.throws(() => bareBrain({ forEachItem: (item) => item.number("Sped") }).agent(null), /no property "Sped"/);
  assert.throws(() => bareBrain({ forEachItem: (item) => item.number("Gait") }).agent(null), /is not a number/);
});

test("an exception from any code reaches the caller after the tick, and the agent goes on", () => {
  const first = ["enter", "update", "Awake", "Listen", "start Stroll", "Stroll"];
  const expected = {
    enter: first, update: first, Listen: first, Awake: first.slice(0, 3),
    "start Stroll": [...first.slice(0, 5), "start Run", "Run"], Stroll: [...first, "start Run", "Run"],
  };
  for (const [fault, lines] of Object.entries(expected)) {
    const [log, faults] = [[], new Set([fault])];
    const agent = loggingBrain(faults).agent(log);
    assert.throws(() => agent.tick(0), new URIError(fault));
    assert.deepEqual(log, lines);
    faults.clear();
    assert.equal(agent.tick(1), "running");
  }
});

test("of two exceptions the first is thrown, and the transition is still taken", () => {
  const log = [];
  const agent = loggingBrain(new Set(["stop Stroll", "exit"])).agent(log);
  agent.tick(0);
  agent.send("hit");
  assert.throws(() => agent.tick(1), new URIError("stop Stroll"));
  assert.deepEqual([log.slice(-2), agent.states, agent.tick(2)], [["stop Stroll", "exit"], ["Alarm"], undefined]);
});

test("exceptions do not use up the runtime's stack", () => {
  const agent = bareBrain(() => { throw undefined; }).agent(null);
  let caught = 0;
  for (let tick = 0; tick < 20_000; ++tick) {
    try {
      agent.tick(0);
    } catch (error) {
      if (error === undefined) caught += 1;
    }
  }
  assert.equal(caught, 20_000);
});

test("a leaf that gives no status is an error", () => {
  assert.throws(() => bareBrain(() => {}).agent(null).tick(0), /"Stroll" must return .* not undefined/);
  assert.throws(() => bareBrain(async () => "success").agent(null).tick(0), /not \[object Promise\]/);
});

test("a leaf can tick another agent, but not tick, save or free its own", () => {
  const brain = bareBrain((act, agent) => act(agent) ?? "running");
  const inner = brain.agent(() => { throw new URIError("inner"); });
  assert.equal(brain.agent(() => assert.throws(() => inner.tick(0), /inner/)).tick(0), "running");
  for (const misuse of [(own) => own.tick(0), (own) => own.halt(0), (own) => own.save(), (own) => own.free()]) {
    assert.throws(() => brain.agent(misuse).tick(0), /during its own tick/);
  }
});

test("values come back as they went in, while the memory grows", () => {
  const brain = loggingBrain();
  const agent = brain.agent([]);
  for (const value of ["\ufeff🙂".repeat(500_000), 1.5, -0, Infinity, true, false, "", undefined]) {
    agent.set("noise", value);
    assert.equal(agent.get(brain.slot("noise")), value);
  }
  agent.set("noise", -NaN);
  assert.equal(agent.get("noise"), undefined);
  assert.throws(() => agent.set("noise", {}), TypeError);
  assert.throws(() => agent.set("noise", "a\0b"), RangeError);
  assert.throws(() => agent.set(loggingBrain().slot("noise"), 1), /own brain/);
  assert.throws(() => agent.send("noise"), /"noise" is not an event/);
  for (const time of [-1, NaN, undefined, null, "1", 2e12]) assert.throws(() => agent.tick(time), RangeError);
});

test("restoring says whether the brain has changed", () => {
  const agent = loggingBrain().agent([]);
  agent.set("noise", "faint");
  agent.tick(0);
  for (const [bytes, result] of [[guard, "exact"], [changed, "brain-changed"]]) {
    const other = bareBrain(() => "running", bytes).agent(null);
    assert.equal(other.restore(agent.save().buffer), result);
    assert.deepEqual(other.dropped, result === "exact" ? [] : ['the name "is_Stroll" is gone, with its value']);
    assert.throws(() => other.restore(agent.save().subarray(0, 30)), /damaged/);
    assert.deepEqual([other.states, other.get("noise")], [["Patrol"], "faint"]);
    other.set("noise", 2);
    assert.equal(other.get("noise"), 2);
  }
});

test("agents have different streams unless they are given one seed", () => {
  const brain = loggingBrain();
  assert.notEqual(brain.agent([]).random(), brain.agent([]).random());
  assert.equal(brain.agent([], 7).random(), brain.agent([], 7n).random());
});

test("an agent outlasts its brain, and what is freed cannot be used", () => {
  const brain = loggingBrain();
  const agent = brain.agent([]);
  brain.free();
  brain.free();
  assert.throws(() => brain.agent([]), /freed/);
  assert.equal(agent.tick(0), "running");
  agent.free();
  agent.free();
  assert.throws(() => agent.tick(0), /freed/);
  assert.throws(() => agent.set(brain.slot("noise"), 1), /freed/);
});

test("an agent gives its recording, even inside its own tick, until it is told to stop", () => {
  const sizes = [];
  const agent = bareBrain((host, own) => {
    sizes.push(own.recording().length);
    assert.throws(() => own.record(1), /its own tick/);
    return "running";
  }).agent(null);
  assert.throws(() => agent.recording(), /not recording/);
  for (const wrong of [[-1], [NaN], ["1"], [1, 8], [1, -1]]) assert.throws(() => agent.record(...wrong), RangeError);
  agent.record(10);
  agent.tick(0);
  assert.match(Buffer.from(agent.recording()).toString(), /^mazekit recording\n/);
  assert.ok(sizes[0] < agent.recording().length);
  agent.record(0);
  assert.throws(() => agent.recording(), /not recording/);
});
