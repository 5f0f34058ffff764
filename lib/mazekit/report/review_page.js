// Sizes each level's pictures, and lets its slider or a drag uncover the level as it was.
for (const pictures of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".pictures"))) {
  const { width, height } = /** @type {SVGSVGElement} */ (pictures.querySelector("svg")).viewBox.baseVal;
  pictures.style.setProperty("--shape", String(width / height));

  const slider = pictures.closest(".slider")?.querySelector("input");
  if (!slider) continue;
  const show = () => pictures.style.setProperty("--split", `${slider.value}%`);
  /** @param {PointerEvent} event */
  const drag = (event) => {
    if (event.buttons !== 1) return;
    const box = pictures.getBoundingClientRect();
    slider.valueAsNumber = (100 * (event.clientX - box.left)) / box.width;
    show();
  };
  slider.addEventListener("input", show);
  pictures.addEventListener("pointerdown", drag);
  pictures.addEventListener("pointermove", drag);
}
