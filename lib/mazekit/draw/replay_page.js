// Plays the data that replay_page.cpp puts in the page. It knows no rules: each tick is stored.
// The next script gives it a stage: replay_board.js for a replay, and replay_timeline.js for a recording.
/* exported Player */
"use strict";

/**
 * @typedef {object} Thought One tick of one brain.
 * @property {string} state
 * @property {string} text
 * @property {Record<string, string>} results Of the trees' items, by id.
 * @property {number | null} last The last of those to start.
 * @property {Record<string, string>} tried Of the machine's transitions, by id.
 *
 * @typedef {object} Stage What happened around the brains.
 * @property {(tick: number, chosen: number) => void} draw
 * @property {(tick: number, actor: number) => Thought | null} thoughtAt
 * @property {(tick: number) => number} millisecondsAfter Until the next tick, when playing.
 *
 * @typedef {{name: string, brainName: string, brain: number | null}} Actor
 * @typedef {{first: number, start: number, actor: number, actors: Actor[], thoughts: (Thought | null)[],
 *   states: [name: string, parent: number | null][][], frames: unknown[]}} Data
 * @type {Data}
 */
const data = JSON.parse(byId("data").textContent ?? "");

const lastTick = () => data.first + data.frames.length - 1;

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {(parent: Element, tag: string, attributes?: Record<string, unknown>, text?: string) => HTMLElement} */
function add(parent, tag, attributes = {}, text = "") {
  const element = parent.appendChild(document.createElementNS(parent.namespaceURI, tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return /** @type {HTMLElement} */ (element);
}

/** @param {Element} element Asks viewer.js to bring it into view. */
const reveal = (element) => element.dispatchEvent(new Event("reveal", { bubbles: true }));

/** What the chosen actor last decided, as `why` gives it: its states, its reasons and its lit trees. */
class Mind {
  #figures = [...byId("trees").querySelectorAll("figure")];
  #shown = "";

  /** @type {(chosen: number, thought: Thought | null) => void} */
  draw(chosen, thought) {
    const wanted = JSON.stringify([chosen, thought]);
    if (this.#shown === wanted) return; // and so it stays where the user has scrolled it
    this.#shown = wanted;
    const { brain } = data.actors[chosen];
    byId("thought").textContent = thought?.text ?? "";
    byId("thought").scrollTop = byId("thought").scrollHeight; // the decision is at the end
    this.#drawStates(brain, thought);
    this.#drawTrees(brain, thought);
  }

  /** @type {(brain: number | null, thought: Thought | null) => void} Each state stands inside its parent. */
  #drawStates(brain, thought) {
    byId("states").replaceChildren();
    /** @type {HTMLElement[]} */
    const drawn = [];
    for (const [name, parent] of brain === null ? [] : data.states[brain]) {
      const within = parent === null ? byId("states") : drawn[parent];
      drawn.push(add(within, "span", { class: name === thought?.state ? "state now" : "state" }, name));
    }
  }

  /** @type {(brain: number | null, thought: Thought | null) => void} Those that it went through; at first, all. */
  #drawTrees(brain, thought) {
    for (const figure of this.#figures) {
      const isOwn = figure.dataset.brain === String(brain);
      for (const item of figure.querySelectorAll(".item")) {
        const id = Number(item.getAttribute("data-id"));
        if (isOwn && thought && id in thought.results) item.setAttribute("data-result", thought.results[id]);
        else item.removeAttribute("data-result");
        item.classList.toggle("deciding", isOwn && id === thought?.last);
      }
      figure.hidden = !isOwn || Boolean(thought && !figure.querySelector("[data-result]"));
    }
    byId("no-tree").hidden = !thought || this.#figures.some((figure) => !figure.hidden);
    const first = byId("trees").querySelector(".deciding") ?? byId("trees").querySelector("figure:not([hidden]) .item");
    if (first) reveal(first);
  }
}

/** The tick and the actor. The controls only show them, and the address keeps them for Back, F5 and links. */
class Player {
  #tick = data.first;
  #actor = data.actor;
  #animation = 0;
  #addressTimer = 0;
  #stage;
  #mind = new Mind();
  #scrub = /** @type {HTMLInputElement} */ (byId("scrub"));
  #list = /** @type {HTMLSelectElement} */ (byId("actor"));

  /** @param {(player: Player) => Stage} makeStage */
  constructor(makeStage) {
    this.#stage = makeStage(this);
    for (const { name, brainName } of data.actors) add(this.#list, "option", {}, `${name}: ${brainName}`);
    byId("play").onclick = () => (this.#animation ? this.jump(this.#tick) : this.#play());
    byId("back").onclick = () => this.jump(this.#tick - 1);
    byId("on").onclick = () => this.jump(this.#tick + 1);
    this.#scrub.oninput = () => this.jump(this.#scrub.valueAsNumber);
    this.#list.onchange = () => this.choose(this.#list.selectedIndex);
    window.onhashchange = () => this.#followAddress();
    this.#followAddress();
  }

  get tick() {
    return this.#tick;
  }

  /** @type {(tick: number, actor?: number) => void} */
  show(tick, actor = this.#actor) {
    Object.assign(this.#scrub, { min: data.first, max: lastTick() });
    this.#scrub.valueAsNumber = this.#tick = Math.min(Math.max(Math.floor(tick), data.first), lastTick());
    this.#list.selectedIndex = this.#actor = actor;
    this.#stage.draw(this.#tick, actor);
    this.#mind.draw(actor, this.#stage.thoughtAt(this.#tick, actor));
  }

  /** @param {number} actor */
  choose(actor) {
    this.show(this.#tick, actor);
    this.#noteInAddress();
  }

  /** @type {(tick: number, actor?: number) => void} It also pauses. */
  jump(tick, actor) {
    cancelAnimationFrame(this.#animation);
    this.#animation = 0;
    byId("play").textContent = "Play";
    this.show(tick, actor);
    this.#noteInAddress();
  }

  #followAddress() {
    const address = new URLSearchParams(location.hash.slice(1));
    const actor = Number(address.get("actor") ?? data.actor);
    const tick = Number(address.get("tick") ?? data.start);
    this.show(Number.isNaN(tick) ? data.start : tick, actor in data.actors ? actor : data.actor);
  }

  /** After a pause, since browsers limit how often an address may change. A recording's last tick is "the newest". */
  #noteInAddress() {
    const note = () => {
      const isNewest = this.#tick === lastTick() && data.start === lastTick();
      history.replaceState(null, "", `#${isNewest ? "" : `tick=${this.#tick}&`}actor=${this.#actor}`);
    };
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(note, 100);
  }

  #play() {
    const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
    let [before, due] = [performance.now(), 0];
    const advance = (/** @type {number} */ now) => {
      due += Math.max(now - before, 0) * Number(speed.value);
      before = now;
      let tick = this.#tick;
      while (tick < lastTick() && due >= this.#stage.millisecondsAfter(tick))
        due -= this.#stage.millisecondsAfter(tick++);
      if (tick === lastTick()) return this.jump(tick);
      this.show(tick);
      this.#animation = requestAnimationFrame(advance);
    };
    if (this.#tick === lastTick()) this.show(data.first);
    byId("play").textContent = "Pause";
    this.#animation = requestAnimationFrame(advance);
  }
}
