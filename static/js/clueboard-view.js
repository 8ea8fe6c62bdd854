// The geometry of the board of views/clueboard.templ: where its cells are, scrolling and zoom.
"use strict";

grilla.boardView = (() => {
  const view = document.getElementById("board-view");
  const cells = () => document.getElementById("cells");
  const size = () => ({ rows: cells().childElementCount, cols: cells().querySelector("form").childElementCount });
  const cellSize = () => cells().firstElementChild.getBoundingClientRect().height;
  const cellAt = ({ row, col }) => document.getElementById(`c${row}-${col}`);
  const within = (value, least, most) => Math.min(Math.max(value, least), most);
  const overflows = () => view.scrollWidth > view.clientWidth + 1 || view.scrollHeight > view.clientHeight + 1;

  function placeOf(element) {
    const [, row, col] = /^c(\d+)-(\d+)$/.exec(element?.id) ?? [];
    return row && { row: Number(row), col: Number(col) };
  }

  function clamp({ row, col }) {
    const { rows, cols } = size();
    return { row: within(row, 0, rows - 1), col: within(col, 0, cols - 1) };
  }

  // clear returns the part of the window in which cells show, between the clues and the scroll bars.
  function clear() {
    const corner = view.querySelector(".corner").getBoundingClientRect();
    const { x, y } = view.getBoundingClientRect();
    return { left: corner.right, top: corner.bottom, right: x + view.clientWidth, bottom: y + view.clientHeight };
  }

  // placeAt returns the shown cell nearest to a pointer. It goes by position, as a fast drag passes cells without an event.
  function placeAt({ clientX, clientY }) {
    const { left, top, right, bottom } = clear();
    const { x, y } = cells().getBoundingClientRect();
    return clamp({ row: Math.floor((within(clientY, top, bottom) - y) / cellSize()), col: Math.floor((within(clientX, left, right) - x) / cellSize()) });
  }

  // reveal scrolls the board, and not the page, until a cell and its neighbours show. A missing row or column is left as it is.
  function reveal({ row, col }) {
    const { left, top, right, bottom } = clear();
    const { x, y } = cells().getBoundingClientRect();
    const cell = cellSize();
    const shift = (start, least, most) => Math.min(start - cell - least, 0) || Math.max(start + 2 * cell - most, 0) || 0;
    view.scrollBy(shift(x + col * cell, left, right), shift(y + row * cell, top, bottom));
  }

  // nudge scrolls towards a pointer that drags past the edge.
  function nudge({ clientX, clientY }) {
    const { left, top, right, bottom } = clear();
    const past = (at, least, most) => within(at - within(at, least, most), -cellSize(), cellSize());
    view.scrollBy(past(clientX, left, right), past(clientY, top, bottom));
  }

  // Zoom

  const [smallest, largest, zoomStep] = [4, 96, 1.25];

  const fingerSize = 28;
  const coarse = matchMedia("(pointer: coarse)");
  const fit = () => view.style.removeProperty("--zoom");

  // Zooming out ends at the size that shows the whole board, if it has one.
  let fitted = 0;
  const noteFit = () => view.style.getPropertyValue("--zoom") || (fitted = overflows() ? 0 : cellSize());

  // zoomTo gives the cells a size, and keeps the spot under a point of the window where it is.
  function zoomTo(pixels, { clientX, clientY }) {
    noteFit();
    if (Math.round(pixels) <= fitted) return fit();
    const before = { ...cells().getBoundingClientRect().toJSON(), cell: cellSize() };
    view.style.setProperty("--zoom", `${within(Math.round(pixels), smallest, largest)}px`);
    const [after, scale] = [cells().getBoundingClientRect(), cellSize() / before.cell];
    view.scrollBy(after.x + (clientX - before.x) * scale - clientX, after.y + (clientY - before.y) * scale - clientY);
  }

  function zoom(way, about) {
    if (way === "fit") return fit();
    const { left, top, right, bottom } = clear();
    let pixels = way === "in" ? cellSize() * zoomStep : cellSize() / zoomStep;
    noteFit();
    // A finger has no use for the sizes between the whole board and its own.
    if (coarse.matches && pixels < fingerSize - 1) pixels = way === "in" ? fingerSize : fitted || pixels;
    zoomTo(pixels, about ?? { clientX: (left + right) / 2, clientY: (top + bottom) / 2 });
  }

  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-zoom]");
    if (button) zoom(button.dataset.zoom);
  });

  view.addEventListener("keydown", (event) => {
    const way = { "+": "in", "=": "in", "-": "out", 0: "fit" }[event.key];
    if (!way || event.ctrlKey || event.metaKey) return;
    zoom(way);
    reveal(placeOf(event.target) ?? {});
  });

  // Ctrl with the wheel is also how a touchpad's pinch arrives, in steps too small to round.
  let wheeled = 0;
  function wheel(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    if (Math.round(wheeled) !== Math.round(cellSize())) wheeled = cellSize();
    wheeled = within(wheeled * zoomStep ** within(-event.deltaY / 25, -1, 1), smallest, largest);
    zoomTo(wheeled, event);
  }
  view.addEventListener("wheel", wheel, { passive: false });

  // Two fingers zoom and pan the board, which keeps the clues in view as the browser's own zoom would not.
  let pinch = null;
  function fingers({ touches: [a, b] }) {
    return { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2, spread: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) };
  }
  function pinched(event) {
    if (event.touches.length !== 2 || !pinch || !event.cancelable) return;
    event.preventDefault();
    const now = fingers(event);
    if (Math.round(pinch.scale * now.spread) !== Math.round(cellSize())) zoomTo(pinch.scale * now.spread, now);
    (overflows() ? view : window).scrollBy(pinch.clientX - now.clientX, pinch.clientY - now.clientY);
    Object.assign(pinch, now);
  }
  view.addEventListener("touchstart", (event) => (pinch = event.touches.length === 2 ? { ...fingers(event), scale: cellSize() / fingers(event).spread } : null), { passive: true });
  view.addEventListener("touchmove", pinched, { passive: false });

  return { view, size, cellAt, placeOf, placeAt, clamp, clear, reveal, overflows, nudge, fit };
})();
