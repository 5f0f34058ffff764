// Pages that the tools write, opened from disk.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { launch, run, scratch, source } from "./support.js";

export const markup = "</script><img src=x onerror=alert(1)>";
export const browser = await launch();

/** A copy of the Pac-Man sample. */
export const folder = scratch();
cpSync(join(source, "samples/pacman"), folder, { recursive: true });

export const read = (name) => readFileSync(join(folder, name), "utf8");

export function write(name, content) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content, null, 1));
}

/** Gives what the tool printed. The test fails unless it exits with `status`. */
export function tool(line, { status = 0, more = [] } = {}) {
  let ended;
  try {
    ended = { status: 0, stdout: run(folder, ...line.split(" "), ...more) };
  } catch (error) {
    ended = error;
  }
  assert.equal(ended.status, status, ended.stderr);
  return ended.stdout;
}

/** The test fails if the page throws, opens a dialog or asks for anything that is not in the folder. */
export async function open(t, name, viewport = { width: 1366, height: 650 }) {
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(10_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  page.on("request", (request) => /^file:.*\.html/.test(request.url()) || faults.push(request.url()));
  t.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  await page.goto(pathToFileURL(join(folder, name)).href);
  return page;
}

/** Whether all of it is in the window, and in the scrolling frame that it may be in. */
export const isInView = (locator) =>
  locator.evaluate((element) => {
    const box = element.getBoundingClientRect();
    const window = new DOMRect(0, 0, innerWidth, innerHeight);
    return [window, element.closest(".frame")?.getBoundingClientRect() ?? window].every(
      ({ left, right, top, bottom }) =>
        box.left >= left && box.right <= right && box.top >= top && box.bottom <= bottom,
    );
  });

/** 301 nodes, of which only the last plan ever runs. */
function largeTree() {
  const many = (length, make) => Array.from({ length }, (_, i) => make(i));
  const when = (value) => [{ type: "Condition", properties: [{ name: "Expression", value }] }];
  const plan = (i) => ({
    type: "Selector",
    label: i === 19 ? markup : `Plan ${i}`,
    decorators: when(i === 19 ? "distance >= 0" : `distance < -${i + 1}`),
    childNodes: many(14, () => ({ type: "Chase" })),
  });
  return { type: "Selector", childNodes: many(20, plan) };
}

write("brains/trees/large.json", largeTree());
write("brains/boss.fsm.json", {
  inputs: ["distance", "lives"],
  initial: "Alive",
  any: [{ to: "Smug", when: "lives > 99" }],
  states: {
    Alive: {
      initial: "Roam",
      states: {
        Roam: { tree: "trees/large.json", transitions: [{ to: "Rush", when: "distance < 4" }] },
        Rush: { tree: "trees/large.json", transitions: [{ to: "Roam", when: "distance > 8" }] },
      },
    },
    Smug: {},
  },
});
