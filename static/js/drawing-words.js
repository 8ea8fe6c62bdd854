// The field in which a text, a label or a title is typed, on the screen where it will be. Leaving it writes its command.

import { send, unborn } from "./drawing-commands.js";
import { around } from "./drawing-geometry.js";
import { room } from "./room-page.js";
import { keep, take } from "./storage.js";

const { screen, gestures } = grilla;
const field = /** @type {HTMLTextAreaElement} */ (document.getElementById("words"));
const glass = /** @type {HTMLElement} */ (document.getElementById("glass"));
const keptAs = `words ${room.dataset.path}`;

/**
 * What the words in the field are for. It is plain data, so that it outlives a reload.
 * @typedef {object} Errand
 * @property {"text" | "label" | "title"} command
 * @property {Named & {kind?: string}} [figure] none for a new text
 * @property {Area} box
 * @property {string} before the words that the figure had
 * @property {string} [above] the blank rows that place a pasted label, which the field leaves out
 * @property {string} [refused] words that came back, and that only Enter sends again
 */
/** @type {Errand | undefined} */
let errand;
let dismissed = false;

/** @param {string} text */
const escaped = (text) => text.trimEnd().replaceAll("\\", "\\\\").replaceAll("\n", "\\n");
/** @param {string} words */
const unescaped = (words) => words.replace(/\\([\\n])/g, (_, letter) => (letter === "n" ? "\n" : letter));

/** Returns the pixels that a box's label takes, if it shows any. @param {Figure} box @returns {Area | undefined} */
function labelIn({ symbol, box: [left, top, w, h] }) {
  const { symbols, characters } = screen.pixels();
  const inside = (/** @type {Pixel} */ { x, y }) => x > left && x < left + w - 1 && y > top && y < top + h - 1;
  const letters = symbols.flatMap((row, y) => row.flatMap((owner, x) => (owner === symbol && characters[y][x] !== " " ? { x, y } : []))).filter(inside);
  return letters.length ? around(letters) : undefined;
}

/** Puts the field over the words that it replaces, wherever their figure is now. */
function place() {
  if (!errand) return;
  const figure = screen.find(errand.figure);
  if (figure) errand.box = figure.box;
  const [x, y, w, h] = errand.box;
  const isLabel = errand.command === "label" && errand.figure?.kind !== "text";
  const label = figure?.kind === "box" ? labelIn(figure) : undefined;
  field.toggleAttribute("data-centred", isLabel && !(label && figure?.look?.place === "aligned"));
  if (isLabel) screen.place(field, label ?? [x + w / 2, y + Math.floor((h - 1) / 2), 0, 1]);
  else if (errand.command === "title") screen.place(field, [x + 3, y, 1, 1]);
  else screen.place(field, figure ? errand.box : [x, y, 1, 1]);
}

/** @param {Errand} next @param {string} text */
function show(next, text) {
  errand = next;
  field.value = text;
  field.hidden = false;
  place();
  grow();
}

/** @param {Errand} next */
function open(next) {
  close(true);
  show(next, next.before);
  field.focus();
  field.select();
}

function grow() {
  const lines = field.value.split("\n");
  const widths = lines.map((line) => [...line].length + (line.match(/[\p{Emoji_Presentation}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu)?.length ?? 0));
  field.style.setProperty("--columns", String(Math.max(...widths)));
  field.style.setProperty("--lines", String(lines.length));
}

/** Returns the commands that write some words. fit makes room for them. @param {Errand} errand @param {string} text @returns {Command[]} */
function commandsFor({ command, figure, box: [x, y], before, above = "" }, text) {
  if (!figure) {
    const adds = unborn();
    return text.trim() ? [["text", adds, Math.max(x, 0), Math.max(y, 0), escaped(text).trimStart()], ["fit", adds]] : [];
  }
  if (text === before) return [];
  if (figure.kind === "text" && !text.trim()) return [["delete", figure]];
  return [[command, figure, command === "title" ? text.replace(/\s*\n\s*/g, " ").trim() : escaped(above + text)], ["fit", figure]];
}

/**
 * Refused words come back, to be mended. If their figure has gone, they wait to be written as a text.
 * They take the focus again only if Enter sent them: whoever left the field is doing something else.
 * @param {boolean} saving
 */
async function close(saving, entered = false) {
  const [done, text] = [errand, field.value];
  errand = undefined;
  if (document.activeElement === field) glass.focus({ preventScroll: true });
  field.hidden = true;
  const commands = done && saving ? commandsFor(done, text) : [];
  if (!done || !commands.length) return;
  if (await send(commands)) {
    if (!done.figure && !errand && !gestures.dragging()) gestures.choose([screen.find(/** @type {Named} */ (commands[0][1]))?.symbol]);
  } else if (!errand) {
    show({ ...done, refused: text, ...(screen.find(done.figure) ? {} : { command: "text", figure: undefined }) }, text);
    if (entered && document.activeElement === glass) {
      field.focus();
      field.select();
    }
  }
}

/** @param {Named & {kind: string, box: Area}} figure @param {"label" | "title"} command @param {string} before */
function ask({ symbol, id, kind, box }, command, before, above = "") {
  open({ command, figure: { symbol, id, kind }, box, before, above });
}

grilla.words = {
  edit(figure, at, mayAddTitle = false) {
    if (figure?.words === undefined) return;
    const titled = figure.kind === "box" && (at?.y === figure.box[1] ? figure.title || mayAddTitle : figure.title && !figure.words);
    if (titled) return ask(figure, "title", figure.title ?? "");
    const words = unescaped(figure.words);
    const blank = figure.look?.place === "centred" ? 0 : words.search(/[^\n]|$/);
    ask(figure, "label", words.slice(blank), words.slice(0, blank));
  },
  name: (figure, command) => ask(figure, command, ""),
  write: ({ x, y }) => open({ command: "text", box: [x, y, 1, 1], before: "" }),
  finish: () => void (errand && errand.refused !== field.value && close(true)),
  dismissed: () => dismissed,
};

document.addEventListener("grilla:frame", place);
field.addEventListener("input", grow);
field.addEventListener("blur", () => document.hasFocus() && grilla.words.finish()); // another window may have words to copy
field.addEventListener("keydown", (event) => {
  event.stopPropagation();
  if (event.isComposing || !(event.key === "Escape" || (event.key === "Enter" && !event.shiftKey))) return;
  event.preventDefault();
  close(event.key === "Enter", true);
});
glass.addEventListener("pointerdown", () => (dismissed = document.activeElement === field), true);
glass.addEventListener("keydown", () => (dismissed = false));

window.addEventListener("pagehide", () => keep(keptAs, errand && { errand, text: field.value }));
const kept = /** @type {{errand: Errand, text: string} | undefined} */ (take(keptAs));
if (kept) {
  show(kept.errand, kept.text);
  field.focus();
}
