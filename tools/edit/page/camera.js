/** @import {Rectangle} from "./types.js" */

const [leastScale, mostScale, leastReadableScale] = [0.005, 2.5, 0.7];
const margin = 40;

/** Pans and zooms `world` inside `frame`. Rectangles are in the world's pixels. */
export class Camera {
  #x = 0;
  #y = 0;
  #scale = 1;

  /**
   * @param {HTMLElement} frame
   * @param {HTMLElement} world
   * @param {HTMLElement} readout It shows the zoom.
   */
  constructor(frame, world, readout) {
    this.frame = frame;
    this.world = world;
    this.readout = readout;
    frame.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    frame.onpointerdown = (event) => {
      const isOnItem = /** @type {Element} */ (event.target).closest(".row");
      if (event.button === 1 || (event.button === 0 && !isOnItem)) frame.setPointerCapture(event.pointerId);
    };
    frame.onpointermove = (event) => {
      if (frame.hasPointerCapture(event.pointerId)) this.pan(event.movementX, event.movementY);
    };
  }

  /** @type {(x: number, y: number) => void} By pixels of the screen. */
  pan(x, y) {
    this.#x += x;
    this.#y += y;
    this.world.style.transform = `translate(${Math.round(this.#x)}px, ${Math.round(this.#y)}px) scale(${this.#scale})`;
    this.readout.textContent = `${Math.ceil(this.#scale * 100)}%`;
  }

  /** @param {number} distance How far right the content moved in the world, to be made up for. */
  follow(distance) {
    this.pan(-distance * this.#scale, 0);
  }

  /** @param {number} factor The point of the frame at `x` and `y` stays where it is. */
  zoom(factor, x = this.frame.clientWidth / 2, y = this.frame.clientHeight / 2) {
    const allowed = Math.min(Math.max(this.#scale * factor, leastScale), mostScale) / this.#scale;
    this.#scale *= allowed;
    this.pan((x - this.#x) * (1 - allowed), (y - this.#y) * (1 - allowed));
  }

  resetZoom() {
    this.zoom(1 / this.#scale);
  }

  /** @param {{width: number, height: number}} size The whole world's. */
  fit({ width, height }) {
    const { clientWidth, clientHeight } = this.frame;
    this.#scale = Math.max(Math.min(1, clientWidth / width, (clientHeight - 2 * margin) / height), leastScale);
    this.pan((clientWidth - width * this.#scale) / 2 - this.#x, margin - this.#y);
  }

  /**
   * Shows the whole world if it can then be read, and otherwise what is around `start`.
   * @param {{width: number, height: number}} size
   * @param {Rectangle} start
   */
  open(size, start) {
    this.fit(size);
    if (this.#scale >= leastReadableScale) return;
    this.#scale = leastReadableScale;
    this.pan(this.frame.clientWidth / 2 - (start.x + start.width / 2) * this.#scale - this.#x, 0);
  }

  /** @param {Rectangle} rectangle It is brought into the frame by the shortest way. */
  reveal({ x, y, width, height }) {
    /** @type {(start: number, length: number, room: number) => number} */
    const shortfall = (start, length, room) => Math.max(margin - start, Math.min(0, room - margin - start - length));
    this.pan(
      shortfall(this.#x + x * this.#scale, width * this.#scale, this.frame.clientWidth),
      shortfall(this.#y + y * this.#scale, height * this.#scale, this.frame.clientHeight),
    );
  }

  /** @param {WheelEvent} event A pinch on a touchpad comes as the wheel with Ctrl. */
  #onWheel(event) {
    event.preventDefault();
    if (!event.ctrlKey && !event.metaKey) return this.pan(-event.deltaX, -event.deltaY);
    const { left, top } = this.frame.getBoundingClientRect();
    const amount = Math.min(Math.max(event.deltaY, -25), 25);
    this.zoom(Math.exp(-amount / 120), event.clientX - left, event.clientY - top);
  }
}
