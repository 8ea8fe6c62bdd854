// The cursor pad, which plays a board whose cells are too small for a finger.
import { keep, take } from "./storage.js";

/** @type {Record<string, Place>} */
const steps = { up: { row: -1, col: 0 }, down: { row: 1, col: 0 }, left: { row: 0, col: -1 }, right: { row: 0, col: 1 } };
const [firstRepeat, nextRepeat] = [400, 90];

/** An arrow steps as it is pressed, and again and again while it is held. @param {HTMLElement} arrow @param {() => void} step */
function repeatWhileHeld(arrow, step) {
  let timer = 0;
  let pressed = false;
  /** @param {number} delay */
  const repeat = (delay) => {
    step();
    timer = setTimeout(repeat, delay, nextRepeat);
  };
  arrow.addEventListener("pointerdown", () => {
    clearTimeout(timer);
    pressed = true;
    repeat(firstRepeat);
  });
  for (const end of ["pointerup", "pointercancel", "pointerleave"]) arrow.addEventListener(end, () => clearTimeout(timer));
  // The keyboard and assistive technology click without a press.
  arrow.addEventListener("click", ({ detail }) => {
    if (!pressed || detail === 0) step();
    pressed = false;
  });
}

/** Makes the page's pad, if it has one, play a board. It stays open or closed for the tab's later puzzles. @param {Pad} board */
export function connectPad(board) {
  const [pad, toggle, line] = ["pad", "pad-switch", "pad-line"].map((id) => document.getElementById(id));
  if (!pad || !toggle || !line) return;

  /** @param {boolean} on */
  const show = (on) => {
    pad.hidden = !on;
    toggle.ariaPressed = String(on);
    pad.closest(".workspace")?.toggleAttribute("data-pad", on);
    keep("pad", on);
    board.engage(on);
  };
  toggle.addEventListener("click", () => show(Boolean(pad.hidden)));
  if (take("pad")) show(true);

  line.addEventListener("click", board.line);
  document.addEventListener("grilla:cursor", () => pad.hidden || (line.ariaPressed = String(board.drawing())));
  pad.addEventListener("contextmenu", (event) => event.preventDefault());
  for (const button of pad.querySelectorAll("button")) {
    const { step, how } = button.dataset;
    if (step) repeatWhileHeld(button, () => board.step(steps[step]));
    if (how === "main" || how === "other") button.addEventListener("click", () => board.mark(how));
  }
}
