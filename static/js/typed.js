// Carries what was typed or chosen on a page to its next load: after a reload, Back,
// a fork, a change of language, or the refusal of one of its forms.

import { keep, take } from "./storage.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */
/** @typedef {{key: string, value: string | boolean, sent: boolean}} Entry sent means that its form took the visitor away */
/** @typedef {{path: string, by?: "fork" | "form", entries: Entry[]}} Departure */

// A refused form is answered at the address that it was sent to. As a visit to the
// page's own address, it is safe to reload and to come back to.
const back = /** @type {HTMLInputElement} */ (document.querySelector("[name=back]"));
const refused = Boolean(document.querySelector("#notice p"));
if (refused) history.replaceState(null, "", back.value);

// A page that the browser kept whole shows things as they were.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());

/** @param {Field} field @returns {field is HTMLInputElement} */
const checkable = (field) => field.type === "radio" || field.type === "checkbox";

/** Returns the fields by keys that do not depend on the room. */
function fields() {
  /** @type {Map<string, Field>} */
  const found = new Map();
  const all = document.querySelectorAll("textarea, select, input:not([type=hidden], [type=file], [type=range], [type=password], [data-secret], [readonly])");
  for (const field of /** @type {NodeListOf<Field>} */ (all)) {
    let key = checkable(field) ? `${field.name}=${field.value}` : field.id || field.name;
    while (found.has(key)) key += "'";
    found.set(key, field);
  }
  return found;
}

/** The server has filled in what a refused form, or the address, held. @param {Field} field */
function chosen(field) {
  if (field.type === "radio" && !(/** @type {HTMLInputElement} */ (field).checked)) return false;
  if (refused || new URLSearchParams(location.search).has(field.name)) return true;
  if (field instanceof HTMLSelectElement) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((option) => option.defaultSelected));
  return checkable(field) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

/** @param {Entry[]} entries */
function restore(entries) {
  const here = fields();
  for (const { key, value } of entries) {
    const field = here.get(key);
    if (!field) continue;
    if (value && !("defaultValue" in field && value === field.defaultValue)) field.closest("details")?.setAttribute("open", "");
    // What the server shows of a form as it is typed must follow. Its answer would clear a refusal.
    const live = !refused && field.closest("form[hx-trigger^=input]");
    if (live) setTimeout(() => live.dispatchEvent(new Event("input"))); // htmx starts on an earlier timer
    if (typeof value === "string") field.value = value;
    else if (checkable(field) && field.checked !== value) {
      field.checked = value;
      if (field.type === "radio") field.dispatchEvent(new Event("change", { bubbles: true }));
    }
  }
}

/** @type {SubmitEvent | undefined} */
let submit;
document.addEventListener("submit", (event) => (submit = event), true);
// Scripts keep a visitor's own choices, such as a robot, in the address.
back.form?.addEventListener("submit", () => back.value !== "/" && (back.value = location.pathname + location.search));

window.addEventListener("pagehide", () => {
  const form = submit?.defaultPrevented === false ? /** @type {HTMLFormElement} */ (submit.target) : undefined;
  const action = submit?.submitter?.getAttribute("formaction") ?? form?.getAttribute("action");
  const entries = [...fields()]
    .filter(([, field]) => chosen(field))
    .map(([key, field]) => ({ key, value: checkable(field) ? field.checked : field.value, sent: field.form === form }));
  /** @type {Departure} */
  const departure = { path: location.pathname, by: form && (action?.endsWith("/fork") ? "fork" : "form"), entries };
  keep("departure", departure);
  keep(`typed ${departure.path}`, entries.length ? entries : undefined);
});

document.addEventListener("DOMContentLoaded", () => {
  const last = /** @type {Departure | undefined} */ (take("departure"));
  const earlier = /** @type {Entry[] | undefined} */ (take(`typed ${location.pathname}`));
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (visit?.type === "reload" || visit?.type === "back_forward") restore(earlier ?? []);
  else if (last?.by === "fork" || (last && (last.by || refused) && last.path === location.pathname)) restore(last.entries.filter((entry) => !entry.sent));
});
