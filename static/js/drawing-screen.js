// Reads a drawing back from the page: its pixels from the screen's rows, and its figures from their list.
"use strict";

(() => {
  /** @param {string} id */
  const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  /** @type {WeakMap<HTMLElement, Pixels>} */
  let read = new WeakMap();
  document.addEventListener("grilla:frame", () => (read = new WeakMap()));

  /** @param {HTMLElement} layer @returns {Pixels} */
  function pixelsOf(layer) {
    const rows = [...layer.children].map((row) =>
      [...row.childNodes].flatMap((run) =>
        [...(run.textContent ?? "").replace("\n", "")].map((shown) => {
          const symbol = (run instanceof HTMLElement && run.dataset.of) || shown;
          return { symbol, character: symbol === "-" ? " " : shown };
        }),
      ),
    );
    return {
      characters: rows.map((row) => row.map(({ character }) => character)),
      symbols: rows.map((row) => row.map(({ symbol }) => symbol).join("")),
    };
  }

  /** @param {HTMLInputElement} input @returns {Figure} */
  const figureOf = ({ value, dataset: { kind = "", box = "", words, ends } }) => ({
    symbol: value,
    kind,
    box: /** @type {Area} */ (box.split(" ").map(Number)),
    words,
    ends,
  });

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
    figures: () => [...$("figures").querySelectorAll("input")].map(figureOf),
    figure: (symbol) => grilla.screen.figures().find((figure) => figure.symbol === symbol),
    figureAt: ({ x, y }) => grilla.screen.figure(grilla.screen.pixels().symbols[y]?.[x]),
    drawnBy(command) {
      const [name, , ...rest] = command.split(" ");
      const start = rest.join(" ").slice(0, 40); // the log cuts a long line short
      const lines = [...$("log").querySelectorAll("[id]")].map((entry) => entry.firstChild?.textContent?.trim() ?? "");
      return lines.findLast((line) => line.startsWith(`${name} `) && line.startsWith(start, name.length + 3))?.[name.length + 1];
    },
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
    if (await grilla.command(["screen", ...new FormData(sizeForm).getAll("arg")].join(" "))) grilla.dialog("size", false);
  });
})();
