// A nonogram's palette: the visitor's current colour, by a tap or by [ and ], and the switch for the colours' signs.
import { prefer } from "./preferences.js";

const swatches = () => /** @type {HTMLButtonElement[]} */ ([...document.querySelectorAll("#palette button")]);

let chosen = swatches().find((swatch) => swatch.ariaPressed === "true")?.value;

/** Returns the colours' letters. A black and white board has none. */
export const letters = () => swatches().map((swatch) => swatch.value);

/** Returns the mark that painting leaves: the current colour's letter or, in black and white, "#". */
export function currentPaint() {
  return letters().find((letter) => letter === chosen) ?? letters()[0] ?? "#";
}

/** Returns the words that end a stroke in a paint. @param {string} paint */
export const withPaint = (paint) => (paint === "#" ? [] : ["with", paint]);

function showChoice() {
  const paint = currentPaint();
  for (const swatch of swatches()) swatch.ariaPressed = String(swatch.value === paint);
  const name = document.getElementById(`paint-${paint}`)?.title ?? "";
  const label = document.querySelector("#paint-name span");
  if (label && label.textContent !== name) label.textContent = name;
}

/** Makes a colour the current one, and tells the page with the event "grilla:paint". @param {string} letter */
export function choosePaint(letter) {
  chosen = letter;
  showChoice();
  prefer("colour", letter);
  document.dispatchEvent(new Event("grilla:paint"));
}

/** @param {HTMLElement} button @param {boolean} on */
function showSigns(button, on) {
  button.ariaPressed = String(on);
  button.closest(".workspace")?.toggleAttribute("data-signs", on);
}

/** @param {HTMLButtonElement} button */
function switchSigns(button) {
  const on = button.ariaPressed !== "true";
  showSigns(button, on);
  delete button.dataset.auto;
  prefer("signs", on ? "on" : "off");
}

/** Follows the board's colours, which change in a draft. So do the signs, until the visitor chooses. */
function followColours() {
  const colours = document.getElementById("colours");
  const button = document.getElementById("signs");
  button?.closest(".palette")?.toggleAttribute("hidden", !colours);
  if (button?.hasAttribute("data-auto")) showSigns(button, colours?.hasAttribute("data-confusable") ?? false);
  showChoice();
}

document.querySelector(".palette")?.addEventListener("submit", (event) => {
  const button = /** @type {HTMLButtonElement | null} */ (/** @type {SubmitEvent} */ (event).submitter);
  if (button?.name === "colour") choosePaint(button.value);
  else if (button?.name === "signs") switchSigns(button);
  else return;
  event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  const step = { "[": -1, "]": 1 }[event.key];
  const all = swatches();
  const shortcut = event.metaKey || (event.ctrlKey && !event.altKey); // many keyboards type brackets with Alt or AltGr
  if (!step || !all.length || shortcut || !(/** @type {Element} */ (event.target).closest("#cells, #palette"))) return;
  event.preventDefault();
  const next = all[(all.findIndex((swatch) => swatch.value === currentPaint()) + step + all.length) % all.length];
  choosePaint(next.value);
  document.getElementById("board-voice")?.replaceChildren(next.title);
});

document.addEventListener("grilla:frame", followColours);
