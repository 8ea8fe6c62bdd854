// The keyboard on RetroScreen's screen: a cursor that drags as a pointer does, and keys for the chosen figures.
"use strict";

(() => {
  const { screen, gestures } = grilla;
  /** @param {string} id */
  const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const [glass, cursor] = [$("glass"), $("cursor")];

  /** @type {Record<string, [number, number] | undefined>} */
  const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  let at = { x: 0, y: 0 };

  /** @param {number} dx @param {number} dy */
  function moveCursor(dx, dy) {
    const { width, height } = screen.size();
    at = { x: Math.max(0, Math.min(width - 1, at.x + dx)), y: Math.max(0, Math.min(height - 1, at.y + dy)) };
    cursor.hidden = false;
    screen.place(cursor, [at.x, at.y, 1, 1]);
    cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
    gestures.extend(at);
  }

  const chosen = () => screen.figures().filter(({ symbol }) => gestures.chosen().includes(symbol));

  /**
   * Returns a command, given without its symbol, for each chosen figure. Their order keeps their depths in order,
   * and deletes an arrow before its end does.
   * @param {string} action
   */
  function forChosen(action) {
    const [name, ...rest] = action.split(" ");
    let figures = chosen();
    const [attached, free] = [figures.filter(({ ends }) => ends), figures.filter(({ ends }) => !ends)];
    if (name === "delete") figures = [...attached, ...free];
    if (name === "move" && free.length) figures = free;
    if (name === "lower") figures.reverse();
    return figures.map(({ symbol }) => [name, symbol, ...rest].join(" ")).join("\n");
  }

  /** @param {KeyboardEvent} event @returns {string | undefined} */
  function commandFor({ key, shiftKey, altKey }) {
    const [dx, dy] = arrows[key]?.map((n) => n * (shiftKey ? 5 : 1)) ?? [];
    if (dx === undefined) {
      const action = { PageUp: "raise 1", PageDown: "lower 1", Delete: "delete", Backspace: "delete" }[key];
      return action && forChosen(action);
    }
    if (!altKey) return forChosen(`move ${dx} ${dy}`);
    return chosen()
      .map(({ symbol, box: [, , w, h] }) => `resize ${symbol} ${Math.max(1, w + dx)} ${Math.max(1, h + dy)}`)
      .join("\n");
  }

  let unanswered = 0;

  /** @param {KeyboardEvent} event @returns {boolean} whether the key was the screen's */
  function press(event) {
    const { key, shiftKey, altKey } = event;
    const [first, second] = chosen();
    const steering = !altKey && (gestures.dragging() || !first || (!cursor.hidden && gestures.tool() !== "move"));
    const arrow = arrows[key];
    if (event.ctrlKey || event.metaKey) {
      if (key === "a") gestures.choose(screen.figures().map(({ symbol }) => symbol));
      return key === "a";
    }
    if (arrow && steering) {
      moveCursor(arrow[0] * (shiftKey ? 5 : 1), arrow[1] * (shiftKey ? 5 : 1));
    } else if (key === "Enter" && !gestures.dragging() && first?.words !== undefined && !second) {
      grilla.words.edit(first);
    } else if (key === " " || key === "Enter") {
      if (event.repeat) return true;
      moveCursor(0, 0);
      if (gestures.dragging()) gestures.finish();
      else {
        gestures.begin(at, { shiftKey });
        if (gestures.tool() === "text") gestures.finish();
      }
    } else {
      const command = commandFor(event);
      if (command && !(event.repeat && unanswered)) play(command); // a held key must not outrun the server
      return Boolean(command);
    }
    return true;
  }

  /** @param {string} command */
  async function play(command) {
    unanswered++;
    await grilla.command(command);
    unanswered--;
    gestures.choose(gestures.chosen());
  }

  glass.addEventListener("keydown", (event) => $("past").hidden && press(event) && event.preventDefault());
  glass.addEventListener("pointerdown", () => (cursor.hidden = true));

  // The buttons of the list act on all the chosen figures.
  $("figures")
    .closest("form")
    ?.addEventListener("submit", (event) => {
      const { name, value } = /** @type {HTMLButtonElement} */ (event.submitter);
      const command = name === "action" ? forChosen(value) : value;
      if (!command) return; // the server asks for a figure
      event.preventDefault();
      play(command);
    });
})();
