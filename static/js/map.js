// Zooms and pans a simulation's maps together, and keeps the chosen robot in view.

(() => {
  const stage = /** @type {HTMLElement} */ (document.querySelector(".stage"));
  const zoomed = /** @type {HTMLInputElement} */ (document.getElementById("zoom"));
  const largestCell = 48;
  const frames = () => [...stage.querySelectorAll(".map-frame")];
  /** @param {Element} frame */
  const ground = (frame) => /** @type {SVGSVGElement} */ (frame.querySelector(".floor-ground"));
  /** Returns what takes a place on the map to its place in the window. @param {Element} frame */
  const placement = (frame) => /** @type {DOMMatrix} */ (ground(frame).getScreenCTM());
  /** @param {Event} event */
  const frameOf = (event) => /** @type {Element} */ (event.target).closest(".map-frame");

  /** @param {Element} element */
  function middle(element) {
    const box = element.getBoundingClientRect();
    return new DOMPoint(box.x + box.width / 2, box.y + box.height / 2);
  }

  /** Pans one map, and the others with it. @param {Element} frame @param {number} x @param {number} y */
  function pan(frame, x, y) {
    frame.scrollBy(x, y);
    for (const other of frames()) if (other !== frame) other.scrollTo(frame.scrollLeft, frame.scrollTop);
  }

  /** Scales the cells, and keeps in place the one at a point of the window. @param {number} factor */
  function zoom(factor, frame = frames()[0], at = middle(frame)) {
    const { width, height } = ground(frame).viewBox.baseVal;
    const held = at.matrixTransform(placement(frame).inverse());
    const cell = Math.min(placement(frame).a * factor, largestCell);
    zoomed.checked = factor > 1 || cell * width > frame.clientWidth + 1 || cell * height > frame.clientHeight + 1;
    if (zoomed.checked) stage.style.setProperty("--zoom", `${cell}px`);
    else stage.style.removeProperty("--zoom");
    const moved = held.matrixTransform(placement(frame));
    pan(frame, moved.x - at.x, moved.y - at.y);
  }

  function follow() {
    for (const frame of frames()) {
      const robot = frame.querySelector(".floor-fault circle") ?? frame.querySelector(".chosen");
      if (!robot || robot.outerHTML === followed.get(frame)) continue;
      followed.set(frame, robot.outerHTML);
      const [at, centre] = [middle(robot), middle(frame)];
      const [x, y] = [at.x - centre.x, at.y - centre.y];
      if (Math.abs(x) > frame.clientWidth * 0.4 || Math.abs(y) > frame.clientHeight * 0.4) frame.scrollBy(x, y);
    }
  }
  /** Where each map last followed a robot to, so that one can pan away from a robot that stands still. */
  let followed = new WeakMap();

  document.addEventListener("grilla:frame", follow);
  zoomed.addEventListener("change", () => {
    stage.style.removeProperty("--zoom");
    const [frame] = frames();
    pan(frame, (frame.scrollWidth - frame.clientWidth) / 2, (frame.scrollHeight - frame.clientHeight) / 2);
    followed = new WeakMap();
    follow();
  });
  for (const button of stage.querySelectorAll("[data-zoom]")) {
    button.addEventListener("click", () => {
      zoom(Number(button.getAttribute("data-zoom")));
      followed = new WeakMap();
      follow();
    });
  }

  // A trackpad's pinch arrives as Ctrl with the wheel.
  stage.addEventListener("wheel", (event) => {
    const frame = frameOf(event);
    if (!frame || !event.ctrlKey) return;
    event.preventDefault();
    zoom(2 ** (-Math.max(-50, Math.min(event.deltaY, 50)) / 100), frame, new DOMPoint(event.clientX, event.clientY));
  }, { passive: false });

  stage.addEventListener("pointermove", (event) => {
    const frame = frameOf(event);
    if (frame && frame !== event.target && event.pointerType === "mouse" && event.buttons === 1) pan(frame, -event.movementX, -event.movementY);
  });
})();
