// Sends a room's forms and its undo keys through the queue of moves.

import { isSettled, move, settled } from "./moves.js";
import { notify } from "./notice.js";
import { isGone, room } from "./room-page.js";

/** @type {SubmitEvent | undefined} the latest form that waits for the queue */
let held;

// A game's script can take a form over by preventing the default before this runs.
window.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  const isMove = form.matches("[data-move]");
  if (event.defaultPrevented || (!isMove && !isGone() && isSettled())) return;
  event.preventDefault();
  if (isMove) {
    const fields = new FormData(form);
    if (button?.name) fields.append(button.name, button.value);
    move(form.enctype === "multipart/form-data" ? fields : new URLSearchParams([...fields].map(([name, value]) => [name, String(value)])));
  } else if (isGone()) {
    notify(room.dataset.deleted);
  } else {
    // A fork, a run or a publication is of the board that its sender saw.
    held = event;
    await settled();
    setTimeout(() => held === event && form.requestSubmit(button?.isConnected ? button : null));
  }
});

// Wherever there are undo buttons, so are their keys, except in a text field or behind a dialog.
document.addEventListener("keydown", (event) => {
  const typing = /** @type {Element} */ (event.target).matches("textarea, input:not([type=radio], [type=checkbox], [type=range], [type=file])");
  if (!(event.ctrlKey || event.metaKey) || event.altKey || typing || document.querySelector("dialog[open]")) return;
  const step = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key?.toLowerCase()];
  if (!step || !document.getElementById("history")) return;
  event.preventDefault();
  move(step);
});
