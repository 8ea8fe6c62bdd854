// What every page has: preferences that apply without a reload, and copy buttons.

import { copy } from "./clipboard.js";
import { prefer } from "./preferences.js";

// The scripts of one game hand each other their parts on this object.
window.grilla = {};

document.addEventListener("submit", (event) => {
  const { form, name, value } = event.submitter ?? {};
  if (name !== "theme") return;
  event.preventDefault();
  document.documentElement.dataset.theme = value;
  form.querySelector(`[name=theme]:not([value=${value}])`).focus();
  prefer(name, value);
});

document.addEventListener("click", async (event) => {
  if (event.target.closest("button[aria-disabled=true]")) return event.preventDefault();
  const fold = event.target.closest(".fold > summary")?.parentElement;
  if (fold && !fold.open) requestAnimationFrame(() => fold.scrollIntoView({ block: "nearest" }));
  if (event.target.matches("input[readonly]")) return event.target.select();

  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const source = document.getElementById(button.dataset.copy);
  await copy(source.value ?? source.textContent);
  const label = button.querySelector("span");
  button.dataset.label ??= label.textContent;
  label.textContent = button.dataset.copied;
  setTimeout(() => (label.textContent = button.dataset.label), 1500);
});
