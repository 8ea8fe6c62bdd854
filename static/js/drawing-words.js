// The field in which a text or a label is typed, on the screen where it will be. Leaving it writes its command.
"use strict";

(() => {
  const { screen, gestures } = grilla;
  const field = /** @type {HTMLTextAreaElement} */ (document.getElementById("words"));
  const glass = /** @type {HTMLElement} */ (document.getElementById("glass"));
  const widestLabel = 32; // a box grows to hold a line of up to so many characters, and wraps a longer one

  /** @typedef {{box: Area, centred: boolean, save: (text: string) => Promise<boolean>}} Errand save reports whether the text is safe */
  /** @type {Errand | undefined} */
  let errand;
  let dismissed = false;

  /** @param {string} text */
  const escaped = (text) => text.trimEnd().replaceAll("\\", "\\\\").replaceAll("\n", "\\n");
  /** @param {string} words */
  const unescaped = (words) => words.replace(/\\([\\n])/g, (_, letter) => (letter === "n" ? "\n" : letter));
  /** @param {string[]} lines */
  const longest = (lines) => Math.max(...lines.map((line) => [...line].length));

  /** @param {Errand} next @param {string} text */
  function open(next, text) {
    close(true);
    errand = next;
    field.value = text;
    field.hidden = false;
    field.toggleAttribute("data-centred", next.centred);
    screen.place(field, next.box);
    grow();
    field.focus();
    field.select();
  }

  function grow() {
    const lines = field.value.split("\n");
    field.style.setProperty("--columns", String(longest(lines)));
    field.style.setProperty("--lines", String(lines.length));
  }

  /** Refused words come back, to be mended. @param {boolean} saving */
  async function close(saving) {
    const [done, text] = [errand, field.value];
    errand = undefined;
    if (document.activeElement === field) glass.focus({ preventScroll: true });
    field.hidden = true;
    if (done && saving && !(await done.save(text)) && !errand) open(done, text);
  }

  /** Returns the command that makes a box large enough for a label, if it is not. @param {Figure} figure @param {string} text */
  function roomFor({ symbol, kind, box: [, , w, h] }, text) {
    /** @param {number} width */
    const wrapped = (width) => text.split("\n").flatMap((line) => line.trim().match(new RegExp(`\\S.{0,${Math.max(width - 3, 0)}}(?<=\\S)(?= |$)|\\S+`, "g")) ?? [""]);
    if (kind !== "box" || !text.trim() || (longest(wrapped(w)) <= w - 2 && wrapped(w).length <= h - 2)) return [];
    const width = Math.max(w, longest(wrapped(widestLabel)) + 4);
    return [`resize ${symbol} ${width} ${Math.max(h, wrapped(width).length + 2)}`];
  }

  grilla.words = {
    edit(figure, drawn) {
      if (figure?.words === undefined) return;
      const before = unescaped(figure.words);
      /** @param {string} text */
      async function save(text) {
        if (text === before) return true;
        const now = screen.figure(figure?.symbol ?? (await drawn));
        // Somebody else has deleted it, or it was refused. The words are kept as a text.
        if (!now) return !text.trim() || writeAt({ x: Math.max(box[0], 0), y: Math.max(box[1], 0) }, text);
        if (now.kind === "text" && !text.trim()) return grilla.command(`delete ${now.symbol}`);
        return grilla.command([`label ${now.symbol} ${escaped(text)}`.trimEnd(), ...roomFor(now, text.trimEnd())].join("\n"));
      }
      const { box } = figure;
      open({ box, centred: figure.kind !== "text", save }, before);
    },
    write(at) {
      open({ box: [at.x, at.y, 1, 1], centred: false, save: async (text) => !text.trim() || writeAt(at, text) }, "");
    },
    dismissed: () => dismissed,
  };

  /** @param {Pixel} at @param {string} text */
  async function writeAt({ x, y }, text) {
    const command = `text auto ${x} ${y} ${escaped(text).trimStart()}`;
    const accepted = await grilla.command(command);
    if (accepted && !errand && !gestures.dragging()) gestures.choose([screen.drawnBy(command)]);
    return accepted;
  }

  field.addEventListener("input", grow);
  field.addEventListener("blur", () => document.hasFocus() && errand && close(true)); // another window may have words to copy
  field.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (event.isComposing || !(event.key === "Escape" || (event.key === "Enter" && !event.shiftKey))) return;
    event.preventDefault();
    close(event.key === "Enter");
  });
  glass.addEventListener("pointerdown", () => (dismissed = Boolean(errand)), true);
  glass.addEventListener("keydown", () => (dismissed = false));
})();
