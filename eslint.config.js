import js from "@eslint/js";
import globals from "globals";

// Defined by Django's JavaScript catalogue.
const translation = Object.fromEntries(
  ["gettext", "ngettext", "pgettext", "npgettext", "interpolate"].map((name) => [name, "readonly"]),
);

const markupFromText = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Build elements and set textContent, so that players' text stays text.",
}));

export default [
  { ignores: [".venv/", "build/", "data/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...translation } },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-restricted-properties": ["error", ...markupFromText],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
