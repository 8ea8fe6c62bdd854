// Keeps an element with data-poll up to date, by asking that address for fragments every data-every milliseconds.
"use strict";

{
  const source = /** @type {HTMLElement} */ (document.querySelector("[data-poll]"));
  const stale = /** @type {HTMLElement} */ (document.getElementById("stale"));
  const gone = /** @type {HTMLElement} */ (document.getElementById("gone"));
  const patience = 5000;
  let shown = "";

  /** @returns {Promise<boolean>} whether to go on: not once the room is gone. */
  const refresh = async () => {
    const headers = { "HX-Request": "true", "If-None-Match": shown };
    const answer = await fetch(source.dataset.poll ?? "", { headers, signal: AbortSignal.timeout(patience) });
    source.hidden = answer.status === 404;
    gone.hidden = !source.hidden;
    stale.hidden = answer.ok || source.hidden || answer.status === 304;
    const text = await answer.text();
    // A swap would close an open dialog, and undo what has been typed in it.
    if (answer.ok && !source.querySelector("dialog[open]")) {
      await htmx?.swap({ text, sourceElement: source, target: source, swap: "none" });
      document.title = `${document.querySelector("h1")?.textContent} · Grilla`;
      shown = answer.headers.get("ETag") ?? "";
    }
    return !source.hidden;
  };

  const follow = async () => {
    const started = performance.now();
    try {
      if (!document.hidden && !(await refresh())) return;
    } catch {
      stale.hidden = false;
    }
    setTimeout(follow, Number(source.dataset.every) - (performance.now() - started));
  };
  if (source) follow();
}
