import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { bin, scratch } from "./support.js";

const projects = scratch();

export const types = {
  types: { key: { type: "string", pattern: "[a-z]+" } },
  nodes: [
    { name: "Selector", icon: "question", isComposite: true },
    { name: "Sequence", icon: "arrow-right", isComposite: true },
    {
      name: "Action",
      isAbstract: true,
      color: "#008000",
      properties: [{ name: "Speed", type: "number", default: 1, max: 9 }],
    },
    { name: "Walk", base: "Action", icon: "person-walking", description: "At {{ Speed }} m/s" },
    {
      name: "Shoot",
      base: "Action",
      icon: "no-such-icon",
      properties: [
        { name: "Mode", type: "enum", values: ["Single", "Burst"], default: "Single" },
        { name: "Loud", type: "bool", default: true },
      ],
    },
    { name: "SubTree", properties: [{ name: "Tree", type: "string" }] },
  ],
  decorators: [
    { name: "Knows", icon: "thumbs-o-up", properties: [{ name: "Key", type: "key" }] },
    { name: "Invert", icon: "github" },
  ],
  services: [{ name: "Look" }],
};

export const walker = { type: "Selector", name: "rootNode", childNodes: [{ type: "Walk" }] };

/** As owl-bt writes a tree. */
export const saved = (tree) => JSON.stringify(tree, null, "\t");

/** A folder with `types` as its project, `walker` as its tree.json, and any other files, as text or as values. */
export function project(files = {}) {
  const folder = join(mkdtempSync(join(projects, "game-")), "ai");
  const path = (name) => join(folder, name);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(".draft"), typeof content === "string" ? content : saved(content));
    renameSync(path(".draft"), path(name));
  };
  for (const file of Object.entries({ "owl-bt.json": types, "tree.json": walker, ...files })) write(...file);
  return { folder, path, write, read: (name = "tree.json") => readFileSync(path(name), "utf8") };
}

/** Runs a tool in the project's folder until the test ends, or its `stop()`, and gives the address that it prints. */
export async function start(t, { folder }, args, { tool = "mazekit-edit", env = {} } = {}) {
  const options = { cwd: folder, env: { ...process.env, HOME: folder, ...env }, stdio: ["ignore", "pipe", "inherit"] };
  const child = spawn(join(bin, tool), args, options);
  const ended = once(child, "exit");
  const stop = () => child.kill() && ended;
  t.after(stop);
  for await (const line of createInterface({ input: child.stdout })) return Object.assign(new URL(line), { stop });
  throw new Error(`${tool} printed no address`);
}

/** The editor, on a free port and with no browser. */
export const serve = (t, files, ...args) => start(t, files, ["--no-open", "--port", "0", ...args]);
