// The controls under the screen: how the chosen boxes and connectors look, or with none chosen, how the drawing is copied.

import { send } from "./drawing-commands.js";

const { screen, gestures } = grilla;
const bar = /** @type {HTMLElement} */ (document.getElementById("look"));
const marks = /** @type {HTMLSelectElement} */ (bar.querySelector("[data-sets=prefix]"));

/** @type {Record<string, (figure: Figure) => unknown>} which figures each control is for */
const suits = {
  heads: ({ way, kind }) => way && kind !== "lifeline",
  stroke: ({ look }) => look,
  style: ({ look }) => look,
  place: ({ kind, words }) => kind === "box" && words,
  title: ({ kind }) => kind === "box" && gestures.chosen().length === 1,
  via: ({ way, attached, kind }) => way && attached && kind !== "lifeline",
};

/** @param {HTMLElement} control */
const figuresFor = (control) => gestures.chosenFigures().filter(suits[control.dataset.sets ?? ""] ?? (() => false));

const controls = /** @type {(HTMLSelectElement | HTMLButtonElement)[]} */ ([...bar.querySelectorAll("[data-sets]")]);

function show() {
  for (const control of controls) {
    const [first] = figuresFor(control);
    control.hidden = control === marks ? gestures.chosenFigures().some(({ look }) => look) : !first;
    if (first?.look && control instanceof HTMLSelectElement) control.value = first.look[/** @type {keyof Look} */ (control.dataset.sets)];
  }
  const mark = screen.prefix().trim();
  if (![...marks.options].some(({ value }) => value === mark)) marks.add(new Option(mark, mark));
  marks.value = mark;
}

/** @param {HTMLSelectElement | HTMLButtonElement} control @returns {Command[]} */
function commandsOf(control) {
  const { sets = "" } = control.dataset;
  if (control === marks) return [["prefix", marks.value]];
  return figuresFor(control).map((figure) => {
    if (sets === "place") return control.value === "centred" ? ["align", figure] : ["align", figure, 2, 1];
    return [sets, figure, control.value];
  });
}

for (const control of controls) {
  control.addEventListener(control instanceof HTMLSelectElement ? "change" : "click", async () => {
    const [first] = figuresFor(control);
    if (control.dataset.sets === "title") return grilla.words.edit(first, { x: first.box[0], y: first.box[1] }, true);
    await send(commandsOf(control));
    show();
  });
}
document.addEventListener("drawing:chosen", show);
show();
