// Pixels, rectangles and the ways of connectors, as RetroScreen's gestures measure them.

/** @param {Pixel} p @param {Pixel} q */
export const same = (p, q) => p.x === q.x && p.y === q.y;

/** @param {number} n @param {number} low @param {number} high */
export const clamp = (n, low, high) => Math.max(low, Math.min(high, n));

/** @param {Pick<Drag, "from" | "to">} drag @returns {Area} */
export const between = ({ from, to }) => [Math.min(from.x, to.x), Math.min(from.y, to.y), Math.abs(to.x - from.x) + 1, Math.abs(to.y - from.y) + 1];

/** @param {Area} outer @param {Area} inner */
export const holds = ([x, y, w, h], [left, top, width, height]) => left >= x && top >= y && left + width <= x + w && top + height <= y + h;

/** @param {Area} area @param {Pixel} pixel */
export const contains = (area, { x, y }) => holds(area, [x, y, 1, 1]);

/** @param {Area} a @param {Area} b */
export const overlap = ([x, y, w, h], [left, top, width, height]) => left < x + w && x < left + width && top < y + h && y < top + height;

/** @param {Pixel[]} points */
export function around(points) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  return between({ from: { x: Math.min(...xs), y: Math.min(...ys) }, to: { x: Math.max(...xs), y: Math.max(...ys) } });
}

/**
 * Returns the pixel of a way that is nearest to another: which stroke it is on, how far along
 * the way it is, and how far away. A row counts as two columns, as it is twice as tall.
 * @param {Pixel[]} way
 * @param {Pixel} to
 */
export function nearestOn(way, to) {
  let [best, length] = [{ at: way[0], stroke: 0, place: 0, away: Infinity }, 0];
  way.forEach((end, i) => {
    const start = way[Math.max(i - 1, 0)];
    const [left, top, w, h] = between({ from: start, to: end });
    const at = { x: clamp(to.x, left, left + w - 1), y: clamp(to.y, top, top + h - 1) };
    const away = Math.abs(to.x - at.x) + 2 * Math.abs(to.y - at.y);
    if (away < best.away) best = { at, stroke: Math.max(i, 1), place: length + Math.abs(at.x - start.x) + Math.abs(at.y - start.y), away };
    length += w + h - 2;
  });
  return best;
}

/** Returns what a line through some points draws, going across and then up or down to each. @param {Pixel[]} points @param {boolean} headed @returns {Pick<Sketch, "box" | "draws">} */
export function lineThrough(points, headed) {
  /** @type {Map<string, string>} */
  const drawn = new Map();
  let [{ x, y }] = points;
  let head = "";
  for (const to of points) {
    while (x !== to.x || y !== to.y) {
      const across = x !== to.x;
      drawn.set(`${x} ${y}`, head && "<>".includes(head) !== across ? "+" : across ? "-" : "|");
      head = across ? "<>"[Number(to.x > x)] : "^v"[Number(to.y > y)];
      if (across) x += Math.sign(to.x - x);
      else y += Math.sign(to.y - y);
    }
  }
  drawn.set(`${x} ${y}`, headed ? head || ">" : "<>".includes(head) ? "-" : "|");
  return { box: around(points), draws: (x, y) => drawn.get(`${x} ${y}`) ?? false };
}
