// Keeps this visitor's refused commands in the console, each after the event that it followed.
// The log is the same for everybody, so each frame takes them out and they are put back.
"use strict";

(() => {
  const log = /** @type {HTMLElement} */ (document.getElementById("log"));
  const most = 50;

  /** @type {{after?: string, entry: HTMLElement}[]} */
  let refusals = [];

  function restore() {
    for (const entry of log.querySelectorAll(":scope > :not([id])")) entry.remove();
    refusals = refusals.filter(({ after }) => !after || document.getElementById(after)).slice(-most);
    for (const { after, entry } of refusals.toReversed()) {
      log.insertBefore(entry.cloneNode(true), after ? (document.getElementById(after)?.nextSibling ?? null) : log.firstChild);
    }
  }

  grilla.traceRefusal = (line) => {
    const [first, ...more] = line.trim().split("\n");
    const entry = Object.assign(document.createElement("li"), { className: "refused", textContent: first.slice(0, 120) + (more.length || first.length > 120 ? " …" : "") });
    entry.setAttribute("aria-live", "off"); // the notice has said it
    entry.append(Object.assign(document.createElement("p"), { textContent: document.getElementById("notice")?.textContent?.trim() }));
    refusals.push({ after: [...log.querySelectorAll(":scope > [id]")].at(-1)?.id, entry });
    restore();
  };
  document.addEventListener("grilla:frame", restore);
})();
