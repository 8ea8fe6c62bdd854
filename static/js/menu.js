// Closes a room's menu once something in it is chosen, by Escape, and when the focus leaves it.

const menu = /** @type {HTMLDetailsElement} */ (document.getElementById("room-menu"));

/** The focus goes to the menu's button, which is where a dialog then returns it. */
function close() {
  menu.open = false;
  menu.querySelector("summary")?.focus({ preventScroll: true });
}

menu.addEventListener("click", ({ target }) => /** @type {Element} */ (target).closest("a, button") && close());

menu.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !menu.open) return;
  event.stopPropagation();
  close();
});

menu.addEventListener("focusout", ({ relatedTarget }) => {
  if (relatedTarget instanceof Node && !menu.contains(relatedTarget)) menu.open = false;
});

export {};
