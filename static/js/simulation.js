// Turns a simulation's sliders and keys into moves, and keeps this viewer's chosen robot explained.
import { move } from "./moves.js";
import { ask } from "./room-page.js";

(() => {
  const room = document.getElementById("room");
  const choose = document.getElementById("choose");
  const results = document.getElementById("results");
  const confetti = document.getElementById("confetti");

  // latest returns a function that runs work, one run at a time. Calls made meanwhile come to one more run.
  function latest(work) {
    let again = false;
    const call = async () => {
      again = true;
      if (call.busy) return;
      call.busy = true;
      try {
        while (again) {
          again = false;
          await work();
        }
      } finally {
        call.busy = false;
      }
    };
    return call;
  }

  // Sliders

  let slid; // the move that the latest drag or key asks for
  let held = false;
  const sendSlid = latest(() => move(slid));

  // A morph leaves the focused input's value alone, so here it follows the room again once it is let go.
  function followRoom() {
    const input = document.activeElement;
    if (input?.type === "range" && !held && !sendSlid.busy) input.value = input.defaultValue;
  }

  room.addEventListener("input", ({ target }) => {
    if (target.type !== "range") return;
    slid = `${target.form.elements.move.value} ${target.value}`;
    target.form.elements.arg.value = target.value;
    sendSlid().then(followRoom);
  });
  room.addEventListener("change", ({ target }) => {
    if (target.matches("#speed [name=arg]") && target !== document.activeElement) target.form.requestSubmit();
  });
  room.addEventListener("submit", async (event) => {
    const speed = event.target.querySelector("#speed [name=arg]");
    if (!speed) return;
    event.preventDefault();
    const typed = speed.value;
    if (!(await move(`speed ${typed}`)) && speed.value === typed) speed.value = speed.defaultValue;
  });
  room.addEventListener("pointerdown", ({ target }) => (held = target.type === "range"));
  for (const type of ["pointerup", "pointercancel"]) window.addEventListener(type, () => (held = false));

  // A plan's answer is above its form, and on a phone out of view.
  room.addEventListener("submit", async (event) => {
    if (!event.target.elements.plan) return;
    event.preventDefault();
    const fields = new FormData(event.target);
    fields.append("move", "plan");
    if (await move(fields)) document.querySelector("#faults:not(:empty), #lanes").scrollIntoView({ block: "start" });
  });

  // Other runs change the panel that asked for them, so the rest of a double click, or a held key, would press something else.
  let asked = false;
  room.addEventListener("click", (event) => {
    if (event.detail < 2) asked = event.target.closest("#about button:not(#new)");
    else if (asked) event.preventDefault();
  });
  room.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.target.closest("#about") && event.preventDefault());

  // On a phone the runs are a screen above that panel. A keyboard's focus stays in view instead.
  room.addEventListener("submit", async (event) => {
    const button = event.submitter;
    if (!button?.matches("#about [name=move]:not(:focus-visible, [value^=drop])")) return;
    event.preventDefault();
    if (!(await move(button.value))) return;
    const lanes = document.getElementById("lanes");
    if (lanes.getBoundingClientRect().top < 0) lanes.scrollIntoView({ block: "start" });
  });

  // Keys

  const keys = { " ": "#play", ArrowLeft: "[value=back]", ArrowRight: "[value=step]" };
  document.addEventListener("keydown", (event) => {
    const plain = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
    const button = plain && event.target === document.body && keys[event.key] && document.querySelector(keys[event.key]);
    if (!button) return;
    event.preventDefault();
    button.click();
  });

  // The chosen robot

  let chosen = choose.elements.robot.value;
  const explain = latest(() => ask(`robots/${chosen || 0}`, choose));

  // The reason is brought into view: in the caption, with its floor, if one is given and shows, and else in the panel.
  function pick(number, caption) {
    chosen = choose.elements.robot.value = number;
    const address = new URL(location);
    if (number) address.searchParams.set("robot", number);
    else address.searchParams.delete("robot");
    history.replaceState(null, "", address);
    if (!window.htmx) return location.reload();
    explain().then(() => {
      const shown = caption?.offsetParent ? [caption.parentElement, caption] : [document.getElementById("why")];
      if (number) for (const element of shown) element.scrollIntoView({ block: "nearest" });
    });
  }

  choose.addEventListener("change", ({ target }) => pick(target.value, target.matches(":focus-visible") ? null : room.querySelector(".robot-caption")));
  // An enlarged floor opens on the chosen robot. Maps have a script of their own.
  document.getElementById("zoom").addEventListener("change", () => {
    for (const robot of room.querySelectorAll(".floor-route > i")) {
      const frame = robot.closest(".floor-frame");
      const [at, box] = [robot, frame].map((element) => element.getBoundingClientRect());
      frame.scrollBy(at.x - box.x + (at.width - box.width) / 2, at.y - box.y + (at.height - box.height) / 2);
    }
  });
  room.addEventListener("click", ({ target }) => {
    const robot = target.closest(".floor-robots > *");
    if (robot) pick(robot.textContent === chosen ? "" : robot.textContent, robot.closest(".lane").querySelector(".robot-caption"));
  });

  document.addEventListener("htmx:after:swap", ({ target }) => {
    if (target === choose) return;
    followRoom();
    if (!results.firstChild) results.parentElement.open = true; // for the next ending
    if (!confetti.firstChild) confetti.parentElement.classList.remove("unscripted");
    // A new board may have fewer robots.
    if (chosen && !choose.querySelector(`[value="${chosen}"]`)) return pick("");
    choose.elements.robot.value = chosen;
    if (chosen) explain();
  });
})();
