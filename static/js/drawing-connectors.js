// The drags that draw a connector, take one of its ends elsewhere, steer it, or move its label. Their previews are only elbows: the server chooses the way.

import { matchStyle, moveAll, unborn } from "./drawing-commands.js";
import { between, clamp, contains, holds, lineThrough, nearestOn, same } from "./drawing-geometry.js";

const { screen, gestures } = grilla;
const { sketches } = gestures;

/** How many columns from a connector a drag may start or end, and still mean it. */
const reach = 2;

/** @param {Figure} figure @returns {Pixel[]} a lifeline goes on below its end, as it grows for a message */
const wayOf = ({ kind, way = [] }) => (kind === "lifeline" ? [way[0], { x: way[0].x, y: screen.size().height }] : way);

/**
 * Returns the figure that one end of a drag is at. A box that holds the other end too is only their background.
 * @param {Figure[]} figures
 * @param {Figure | undefined} under
 * @param {Pixel} at
 * @param {Pixel} other
 */
function targetAt(figures, under, at, other) {
  if (under && figures.includes(under) && (under.way || !holds(under.box, between({ from: at, to: other })))) return under;
  const near = figures.filter(({ way }) => way).map((figure) => ({ figure, away: nearestOn(wayOf(figure), at).away }));
  return near.filter(({ figure, away }) => away <= (figure.kind === "lifeline" ? reach : 1)).sort((a, b) => a.away - b.away)[0]?.figure;
}

/** Returns a figure as the end of a connector. On another connector, it has the place that was pointed at. @param {Figure} figure @param {Pixel} at @returns {Named} */
const endOn = (figure, at) => ({ ...figure, anchor: figure.way && `:${nearestOn(wayOf(figure), at).place}` });

/** Returns where a connector's preview meets a figure, coming from a point. @param {Figure | undefined} figure @param {Pixel} at @param {Pixel} other @returns {Pixel} */
function tipAt(figure, at, other) {
  if (!figure) return at;
  const on = figure.way && nearestOn(wayOf(figure), at).at;
  const [left, top, w, h] = on ? [on.x, on.y, 1, 1] : figure.box;
  if (other.x < left || other.x >= left + w) return { x: clamp(other.x, left - 1, left + w), y: clamp(other.y, top, top + h - 1) };
  return { x: other.x, y: clamp(other.y, top - 1, top + h) };
}

/** @param {Drag} drag @param {boolean} headed @returns {Sketch} */
function connect(drag, headed) {
  const looped = drag.under?.kind === "box" && contains(drag.under.box, drag.to) && drag.path.some((p) => !contains(drag.under?.box ?? [0, 0, 0, 0], p));
  if (same(drag.from, drag.to) && !looped) return sketches.click(drag);
  const tail = looped ? drag.under : targetAt(drag.all, drag.under, drag.from, drag.to);
  const message = tail?.kind === "lifeline" && Math.abs(drag.to.x - drag.from.x) > reach;
  const at = message ? { x: drag.to.x, y: drag.from.y } : drag.to; // a message stays level
  const head = looped ? drag.under : targetAt(screen.figures(), screen.figureAt(at), at, drag.from);
  const adds = unborn();

  const [left, top, w, h] = tail?.box ?? [0, 0, 0, 0];
  if (!headed && tail && !tail.way && !head && contains([left, top + h + 1, w, Infinity], at)) {
    const x = left + Math.floor((w - 1) / 2);
    return { ...lineThrough([{ x, y: top + h }, { x, y: at.y }], false), adds, commands: [["lifeline", adds, tail, at.y - top - h + 1], ...matchStyle(adds)] };
  }

  const from = tipAt(tail, drag.from, at);
  const to = head?.kind === "lifeline" || !message ? tipAt(head, at, from) : at;
  const line = lineThrough(looped ? drag.path : [from, to], headed);
  /** @type {Word[]} */
  const ends = tail || head ? [tail ? endOn(tail, drag.from) : `${from.x},${from.y}`, head ? endOn(head, at) : `${to.x},${to.y}`] : [from.x, from.y, to.x, to.y];
  /** @type {Command[]} */
  const commands = [["arrow", adds, ...ends], ...matchStyle(adds)];
  if (!headed) return { ...line, adds, commands: [...commands, ["heads", adds, "none"]] };
  return { ...line, adds, commands, done: () => grilla.words.name({ ...adds, kind: "arrow", box: line.box }, "label") };
}

sketches.arrow = (drag) => connect(drag, true);
sketches.connector = (drag) => connect(drag, false);

/** Returns the side of a box that a pixel is on or just outside, with its place there, or else nothing. @param {Area} box @param {Pixel} at */
function sideAt([left, top, w, h], { x, y }) {
  const [across, down] = [x - left, y - top];
  if (across <= 0 || across >= w - 1) return `:${across <= 0 ? "left" : "right"}:${clamp(down, Math.min(1, h - 1), Math.max(h - 2, 0))}`;
  return down <= 0 || down >= h - 1 ? `:${down <= 0 ? "top" : "bottom"}:${across}` : "";
}

/** @param {Drag} drag @param {Figure} figure @param {Pixel[]} way @param {number} end 0 for the tail and 1 for the head @returns {Sketch} */
function moveEnd({ to }, figure, way, end) {
  const other = way[(1 - end) * (way.length - 1)];
  const others = screen.figures().filter(({ id }) => id !== figure.id);
  const nearBox = others.find(({ kind, box: [x, y, w, h] }) => kind === "box" && contains([x - 1, y - 1, w + 2, h + 2], to) && !contains([x, y, w, h], other));
  const under = screen.figureAt(to);
  const target = (under?.way || under?.kind === "box" ? undefined : targetAt(others, under, to, other)) ?? nearBox ?? targetAt(others, under, to, other);
  const lengthens = figure.kind === "lifeline" && end === 1;
  const tip = lengthens ? { x: other.x, y: to.y } : to;
  /** @type {Word} */
  let word = `${tip.x},${tip.y}`;
  if (target && !lengthens) word = target.way ? endOn(target, to) : { ...target, anchor: target.kind === "box" ? sideAt(target.box, to) : "" };
  return { ...lineThrough([other, tip], false), commands: [["ends", figure, ...(end ? ["-", word] : [word, "-"])]] };
}

/** The point takes the place of any other on the stroke that was pressed. @param {Drag} drag @param {Figure} figure @param {Pixel[]} way @returns {Sketch} */
function steer({ from, to }, figure, way) {
  const pressed = nearestOn(way, from);
  const kept = (figure.via ?? []).map((at) => ({ ...nearestOn(way, at), at })).filter(({ stroke, away }) => stroke !== pressed.stroke && !away && way.length > 2);
  const points = [...kept, { ...pressed, at: to }].sort((a, b) => a.place - b.place).map(({ at }) => at);
  return { ...lineThrough([way[0], ...points, way[way.length - 1]], false), commands: [["via", figure, ...points.flatMap(({ x, y }) => [x, y])]] };
}

// A drag with Move that starts on a connector. Without a sketch, it moves the connector as it does any figure.
gestures.alterConnector = (drag) => {
  const [figure, second] = drag.figures;
  const { way, labelAt } = figure;
  if (!way || second || same(drag.from, drag.to)) return undefined;
  const [dx, dy] = [drag.to.x - drag.from.x, drag.to.y - drag.from.y];
  const end = drag.handle ? Number(drag.handle) : [way[0], way[way.length - 1]].findLastIndex((tip) => same(tip, drag.from));
  if (end >= 0) return moveEnd(drag, figure, way, end);
  if (labelAt && nearestOn(way, drag.from).away > 0) {
    const { symbols, characters } = drag.shown;
    /** @type {Sketch["draws"]} */
    const draws = (x, y) => symbols[y - dy]?.[x - dx] === figure.symbol && nearestOn(way, { x: x - dx, y: y - dy }).away > 0 && characters[y - dy][x - dx];
    const [left, top, w, h] = figure.box;
    return { box: [left + dx, top + dy, w, h], draws, commands: [["align", figure, labelAt.x + dx - way[0].x, labelAt.y + dy - way[0].y]] };
  }
  const owner = drag.all.find(({ symbol }) => symbol === figure.ends?.[0]);
  if (figure.kind === "lifeline" && owner) return { ...lineThrough(way.map(({ x, y }) => ({ x: x + dx, y })), false), commands: dx ? moveAll([owner], dx, 0) : [] };
  return figure.attached ? steer(drag, figure, way) : undefined;
};
