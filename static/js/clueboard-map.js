// The small map of a board that does not fit: it shows the picture so far and the part in view, and a press on it moves that part.

const { view, size, clear, overflows } = grilla.boardView;
const map = /** @type {SVGSVGElement} */ (document.querySelector("#board-map"));
const [ground, picture, outline] = map.children;
const cells = () => /** @type {HTMLElement} */ (document.getElementById("cells"));
const shown = () => map.hasAttribute("data-shown");

/** @param {Element} element @param {Record<string, string | number>} attributes */
function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** @type {WeakMap<Element, string>} the marks of each row that has not changed since they were read, which is slow on a large board */
const known = new WeakMap();

new MutationObserver((changes) => {
  for (const { target } of changes) known.delete(/** @type {Element} */ (target).closest("form") ?? view);
}).observe(view, { subtree: true, childList: true, attributeFilter: ["data-mark"] });

function drawPicture() {
  const { rows, cols } = size();
  set(map, { viewBox: `0 0 ${cols} ${rows}` });
  set(ground, { width: cols, height: rows });
  /** @type {Map<string, string>} each paint's path */
  const paths = new Map();
  [...cells().children].forEach((line, y) => {
    const row = /** @type {Element} */ (line.querySelector("form"));
    const marks = known.get(row) ?? [...row.children].map((cell) => cell.getAttribute("data-mark")).join("");
    known.set(row, marks);
    for (const { 0: run, 1: paint, index: x } of marks.matchAll(/([^.X])\1*/g)) {
      paths.set(paint, `${paths.get(paint) ?? ""}M${x} ${y}h${run.length}v1H${x}z`);
    }
  });
  // Paths are used again, since adding one restyles the room.
  while (picture.childElementCount < paths.size) picture.append(document.createElementNS(map.namespaceURI, "path"));
  const drawn = [...paths];
  [...picture.children].forEach((path, i) => set(path, { "data-paint": drawn[i]?.[0] ?? "#", d: drawn[i]?.[1] ?? "" }));
  map.style.setProperty("--cell-ground", getComputedStyle(cells()).getPropertyValue("--cell-ground"));
}

/** Returns the part in view, in cells, and a cell's size in pixels. */
function inView() {
  const { left, top, right, bottom } = clear();
  const all = cells().getBoundingClientRect();
  const cell = all.height / size().rows;
  return { x: (left - all.x) / cell, y: (top - all.y) / cell, width: (right - left) / cell, height: (bottom - top) / cell, cell };
}

function follow() {
  const wasShown = shown();
  if (!map.toggleAttribute("data-shown", overflows())) return;
  if (!wasShown) drawPicture();
  const { x, y, width, height } = inView();
  set(outline, { x, y, width: Math.max(width, 0), height: Math.max(height, 0) });
}

/** @param {PointerEvent} event */
function centreOn({ clientX, clientY }) {
  const at = new DOMPoint(clientX, clientY).matrixTransform(map.getScreenCTM()?.inverse());
  const { x, y, width, height, cell } = inView();
  view.scrollBy((at.x - x - width / 2) * cell, (at.y - y - height / 2) * cell);
}

map.addEventListener("pointerdown", (event) => {
  map.setPointerCapture(event.pointerId);
  centreOn(event);
});
map.addEventListener("pointermove", (event) => map.hasPointerCapture(event.pointerId) && centreOn(event));
// A browser hands a tap on something that takes no clicks to the nearest button.
map.addEventListener("click", () => {});
map.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());

// Showing the map can resize the view, which an observer may not do before the next frame.
const sizes = new ResizeObserver(() => requestAnimationFrame(follow));
const watch = () => [view, cells()].forEach((element) => sizes.observe(element));
watch();
view.addEventListener("scroll", follow, { passive: true });

// The picture is drawn once play pauses, so that it delays no mark.
let redraw = 0;
document.addEventListener("grilla:frame", () => {
  watch();
  clearTimeout(redraw);
  if (shown()) redraw = setTimeout(drawPicture, 200);
});

export {};
