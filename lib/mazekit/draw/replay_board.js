// The stage of a replay's page: the game's board. Its data is from replay_data.cpp.
/* global add, byId, data, lastTick, Player, reveal */
"use strict";

/**
 * @typedef {[x: number, y: number, look: number, thought: number, askedAt: number, choice: number | null]} Sprite
 *   In quarter tiles.
 * @typedef {[x: number, y: number]} Place In tiles.
 * @typedef {{from: Place, step: Place, way: string, aim: Place | null}} Choice
 * @typedef {[score: number, lives: number, tilesCleared: number, sprites: Sprite[]]} Frame
 * @typedef {{tick: number, killer: number | null}} Death
 * @typedef {Omit<Data, "frames"> & {width: number, height: number, tileSize: number, outcome: string | null,
 *   cleared: number[], pieces: [tile: number, look: number][], deaths: Death[], choices: Choice[],
 *   colours: string[], frames: Frame[]}} Game
 */
const game = /** @type {Game} */ (data);

/** @param {number} tick */
const killerAt = (tick) => game.deaths.find((death) => death.tick === tick)?.killer ?? null;

/** @param {Sprite} sprite */
const choiceOf = ([, , , , , choice]) => (choice === null ? null : game.choices[choice]);

/** @param {Place} place */
const isOnBoard = ([x, y]) => x >= 0 && y >= 0 && x < game.width && y < game.height;

/** @param {Choice} choice */
function choiceText({ from, way, aim }) {
  const aiming = aim ? `, aiming at (${aim.join(", ")})${isOnBoard(aim) ? "" : ", which is off the board"}` : "";
  return `At (${from.join(", ")}) it chose ${way}${aiming}.`;
}

/** One actor's choice, in its colour: a square on the tile that it aims at, a line there, and an arrow for its way. */
class Intent {
  /** @param {Element} group */
  constructor(group) {
    const side = game.tileSize;
    this.group = group;
    this.sight = add(group, "path", { class: "sight" });
    this.aim = add(group, "rect", { class: "aim", x: -side / 2, y: -side / 2, width: side, height: side, rx: 3 });
    this.way = add(group, "path", { class: "way", d: "M0 -2h38v-6l13 8l-13 8v-6h-38z" });
  }

  /** @type {(sprite: Sprite, isChosen: boolean) => void} */
  draw(sprite, isChosen) {
    const choice = choiceOf(sprite);
    this.group.setAttribute("display", choice ? "inline" : "none");
    if (!choice) return;
    const { from, step, aim } = choice;
    const pixels = (/** @type {number[]} */ place) => place.map((each) => each * game.tileSize).join(" ");
    const end = aim && Intent.#withinFrame(from, aim);
    const angle = (Math.atan2(step[1], step[0]) * 180) / Math.PI;
    this.group.setAttribute("color", game.colours[sprite[2]]);
    this.group.classList.toggle("followed", isChosen);
    this.way.setAttribute("transform", `translate(${pixels(from)}) rotate(${angle})`);
    this.sight.setAttribute("d", end ? `M${pixels(from)}L${pixels(end)}` : "");
    this.aim.setAttribute("display", end ? "inline" : "none");
    this.aim.setAttribute("transform", `translate(${pixels(end ?? from)})`);
    this.aim.classList.toggle("beyond", aim !== null && !isOnBoard(aim));
  }

  /** @type {(from: Place, aim: Place) => number[]} The aim, or where the line to it leaves the board. */
  static #withinFrame(from, aim) {
    const shares = [game.width, game.height].map((tiles, i) => {
      const edge = Math.min(Math.max(aim[i], -0.5), tiles - 0.5);
      return edge === aim[i] ? 1 : (edge - from[i]) / (aim[i] - from[i]);
    });
    return from.map((start, i) => start + (aim[i] - start) * Math.min(...shares));
  }
}

/** The level, and the actors on it with their numbers and headings. */
class Board {
  #cleared = 0;

  /** @param {Player} player */
  constructor(player) {
    this.deaths = game.deaths.map((death) => Board.#deathButton(death, player));
    const layer = /** @type {Element} */ (document.querySelector(".pieces"));
    this.pieces = new Map(
      game.pieces.map(([tile, look]) => {
        const [x, y] = [tile % game.width, Math.floor(tile / game.width)].map((place) => place * game.tileSize);
        return [tile, add(layer, "use", { x, y, href: `#look${look}` })];
      }),
    );
    this.intents = game.actors.map(() => new Intent(add(layer, "g", { class: "intent" })));
    this.sprites = game.actors.map(({ name }, actor) => {
      const group = add(layer, "g", { class: "sprite", id: `sprite${actor}` });
      group.onpointerdown = () => player.choose(actor); // a moving sprite is gone before a click is over
      add(group, "title", {}, name);
      add(group, "circle", { class: "ring", r: 13 });
      const [body, heading] = [add(group, "use"), add(group, "path", { class: "heading", d: "M11 -4l6 4l-6 4z" })];
      if (actor > 0) add(group, "text", { x: 12, y: -8 }, String(actor));
      return { group, body, heading };
    });
    // The chosen one is drawn again over the others, which may be on its tile.
    this.front = add(layer, "use", { "pointer-events": "none" });
  }

  /** @type {(death: Death, player: Player) => HTMLElement} With no known killer, the tick before shows the cause. */
  static #deathButton({ tick, killer }, player) {
    const by = killer === null ? "" : ` by ${game.actors[killer].name}`;
    const button = add(byId("deaths"), "button", {}, `Killed${by} at tick ${tick}`);
    button.onclick = () => (killer === null ? player.jump(tick - 1) : player.jump(tick, killer));
    return button;
  }

  millisecondsAfter() {
    return 45;
  }

  /** @type {Stage["thoughtAt"]} */
  thoughtAt(tick, actor) {
    return game.thoughts[game.frames[tick - game.first][3][actor][3]];
  }

  /** @type {Stage["draw"]} */
  draw(tick, chosen) {
    const [, , cleared, sprites] = game.frames[tick - game.first];
    this.#tell(tick, chosen);
    while (this.#cleared < cleared) this.pieces.get(game.cleared[this.#cleared++])?.setAttribute("display", "none");
    while (this.#cleared > cleared) this.pieces.get(game.cleared[--this.#cleared])?.removeAttribute("display");
    // Past the middle of a tunnel's seam, an actor is drawn coming in at the other side.
    const place = (/** @type {number} */ quarters, /** @type {number} */ tiles) =>
      ((((quarters + 2) % (4 * tiles)) - 2) * game.tileSize) / 4;
    sprites.forEach(([x, y, look], actor) => {
      const { group, body, heading } = this.sprites[actor];
      const angle = Board.#heading(tick, actor);
      group.setAttribute("transform", `translate(${place(x, game.width)} ${place(y, game.height)})`);
      group.classList.toggle("chosen", actor === chosen);
      group.classList.toggle("killer", actor === killerAt(tick));
      this.intents[actor].draw(sprites[actor], actor === chosen);
      body.setAttribute("href", `#look${look}`);
      heading.setAttribute("transform", angle === undefined || actor === 0 ? "scale(0)" : `rotate(${angle})`);
    });
    this.front.setAttribute("href", `#sprite${chosen}`);
    reveal(this.sprites[chosen].group);
  }

  /** @type {(tick: number, chosen: number) => void} */
  #tell(tick, chosen) {
    const [score, lives, , sprites] = game.frames[tick - game.first];
    const ending = tick === lastTick() && game.outcome ? ` · ${game.outcome}` : "";
    byId("status").textContent = `tick ${tick} · score ${score} · lives ${lives}${ending}`;
    this.deaths.forEach((button, i) => (button.ariaPressed = String(game.deaths[i].tick === tick)));

    const [{ brain }, askedAt] = [game.actors[chosen], sprites[chosen][4]];
    const unasked = brain === null ? "This brain is the game's own code, with no tree." : "Not asked yet.";
    const decided = askedAt === tick ? "It decided on this tick." : `It last decided at tick ${askedAt}.`;
    byId("kill").textContent = killerAt(tick) === chosen ? "It kills the player." : "";
    byId("asked").textContent = this.thoughtAt(tick, chosen) ? decided : unasked;
    const choice = choiceOf(sprites[chosen]);
    byId("choice").hidden = game.choices.length === 0;
    byId("choice").textContent = choice ? choiceText(choice) : "";
  }

  /** @type {(tick: number, actor: number) => number | undefined} Of its last step, in degrees, if it moved lately. */
  static #heading(tick, actor) {
    const [ticksRemembered, longestStep] = [12, 4];
    const index = tick - game.first;
    const [x, y] = game.frames[index][3][actor];
    for (let earlier = index - 1; earlier >= Math.max(index - ticksRemembered, 0); --earlier) {
      const [fromX, fromY] = game.frames[earlier][3][actor];
      const distance = Math.hypot(x - fromX, y - fromY);
      if (distance > longestStep) return undefined;
      if (distance > 0) return (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
    }
    return undefined;
  }
}

new Player((player) => new Board(player));
