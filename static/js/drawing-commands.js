// Spells the commands of RetroScreen's gestures. Each names a figure by its ID as well as its symbol,
// so that it is refused, and does not act on another, if somebody has deleted the figure meanwhile.

/** Returns a figure that is yet to be drawn. Later commands can name it before the server has picked its symbol. @returns {Named} */
export const unborn = (symbol = "auto") => ({ symbol, id: (crypto.getRandomValues(new Uint32Array(1))[0] || 1).toString(36) });

/** @param {Word} word @param {boolean} guarded */
function spellWord(word, guarded) {
  if (typeof word !== "object") return String(word);
  return `${word.symbol}${guarded ? `@${word.id}` : ""}${word.anchor ?? ""}`;
}

/** Returns commands as a script. Unless it is guarded, it is as a person would type it. @param {Command[]} commands */
export const spell = (commands, guarded = false) => commands.map((words) => words.map((word) => spellWord(word, guarded)).join(" ").trimEnd()).join("\n");

/** Plays commands as one step, and resolves to whether they were accepted. @param {Command[]} commands */
export const send = (commands) => grilla.command(spell(commands, true), spell(commands));

/** Returns the command that gives a new box or connector the style that most of the drawing has, unless that is ASCII. @param {Named} figure @returns {Command[]} */
export function matchStyle(figure) {
  /** @type {Map<string, number>} */
  const counts = new Map([["ascii", 0]]);
  for (const { look } of grilla.screen.figures()) if (look) counts.set(look.style, (counts.get(look.style) ?? 0) + 1);
  const [[style]] = [...counts].sort((a, b) => b[1] - a[1]);
  return style === "ascii" ? [] : [["style", figure, style]];
}

/** Returns the commands that move some figures together. A box takes along what is inside it. @param {Figure[]} figures @param {number} dx @param {number} dy @returns {Command[]} */
export function moveAll(figures, dx, dy) {
  const free = figures.filter(({ attached }) => !attached);
  if (!free.some(({ kind }) => kind === "box")) return (free.length ? free : figures).map((figure) => ["move", figure, dx, dy]);
  const withLooseEnd = figures.filter(({ attached, ends, kind }) => attached && ends?.includes("") && kind !== "lifeline");
  const [first, ...rest] = [...free, ...withLooseEnd];
  return [["carry", first, dx, dy, ...rest]];
}
