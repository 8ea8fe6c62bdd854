// Forms that take a file or its text: which of the two counts, how large it may be, and where it was refused.

import { notify } from "./notice.js";

const { maxBytes, tooLarge, usesFile, usesText } = document.body.dataset;
const longestShown = 1 << 20; // bytes of a refused file that come back as text

/** @param {HTMLFormElement | null} form */
function sourcesOf(form) {
  const picker = /** @type {HTMLInputElement | null | undefined} */ (form?.querySelector("[type=file]"));
  const box = form?.querySelector("textarea");
  return picker && box ? { picker, box } : null;
}

// The limit

/** Reports whether a request may hold these fields, and if not, says so in the notice. @param {URLSearchParams | FormData} fields */
export function fits(fields) {
  const parts = fields instanceof FormData ? [...fields.values()] : [String(fields)];
  const size = new Blob(parts).size + parts.length * 512; // each part has a header
  if (size > Number(maxBytes)) notify(tooLarge);
  return size <= Number(maxBytes);
}

// A server hangs up on too large an upload, and a browser may then show an error page of its own.
/** @param {SubmitEvent} event */
function checkSize(event) {
  if (fits(new FormData(/** @type {HTMLFormElement} */ (event.target)))) return;
  event.preventDefault();
  event.stopPropagation();
}
document.addEventListener("submit", checkSize, true);

// File or text. The server prefers a file, so typing lets go of it.

/** @param {HTMLFormElement} form @param {boolean} [dropped] typing has just let go of a file */
function tellSource(form, dropped) {
  const sources = sourcesOf(form);
  if (!sources) return;
  const { picker, box } = sources;
  const file = picker.files?.[0];
  let note = form.querySelector(".source");
  if (!note) {
    note = Object.assign(document.createElement("small"), { className: "source" });
    note.setAttribute("role", "status");
    (picker.closest("label") ?? picker).after(note);
  }
  if (file) note.textContent = box.value.trim() && (usesFile?.replace("{file}", () => file.name) ?? "");
  else if (dropped) note.textContent = usesText ?? "";
  else if (note.textContent !== usesText || !box.value.trim()) note.textContent = "";
}

document.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLTextAreaElement) target.removeAttribute("aria-invalid");
  const { form } = /** @type {HTMLInputElement} */ (target);
  const sources = sourcesOf(form);
  if (!form || !sources || (target !== sources.box && target !== sources.picker)) return;
  const dropped = target === sources.box && Boolean(sources.picker.value && sources.box.value.trim());
  if (dropped) sources.picker.value = "";
  sources.box.removeAttribute("aria-invalid");
  tellSource(form, dropped);
});

document.addEventListener("reset", ({ target }) => {
  const form = /** @type {HTMLFormElement} */ (target);
  form.querySelector(".source")?.remove();
  form.querySelector("textarea")?.removeAttribute("aria-invalid");
});

// Refusals

/** @param {HTMLTextAreaElement} box @param {number} number of the line, from 1 */
function markLine(box, number) {
  const lines = box.value.split("\n");
  if (!(number >= 1 && number <= lines.length)) return;
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  box.closest("details")?.setAttribute("open", "");
  box.wrap = "off";
  box.setAttribute("aria-invalid", "true");
  box.style.setProperty("--marked", String(number - 1));
  box.focus({ preventScroll: true });
  box.setSelectionRange(start, start + lines[number - 1].length);
  box.scrollTo(0, (number - 0.5) * parseFloat(getComputedStyle(box).lineHeight) - box.clientHeight / 2);
  box.scrollIntoView({ block: "center" });
}

document.addEventListener("click", ({ target }) => {
  const { textarea, line } = /** @type {HTMLElement} */ (target).dataset;
  if (textarea) markLine(/** @type {HTMLTextAreaElement} */ (document.getElementById(textarea)), Number(line));
});

const refusedLine = () => Number(document.querySelector("#notice [data-line]")?.getAttribute("data-line"));

/** Unlike Blob.text, a FileReader knows UTF-16 by its mark, as the server does. @param {File} file @returns {Promise<string>} */
const textOf = (file) =>
  new Promise((done) => {
    const reader = new FileReader();
    reader.onloadend = () => done(String(reader.result ?? ""));
    reader.readAsText(file);
  });

/** Puts a refused upload back in its form's box, and marks the line that the notice names. @param {URLSearchParams | FormData} fields */
export async function showRefused(fields) {
  const sources = [...document.forms].map(sourcesOf).find((sources) => sources && fields.has(sources.box.name));
  if (!sources) return;
  const { picker, box } = sources;
  const line = refusedLine();
  const file = picker.files?.[0];
  const text = file && file.size <= longestShown ? await textOf(file) : "";
  if (text && !text.includes("\0")) {
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (file) {
    return;
  }
  setTimeout(markLine, 0, box, line); // after the form's own script, which may have to open its dialog
}

window.addEventListener("pageshow", () => {
  for (const form of document.forms) if (sourcesOf(form)?.picker.value) tellSource(form);
  const filled = [...document.querySelectorAll("textarea")].filter((box) => box.defaultValue.trim());
  const refused = filled.length === 1 ? filled[0] : filled.find((box) => box.hasAttribute("data-refused"));
  if (refused) markLine(refused, refusedLine());
});
