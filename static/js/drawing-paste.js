// Takes pasted lines as a script, or offers them as a diagram.

import { closeDialog, openDialog } from "./dialog.js";
import { move } from "./moves.js";
import { notify } from "./notice.js";
import { showRefused } from "./upload.js";

const { screen } = grilla;
/** @param {string} id */
const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const pasteForm = /** @type {HTMLFormElement} */ ($("paste-form"));
const pasteBox = /** @type {HTMLTextAreaElement} */ (pasteForm.querySelector("textarea"));
const scriptForm = /** @type {HTMLFormElement} */ ($("script-form"));
const scriptBox = /** @type {HTMLTextAreaElement} */ (scriptForm.querySelector("textarea"));
const commands = pasteForm.dataset.commands?.split(" ") ?? [];
let offered = "";

/** Lines are a diagram if none is a command, or fewer than half of those that are not comments. @param {string} lines */
function isDiagram(lines) {
  const starts = lines.toLowerCase().match(/^[ \t]*[^#\s]\S*/gm) ?? [];
  const known = starts.filter((word) => commands.includes(word.trim())).length;
  return known < Math.max(starts.length - known, 1);
}

/** Shows lines in the Paste dialog, after anything that was typed there. @param {string} lines */
function offer(lines) {
  const typed = pasteBox.value.trim() && pasteBox.value !== offered;
  pasteBox.value = typed ? `${pasteBox.value.trimEnd()}\n\n${lines}` : lines;
  offered = typed ? "" : pasteBox.value;
  pasteBox.dispatchEvent(new Event("input", { bubbles: true }));
  openDialog("paste");
  $("paste-diagram").focus();
}

/** A refused script waits in the Script dialog to be mended, unless that holds another. @param {string} lines */
async function run(lines) {
  if (await grilla.command(lines)) return;
  const reason = $("notice").textContent?.trim() ?? "";
  if (scriptBox.value.trim() || new FormData(scriptForm).getAll("file").some((file) => file instanceof File && file.name)) {
    offer(lines);
    $("paste-refusal").textContent = reason;
    return;
  }
  scriptBox.value = lines;
  openDialog("script");
  $("script-refusal").textContent = reason;
  scriptBox.focus();
  showRefused(new URLSearchParams({ script: lines }));
}

document.addEventListener("paste", (event) => {
  const lines = event.clipboardData?.getData("text/plain").replace(/\r\n?/g, "\n") ?? "";
  if (event.target instanceof HTMLTextAreaElement || document.querySelector("dialog[open]") || !lines.trim().includes("\n")) return;
  event.preventDefault();
  if (!isDiagram(lines)) return run(lines);
  notify("");
  offer(lines);
});

pasteForm.addEventListener("submit", async (event) => {
  event.preventDefault();
  const fields = new FormData(pasteForm);
  if (event.submitter?.id === "paste-script") {
    fields.set("script", pasteBox.value);
    fields.delete("diagram");
  }
  const before = screen.figures().map(({ symbol }) => symbol);
  if (!(await move(fields))) return;
  pasteForm.reset();
  closeDialog("paste");
  if (fields.has("diagram")) /** @type {HTMLInputElement} */ ($("diagram-tools")).checked = true;
  // What has arrived is chosen, ready to be dragged to its place.
  $("tools").querySelector("input")?.click();
  if (before.length) grilla.gestures.choose(screen.figures().flatMap(({ symbol }) => (before.includes(symbol) ? [] : symbol)));
  $("glass").focus();
});
