// Tells the server the browser's time zone, which decides the visitor's "today", and keeps a page that shows the date true.

import { prefer, stored } from "./preferences.js";
import { reload } from "./reload.js";

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const shown = document.querySelector("[data-date]")?.getAttribute("data-date");

function localDate() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

if (zone && zone !== document.body.dataset.zone) {
  prefer("zone", zone);
  // Once only: a browser that keeps no cookie would reload for ever.
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (shown && shown !== localDate() && visit?.type !== "reload") stored.then(reload);
}

// A phone keeps a page open overnight.
const loadedOn = localDate();
document.addEventListener("visibilitychange", () => shown && !document.hidden && localDate() !== loadedOn && reload());
