// A lesson's board takes the gestures of any other. Its state is in its form, and in the address for a reload.

if (window.htmx) {
  const form = /** @type {HTMLFormElement} */ (document.getElementById("lesson"));
  const fields = () => new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form)]));
  let turns = Promise.resolve();

  /**
   * Each request starts from the board that the one before it left.
   * @param {string} name
   * @param {string} value
   */
  const send = (name, value) =>
    (turns = turns.then(async () => {
      const query = fields();
      query.set(name, value);
      const state = /** @type {HTMLElement} */ (document.getElementById("state"));
      state.dataset.waiting = ""; // the answer's own has none
      await htmx?.ajax("GET", `${form.action}?${query}`, { source: form, swap: "none" }).catch(() => {});
      /** @type {HTMLElement} */ (document.getElementById("unsent")).hidden = !document.querySelector("#state[data-waiting]");

      history.replaceState(null, "", `?${fields()}`);
      for (const back of document.getElementsByName("back")) back.setAttribute("value", location.pathname + location.search);
      document.dispatchEvent(new Event("grilla:frame"));
      const onward = document.getElementById("onward");
      if (onward || name === "show") (onward ?? document.getElementById("c0-0"))?.focus({ preventScroll: true });
      (document.querySelector("#unsent:not([hidden])") ?? onward ?? document.querySelector("#slip p"))?.scrollIntoView({ block: "nearest" });
    }));

  grilla.board({
    begin(_, how) {
      if (how === "erase" || document.getElementById("onward")) return;
      const verb = how === "main" ? String(fields().get("mode")) : "cross";
      return {
        turn: (mark) => (mark === "." ? ({ paint: "#", cross: "X" }[verb] ?? verb) : mark),
        play: (places) => send("move", [verb, ...[places[0], places[places.length - 1]].flatMap(({ row, col }) => [row, col])].join(" ")),
      };
    },
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.submitter?.id === "show") send("show", "1");
  });
}
