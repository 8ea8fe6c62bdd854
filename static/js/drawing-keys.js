// The keyboard on RetroScreen's screen: a cursor that drags as a pointer does, and keys for the chosen figures.

import { moveAll, send } from "./drawing-commands.js";

const { screen, gestures } = grilla;
/** @param {string} id */
const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [glass, cursor] = [$("glass"), $("cursor")];

/** @type {Record<string, [number, number] | undefined>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
let at = { x: 0, y: 0 };

/** @param {number} dx @param {number} dy */
function moveCursor(dx, dy) {
  const { width, height } = screen.size();
  at = { x: Math.max(0, Math.min(width - 1, at.x + dx)), y: Math.max(0, Math.min(height - 1, at.y + dy)) };
  cursor.hidden = false;
  screen.place(cursor, [at.x, at.y, 1, 1]);
  cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
  gestures.extend(at);
}

const chosen = gestures.chosenFigures;

/**
 * Returns a command, given without its symbol, for each chosen figure. Their order keeps their depths in order,
 * and deletes no connector that goes with another of them.
 * @param {string} action
 * @returns {Command[]}
 */
function forChosen(action) {
  const [name, ...rest] = action.split(" ");
  const figures = chosen();
  /** @param {Figure | undefined} figure @returns {boolean} */
  const follows = (figure) => Boolean(figure?.ends?.some((end) => gestures.chosen().includes(end) || follows(screen.figure(end))));
  if (name === "lower") figures.reverse();
  return figures.filter((figure) => name !== "delete" || !follows(figure)).map((figure) => [name, figure, ...rest]);
}

/** @param {KeyboardEvent} event @returns {Command[]} */
function commandsFor({ key, shiftKey, altKey }) {
  const [dx, dy] = arrows[key]?.map((n) => n * (shiftKey ? 5 : 1)) ?? [];
  if (dx === undefined) {
    const action = { PageUp: "raise 1", PageDown: "lower 1", Delete: "delete", Backspace: "delete" }[key];
    return action ? forChosen(action) : [];
  }
  if (!altKey) return moveAll(chosen(), dx, dy);
  return chosen().map((figure) => ["resize", figure, Math.max(1, figure.box[2] + dx), Math.max(1, figure.box[3] + dy)]);
}

let unanswered = 0;

/** @param {KeyboardEvent} event @returns {boolean} whether the key was the screen's */
function press(event) {
  const { key, shiftKey, altKey } = event;
  const [first, second] = chosen();
  const steering = !altKey && (gestures.dragging() || !first || (!cursor.hidden && (gestures.tool() !== "move" || first.attached)));
  const arrow = arrows[key];
  if (event.ctrlKey || event.metaKey) {
    if (key === "a") gestures.choose(screen.figures().map(({ symbol }) => symbol));
    return key === "a";
  }
  if (arrow && steering) {
    moveCursor(arrow[0] * (shiftKey ? 5 : 1), arrow[1] * (shiftKey ? 5 : 1));
  } else if (key === "Enter" && !gestures.dragging() && first?.words !== undefined && !second) {
    grilla.words.edit(first);
  } else if (key === " " || key === "Enter") {
    if (event.repeat) return true;
    moveCursor(0, 0);
    if (gestures.dragging()) gestures.finish();
    else {
      gestures.begin(at, { shiftKey });
      if (gestures.tool() === "text") gestures.finish();
    }
  } else {
    const commands = commandsFor(event);
    if (commands.length && !(event.repeat && unanswered)) play(commands); // a held key must not outrun the server
    return commands.length > 0;
  }
  return true;
}

/** @param {Command[]} commands */
async function play(commands) {
  unanswered++;
  await send(commands);
  unanswered--;
  gestures.choose(chosen().map(({ symbol }) => symbol));
}

glass.addEventListener("keydown", (event) => {
  if (!$("past").hidden) return void ([" ", "Enter", "Delete", "Backspace"].includes(event.key) && gestures.refusesPast());
  if (press(event)) event.preventDefault();
});
glass.addEventListener("pointerdown", () => (cursor.hidden = true));

// The buttons of the list act on all the chosen figures.
$("figures")
  .closest("form")
  ?.addEventListener("submit", (event) => {
    const { name, value } = /** @type {HTMLButtonElement} */ (event.submitter);
    const commands = name === "action" ? forChosen(value) : [[value]];
    if (!commands.length) return; // the server asks for a figure
    event.preventDefault();
    play(commands);
  });
