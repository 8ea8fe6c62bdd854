// Steps back through a drawing's history, for this visitor alone. The room goes on behind it.

import { ask } from "./room-page.js";

(() => {
  const $ = (id) => document.getElementById(id);
  const slider = $("step");
  const steps = () => Number($("log").dataset.steps);

  let wanted = $("past").hidden ? null : slider.valueAsNumber; // null follows the room
  let fetching = false;

  function show() {
    slider.max = Math.max(steps(), wanted ?? 0); // the step on view stays there, even if others undo it
    slider.value = wanted ?? steps();
    $("step-count").textContent = `${slider.value} / ${slider.max}`;
    if (wanted === null) $("past").hidden = true;
  }

  // One request at a time, so a drag of the slider skips the steps that it has passed.
  async function goTo(step) {
    wanted = step >= steps() ? null : step;
    show();
    if (!window.htmx) return $("timeline").submit();
    if (fetching) return;
    fetching = true;
    for (let fetched; wanted !== null && wanted !== fetched; show()) {
      fetched = wanted;
      await ask(`past?step=${fetched}`, $("timeline"));
    }
    fetching = false;
  }

  slider.addEventListener(window.htmx ? "input" : "change", () => goTo(slider.valueAsNumber));
  for (const button of $("timeline").querySelectorAll("[data-by]")) {
    button.addEventListener("click", () => goTo(Math.max(0, slider.valueAsNumber + Number(button.dataset.by))));
  }
  $("now").addEventListener("click", (event) => {
    event.preventDefault();
    goTo(null);
    slider.focus();
  });
  document.addEventListener("grilla:frame", show);
  // A move is made on the present, so it has to be seen there.
  $("moves").addEventListener("htmx:before:request", () => goTo(null));
  show();
})();
