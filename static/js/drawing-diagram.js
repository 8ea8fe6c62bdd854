// The drags that make diagrams: boxes, arrows, texts, the pencil, choosing several figures, and resizing.
"use strict";

(() => {
  const { screen, gestures } = grilla;
  const { sketches, between } = gestures;
  const diagramSwitch = /** @type {HTMLInputElement} */ (document.getElementById("diagram-tools"));
  const newBox = { width: 12, height: 3 };

  /** @param {Pixel} p @param {Pixel} q */
  const same = (p, q) => p.x === q.x && p.y === q.y;
  /** @param {Area} outer @param {Area} inner */
  const holds = ([x, y, w, h], [left, top, width, height]) => left >= x && top >= y && left + width <= x + w && top + height <= y + h;
  /** @param {Area} a @param {Area} b */
  const overlap = ([x, y, w, h], [left, top, width, height]) => left < x + w && x < left + width && top < y + h && y < top + height;
  /** @param {number} n @param {number} low @param {number} high */
  const clamp = (n, low, high) => Math.max(low, Math.min(high, n));

  /** @param {Area} box @returns {Sketch["draws"]} */
  const outlineOf =
    ([left, top, w, h]) =>
    (x, y) => {
      const [side, end] = [x === left || x === left + w - 1, y === top || y === top + h - 1];
      return (side && end && "+") || (side && "|") || (end && "-");
    };

  /** A sketch that shows nothing and has no command. @param {Area} box @param {Sketch["done"]} done @returns {Sketch} */
  const bare = (box, done) => ({ box, words: [], draws: () => false, done });

  /** A click chooses a figure, and another one changes its words. @param {Drag} drag */
  const click = (drag) =>
    bare(between(drag), () => {
      const figure = screen.figureAt(drag.from);
      gestures.choose([figure?.symbol]);
      if (drag.again) grilla.words.edit(figure);
    });

  /** Returns the figures at a drag's two ends. One that holds both ends is only their background. @param {Drag} drag */
  function endsOf(drag) {
    const figures = [drag.from, drag.to].map((end) => screen.figureAt(end));
    return figures.map((figure) => (figure && figure.kind !== "arrow" && !holds(figure.box, between(drag)) ? figure : undefined));
  }

  sketches.box = (drag) => {
    if (endsOf(drag).every((end) => end?.kind === "box")) return sketches.arrow(drag);
    let box = between(drag);
    if (same(drag.from, drag.to)) {
      if (screen.figureAt(drag.from) || drag.path.length > 1 || grilla.words.dismissed()) return click(drag);
      const { width, height } = screen.size();
      box = [clamp(box[0], 0, width - newBox.width), clamp(box[1], 0, height - newBox.height), newBox.width, newBox.height];
    }
    return { box, words: ["box", "auto", ...box], draws: outlineOf(box), done: (drawn) => grilla.words.edit({ kind: "box", box, words: "" }, drawn) };
  };

  /** Returns the pixel beside a figure that is nearest to a point outside it. @param {Figure} figure @param {Pixel} point */
  function beside({ box: [left, top, w, h] }, { x, y }) {
    if (x < left || x >= left + w) return { x: clamp(x, left - 1, left + w), y: clamp(y, top, top + h - 1) };
    return { x, y: clamp(y, top - 1, top + h) };
  }

  // Its preview is an elbow: the server chooses the route.
  sketches.arrow = (drag) => {
    if (same(drag.from, drag.to)) return click(drag);
    const [tail, head] = endsOf(drag);
    const from = tail ? beside(tail, drag.to) : drag.from;
    const to = head ? beside(head, from) : drag.to;
    const box = between({ from, to });
    const tip = to.y === from.y ? "<>"[Number(drag.to.x > drag.from.x)] : "^v"[Number(to.y > from.y)];
    /** @type {Sketch["draws"]} */
    function draws(x, y) {
      if (same({ x, y }, to)) return tip;
      if (y === from.y && from.x !== to.x) return x === to.x ? "+" : "-";
      return x === to.x && "|";
    }
    const ends = tail && head ? [tail.symbol, head.symbol] : [from.x, from.y, to.x, to.y];
    return { box, words: ["arrow", "auto", ...ends], draws, done: (drawn) => grilla.words.edit({ kind: "arrow", box, words: "" }, drawn) };
  };

  // The blank part of a labelled box takes a text of its own.
  sketches.text = ({ to }) =>
    bare([to.x, to.y, 1, 1], () => {
      const figure = screen.figureAt(to);
      const blank = figure?.kind === "box" && figure.words && screen.pixels().characters[to.y][to.x] === " ";
      if (figure?.words === undefined || blank) grilla.words.write(to);
      else grilla.words.edit(figure);
    });

  sketches.dots = ({ path, symbol }) => {
    /** @type {Set<string>} */
    const dots = new Set();
    path.forEach((to, i) => {
      const from = path[i - 1] ?? to;
      const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y), 1);
      for (let step = 1; step <= steps; step++) {
        dots.add(`${Math.round(from.x + ((to.x - from.x) * step) / steps)} ${Math.round(from.y + ((to.y - from.y) * step) / steps)}`);
      }
    });
    const [xs, ys] = [path.map(({ x }) => x), path.map(({ y }) => y)];
    const box = between({ from: { x: Math.min(...xs), y: Math.min(...ys) }, to: { x: Math.max(...xs), y: Math.max(...ys) } });
    return { box, words: ["dots", symbol, ...dots], draws: (x, y) => dots.has(`${x} ${y}`) };
  };

  // A drag adds the figures that it reaches, but not one that it is inside. A click adds or drops one.
  sketches.select = (drag) => {
    const box = between(drag);
    return bare(box, () => {
      const before = drag.figures.map(({ symbol }) => symbol);
      const under = screen.figureAt(drag.from)?.symbol;
      if (same(drag.from, drag.to)) return gestures.choose(under && before.includes(under) ? before.filter((symbol) => symbol !== under) : [...before, under]);
      const reached = screen.figures().filter((figure) => overlap(figure.box, box) && (holds(box, figure.box) || !holds(figure.box, box)));
      gestures.choose([...before, ...reached.map(({ symbol }) => symbol)]);
      pick("move");
    });
  };

  sketches.resize = ({ from, to, handle = "", figures: [{ symbol, kind, box: was }] }) => {
    const [signX, signY] = handle.split(" ").map(Number);
    const [w, h] = [Math.max(1, was[2] + signX * (to.x - from.x)), Math.max(1, was[3] + signY * (to.y - from.y))];
    const [dx, dy] = [signX < 0 ? was[2] - w : 0, signY < 0 ? was[3] - h : 0];
    /** @type {Area} */
    const box = [was[0] + dx, was[1] + dy, w, h];
    const commands = [`resize ${symbol} ${w} ${h}`, ...(dx || dy ? [`move ${symbol} ${dx} ${dy}`] : [])];
    const outline = outlineOf(box);
    return {
      box,
      words: w === was[2] && h === was[3] ? [] : [commands.join("\n")],
      draws: kind === "box" ? outline : (x, y) => (kind === "new" || outline(x, y)) && symbol,
    };
  };

  // The switch between the two sets of tools

  /** @param {string} tool */
  function pick(tool) {
    const input = /** @type {HTMLInputElement} */ (document.querySelector(`#tools [value=${tool}]`));
    input.checked = true;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  }

  diagramSwitch.addEventListener("change", () => pick(diagramSwitch.checked ? "box" : "new"));
  document.getElementById("tools")?.addEventListener("change", ({ target }) => {
    const { set } = /** @type {HTMLElement} */ (/** @type {Element} */ (target).parentElement).dataset;
    if (set) diagramSwitch.checked = set === "diagram";
  });
})();
