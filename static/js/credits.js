// A draft's title, author and licence, which are saved as they are typed and shared with co-authors.
import { move } from "./moves.js";
import { closeDialog } from "./dialog.js";

{
  const form = /** @type {HTMLFormElement | null} */ (document.getElementById("credits")); // a watcher has none
  /** @param {string} name */
  const input = (name) => /** @type {HTMLInputElement} */ (form?.elements.namedItem(name));
  /** @param {string} text */
  const tidy = (text) => text.trim().replace(/\s+/g, " ");

  // The server leaves alone a field that equals its "was_" field. One that has just changed is sent without.
  /** @param {string} [changed] */
  const save = (changed) => {
    const fields = new URLSearchParams({ move: "credits" });
    new FormData(form ?? undefined).forEach((value, name) => name !== `was_${changed}` && fields.append(name, String(value)));
    move(fields);
  };

  form?.addEventListener("change", (event) => save(/** @type {HTMLInputElement} */ (event.target).name));
  form?.addEventListener("submit", (event) => {
    if (event.submitter?.id !== "save") return;
    event.preventDefault();
    save();
    closeDialog("publishing");
  });

  // Leaving the page from within a field fires no "change".
  window.addEventListener("pagehide", () => {
    const typing = ["title", "author", "licence"].find((name) => input(name) === document.activeElement);
    if (typing && tidy(input(typing).value) !== input(`was_${typing}`).value) save(typing);
  });

  // A field follows the room, unless it holds something that is not saved yet.
  document.addEventListener("grilla:frame", () => {
    const facts = document.getElementById("facts")?.dataset;
    for (const name of facts ? ["title", "author", "licence", "secret"] : []) {
      const [field, was, now] = [input(name), input(`was_${name}`), facts?.[name] ?? ""];
      if (now === was.value) continue;
      if (field.type !== "checkbox") {
        if (tidy(field.value) === was.value) field.value = now;
      } else if (field.checked === Boolean(was.value)) field.checked = Boolean(now);
      was.value = now;
    }
  });
}
