// The stage of a recording's page: its timeline, machine and blackboard. Its data is from recording_data.cpp.
/* global add, byId, data, followFile, isCopy, lastTick, Player, reveal */
"use strict";

/**
 * @typedef {[seconds: number, thought: number, leaf: string]} Moment
 * @typedef {[tick: number, text: string]} Dated
 * @typedef {Omit<Data, "frames"> & {frames: Moment[], transitions: Dated[], departure: Dated | null, notes: string[],
 *   blackboard: [name: string, values: Dated[]][], command: string[], drawings: string,
 *   isFollowed: boolean}} Recording
 */
const recording = /** @type {Recording} */ (data);

/** @type {(list: Dated[], tick: number) => number} The place of the last that is at or before the tick, or -1. */
const latestAt = (list, tick) => list.findLastIndex(([since]) => since <= tick);

/** @type {(tick: number, of?: Recording) => number | undefined} */
const secondsAt = (tick, of = recording) => of.frames[tick - of.first]?.[0];

/** @type {(frame: Moment) => Thought} */
const thoughtOf = ([, thought]) => /** @type {Thought} */ (recording.thoughts[thought]);

/** A row of bands for each depth of states, and one for the leaves, with a cursor across them. */
class Bands {
  #element = byId("bands");

  /** @param {Player} player */
  constructor(player) {
    const seek = (/** @type {PointerEvent} */ { buttons, clientX }) => {
      const { left, width } = this.#element.getBoundingClientRect();
      if (buttons === 1) player.jump(recording.first + ((clientX - left) / width) * recording.frames.length);
    };
    this.#element.onpointerdown = this.#element.onpointermove = seek;
  }

  /** @param {number} ticks */
  static #share(ticks) {
    return `${(100 * ticks) / recording.frames.length}%`;
  }

  rebuild() {
    const [states] = recording.states;
    /** @type {Map<string, string[]>} From the outside in. */
    const paths = new Map();
    for (const [name, parent] of states)
      paths.set(name, [...(parent === null ? [] : (paths.get(states[parent][0]) ?? [])), name]);
    const active = recording.frames.map((frame) => paths.get(thoughtOf(frame).state) ?? []);
    const deepest = active.reduce((most, path) => Math.max(most, path.length), 0);
    const names = [...paths.keys()];

    this.#element.replaceChildren();
    for (let depth = 0; depth < deepest; ++depth) {
      const row = active.map((path) => path[depth]);
      this.#addRow("states", row, (name) => `--hue: ${220 + 137.5 * names.indexOf(name)}`);
    }
    const leaves = recording.frames.map(([, , leaf]) => leaf);
    if (leaves.some(Boolean)) this.#addRow("leaves", leaves, () => "");
    if (recording.departure?.[0] === lastTick()) this.#addLine("departed", recording.departure[0]);
    this.cursor = this.#addLine("cursor", recording.first);
  }

  /** @type {(kind: string, names: string[], styleOf: (name: string) => string) => void} One name for each tick. */
  #addRow(kind, names, styleOf) {
    const row = add(this.#element, "div", { class: kind });
    const narrowest = names.length / 2000; // about a pixel: where they flicker, no more are drawn than can be seen
    for (let start = 0, end = 1, covered = 0; start < names.length; ++end) {
      if (end < names.length && names[end] === names[start]) continue;
      if (names[start] && end >= covered) {
        const title = `${names[start]}: ticks ${recording.first + start} to ${recording.first + end - 1}`;
        const style = `left: ${Bands.#share(start)}; width: ${Bands.#share(end - start)}; ${styleOf(names[start])}`;
        add(row, "span", { title, style }, names[start]);
        covered = Math.max(end, start + narrowest);
      }
      start = end;
    }
  }

  /** @type {(kind: string, tick: number) => HTMLElement} */
  #addLine(kind, tick) {
    return add(this.#element, "i", { class: kind, style: `left: ${Bands.#share(tick - recording.first)}` });
  }

  /** @param {number} tick */
  draw(tick) {
    this.cursor?.style.setProperty("left", Bands.#share(tick - recording.first + 0.5));
  }
}

/** The list of transitions, and the buttons that step through it. */
class Transitions {
  #list = /** @type {HTMLSelectElement} */ (byId("transitions"));
  #earlier = /** @type {HTMLButtonElement} */ (byId("earlier"));
  #later = /** @type {HTMLButtonElement} */ (byId("later"));

  /** @param {Player} player */
  constructor(player) {
    const jumpTo = (/** @type {number} */ index) => player.jump(recording.transitions[index]?.[0] ?? recording.first);
    this.#earlier.onclick = () => jumpTo(latestAt(recording.transitions, player.tick - 1));
    this.#later.onclick = () => jumpTo(latestAt(recording.transitions, player.tick) + 1);
    this.#list.onchange = () => jumpTo(this.#list.selectedIndex - 1);
  }

  rebuild() {
    this.#list.replaceChildren(new Option(`${recording.first}: the start`));
    for (const [tick, text] of recording.transitions) this.#list.append(new Option(`${tick}: ${text}`));
    byId("jumps").hidden = recording.transitions.length === 0;
  }

  /** @param {number} tick */
  draw(tick) {
    this.#list.selectedIndex = latestAt(recording.transitions, tick) + 1;
    this.#earlier.disabled = latestAt(recording.transitions, tick - 1) < 0;
    this.#later.disabled = this.#list.selectedIndex === recording.transitions.length;
  }
}

/** Each name's value after a tick, and its last change. */
class Blackboard {
  /** @type {HTMLElement[][]} */
  #rows = [];

  /** @param {Player} player */
  constructor(player) {
    byId("values").onclick = ({ target }) => target instanceof HTMLButtonElement && player.jump(Number(target.value));
  }

  rebuild() {
    byId("values").replaceChildren();
    this.#rows = recording.blackboard.map(([name]) => {
      const row = add(byId("values"), "tr");
      add(row, "th", { scope: "row" }, name);
      const [value, change] = [add(row, "td"), add(row, "td", { class: "soft" })];
      return [row, value, add(change, "span"), add(change, "button")];
    });
  }

  /** @param {number} tick */
  draw(tick) {
    recording.blackboard.forEach(([, values], i) => {
      const [row, value, before, button] = this.#rows[i];
      const index = latestAt(values, tick);
      const [since, text] = values[index];
      row.classList.toggle("changed", index > 0 && since === tick);
      value.textContent = text;
      before.textContent = index > 0 && since === tick ? `was ${values[index - 1][1]}` : "";
      Object.assign(button, { hidden: index === 0 || since === tick, value: since, textContent: `since ${since}` });
    });
  }
}

/** @param {Thought} thought Lights the active states, and the transitions that were tried. */
function drawMachine({ state, tried }) {
  const [[states], machine] = [recording.states, byId("machine")];
  if (states.length === 0) return; // a lone tree
  const innermost = states.findIndex(([name]) => name === state);
  const active = new Set();
  for (let each = innermost; each >= 0; each = states[each][1] ?? -1) active.add(each);
  for (const part of machine.querySelectorAll("[data-id]")) {
    const id = Number(part.getAttribute("data-id"));
    const isState = part.matches(".state");
    part.setAttribute("data-result", isState ? (active.has(id) ? "active" : "") : (tried[id] ?? ""));
    part.classList.toggle("deciding", isState && id === innermost);
  }
  for (const part of machine.querySelectorAll('[data-result="taken"] > rect')) reveal(part);
  for (const part of machine.querySelectorAll(".deciding > rect")) reveal(part);
}

class Timeline {
  /** @type {Recording | null} What came while the user was at a moment that it no longer has. */
  #waiting = null;
  #lit = "";
  #player;
  #parts;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    this.#parts = [new Bands(player), new Transitions(player), new Blackboard(player)];
    byId("departure").onclick = () => player.jump(recording.departure?.[0] ?? player.tick);
    byId("copy").onclick = () => {
      getSelection()?.selectAllChildren(byId("command"));
      navigator.clipboard?.writeText(byId("command").textContent ?? "").catch(() => {}); // it stays selected
    };
    byId("newest").onclick = () => {
      player.jump(lastTick());
      if (this.#waiting) this.#take(this.#waiting, true);
    };
    this.#rebuild();
    if (recording.isFollowed) followFile((newer) => this.#take(newer, !this.#waiting && player.tick === lastTick()));
  }

  /** @type {(newer: Recording, wantsNewest: boolean) => void} */
  #take(newer, wantsNewest) {
    const { tick } = this.#player;
    this.#waiting = wantsNewest || secondsAt(tick, newer) === secondsAt(tick) ? null : newer;
    if (this.#waiting) return this.#player.show(tick);
    if (newer.drawings !== recording.drawings) {
      history.replaceState(null, "", wantsNewest ? "#" : `#tick=${tick}`);
      return location.reload();
    }
    Object.assign(recording, newer);
    this.#rebuild();
    this.#player.show(wantsNewest ? lastTick() : tick);
  }

  #rebuild() {
    for (const part of this.#parts) part.rebuild();
    byId("notes").textContent = recording.notes.join("\n");
    byId("departure").textContent = recording.departure?.[1] ?? "";
  }

  /** @type {Stage["millisecondsAfter"]} As in the game, but a long wait is cut short. */
  millisecondsAfter(tick) {
    return Math.min(Math.max(1000 * (Number(secondsAt(tick + 1)) - Number(secondsAt(tick))), 1), 500);
  }

  /** @param {number} tick */
  thoughtAt(tick) {
    return thoughtOf(recording.frames[tick - recording.first]);
  }

  /** @param {number} tick */
  draw(tick) {
    const isNewest = tick === lastTick() && !this.#waiting;
    byId("status").textContent = `tick ${tick} · ${secondsAt(tick)?.toFixed(3)} s`;
    byId("newest").hidden = !recording.isFollowed && !this.#waiting;
    byId("newest").textContent = isNewest ? "Live" : "Go live";
    byId("newest").ariaPressed = String(isNewest);
    const command = recording.command.join(String(tick));
    if (byId("command").textContent !== command) byId("command").textContent = command; // it may be selected
    byId("test").hidden = Boolean(this.#waiting);
    byId("gone").hidden = !this.#waiting;
    for (const part of this.#parts) part.draw(tick);
    const thought = this.thoughtAt(tick);
    if (this.#lit !== thought.text) drawMachine(thought);
    this.#lit = thought.text;
  }
}

if (!isCopy) new Player((player) => new Timeline(player));
