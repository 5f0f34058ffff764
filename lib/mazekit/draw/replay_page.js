// Plays the data that replay_page.cpp puts in the page. It knows no rules: each tick is stored.
"use strict";

/**
 * @typedef {[x: number, y: number, look: number, thought: number, askedAt: number]} Sprite
 * @typedef {[score: number, lives: number, tilesCleared: number, sprites: Sprite[]]} Frame
 * @typedef {{state: string, text: string, results: Record<string, string>}} Thought
 * @typedef {{name: string, brain: number | null, states: string[]}} Actor
 * @type {{first: number, width: number, height: number, tileSize: number, outcome: string | null, actor: number,
 *   pieces: [tile: number, look: number][], cleared: number[],
 *   actors: Actor[], thoughts: (Thought | null)[], frames: Frame[]}}
 */
const data = JSON.parse(byId("data").textContent ?? "");
const millisecondsATick = 45;

const scrub = /** @type {HTMLInputElement} */ (byId("scrub"));
const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
const chosen = /** @type {HTMLSelectElement} */ (byId("actor"));
const pieces = /** @type {Element} */ (document.querySelector(".pieces"));

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {Element} element
 * @param {Record<string, string | number>} attributes
 */
function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function addPiece(tag, attributes) {
  return pieces.appendChild(set(document.createElementNS(pieces.namespaceURI, tag), attributes));
}

/**
 * @param {string} tag
 * @param {string} text
 */
function withText(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

const onTiles = new Map(
  data.pieces.map(([tile, look]) => {
    const [x, y] = [tile % data.width, Math.floor(tile / data.width)].map((place) => place * data.tileSize);
    return [tile, addPiece("use", { x, y, href: `#look${look}` })];
  }),
);
const ring = addPiece("circle", { r: 13, fill: "none", stroke: "#fff", "stroke-dasharray": "3 3" });
const sprites = data.actors.map(() => addPiece("use", {}));
let hidden = 0;
let animation = 0;

/** @param {Frame} frame */
function drawBoard([, , cleared, actors]) {
  while (hidden < cleared) onTiles.get(data.cleared[hidden++])?.setAttribute("display", "none");
  while (hidden > cleared) onTiles.get(data.cleared[--hidden])?.removeAttribute("display");
  actors.forEach(([x, y, look], actor) => {
    // Past the middle of a tunnel's seam, an actor is drawn coming in at the other side.
    const place = (/** @type {number} */ quarters, /** @type {number} */ tiles) =>
      ((((quarters + 2) % (4 * tiles)) - 2) * data.tileSize) / 4;
    const transform = `translate(${place(x, data.width)} ${place(y, data.height)})`;
    set(sprites[actor], { transform, href: `#look${look}` });
    if (actor === chosen.selectedIndex) set(ring, { transform });
  });
}

/**
 * Shows the trees that the thought went through, or all of the brain's if it went through none.
 * @param {Actor} actor
 * @param {Thought | null} thought
 */
function drawTrees({ brain }, thought) {
  const results = thought?.results ?? {};
  for (const figure of byId("trees").querySelectorAll("figure")) {
    const isOwn = figure.dataset.brain === String(brain);
    const items = isOwn ? [.../** @type {NodeListOf<SVGElement>} */ (figure.querySelectorAll(".item"))] : [];
    for (const item of items) {
      const result = results[item.dataset.id ?? ""];
      if (result) item.dataset.result = result;
      else delete item.dataset.result;
    }
    figure.hidden = !isOwn || (thought !== null && !items.some((item) => item.dataset.result));
  }
}

/** @param {Sprite} sprite */
function drawMind([, , , index, askedAt]) {
  const actor = data.actors[chosen.selectedIndex];
  const thought = data.thoughts[index];
  const unasked = actor.brain === null ? "This brain is code, with no tree." : "Not asked yet.";
  byId("asked").textContent = thought ? `Last asked at tick ${askedAt}` : unasked;
  byId("thought").textContent = thought?.text ?? "";
  byId("states").replaceChildren(
    ...actor.states.map((state) => set(withText("span", state), { class: state === thought?.state ? "now" : "" })),
  );
  drawTrees(actor, thought);
}

/** @param {number} tick */
function show(tick) {
  scrub.valueAsNumber = tick;
  const index = scrub.valueAsNumber - data.first;
  const frame = data.frames[index];
  const ending = index === data.frames.length - 1 && data.outcome ? ` · ${data.outcome}` : "";
  byId("status").textContent = `tick ${scrub.value} · score ${frame[0]} · lives ${frame[1]}${ending}`;
  drawBoard(frame);
  drawMind(frame[3][chosen.selectedIndex]);
}

function pause() {
  cancelAnimationFrame(animation);
  animation = 0;
  byId("play").textContent = "Play";
}

function play() {
  let tick = scrub.value === scrub.max ? data.first : scrub.valueAsNumber;
  let last = performance.now();
  byId("play").textContent = "Pause";
  animation = requestAnimationFrame(function advance(now) {
    tick += (Math.max(now - last, 0) * Number(speed.value)) / millisecondsATick;
    last = now;
    show(Math.floor(tick));
    if (scrub.value === scrub.max) pause();
    else animation = requestAnimationFrame(advance);
  });
}

/** @param {number} tick */
function jump(tick) {
  pause();
  show(tick);
}

set(scrub, { min: data.first, max: data.first + data.frames.length - 1 });
chosen.append(...data.actors.map((actor) => withText("option", actor.name)));
chosen.selectedIndex = data.actor;
data.frames.forEach(([, lives], index) => {
  if (index === 0 || lives === data.frames[index - 1][1]) return;
  // By the end of a death's own tick everybody is placed anew, so the one before it shows what happened.
  const button = byId("deaths").appendChild(withText("button", `Death at tick ${data.first + index}`));
  button.onclick = () => jump(data.first + index - 1);
});
byId("play").onclick = () => (animation ? pause() : play());
byId("back").onclick = () => jump(scrub.valueAsNumber - 1);
byId("on").onclick = () => jump(scrub.valueAsNumber + 1);
scrub.oninput = () => jump(scrub.valueAsNumber);
chosen.onchange = () => show(scrub.valueAsNumber);
show(data.first);
