// Reads a drawing back from the page: its pixels from the screen's rows, and its figures from their list.

import { closeDialog } from "./dialog.js";

/** @param {string} id */
const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {WeakMap<HTMLElement, Pixels>} */
let read = new WeakMap();
/** @type {Figure[] | undefined} */
let listed;
for (const type of ["htmx:after:settle", "grilla:frame"]) document.addEventListener(type, () => ([read, listed] = [new WeakMap(), undefined]), true);

/** Returns a character for each cell that a node fills. The second half of a wide one is empty. @param {ChildNode} node @returns {string[]} */
function cellsOf(node) {
  const text = (node.textContent ?? "").replace("\n", "");
  if (node.nodeName === "B") return [text, ""];
  if (node.nodeName === "U") return [text];
  return node.nodeName === "SPAN" ? [...node.childNodes].flatMap(cellsOf) : [...text];
}

/** @param {HTMLElement} layer @returns {Pixels} */
function pixelsOf(layer) {
  const rows = [...layer.children].map((row) =>
    [...row.childNodes].flatMap((run) =>
      cellsOf(run).map((shown) => {
        const symbol = (run instanceof HTMLElement && run.dataset.of) || shown;
        return { symbol, character: symbol === "-" ? " " : shown };
      }),
    ),
  );
  return {
    characters: rows.map((row) => row.map(({ character }) => character)),
    symbols: rows.map((row) => row.map(({ symbol }) => symbol)),
  };
}

/** @param {string | undefined} numbers @returns {Pixel[] | undefined} */
const pointsOf = (numbers) => numbers?.split(" ").flatMap((x, i, all) => (i % 2 ? [] : { x: Number(x), y: Number(all[i + 1]) }));

/** @param {HTMLInputElement} input @returns {Figure} */
function figureOf({ value, dataset: { id = "", kind = "", box = "", words, title, look, ends, way, via, label } }) {
  const [style, stroke, place, heads] = look?.split(" ") ?? [];
  return {
    symbol: value,
    id,
    kind,
    box: /** @type {Area} */ (box.split(" ").map(Number)),
    words,
    title,
    look: look ? { style, stroke, place, heads } : undefined,
    ends: ends?.split(" "),
    attached: Boolean(ends?.trim()),
    way: pointsOf(way),
    via: pointsOf(via),
    labelAt: pointsOf(label)?.[0],
  };
}

grilla.screen = {
  onView: () => $($("past").hidden ? "screen" : "past"),
  size() {
    const { width, height } = grilla.screen.onView().dataset;
    return { width: Number(width), height: Number(height) };
  },
  pixels(layer = $("screen")) {
    const pixels = read.get(layer) ?? pixelsOf(layer);
    read.set(layer, pixels);
    return pixels;
  },
  figures: () => [...(listed ??= [...$("figures").querySelectorAll("input")].map(figureOf))],
  figure: (symbol) => grilla.screen.figures().find((figure) => figure.symbol === symbol),
  figureAt: ({ x, y }) => grilla.screen.figure(grilla.screen.pixels().symbols[y]?.[x]),
  find: (named) => grilla.screen.figures().find(({ id }) => id === named?.id),
  prefix: () => ($("past").hidden ? $("figures") : $("past")).dataset.prefix ?? "",
  place({ style }, area) {
    ["--x", "--y", "--w", "--h"].forEach((name, i) => style.setProperty(name, String(area?.[i] ?? 0)));
  },
};

// The tube takes the size of the screen on view.
function fit() {
  const { width, height } = grilla.screen.size();
  $("tube").style.setProperty("--across", ($("tube").dataset.width = String(width)));
  $("tube").style.setProperty("--down", ($("tube").dataset.height = String(height)));
}
document.addEventListener("grilla:frame", fit);
new MutationObserver(fit).observe($("past"), { attributeFilter: ["hidden"] });

const sizeForm = /** @type {HTMLFormElement | null} */ (document.getElementById("size-form"));
sizeForm?.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await grilla.command(["screen", ...new FormData(sizeForm).getAll("arg")].join(" "))) closeDialog("size");
});
