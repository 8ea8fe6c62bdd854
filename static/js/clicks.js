// Drops the second half of a double click if the first has loaded another page, or opened or closed
// a dialog. Something else is then under the pointer: Reopen in place of Close, or a board's cell.

/** @type {Element | null | undefined} the dialog that was open at this page's last click, if it has had one */
let clickedIn;

/** @param {MouseEvent} event */
function dropStray(event) {
  const target = /** @type {Element} */ (event.target);
  const dialog = document.querySelector("dialog[open]");
  // Whoever leafs through pages means every click.
  if (event.detail !== 2 || target.closest("a[rel=prev], a[rel=next]")) clickedIn = dialog;
  if (clickedIn === dialog) return;
  event.preventDefault();
  event.stopPropagation();
  // A board has begun its stroke by now, as a pointer's events come first and do not count clicks.
  if (event.type === "mousedown") target.dispatchEvent(new PointerEvent("pointercancel", { bubbles: true }));
}

addEventListener("mousedown", dropStray, true);
addEventListener("click", dropStray, true);
