import { Project } from "./project.js";

/** The brain that the bindings' own tests use, and the same with one label and one name changed. */
export function compileGuard() {
  const project = new Project({
    nodes: [
      { name: "Selector", isComposite: true },
      { name: "Move", properties: [{ name: "Speed", type: "number", default: 1 },
        { name: "Gait", type: "string", default: "lämp" }, { name: "Loud", type: "bool", default: false }] },
      { name: "Run", base: "Move", properties: [{ name: "Speed", default: 5 }] },
    ],
    decorators: [{ name: "Awake" }],
    services: [{ name: "Listen" }],
  });
  const compile = (name, label) => {
    project.write("walk.json", { type: "Selector", decorators: [{ type: "Awake" }], services: [{ type: "Listen" }],
      params: { Pace: 1 },
      childNodes: [{ type: "Move", label, properties: { Speed: "{{ Pace }}" } }, { type: "Run" }] });
    return project.compile(name, {
      set: { [`is_${label}`]: "true" }, inputs: ["noise"], events: ["hit"],
      params: { Heeds: "loud" }, initial: "Patrol", states: {
        Patrol: { tree: "walk.json", transitions: [{ to: "Alarm", when: "noise == Heeds || hit" }] }, Alarm: {} } });
  };
  return { project, guard: compile("guard.fsm.json", "Stroll"), changed: compile("changed.fsm.json", "Amble") };
}
