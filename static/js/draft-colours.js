// The editor's palette: a colour that the author adds becomes the current one, and choosing a colour in the dialog sends it.
import { move } from "./moves.js";
import { choosePaint, letters } from "./palette.js";

document.addEventListener("submit", async (event) => {
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  if (button?.value !== "colour add") return;
  event.preventDefault();
  const before = letters();
  await move(button.value);
  const added = letters().findLast((letter) => !before.includes(letter));
  if (!added) return;
  choosePaint(added);
  if (!button.isConnected) document.getElementById(`paint-${added}`)?.focus(); // the button is only for black and white
});

document.getElementById("recolour")?.addEventListener("change", (event) => /** @type {HTMLInputElement} */ (event.target).form?.requestSubmit());
