// RetroScreen's prompt: earlier commands, completion and usage from the server, and scripts.

import { closeDialog, openDialog } from "./dialog.js";
import { move } from "./moves.js";

(() => {
  const $ = (id) => document.getElementById(id);
  const [room, input, usage] = ["room", "command", "usage"].map($);

  // The log is the same for everybody; a visitor's own commands need no name.
  function unsign() {
    for (const name of $("log").querySelectorAll("[data-actor]")) name.hidden = name.dataset.actor === room.dataset.visitor;
  }
  document.addEventListener("grilla:frame", unsign);
  unsign();
  if (!input) return;

  // Earlier commands

  const earlier = [];
  try {
    earlier.push(...JSON.parse(sessionStorage.getItem("commands") ?? "[]"));
    window.addEventListener("pagehide", () => sessionStorage.setItem("commands", JSON.stringify(earlier.slice(-100))));
  } catch {
    // Where storage is blocked, they last as long as the page.
  }
  let place = earlier.length;
  let unfinished = "";

  // command plays a line, typed or made by a gesture, and resolves to whether it was accepted.
  grilla.command = async (line, shown = line) => {
    if (shown !== earlier.at(-1) && !shown.includes("\n")) earlier.push(shown);
    place = earlier.length;
    const accepted = await move(line);
    if (!accepted) grilla.traceRefusal(shown);
    // It is reversed, so 0 is its end. A long answer is read from its start.
    $("scrollback").scrollTop = Math.min(0, $("scrollback").clientHeight - $("answer").offsetHeight - 32);
    return accepted;
  };

  function recall(by) {
    if (place === earlier.length) unfinished = input.value;
    place = Math.max(0, Math.min(earlier.length, place + by));
    type(earlier[place] ?? unfinished);
  }

  function type(text, cursor = text.length) {
    input.value = text;
    input.setSelectionRange(cursor, cursor);
    hint();
  }

  // Usage and completion

  // Without the server there is nothing to add to the line.
  const completion = (line) =>
    fetch(`${room.dataset.path}/completion?${new URLSearchParams({ line })}`)
      .then((response) => response.json())
      .catch(() => ({ line, choices: [], failed: true }));

  function say(lead, text = "") {
    usage.replaceChildren(Object.assign(document.createElement("b"), { textContent: lead ?? "" }), text);
  }

  const firstWord = () => input.value.trimStart().match(/^\S{0,20}\s?/)[0];
  const usages = new Map();
  const byTouch = matchMedia("(pointer: coarse)").matches;

  async function hint() {
    const word = firstWord();
    if (!word) return say("", byTouch ? "" : usage.dataset.idle);
    if (!usages.has(word)) usages.set(word, completion(word));
    const answer = await usages.get(word);
    if (answer.failed) usages.delete(word);
    if (word === firstWord() && !usage.dataset.sketch) say(answer.usage || answer.choices.join(" "), answer.about);
  }

  // Completions, and the Enter after them, take turns: typing need not wait for the server.
  let turn = Promise.resolve();
  let exhausted; // the line to which Tab had nothing to add
  let grown = 0; // the letters that completions have added, in all

  async function complete(end) {
    const typed = input.value.slice(0, end);
    const answer = await completion(typed);
    if (!input.value.startsWith(typed)) return;
    const cursor = input.selectionStart + answer.line.length - typed.length;
    input.setRangeText(answer.line, 0, end);
    input.setSelectionRange(cursor, cursor);
    grown += answer.line.length - typed.length;
    if (answer.line === typed) exhausted = input.value;
    hint().then(() => answer.choices.length > 1 && say(answer.choices.join(" "), answer.usage));
  }

  function tab() {
    const [end, grownBefore] = [input.selectionStart, grown];
    const latest = (turn = turn.then(() => complete(end + grown - grownBefore)));
    usage.ariaBusy = true;
    latest.then(() => latest === turn && (usage.ariaBusy = null));
  }

  input.addEventListener("input", hint);
  input.addEventListener("keydown", (event) => {
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
    if (event.key === "ArrowUp") recall(-1);
    else if (event.key === "ArrowDown") recall(1);
    else if (event.key === "Escape") type("");
    else if (event.key === "Tab" && input.value.trim() && input.value !== exhausted) tab();
    else return;
    event.preventDefault();
  });
  document.addEventListener("drawing:sketch", ({ detail }) => {
    if (usage.dataset.sketch === (detail ?? "")) return;
    usage.dataset.sketch = detail ?? "";
    if (detail) say(detail);
    else hint();
  });

  async function enter() {
    const line = input.value;
    exhausted = undefined;
    if (!line.trim()) return;
    type("");
    const accepted = await grilla.command(line);
    // On a phone, a refusal or an answer is below the window.
    if (!accepted || $("answer").firstChild) input.closest(".console").scrollIntoView({ block: "nearest" });
    if (accepted || input.value) return;
    type(line); // to be mended, or typed over
    input.select();
  }

  $("prompt").addEventListener("submit", (event) => {
    event.preventDefault();
    input.focus();
    turn.then(enter);
  });
  hint();
  if (!byTouch) input.focus({ preventScroll: true }); // a phone's keyboard would cover the screen

  // Scripts

  const scriptForm = $("script-form");

  async function runScript() {
    const accepted = await move(new FormData(scriptForm));
    const refusal = accepted ? "" : $("notice").textContent;
    $("script-refusal").textContent = refusal;
    (accepted ? closeDialog : openDialog)("script");
    if (accepted) {
      scriptForm.reset();
      return input.focus();
    }
    scriptForm.elements.script.focus();
  }

  scriptForm.addEventListener("submit", (event) => {
    event.preventDefault();
    runScript();
  });
})();
