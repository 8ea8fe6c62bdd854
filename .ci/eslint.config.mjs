import { readFileSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

// The scripts that are exempt from both checks are listed once, for tsc.
const { exclude } = JSON.parse(readFileSync("static/tsconfig.json", "utf8"));

export default [
  { ignores: exclude.map((script) => `static/${script}`) },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2023, sourceType: "module", globals: { ...globals.browser, grilla: "readonly", htmx: "readonly" } },
    rules: { eqeqeq: "error", "no-eval": "error", "no-var": "error", "prefer-const": "error" },
  },
];
