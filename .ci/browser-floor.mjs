// Fails if the built stylesheet, a script or a view uses what the oldest supported browsers lack, by MDN's data.
// It goes by names: a name fails if every feature that has it is too new. CSS inside @supports is exempt.
import { readFileSync, readdirSync } from "node:fs";
import bcd from "@mdn/browser-compat-data" with { type: "json" };

const floor = { safari: 16.4, safari_ios: 16.4, chrome: 111, firefox: 128 };

// What a browser may ignore, at the cost of some polish at most.
const optional = new Set([
  "autocapitalize", "autocorrect", "content-visibility", "cursor", "forced-color-adjust", "overflow-anchor", "page",
  "print-color-adjust", "resize", "rx", "scrollbar-color", "scrollbar-width", "selection", "size", "text-size-adjust", "text-wrap",
]);

const since = ({ version_added: version }) => (version ? parseFloat(version.replace("≤", "")) : Infinity);

/** Names the browsers that lack a feature, given the prefixes with which it is written too. */
function lacking(feature, prefixes = []) {
  const serves = (browser) => (support) =>
    since(support) <= floor[browser] && !support.flags && !support.alternative_name && (!support.prefix || prefixes.includes(support.prefix));
  return Object.keys(floor).filter((browser) => ![feature.__compat.support[browser] ?? []].flat().some(serves(browser)));
}

/** Maps each name in the trees, down to a depth, to its features. */
function index(trees, depth, names = new Map()) {
  for (const [key, node] of trees.flatMap(Object.entries)) {
    if (key === "__compat") continue;
    const name = key.replace(/_static$/, "");
    if (node.__compat) names.set(name, [...(names.get(name) ?? []), node]);
    if (depth > 1) index([node], depth - 1, names);
  }
  return names;
}

const faults = new Set();

function check(file, name, features = [], prefixes = []) {
  const lacks = features.map((feature) => lacking(feature, prefixes));
  if (lacks.length && lacks.every((browsers) => browsers.length) && !optional.has(name)) {
    faults.add(`${file}: ${name} is missing in ${lacks[0].map((browser) => `${browser} ${floor[browser]}`).join(", ")}`);
  }
}

const matches = (text, pattern) => new Set([...text.matchAll(pattern)].map((match) => match[1]));

function checkCSS(file) {
  const css = readFileSync(file, "utf8")
    .replace(/\/\*.*?\*\//gs, "")
    .replace(/\\./g, "_") // what a class name escapes
    .replaceAll(":is([open], :popover-open, :open)", "") // Tailwind's open:, of which [open] is enough
    .replace(/^( *)@supports .*?^\1\}/gms, "");
  const [functions, selectors, rules] = [index([bcd.css.types], 3), index([bcd.css.selectors], 1), index([bcd.css["at-rules"]], 2)];
  for (const name of matches(css, /[ (]([a-z-]+)\(/g)) check(file, name, functions.get(name));
  for (const name of matches(css, /:([a-z][a-z-]+)/g)) check(file, name, selectors.get(name));
  for (const name of matches(css, /^ *@([a-z-]+)/gm)) check(file, name, rules.get(name));
  for (const query of matches(css, /@media (.*)/g)) for (const name of matches(query, /\(([a-z-]+)/g)) check(file, name, rules.get(name));
  if (/^ *[^ @].*&.*[{,]$|^ *&/m.test(css)) check(file, "nesting", selectors.get("nesting"));
  for (const block of matches(css, /\{([^{}]*)\}/g)) {
    for (const [, name, value] of block.matchAll(/^ *([a-z][a-z-]*): (.*);/gm)) {
      const property = bcd.css.properties[name];
      if (!property || optional.has(name)) continue;
      check(file, name, [property], ["-webkit-", "-moz-"].filter((prefix) => block.includes(prefix + name)));
      if (Object.hasOwn(property, value)) check(file, `${name}: ${value}`, [property[value]]);
    }
  }
}

const members = index([bcd.api, bcd.javascript.builtins, bcd.javascript.builtins.Intl], 2);

function checkScript(file) {
  const script = readFileSync(file, "utf8").replace(/\/\*.*?\*\/|(?<=^|\s)\/\/[^\n]*/gs, "");
  for (const name of matches(script, /(?<!grilla)\.(\w+)\(/g)) check(file, name, members.get(name));
  for (const name of matches(script, /\bnew (\w+)/g)) check(file, name, members.get(name));
  if (/new FormData\([^()]*,/.test(script)) check(file, "FormData's submitter", [bcd.api.FormData.FormData.submitter]);
}

const attributes = index([bcd.html.global_attributes, bcd.html.elements.button, bcd.html.elements.dialog], 1);

function checkView(file) {
  for (const tag of matches(readFileSync(file, "utf8"), /<[a-z]+(\s[^<>]*)>/g)) {
    for (const name of matches(tag.replace(/"[^"]*"|\{[^{}]*\}/g, ""), /\s([a-z]+)/g)) check(file, name, attributes.get(name));
  }
}

const filesIn = (folder, ending) => readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(ending)).map((name) => `${folder}/${name}`);

checkCSS("static/css/grilla.css");
filesIn("static/js", ".js").forEach(checkScript);
filesIn("views", ".templ").forEach(checkView);
for (const fault of faults) console.error(fault);
process.exitCode = faults.size ? 1 : 0;
