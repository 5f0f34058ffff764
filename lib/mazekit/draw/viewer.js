// Lets each `.viewer` be zoomed and dragged. Without this script, its drawings still scroll at their full size.
"use strict";

class Viewer {
  #zoom = 1;
  /** Until the user zooms, the zoom follows the frame's size. */
  #isAutomatic = true;

  /** @param {HTMLElement} element With `data-whole` it starts by showing everything, and otherwise readably. */
  constructor(element) {
    this.frame = /** @type {HTMLElement} */ (element.firstElementChild);
    this.drawings = [...element.querySelectorAll("svg")];
    const tools = Object.assign(document.createElement("div"), { className: "tools" });
    tools.append(
      this.#button("−", "Zoom out", () => this.#zoom / 1.4),
      this.#button("+", "Zoom in", () => this.#zoom * 1.4),
      this.#button("1:1", "Actual size", () => 1),
      this.#button("Fit", "Fit", () => this.#zoomToFit()),
    );
    element.append(tools);
    new ResizeObserver(() => this.#isAutomatic && this.#start("whole" in element.dataset)).observe(element);
    element.addEventListener("reveal", ({ target }) => this.#reveal(/** @type {Element} */ (target)));
    this.frame.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    this.frame.onpointermove = ({ buttons, pointerType, movementX, movementY }) => {
      if (buttons === 1 && pointerType === "mouse") this.frame.scrollBy(-movementX, -movementY);
    };
  }

  /** @type {(text: string, title: string, zoom: () => number) => HTMLElement} */
  #button(textContent, title, zoom) {
    const onclick = () => {
      this.#isAutomatic = false;
      this.#zoomTo(zoom());
    };
    return Object.assign(document.createElement("button"), { textContent, title, ariaLabel: title, onclick });
  }

  /** @param {boolean} isWhole */
  #start(isWhole) {
    if (isWhole) this.#zoomTo(this.#zoomToFit());
    const first = this.frame.querySelector(".deciding") ?? this.frame.querySelector(".item");
    if (first) this.#reveal(first);
  }

  #zoomToFit() {
    const sizes = this.drawings.filter((each) => each.checkVisibility()).map((each) => each.viewBox.baseVal);
    const { offsetWidth, offsetHeight } = this.frame;
    const tallest = parseFloat(getComputedStyle(this.frame).maxHeight) || offsetHeight;
    return Math.min(4, ...sizes.flatMap(({ width, height }) => [(offsetWidth - 2) / width, (tallest - 2) / height]));
  }

  /** @param {number} zoom The point of the frame at `x` and `y` stays where it is. */
  #zoomTo(zoom, x = this.frame.clientWidth / 2, y = this.frame.clientHeight / 2) {
    const { scrollLeft, scrollTop } = this.frame;
    const factor = Math.min(Math.max(zoom, 0.01), 4) / this.#zoom;
    this.#zoom *= factor;
    for (const each of this.drawings) each.style.width = `${each.viewBox.baseVal.width * this.#zoom}px`;
    this.frame.scrollTo((scrollLeft + x) * factor - x, (scrollTop + y) * factor - y);
  }

  /** @param {Element} part It goes to the middle unless it is in view. The page itself does not scroll. */
  #reveal(part) {
    const [box, frame] = [part.getBoundingClientRect(), this.frame.getBoundingClientRect()];
    const margin = 16;
    if (box.width > frame.width - margin) box.width = frame.width - 6 * margin; // what is too wide shows its start
    this.frame.scrollBy(
      box.left >= frame.left && box.right <= frame.right - margin ? 0 : box.x - frame.x + (box.width - frame.width) / 2,
      box.top >= frame.top && box.bottom <= frame.bottom - margin
        ? 0
        : box.y - frame.y + (box.height - frame.height) / 2,
    );
  }

  /** @param {WheelEvent} event A pinch on a touchpad comes as the wheel with Ctrl. */
  #onWheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.#isAutomatic = false;
    const { x, y } = this.frame.getBoundingClientRect();
    this.#zoomTo(this.#zoom * Math.exp(-Math.min(Math.max(event.deltaY, -25), 25) / 120), event.x - x, event.y - y);
  }
}

for (const element of document.querySelectorAll(".viewer")) new Viewer(/** @type {HTMLElement} */ (element));
