// The nonogram room: which move a gesture is, the shortcuts, the running timer, and where others just played.
import * as queue from "./moves.js";
import { connectPad } from "./clueboard-pad.js";
import { prefer } from "./preferences.js";
import { currentPaint, withPaint } from "./palette.js";

(() => {
  const $ = (selector) => document.querySelector(selector);
  const room = $("#room");
  const solved = () => "solved" in $("#finish").dataset;

  // Tools

  const mode = () => $("#modes [aria-pressed=true]").value;
  const revealing = () => $("#reveal").ariaPressed === "true";

  function choose(chosen) {
    for (const button of $("#modes").children) button.ariaPressed = button.value === chosen;
    arm(false);
    prefer("mode", chosen);
  }

  function arm(on) {
    $("#reveal").ariaPressed = on;
    $("#revealing").hidden = !on;
  }

  // held is what the first cell showed. With it the stroke does what was meant, whatever others did meanwhile.
  function send(verb, places, held, paint = "#") {
    const ends = places.length > 1 ? [places[0], places.at(-1)] : places;
    const move = [verb, ...ends.flatMap(({ row, col }) => [row, col]), ...withPaint(paint), ...(held ? ["was", held] : [])].join(" ");
    return queue.move(new URLSearchParams({ move, crosses: $("#crosses").ariaChecked === "true" ? "auto" : "manual" }));
  }

  const reveal = { turn: (mark) => mark, play: ([place]) => (arm(false), send("reveal", [place]).then(grilla.showAdvice)) };

  // The preview follows Game.stroke, which decides.
  function begin(held, how) {
    if ("finished" in $("#finish").dataset) return;
    if (how === "main" && revealing()) return reveal;
    if (how === "erase") return { turn: () => ".", play: (places) => send("erase", places, held) };
    const verb = how === "main" ? mode() : "cross";
    const paint = verb === "paint" ? currentPaint() : undefined;
    const content = paint ?? "X";
    const now = held === content ? "." : content;
    return { turn: (mark) => (mark === held || mark === "." ? now : mark), play: (places) => send(verb, places, held, paint) };
  }

  const board = grilla.board({ begin });
  connectPad(board.pad);

  // Help that this page asked for is brought into view. Another's must not move the board under the pointer.
  async function ask(move) {
    $(".puzzle-help").ariaBusy = true;
    const accepted = await queue.move(move);
    $(".puzzle-help").ariaBusy = null;
    const [row, col] = ["row", "col"].map((axis) => Number($("#guide g").dataset[axis])).map((at) => (at < 0 ? undefined : at));
    if (solved() && document.activeElement.matches("body, .puzzle-help *")) $("#outcome").focus({ preventScroll: true }); // its button is gone
    if (!accepted) return;
    if (row !== undefined || col !== undefined) board.lookAt({ row, col });
    grilla.boardView.reveal({ row, col });
    grilla.showAdvice();
  }

  room.addEventListener("submit", (event) => {
    const button = event.submitter;
    if (button?.name === "mode") {
      choose(button.value);
    } else if (button?.name === "crosses") {
      const on = button.ariaChecked !== "true";
      button.ariaChecked = on;
      prefer("crosses", on ? "auto" : "manual");
    } else if (button?.closest(".puzzle-help")) {
      ask(button.value);
    } else {
      return;
    }
    event.preventDefault();
  });

  document.addEventListener("grilla:paint", () => (mode() === "paint" ? arm(false) : choose("paint")));

  $("#reveal")?.addEventListener("click", (event) => {
    arm(!revealing());
    if (revealing() && event.detail === 0) board.go(board.cursor()); // by keyboard
  });

  // On a published puzzle, to reach for a cell is to start.
  if ($("#start")) $("#board-view").addEventListener("click", (event) => event.target.closest("#cells") && $("#start").click());

  // Shortcuts. Those that are a bare letter work only on the board.

  const letters = {
    m() {
      choose(mode() === "paint" ? "cross" : "paint");
      board.say($("#modes [aria-pressed=true]").textContent);
    },
    h: () => ask($("#hint button").value),
    t: () => queue.move($("#try button").value),
    p: () => queue.move("pause"),
    r: (cell) => solved() || send("reveal", [grilla.boardView.placeOf(cell)]).then(() => board.say(cell.ariaLabel)),
  };

  document.addEventListener("keydown", (event) => {
    if (!$("#modes") || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
    const key = event.key.toLowerCase();
    if (key === "escape") return arm(false);
    if (Object.hasOwn(letters, key) && !event.repeat && event.target.closest("#cells")) {
      event.preventDefault();
      letters[key](event.target);
    }
  });

  // The timer

  const { now, idle } = $("#puzzle").dataset;
  const skew = now - (performance.timeOrigin + (performance.getEntriesByType("navigation")[0]?.responseStart ?? 0));

  function tick() {
    const timer = $("#timer");
    if (!timer?.dataset.since) return;
    const since = Math.min(Math.max(Date.now() + skew - timer.dataset.since, 0), idle);
    const seconds = Math.floor((Number(timer.dataset.elapsed) + since) / 1000);
    const two = (n) => String(n % 60).padStart(2, "0");
    const minutes = Math.floor(seconds / 60);
    const text = minutes < 60 ? `${minutes}:${two(seconds)}` : `${Math.floor(minutes / 60)}:${two(minutes)}:${two(seconds)}`;
    if (timer.textContent !== text) timer.firstChild.data = text; // a new node would restyle the room
  }
  setInterval(tick, 250);

  // Frames

  const latestPlay = () => Math.max(0, ...[...$("#plays").children].map((play) => play.dataset.version));
  let flashed = latestPlay();

  document.addEventListener("grilla:frame", () => {
    tick();
    for (const play of $("#plays").children) {
      const theirs = play.id !== `by-${room.dataset.visitor}`;
      if (theirs && play.dataset.version > flashed) play.animate({ opacity: [1, 1, 0] }, 4000);
    }
    flashed = Math.max(flashed, latestPlay());
  });
})();
