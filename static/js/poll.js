// Keeps an element with data-poll up to date, by asking that address for fragments every data-every milliseconds.
"use strict";

{
  const source = /** @type {HTMLElement} */ (document.querySelector("[data-poll]"));
  const stale = /** @type {HTMLElement} */ (document.getElementById("stale"));
  const patience = 5000;
  let shown = "";

  /** @returns {Promise<boolean>} whether to go on: not once the room is gone. */
  const refresh = async () => {
    const headers = { "HX-Request": "true", "If-None-Match": shown };
    const answer = await fetch(source.dataset.poll ?? "", { headers, signal: AbortSignal.timeout(patience) });
    const gone = answer.status === 404;
    stale.hidden = answer.ok || gone || answer.status === 304;
    if (answer.ok || gone) {
      await htmx?.swap({ text: await answer.text(), sourceElement: source, target: source, swap: "none" });
      shown = answer.headers.get("ETag") ?? "";
    }
    source.hidden = gone;
    return !gone;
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
