// Under a nonogram's board: the cursor's two clues in large type, each with its sum and the length of the run that the cursor is on.

/** @param {Place} place */
function markAt(place) {
  const cell = grilla.boardView.cellAt(place);
  return cell?.dataset.preview ?? cell?.dataset.mark;
}

/**
 * Counts the neighbours in one line that hold what the cursor's cell does, and that cell.
 * @param {Place} cursor
 * @param {Place} step
 */
function runLength(cursor, step) {
  const mark = markAt(cursor);
  /** @param {number} i */
  const continues = (i) => markAt({ row: cursor.row + i * step.row, col: cursor.col + i * step.col }) === mark;
  let [first, last] = [0, 0];
  while (mark && continues(first - 1)) first--;
  while (mark && continues(last + 1)) last++;
  return last - first + 1;
}

/** @param {Element | null} element @param {number} figure */
function write(element, figure) {
  if (element && element.textContent !== String(figure)) element.textContent = String(figure);
}

/** @param {string} id of the readout's line @param {HTMLElement | null} clue @param {number} run */
function show(id, clue, run) {
  const line = document.getElementById(id);
  const numbers = line?.querySelector(".numbers");
  if (!line || !clue || !(numbers instanceof HTMLElement)) return;
  line.hidden = false;
  line.dataset.state = clue.dataset.state;
  if (numbers.innerHTML !== clue.innerHTML) {
    numbers.replaceChildren(...[...clue.childNodes].map((node) => node.cloneNode(true)));
    numbers.style.setProperty("--digits", String(clue.textContent?.replace(/\s/g, "").length));
    numbers.style.setProperty("--numbers", String(clue.childElementCount));
  }
  write(line.querySelector(".sum"), [...clue.children].reduce((sum, number) => sum + Number(number.textContent), 0));
  write(line.querySelector(".run"), run);
}

/** @type {Place | null} where the cursor last showed */
let cursor = null;
let due = false;

function update() {
  due = false;
  if (!cursor) return;
  show("readout-row", document.getElementById(`row${cursor.row}`), runLength(cursor, { row: 0, col: 1 }));
  show("readout-column", document.getElementById(`col${cursor.col}`), runLength(cursor, { row: 1, col: 0 }));
}

// One gesture tells of the cursor several times.
document.addEventListener("grilla:cursor", (event) => {
  cursor = /** @type {CustomEvent<Place | null>} */ (event).detail ?? cursor;
  if (!due) queueMicrotask(update);
  due = true;
});

export {};
