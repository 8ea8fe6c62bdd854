// Drops the second half of a double click if the first has loaded another page, or opened or closed
// a dialog. Another control is then under the pointer, such as Reopen in place of Close.
"use strict";

{
  /** @type {Element | null | undefined} the dialog that was open at this page's last click, if it has had one */
  let clickedIn;

  addEventListener(
    "click",
    (event) => {
      const dialog = document.querySelector("dialog[open]");
      if (event.detail !== 2) clickedIn = dialog;
      if (clickedIn === dialog) return;
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );
}
