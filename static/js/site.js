// What every page has: preferences that apply without a reload, and copy buttons.
"use strict";

const grilla = {
  // prefer stores a preference in the visitor's cookie. Requests take turns, as each rewrites the whole cookie.
  prefer(name, value) {
    const request = { method: "POST", headers: { "HX-Request": "true" }, body: new URLSearchParams({ [name]: value }), keepalive: true };
    // Offline, the choice still holds for this page.
    grilla.preferring = grilla.preferring.then(() => fetch("/preferences", request)).catch(() => {});
  },
  preferring: Promise.resolve(),

  // copy also works on plain HTTP, where there is no navigator.clipboard.
  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      const fill = (event) => {
        event.clipboardData.setData("text/plain", text);
        event.preventDefault();
      };
      document.addEventListener("copy", fill, { once: true });
      document.execCommand("copy");
    }
  },
};

document.addEventListener("submit", (event) => {
  const { form, name, value } = event.submitter ?? {};
  if (name !== "theme") return;
  event.preventDefault();
  document.documentElement.dataset.theme = value;
  form.querySelector(`[name=theme]:not([value=${value}])`).focus();
  grilla.prefer(name, value);
});

document.addEventListener("click", async (event) => {
  if (event.target.closest("button[aria-disabled=true]")) return event.preventDefault();
  if (event.target.matches("input[readonly]")) return event.target.select();

  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const source = document.getElementById(button.dataset.copy);
  await grilla.copy(source.value ?? source.textContent);
  const label = button.querySelector("span");
  button.dataset.label ??= label.textContent;
  label.textContent = button.dataset.copied;
  setTimeout(() => (label.textContent = button.dataset.label), 1500);
});
