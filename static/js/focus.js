// When a frame takes away the control that has the focus, the nearest one that is left gets it, or a part of the page that has a tabindex.
// A text field never does: it would take the page's keys, and open a phone's keyboard.

import { settled } from "./moves.js";

const controls = "button:enabled, a[href], input:enabled:is([type=radio], [type=checkbox], [type=range]), select:enabled, summary, [tabindex='0']";

/** @param {Element} element */
const shown = (element) => element.getClientRects().length > 0;

/** @type {Element[]} the control that had the focus, and then its ancestors */
let lineage = [];

document.addEventListener("htmx:before:swap", () => {
  if (document.activeElement === document.body) return;
  lineage = [];
  for (let element = document.activeElement; element; element = element.parentElement) lineage.push(element);
});

function recover() {
  const [lost, ...ancestors] = lineage;
  if (!lost || shown(lost)) return;
  lineage = [];
  if (document.activeElement !== document.body && document.activeElement !== lost) return;
  for (const ancestor of ancestors) {
    const control = [...ancestor.querySelectorAll(controls)].find(shown) ?? (ancestor.hasAttribute("tabindex") && shown(ancestor) && ancestor);
    if (control instanceof HTMLElement) return control.focus({ preventScroll: true });
  }
}

// A game's script, which may know a better place, goes first.
document.addEventListener("grilla:frame", () => lineage.length && settled().then(() => setTimeout(recover)));
// Whoever clicks elsewhere has left the control behind.
document.addEventListener("pointerdown", () => (lineage = []));
