// Keeps a page's notice in view: while it is off the screen a toast repeats it, and so does a dialog that covers it.

const notice = document.getElementById("notice");
const toast = /** @type {HTMLElement} */ (document.getElementById("toast"));

/** @param {string} text */
const paragraph = (text) => Object.assign(document.createElement("p"), { textContent: text });

/** Puts plain text in the page's notice, or empties it. @param {string} [text] */
export function notify(text) {
  if (text) notice?.replaceChildren(paragraph(text));
  else if (notice?.firstChild) notice.replaceChildren();
}

const readingTime = 10_000;
let shownAt = 0;
let expiry = 0;

/** Takes the server's refusal away once it has been read, as the room has changed. One about a typed line still holds. */
export function outdateRefusal() {
  clearTimeout(expiry);
  if (notice?.querySelector("[data-line='']")) expiry = setTimeout(() => notify(), shownAt + readingTime - performance.now());
}

const sight = new IntersectionObserver(
  (entries) => {
    const { intersectionRatio, intersectionRect } = entries[entries.length - 1];
    // One that is taller than the window is never wholly in view.
    toast.hidden = intersectionRatio > 0.95 || intersectionRect.height > innerHeight / 2;
  },
  { threshold: [0, 0.5, 0.96] },
);

function dismiss() {
  sight.disconnect();
  toast.hidden = true;
}

/** @param {Element} dialog @param {string} text */
function repeatIn(dialog, text) {
  let copy = dialog.querySelector(".notice");
  if (!copy) {
    copy = dialog.appendChild(Object.assign(paragraph(""), { className: "notice" }));
    copy.setAttribute("role", "alert");
  }
  copy.textContent = text;
  if (text) copy.scrollIntoView({ block: "nearest" });
}

/** @param {Element} notice */
function show(notice) {
  dismiss();
  clearTimeout(expiry);
  shownAt = performance.now();
  const text = notice.textContent?.trim() ?? "";
  const dialog = document.querySelector("dialog[open]");
  for (const copy of document.querySelectorAll("dialog .notice")) copy.replaceChildren();
  if (!text) return;
  if (dialog) return repeatIn(dialog, text);
  toast.querySelector("p")?.replaceChildren(text);
  sight.observe(notice);
}

if (notice) {
  new MutationObserver(() => show(notice)).observe(notice, { childList: true, characterData: true, subtree: true });
  // Whoever does something else has seen the toast, which may be in their way.
  for (const type of ["click", "input"]) document.addEventListener(type, ({ isTrusted }) => isTrusted && dismiss(), true);
  document.addEventListener("keydown", ({ key }) => key === "Escape" && dismiss());
  show(notice);
}
