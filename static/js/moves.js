// A room's one queue of moves. Each has a move_id, so the server plays it once however often it is sent:
// it stays queued until it is answered, and what queues up meanwhile travels together.
"use strict";

(() => {
  /** @typedef {{fields: URLSearchParams | FormData, settle: (accepted: boolean) => void}} Move */
  /** @typedef {{status: number, verdicts?: number[]}} Answer verdicts, a status for each move, come only from Grilla */

  const room = /** @type {HTMLElement} */ (document.getElementById("room"));
  const source = /** @type {HTMLElement} */ (document.getElementById("moves"));
  const waiting = /** @type {HTMLElement} */ (document.getElementById("waiting"));
  const address = `${room.dataset.path}/moves`;

  const batchMoves = 100;
  const batchBytes = 60_000; // a request that outlives its page may have 64 KiB
  const slowestLine = 8; // bytes a millisecond
  const busyTries = 6;

  /** @type {Move[]} */
  const queue = [];
  const page = crypto.getRandomValues(new Uint32Array(3)).join("-");
  let count = 0;
  let draining = Promise.resolve();
  let stalled = false;
  let hurry = () => {}; // ends the wait for an answer, or for the next try

  grilla.settled = () => draining;

  grilla.move = async (move) => {
    const fields = move instanceof FormData ? move : new URLSearchParams(typeof move === "string" ? { move } : move);
    grilla.notify(gone() ? room.dataset.deleted : "");
    if (gone() || !grilla.fits(fields)) return false;
    fields.set("move_id", `${page}-${++count}`);
    return window.htmx ? enqueue(fields) : sendPlainly(fields);
  };

  const gone = () => "gone" in room.dataset;

  /** @param {Move["fields"]} fields @returns {Promise<boolean>} */
  function enqueue(fields) {
    return new Promise((settle) => {
      if (queue.push({ fields, settle }) === 1) draining = drain();
      showWaiting();
    });
  }

  /** Where htmx comes from a CDN that cannot be reached, each move loads a page. @param {Move["fields"]} fields @returns {Promise<boolean>} */
  function sendPlainly(fields) {
    const form = Object.assign(document.createElement("form"), { method: "post", action: address, enctype: "multipart/form-data" });
    form.addEventListener("formdata", ({ formData }) => fields.forEach((value, name) => formData.append(name, value)));
    document.body.appendChild(form).submit();
    return new Promise(() => {});
  }

  function showWaiting() {
    source.dataset.queued = String(queue.length);
    waiting.hidden = !room.toggleAttribute("data-stalled", stalled && queue.length > 0);
    waiting.querySelector("b")?.replaceChildren(String(queue.length));
  }

  // Sending

  /** Returns the moves at the head of the queue that can travel together. A file travels alone. */
  function nextBatch() {
    let bytes = 0;
    const end = queue.findIndex(({ fields }, i) => {
      bytes += fields instanceof FormData ? Infinity : encodeURIComponent(String(fields)).length + 8;
      return i > 0 && (i === batchMoves || bytes > batchBytes);
    });
    return queue.slice(0, end < 0 ? undefined : end);
  }

  /** @param {Move[]} batch */
  const bodyOf = (batch) => (batch.length === 1 ? batch[0].fields : new URLSearchParams(batch.map(({ fields }) => ["batch", String(fields)])));

  /** @param {Move[]} batch @param {number} patience in milliseconds, besides the upload's own time @returns {Promise<Answer>} */
  async function post(batch, patience) {
    const body = bodyOf(batch);
    const { size } = new Blob([...body.values()]);
    /** @type {Answer} */
    const answer = { status: 0 };
    /** @param {string} address @param {RequestInit & {abort: () => void}} request */
    async function send(address, request) {
      hurry = request.abort;
      const response = await fetch(address, { ...request, body });
      const text = await response.text();
      answer.status = response.status;
      answer.verdicts = response.headers.get("Grilla-Moves")?.split(",").map(Number);
      // What a proxy or a captive portal says is not for this page.
      return new Response(text.startsWith("<hx-partial") ? text : "");
    }
    await window.htmx?.ajax("POST", address, { source, fetch: send, timeout: patience + size / slowestLine });
    return answer;
  }

  /** Sends the head of the queue until it is answered, and returns each move's status. @returns {Promise<number[]>} */
  async function deliver() {
    let [patience, busy] = [10_000, 0];
    for (let tries = 0; ; tries++) {
      const batch = nextBatch();
      const sent = performance.now();
      const { status, verdicts } = gone() ? { status: 404 } : await post(batch, patience);
      const passing = status === 408 || status === 429 || status === 503;
      if (verdicts?.length === batch.length && !passing) return verdicts;
      if (status >= 400 && status <= 500 && !passing) return batch.map(() => status);
      if (passing && refusalShown() && ++busy === busyTries) return batch.map(() => status);
      if (performance.now() - sent >= patience) patience *= 3; // it may be the work that is slow
      if (passing) grilla.notify("");
      stalled ||= tries > 0 || !navigator.onLine;
      showWaiting();
      await new Promise((wake) => {
        hurry = () => wake(undefined);
        setTimeout(wake, tries && Math.min(125 * 2 ** tries, 2000));
      });
    }
  }

  const refusalShown = () => Boolean(document.querySelector("#notice p"));

  async function drain() {
    while (queue.length) {
      const statuses = await deliver();
      stalled = false;
      if (statuses.includes(404)) await grilla.checkRoom();
      if (statuses.some((status) => status !== 200) && !refusalShown()) grilla.notify(gone() ? room.dataset.deleted : room.dataset.unsent);
      queue.splice(0, statuses.length).forEach(({ fields, settle }, i) => {
        if (statuses[i] !== 200) grilla.refused(fields);
        settle(statuses[i] === 200);
      });
      showWaiting();
    }
  }

  for (const type of ["online", "offline"]) window.addEventListener(type, () => hurry());
  document.addEventListener("htmx:sse:after:connection", () => stalled && !source.matches(".htmx-request") && hurry());

  // Leaving. What cannot be sent on the way out waits in the tab for the room's next load.

  const unsent = `unsent ${room.dataset.path}`;

  window.addEventListener("pagehide", () => {
    const texts = queue.filter(({ fields }) => fields instanceof URLSearchParams).map(({ fields }) => String(fields));
    if (!texts.length) return;
    grilla.keep(unsent, texts);
    if (queue[0].fields instanceof FormData) return;
    fetch(address, { method: "POST", headers: { "HX-Request": "true" }, body: bodyOf(nextBatch()), keepalive: true }).catch(() => {});
  });

  document.addEventListener("DOMContentLoaded", () => {
    const texts = /** @type {string[] | undefined} */ (grilla.take(unsent));
    if (window.htmx) texts?.forEach((text) => enqueue(new URLSearchParams(text)));
  });

  // Forms and keys

  /** @type {SubmitEvent | undefined} the latest form that waits for the queue */
  let held;

  // A game's script can take a form over by preventing the default before this runs.
  window.addEventListener("submit", async (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
    const isMove = form.matches("[data-move]");
    if (event.defaultPrevented || !(isMove || gone() || queue.length)) return;
    event.preventDefault();
    if (isMove) {
      const fields = new FormData(form);
      if (button?.name) fields.append(button.name, button.value);
      grilla.move(form.enctype === "multipart/form-data" ? fields : new URLSearchParams([...fields].map(([name, value]) => [name, String(value)])));
    } else if (gone()) {
      grilla.notify(room.dataset.deleted);
    } else {
      // A fork, a run or a publication is of the board that its sender saw.
      held = event;
      await draining;
      setTimeout(() => held === event && form.requestSubmit(button?.isConnected ? button : null));
    }
  });

  // Wherever there are undo buttons, so are their keys, except in a text field or behind a dialog.
  document.addEventListener("keydown", (event) => {
    const typing = /** @type {Element} */ (event.target).matches("textarea, input:not([type=radio], [type=checkbox], [type=range], [type=file])");
    if (!(event.ctrlKey || event.metaKey) || event.altKey || typing || document.querySelector("dialog[open]")) return;
    const move = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key?.toLowerCase()];
    if (!move || !document.getElementById("history")) return;
    event.preventDefault();
    grilla.move(move);
  });
})();
