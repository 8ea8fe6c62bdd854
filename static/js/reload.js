// Loads the page afresh when the server asks for it, as it does after an upgrade: see handlers/upgrade.go.
// typed.js carries the fields over, and unsent.js the moves that wait.

import { keep, take } from "./storage.js";

// While replicas are upgraded one by one they disagree, so a page that came from such a reload lasts a few seconds.
const earliest = take("reloaded") ? 5000 : 0;
let due = false;

export function reload() {
  if (due) return;
  due = true;
  setTimeout(() => {
    const dialog = document.querySelector("dialog[open]");
    if (dialog) history.replaceState(null, "", `#${dialog.id}`); // which dialog.js opens again
    keep("reloaded", true);
    location.reload();
  }, earliest - performance.now());
}

// A room has more to check first, and does it in room.js.
document.addEventListener("reload", () => document.getElementById("room") || reload());
