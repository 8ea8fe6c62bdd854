// The board of views/clueboard.templ: its cursor, and strokes by mouse, finger or keyboard.
// clueboard-view.js, which loads first, has its geometry and zoom.
"use strict";

// board starts the gestures. A stroke is a list of places, each {row, col}, and is locked to one line unless free.
//
// begin(held, how) says what a stroke does that starts on a cell holding held (".", "#", "X" or a colour's letter). how is "main",
// "other" (right button, Ctrl, a long press, X) or "erase" (Delete). It returns nothing to ignore the stroke, or:
//   turn(mark)   what a cell holding that mark will hold, for the preview
//   play(places) sends the stroke, and returns a promise of the answer
grilla.board = ({ begin, free = false }) => {
  const { view, size, cellAt, placeOf, placeAt, clamp, reveal, nudge } = grilla.boardView;
  const count = document.getElementById("board-count");
  const voice = document.getElementById("board-voice");
  const readout = document.getElementById("board-place");
  const same = (a, b) => a.row === b.row && a.col === b.col;
  const marked = (cell) => cell.dataset.preview ?? cell.dataset.mark;
  const cluesOf = ({ row, col }) => [document.getElementById(`row${row}`), document.getElementById(`col${col}`)];
  const placeName = ({ row, col }) => voice.dataset.place.replace("{row}", row + 1).replace("{col}", col + 1);
  const say = (...phrases) => (voice.textContent = phrases.filter(Boolean).join(". "));

  // The cursor

  let cursor = { row: 0, col: 0 };
  let near = [];
  let pointing = false;
  let steering = false; // the pad is open: the cursor always shows, and a finger on the board only places it

  function point(place) {
    if (steering) place ??= cursor;
    near.forEach((element) => delete element.dataset.near);
    near = [];
    pointing = Boolean(place);
    if (place) cursor = clamp(place);
    const name = place ? placeName(cursor) : "";
    if (readout.textContent !== name) (readout.firstChild ?? readout.appendChild(new Text())).data = name; // a new node would restyle the room
    showInCorner(place ? cluesOf(cursor) : []);
    tell();
    if (!place) return;
    const bands = view.querySelectorAll(".canvas > i");
    bands[0].style.setProperty("--at", cursor.row);
    bands[1].style.setProperty("--at", cursor.col);
    bands[2].style.translate = `${cursor.col * 100}% ${cursor.row * 100}%`;
    near = [...bands, ...cluesOf(cursor)];
    near.forEach((element) => (element.dataset.near = ""));
  }

  const tell = () => document.dispatchEvent(new CustomEvent("grilla:cursor", { detail: pointing ? cursor : null }));

  // A deep panel may hide the start of a clue, so the corner repeats the cursor's in full.
  function showInCorner(clues) {
    const copies = clues.filter((clue) => clue.closest(".clues").hasAttribute("tabindex")).map((clue) => {
      const copy = Object.assign(document.createElement("p"), { className: clue.id.startsWith("row") ? "of-row" : "of-column" });
      copy.append(...clue.cloneNode(true).children);
      return copy;
    });
    const corner = view.querySelector(".corner");
    if (corner.innerHTML !== copies.map((copy) => copy.outerHTML).join("")) corner.replaceChildren(...copies);
  }

  // go moves the focus, and reads out the clues that are new there.
  function go(place) {
    const known = view.contains(document.activeElement) && pointing ? cluesOf(cursor) : [];
    point(place);
    cellAt(cursor).focus({ preventScroll: true });
    reveal(cursor);
    say(placeName(cursor), ...cluesOf(cursor).filter((clue) => !known.includes(clue)).map((clue) => clue.ariaLabel));
  }

  // lookAt moves the cursor to a row, a column or both, so that their clues show under the board. A hidden cursor stays hidden.
  function lookAt({ row = cursor.row, col = cursor.col }) {
    if (stroke || press) return;
    const shown = pointing;
    point({ row, col });
    if (!shown) point(null);
  }

  // Strokes

  let stroke = null; // the one being drawn
  const unanswered = new Set();
  let previewed = [];

  function preview() {
    previewed.forEach((cell) => delete cell.dataset.preview);
    previewed = [];
    for (const { places, turn } of stroke ? [...unanswered, stroke] : unanswered) {
      for (const cell of places.map(cellAt).filter(Boolean)) {
        const mark = turn(marked(cell));
        if (mark === marked(cell)) continue;
        cell.dataset.preview = mark;
        previewed.push(cell);
      }
    }
    tell();
  }

  // An undo that waits behind a stroke takes its preview back at once, and a redo shows it again.
  let undone = [];
  document.addEventListener("grilla:queued", ({ detail: move }) => {
    const last = [...unanswered].at(-1);
    if (move === "undo" && unanswered.delete(last)) undone.push(last);
    else if (move === "redo" && undone.length) unanswered.add(undone.pop());
    else if (move !== "undo") undone = [];
    preview();
  });

  function between(from, to) {
    const steps = Math.max(Math.abs(to.row - from.row), Math.abs(to.col - from.col));
    const along = (a, b, i) => a + Math.round(((b - a) * i) / (steps || 1));
    return Array.from({ length: steps + 1 }, (_, i) => ({ row: along(from.row, to.row, i), col: along(from.col, to.col, i) }));
  }

  function start(place, how) {
    cancel();
    const cell = cellAt(place);
    const plan = cell.name && begin(marked(cell), how);
    stroke = plan ? { ...plan, places: [place] } : null;
    preview();
  }

  // A locked stroke keeps its line once it is three cells long, however far the pointer drifts.
  // Until then it goes the way of travel, which a pointer gives in pixels: a few of them can cross a cell's edge.
  function extend(place, travel) {
    const [from, last] = [stroke.places[0], stroke.places.at(-1)];
    if (!free) {
      const { x, y } = travel ?? { x: place.col - from.col, y: place.row - from.row };
      const along = stroke.places.length > 2 ? last.row === from.row : Math.abs(x) >= Math.abs(y);
      place = along ? { row: from.row, col: place.col } : { row: place.row, col: from.col };
    }
    if (same(place, last)) return place;
    stroke.places = free ? stroke.places.concat(between(last, place).slice(1)) : between(from, place);
    preview();
    if (!free) showCount();
    return place;
  }

  // The counter gives the stroke's length, and that of the whole run if it joins painted cells.
  function showCount() {
    const { places } = stroke;
    count.hidden = places.length < 2;
    if (count.hidden) return;
    const step = { row: places[1].row - places[0].row, col: places[1].col - places[0].col };
    const painted = (i) => {
      const cell = cellAt({ row: places[0].row + i * step.row, col: places[0].col + i * step.col });
      return cell && marked(cell) === marked(cellAt(places[0])) && !".X".includes(marked(cell));
    };
    let [first, last] = [0, 0];
    while (painted(0) && painted(first - 1)) first--;
    while (painted(0) && painted(last + 1)) last++;
    const run = last - first + 1;
    count.textContent = run > places.length && last >= places.length - 1 ? `${places.length} / ${run}` : places.length;
    const box = cellAt(places.at(-1)).getBoundingClientRect();
    const lift = press?.touch ? 36 : 4; // clear of the finger
    Object.assign(count.style, { left: `${box.x + box.width / 2}px`, top: `${box.y - lift}px` });
  }

  function cancel() {
    stroke = null;
    count.hidden = true;
    preview();
  }

  async function finish() {
    const played = stroke;
    if (!played) return;
    unanswered.add(played);
    cancel();
    const end = played.places.at(-1);
    const before = cluesOf(end).map((clue) => clue.ariaLabel);
    await played.play(played.places);
    unanswered.delete(played);
    undone = undone.filter((other) => other !== played);
    preview();
    say(cellAt(end)?.ariaLabel, ...cluesOf(end).map((clue) => clue?.ariaLabel).filter((label) => !before.includes(label)));
  }

  document.addEventListener("grilla:frame", () => {
    preview();
    if (pointing) point(cursor);
  });

  // Mouse and finger

  const holdTime = 120; // a resting finger shows its mark after this long, by when a pinch's second finger has landed
  const longPress = 450;
  const slop = 8;
  let press = null;
  let released = -Infinity;

  function release() {
    press?.timers.forEach(clearTimeout);
    press = null;
    released = performance.now();
  }

  function abandon() {
    release();
    cancel();
  }

  // A long press is one that stays on its cell: a drag draws in the current mode, however long the rest before it.
  // Events' own times decide, as timers run late on a busy page: those only show what would happen.
  const settle = (rested) => start(press.place, rested >= longPress && !press.dragged ? "other" : "main");

  document.addEventListener("pointerdown", (event) => {
    if (press || !event.isPrimary) return abandon(); // a second finger
    if (!placeOf(event.target) || (event.button !== 0 && event.button !== 2)) return;
    const touch = event.pointerType === "touch";
    const place = touch ? placeAt(event) : placeOf(event.target); // a browser may move a touch's target to a button nearby
    press = { id: event.pointerId, touch, steers: touch && steering, place, down: event, timers: [] };
    if (press.steers) return steer(place);
    point(place);
    if (press.touch) {
      press.timers = [holdTime, longPress].map((rested) => setTimeout(settle, rested, rested));
    } else {
      start(place, event.button === 2 || event.ctrlKey || event.metaKey ? "other" : "main");
      if (stroke) view.setPointerCapture(event.pointerId);
      else release();
    }
  });

  view.addEventListener("pointermove", (event) => {
    if (!press) {
      const place = event.pointerType !== "touch" && !stroke && placeOf(event.target);
      if (place && !(pointing && same(place, cursor))) point(place);
      return;
    }
    if (event.pointerId !== press.id) return;
    if (press.steers) return steer(placeAt(event));
    const travel = { x: event.clientX - press.down.clientX, y: event.clientY - press.down.clientY };
    if (!press.dragged) {
      if (Math.hypot(travel.x, travel.y) <= (press.touch ? slop : 3)) return;
      const rested = event.timeStamp - press.down.timeStamp;
      if (press.touch && rested >= longPress && same(placeAt(event), press.place)) return;
      press.dragged = true;
      press.timers.forEach(clearTimeout);
      if (press.touch) settle(rested);
    }
    if (!stroke) return;
    nudge(event);
    point(extend(placeAt(event), travel));
  });

  view.addEventListener("pointerup", (event) => {
    if (event.pointerId !== press?.id) return;
    if (press.steers) return release();
    if (!press.touch) cellAt(cursor).focus({ preventScroll: true, focusVisible: false });
    else if (!press.dragged) settle(event.timeStamp - press.down.timeStamp);
    release();
    finish();
  });

  view.addEventListener("pointercancel", abandon);
  view.addEventListener("pointerleave", (event) => event.pointerType === "touch" || press || stroke || point(null));
  view.addEventListener("touchmove", (event) => stroke && event.cancelable && event.preventDefault(), { passive: false });
  view.addEventListener("contextmenu", (event) => (press || placeOf(event.target) || performance.now() - released < 500) && event.preventDefault());

  // A click that no pointer led to comes from assistive technology.
  view.addEventListener("click", (event) => {
    const place = placeOf(event.target);
    if (!place) return;
    event.preventDefault();
    if (event.detail > 0 && performance.now() - released < 1000) return;
    start(place, "main");
    finish();
  });

  // Keyboard: a marking key draws for as long as it is held.

  const marking = { " ": "main", enter: "main", x: "other", delete: "erase", backspace: "erase" };
  let held = null;

  function destination({ key, ctrlKey }) {
    const { row, col } = cursor;
    const { rows, cols } = size();
    return {
      ArrowUp: { row: row - 1, col },
      ArrowDown: { row: row + 1, col },
      ArrowLeft: { row, col: col - 1 },
      ArrowRight: { row, col: col + 1 },
      PageUp: { row: row - 5, col },
      PageDown: { row: row + 5, col },
      Home: { row: ctrlKey ? 0 : row, col: 0 },
      End: { row: ctrlKey ? rows - 1 : row, col: cols - 1 },
    }[key];
  }

  view.addEventListener("keydown", (event) => {
    const focused = placeOf(event.target);
    if (event.key === "Escape") return abandon();
    if (!focused || event.altKey || event.metaKey) return;
    // The cells are one stop: Tab leaves from beside them.
    if (event.key === "Tab") return document.getElementById(event.shiftKey ? "board-before" : "board-after").focus({ preventScroll: true });
    const key = event.key.toLowerCase();
    const how = !event.ctrlKey && marking[key];
    const reads = key === "l" && !event.ctrlKey;
    if (!how && !reads && !destination(event)) return;
    event.preventDefault();
    if (press) return;
    if (!same(focused, cursor)) point(focused); // the mouse had moved the cursor
    if (reads) return say(placeName(cursor), event.target.ariaLabel, ...cluesOf(cursor).map((clue) => clue.ariaLabel));
    if (!how) {
      const place = clamp(destination(event));
      go(stroke ? extend(place) : place);
      if (stroke && !free) say(String(stroke.places.length));
    } else if (!event.repeat) {
      finish();
      held = event.code;
      start(cursor, how);
    }
  });

  view.addEventListener("keyup", (event) => {
    if (event.code !== held) return;
    event.preventDefault();
    held = null;
    finish();
  });

  view.addEventListener("focusin", (event) => {
    const place = placeOf(event.target);
    if (!place || press || (pointing && same(place, cursor))) return;
    // Tab comes back to where the cursor was.
    const { rows, cols } = size();
    const atAnEnd = same(place, { row: 0, col: 0 }) || same(place, { row: rows - 1, col: cols - 1 });
    const tabbed = atAnEnd && !placeOf(event.relatedTarget) && event.target.matches(":focus-visible");
    pointing = false;
    if (event.target.matches(":focus-visible")) go(tabbed ? cursor : place);
  });

  view.addEventListener("focusout", (event) => {
    if (press || placeOf(event.relatedTarget)) return;
    cancel();
    point(null);
  });

  // The pad

  const steer = (place) => point(stroke ? extend(clamp(place)) : place);

  const pad = {
    engage(on) {
      steering = on;
      cancel();
      point(null);
      if (on) reveal(cursor);
    },
    step({ row, col }) {
      steer({ row: cursor.row + row, col: cursor.col + col });
      reveal(cursor);
      say(placeName(cursor), cellAt(cursor).ariaLabel);
    },
    drawing: () => Boolean(stroke),
    line: () => (stroke ? cancel() : start(cursor, "main")),
    mark(how) {
      start(stroke?.places[0] ?? cursor, how);
      if (stroke) extend(cursor);
      finish();
    },
  };

  return { cursor: () => cursor, go, lookAt, say, pad };
};
