// Turns drags and keys on RetroScreen's screen into commands, and previews them.

import { moveAll, send, spell, unborn } from "./drawing-commands.js";
import { between, holds } from "./drawing-geometry.js";
import { notify } from "./notice.js";

(() => {
  const $ = (id) => document.getElementById(id);
  const [tube, glass, raster, symbolField] = ["tube", "glass", "raster", "symbol"].map($);
  const { screen } = grilla;
  const playing = Boolean(symbolField);

  const tool = () => document.querySelector("#tools :checked").value;
  const figures = () => [...$("figures").querySelectorAll("input")];
  const figure = (symbol) => figures().find((input) => input.value === symbol);
  const inPast = () => !$("past").hidden;

  let chosen = figures().flatMap((input) => (input.checked ? input.value : [])); // their symbols
  let chosenIds = []; // so that a figure that takes one of those symbols is not chosen with it
  let pointer; // the pixel under it
  let drag; // in progress
  const pending = new Set(); // the sketches of commands that are not answered yet
  const sketches = {}; // of the tools in drawing-diagram.js and drawing-connectors.js

  // What each tool's drag comes to: the box it spans, its commands, and whether it would draw at a pixel.

  const inside = ([left, top, w, h], x, y) => x >= left && x < left + w && y >= top && y < top + h;

  function onLine({ from, to }, x, y) {
    if (to.y < from.y) [from, to] = [to, from];
    const [across, down, i, j] = [to.x - from.x, to.y - from.y, x - from.x, y - from.y].map(Math.abs);
    return across > down ? j === Math.round((i * down) / across) : i === Math.round((j * across) / (down || 1));
  }

  function sketch(drag) {
    const { tool, symbol, fresh: adds, from, to } = drag;
    if (sketches[tool]) return sketches[tool](drag);
    const box = between(drag);
    const [left, top, w, h] = box;
    if (tool === "new") return { box, adds, commands: [[tool, adds, ...box]], draws: () => true };
    if (tool === "frame") return { box, adds, commands: [[tool, adds, ...box]], draws: (x, y) => !inside([left + 1, top + 1, w - 2, h - 2], x, y) };
    if (tool === "line") return { box, adds, commands: [[tool, adds, from.x, from.y, to.x, to.y]], draws: (x, y) => onLine(drag, x, y) };
    if (tool === "delete_rect") return { box, commands: [[tool, ...box]], draws: () => false };
    const reshaped = grilla.gestures.alterConnector(drag);
    if (reshaped) return reshaped;
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const load = drag.all.filter(({ id, box }) => drag.figures.some((figure) => figure.id === id || (figure.kind === "box" && holds(figure.box, box))));
    if (dx || dy) return { ...moved(load, drag.shown, dx, dy), commands: moveAll(drag.figures, dx, dy) };
    const done = () => (drag.again && drag.path.length === 1 ? grilla.words.edit(screen.find(drag.figures[0]), from) : choose([symbol]));
    return { ...moved(drag.figures, drag.shown, 0, 0), commands: [], done };
  }

  function moved(figures, { symbols, characters }, dx, dy) {
    const edge = (most, axis, size) => most(...figures.map(({ box }) => box[axis] + size * (box[axis + 2] - 1)));
    const mine = new Set(figures.map(({ symbol }) => symbol));
    return {
      box: between({ from: { x: edge(Math.min, 0, 0) + dx, y: edge(Math.min, 1, 0) + dy }, to: { x: edge(Math.max, 0, 1) + dx, y: edge(Math.max, 1, 1) + dy } }),
      draws: (x, y) => mine.has(symbols[y - dy]?.[x - dx]) && characters[y - dy][x - dx],
    };
  }

  // Showing it

  // ghostRun marks wide characters, and those with marks, as the screen's rows do.
  function ghostRun(cells) {
    const run = document.createElement("span");
    cells.forEach((cell, i) => {
      const tag = (cells[i + 1] === "" && "b") || ([...cell].length > 1 && "u");
      run.append(tag ? Object.assign(document.createElement(tag), { textContent: cell }) : cell);
    });
    run.normalize();
    return run;
  }

  function ghostOf(shapes) {
    const { width, height } = screen.size();
    const nodes = [];
    for (let y = 0; y < Math.min(height, Math.max(...shapes.map(({ box }) => box[1] + box[3]))); y++) {
      const row = Array(width).fill(" ");
      for (const { box, draws, symbol } of shapes) {
        for (let x = Math.max(box[0], 0); x < width && inside(box, x, y); x++) {
          const drawn = draws(x, y);
          if (drawn !== false && drawn !== undefined) row[x] = drawn === true ? symbol : drawn;
        }
      }
      for (let x = 0, end; x < width; x = end) {
        const blank = row[x] === " ";
        end = row.findIndex((cell, i) => i > x && (cell === " ") !== blank);
        if (end < 0) end = width;
        if (!blank) nodes.push(ghostRun(row.slice(x, end)));
        else if (end < width) nodes.push(" ".repeat(end - x));
      }
      nodes.push("\n");
    }
    return nodes;
  }

  const chosenFigures = () => screen.figures().filter(({ id }) => chosenIds.includes(id));
  const still = () => (chosen.length ? moved(chosenFigures(), screen.pixels(), 0, 0) : undefined);

  function preview() {
    const shape = drag ? { symbol: drag.symbol, ...sketch(drag) } : ([...pending].at(-1) ?? still());
    const kept = drag?.tool === "select" ? still() : undefined;
    $("ghost").replaceChildren(...ghostOf([...new Set([...pending, kept, shape])].filter(Boolean)));
    screen.place($("outline"), shape?.box);
    const [only, second] = chosenFigures();
    const way = playing && !second && !pending.size && !drag?.path[1] && only?.way;
    $("tips").hidden = !way;
    if (way) [way[0], way.at(-1)].forEach(({ x, y }, end) => screen.place($("tips").children[end], [x, y, 1, 1]));
    if (shape && !(only?.way && !second && (!drag || drag.tool === "move"))) $("outline").dataset.look = drag?.tool ?? "move";
    else delete $("outline").dataset.look;
    $("outline").toggleAttribute("data-resizable", !pending.size && chosen.length === 1 && ["box", "frame", "new"].includes(only.kind));
    readout();
  }

  function readout() {
    const shape = drag && sketch(drag);
    const box = shape?.box ?? (pointer ? [pointer.x, pointer.y, 1, 1] : still()?.box);
    const size = box && (shape || !pointer) ? `${box[2]}×${box[3]}` : "";
    $("readout").textContent = box ? [`x ${box[0]}`, `y ${box[1]}`, size].join("  ").trim() : "";
    screen.place(raster.parentElement, box); // for the rulers
    tube.dispatchEvent(new CustomEvent("drawing:sketch", { bubbles: true, detail: shape && spell(shape.commands.map(([name, word, ...rest]) => [name, word === drag.fresh ? drag.symbol : word, ...rest])) }));
  }

  function choose(symbols) {
    const known = new Map(screen.figures().map(({ symbol, id }) => [symbol, id]));
    chosen = [...new Set(symbols)].filter((symbol) => known.has(symbol));
    chosenIds = chosen.map((symbol) => known.get(symbol));
    for (const input of figures()) {
      input.checked = input.value === chosen[0];
      input.parentElement.toggleAttribute("data-chosen", chosen.includes(input.value));
    }
    preview();
    document.dispatchEvent(new Event("drawing:chosen"));
  }

  const stillChosen = () => screen.figures().flatMap(({ symbol, id }) => (chosenIds.includes(id) ? symbol : [])).sort((a, b) => chosen.indexOf(a) - chosen.indexOf(b));

  // reveal scrolls the list, and never the page, to the chosen figure.
  function reveal() {
    const [list, item] = [$("figures"), figure(chosen[0])?.parentElement];
    if (item) list.scrollTop = Math.max(Math.min(list.scrollTop, item.offsetTop), item.offsetTop + item.offsetHeight - list.clientHeight);
  }

  // The symbol of the next figure

  const promised = new Set(); // in commands that are not answered yet
  let picked; // by the visitor. Otherwise the server picks, as somebody else may take the one on offer.

  function offerSymbol() {
    const free = [...$("figures").dataset.free].filter((symbol) => !promised.has(symbol));
    if (!free.includes(picked)) picked = undefined;
    if (!picked && free.length) symbolField.value = free[0];
  }

  // Dragging

  function pixelAt(event, clamped) {
    const [area, { width, height }] = [raster.getBoundingClientRect(), screen.size()];
    const along = (offset, length, count) => {
      const n = Math.floor((offset / length) * count);
      return clamped ? Math.max(0, Math.min(count - 1, n)) : n;
    };
    return { x: along(event.clientX - area.left, area.width, width), y: along(event.clientY - area.top, area.height, height) };
  }

  let held; // the pointer that is down: {id, x, y}. With no drag, it pans.

  function press(event) {
    if (held) return letGo(); // a second finger is a pinch
    if (event.button !== 0 || refusesPast()) return;
    event.preventDefault();
    glass.focus({ preventScroll: true, focusVisible: false });
    raster.setPointerCapture(event.pointerId);
    held = { id: event.pointerId, x: event.clientX, y: event.clientY, chosen };
    const pans = event.pointerType === "touch" || zoom > 1;
    begin(pixelAt(event, true), { shiftKey: event.shiftKey, handle: event.target.dataset.handle, pans });
    if (event.pointerType === "touch" && tool() === "move") awaitLongPress(held, pixelAt(event, true));
  }

  // A finger has no Shift, and its drag pans. If it first holds still, it chooses as a drag with Shift does.
  function awaitLongPress(finger, at) {
    const [start, before] = [{ ...finger }, finger.chosen];
    setTimeout(() => {
      if (held !== finger || drag?.path[1] || drag?.handle || Math.hypot(finger.x - start.x, finger.y - start.y) > 8) return;
      if (drag) choose(before);
      if (!drag || before.length) begin(at, { shiftKey: true });
      else choose([drag.symbol]);
    }, 500);
  }

  function refusesPast() {
    if (inPast()) notify(raster.dataset.inPast);
    return inPast();
  }

  function begin(at, { shiftKey, handle, pans }) {
    const under = screen.figureAt(at);
    const holdsTip = handle?.length === 1;
    const again = chosen.length === 1 && chosen[0] === under?.symbol;
    let name = handle && !holdsTip ? "resize" : tool();
    const keeps = handle || (name === "move" && (shiftKey || chosen.includes(under?.symbol)));
    if (name === "move" && !handle && (shiftKey || !under)) name = shiftKey || !pans ? "select" : undefined;
    if (!keeps) choose(name === "move" ? [under.symbol] : []);
    if (!symbolField.value.trim()) offerSymbol();
    const symbol = name === "move" ? (holdsTip ? chosen[0] : under.symbol) : symbolField.value;
    const fresh = unborn(symbol === picked ? symbol : "auto");
    drag = name && { tool: name, symbol, fresh, from: at, to: at, path: [at], under, figures: chosenFigures(), all: screen.figures(), shown: screen.pixels(), again, handle };
    preview();
    reveal();
  }

  function track(event) {
    const mine = held?.id === event.pointerId;
    if (mine && !drag) {
      const [dx, dy, { scrollTop }] = [held.x - event.clientX, held.y - event.clientY, glass];
      glass.scrollBy(dx, dy);
      if (event.pointerType === "touch" && glass.scrollTop === scrollTop) window.scrollBy(0, dy);
      return Object.assign(held, { x: event.clientX, y: event.clientY });
    }
    const at = pixelAt(event, drag?.tool !== "move");
    if (at.x === pointer?.x && at.y === pointer?.y) return;
    raster.toggleAttribute("data-over", Boolean(screen.figureAt(at)));
    if (mine) return extend(at);
    pointer = at;
    readout();
  }

  function extend(to) {
    pointer = to;
    if (drag && (to.x !== drag.to.x || to.y !== drag.to.y)) drag.path.push((drag.to = to));
    preview();
  }

  const release = (event) => held?.id === event.pointerId && finish();

  function finish() {
    const shape = drag && { symbol: drag.symbol, ...sketch(drag) };
    if (shape?.commands.length) play(shape, shape.adds === drag.fresh);
    letGo();
    shape?.done?.();
  }

  let lastDrawn;

  // play sends a sketch's commands, and chooses the figure that they drew. That may take the symbol on offer.
  async function play(shape, takesSymbol) {
    if (takesSymbol) promised.add(shape.symbol);
    offerSymbol();
    pending.add(shape);
    const chosenBefore = chosen.join();
    await send(shape.commands);
    pending.delete(shape);
    if (takesSymbol) promised.delete(shape.symbol);
    offerSymbol();
    const drawn = screen.find(shape.adds)?.symbol;
    choose(drawn && !drag && [chosenBefore, lastDrawn].includes(chosen.join()) ? [drawn] : stillChosen()); // unless the visitor has gone on
    lastDrawn = drawn ?? lastDrawn;
    reveal();
  }

  function letGo() {
    held = drag = undefined;
    preview();
  }

  // The other keys are in drawing-keys.js.
  function screenKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") return held || drag ? letGo() : choose([]);
    if (event.key.length === 1 && event.key !== " ") $("command").focus(); // and the letter lands there
  }

  grilla.gestures = { sketches, begin, extend, finish, choose, tool, refusesPast, chosenFigures, dragging: () => Boolean(drag), chosen: () => chosen };

  // Wiring

  let zoom = 1;
  for (const button of tube.querySelectorAll("[data-zoom]")) {
    button.addEventListener("click", () => {
      const middle = [(glass.scrollLeft + glass.clientWidth / 2) / glass.scrollWidth, (glass.scrollTop + glass.clientHeight / 2) / glass.scrollHeight];
      zoom = Math.max(1, Math.min(8, zoom * 1.5 ** button.dataset.zoom));
      tube.style.setProperty("--zoom", zoom);
      tube.toggleAttribute("data-zoomed", zoom > 1);
      glass.scrollTo(middle[0] * glass.scrollWidth - glass.clientWidth / 2, middle[1] * glass.scrollHeight - glass.clientHeight / 2);
    });
  }

  raster.addEventListener("pointermove", track);
  raster.addEventListener("pointerleave", () => {
    pointer = undefined;
    readout();
  });
  $("figures").addEventListener("change", (event) => choose([event.target.value]));
  document.addEventListener("grilla:frame", () => {
    choose(stillChosen());
    if (playing && document.activeElement !== symbolField) offerSymbol();
  });
  choose(chosen);
  if (!playing) return;

  raster.dataset.tool = tool();
  $("tools").addEventListener("change", () => (raster.dataset.tool = tool()));
  raster.addEventListener("pointerdown", press);
  raster.addEventListener("pointerup", release);
  raster.addEventListener("pointercancel", letGo);
  raster.addEventListener("contextmenu", (event) => held && event.preventDefault()); // a long press chooses
  glass.addEventListener("keydown", screenKey);
  symbolField.addEventListener("focus", () => symbolField.select());
  symbolField.addEventListener("input", () => {
    picked = symbolField.value.trim() || undefined;
    symbolField.select();
  });
  offerSymbol();

  // In the list the arrow keys choose. After a click, or Enter, they should move.
  $("figures").addEventListener("pointerup", () => setTimeout(() => chosen.length && glass.focus({ preventScroll: true, focusVisible: false })));
  $("figures").addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    choose([event.target.value]);
    glass.focus();
  });
})();
