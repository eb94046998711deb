import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";

import { support } from "./scripts/lint/support.js";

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
  { files: ["**/*.js"], ...js.configs.recommended },
  {
    files: ["**/*.js"],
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
  {
    files: ["static/**/*.js"],
    // The newest syntax that the oldest supported browsers can read.
    languageOptions: { ecmaVersion: 2022 },
    plugins: { support },
    rules: { "support/scripts": "error" },
  },
  {
    files: ["static/**/*.css", "templates/**/*.css"],
    language: "css/css",
    plugins: { css, support },
    rules: { "support/styles": "error" },
  },
  { files: ["templates/**/*.html"], processor: support.processors.mediaAttributes },
];
