// Striking a clue's numbers: by a click or a tap, or by a digit on one of the line's cells.
import { move } from "./moves.js";
import { choosePaint, currentPaint } from "./palette.js";

if (document.getElementById("modes")) {
  const view = /** @type {HTMLElement} */ (document.getElementById("board-view"));

  /**
   * The number changes at once, so that a second click undoes the first before either is answered.
   * @param {Element | null} clue
   * @param {number} index
   */
  const toggle = async (clue, index) => {
    const number = clue?.children[index];
    if (!clue || !number || number.textContent === "0") return;
    const struck = number.toggleAttribute("data-struck");
    const line = clue.id.replace(/\d+/, " $&");
    if (!(await move(`${struck ? "strike" : "unstrike"} ${line} ${index}`))) number.toggleAttribute("data-struck", !struck);
  };

  // Numbers are smaller than a finger, so a click on a clue goes to the nearest. One of another colour chooses that colour.
  view.addEventListener("click", (event) => {
    const clue = /** @type {Element} */ (event.target).closest(".clues li");
    if (!clue) return;
    const distances = [...clue.children].map((number) => {
      const { x, y, width, height } = number.getBoundingClientRect();
      return Math.hypot(x + width / 2 - event.clientX, y + height / 2 - event.clientY);
    });
    const index = distances.indexOf(Math.min(...distances));
    const paint = clue.children[index].getAttribute("data-paint");
    if (paint && paint !== currentPaint()) choosePaint(paint);
    else toggle(clue, index);
  });

  view.addEventListener("keydown", (event) => {
    const digit = /^Digit([1-9])$/.exec(event.code);
    const place = grilla.boardView.placeOf(event.target);
    const zooms = ["+", "=", "-"].includes(event.key); // some layouts keep these on the digits' keys
    if (!digit || !place || zooms || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    toggle(document.getElementById(event.shiftKey ? `col${place.col}` : `row${place.row}`), Number(digit[1]) - 1);
  });
}
