// What htmx attributes cannot say about an element that polls: when to skip a turn, and how the last one went.

const source = document.querySelector("[hx-trigger*=every]");
const stale = /** @type {HTMLElement} */ (document.getElementById("stale"));
let shown = ""; // the ETag of the fragments on the page

/** @param {string} type @param {(request: HtmxContext) => boolean | void} listener returns false to cancel the step */
const on = (type, listener) =>
  source?.addEventListener(type, (event) => {
    if (event.target === source && listener(/** @type {CustomEvent} */ (event).detail.ctx) === false) event.preventDefault();
  });

on("htmx:before:request", ({ request }) => {
  request.headers["If-None-Match"] = shown;
  return !document.hidden;
});

on("htmx:before:swap", ({ response }) => response?.status === 200);

on("htmx:after:swap", ({ response }) => {
  shown = response?.headers.get("ETag") ?? "";
  document.title = `${document.querySelector("h1")?.textContent} · Grilla`;
});

on("htmx:finally:request", ({ response }) => {
  stale.hidden = document.hidden || [200, 204, 304].includes(response?.status ?? 0);
});
