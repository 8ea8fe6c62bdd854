// The drags that draw boxes and texts, draw freehand, choose several figures, and resize. Connectors have drawing-connectors.js.

import { matchStyle, unborn } from "./drawing-commands.js";
import { around, between, clamp, holds, overlap, same } from "./drawing-geometry.js";

const { screen, gestures } = grilla;
const { sketches } = gestures;
const diagramSwitch = /** @type {HTMLInputElement} */ (document.getElementById("diagram-tools"));
const newBox = { width: 12, height: 3 };

/** @param {Area} box @returns {Sketch["draws"]} */
const outlineOf =
  ([left, top, w, h]) =>
  (x, y) => {
    const [side, end] = [x === left || x === left + w - 1, y === top || y === top + h - 1];
    return (side && end && "+") || (side && "|") || (end && "-");
  };

/** A sketch that shows nothing and has no command. @param {Area} box @param {Sketch["done"]} done @returns {Sketch} */
const bare = (box, done) => ({ box, commands: [], draws: () => false, done });

// A click chooses a figure, and another one changes its words.
sketches.click = (drag) =>
  bare(between(drag), () => {
    const figure = screen.find(drag.under);
    gestures.choose([figure?.symbol]);
    if (drag.again) grilla.words.edit(figure, drag.from);
  });

sketches.box = (drag) => {
  let box = between(drag);
  const ends = [drag.under, screen.figureAt(drag.to)];
  if (ends.every((end) => end?.kind === "box" && !holds(end.box, box))) return sketches.arrow(drag);
  if (same(drag.from, drag.to)) {
    if (drag.under || drag.path.length > 1 || grilla.words.dismissed()) return sketches.click(drag);
    const { width, height } = screen.size();
    box = [clamp(box[0], 0, width - newBox.width), clamp(box[1], 0, height - newBox.height), newBox.width, newBox.height];
  }
  const adds = unborn();
  const figures = screen.figures();
  const lowest = figures.findLastIndex((figure) => holds(box, figure.box));
  /** @type {Command[]} a box drawn around other figures goes under them, or it would hide them */
  const under = lowest < 0 ? [] : [["lower", adds, lowest + 1]];
  return {
    box,
    adds,
    commands: [["box", adds, ...box], ...matchStyle(adds), ...under],
    draws: outlineOf(box),
    done: () => grilla.words.name({ ...adds, kind: "box", box }, under.length ? "title" : "label"),
  };
};

// The blank part of a labelled box takes a text of its own, and its top edge a title.
sketches.text = ({ to }) =>
  bare([to.x, to.y, 1, 1], () => {
    const figure = screen.figureAt(to);
    const blank = figure?.kind === "box" && (figure.words || figure.title) && to.y > figure.box[1] && screen.pixels().characters[to.y][to.x] === " ";
    if (figure?.words === undefined || blank) grilla.words.write(to);
    else grilla.words.edit(figure, to, true);
  });

sketches.dots = ({ path, symbol, fresh }) => {
  /** @type {Set<string>} */
  const dots = new Set();
  path.forEach((to, i) => {
    const from = path[i - 1] ?? to;
    const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y), 1);
    for (let step = 1; step <= steps; step++) {
      dots.add(`${Math.round(from.x + ((to.x - from.x) * step) / steps)} ${Math.round(from.y + ((to.y - from.y) * step) / steps)}`);
    }
  });
  return { box: around(path), adds: fresh, commands: [["dots", fresh, ...dots]], draws: (x, y) => dots.has(`${x} ${y}`) && symbol };
};

// A drag adds the figures that it reaches, but not one that it is inside. A click adds or drops one.
sketches.select = (drag) => {
  const box = between(drag);
  return bare(box, () => {
    const before = drag.figures.map((figure) => screen.find(figure)?.symbol);
    const under = screen.find(drag.under)?.symbol;
    if (same(drag.from, drag.to)) return gestures.choose(under && before.includes(under) ? before.filter((symbol) => symbol !== under) : [...before, under]);
    const reached = screen.figures().filter((figure) => overlap(figure.box, box) && (holds(box, figure.box) || !holds(figure.box, box)));
    gestures.choose([...before, ...reached.map(({ symbol }) => symbol)]);
  });
};

sketches.resize = ({ from, to, handle = "", figures: [figure] }) => {
  const { symbol, kind, box: was } = figure;
  const [signX, signY] = handle.split(" ").map(Number);
  const [w, h] = [Math.max(1, was[2] + signX * (to.x - from.x)), Math.max(1, was[3] + signY * (to.y - from.y))];
  const [dx, dy] = [signX < 0 ? was[2] - w : 0, signY < 0 ? was[3] - h : 0];
  /** @type {Area} */
  const box = [was[0] + dx, was[1] + dy, w, h];
  /** @type {Command[]} */
  const commands = [["resize", figure, w, h]];
  if (dx || dy) commands.push(["move", figure, dx, dy]);
  const outline = outlineOf(box);
  return {
    box,
    commands: w === was[2] && h === was[3] ? [] : commands,
    draws: kind === "box" ? outline : (x, y) => (kind === "new" || Boolean(outline(x, y))) && symbol,
  };
};

// The switch between the two sets of tools

diagramSwitch.addEventListener("change", () => {
  const input = /** @type {HTMLInputElement} */ (document.querySelector(`#tools [value=${diagramSwitch.checked ? "box" : "new"}]`));
  input.checked = true;
  input.dispatchEvent(new Event("change", { bubbles: true }));
});
document.getElementById("tools")?.addEventListener("change", ({ target }) => {
  const { set } = /** @type {HTMLElement} */ (/** @type {Element} */ (target).parentElement).dataset;
  if (set) diagramSwitch.checked = set === "diagram";
});
