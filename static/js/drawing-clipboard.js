// Copies the drawing on view as text, and takes pasted lines as a script or offers them as a diagram.
"use strict";

(() => {
  const { screen } = grilla;
  /** @param {string} id */
  const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  // Copying. The page has all that it takes, as a browser lets it copy only during the click.

  /** Returns the drawing as the export of the chosen format would. */
  function text() {
    const format = /** @type {HTMLSelectElement} */ ($("copy-format")).value;
    const layer = screen.onView();
    const rows = screen.pixels(layer).characters.map((row, y) => {
      const unicode = format === "unicode" ? layer.children[y].getAttribute("data-unicode") : null;
      return (unicode ?? row.join("")).trimEnd();
    });
    const indent = Math.min(...rows.filter(Boolean).map((row) => row.search(/[^ ]/)));
    const lines = rows.slice(rows.findIndex(Boolean), rows.findLastIndex(Boolean) + 1);
    const plain = lines.map((row) => `${row.slice(indent)}\n`).join("");
    let fence = "```";
    while (plain.includes(fence)) fence += "`";
    return format === "markdown" ? `${fence}text\n${plain}${fence}\n` : plain;
  }

  // The button copies this field.
  $("tube")
    .querySelector("[data-copy]")
    ?.addEventListener("click", () => (/** @type {HTMLInputElement} */ ($("copied")).value = text()));

  document.addEventListener("copy", (event) => {
    if (document.activeElement !== $("glass") || document.getSelection()?.toString()) return;
    event.clipboardData?.setData("text/plain", text());
    event.preventDefault();
  });

  // Pasting

  const pasteForm = /** @type {HTMLFormElement | null} */ (document.getElementById("paste-form"));
  if (!pasteForm) return;
  const pasteBox = /** @type {HTMLTextAreaElement} */ (pasteForm.querySelector("textarea"));
  const scriptForm = /** @type {HTMLFormElement} */ ($("script-form"));
  const scriptBox = /** @type {HTMLTextAreaElement} */ (scriptForm.querySelector("textarea"));
  const commands = pasteForm.dataset.commands?.split(" ") ?? [];
  let offered = "";

  /** Lines are a diagram if none is a command, or fewer than half of those that are not comments. @param {string} lines */
  function isDiagram(lines) {
    const starts = lines.toLowerCase().match(/^[ \t]*[^#\s]\S*/gm) ?? [];
    const known = starts.filter((word) => commands.includes(word.trim())).length;
    return known < Math.max(starts.length - known, 1);
  }

  /** Shows lines in the Paste dialog, after anything that was typed there. @param {string} lines */
  function offer(lines) {
    const typed = pasteBox.value.trim() && pasteBox.value !== offered;
    pasteBox.value = typed ? `${pasteBox.value.trimEnd()}\n\n${lines}` : lines;
    offered = typed ? "" : pasteBox.value;
    pasteBox.dispatchEvent(new Event("input", { bubbles: true }));
    grilla.dialog("paste", true);
    $("paste-diagram").focus();
  }

  /** A refused script waits in the Script dialog to be mended, unless that holds another. @param {string} lines */
  async function run(lines) {
    if (await grilla.command(lines)) return;
    const reason = $("notice").textContent?.trim() ?? "";
    if (scriptBox.value.trim() || new FormData(scriptForm).getAll("file").some((file) => file instanceof File && file.name)) {
      offer(lines);
      $("paste-refusal").textContent = reason;
      return;
    }
    scriptBox.value = lines;
    grilla.dialog("script", true);
    $("script-refusal").textContent = reason;
    scriptBox.focus();
    grilla.refused(new URLSearchParams({ script: lines }));
  }

  document.addEventListener("paste", (event) => {
    const lines = event.clipboardData?.getData("text/plain").replace(/\r\n?/g, "\n") ?? "";
    if (event.target instanceof HTMLTextAreaElement || document.querySelector("dialog[open]") || !lines.trim().includes("\n")) return;
    event.preventDefault();
    if (!isDiagram(lines)) return run(lines);
    grilla.notify("");
    offer(lines);
  });

  pasteForm.addEventListener("submit", async (event) => {
    event.preventDefault();
    const fields = new FormData(pasteForm);
    if (event.submitter?.id === "paste-script") {
      fields.set("script", pasteBox.value);
      fields.delete("diagram");
    }
    const before = screen.figures().map(({ symbol }) => symbol);
    if (!(await grilla.move(fields))) return;
    pasteForm.reset();
    grilla.dialog("paste", false);
    if (fields.has("diagram")) /** @type {HTMLInputElement} */ ($("diagram-tools")).checked = true;
    // What has arrived is chosen, ready to be dragged to its place.
    $("tools").querySelector("input")?.click();
    if (before.length) grilla.gestures.choose(screen.figures().flatMap(({ symbol }) => (before.includes(symbol) ? [] : symbol)));
    $("glass").focus();
  });
})();
