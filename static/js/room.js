// Keeps a room's page in step with the server: one stream for frames, and stamps
// to settle whether a frame or the answer to a move (see moves.js) is newer.

import { safeToLeave } from "./moves.js";
import { reload } from "./reload.js";
import { checkRoom, room } from "./room-page.js";

(() => {
  const stream = document.getElementById("stream");
  const offline = document.getElementById("offline");

  // The tab's title follows the room's.
  document.addEventListener("grilla:frame", () => {
    const title = `${document.querySelector("h1").textContent.trim()} · Grilla`;
    if (document.title !== title) document.title = title;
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
  const connect = () => document.hidden || headers || !stream.isConnected || htmx.ajax("GET", stream.getAttribute("hx-sse:connect"), { source: stream });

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
    offline.hidden = document.hidden || !stream.isConnected;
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
  // Firefox takes a stream that leaving cuts off for an error.
  for (const type of ["beforeunload", "pagehide"]) window.addEventListener(type, hangUp);
  stream.addEventListener("reload", async () => (await checkRoom()) && safeToLeave().then(reload));
  document.addEventListener("DOMContentLoaded", claim);

  htmx.registerExtension("room", {
    htmx_before_request(source, { ctx }) {
      if (source === stream) {
        headers = ctx.request.headers;
        ration();
      }
    },
    htmx_finally_request(source, { ctx }) {
      if (source === stream && !connection) {
        // htmx retries a stream that dropped, but not one that never opened.
        if (ctx.response?.status === 404) checkRoom();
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
      if (status === 404) checkRoom();
      offline.hidden = !stream.isConnected;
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
