// The nonogram editor: which move a stroke is, and the fields that no frame redraws.
import { move } from "./moves.js";
import { currentPaint, withPaint } from "./palette.js";

(() => {
  const credits = document.getElementById("credits"); // a watcher has none

  // The preview follows Game.stroke, which decides.
  grilla.board({
    free: true,
    begin(held, how) {
      const verb = how === "main" ? "paint" : "erase";
      const paint = currentPaint();
      return {
        turn: () => (verb === "paint" && held !== paint ? paint : "."),
        play: (places) => move([verb, ...places.flatMap(({ row, col }) => [row, col]), ...withPaint(paint), "was", held].join(" ")),
      };
    },
  });

  if (!credits) return;

  // A field follows its fact when that changes, unless somebody is typing in it.
  const facts = () => ({ ...document.getElementById("facts").dataset });
  const origin = new URL(document.getElementById("watch-link").value).origin;
  let known = facts();

  document.addEventListener("grilla:frame", () => {
    const now = facts();
    for (const field of document.querySelectorAll("[data-fact]")) {
      const { fact } = field.dataset;
      if (now[fact] === known[fact] || field === document.activeElement) continue;
      field.value = now[fact];
    }
    known = now;
    const link = document.getElementById("published-link");
    if (link) link.value = origin + document.getElementById("published").pathname;
  });
})();
