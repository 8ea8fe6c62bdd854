// What surrounds a nonogram's board: answers and the finished picture are brought into view, and the focus follows a pause and a trial.
import { prefer } from "./preferences.js";

{
  /** @param {string} selector */
  const find = (selector) => /** @type {HTMLElement | null} */ (document.querySelector(selector));
  const finished = () => Boolean(find("#finish[data-finished]"));

  /** @param {HTMLElement | null} panel */
  const show = (panel) => panel?.scrollIntoView({ block: "nearest" });

  grilla.showAdvice = () => show(find("#advice:has(p)"));

  let wasFinished = finished();
  let wasTrying = Boolean(find("#trial form"));
  let pressedTry = false;

  find("#try")?.addEventListener("click", () => (pressedTry = true));

  document.addEventListener("grilla:frame", () => {
    const resume = find("#cover button");
    if (resume && document.activeElement?.closest("#board")) resume.focus({ preventScroll: true });

    const trying = Boolean(find("#trial form"));
    if (trying && !wasTrying && pressedTry) show(find("#trial"));
    if (!trying && wasTrying && document.activeElement === document.body) find("#try button")?.focus({ preventScroll: true });
    if (trying !== wasTrying) pressedTry = false;
    wasTrying = trying;

    const won = finished() && !wasFinished;
    if (won) grilla.boardView.fit();
    if (won && find("#modes")) {
      show(find("#outcome"));
      prefer("tutorial", "done");
    }
    wasFinished = finished();
  });
}
