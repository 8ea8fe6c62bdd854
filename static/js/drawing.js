// Turns drags and keys on RetroScreen's screen into commands, and previews them.
"use strict";

(() => {
  const $ = (id) => document.getElementById(id);
  const [tube, glass, raster, symbolField] = ["tube", "glass", "raster", "symbol"].map($);
  const [width, height] = [Number(tube.dataset.width), Number(tube.dataset.height)];
  const playing = Boolean(symbolField);

  const tool = () => document.querySelector("#tools :checked").value;
  const rows = () => $("screen").textContent.split("\n");
  const figures = () => [...$("figures").querySelectorAll("input")];
  const figure = (symbol) => figures().find((input) => input.value === symbol);
  const inPast = () => !$("past").hidden;

  let chosen = $("figures").querySelector(":checked")?.value; // a symbol
  let pointer; // the pixel under it
  let drag; // {tool, symbol, from, to}, until its command is answered

  // What each tool's drag comes to: the box it spans, its command, and whether it would draw at a pixel.

  const between = ({ from, to }) => [Math.min(from.x, to.x), Math.min(from.y, to.y), Math.abs(to.x - from.x) + 1, Math.abs(to.y - from.y) + 1];
  const inside = ([left, top, w, h], x, y) => x >= left && x < left + w && y >= top && y < top + h;

  function onLine({ from, to }, x, y) {
    if (to.y < from.y) [from, to] = [to, from];
    const [across, down, i, j] = [to.x - from.x, to.y - from.y, x - from.x, y - from.y].map(Math.abs);
    return across > down ? j === Math.round((i * down) / across) : i === Math.round((j * across) / (down || 1));
  }

  function sketch(drag) {
    const { tool, symbol, from, to } = drag;
    const box = between(drag);
    const [left, top, w, h] = box;
    if (tool === "new") return { box, words: [tool, symbol, ...box], draws: () => true };
    if (tool === "frame") return { box, words: [tool, symbol, ...box], draws: (x, y) => !inside([left + 1, top + 1, w - 2, h - 2], x, y) };
    if (tool === "line") return { box, words: [tool, symbol, from.x, from.y, to.x, to.y], draws: (x, y) => onLine(drag, x, y) };
    if (tool === "delete_rect") return { box, words: [tool, ...box], draws: () => false };
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    return { ...moved(drag.figure, dx, dy), words: dx || dy ? [tool, symbol, dx, dy] : [] };
  }

  // asShown returns a figure's box and the screen that shows it.
  const asShown = (symbol) => figure(symbol) && { symbol, box: figure(symbol).dataset.box.split(" ").map(Number), shown: rows() };
  const moved = ({ symbol, box: [left, top, w, h], shown }, dx, dy) => ({
    box: [left + dx, top + dy, w, h],
    draws: (x, y) => shown[y - dy]?.[x - dx] === symbol,
  });

  // Showing it

  function ghostOf({ box, draws }, symbol) {
    const nodes = [];
    for (let y = 0; y < Math.min(height, box[1] + box[3]); y++) {
      let row = "";
      if (y >= box[1]) for (let x = 0; x < width; x++) row += inside(box, x, y) && draws(x, y) ? symbol : " ";
      for (const run of row.trimEnd().match(/ +|[^ ]+/g) ?? []) {
        nodes.push(run[0] === " " ? run : Object.assign(document.createElement("span"), { textContent: run }));
      }
      nodes.push("\n");
    }
    return nodes;
  }

  function place(elements, box) {
    for (const { style } of elements) ["--x", "--y", "--w", "--h"].forEach((name, i) => style.setProperty(name, box?.[i] ?? 0));
  }

  function preview() {
    const still = asShown(chosen);
    const shape = drag ? sketch(drag) : still && moved(still, 0, 0);
    $("ghost").replaceChildren(...(shape ? ghostOf(shape, drag?.symbol ?? chosen) : []));
    place([$("outline")], shape?.box);
    if (shape) $("outline").dataset.look = drag?.tool ?? "move";
    else delete $("outline").dataset.look;
    readout();
  }

  function readout() {
    const shape = drag && sketch(drag);
    const box = shape?.box ?? (pointer ? [pointer.x, pointer.y, 1, 1] : asShown(chosen)?.box);
    const size = box && (shape || !pointer) ? `${box[2]}×${box[3]}` : "";
    $("readout").textContent = box ? [`x ${box[0]}`, `y ${box[1]}`, size].join("  ").trim() : "";
    place(tube.querySelectorAll(".ruler"), box);
    tube.dispatchEvent(new CustomEvent("drawing:sketch", { bubbles: true, detail: shape?.words.join(" ") }));
  }

  function choose(symbol) {
    chosen = figure(symbol) && symbol;
    for (const input of figures()) input.checked = input.value === chosen;
    preview();
  }

  // reveal scrolls the list, and never the page, to the chosen figure.
  function reveal() {
    const [list, item] = [$("figures"), figure(chosen)?.parentElement];
    if (item) list.scrollTop = Math.max(Math.min(list.scrollTop, item.offsetTop), item.offsetTop + item.offsetHeight - list.clientHeight);
  }

  // The symbol of the next figure

  const promised = new Set(); // in commands that are not answered yet

  function offerSymbol() {
    const free = [...$("figures").dataset.free].filter((symbol) => !promised.has(symbol));
    if (!free.includes(symbolField.value) && free.length) symbolField.value = free[0];
  }

  // Dragging

  function pixelAt(event, clamped) {
    const area = raster.getBoundingClientRect();
    const along = (offset, length, count) => {
      const n = Math.floor((offset / length) * count);
      return clamped ? Math.max(0, Math.min(count - 1, n)) : n;
    };
    return { x: along(event.clientX - area.left, area.width, width), y: along(event.clientY - area.top, area.height, height) };
  }

  let held; // the pointer that is down: {id, x, y}. With no drag, it pans.

  function press(event) {
    if (held) return letGo(); // a second finger is a pinch
    if (event.button !== 0 || inPast()) return;
    event.preventDefault();
    glass.focus({ preventScroll: true, focusVisible: false });
    raster.setPointerCapture(event.pointerId);
    held = { id: event.pointerId, x: event.clientX, y: event.clientY };
    const at = pixelAt(event, true);
    const under = rows()[at.y][at.x];
    if (tool() !== "move") {
      if (!symbolField.value.trim()) offerSymbol();
      drag = { tool: tool(), symbol: symbolField.value, from: at, to: at };
    } else drag = figure(under) && { tool: "move", symbol: under, figure: asShown(under), from: at, to: at };
    choose(tool() === "move" ? under : undefined);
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
    pointer = at;
    raster.toggleAttribute("data-over", (rows()[at.y]?.[at.x] ?? "-") !== "-");
    if (!mine) return readout();
    drag.to = at;
    preview();
  }

  async function release(event) {
    if (held?.id !== event.pointerId) return;
    const done = drag;
    const words = done ? sketch(done).words : [];
    if (!words.length) return letGo();
    held = undefined;
    if (done.tool !== "move" && done.tool !== "delete_rect") promised.add(done.symbol);
    offerSymbol();
    const accepted = await grilla.command(words.join(" "));
    promised.delete(done.symbol);
    if (drag !== done) return; // another has begun
    drag = undefined;
    choose(accepted && done.tool !== "delete_rect" ? done.symbol : chosen);
    reveal();
  }

  function letGo() {
    held = drag = undefined;
    preview();
  }

  // Keys

  let nudging = 0;

  function keyCommand({ key, shiftKey }) {
    const by = shiftKey ? 5 : 1;
    return {
      ArrowLeft: `move ${chosen} ${-by} 0`,
      ArrowRight: `move ${chosen} ${by} 0`,
      ArrowUp: `move ${chosen} 0 ${-by}`,
      ArrowDown: `move ${chosen} 0 ${by}`,
      PageUp: `raise ${chosen} 1`,
      PageDown: `lower ${chosen} 1`,
      Delete: `delete ${chosen}`,
      Backspace: `delete ${chosen}`,
    }[key];
  }

  async function screenKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") return held ? letGo() : choose(undefined);
    if (event.key.length === 1 && event.key !== " ") return $("command").focus(); // and the letter lands there
    const command = chosen && !inPast() && keyCommand(event);
    if (!command) return;
    event.preventDefault();
    if (event.repeat && nudging) return; // a held key must not outrun the server
    nudging++;
    await grilla.command(command);
    nudging--;
    reveal();
  }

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
  $("figures").addEventListener("change", (event) => choose(event.target.value));
  document.addEventListener("grilla:frame", () => {
    choose(chosen);
    if (playing && document.activeElement !== symbolField) offerSymbol();
  });
  preview();
  if (!playing) return;

  raster.dataset.tool = tool();
  $("tools").addEventListener("change", () => (raster.dataset.tool = tool()));
  raster.addEventListener("pointerdown", press);
  raster.addEventListener("pointerup", release);
  raster.addEventListener("pointercancel", letGo);
  glass.addEventListener("keydown", screenKey);
  symbolField.addEventListener("focus", () => symbolField.select());
  symbolField.addEventListener("input", () => symbolField.select());
  offerSymbol();

  // In the list the arrow keys choose. After a click, or Enter, they should move.
  $("figures").addEventListener("pointerup", () => setTimeout(() => chosen && glass.focus({ preventScroll: true, focusVisible: false })));
  $("figures").addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    choose(event.target.value);
    glass.focus();
  });
})();
