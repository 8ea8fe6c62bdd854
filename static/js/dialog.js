// Opens and closes the dialogs of views/dialog.templ, which without scripts are the targets of links.

/** @param {string} id */
const dialogOf = (id) => /** @type {HTMLDialogElement} */ (document.getElementById(id));

/** @param {string} id */
export const openDialog = (id) => dialogOf(id).open || dialogOf(id).showModal();

/** @param {string} id */
export const closeDialog = (id) => dialogOf(id).close();

// An address can lead to an open dialog, once.
if (document.getElementById(location.hash.slice(1)) instanceof HTMLDialogElement) {
  openDialog(location.hash.slice(1));
  history.replaceState(null, "", location.pathname + location.search);
}

document.addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("[data-opens], [data-closes]");
  if (!(link instanceof HTMLElement)) return;
  event.preventDefault();
  const { opens, closes } = link.dataset;
  if (opens) openDialog(opens);
  if (closes) closeDialog(closes);
});

// The links look like buttons, so the space bar presses them.
document.addEventListener("keydown", (event) => {
  const link = event.target;
  if (event.key !== " " || !(link instanceof HTMLElement) || !link.matches("[data-opens], [data-closes]")) return;
  event.preventDefault();
  if (!event.repeat) link.click();
});

/** @type {HTMLDialogElement | undefined} the one whose backdrop took the latest press */
let pressed;

// A press on the backdrop has the dialog as its target, and lies outside it.
document.addEventListener("pointerdown", ({ target, clientX, clientY }) => {
  pressed = undefined;
  if (!(target instanceof HTMLDialogElement)) return;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  if (clientX < left || clientX > right || clientY < top || clientY > bottom) pressed = target;
});

// Closing any sooner would hand a finger's click to whatever lies beneath.
document.addEventListener("click", ({ target }) => target === pressed && pressed.close());
