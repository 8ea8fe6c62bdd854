// Turns the mouse, a finger and the keyboard into the board editor's moves.
import * as queue from "./moves.js";

(() => {
  const canvas = document.getElementById("canvas");
  if (!canvas) return; // a watcher draws nothing
  const tools = [...document.querySelectorAll("#tools input")];
  const readout = document.getElementById("readout");

  function shape(name) {
    const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
    path.classList.add(name);
    return document.getElementById("sketch").appendChild(path);
  }
  const outline = ([x, y]) => `M${x} ${y}h1v1h-1z`;
  const rows = () => canvas.dataset.rows.split("/");
  const onBoard = ([x, y]) => [Math.max(0, Math.min(x, rows()[0].length - 1)), Math.max(0, Math.min(y, rows().length - 1))];
  const toolAt = ([x, y]) => tools.find((tool) => tool.dataset.mark === rows()[y][x]);
  const chosenTool = () => tools.find((tool) => tool.checked);

  // The cursor

  const cursorShape = shape("cursor");
  let cursor = [0, 0];

  function point(cell) {
    cursor = onBoard(cell);
    cursorShape.setAttribute("d", outline(cursor));
    const text = `(${cursor[0]}, ${cursor[1]}): ${toolAt(cursor).dataset.holds}`;
    if (readout.textContent !== text) readout.textContent = text;
  }

  // Strokes: a stroke shows at once, and is one move when it ends.

  let stroke = null;

  function begin(move) {
    stroke = { move, cells: new Map(), shape: shape("stroke") };
    extend(cursor);
  }

  // extend goes by side steps, so that a quick drag leaves no gap in a wall.
  function extend(to) {
    const at = [...cursor];
    point(to);
    const [dx, dy] = [cursor[0] - at[0], cursor[1] - at[1]];
    for (;;) {
      stroke.cells.set(at.join(" "), outline(at));
      const [restX, restY] = [cursor[0] - at[0], cursor[1] - at[1]];
      if (!restX && !restY) break;
      if (!restY || (restX && Math.abs(restX * dy) >= Math.abs(restY * dx))) at[0] += Math.sign(dx);
      else at[1] += Math.sign(dy);
    }
    stroke.shape.setAttribute("d", [...stroke.cells.values()].join(""));
  }

  function end() {
    if (!stroke) return;
    const { move, cells, shape } = stroke;
    stroke = null;
    queue.move([move, ...cells.keys()].join(" ")).then(() => shape.remove());
  }

  function cancel() {
    stroke?.shape.remove();
    stroke = null;
  }

  // toggle is the chosen tool's move, or erasing where the cell holds that already.
  const toggle = () => (toolAt(cursor) === chosenTool() ? "erase" : chosenTool().value);

  // Mouse and touch

  function cellUnder({ clientX, clientY }) {
    const box = document.getElementById("sketch").getBoundingClientRect();
    const side = box.height / rows().length;
    return [Math.floor((clientX - box.left) / side), Math.floor((clientY - box.top) / side)];
  }

  canvas.addEventListener("pointerdown", (event) => {
    const cell = cellUnder(event);
    if (!event.isPrimary || cell.some((n) => n < 0)) return cancel(); // a second finger, or a ruler
    if (event.button === 1) return;
    canvas.setPointerCapture(event.pointerId);
    point(cell);
    begin(event.button === 2 ? "erase" : toggle());
  });
  canvas.addEventListener("pointermove", (event) => event.isPrimary && (stroke ? extend : point)(cellUnder(event)));
  canvas.addEventListener("pointerup", end);
  canvas.addEventListener("pointercancel", cancel);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  // Keyboard

  const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1], Home: [-64, 0], End: [64, 0], PageUp: [0, -64], PageDown: [0, 64] };

  function step([dx, dy], drawing) {
    if (!drawing) end();
    else if (!stroke) begin(chosenTool().value);
    (drawing ? extend : point)([cursor[0] + dx, cursor[1] + dy]);
    cursorShape.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  function put(move) {
    end();
    begin(move);
    end();
  }

  canvas.addEventListener("keydown", (event) => {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (steps[key]) step(steps[key], event.shiftKey);
    else if (key === " " || key === "Enter") put(toggle());
    else if (key === "Delete" || key === "Backspace") put("erase");
    else if (key === "Escape") cancel();
    else if (tools[key - 1]) tools[key - 1].checked = true;
    else return;
    event.preventDefault();
  });
  canvas.addEventListener("keyup", ({ key }) => key === "Shift" && end());
  canvas.addEventListener("focus", () => point(cursor));
  canvas.addEventListener("blur", end);

  // A chosen file goes before pasted text, so pasting lets go of the file.
  document.querySelector("[name=board]").addEventListener("input", ({ target }) => (target.form.elements.file.value = ""));

  // The size and the amounts follow the board, except for a number that was typed and is not yet used.
  window.htmx?.registerExtension("floorplan", {
    htmx_before_morph_attr(field, { attrName, newValue }) {
      if (attrName !== "value" || !field.matches("#size input, #scatter input")) return true;
      if (Number(field.value) === Number(field.defaultValue)) field.value = newValue;
      field.defaultValue = newValue;
      return false;
    },
  });

  document.addEventListener("grilla:frame", () => readout.textContent && point(cursor));
})();
