// Tells this visitor when somebody else has undone their step or replaced their words, and when they have done so to another's.

import { settled } from "./moves.js";
import { notify } from "./notice.js";
import { room } from "./room-page.js";

const log = /** @type {HTMLElement} */ (document.getElementById("log"));
const mine = () => [...log.querySelectorAll("li[data-between]")].filter((entry) => entry.getAttribute("data-between")?.split(" ").includes(room.dataset.visitor ?? ""));

const told = new Set(mine().map(({ id }) => id));

document.addEventListener("grilla:frame", () => {
  for (const entry of mine().filter(({ id }) => !told.has(id))) {
    told.add(entry.id);
    const text = entry.querySelector("p:last-of-type")?.textContent?.trim();
    // The answer to this visitor's own move, which may still be on its way, empties the notice.
    settled().then(() => notify(text));
  }
});
