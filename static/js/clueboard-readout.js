// Under a nonogram's board: the cursor's two clues in large type, each with its sum and the length of the run that the cursor is on.
// Its nodes are used again, since adding one makes a browser restyle all that a :has() rule names, which delays the mark.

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

/** @param {Element | null} element @param {string | number | null} figure */
function write(element, figure) {
  if (!element || element.textContent === String(figure)) return;
  (element.firstChild ?? element.appendChild(new Text())).nodeValue = String(figure);
}

/** Makes the children of numbers look like a clue's, and hides those that are left over. @param {HTMLElement} numbers @param {HTMLElement} clue */
function copyNumbers(numbers, clue) {
  while (numbers.childElementCount < clue.childElementCount) numbers.append(document.createElement("b"));
  [...numbers.children].forEach((copy, i) => {
    const number = clue.children[i];
    if (copy.toggleAttribute("hidden", !number)) return;
    write(copy, number.textContent);
    copy.toggleAttribute("data-struck", number.matches("s, [data-struck]"));
    const paint = number.getAttribute("data-paint");
    if (paint === null) copy.removeAttribute("data-paint");
    else if (paint !== copy.getAttribute("data-paint")) copy.setAttribute("data-paint", paint);
  });
  numbers.style.setProperty("--digits", String(clue.textContent?.replace(/\s/g, "").length));
  numbers.style.setProperty("--numbers", String(clue.childElementCount));
}

/** @param {string} id of the readout's line @param {HTMLElement | null} clue @param {number} run */
function show(id, clue, run) {
  const line = document.getElementById(id);
  const numbers = line?.querySelector(".numbers");
  if (!line || !clue || !(numbers instanceof HTMLElement)) return;
  line.hidden = false;
  line.dataset.state = clue.dataset.state;
  copyNumbers(numbers, clue);
  write(line.querySelector(".sum"), [...clue.children].reduce((sum, number) => sum + Number(number.textContent), 0));
  write(line.querySelector(".run"), run);
}

/** @type {Place | null} where the cursor last showed */
let cursor = null;
let due = false;

function update() {
  due = false;
  if (!cursor) return;
  document.getElementById("board-readout")?.toggleAttribute("data-blank", markAt(cursor) === ".");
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
