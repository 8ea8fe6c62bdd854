// Copies the drawing on view as text. The page has all that it takes, as a browser lets it copy only during the click.

import { copy } from "./clipboard.js";
import { isSettled, settled } from "./moves.js";

const { screen } = grilla;
/** @param {string} id */
const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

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
  const [, above, mark, below] = /** @type {string[]} */ (screen.prefix().match(/^(\n*)(.*)(\n*)$/));
  const marked = lines.length ? [...above].fill("").concat(lines, [...below].fill("")) : [];
  const plain = marked.map((row) => `${(mark + row.slice(indent)).trimEnd()}\n`).join("");
  let fence = "```";
  while (plain.includes(fence)) fence += "`";
  return format === "markdown" ? `${fence}text\n${plain}${fence}\n` : plain;
}

/** Copies the drawing once it has the words being typed and the moves on their way. */
async function copyWhole() {
  grilla.words?.finish();
  if (isSettled()) return copy(text());
  const whole = settled().then(text);
  try {
    // Only a promise that is handed over during the click may be kept after it.
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": whole.then((text) => new Blob([text], { type: "text/plain" })) })]);
  } catch {
    await copy(await whole);
  }
}

const copyButton = $("copy-drawing");
const copyLabel = /** @type {HTMLElement} */ (copyButton.querySelector("span"));
const copyWord = copyLabel.textContent;

/** @param {boolean} done */
function confirm(done) {
  copyLabel.textContent = done ? (copyButton.dataset.copied ?? "") : copyWord;
  copyButton.toggleAttribute("data-done", done);
}

copyButton.addEventListener("click", async (event) => {
  event.stopPropagation(); // other copy buttons copy a field as it is
  await copyWhole();
  confirm(true);
  setTimeout(confirm, 1500, false);
});

document.addEventListener("copy", (event) => {
  if (document.activeElement !== $("glass") || document.getSelection()?.toString()) return;
  event.clipboardData?.setData("text/plain", text());
  event.preventDefault();
});
