// Keeps a room's page in step with the server: one queue for moves, one stream
// for frames, and stamps to settle which of the two is newer.
"use strict";

(() => {
  const room = document.getElementById("room");
  const stream = document.getElementById("stream");
  const queue = document.getElementById("moves");
  const offline = document.getElementById("offline");
  const moves = `${room.dataset.path}/moves`;

  // Moves

  // move queues a move, given as its text or as a form's fields, behind those before it.
  // It resolves to whether the server accepted it, once the answer is on the page.
  grilla.move = (move) =>
    new Promise((settle) => {
      const fields = typeof move === "string" ? new URLSearchParams({ move }) : move;
      if (window.htmx) htmx.ajax("POST", moves, { source: queue, fields, settle });
      else sendPlainly(fields);
    });

  // Where htmx comes from a CDN that cannot be reached, each move loads a page.
  function sendPlainly(fields) {
    const form = Object.assign(document.createElement("form"), { method: "post", action: moves, enctype: "multipart/form-data" });
    form.addEventListener("formdata", ({ formData }) => fields.forEach((value, name) => formData.append(name, value)));
    document.body.appendChild(form).submit();
  }

  // ask fetches fragments that are the visitor's own from an address under the room's.
  // Requests from one source element take turns.
  grilla.ask = async (path, source) => window.htmx?.ajax("GET", `${room.dataset.path}/${path}`, { source, swap: "none" });

  // notify puts plain text in the page's notice, or empties it.
  grilla.notify = (text) => {
    const notice = document.getElementById("notice");
    if (text) notice.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
    else if (notice.firstChild) notice.replaceChildren();
  };

  // A game's script can take a form over by preventing the default before this runs.
  window.addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || !form.matches("[data-move]")) return;
    event.preventDefault();
    const fields = new FormData(form, event.submitter);
    grilla.move(form.enctype === "multipart/form-data" ? fields : new URLSearchParams(fields));
  });

  // Wherever there are undo buttons, so are their keys. In a text field those stay the text's.
  document.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.target.matches("input:not([type]), textarea")) return;
    const move = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key?.toLowerCase()];
    if (!move || !document.getElementById("history")) return;
    event.preventDefault();
    grilla.move(move);
  });

  if (!window.htmx) return;

  // Stamps

  // An element shows the state at the latest stamp among its own and its ancestors'.
  const stamps = new WeakMap();
  const parse = (text) => text.split("-").map(Number);
  const compare = (a, b) => a[0] - b[0] || a[1] - b[1];
  stamps.set(room, parse(room.dataset.stamp));

  // The stream wins a tie, as it alone carries what changes without a new stamp.
  let incoming = null;
  const outdates = (element) => incoming && stamps.has(element) && compare(stamps.get(element), incoming.stamp) >= incoming.lead;

  function admit({ target, swapSpec }, source) {
    if (!target || !swapSpec.stamp) return true;
    incoming = { stamp: parse(swapSpec.stamp), lead: source === stream ? 1 : 0 };
    for (let element = target; element; element = element.parentElement) if (outdates(element)) return false;
    return true;
  }

  // The stream

  // Browsers allow six connections to an HTTP/1.1 host. Hidden tabs let theirs go; of the
  // visible ones, only the latest few keep a stream open, and the rest ask again and again.
  const openStreams = 3;
  const silence = 40_000; // the server sends a heartbeat every 15 s
  const tabs = new BroadcastChannel("streams");
  const tab = Math.random();
  const laterTabs = new Set();
  let headers, connection, watchdog;

  const hangUp = () => connection?.reader?.cancel().catch(() => {});
  const connect = () => document.hidden || headers || htmx.ajax("GET", stream.getAttribute("hx-sse:connect"), { source: stream });

  function ration() {
    if (!headers) return;
    if (laterTabs.size < openStreams) return delete headers["Grilla-Stream"];
    headers["Grilla-Stream"] = "once";
    hangUp();
  }

  function claim() {
    tabs.postMessage({ tab, visible: !document.hidden });
    laterTabs.clear();
    ration();
    connect();
  }

  function heard() {
    offline.hidden = true;
    clearTimeout(watchdog);
    watchdog = setTimeout(lost, silence);
  }

  function lost() {
    offline.hidden = document.hidden;
    hangUp();
  }

  tabs.onmessage = ({ data }) => {
    if (data.visible) laterTabs.add(data.tab);
    else laterTabs.delete(data.tab);
    ration();
  };
  document.addEventListener("visibilitychange", claim);
  window.addEventListener("focus", claim);
  window.addEventListener("offline", lost);
  window.addEventListener("pagehide", () => tabs.postMessage({ tab, visible: false }));
  window.addEventListener("pageshow", (event) => event.persisted && location.reload());
  stream.addEventListener("reload", () => location.reload());
  document.addEventListener("DOMContentLoaded", claim);

  htmx.registerExtension("room", {
    htmx_before_request(source, { ctx }) {
      if (source === stream) {
        headers = ctx.request.headers;
        ration();
      }
      if (source === queue) {
        ctx.request.body = ctx.fields;
        grilla.notify("");
      }
    },
    htmx_finally_request(source, { ctx }) {
      if (source === queue) {
        // No answer, or one from a proxy and not from Grilla.
        const accepted = ctx.response?.status === 200;
        if (!accepted && !ctx.text?.includes("<hx-partial")) grilla.notify(room.dataset.unsent);
        ctx.settle(accepted);
      }
      if (source === stream && !connection) {
        // htmx retries a stream that dropped, but not one that never opened.
        if (ctx.response?.status === 404) return location.reload();
        offline.hidden = false;
        headers = null;
        setTimeout(connect, 1000);
      }
    },
    htmx_sse_after_connection(_, detail) {
      connection = detail.connection;
      heard();
      // A tab that was hidden while it connected has missed the event on which htmx pauses.
      if (document.hidden) setTimeout(() => document.dispatchEvent(new Event("visibilitychange")));
    },
    htmx_sse_after_message() {
      heard();
      room.dataset.live = "";
    },
    htmx_sse_error(_, { status }) {
      if (status === 404) location.reload();
      offline.hidden = false;
    },
    htmx_before_swap(source, { tasks }) {
      incoming = null;
      const admitted = tasks.filter((task) => admit(task, source));
      tasks.splice(0, tasks.length, ...admitted);
    },
    htmx_before_morph_node(element) {
      return !outdates(element);
    },
    htmx_after_settle(target, { task }) {
      if (task.swapSpec.stamp) stamps.set(target, parse(task.swapSpec.stamp));
    },
    htmx_after_swap() {
      incoming = null;
      room.dispatchEvent(new Event("grilla:frame", { bubbles: true }));
    },
  });
})();
