// Patterns are from the top of the repository, where `make lint` runs.
import js from "@eslint/js";
import globals from "globals";

const pluginHost = "lib/mazekit/owl/plugin_host.js";
const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "max-len": ["error", 120],
      "no-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["tools/edit/page/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-syntax": [
        "error",
        ...markupSinks.map((name) => ({ selector: `Identifier[name=${name}]`, message: "Text must stay text." })),
      ],
    },
  },
  {
    files: ["lib/mazekit/**/*.js"],
    ignores: [pluginHost],
    languageOptions: { sourceType: "script", globals: globals.browser },
  },
  { files: [pluginHost], languageOptions: { sourceType: "commonjs", globals: globals.node } },
  { files: ["lib/bindings/**/*.js"], languageOptions: { globals: globals["shared-node-browser"] } },
  { files: ["samples/**/*.js"], languageOptions: { globals: globals.node } },
  // A browser test also holds functions that run in the page.
  { files: ["tests/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
